//! What a hero could be without.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::action::Action;
use super::hero::Hero;
use super::method::Method;
use crate::monster::{Move, Timing};
use crate::solve::SolveError;

/// Something that a hero or a member of a party could be without: a skill at all its levels, the heals, the escapes, or
/// the items of one name.
#[derive(Clone, PartialEq, Eq)]
pub struct Ability {
    pub(crate) owner: String,
    pub(crate) name: String,
    /// The owner's place in the party.
    pub(crate) member: usize,
    /// Those that use it.
    pub(crate) actions: Vec<Action>,
    pub(crate) is_item: bool,
    /// Whether it helps without being used.
    pub(crate) boosts: bool,
}

impl Ability {
    /// The name of the hero who has it.
    pub fn owner(&self) -> &str {
        &self.owner
    }

    /// The skill's or the item's name, or else `heals` or `escapes`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// False of an item that only boosts.
    pub fn can_be_used(&self) -> bool {
        !self.actions.is_empty()
    }

    pub(crate) fn is_used_by(&self, member: usize, action: Action) -> bool {
        self.member == member && self.actions.contains(&action)
    }
}

/// "Mira's Bless", as a report prints it.
impl fmt::Debug for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s {}", self.owner, self.name)
    }
}

impl Hero {
    /// For the member at a place. The plain attack is none of them, and nor is a move that cannot be chosen.
    pub(crate) fn abilities(&self, member: usize) -> Vec<Ability> {
        let ability = |name: &str, actions| {
            let (owner, name) = (self.name.clone(), name.into());
            Ability { owner, name, member, actions, is_item: false, boosts: false }
        };
        let is_chosen = |skill: &Move| {
            !skill.extras.plain
                && skill.uses != Some(0)
                && !matches!(skill.extras.takes, Timing::Part | Timing::Legendary)
        };
        let moves = self.repertoire();
        let skills = self.skills.iter().enumerate().filter_map(|(place, skill)| {
            let is_it = |&at: &usize| {
                is_chosen(&moves[at]) && moves[at].base_among(&self.skills).unwrap_or(at) == place
            };
            let actions = Vec::from_iter((0..moves.len()).filter(is_it).map(Action::Use));
            (!actions.is_empty()).then(|| ability(&skill.name, actions))
        });
        let counted = [("heals", self.heals, Action::Heal), ("escapes", self.escapes, Action::Flee)];
        let counted = counted.into_iter().filter(|&(_, count, _)| count > 0);
        skills.chain(counted.map(|(name, _, action)| ability(name, [action].into()))).collect()
    }

    /// The hero with no use left of one of their [abilities](Self::abilities). A skill keeps its place, so that a combo
    /// or a trait can still name it.
    pub(crate) fn without(mut self, ability: &Ability) -> Self {
        for &action in &ability.actions {
            match action {
                Action::Heal => self.heals = 0,
                Action::Flee => self.escapes = 0,
                // A higher level follows its spell.
                Action::Use(place) => {
                    self.skills.get_mut(place).into_iter().for_each(|skill| skill.uses = Some(0))
                }
                Action::Attack | Action::End => {}
            }
        }
        self
    }
}

/// A dungeon or an encounter, whose games have the states `S`.
pub(crate) trait HasAbilities<S: Method> {
    fn abilities(&self) -> Vec<Ability>;

    /// The whole of the game that a state is of, without one of them.
    fn without(game: &S, ability: &Ability) -> Self;

    /// Whether a legal command uses one.
    fn is_use(game: &S, command: &S::Action, ability: &Ability) -> bool;

    /// How often best play uses each in a game. `None` if the tables do not tell.
    fn mean_uses(tables: &mut S::Tables, abilities: &[Ability]) -> Result<Option<Vec<f64>>, SolveError>;
}
