//! The terminal's events, as keys.

use std::io;

use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use rpg_core::maze::Move;

use crate::key::{Button, Input, Key, Mouse, MouseAction};

pub fn read() -> io::Result<Input> {
    loop {
        let key = match event::read()? {
            Event::Key(event) if event.kind == KeyEventKind::Release => None,
            Event::Key(event) => Some(key(event, cfg!(windows))),
            Event::Mouse(event) => mouse(event).map(Key::Mouse),
            Event::Paste(text) => return Ok(Input::Paste(text)),
            _ => Some(Key::Other),
        };
        if let Some(key) = key {
            return Ok(Input::Key(key));
        }
    }
}

fn key(event: KeyEvent, on_windows: bool) -> Key {
    // Windows reports a character that was typed with AltGr as one with both Ctrl and Alt.
    let alt_gr = on_windows && event.modifiers.contains(KeyModifiers::ALT);
    let control = event.modifiers.contains(KeyModifiers::CONTROL) && !alt_gr;
    match event.code {
        KeyCode::Up => Key::Arrow(Move::Up),
        KeyCode::Down => Key::Arrow(Move::Down),
        KeyCode::Left => Key::Arrow(Move::Left),
        KeyCode::Right => Key::Arrow(Move::Right),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Delete | KeyCode::Backspace => Key::Delete,
        KeyCode::Char(c) if control => match c.to_ascii_lowercase() {
            // What some terminals send for Backspace and for Enter.
            'h' => Key::Delete,
            'j' | 'm' => Key::Enter,
            c => Key::Control(c),
        },
        KeyCode::Char(c) => Key::Char(c),
        _ => Key::Other,
    }
}

fn mouse(event: MouseEvent) -> Option<Mouse> {
    let button = |button| if button == MouseButton::Right { Button::Right } else { Button::Left };
    let action = match event.kind {
        MouseEventKind::Down(which) => MouseAction::Press(button(which)),
        MouseEventKind::Drag(_) => MouseAction::Drag,
        MouseEventKind::Up(which) => MouseAction::Release(button(which)),
        MouseEventKind::ScrollUp => MouseAction::Scroll(Move::Up),
        MouseEventKind::ScrollDown => MouseAction::Scroll(Move::Down),
        MouseEventKind::ScrollLeft => MouseAction::Scroll(Move::Left),
        MouseEventKind::ScrollRight => MouseAction::Scroll(Move::Right),
        MouseEventKind::Moved => return None,
    };
    Some(Mouse { action, column: event.column, row: event.row })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_keys_mean_what_they_do_elsewhere() {
        let typed = |c, modifiers, on_windows| key(KeyEvent::new(KeyCode::Char(c), modifiers), on_windows);
        let both = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(['\\', 'ł'].map(|c| typed(c, both, true)), [Key::Char('\\'), Key::Char('ł')]);
        assert_eq!(typed('C', KeyModifiers::CONTROL, true), Key::Control('c'));
        assert_eq!(typed('c', both, false), Key::Control('c'));
    }
}
