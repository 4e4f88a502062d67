use crate::{Folder, assert_has};

const EVERY_EXIT: &str = "
    rooms.a.exits = { north = { to = 'z', key = 'Bone' }, east = { to = 'den', secret = true } }
    rooms.den.monsters = [{ kind = 'goblin', drops = ['Bone'] }]
    rooms.den.exits.south = { to = 'pit', one_way = true, name = 'down' }
    rooms.pit = { effect = '-1d6', exits.west = { to = 'a', one_way = true } }\n[rooms.z]";

/// Rooms `a`, `r1`, `r2` and so on to `z`, each with the exits that a function gives it.
fn chain(rooms: usize, exits: impl Fn(usize, &dyn Fn(usize) -> String) -> String) -> Folder {
    let id = |at: usize| match at {
        0 => "a".into(),
        _ if at >= rooms - 1 => "z".into(),
        _ => format!("r{at}"),
    };
    let text: String =
        (0..rooms - 1).map(|at| format!("rooms.{}.exits = {{ {} }}\n", id(at), exits(at, &id))).collect();
    Folder::with_dungeon(&(text + "[rooms.z]"))
}

#[test]
fn the_whole_map_tells_every_sort_of_exit_and_what_rooms_hold() {
    let folder = Folder::with_dungeon(EVERY_EXIT);
    let out = folder.run("map d.toml", "", 0).out;
    assert_has(&out, &["┌start", "┌goal", "┄┄┄", "▼", "# locked", "north to z, needs Bone", "~ hurts 1d6"]);
    assert_has(&out, &["k Bone, dropped by Goblin", "south (down) to pit, one way", "east to den, secret"]);
    folder.run("map d.toml -o map.txt", "", 0);
    assert_eq!(folder.read("map.txt"), out);
    assert_has(&folder.run("map -o nowhere/map.svg", "", 1).err, &["map.svg"]);
}

#[test]
fn the_abbey_is_one_piece_with_no_footnote() {
    let folder = Folder::new();
    folder.write("d.toml", include_str!("../../../../examples/dungeons/drowned-abbey.toml"));
    assert!(!folder.run("map d.toml", "", 0).out.contains('*'));
}

#[test]
fn a_name_stays_text_in_the_picture() {
    let folder = Folder::with_dungeon(
        "rooms.a = { name = 'A <b> & \"C\"', exits.north = 'z' }\nrooms.z.name = \"\\uFFFF\"",
    );
    folder.run("map d.toml -o map.SVG", "", 0);
    let svg = folder.read("map.SVG");
    assert_has(&svg, &["<svg ", ">A &lt;b&gt; &amp; &quot;C&quot;</text>"]);
    assert!(!svg.contains("<b>") && !svg.contains('\u{ffff}'));
}

#[test]
fn the_games_map_keeps_a_secret_until_it_is_found() {
    let folder = Folder::with_dungeon(EVERY_EXIT);
    let before = folder.run("dungeon d.toml", "map\n", 0).out;
    assert!(!before.contains("unexplored") && !before.contains("secret"), "{before}");
    assert_has(&folder.run("dungeon d.toml", "search\nmap\n", 0).out, &["║?", "┄ secret"]);
}

#[test]
fn exits_that_fit_no_plane_still_show_every_room_once_in_linear_space() {
    let rooms = 150;
    let tangle = chain(rooms, |at, id| {
        let chute = |side, to: usize| format!("{side} = {{ to = '{}', one_way = true }}", id(to));
        [chute("north", at + 1), chute("east", at * 7 % rooms), chute("west", at)].join(", ")
    });
    let stairs = chain(rooms, |at, id| format!("{} = '{}'", ["north", "east"][at % 2], id(at + 1)));
    for folder in [tangle, stairs] {
        let out = folder.run("map d.toml", "", 0).out;
        assert_eq!(out.matches('┌').count(), rooms);
        assert!(out.len() < 3000 * rooms, "{}", out.len());
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_the_rooms_around_the_hero_and_a_pipe_shows_all() {
    let folder = chain(10, |at, id| format!("north = '{}'", id(at + 1)));
    assert_eq!(folder.run("dungeon d.toml", &("n\n".repeat(8) + "map\n"), 0).out.matches('┌').count(), 8);
    let mut game = test_terminal::Terminal::run(folder.0.path(), &[crate::PROGRAM, "dungeon", "d.toml"]);
    game.resize(80, 24).prompts("> ");
    for room in 1..=8 {
        game.send("n\r").shows(&format!("r{room}")).prompts("> ");
    }
    game.send("map\r").shows("rooms to the south.").prompts("> ").shows("║    r8     ║");
}

#[test]
fn a_map_does_not_replace_its_dungeon_and_a_picture_shows_best_play() {
    let folder = Folder::with_dungeon("rooms.a.exits.north = 'z'\nrooms.z.effect = '-1-200'");
    assert_has(&folder.run("map d.toml -o d.toml", "", 1).err, &["d.toml is a dungeon", "--force"]);
    for _ in 0..2 {
        folder.run("map d.toml -o map.svg", "", 0);
    }
    let picture = std::fs::read_to_string(folder.0.path().join("map.svg")).unwrap();
    assert_has(&picture, &["Best play wins 49.5%", "lost 50.5%"]);
}

#[test]
fn emoji_sequences_fit_their_boxes_whole() {
    for emoji in ["👨‍👩‍👧‍👦", "⚔\u{fe0f}", "👍🏽", "🇳🇴"] {
        let drawn = |wide: &str| {
            let folder = Folder::with_dungeon(&format!(
                "rooms.a = {{ name = '{wide} Hall {wide}', exits.east = 'z' }}\nrooms.z.name = '{}'",
                wide.repeat(23)
            ));
            folder.run("map d.toml -o map.svg", "", 0);
            [
                folder.run("map d.toml", "", 0).out,
                folder.read("map.svg"),
                folder.run("odds dungeon d.toml", "", 0).out,
            ]
        };
        assert_eq!(drawn(emoji).map(|text| text.replace(emoji, "竜")), drawn("竜"));
    }
}

#[test]
fn floors_are_drawn_apart_with_their_stairs_marked() {
    let folder = Folder::with_dungeon(
        "rooms.a.exits = { up = 'z', down = { to = 'pit', name = 'hatch' } }\nrooms.pit = {}\n[rooms.z]",
    );
    let out = folder.run("map d.toml", "", 0).out;
    assert_has(&out, &["↑─┐", "↓─┘", "↑ a: up to z", "↓ a: down (hatch) to pit", "↑↓ stairs"]);
    let floors = ["1 floor up", "Starting floor", "1 floor down"];
    assert!(floors.map(|floor| out.find(floor).unwrap()).is_sorted(), "{out}");
    folder.run("map d.toml -o map.svg", "", 0);
    assert_has(&folder.read("map.svg"), &[">1 floor up<", ">up to z<", ">stairs<"]);
    let played = folder.run("dungeon d.toml", "map\n", 0).out;
    assert_has(&played, &["[u] up", "[d] hatch", "↑ a: up, unexplored"]);
}
