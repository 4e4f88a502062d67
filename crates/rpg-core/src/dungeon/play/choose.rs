//! Deciding what `choose` means, or a choice's label typed by itself.

use alloc::string::String;
use alloc::vec::Vec;

use super::execute::ResolvedCommand;
use super::game::DungeonGame;
use super::lists::List;
use super::refusal::Refusal;
use crate::dungeon::model::StepId;
use crate::dungeon::parse::Command;
use crate::naming::{Pick, Words, canonical, number};
use crate::text::fold;
use crate::{Game, Status};

impl DungeonGame {
    /// The command for a line that is an open choice's label, with or without its articles. That comes before any other
    /// reading, so a front end should ask this before it looks for words of its own, such as `save`.
    ///
    /// A line that begins with `/` is never a label. So `/north` goes north even beside a choice called "North".
    pub fn choice_labelled(&self, line: &str) -> Option<Command> {
        let labels = self.choice_labels();
        let typed = (!labels.is_empty()).then(|| fold(line)).filter(|typed| !typed.starts_with('/'))?;
        let forms: [fn(&str) -> String; 3] =
            [|text| text.into(), letters, |text| letters(&without_articles(text))];
        let places = forms.into_iter().find_map(|form| {
            let typed = Some(form(&typed)).filter(|typed| !typed.is_empty())?;
            let places = Vec::from_iter((0..labels.len()).filter(|&at| form(&fold(&labels[at])) == typed));
            (!places.is_empty()).then_some(places)
        })?;
        Some(Command::Choose(match places[..] {
            [only] => self.picks(List::Choices).swap_remove(only),
            _ => Pick::Name(fold(&labels[places[0]])),
        }))
    }

    /// The choices that are shown, in the order that they are numbered.
    pub(crate) fn choices(&self) -> Vec<StepId> {
        let is_playing = self.status() == Status::Playing;
        self.state.open_choices(&self.dungeon.0).filter(|_| is_playing).collect()
    }

    pub(crate) fn choice_labels(&self) -> Vec<String> {
        let plan = &*self.dungeon.0;
        self.choices().into_iter().map(|id| self.state.filled(plan, &plan.script.steps[id].label)).collect()
    }

    pub(super) fn check_choice(&self, pick: &Pick) -> Result<ResolvedCommand, Refusal> {
        let choices = self.choices();
        if choices.is_empty() {
            return Err(Refusal::NothingToChoose);
        }
        let by_number = if let Pick::Name(text) = pick { number(text).map(Pick::Nth) } else { None };
        let by_label = || match (pick, self.choice_labelled(&pick.after(""))) {
            (Pick::Name(_), Some(Command::Choose(labelled))) => Some(labelled),
            _ => None,
        };
        let found = self.fitting(List::Choices, by_number.or_else(by_label).as_ref().unwrap_or(pick));
        match found.map_err(Refusal::of_a_choice)?[..] {
            [only] => self.why_unpaid(choices[only]).map_or(Ok(ResolvedCommand::Choose(choices[only])), Err),
            ref places => Err(self.ambiguous(places.iter().map(|&at| ResolvedCommand::Choose(choices[at])))),
        }
    }

    pub(crate) fn why_unpaid(&self, id: StepId) -> Option<Refusal> {
        let plan = &*self.dungeon.0;
        self.state.unpaid(plan, id).map(|price| Refusal::CannotPay {
            counter: plan.variable(price.counter).name().into(),
            cost: price.amount,
            has: self.state.value(plan, price.counter),
        })
    }
}

impl Refusal {
    fn of_a_choice(self) -> Self {
        if let Self::NotHere { name, nearest } = self { Self::NoSuchChoice { name, nearest } } else { self }
    }
}

fn letters(folded: &str) -> String {
    Words::new(&canonical(folded)).letters
}

fn without_articles(folded: &str) -> String {
    let is_article =
        |word: &&str| ["the", "a", "an"].contains(&word.trim_start_matches(['"', '\'', '“', '‘']));
    Vec::from_iter(folded.split(' ').filter(|word| !is_article(word))).join(" ")
}
