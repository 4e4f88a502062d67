//! Showing a fault with the line that it is on.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use rpg_core::save::SavedGame;
use rpg_core::{Fault, is_control};
use rpg_play::saves;

use crate::{Failure, Kind, Source, note, printable};

/// Bytes of a long line that are shown on each side of a fault.
const CONTEXT: usize = 100;

impl Source {
    /// The failure for a file with these faults; or, if it is plainly another kind of file, one that says so.
    pub fn failure(&self, faults: &[Fault]) -> Failure {
        if let Some(found) = Kind::of(&self.text).filter(|&found| found != self.kind) {
            let (name, is, wanted) = (&self.name, found.noun(), self.kind.noun());
            let is_of_maze = found == Kind::Save && matches!(saves::read(&self.text), Ok(SavedGame::Maze(_)));
            let command = if is_of_maze { "maze-cli resume" } else { found.command() };
            let other = format!("{name} is {is}, not {wanted}; open it with `{command}`");
            // A dungeon with an encounter's key in it may be either mistake.
            return match (
                self.kind,
                found,
                faults.iter().find(|fault| fault.message().contains("is a key of")),
            ) {
                (Kind::Dungeon, Kind::Encounter, Some(key)) => {
                    Failure::rendered(format!("{}\n\n{}", self.render(key), printable(&other)))
                }
                _ => Failure::new(other),
            };
        }
        Failure::rendered(faults.iter().map(|fault| self.render(fault)).collect::<Vec<_>>().join("\n\n"))
    }

    /// Shows warnings about the file on standard error.
    pub fn warn(&self, warnings: &[Fault]) {
        for warning in warnings {
            note(format_args!("{}\n", self.render(warning)));
        }
    }

    /// The failure for one error, which may be on a line, counting from 1.
    pub fn failure_on(&self, line: Option<usize>, message: &str) -> Failure {
        let ends =
            self.text.match_indices(['\n', '\r']).filter(|&(at, _)| !self.text[at..].starts_with("\r\n"));
        let mut starts = [0].into_iter().chain(ends.map(|(at, _)| at + 1));
        let place = line
            .and_then(|line| starts.nth(line.checked_sub(1)?).map(|start| (line, start..self.text.len())));
        Failure::rendered(self.draw(Level::ERROR, message, place))
    }

    pub(crate) fn failure_at(&self, message: &str, span: Range<usize>) -> Failure {
        let before = &self.text[..span.start];
        let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Failure::rendered(self.draw(Level::ERROR, message, Some((line, span))))
    }

    fn render(&self, fault: &Fault) -> String {
        let level = if fault.is_warning() { Level::WARNING } else { Level::ERROR };
        self.draw(level, fault.message(), fault.line().zip(fault.span()))
    }

    fn draw(&self, level: Level<'_>, message: &str, place: Option<(usize, Range<usize>)>) -> String {
        let title = level.primary_title(printable(message));
        let group: Group<'_> = match place {
            None => title.element(Origin::path(&self.name)),
            Some((line, span)) => {
                let [before, within, after] = self.excerpt(span);
                let span = before.len()..before.len() + within.len();
                let snippet = Snippet::source(before + &within + &after).path(&self.name).line_start(line);
                title.element(snippet.annotation(AnnotationKind::Primary.span(span)))
            }
        };
        Renderer::styled().render(&[group])
    }

    /// The line that a span starts on, cut in three at the span, and safe to print.
    fn excerpt(&self, span: Range<usize>) -> [String; 3] {
        let (text, ends) = (&self.text, ['\n', '\r']);
        let start = text.floor_char_boundary(span.start);
        let before = &text[text.floor_char_boundary(start.saturating_sub(CONTEXT))..start];
        let before = before.rsplit(ends).next().unwrap_or_default();
        let rest =
            text[start..text.floor_char_boundary(start + 2 * CONTEXT)].split(ends).next().unwrap_or_default();
        let (within, after) = rest.split_at(rest.floor_char_boundary(span.end.saturating_sub(start)));
        let shown = |c| if c != '\t' && is_control(c) { char::REPLACEMENT_CHARACTER } else { c };
        [before, within, after].map(|part| part.chars().map(shown).collect())
    }
}
