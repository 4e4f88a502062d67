//! A save or a file finds its monsters again by kind, so each kind must stand for one monster.

use alloc::collections::BTreeMap;
use alloc::string::String;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::Fault;
use crate::monster::{Bestiary, FightKey, Foe};
use crate::text::{Quoted, kind_letters};

/// Refuses foes that would come back from a save or a file as other monsters. `probe` plays a foe in the game that holds them.
pub(crate) fn check<'a>(
    foes: impl IntoIterator<Item = &'a Foe>,
    probe: impl Fn(&Foe) -> u64,
) -> Result<(), Fault> {
    let mut probes = Probes { probe, known: HashMap::default() };
    let mut firsts = BTreeMap::<String, &Foe>::new();
    let standard = Bestiary::standard();
    // A data monster is saved whole.
    for foe in foes.into_iter().filter(|foe| foe.data().is_none()) {
        let kind = foe.kind();
        let first = *firsts.entry(kind_letters(&kind).collect()).or_insert(foe);
        if let Some(difference) = probes.difference(first, foe) {
            let (a, b, kind) = (Quoted(first.name()), Quoted(foe.name()), Quoted(&kind));
            let why = format_args!(
                "two different monsters, {a} and {b}, have the kind {kind} ({difference}), and would load as \
                 one; give each its own `Monster::kind`, or vary one monster through `Foe`"
            );
            return Err(Fault::error(None, why));
        }
        if let Ok(ours) = standard.foe(&kind)
            && foe.is_standard()
            && !foe.has_standard_type()
            && !probes.alike(&ours, foe)
        {
            let why = format_args!(
                "a save takes this {} for the standard one, but it fights differently; give it its own \
                 `Monster::kind`",
                Quoted(&kind)
            );
            return Err(Fault::error(None, why));
        }
    }
    Ok(())
}

struct Probes<P> {
    probe: P,
    known: HashMap<FightKey, u64, FixedState>,
}

impl<P: Fn(&Foe) -> u64> Probes<P> {
    /// Probing comes last, so that a monster is tried with another's stats only if nothing else tells them apart.
    fn difference(&mut self, a: &Foe, b: &Foe) -> Option<&'static str> {
        if a.monster().definition() != b.monster().definition() {
            Some("they are of different Rust types")
        } else if a.monster().ability() != b.monster().ability() {
            Some("their abilities differ")
        } else if a.has_standard_type() || (self.alike(a, b) && self.alike(b, a)) {
            None
        } else {
            Some("they fight differently")
        }
    }

    /// Whether `foe` would fight as it does if it had the monster of `other`.
    fn alike(&mut self, other: &Foe, foe: &Foe) -> bool {
        let swapped = foe.with_monster_of(other);
        swapped.fight_key() == foe.fight_key() || self.of(&swapped) == self.of(foe)
    }

    fn of(&mut self, foe: &Foe) -> u64 {
        *self.known.entry(foe.fight_key()).or_insert_with(|| (self.probe)(foe))
    }
}
