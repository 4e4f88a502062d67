//! Boards that are a bit for each square.

/// Those that are set, from the lowest.
pub fn squares(mut board: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (board != 0).then_some(board.trailing_zeros() as u8);
        board &= board.wrapping_sub(1);
        lowest
    })
}
