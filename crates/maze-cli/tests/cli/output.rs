//! `-o`, and what it may replace.

use std::fs;

use crate::pipes::run;
use crate::{SMALL, folder_with, read};

const MAKE: &str = "generate --size 4x4 --seed 1";

#[test]
fn another_kind_of_file_is_replaced_only_by_force() {
    for (text, is) in [
        (&b"[rooms.gate]\nname = 'Caf\xe9'"[..], "a dungeon file"),
        (b"title = 'T'\nstart = 'a'\ngoal = 'a'\nrooms = { a = {} }", "a dungeon file"),
        (b"{\"rules_version\": 1}", "a saved game"),
    ] {
        let folder = folder_with("other", "");
        fs::write(folder.path().join("old"), text).unwrap();
        let [_, err] = run(&folder, &format!("{MAKE} -o old"), "", 1);
        assert!(err.contains(&format!("old is {is}; give --force")), "{err}");
        assert_eq!(fs::read(folder.path().join("old")).unwrap(), text);
        run(&folder, &format!("{MAKE} -o old --force"), "", 0);
        assert_eq!(read(&folder, "old"), run(&folder, MAKE, "", 0)[0]);
    }
}

#[test]
fn a_faulty_maze_of_any_form_is_kept_from_a_picture() {
    for text in [
        "#####\n#SXE#\n#####\n",
        "%%%%\n%P.%\n%%%%\nby me\n",
        "┌───┐\n│ X │\n└───┘\n",
        " ___\n|_X |\n|___|\n",
    ] {
        let folder = folder_with("m.txt", text);
        run(&folder, "check m.txt", "", 1);
        assert!(
            run(&folder, "convert - --to svg -o m.txt", SMALL, 1)[1].contains("m.txt is a maze"),
            "{text}"
        );
        assert_eq!(read(&folder, "m.txt"), text);
    }
}

