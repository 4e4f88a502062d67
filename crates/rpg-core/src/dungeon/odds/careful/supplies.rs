//! What the hero has to spend, as a few *classes* that a table can count.
//!
//! A class is played as its typical member. Any other member is a share of that, by its strength, so a real hero's
//! supplies lie between a table's layers.

use alloc::vec::Vec;

use crate::combat::{Action, Supplies};
use crate::dungeon::model::Plan;
use crate::monster::Move;
use crate::sorting;

const MOST_CLASSES: usize = 10;

/// Ways to count, from the finest: the most that a class's strengths may differ by, whether unlike sorts of move share a
/// class, and the most of a class that is counted.
const COARSENINGS: [(f32, bool, u32); 16] = [
    (1.0, false, 200),
    (1.2, false, 200),
    (1.6, false, 40),
    (1.6, false, 12),
    (f32::MAX, false, 40),
    (2.5, false, 8),
    (f32::MAX, false, 20),
    (f32::MAX, false, 12),
    (f32::MAX, false, 6),
    (f32::MAX, true, 10),
    (f32::MAX, true, 7),
    (f32::MAX, true, 5),
    (f32::MAX, true, 3),
    (f32::MAX, true, 2),
    (f32::MAX, true, 1),
    (f32::MAX, true, 0),
];

/// Whether an action can run out, for a hero with these skills.
pub(super) fn is_counted(action: Action, skills: &[Move]) -> bool {
    match action {
        Action::Attack | Action::End => false,
        Action::Use(id) => skills.get(id).is_none_or(|skill| skill.uses.is_some()),
        Action::Heal | Action::Flee => true,
    }
}

/// Those that never run out, and do more than heal.
pub(super) fn free_actions(plan: &Plan) -> impl Iterator<Item = Action> {
    let (skills, moves) = (plan.hero.skills(), &plan.moves);
    let all = [Action::Attack].into_iter().chain((0..skills.len()).map(Action::Use));
    all.filter(|&action| !is_counted(action, skills) && !action.only_heals(moves))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    Escape,
    /// A heal that never runs out. The plan counts it, and gives it back in every room.
    FreeHeal,
    Heal,
    OneTarget,
    ManyTargets,
    NoTarget,
    /// No better than a free move, wherever it was tried.
    Useless,
}

/// Something that the hero has, or could find.
#[derive(Clone, Copy)]
pub(super) struct Supply {
    pub action: Action,
    pub sort: Sort,
    /// In the whole dungeon.
    pub count: f32,
    /// The health that one use is worth.
    pub strength: f32,
}

pub(super) struct Class {
    /// From the weakest.
    pub members: Vec<Action>,
    pub typical: Supply,
    /// How many uses of the typical member are counted as one.
    pub dose: u32,
    most: u32,
}

pub(super) struct Classes {
    pub list: Vec<Class>,
    /// By [`index`], an action's class and its share of one dose.
    shares: Vec<(usize, f32)>,
}

pub(super) fn index(action: Action) -> usize {
    match action {
        Action::Attack | Action::End => 0,
        Action::Heal => 1,
        Action::Flee => 2,
        Action::Use(id) => 3 + id,
    }
}

impl Classes {
    /// The finest whose doses can be combined in at most so many ways, for a hero of at most so much health.
    pub(super) fn new(supplies: &[Supply], layers: usize, health: u32) -> Self {
        let each = COARSENINGS.into_iter().map(|coarsening| Self::counted(supplies, coarsening, health));
        let mut fitting =
            each.filter(|all| all.list.len() <= MOST_CLASSES && all.layer_count() <= layers.max(1));
        fitting.next().expect("the coarsest has few classes, and counts none")
    }

    fn counted(supplies: &[Supply], (ratio, mixes_sorts, most): (f32, bool, u32), health: u32) -> Self {
        let sort = |supply: &Supply| match supply.sort {
            Sort::ManyTargets | Sort::NoTarget if mixes_sorts => Sort::OneTarget,
            sort => sort,
        };
        let mut supplies = supplies.to_vec();
        sorting::sort_by(&mut supplies[..], |a, b| {
            sort(a).cmp(&sort(b)).then(a.strength.total_cmp(&b.strength))
        });
        let size = supplies.iter().map(|supply| index(supply.action) + 1).max().unwrap_or(0);
        let (mut classes, mut rest) =
            (Self { list: Vec::new(), shares: alloc::vec![(0, 0.0); size] }, &supplies[..]);
        while let [first, others @ ..] = rest {
            let is_like = |other: &&Supply| {
                let is_near = other.strength / ratio <= first.strength && ratio > 1.0;
                sort(other) == sort(first) && (is_near || first.sort == Sort::Useless)
            };
            let members;
            (members, rest) = rest.split_at(1 + others.iter().take_while(is_like).count());
            classes.add(members, most, health);
        }
        classes
    }

