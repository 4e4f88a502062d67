//! Both sides, whose turn it is, and what that member can do.

use rpg_core::Game;
use rpg_core::combat::Hero;
use rpg_core::encounter::{Command, EncounterGame, Pick};
use rpg_core::monster::{Fighter, Targeting};
use rpg_core::view::{HeroView, MonsterView, MoveView};

use crate::rows::{Rows, conditions, health, list, rule, strength};
use crate::text::columns::display_width;
use crate::text::{BAD, FAINT, GOOD, KEY, Medium, STRONG, Text, WARNING, paint, reflow};

/// So many like foes in a row share a line.
const CROWD: usize = 3;
/// Past this, a list of targets is cut short.
const MOST_TARGETS: usize = 6;

/// One line's worth of a side.
struct Line {
    name: Text,
    fighter: Fighter,
    notes: Vec<Text>,
}

/// What does not change in a battle.
pub fn everyone(game: &EncounterGame, medium: Medium) -> Text {
    let (encounter, view, mut rows) = (game.encounter(), game.view(), Rows::new(medium));
    let foes = Vec::from_iter(encounter.foes().iter().zip(&view.foes));
    for (at, like) in foes.chunk_by(|one, other| one.0 == other.0).enumerate() {
        let (foe, first) = like[0];
        let name =
            if like.len() == 1 { first.label.clone() } else { format!("{} × {}", like.len(), foe.name()) };
        let picks = match foe.picks() {
            Targeting::Weakest => "; goes for the weakest",
            Targeting::First => "; goes for the first in line",
            _ => "",
        };
        let stats = format!(": {} HP, {}{picks}", foe.stats().health(), strength(foe.stats()));
        rows.add(if at == 0 { "Foes" } else { "" }, paint(BAD.bold(), name) + stats);
        rows.aside(list(foe.ability().unwrap_or_default().split("; "), "; ", medium));
        rows.aside(paint(FAINT, reflow(foe.description())));
    }
    for (at, (hero, member)) in encounter.party().iter().zip(&view.party).enumerate() {
        let stats = format!(": {} HP, {}", hero.stats().health(), strength(hero.stats()));
        rows.add(if at == 0 { "Party" } else { "" }, paint(GOOD.bold(), hero.name()) + stats);
        rows.aside(list(member.moves.iter().map(skill), "; ", medium));
        rows.aside(paint(FAINT, reflow(hero.description())));
    }
    rows.text
}

pub fn turn(game: &EncounterGame, medium: Medium) -> Text {
    let (view, Some(turn)) = (game.view(), game.turn()) else { return Text::default() };
    let foes = foe_lines(game, &view.foes);
    let party = Vec::from_iter(
        view.party
            .iter()
            .zip(game.party())
            .enumerate()
            .map(|(at, (member, fighter))| member_line(member, fighter, at == turn)),
    );
    let width =
        foes.iter().chain(&party).map(|line| display_width(line.name.as_str())).max().unwrap_or(0).min(24);
    let mut rows = Rows::new(medium);
    for (side, lines) in [("Foes", foes), ("Party", party)] {
        for (at, Line { name, fighter, notes }) in lines.into_iter().enumerate() {
            let padding = " ".repeat(2 + width.saturating_sub(display_width(name.as_str())));
            let state = if fighter.health() == 0 { paint(FAINT, "fallen") } else { health(fighter, medium) };
            rows.add(
                if at == 0 { side } else { "" },
                name + padding + list([state].into_iter().chain(notes), "  ", medium),
            );
        }
    }
    choices(game, &view.party[turn], &mut rows);
    rule(&format!("{} to move", view.party[turn].name), medium) + rows.text
}

fn foe_lines(game: &EncounterGame, foes: &[MonsterView]) -> Vec<Line> {
    let all = Vec::from_iter(foes.iter().zip(game.foes()));
    let looks = |foe: &MonsterView| (foe.name.clone(), foe.fighter.clone(), foe.announced.clone());
    let line = |name: String, (foe, fighter): (&MonsterView, Fighter)| {
        let next = foe.announced.as_ref().map(|next| paint(WARNING, format_args!("next: {next}")));
        let notes = conditions(&foe.fighter).chain(next).collect();
        Line { name: paint(if fighter.health() == 0 { FAINT } else { BAD.bold() }, name), fighter, notes }
    };
    let mut lines = Vec::new();
    for like in all.chunk_by(|one, other| looks(one.0) == looks(other.0)) {
        match like {
            [first, .., (last, _)] if like.len() >= CROWD => {
                let number = last.label.rsplit(' ').next().unwrap_or_default();
                lines.push(line(format!("{} to {number}", first.0.label), *first));
            }
            _ => lines.extend(like.iter().map(|&each| line(each.0.label.clone(), each))),
        }
    }
    lines
}

fn member_line(member: &HeroView, fighter: Fighter, is_to_move: bool) -> Line {
    let style = match fighter.health() {
        0 => FAINT,
        _ if is_to_move => GOOD.bold(),
        _ => GOOD,
    };
    Line {
        name: paint(style, &member.name),
        fighter,
        notes: conditions(&member.fighter).chain(is_to_move.then(|| paint(STRONG, "<"))).collect(),
    }
}

fn skill(skill: &MoveView) -> Text {
    let left = skill.uses.map(|uses| format!("; {uses} left")).unwrap_or_default();
    paint(KEY, &skill.label) + format!(" ({}{left})", skill.summary)
}

/// A row for each legal move, with its key and its targets.
fn choices(game: &EncounterGame, member: &HeroView, rows: &mut Rows) {
    let mut moves: Vec<(usize, Vec<String>)> = Vec::new();
    for command in game.legal() {
        let (key, on) = match (game.resolved_command(&command).unwrap_or_else(|| command.clone()), command) {
            (Command::Use { what: Pick::Nth(skill), .. }, Command::Use { on, .. }) => (2 + skill, on),
            (_, Command::Attack(on)) => (1, on),
            _ => (2, Pick::Only),
        };
        moves.extend(moves.last().is_none_or(|last| last.0 != key).then_some((key, Vec::new())));
        if let (Some((_, targets)), Pick::Name(name)) = (moves.last_mut(), on) {
            targets.push(name);
        }
    }
    let foes = moves[0].1.clone();
    for (key, mut targets) in moves {
        let what = match key {
            1 => paint(KEY, "attack") + format!(" ({})", member.fighter.attack),
            2 => paint(KEY, "heal") + format!(" ({} HP; {} left)", Hero::HEAL, member.heals),
            _ => skill(&member.moves[key - 3]),
        };
        if key > 1 && targets.len() > 1 && targets == foes {
            targets = vec!["any foe".into()];
        } else if targets.len() > MOST_TARGETS {
            targets.splice(MOST_TARGETS - 1.., ["and so on".into()]);
        }
        let targets = if targets.is_empty() {
            Text::default()
        } else {
            Text::from(": ") + list(targets, ", ", rows.medium)
        };
        rows.add(if key == 1 { "Moves" } else { "" }, paint(KEY, format_args!("[{key}] ")) + what + targets);
    }
}
