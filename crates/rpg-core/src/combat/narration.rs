//! A lone hero's battle, worded as [`Event`]s.

use super::condition_event::Course;
use super::effect::Mark;
use super::engine::{Happening, Narrator};
use super::event::Event;
use crate::game::Log;
use crate::monster::Name;

/// `name` gives that of the monster at a place in the battle.
#[inline]
pub(crate) fn narrator<E: From<Event>>(log: &mut Log<E>, name: impl Fn(usize) -> Name) -> impl Narrator {
    log.is_kept().then_some(move |happening: Happening<'_>| {
        log.push_if(matches!(happening, Happening::Hit { by: 0, is_critical: true, .. }), || {
            Event::Critical.into()
        });
        Event::of(happening, &name).into_iter().for_each(|event| log.push(|| event.into()));
    })
}

impl Event {
    pub(crate) fn of(happening: Happening<'_>, name: impl Fn(usize) -> Name) -> Option<Self> {
        let halved = |by: usize, at: usize, heros, monsters| Self::Halved {
            r#type: if by == 0 { heros } else { monsters },
            monster: name(by.max(at)),
            by_hero: by == 0,
        };
        Some(match happening {
            Happening::Used { by: 0, name, text, block } => {
                Self::Used { name: name.into(), text: text.into(), block }
            }
            Happening::Used { by, name: used, text, .. } => {
                Self::Performed { monster: name(by), name: used.into(), text: text.into() }
            }
            Happening::Fleeing { from } => Self::Fleeing { monster: name(from) },
            Happening::Missed { by, at, is_halved: true } => halved(by, at, "fumbled", "missed"),
            Happening::Dodged { by, at, is_halved: true } => halved(by, at, "dodged", "evaded"),
            Happening::Missed { by: 0, at, .. } => Self::Fumbled { monster: name(at) },
            Happening::Missed { by, .. } => Self::Missed { monster: name(by) },
            Happening::Dodged { by: 0, at, .. } => Self::Dodged { monster: name(at) },
            Happening::Dodged { by, .. } => Self::Evaded { monster: name(by) },
            Happening::Hit { by: 0, at, damage, .. } => Self::Dealt { monster: name(at), damage },
            Happening::Hit { by, damage, is_critical, .. } => {
                Self::Received { monster: name(by), damage, critical: is_critical }
            }
            Happening::Bandaged { health, .. } => Self::Healed { health },
            Happening::Healed { at: 0, health, .. } => Self::Regained { health },
            Happening::Healed { at, health, .. } => Self::Recovered { monster: name(at), health },
            Happening::Raised { at, health, .. } => Self::Raised { monster: name(at), health },
            Happening::Fell { by, at: 0 } => Self::Vanquished { monster: name(by) },
            Happening::Fell { at, .. } => Self::Defeated { monster: name(at) },
            Happening::Announced { by, name: next } => {
                Self::Announced { monster: name(by), name: next.into() }
            }
            Happening::Marked { at: 0, mark: Mark::Poison, level } => Self::HeroPoisoned { poison: level },
            Happening::Marked { at, mark: Mark::Poison, level } => {
                Self::MonsterPoisoned { monster: name(at), poison: level }
            }
            Happening::Marked { at: 0, mark: Mark::Stun, .. } => Self::HeroStunned,
            Happening::Marked { at, mark: Mark::Stun, .. } => Self::MonsterStunned { monster: name(at) },
            Happening::Hurt { at: 0, mark: Mark::Poison, damage } => Self::HeroSickened { damage },
            Happening::Hurt { at, mark: Mark::Poison, damage } => {
                Self::MonsterSickened { monster: name(at), damage }
            }
            Happening::Noted { at, note } => {
                Self::Note { monster: (at > 0).then(|| name(at)), note: note.clone() }
            }
            _ => {
                let (at, condition, course) = Course::of(happening)?;
                Self::Condition { monster: (at > 0).then(|| name(at)), condition, course }
            }
        })
    }
}
