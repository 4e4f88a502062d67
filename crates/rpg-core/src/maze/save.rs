//! The stored form of a maze game. The score follows from the cells emptied, so it is not stored.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::board::Maze;
use super::cell::Cell;
use super::game::MazeGame;
use crate::as_text::Text;
use crate::monster::Bestiary;
use crate::stored::{GameKind, Loaded, Stored, impossible, require};
use crate::{Fault, Faults, Playthrough};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredMaze {
    /// As `maze.txt`.
    maze: Text<Maze>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredState {
    player: Cell,
    moves: u64,
    /// The cells whose treasures have been taken.
    emptied: Vec<Cell>,
}

impl Stored for MazeGame {
    const KIND: GameKind = GameKind::Maze;
    type Setup = StoredMaze;
    type State = StoredState;

    fn store(play: &Playthrough<Self>) -> Result<(StoredMaze, StoredState), Fault> {
        let game = play.game();
        let emptied = game.emptied.iter().copied().collect();
        let state = StoredState { player: game.player(), moves: game.move_count(), emptied };
        Ok((StoredMaze { maze: Text(game.maze().clone()) }, state))
    }

    fn restore(save: Loaded<Self>, _: &Bestiary) -> Result<Playthrough<Self>, Faults> {
        let Loaded::<Self> { setup, state, history } = save;
        let emptied: BTreeSet<_> = state.emptied.iter().copied().collect();
        require(emptied.len() == state.emptied.len(), "`emptied` has a cell twice")?;
        let game = Self::resumed(setup.maze.0, state.player, emptied, state.moves);
        check_walk(&game)?;
        check_treasures(&game)?;
        Ok(history.resume(game))
    }
}

fn check_walk(game: &MazeGame) -> Result<(), Fault> {
    let (maze, moves) = (game.maze(), game.move_count());
    require(maze.size().contains(game.player()), "the `player` is off the board")?;
    let path = maze.shortest_path(maze.start_cell(), game.player());
    let fewest = path.ok_or_else(|| impossible("the `player` is walled off from the start"))?.len() as u64;
    require(moves < 1 << 53, "`moves` counts more than any game can")?;
    // On a grid, every detour takes an even number of moves.
    require(
        moves >= fewest && (moves - fewest).is_multiple_of(2),
        "no walk of so many `moves` ends at the `player`",
    )?;
    require(game.emptied.len() as u64 <= moves + 1, "`emptied` has more cells than the `moves` could visit")
}

fn check_treasures(game: &MazeGame) -> Result<(), Fault> {
    let (maze, emptied) = (game.maze(), &game.emptied);
    let had_treasure = |&cell: &Cell| maze.treasures_in(cell).next().is_some();
    require(emptied.iter().all(had_treasure), "`emptied` has a cell that never held a treasure")?;
    let mut walled_off = maze.unreachable().into_iter().filter_map(|lost| maze.size().cell_at(lost.centre()));
    require(!walled_off.any(|cell| emptied.contains(&cell)), "`emptied` has a cell that cannot be reached")?;
    require(
        [maze.start_cell(), game.player()].into_iter().all(|cell| game.treasures_in(cell).next().is_none()),
        "a treasure is left where the player has been",
    )?;
    require(
        game.treasures_left() > 0 || game.move_count() == 0 || emptied.contains(&game.player()),
        "the player walked on after the last treasure",
    )
}
