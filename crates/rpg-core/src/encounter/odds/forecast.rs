//! What a command does at once, and which others a player would weigh against it.

use alloc::vec::Vec;

use crate::combat::{Action, Choice, Silence};
use crate::dice::SeededDice;
use crate::encounter::{Command, EncounterGame};

/// The times that a choice is tried to compare it with the rest, and to tell of it.
const GLANCE: u32 = 24;
const SAMPLES: u32 = 2000;
const MOST_RIVALS: usize = 3;
/// A crowd is compared by so many of its first targets.
const MOST_TARGETS: usize = 12;

/// What a command does before anybody else moves, as an average over 2,000 tries.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The health that the foes lose.
    pub damage: f64,
    /// The foes who fall.
    pub fells: f64,
    /// The foes who are left standing with a new condition.
    pub hinders: f64,
    /// The health that the party gains.
    pub healing: f64,
}

impl EncounterGame {
    /// A legal command, and then the plain attack and the other moves that hurt, heal and hinder the most.
    pub(crate) fn beside_rivals(&self, advised: &Command) -> Vec<(Command, Forecast)> {
        let Ok(advised) = self.check(advised) else { return Vec::new() };
        let all = Vec::from_iter(self.choices());
        let few = all
            .chunk_by(|one, next| one.action == next.action)
            .flat_map(|like| like.iter().take(MOST_TARGETS));
        let others = Vec::from_iter(few.map(|&choice| (choice, self.forecast(choice, GLANCE))));
        let merits: [fn(Choice, &Forecast) -> f64; 5] = [
            |choice, it| if choice.action == Action::Attack { it.damage + 10.0 * it.fells } else { 0.0 },
            |_, it| it.damage + 10.0 * it.fells,
            |_, it| it.healing,
            |_, it| it.hinders,
            |_, it| it.damage,
        ];
        let mut chosen = Vec::from([advised]);
        for merit in merits {
            let open =
                others.iter().filter(|(choice, _)| chosen.iter().all(|known| known.action != choice.action));
            let best = open
                .rev()
                .map(|(choice, it)| (*choice, merit(*choice, it)))
                .max_by(|one, other| one.1.total_cmp(&other.1));
            chosen.extend(best.filter(|&(_, merit)| merit > 0.0).map(|(choice, _)| choice));
        }
        let wording = self.wording();
        chosen
            .into_iter()
            .take(1 + MOST_RIVALS)
            .map(|choice| (wording(choice), self.forecast(choice, SAMPLES)))
            .collect()
    }

    fn forecast(&self, choice: Choice, samples: u32) -> Forecast {
        let (sides, before, dice) = (self.encounter.sides(), &self.battle, &mut SeededDice::new(0));
        let (mut mean, share) = (Forecast::default(), 1.0 / f64::from(samples));
        for _ in 0..samples {
            let mut after = before.clone();
            sides.make_move(&mut after, choice, dice);
            for at in
                (0..sides.count()).filter(|&at| sides.snapshot(before, at) != sides.snapshot(&after, at))
            {
                let [was, is] = [before, &after].map(|battle| sides.view(battle, at));
                if at < sides.members() {
                    mean.healing += share * f64::from(is.health.saturating_sub(was.health));
                    continue;
                }
                mean.damage += share * f64::from(was.health.saturating_sub(is.health));
                mean.fells += share * f64::from(was.health > 0 && is.health == 0);
                mean.hinders +=
                    share * f64::from(is.health > 0 && is.conditions.len() > was.conditions.len());
            }
        }
        mean
    }

    /// Plays a command, and says whether the same turn goes on.
    pub(crate) fn keeps_turn_after(&mut self, command: &Command, dice: &mut SeededDice) -> bool {
        let (mover, Ok(choice)) = (self.turn(), self.check(command)) else { return false };
        self.play(Some(choice), dice, &mut Silence) == 0 && self.turn() == mover
    }
}
