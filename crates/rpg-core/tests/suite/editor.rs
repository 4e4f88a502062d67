use proptest::prelude::*;
use rpg_core::geometry::Point;
use rpg_core::maze::{Cell, Colour, Edit, Editor, Size};

use crate::support::{any_maze, any_wall, seeded, segment};

fn edited(text: &str, edit: Edit) -> String {
    let mut editor = Editor::new(text.parse().unwrap());
    editor.apply(edit).map_or_else(|error| error.to_string(), |_| editor.maze().to_string())
}

#[test]
fn each_edit_touches_only_what_it_names() {
    let maze = "3\n160 0 0 0\n80 0 80 80\n3 7 91 133\n2\n5 45 red\n8 48 blue\n";
    for (edit, from, to) in [
        (Edit::AddWall(segment([0, 0, 160, 0])), "", ""),
        (Edit::EraseAlong(segment([120, 0, 40, 0])), "3\n160 0 0 0", "4\n0 0 40 0\n120 0 160 0"),
        (Edit::EraseAlong(segment([80, 80, 80, 120])), "", ""),
        (
            Edit::EraseWallNear(Point::new(80, 120)),
            "3\n160 0 0 0\n80 0 80 80\n3 7 91 133",
            "2\n160 0 0 0\n80 0 80 80",
        ),
        (Edit::EraseStretchNear(Point::new(130, 15)), "3\n160 0 0 0", "3\n0 0 120 0"),
        (Edit::EraseStretchNear(Point::new(90, 110)), "3 7 91 133", "3 7 47 70"),
        (Edit::EraseWallNear(Point::new(400, 400)), "", ""),
        (Edit::PlaceTreasure(Cell::new(0, 1), Colour::Green), "2\n5 45 red\n8 48 blue", "1\n5 45 green"),
        (Edit::EraseTreasures(Cell::new(0, 1)), "2\n5 45 red\n8 48 blue", "0"),
        (Edit::MoveStart(Cell::new(1, 0)), "blue\n", "blue\nstart 60 20\n"),
        (Edit::Resize(Size::new(1, 2).unwrap()), "blue\n", "blue\nboard 40 80\n"),
    ] {
        assert_eq!(edited(maze, edit), maze.replacen(from, to, 1), "{edit:?}");
    }
    assert!(
        edited(maze, Edit::Resize(Size::new(9, 1).unwrap())).contains("treasure at (5, 45) is off the board")
    );
}

#[test]
fn one_cell_of_a_slanting_wall_is_erased_whichever_way_it_was_drawn() {
    for wall in ["0 80 160 0", "160 0 0 80"] {
        let left = edited(&format!("1\n{wall}\n0\n"), Edit::EraseStretchNear(Point::new(60, 45)));
        assert_eq!(left, "2\n0 80 40 60\n80 40 160 0\n0\n");
    }
    assert_eq!(edited("1\n7 7 7 7\n0\n", Edit::EraseStretchNear(Point::new(9, 9))), "0\n0\n");
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let cell = || (0..8_u16, 0..8_u16).prop_map(|(column, row)| Cell::new(column, row));
    prop_oneof![
        any_wall().prop_map(Edit::AddWall),
        any_wall().prop_map(Edit::EraseAlong),
        cell().prop_map(|cell| Edit::EraseWallNear(cell.corner())),
        (cell(), 0..3_usize).prop_map(|(cell, colour)| Edit::PlaceTreasure(cell, Colour::ALL[colour])),
        cell().prop_map(Edit::EraseTreasures),
        cell().prop_map(Edit::MoveStart),
        cell().prop_map(|cell| Edit::Resize(Size::new(cell.column + 1, cell.row + 1).unwrap())),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn as_many_undos_as_edits_restore_the_maze_and_redos_bring_them_back(maze in any_maze(), edits in prop::collection::vec(any_edit(), 0..30)) {
        let mut editor = Editor::new(maze.clone());
        let changes = edits.iter().filter(|&&edit| editor.apply(edit) == Ok(true)).count();
        let end = editor.maze().clone();
        prop_assert_eq!(edits.iter().filter(|_| editor.undo()).count(), changes);
        prop_assert_eq!(editor.maze(), &maze);
        while editor.redo() {}
        prop_assert_eq!(editor.maze(), &end);
    }
}
