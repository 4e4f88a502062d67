//! What a front end asks of a whole dungeon, to know what is worth showing.

use crate::dungeon::model::{Dungeon, Ending, Room, StepId};

impl Dungeon {
    /// Each of its story's choices, further ones too: its room, and its label as written.
    pub fn choices(&self) -> impl Iterator<Item = (&Room, &str)> {
        self.choice_ids()
            .map(|id| &self.0.script.steps[id])
            .map(|step| (&self.0.rooms[step.room], &*step.label))
    }

    pub(crate) fn choice_ids(&self) -> impl Iterator<Item = StepId> {
        let steps = &self.0.script.steps;
        (0..steps.len()).filter(|&id| !steps[id].label.is_empty())
    }

    /// The ending that it is [played for](Self::played_for), if any.
    pub fn aim(&self) -> Option<&Ending> {
        self.0.aim.map(|ending| &self.0.endings[ending])
    }

    /// Whether it is a story with no monsters, in which attack and defense mean nothing.
    pub fn is_peaceful(&self) -> bool {
        self.is_story() && self.rooms().iter().all(|room| room.monsters().is_empty())
    }

    /// False for a [peaceful](Self::is_peaceful) story in which the hero can never be hurt.
    pub fn health_matters(&self) -> bool {
        let plan = &*self.0;
        let outcomes = plan.script.steps.iter().flat_map(|step| &step.outcomes);
        let effects =
            outcomes.filter_map(|outcome| outcome.effect).chain(plan.rooms.iter().map(|room| room.effect));
        !self.is_peaceful()
            || plan.starting_health < plan.hero.stats().health()
            || effects.map(|effect| effect.most()).any(|most| most < 0)
    }
}
