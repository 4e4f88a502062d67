//! The signs and numbers of a roll, however a word processor or a web page has spelt them.

use crate::text::is_dash;

/// Numbers stop growing here: past every limit, and far from overflow.
pub(super) const HUGE: u32 = 100_000_000;

/// The text that is left. Spaces may stand between any two things that it reads.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a>(&'a [u8]);

impl<'a> Scanner<'a> {
    pub(super) const fn new(text: &'a str) -> Self {
        Self(text.as_bytes())
    }

    pub(super) const fn at_end(&mut self) -> bool {
        self.skip_spaces();
        self.0.is_empty()
    }

    /// Takes this sign or lower-case letter, if it is next.
    pub(super) const fn take(&mut self, wanted: u8) -> bool {
        self.skip_spaces();
        match plain(self.0) {
            Some((next, rest)) if next == wanted => {
                self.0 = rest;
                true
            }
            _ => false,
        }
    }

    /// Takes the letter of a die: `d`, or the German `W`.
    pub(super) const fn take_die(&mut self) -> bool {
        self.take(b'd') || self.take(b'w')
    }

    /// Takes any one character that a roll can have.
    pub(super) fn take_any(&mut self) -> bool {
        plain(self.0).map(|(_, rest)| self.0 = rest).is_some()
    }

    pub(super) const fn at_space(&self) -> bool {
        matches!(plain(self.0), Some((b' ', _)))
    }

    pub(super) const fn number(&mut self) -> Option<u32> {
        self.skip_spaces();
        let mut value = None;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.0 {
            let so_far = if let Some(so_far) = value { so_far } else { 0 };
            let next = so_far * 10 + (*digit - b'0') as u32;
            value = Some(if next < HUGE { next } else { HUGE });
            self.0 = rest;
        }
        value
    }

    const fn skip_spaces(&mut self) {
        while let Some((b' ', rest)) = plain(self.0) {
            self.0 = rest;
        }
    }
}

/// The first character as lower-case ASCII, if it has such a form. `str::chars` is not `const`.
const fn plain(text: &[u8]) -> Option<(u8, &[u8])> {
    const fn low(byte: u8) -> u32 {
        byte as u32 & 0x3f
    }
    let (code, rest) = match text {
        [a @ ..0x80, rest @ ..] => (*a as u32, rest),
        [a @ 0xc0..0xe0, b, rest @ ..] => (low(*a) << 6 | low(*b), rest),
        [a @ 0xe0..0xf0, b, c, rest @ ..] => ((*a as u32 & 0xf) << 12 | low(*b) << 6 | low(*c), rest),
        _ => return None,
    };
    let plain = match char::from_u32(code) {
        Some(space) if space.is_whitespace() => b' ',
        // Spaces of no width.
        Some('\u{200b}' | '\u{2060}' | '\u{feff}') => b' ',
        Some(dash) if is_dash(dash) => b'-',
        Some(ascii) if ascii.is_ascii() => ascii.to_ascii_lowercase() as u8,
        _ => return None,
    };
    Some((plain, rest))
}
