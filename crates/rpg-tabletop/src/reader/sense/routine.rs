//! Multiattacks, and other actions that are made of a fighter's actions.

/// The most ways of making one routine that are kept, and the most attacks in one.
const MOST_WAYS: usize = 12;
pub(crate) const MOST_PARTS: u32 = 16;

#[derive(Clone, Default)]
pub(crate) struct Routine {
    /// Each is one way to make it.
    options: Vec<Vec<Group>>,
    pub swaps: Vec<Swap>,
    /// Whether no two of its attacks may be the same.
    pub is_varied: bool,
    /// Whether an "or" has come since the last group.
    is_forked: bool,
}

/// So many of one thing, out of some choices.
#[derive(Clone)]
struct Group {
    count: u32,
    choices: Vec<Piece>,
    /// With no choices named: the tests that an attack must pass.
    sort: Vec<String>,
}

/// So many parts, of some names or of any, may give way to one of some others.
#[derive(Clone)]
pub(crate) struct Swap {
    pub count: u32,
    pub out: Vec<Piece>,
    pub choices: Vec<Piece>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Piece {
    Action(String),
    /// An attack that is made half of the time.
    Perhaps(String),
    /// With the level at which it is cast, or else 0.
    Spell(&'static str, u32),
}

/// An attack that has no price.
pub(crate) struct Weapon<'a> {
    pub name: &'a str,
    pub is_melee: bool,
    pub is_ranged: bool,
}

/// One way to make a routine.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Way {
    pub pieces: Vec<Piece>,
    /// What has taken the place of an attack.
    pub swapped: Option<Piece>,
}

impl Routine {
    pub fn is_empty(&self) -> bool {
        self.options.is_empty()
    }

    pub fn push(&mut self, count: u32, choices: Vec<Piece>, sort: Vec<String>) {
        if self.options.is_empty() || std::mem::take(&mut self.is_forked) {
            self.options.push(Vec::new());
        }
        if let Some(option) = self.options.last_mut() {
            option.push(Group { count, choices, sort });
        }
    }

    pub fn names(&self, action: &str) -> bool {
        let mut pieces = self.options.iter().flatten().flat_map(|group| &group.choices);
        pieces.any(|piece| matches!(piece, Piece::Action(name) if name == action))
    }

    /// Adds a group that spells out the unnamed attacks before it.
    pub fn spell_out(&mut self, count: u32, choices: Vec<Piece>) -> Option<()> {
        self.options.last_mut()?.pop_if(|last| last.choices.is_empty() && !self.is_forked);
        self.push(count, choices, Vec::new());
        Some(())
    }

    pub fn double(&mut self) -> Option<()> {
        self.options.last_mut()?.last_mut()?.count = 2;
        Some(())
    }

    /// What comes next is another way.
    pub fn fork(&mut self) {
        self.is_forked = !self.is_empty();
    }

    /// The one action that it makes so many times, if that is all.
    pub fn only(&self, times: u32) -> Option<&str> {
        let [option] = &self.options[..] else { return None };
        let [Group { count, choices, .. }] = &option[..] else { return None };
        if let [Piece::Action(name)] = &choices[..]
            && *count == times
        {
            Some(name)
        } else {
            None
        }
    }

    /// Given the attacks that have no price, the most damaging first. Empty if none of them fits.
    pub fn ways(&self, attacks: &[Weapon<'_>]) -> Vec<Way> {
        let mut ways = Vec::new();
        for option in self.options.iter().take(MOST_WAYS) {
            let mut made = vec![Way::default()];
            for group in option.iter().take(MOST_WAYS) {
                let runs = self.runs(group, attacks);
                let longer = |way: &Way, run: &Vec<Piece>| Way {
                    pieces: [&way.pieces[..], run].concat(),
                    swapped: None,
                };
                made = made
                    .iter()
                    .flat_map(|way| runs.iter().map(move |run| longer(way, run)))
                    .take(MOST_WAYS)
                    .collect();
            }
            ways.append(&mut made);
        }
        ways.truncate(MOST_WAYS);
        let swaps = self.swaps.iter().flat_map(|swap| swap.choices.iter().map(move |choice| (swap, choice)));
        let swapped = Vec::from_iter(
            swaps.flat_map(|(swap, choice)| ways.iter().filter_map(|way| swap.made(way, choice, attacks))),
        );
        ways.extend(swapped.into_iter().take(MOST_WAYS));
        ways
    }

    /// Each way to fill a group.
    fn runs(&self, group: &Group, attacks: &[Weapon<'_>]) -> Vec<Vec<Piece>> {
        let count = group.count.min(MOST_PARTS) as usize;
        let fits = |attack: &&Weapon<'_>| match group.sort.first() {
            Some(sort) if sort == "ranged" => attack.is_ranged,
            Some(_) => attack.is_melee,
            None => true,
        };
        let any = attacks.iter().filter(fits).map(|attack| Piece::Action(attack.name.into()));
        let any = any.filter(|piece| !self.swaps.iter().any(|swap| swap.choices.contains(piece)));
        let choices = if group.choices.is_empty() { any.collect() } else { group.choices.clone() };
        if self.is_varied && choices.len() >= count {
            return Vec::from_iter(choices.windows(count.max(1)).map(Vec::from));
        }
        choices.into_iter().map(|choice| vec![choice; count]).collect()
    }
}

impl Swap {
    /// The weakest attack that may give way does, and the last of equals.
    fn made(&self, way: &Way, choice: &Piece, attacks: &[Weapon<'_>]) -> Option<Way> {
        let weakness = |piece: &Piece| {
            attacks.iter().position(|attack| matches!(piece, Piece::Action(name) if name == attack.name))
        };
        let mut pieces = way.pieces.clone();
        let mut place = 0;
        for _ in 0..self.count.clamp(1, MOST_PARTS) {
            let open = (0..pieces.len()).filter(|&at| self.out.is_empty() || self.out.contains(&pieces[at]));
            place = open.max_by_key(|&at| weakness(&pieces[at]))?;
            pieces.remove(place);
        }
        pieces.insert(place, choice.clone());
        Some(Way { pieces, swapped: Some(choice.clone()) })
    }
}
