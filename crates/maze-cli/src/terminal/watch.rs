//! Signals, and a terminal that closes. Threads of their own see to these, since the main one may be busy, and since
//! `crossterm` never returns from reading a closed terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;
use std::{process, thread};

use nix::sys::signal::{
    self, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SigSet, Signal,
};
use nix::unistd::{Pid, getpgrp, tcgetpgrp};
use rpg_io::{Uninterrupted, note};

use super::mode::Mode;

const CHECK_EVERY: Duration = Duration::from_millis(100);

/// Must come before any other thread is started, so that all of them leave these signals alone.
pub fn start(last_words: impl Fn() -> Option<String> + Clone + Send + 'static) -> io::Result<()> {
    // Waited for and not handled, so that each can then be raised again to have its usual effect.
    let signals = SigSet::from_iter([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT]);
    signals.thread_block()?;

    let on_signal = last_words.clone();
    thread::Builder::new().spawn(move || {
        while let Ok(signal) = signals.wait() {
            match signal {
                SIGTSTP => stop(),
                SIGCONT => resume(),
                SIGHUP => {
                    // If it is being ignored, as under `nohup`, the program goes on while it has a terminal.
                    end(on_signal(), || take_effect(signal));
                    resume();
                }
                _ => end(on_signal(), || {
                    take_effect(signal);
                    // The first process of a container is immune to it.
                    process::exit(1)
                }),
            }
        }
    })?;
    // No signal comes if the shell traps SIGHUP.
    thread::Builder::new().spawn(move || {
        while io::stdin().is_terminal() && io::stdout().is_terminal() {
            thread::sleep(CHECK_EVERY);
        }
        // That is the end of input, which is no failure.
        end(last_words(), || process::exit(0));
    })?;
    Ok(())
}

/// What Ctrl-Z does on a terminal that is not raw: it stops the whole job, such as a script that started this program.
pub fn suspend() {
    // First, because the shell takes the terminal as soon as the job's leader stops.
    Mode::lock().leave();
    let _ = signal::killpg(getpgrp(), SIGTSTP);
}

fn stop() {
    Mode::lock().leave();
    take_effect(SIGTSTP);
    // With no shell to come back from, the system does not stop a program, and so nothing would continue it.
    let _ = signal::kill(Pid::this(), SIGCONT);
}

fn resume() {
    if tcgetpgrp(io::stdout()).is_ok_and(|foreground| foreground != getpgrp()) {
        // After `bg`. The terminal is still the shell's, so wait for `fg`.
        let _ = signal::raise(SIGSTOP);
    } else if Mode::lock().enter().is_ok() {
        // The main thread takes this for a resize, and draws.
        let _ = signal::raise(SIGWINCH);
    }
}

fn end(last_words: Option<String>, exit: impl FnOnce()) {
    let _no_file_is_half_written = Uninterrupted::begin();
    let mut mode = Mode::lock();
    mode.leave();
    last_words.into_iter().for_each(note);
    exit();
}

fn take_effect(signal: Signal) {
    let only = SigSet::from(signal);
    let _ = signal::raise(signal).and_then(|()| only.thread_unblock()).and_then(|()| only.thread_block());
}
