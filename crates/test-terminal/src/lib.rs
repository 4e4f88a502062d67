//! Drives a program through a pseudo-terminal, and reads its screen as a person would.

#![cfg(unix)]

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
pub use vt100::Screen;

/// Only a failing test ever waits this long.
const TIMEOUT: Duration = Duration::from_secs(30);

fn spawn(folder: &Path, command_line: &[&str]) -> (Box<dyn MasterPty + Send>, Box<dyn Child + Send + Sync>) {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::from_argv(command_line.iter().map(Into::into).collect());
    command.cwd(folder);
    command.env("TERM", "xterm-256color");
    command.env_remove("NO_COLOR");
    (pty.master, pty.slave.spawn_command(command).unwrap())
}

/// Runs a command line, and for each step waits for a text on its screen and sends some keys. Then closes the terminal,
/// as when its window is closed, and waits for the program to end.
#[track_caller]
pub fn close_after(folder: &Path, command_line: &[&str], steps: &[(&str, &str)]) {
    let (master, mut child) = spawn(folder, command_line);
    // The terminal closes with its last handle, so no thread may be left reading it.
    let (mut reader, mut writer) = (master.try_clone_reader().unwrap(), master.take_writer().unwrap());
    let steps: Vec<_> = steps.iter().map(|&(text, keys)| (text.to_owned(), keys.to_owned())).collect();
    let (sender, ended) = channel();
    let process = child.process_id().unwrap();
    std::thread::spawn(move || {
        let (mut parser, mut buffer) = (vt100::Parser::default(), [0; 4096]);
        for (text, keys) in steps {
            while !parser.screen().contents().contains(&text) {
                let Ok(length @ 1..) = reader.read(&mut buffer) else { return };
                parser.process(&buffer[..length]);
            }
            writer.write_all(keys.as_bytes()).unwrap();
        }
        drop((master, reader, writer));
        let _ = sender.send(child.wait());
    });
    let ended = ended.recv_timeout(TIMEOUT);
    if matches!(ended, Err(RecvTimeoutError::Timeout)) {
        kill(process, "KILL");
    }
    ended.expect("the program did not show each text and then end").unwrap();
}

fn kill(process: u32, signal: &str) {
    let kill = format!("kill -s {signal} {process}");
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    /// Runs a command line in `folder`, on a screen of 80 × 24.
    pub fn run(folder: &Path, command_line: &[&str]) -> Self {
        let (master, child) = spawn(folder, command_line);

        let (sender, output) = channel();
        let mut reader = master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            // Linux can report the end just before a program's last output arrives, so it is read to the end twice.
            for _ in 0..2 {
                while let Ok(length @ 1..) = reader.read(&mut buffer) {
                    let _ = sender.send(buffer[..length].to_vec());
                }
            }
        });
        let keys = master.take_writer().unwrap();
        Self { master, child, keys, output, parser: vt100::Parser::default() }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        self
    }

    /// Waits until the screen shows some text.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    /// Waits until a line editor is ready: the cursor is after this prompt. Keys sent earlier could be lost.
    #[track_caller]
    pub fn prompts(&mut self, prompt: &str) -> &mut Self {
        self.until(prompt, |screen| {
            let (row, column) = screen.cursor_position();
            screen.contents_between(row, 0, row, column).ends_with(prompt)
        })
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Screen) -> bool) -> &mut Self {
        while !holds(self.screen()) {
            assert!(self.read(), "the program ended without {what:?}:\n{}", self.screen().contents());
        }
        self
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn has_colour(&self) -> bool {
        let (rows, columns) = self.screen().size();
        let mut cells = (0..rows.get())
            .flat_map(|row| (0..columns.get()).filter_map(move |column| self.screen().cell(row, column)));
        cells.any(|cell| [cell.fgcolor(), cell.bgcolor()] != [vt100::Color::Default; 2])
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Sends the program a signal, such as `TERM`.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        kill(self.process_id(), name);
        self
    }

    /// Waits for the program to end, checks that it put the terminal back, and returns its exit status.
    #[track_caller]
    pub fn ends(&mut self) -> u32 {
        while self.read() {}
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor(), "the screen was not restored");
        assert!(!screen.bracketed_paste(), "pastes are still bracketed");
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        if let Some(settings) = self.master.get_termios() {
            assert!(format!("{:?}", settings.local_flags).contains("ICANON"), "the terminal was left raw");
        }
        self.child.wait().unwrap().exit_code()
    }

    /// Whether there was more output.
    #[track_caller]
    fn read(&mut self) -> bool {
        match self.output.recv_timeout(TIMEOUT) {
            Ok(bytes) => self.parser.process(&bytes),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => {
                panic!("nothing more came after:\n{}", self.screen().contents())
            }
        }
        true
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
