//! Putting the terminal back when a signal ends the program at a prompt.

use std::ffi::c_int;
use std::io;

use nix::sys::termios::{LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};
use nix::unistd::{getpgrp, tcgetpgrp, write};
use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM, SIGTTOU};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

const BRACKETED_PASTE_OFF: &str = "\x1b[?2004l";

pub fn restore_terminal_on_signals() -> io::Result<()> {
    let settings = tcgetattr(io::stdin())?;
    // `kill` wakes a suspended game, whose line editor then asks for the terminal. The SIGTTOU that answers it would
    // stop this thread too, before it had ended the program; handled here, it waits its turn.
    let handled = [SIGHUP, SIGQUIT, SIGTERM, SIGTTOU].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(handled)?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            match signal {
                _ if is_in_background() => {}
                SIGTTOU => continue,
                _ => restore(&settings),
            }
            let _whole = rpg_io::Uninterrupted::begin();
            let _ = emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Errors are ignored: they mean that the terminal has gone.
fn restore(settings: &Termios) {
    if tcgetattr(io::stdin()).is_ok_and(|now| !now.local_flags.contains(LocalFlags::ICANON)) {
        let _ = write(io::stdout(), format!("{BRACKETED_PASTE_OFF}\n").as_bytes());
        let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, settings);
    }
}

/// Then the terminal's settings are another program's.
fn is_in_background() -> bool {
    tcgetpgrp(io::stdin()).is_ok_and(|group| group != getpgrp())
}

/// Whether the program was started with a signal ignored, as by `trap '' HUP`. Only Linux tells safe code.
fn is_ignored(signal: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| (mask >> (signal - 1)) & 1 == 1)
}