    fn add(&mut self, members: &[Supply], most: u32, health: u32) {
        let worth = |supply: &Supply| supply.count * supply.strength;
        let (total, mut seen): (f32, _) = (members.iter().map(worth).sum(), 0.0);
        let is_median = |supply: &&Supply| {
            seen += worth(supply);
            seen >= total / 2.0
        };
        let typical = *members.iter().find(is_median).unwrap_or(&members[0]);
        let uses = if typical.sort == Sort::Useless { 0.0 } else { total / typical.strength };
        // A larger dose would mostly be wasted.
        let largest = match typical.sort {
            Sort::Heal | Sort::FreeHeal => ((health as f32 / 2.0 / typical.strength) as u32).clamp(1, 8),
            Sort::Escape => 1,
            _ => 3,
        };
        let dose = (libm::roundf(uses / most.max(1) as f32) as u32).clamp(1, largest);
        for member in members.iter().filter(|_| uses > 0.0) {
            self.shares[index(member.action)] =
                (self.list.len(), member.strength / typical.strength / dose as f32);
        }
        let most = most.min(libm::ceilf(uses / dose as f32 - 0.01) as u32);
        self.list.push(Class {
            members: members.iter().map(|each| each.action).collect(),
            typical,
            dose,
            most,
        });
    }

    pub(super) fn layer_count(&self) -> usize {
        self.list.iter().fold(1, |all: u32, class| all.saturating_mul(class.most + 1)) as usize
    }

    /// For a hero who may have up to so much.
    pub(super) fn layers(&self, amounts: &Amounts) -> Layers {
        let mut layers = Layers { most: [0; MOST_CLASSES], strides: [0; MOST_CLASSES], count: 1 };
        for (at, class) in self.list.iter().enumerate() {
            layers.most[at] = class.most.min(libm::ceilf(amounts.0[at] - 0.01) as u32);
            layers.strides[at] = layers.count as u32;
            layers.count *= layers.most[at] as usize + 1;
        }
        layers
    }

    /// So many uses of each action, and all that there is of a free heal.
    pub(super) fn amounts(&self, counts: impl IntoIterator<Item = (Action, u32)>) -> Amounts {
        let mut amounts = Amounts::default();
        counts.into_iter().for_each(|(action, count)| self.change(&mut amounts, action, count as f32));
        let free =
            self.list.iter().zip(&mut amounts.0).filter(|(class, _)| class.typical.sort == Sort::FreeHeal);
        free.for_each(|(_, amount)| *amount = 1e6);
        amounts
    }

    pub(super) fn held(&self, supplies: &Supplies) -> Amounts {
        self.amounts(counts(supplies))
    }

    /// What is left once an action is paid for.
    #[inline]
    pub(super) fn after(&self, mut amounts: Amounts, action: Action) -> Amounts {
        self.change(&mut amounts, action, -1.0);
        amounts
    }

    #[inline]
    fn change(&self, amounts: &mut Amounts, action: Action, uses: f32) {
        let (class, share) = self.shares.get(index(action)).copied().unwrap_or_default();
        amounts.0[class] += share * uses;
    }
}

pub(super) fn counts(supplies: &Supplies) -> impl Iterator<Item = (Action, u32)> {
    let uses = supplies.uses.iter().map(|(&id, &left)| (Action::Use(id), left));
    uses.chain([(Action::Heal, supplies.heals), (Action::Flee, supplies.escapes)])
}

/// The doses of each class.
#[derive(Clone, Copy, Default)]
pub(super) struct Amounts([f32; MOST_CLASSES]);

impl Amounts {
    pub(super) fn plus(self, other: &Self) -> Self {
        Self(core::array::from_fn(|at| self.0[at] + other.0[at]))
    }
}

/// Every combination of whole doses, each as one number. Spending leads to a lower one.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    most: [u32; MOST_CLASSES],
    strides: [u32; MOST_CLASSES],
    pub count: usize,
}

/// The layers around some amounts, each with its share.
pub(super) struct Blend {
    shares: [(usize, f32); MOST_CLASSES + 1],
    len: usize,
}

impl Blend {
    #[inline]
    pub(super) fn shares(&self) -> &[(usize, f32)] {
        &self.shares[..self.len]
    }
}

impl Layers {
    #[inline]
    fn doses(&self, layer: usize, class: usize) -> u32 {
        if self.most[class] == 0 { 0 } else { layer as u32 / self.strides[class] % (self.most[class] + 1) }
    }

    pub(super) fn amounts(&self, layer: usize) -> Amounts {
        Amounts(core::array::from_fn(|class| self.doses(layer, class) as f32))
    }

    /// The layer once a dose of a class is spent, if it has one.
    #[inline]
    pub(super) fn after(&self, layer: usize, class: usize) -> Option<usize> {
        (self.doses(layer, class) > 0).then(|| layer - self.strides[class] as usize)
    }

    /// From the layer below the amounts, it rounds up one class after another, the nearest to a whole dose first.
    pub(super) fn blend(&self, amounts: &Amounts) -> Blend {
        let (mut blend, mut layer) = (Blend { shares: [(0, 0.0); MOST_CLASSES + 1], len: 0 }, 0);
        for class in (0..MOST_CLASSES).filter(|&class| self.most[class] > 0) {
            let (amount, stride) =
                (amounts.0[class].min(self.most[class] as f32), self.strides[class] as usize);
            let whole = (amount + 1e-3) as usize;
            layer += whole * stride;
            if amount - whole as f32 > 1e-3 {
                blend.shares[blend.len] = (stride, amount - whole as f32);
                blend.len += 1;
            }
        }
        blend.len += 1;
        blend.shares[..blend.len].sort_by(|one, other| other.1.total_cmp(&one.1));
        let mut left = 1.0;
        for share in &mut blend.shares[..blend.len] {
            let (stride, part) = core::mem::replace(share, (layer, left - share.1));
            (layer, left) = (layer + stride, part);
        }
        blend
    }
}
