//! A user's game, which derives serde on itself and on nothing else.

use std::fmt;
use std::str::FromStr;

use rpg_core::combat::Fight;
use rpg_core::dice::Dice;
use rpg_core::monster::Bestiary;
use rpg_core::save::SavedGame;
use rpg_core::{Game, ParseCommandError, Playthrough, Setup, Status, chance, roll};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::save::edited;

/// Bet on a coin until the purse is empty or holds 100.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Casino {
    purse: u32,
    luck: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bet(pub u32);

impl fmt::Display for Bet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bet {}", self.0)
    }
}

impl FromStr for Bet {
    type Err = ParseCommandError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let stake = line.strip_prefix("bet ").ok_or_else(|| ParseCommandError::new("Bet how much?"))?;
        match stake.parse().map_err(ParseCommandError::new)? {
            0 => Err(ParseCommandError::new("Bet something.")),
            stake => Ok(Self(stake)),
        }
    }
}

impl Game for Casino {
    type Command = Bet;
    type Event = u32;
    type Refusal = fmt::Error;

    fn apply(&mut self, Bet(stake): Bet, dice: &mut dyn Dice) -> Result<Vec<u32>, fmt::Error> {
        let rest = self.purse.checked_sub(stake).filter(|_| self.status() == Status::Playing);
        self.purse = rest.ok_or(fmt::Error)? + 2 * stake * u32::from(dice.chance(chance!(1 in 2)));
        self.luck /= 7.3;
        Ok(self.scene())
    }

    fn legal(&self) -> Vec<Bet> {
        (1..=self.purse).filter(|_| self.status() == Status::Playing).map(Bet).collect()
    }

    fn status(&self) -> Status {
        match self.purse {
            0 => Status::Lost,
            100.. => Status::Won,
            _ => Status::Playing,
        }
    }

    fn scene(&self) -> Vec<u32> {
        vec![self.purse]
    }
}

pub struct Luck(pub f64);

impl Setup for Luck {
    type Game = Casino;

    fn start(&self, dice: &mut dyn Dice) -> Casino {
        Casino { purse: dice.roll(roll!("40-60")), luck: self.0 }
    }
}

pub fn after_bets(count: usize) -> Playthrough<Casino> {
    let mut play = Playthrough::new(&Luck(1.0), 7);
    for _ in 0..count {
        play.apply(Bet(1)).unwrap();
    }
    play
}

#[test]
fn it_resumes_and_replays_with_its_floats_intact() {
    for count in 0..30 {
        let mut play = after_bets(count);
        let mut resumed: Playthrough<Casino> = Playthrough::from_json(&play.to_json().unwrap()).unwrap();
        resumed.replay(&Luck(1.0), |_, _| ()).unwrap();
        assert_eq!(resumed.apply(Bet(3)), play.apply(Bet(3)));
        assert_eq!([resumed.undo(), resumed.undo()], [Some(Bet(3)), None]);
    }
}

#[test]
fn it_nests_in_a_users_own_save_in_any_format() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Slot {
        play: Playthrough<Casino>,
        title: String,
    }
    let slot = Slot { play: after_bets(3), title: "Friday".into() };
    assert_eq!(postcard::from_bytes::<Slot>(&postcard::to_allocvec(&slot).unwrap()).unwrap(), slot);

    let text = serde_json::to_string(&slot).unwrap();
    assert_eq!(serde_json::from_str::<Slot>(&text).unwrap(), slot);
    let newer = text.replace("\"format_version\":4,", "\"format_version\":9,\"more\":0,");
    let error = serde_json::from_str::<Slot>(&newer).unwrap_err().to_string();
    assert!(error.contains("from a newer format, version 9"), "{error}");
}

#[test]
fn damage_is_refused_with_its_cause() {
    let save = after_bets(2).to_json().unwrap();
    for (pointer, value, cause) in [
        ("/format_version", json!(9), "from a newer format, version 9"),
        ("/dice_position", json!(u64::MAX), "`dice_position`"),
        ("/commands/1", json!("fold"), "`fold` cannot be read: Bet how much?"),
        ("/state/purse", json!(-1), "expected a whole number in range"),
        ("/state", json!({}), "missing field `purse`"),
    ] {
        let error = Playthrough::<Casino>::from_json(&edited(&save, pointer, value)).unwrap_err();
        assert!(error.to_string().contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn it_is_not_taken_for_one_of_our_games() {
    let save = after_bets(2).to_json().unwrap();
    assert!(SavedGame::is_save(&save));
    assert_eq!(
        SavedGame::from_json(&save, &Bestiary::standard()).unwrap_err().to_string(),
        "the save is of a program's own game, which only that program can load"
    );
    assert_eq!(
        Playthrough::<Fight>::from_json(&save).unwrap_err().to_string(),
        "the save is of a program's own game, not of a single fight"
    );
}

#[test]
fn what_would_not_load_is_not_saved() {
    let error = Playthrough::new(&Luck(f64::INFINITY), 7).to_json().unwrap_err();
    assert!(error.message().contains("null, expected f64"), "{error}");

    let mut play = after_bets(1);
    play.apply(Bet(0)).unwrap();
    let error = play.to_json().unwrap_err();
    assert!(error.message().contains("the command `bet 0` does not parse back: Bet something."), "{error}");
}
