/// If this fails, a seed now gives another game. Undo that, unless a rule was corrected and `RULES_VERSION` raised.
#[test]
fn seeds_give_the_games_that_they_always_gave() {
    let (now, then) = (pinned::pinned(), include_str!("../pinned.txt"));
    for (number, (now, then)) in (1..).zip(now.lines().zip(then.lines())) {
        assert_eq!(now, then, "line {number} of pinned.txt");
    }
    assert_eq!(now.len(), then.len());
}
