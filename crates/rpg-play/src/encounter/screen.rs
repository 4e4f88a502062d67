//! Both sides, whose turn it is, and what that member can do.

use rpg_core::encounter::{EncounterGame, Who};
use rpg_core::monster::Fighter;
use rpg_core::view::{EncounterView, FighterView, MonsterView, TurnLeft};

use super::{moves, supplies};
use crate::rows::{Rows, conditions, health, list, rule};
use crate::text::columns::display_width;
use crate::text::{BAD, FAINT, GOOD, Medium, STRONG, Text, WARNING, paint};

/// So many like foes in a row share a line.
const CROWD: usize = 3;
/// The lines that are left for the prompt and for what just happened, and those of a screen that has no size.
const SPARE_LINES: usize = 6;
const USUAL_LINES: usize = 24;

/// One line's worth of fighters.
struct Line {
    side: &'static str,
    name: Text,
    /// Its health, and then what it is under.
    state: Vec<Text>,
}

pub fn turn(game: &EncounterGame, medium: Medium) -> Text {
    let (view, Some(turn)) = (game.view(), game.turn()) else { return Text::default() };
    let (member, mut rows) = (&view.party[turn], Rows::new(medium));
    let lines = lines(game, &view, medium);
    let width = lines.iter().map(|line| display_width(line.name.as_str())).max().unwrap_or(0).min(24);
    let mut last_side = "";
    for Line { side, name, state } in lines {
        let padding = " ".repeat(2 + width.saturating_sub(display_width(name.as_str())));
        let is_first = std::mem::replace(&mut last_side, side) != side;
        rows.add(if is_first { side } else { "" }, name + padding + list(state, "  ", medium));
    }
    supplies::add_rows(&mut rows, &member.fighter.supplies);
    let (text, in_full) = (rule(&heading(&view), medium) + rows.text, moves::in_full(game, member, medium));
    let height = text.as_str().lines().count() + in_full.as_str().lines().count() + SPARE_LINES;
    let fits =
        !game.encounter().is_tabletop() || height <= medium.size().map_or(USUAL_LINES, |size| size.rows);
    text + if fits { in_full } else { moves::in_brief(game, member, medium) }
}

/// "Mira to move", and under the tabletop's rules, what is left of her turn.
fn heading(view: &EncounterView) -> String {
    let Some(name) = &view.turn else { return String::new() };
    let Some(left) = view.turn_left else { return format!("{name} to move") };
    format!("{name} to move: {}", what_is_left(left))
}

/// "an action and a bonus action left".
pub fn what_is_left(left: TurnLeft) -> String {
    let parts = [
        [None, Some("an action"), Some("two actions")][left.actions.min(2) as usize],
        (left.bonus == Some(true)).then_some("a bonus action"),
    ];
    let parts = match parts.into_iter().flatten().collect::<Vec<_>>().join(" and ") {
        none if none.is_empty() => "no action".into(),
        parts => parts,
    };
    format!("{parts} left{}", if left.slot == Some(false) { ", but no more slots this turn" } else { "" })
}

/// In the order of turns if that is rolled, and otherwise the foes and then the party.
fn lines(game: &EncounterGame, view: &EncounterView, medium: Medium) -> Vec<Line> {
    let mut order = Vec::from_iter(&view.order);
    if !game.encounter().rolls_initiative() {
        order.rotate_left(view.party.len());
    }
    let (party, foes) = (Vec::from_iter(game.party()), Vec::from_iter(game.foes()));
    let foe = |who: &Who| (!who.is_member).then(|| &view.foes[usize::from(who.place)]);
    let look_alike = |one: &MonsterView, next: &MonsterView| {
        (one.id + 1, &one.name, &one.fighter, &one.announced)
            == (next.id, &next.name, &next.fighter, &next.announced)
    };
    let foe_line = |name: &str, foe: &MonsterView| {
        let mut state = state(foes[foe.id], &foe.fighter, medium);
        state.extend(supplies::spent(&foe.fighter.supplies).filter(|_| foe.fighter.health > 0));
        state.extend(foe.announced.as_ref().map(|next| paint(WARNING, format_args!("next: {next}"))));
        Line {
            side: "Foes",
            name: paint(if foe.fighter.health == 0 { FAINT } else { BAD.bold() }, name),
            state,
        }
    };
    let member_line = |at: usize| {
        let (member, is_to_move) = (&view.party[at], game.turn() == Some(at));
        let style = match member.fighter.health {
            0 => FAINT,
            _ if is_to_move => GOOD.bold(),
            _ => GOOD,
        };
        let mut state = state(party[at], &member.fighter, medium);
        state.extend(is_to_move.then(|| paint(STRONG, "<")));
        Line { side: "Party", name: paint(style, &member.name), state }
    };
    let mut lines = Vec::new();
    for run in
        order.chunk_by(|one, next| foe(one).zip(foe(next)).is_some_and(|(one, next)| look_alike(one, next)))
    {
        match &Vec::from_iter(run.iter().filter_map(|who| foe(who)))[..] {
            [] => lines.push(member_line(run[0].place.into())),
            like @ [first, .., last] if like.len() >= CROWD => {
                let number = last.label.rsplit(' ').next().unwrap_or_default();
                lines.push(foe_line(&format!("{} to {number}", first.label), first));
            }
            few => lines.extend(few.iter().map(|each| foe_line(&each.label, each))),
        }
    }
    lines
}

/// The dying and the dead are named so among their conditions.
fn state(fighter: Fighter, view: &FighterView, medium: Medium) -> Vec<Text> {
    let health = match fighter.health() {
        0 => view.conditions.is_empty().then(|| paint(FAINT, "fallen")),
        _ => Some(health(fighter, medium)),
    };
    health.into_iter().chain(conditions(view)).collect()
}
