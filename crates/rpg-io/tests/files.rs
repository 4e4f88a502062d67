use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rpg_io::{Kind, Source, write_whole};

fn read(bytes: &[u8]) -> Result<String, String> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    Source::read(file.path(), Kind::Dungeon)
        .map(|source| source.text().into())
        .map_err(|failure| failure.to_string())
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    write_whole(path, |file| file.write_all(text.as_bytes()))
}

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "a = 'Café 地牢 🐉'\n";
    for bom in ["", "\u{feff}"] {
        let marked = format!("{bom}{text}");
        assert_eq!(read(marked.as_bytes()).unwrap(), text);
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            match read(&marked.encode_utf16().flat_map(unit).collect::<Vec<_>>()) {
                Ok(read) => assert_eq!((read.as_str(), bom), (text, "\u{feff}")),
                Err(why) => {
                    assert!(bom.is_empty() && why.contains("UTF-16 without its byte order mark"), "{why}")
                }
            }
        }
    }
}

#[test]
fn what_is_not_text_is_called_what_it_is() {
    for (bytes, cause) in [
        (&b"a\r\nCaf\xe9"[..], "not valid UTF-8"),
        (b"a\r\nCaf\xe9", ":2:4"),
        (b"\xff\xfea\x00b", "not valid UTF-16"),
        (b"\x89PNG\r\n", "is a PNG picture, not a dungeon file"),
        (b"PK\x03\x04\x14\x00", "plain text or CSV"),
        (b"\x7fELF\x02\x00\x00\xff", "binary data"),
        (&vec![b'#'; (4 << 20) + 1], "limit of 4 MiB"),
    ] {
        let error = read(bytes).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_maze_in_any_form_is_called_a_maze() {
    for text in ["####\n#SE#\n####", "%%%%\n%P.%\n%%%%", "┌─┐\n│S│\n└─┘", " _\n|_|", "+-+\n| |\n+-+"]
    {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        let failure = Source::read(file.path(), Kind::Dungeon).unwrap().failure(&[]);
        assert!(failure.to_string().contains("is a maze, not a dungeon file"), "{text}");
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    write(&path, "old").unwrap();
    let error =
        write_whole(&path, |file| file.write_all(&[0; 99_999]).and(Err(io::ErrorKind::StorageFull.into())));
    assert!(error.unwrap_err().to_string().contains("game.json"));
    assert_eq!(
        (fs::read_to_string(&path).unwrap().as_str(), folder.path().read_dir().unwrap().count()),
        ("old", 1)
    );
    assert!(
        write(&folder.path().join("no/game.json"), "new")
            .unwrap_err()
            .to_string()
            .contains("there is no folder")
    );
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (link, real) = (folder.path().join("link"), folder.path().join("real"));
    symlink("real", &link).unwrap();
    write(&link, "first").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    write(&link, "second").unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        (fs::read_to_string(&real).unwrap().as_str(), real.metadata().unwrap().permissions().mode() & 0o777),
        ("second", 0o640)
    );

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(write(&link, "third").unwrap_err().to_string().contains("read-only"));
}

/// So a program that is killed at that moment leaves nothing.
#[cfg(target_os = "linux")]
#[test]
fn a_file_has_no_name_while_it_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let names = || folder.path().read_dir().unwrap().count();
    let path = folder.path().join("maze.txt");
    write_whole(&path, |file| write!(file, "{} names", names())).unwrap();
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), names()), ("0 names", 1));
}
