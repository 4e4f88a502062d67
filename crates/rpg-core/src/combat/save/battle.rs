//! The stored form of how the fighters of a battle stand.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::combat::battle::{Battle, Cursor, Stage};
use crate::combat::effect::{Change, Dose, Mark};
use crate::combat::roster::Slot;
use crate::combat::sides::{Misfit, Sides, Snapshot};
use crate::dice::Chance;
use crate::monster::{Condition, Foe};
use crate::stored::{impossible, require};
use crate::text::Quoted;
use crate::{Fault, Status};

/// All that one fighter is under. Format 4 added it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct StoredMarks(Vec<Dose>);

/// One fighter, at a member's choice.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredFighter {
    health: u32,
    memory: u32,
    #[serde(default)]
    marks: StoredMarks,
    /// Format 3 had these five in place of the marks.
    #[serde(default, skip_serializing)]
    poison: u32,
    #[serde(default, skip_serializing)]
    stunned: bool,
    #[serde(default, skip_serializing)]
    block: u32,
    #[serde(default, skip_serializing)]
    exposed: Option<u32>,
    #[serde(default, skip_serializing)]
    raised: bool,
}

impl StoredMarks {
    pub(crate) fn new(sides: Sides<'_>, battle: &Battle, at: usize) -> Self {
        Self(sides.snapshot(battle, at).marks.into_iter().filter(|dose| dose.mark != Mark::Struck).collect())
    }

    /// A fighter with these marks, and with the `poison` that a save had in their place before format 4.
    pub(crate) fn restore(self, health: u32, memory: u32, poison: u32) -> Result<Snapshot, Fault> {
        require(self.0.len() <= 2000, "a fighter has more `marks` than any battle")?;
        for Dose { mark, level } in &self.0 {
            let Mark::Own(nature) = mark else { continue };
            let condition = Condition { nature: nature.clone(), turns: 1, chance: Chance::percent(100) };
            condition.check().map_err(impossible)?;
            require(*level <= Condition::MOST_TURNS + 1, "a condition has more turns left than any can")?;
        }
        let marks = [Mark::Poison.at(poison)].into_iter().chain(self.0);
        Ok(Snapshot { health, memory, marks: marks.filter(|dose| dose.level != dose.mark.rest()).collect() })
    }
}

impl StoredFighter {
    pub(crate) fn all(sides: Sides<'_>, battle: &Battle) -> Vec<Self> {
        let one = |at| Self {
            health: sides.health(battle, at),
            memory: sides.memory(battle, at),
            marks: StoredMarks::new(sides, battle, at),
            ..Self::default()
        };
        (0..sides.count()).map(one).collect()
    }

    fn restore(mut self) -> Result<Snapshot, Fault> {
        self.marks.0.extend([
            Mark::Stun.at(self.stunned.into()),
            Mark::Block.at(self.block),
            Mark::Exposed.at(self.exposed.unwrap_or(1)),
            Mark::Raised.at(self.raised.into()),
        ]);
        self.marks.restore(self.health, self.memory, self.poison)
    }
}

fn unreachable_dose(Dose { mark, level }: &Dose) -> String {
    let label = mark.label(*level).unwrap_or_else(|| format!("{mark:?}").to_lowercase());
    format!("no move in the battle could leave a fighter with {}", Quoted(&label))
}

impl Sides<'_> {
    /// For a battle that a round has ended in since it stood as it did `earlier`: no mark that fades then is at its most.
    pub(crate) fn check_round_has_ended(self, battle: &Battle, earlier: &Battle) -> Result<(), Fault> {
        // At the tabletop a game can be saved in mid-turn.
        if self.is_tabletop() {
            return Ok(());
        }
        let fading = self
            .roster
            .round_end
            .iter()
            .filter(|armed| matches!(armed.effect.change, Change::Fade | Change::End));
        let is_fresh = |slot: &&Slot| slot.level(battle) == slot.most && slot.level(earlier) < slot.most;
        let fresh = fading.filter_map(|armed| armed.slot.as_ref()).find(is_fresh);
        fresh.map_or(Ok(()), |slot| Err(impossible(unreachable_dose(&slot.mark.clone().at(slot.most)))))
    }

    /// The battle in which the fighters stand as a save says, if a game could come to that.
    pub(crate) fn saved_battle(self, fighters: Vec<Snapshot>) -> Result<Battle, Fault> {
        require(fighters.len() == self.count(), "the battle does not have one entry for each fighter")?;
        for (at, Snapshot { health, memory, marks }) in fighters.iter().enumerate() {
            require(
                *health > 0 || marks.is_empty() || self.is_tabletop(),
                "a fallen fighter is poisoned, stunned or the like",
            )?;
            let can_remember = self.foe(at).and_then(Foe::data).is_none_or(|data| data.can_remember(*memory));
            require(can_remember, "`memory` is not a move that the fighter announces")?;
        }
        self.battle_of(fighters).map_err(|misfit| {
            impossible(match misfit {
                Misfit::Health => "a fighter's `health` is over its maximum".into(),
                Misfit::Memory => "`memory` is not a move that the fighter announces".into(),
                Misfit::Mark(dose) => unreachable_dose(&dose),
            })
        })
    }

    /// The same, with the member at the place `turn` to move.
    pub(crate) fn saved_turn(self, fighters: Vec<StoredFighter>, turn: usize) -> Result<Battle, Fault> {
        let mut battle =
            self.saved_battle(fighters.into_iter().map(StoredFighter::restore).collect::<Result<_, _>>()?)?;
        require(
            self.total_health(&battle, 0..self.count()) > 0 || self.is_tabletop(),
            "nobody stands on either side",
        )?;
        let can_move = turn < self.members() && self.can_move(&battle, turn);
        let is_due = if self.status(&battle) == Status::Playing { can_move } else { turn == 0 };
        require(is_due, "the `turn` is not that of a member who can move")?;
        battle.set_cursor(Cursor::at(Stage::Usual, turn));
        Ok(battle)
    }
}
