//! What best play makes of a dungeon, to be drawn over its picture.

#[derive(Clone, Debug)]
pub struct Overlay {
    pub win: f64,
    /// Room ids in the order walked, with repeats.
    pub route: Vec<String>,
    /// In the order of `Dungeon::rooms`.
    pub rooms: Vec<RoomFigures>,
}

/// Both are shares of all games.
#[derive(Clone, Copy, Debug)]
pub struct RoomFigures {
    pub visit: f64,
    pub lost: f64,
}
