//! Which way the lines of a box-drawing character go.

use crate::maze::Move;

/// The sides of its square that a character's lines reach. None, for any other character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arms(u8);

const UP: u8 = Move::Up.bit();
const DOWN: u8 = Move::Down.bit();
const LEFT: u8 = Move::Left.bit();
const RIGHT: u8 = Move::Right.bit();

impl Arms {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(UP | DOWN | LEFT | RIGHT);
    pub(super) const LEVEL: Self = Self(LEFT | RIGHT);
    pub(super) const UPRIGHT: Self = Self(UP | DOWN);

    /// Light, heavy, double, dashed and rounded lines are all alike, and so are `-`, `|` and `+`.
    pub(super) fn of(c: char) -> Self {
        Self(match c {
            '-' | '─' | '━' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' | '═' | '╼' | '╾' => {
                LEFT | RIGHT
            }
            '|' | '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '║' | '╽' | '╿' => {
                UP | DOWN
            }
            '┌'..='┏' | '╒'..='╔' | '╭' => DOWN | RIGHT,
            '┐'..='┓' | '╕'..='╗' | '╮' => DOWN | LEFT,
            '└'..='┗' | '╘'..='╚' | '╰' => UP | RIGHT,
            '┘'..='┛' | '╛'..='╝' | '╯' => UP | LEFT,
            '├'..='┣' | '╞'..='╠' => UP | DOWN | RIGHT,
            '┤'..='┫' | '╡'..='╣' => UP | DOWN | LEFT,
            '┬'..='┳' | '╤'..='╦' => DOWN | LEFT | RIGHT,
            '┴'..='┻' | '╧'..='╩' => UP | LEFT | RIGHT,
            '+' | '┼'..='╋' | '╪'..='╬' => UP | DOWN | LEFT | RIGHT,
            '╴' | '╸' => LEFT,
            '╵' | '╹' => UP,
            '╶' | '╺' => RIGHT,
            '╷' | '╻' => DOWN,
            _ => 0,
        })
    }

    pub(super) fn reach(self, side: Move) -> bool {
        self.0 & side.bit() != 0
    }

    /// Whether lines meet, turn or end here.
    pub(super) fn is_post(self) -> bool {
        ![Self::NONE, Self::LEVEL, Self::UPRIGHT].contains(&self)
    }
}