#[test]
fn a_picture_replaces_a_picture_but_not_a_maze_by_any_name() {
    let text = "Mine\n1;\n0,0,40,40\n1;\n45,5,red\n";
    let folder = folder_with("m.txt", text);
    fs::hard_link(folder.path().join("m.txt"), folder.path().join("hard")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("m.txt", folder.path().join("soft")).unwrap();
    for picture in ["--to svg", "--to ascii --route"] {
        for name in ["m.txt", "./m.txt", "hard"].into_iter().chain(cfg!(unix).then_some("soft")) {
            assert!(
                run(&folder, &format!("convert m.txt {picture} -o {name}"), "", 1)[1].contains("is a maze")
            );
        }
        run(&folder, &format!("convert - {picture} -o m.txt"), text, 1);
        for _ in 0..2 {
            run(&folder, &format!("convert - {picture} -o picture"), SMALL, 0);
        }
    }
    assert_eq!(read(&folder, "m.txt"), text);
}

#[test]
fn the_ending_picks_the_form_unless_one_is_given() {
    let folder = folder_with("m.txt", SMALL);
    for (command, name, start) in [
        (MAKE, "a.svg", "<svg"),
        (MAKE, "a.ascii", "+---"),
        ("convert m.txt --route", "b.SVG", "<svg"),
        ("convert m.txt --to ascii", "c.svg", "+---"),
        ("convert m.txt", "d.maze", "6\n"),
    ] {
        run(&folder, &format!("{command} -o {name}"), "", 0);
        assert!(read(&folder, name).starts_with(start), "{}", read(&folder, name));
    }
}

#[test]
fn off_a_terminal_whatever_would_be_lost_is_kept() {
    let folder = folder_with("m.bak", "Taken");
    let [maze, _] = run(&folder, MAKE, "", 0);
    let olds = ["Buy milk", SMALL, "<?xml version='1.0'?><svg/>", &maze[..9], &format!("{maze}# Mine\n")];
    for (number, old) in (2..).zip(olds) {
        fs::write(folder.path().join("m"), old).unwrap();
        let [_, err] = run(&folder, "convert - -o m", &maze, 0);
        assert_eq!(err, format!("The old m is kept as m.bak.{number}.\n"));
        assert_eq!([read(&folder, &format!("m.bak.{number}")), read(&folder, "m")], [old, &maze]);
    }
    assert_eq!(read(&folder, "m.bak"), "Taken");
}

#[test]
fn nothing_is_kept_of_an_empty_file_an_identical_one_or_a_picture_or_by_force() {
    let folder = folder_with("m", "");
    for more in ["-o m", "-o m", "--loops 50 --force -o m", "-o p.svg", "--loops 50 -o p.svg"] {
        run(&folder, &format!("{MAKE} {more}"), "", 0);
    }
    run(&folder, "convert m --to ascii --route -o p.svg", "", 0);
    run(&folder, "convert - --to ascii --route -o p.svg", SMALL, 0);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use test_terminal::Terminal;

    use super::*;
    use crate::PROGRAM;

    fn shell(folder: &tempfile::TempDir, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.current_dir(folder.path()).args(["-c", script, PROGRAM]);
        command
    }

    #[test]
    fn an_open_descriptor_is_written_where_it_stands() {
        let folder = folder_with("other", "");
        std::os::unix::fs::symlink("/dev/stdout", folder.path().join("link")).unwrap();
        let [maze, _] = run(&folder, MAKE, "", 0);
        for (name, number) in [("/dev/stdout", 1), ("link", 1), ("/dev/stderr", 2), ("/dev/fd/7", 7)] {
            let script = format!(
                "{{ echo '[rooms]' >&{number}; \"$0\" {MAKE} -o {name}; echo end >&{number}; }} {number}>log"
            );
            assert!(shell(&folder, &script).status().unwrap().success());
            assert_eq!(read(&folder, "log"), format!("[rooms]\n{maze}end\n"), "{name}");
        }
        let script = format!("mkfifo pipe; \"$0\" {MAKE} -o pipe & cat pipe; test -p pipe");
        assert_eq!(shell(&folder, &script).output().unwrap().stdout, maze.as_bytes());
    }

    #[test]
    fn a_file_that_only_others_may_write_is_left_alone() {
        let folder = folder_with("m.txt", SMALL);
        let file = folder.path().join("m.txt");
        fs::set_permissions(&file, fs::Permissions::from_mode(0o464)).unwrap();
        // A copy, since another user may not be able to reach the build folder.
        assert!(shell(&folder, "cp \"$0\" program && chmod 755 program").status().unwrap().success());
        let mut command =
            shell(&folder, &format!("./program {MAKE} -o new && ./program {MAKE} --force -o m.txt"));
        // Root may write anything, so it hands the folder to `nobody`.
        if file.metadata().unwrap().uid() == 0 {
            chown(folder.path(), Some(65534), None).unwrap();
            command.uid(65534).gid(65534);
        }
        let err = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(err.contains("cannot write m.txt: Permission denied"), "{err}");
        assert_eq!(read(&folder, "m.txt"), SMALL);
    }

    #[test]
    fn a_backup_lies_beside_the_real_file_and_is_as_private() {
        let folder = folder_with("other", "");
        let script = format!(
            "mkdir own && echo old >own/m && chmod 600 own/m && ln -s own/m link && ln -s gone own/m.bak && \"$0\" {MAKE} -o link"
        );
        assert!(shell(&folder, &script).status().unwrap().success());
        let mode = |name| folder.path().join(name).metadata().unwrap().mode() & 0o777;
        assert_eq!(
            (read(&folder, "own/m.bak.2").as_str(), mode("own/m.bak.2"), mode("link")),
            ("old\n", 0o600, 0o600)
        );
        assert!(folder.path().join("link").is_symlink() && !folder.path().join("own/gone").exists());
    }

    #[test]
    fn a_member_of_the_group_keeps_it_and_root_keeps_the_owner_too() {
        let folder = folder_with("m", SMALL);
        let file = folder.path().join("m");
        // Only root can set this up.
        if chown(&file, Some(1), Some(2)).is_err() {
            return;
        }
        let owners =
            || file.metadata().map(|found| (found.uid(), found.gid(), found.mode() & 0o777)).unwrap();
        let script =
            format!("cp \"$0\" program && chmod 755 program && chmod 660 m && ./program {MAKE} -o m");
        assert!(shell(&folder, &script).status().unwrap().success());
        assert_eq!(owners(), (1, 2, 0o660));

        // In this folder a new file would get the group 3.
        chown(folder.path(), Some(65534), Some(3)).unwrap();
        fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o2755)).unwrap();
        assert!(
            shell(&folder, &format!("./program {MAKE} -o m")).uid(65534).gid(2).status().unwrap().success()
        );
        assert_eq!(owners(), (65534, 2, 0o660));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_mount_point_is_written_and_survives_a_full_disk() {
        let folder = folder_with("m", "");
        let in_namespace = |script: &str| {
            let mut command = Command::new("unshare");
            command.current_dir(folder.path()).args(["-rm", "sh", "-ec", script, PROGRAM]).output()
        };
        let mount = "mkdir -p disk; mount -t tmpfs -o size=64k none disk; echo old >disk/m; chmod 600 disk/m; mount --bind disk/m m";
        // Not every system lets a user mount.
        if !in_namespace(mount).is_ok_and(|done| done.status.success()) {
            return;
        }
        let script = format!(
            "{mount}; \"$0\" generate --size 200x200 -o m || cat disk/m; \"$0\" {MAKE} -o m; cat m.bak disk/m; stat -c %a m.bak; ls"
        );
        let done = in_namespace(&script).unwrap();
        let [maze, _] = run(&folder, MAKE, "", 0);
        assert_eq!(String::from_utf8(done.stdout).unwrap(), format!("old\nold\n{maze}600\ndisk\nm\nm.bak\n"));
        assert!(String::from_utf8(done.stderr).unwrap().contains("cannot write m: No space left"));
    }

    #[test]
    fn a_terminal_is_asked_even_when_the_maze_is_piped_in() {
        let folder = folder_with("notes", "Buy milk");
        let script = format!("\"$0\" {MAKE} | \"$0\" convert - -o notes");
        for (answer, status) in [("\r", 1), ("\x04", 1), ("Y\r", 0)] {
            assert_eq!(read(&folder, "notes"), "Buy milk");
            let mut terminal = Terminal::run(folder.path(), &["sh", "-c", &script, PROGRAM]);
            assert_eq!(terminal.prompts("Replace notes? [y/N] ").send(answer).ends(), status);
        }
        assert_eq!(read(&folder, "notes"), run(&folder, MAKE, "", 0)[0]);
    }
}
