//! Random small games, against the reference.

use rpg_core::odds::Policy;
use rpg_core::solve::{Analysis, Measure, Odds, Side, SolveError};

use crate::board::{Board, DRAWN, LOST, START, WON, below};
use crate::reference::{Chain, Options, Plan, Score, exceeds, minimax, near};

const CASES: u64 = 3000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Best,
    Random,
    LastAction,
}

#[derive(Debug)]
struct Case {
    seed: u64,
    board: Board,
    /// The player's and the opponent's.
    styles: [Style; 2],
}

fn cases() -> impl Iterator<Item = Case> {
    let style = |n| [Style::Random, Style::LastAction].get(n as usize % 7).copied().unwrap_or(Style::Best);
    (0..CASES).map(move |seed| Case {
        seed,
        board: Board::random(seed),
        styles: [style(seed), style(seed / 7)],
    })
}

impl Case {
    /// Each case starts somewhere else, so that answers build on earlier ones in every order.
    fn squares(&self) -> impl Iterator<Item = usize> {
        let count = self.board.len() - START;
        (0..count).map(move |at| START + (at + self.seed as usize) % count)
    }

    fn side(&self, state: usize) -> Side {
        self.board.squares[state].0
    }

    fn options(&self) -> Options {
        let options =
            |(side, actions): &(Side, Vec<_>)| match self.styles[usize::from(*side == Side::Opponent)] {
                Style::Best => (0..actions.len()).map(Some).collect(),
                Style::Random => vec![None],
                Style::LastAction => vec![actions.len().checked_sub(1)],
            };
        self.board.squares.iter().map(options).collect()
    }

    fn styled<'a, M: Measure>(&'a self, analysis: Analysis<'a, &'a Board, M>) -> Analysis<'a, &'a Board, M> {
        let sides = [Side::Player, Side::Opponent].into_iter().zip(self.styles);
        let opponents = self.board.squares.iter().skip(START).position(|square| square.0 == Side::Opponent);
        let mut analysis = sides.fold(analysis, |analysis, (side, style)| match style {
            _ if side == Side::Opponent && opponents.is_none() => analysis,
            Style::Best => analysis,
            Style::Random => analysis.with_policy(side, Policy::random()),
            Style::LastAction => analysis
                .with_policy(side, Policy::custom(|&state: &usize| self.board.squares[state].1.len() - 1)),
        });
        // So that it has met the opponent, who may have no move from the square that is asked about.
        opponents.map(|square| analysis.best_action(&(START + square)));
        analysis
    }

    /// How the analysis plays, where it has an answer.
    fn plan<M: Measure>(&self, analysis: &mut Analysis<&Board, M>) -> Plan {
        let choose = |(state, options): (usize, Vec<_>)| match options[..] {
            [only] => only,
            _ => analysis.best_action(&state).ok().flatten(),
        };
        self.options().into_iter().enumerate().map(choose).collect()
    }

    #[track_caller]
    fn assert_same(&self, state: usize, got: Score, wanted: Score) {
        let same = near(got[0], wanted[0]) && near(got[1], wanted[1]);
        assert!(same, "{got:?}, expected {wanted:?} from {state} in {self:?}");
    }

    #[track_caller]
    fn assert_ranked(&self, state: usize, scores: &[Score]) {
        assert_eq!(scores.len(), self.board.squares[state].1.len());
        let is_ranked = scores.is_sorted_by(|&a, &b| match self.side(state) {
            Side::Player => !exceeds(b, a),
            Side::Opponent => !exceeds(a, b),
        });
        assert!(is_ranked, "{scores:?} from {state} in {self:?}");
    }

    /// `endings` and `expected` describe the play that `best_action` gives.
    fn assert_follows<M: Measure>(&self, state: usize, analysis: &mut Analysis<&Board, M>, chain: &Chain) {
        let endings = analysis.endings(&state).unwrap();
        for ending in [WON, DRAWN, LOST] {
            self.assert_same(state, [endings.chance(&ending), 0.0], [chain.chances_of(ending)[state], 0.0]);
        }
        let wanted = chain.totals(&chain.settled())[state];
        match analysis.expected(&state, |&from, &action, &to| self.board.reward(from, action, to)) {
            Ok(total) => self.assert_same(state, [total, 0.0], wanted),
            Err(error) => assert!(error == SolveError::EndlessTotal && wanted[0].is_infinite(), "{self:?}"),
        }
    }
}

fn score(odds: Odds) -> Score {
    assert!(near(odds.win() + odds.draw() + odds.loss(), 1.0));
    [odds.win(), odds.draw()]
}

#[test]
fn odds_and_actions_match() {
    for case in cases() {
        let wanted = minimax(&case.board, &case.options(), Chain::odds);
        let mut analysis = case.styled(Analysis::new(&case.board));
        for state in case.squares() {
            case.assert_same(state, score(analysis.odds(&state).unwrap()), wanted[state]);
            let actions = analysis.actions(&state).unwrap();
            for each in &actions {
                let worth = [0, 1].map(|part| case.board.worth(state, each.action, |to, _| wanted[to][part]));
                case.assert_same(state, score(each.value), worth);
            }
            case.assert_ranked(state, &actions.iter().map(|each| score(each.value)).collect::<Vec<_>>());
            assert_eq!(analysis.best_action(&state), Ok(Some(actions[0].action)));
        }
        let size = case.board.len();
        let mean = [0, 1].map(|part| wanted.iter().map(|score| score[part]).sum::<f64>() / size as f64);
        case.assert_same(START, score(analysis.average(|dice| below(size, dice)).unwrap()), mean);
    }
}

#[test]
fn best_play_gets_its_odds_against_any_reply() {
    for case in cases() {
        let mut analysis = case.styled(Analysis::new(&case.board));
        let plan = case.plan(&mut analysis);
        for side in [Side::Player, Side::Opponent] {
            let mut options = case.options();
            case.squares().filter(|&at| case.side(at) == side).for_each(|at| options[at] = vec![plan[at]]);
            let got = minimax(&case.board, &options, Chain::odds);
            case.squares().for_each(|at| case.assert_same(at, got[at], score(analysis.odds(&at).unwrap())));
        }
        let chain = Chain::new(&case.board, &plan);
        case.squares().for_each(|state| case.assert_follows(state, &mut analysis, &chain));
    }
}

#[test]
fn totals_match_or_are_refused_with_reason() {
    let (mut answered, mut refused) = (0, 0);
    for case in cases() {
        let (board, options) = (&case.board, case.options());
        let any_play = options.iter().map(|options| if let [only] = options[..] { only } else { None });
        let any_play = Chain::new(board, &any_play.collect());
        let settled = any_play.settled();
        let wanted = minimax(board, &options, |chain| chain.totals(&settled));
        let may_not_end = |chain: &Chain| {
            chain
                .totals(&vec![false; board.len()])
                .iter()
                .map(|total| [f64::from(total[0].is_infinite()), 0.0])
                .collect()
        };
        let alone = board.squares[START..].iter().map(|(_, actions)| (Side::Player, actions.clone()));
        let may_not_end = minimax(&Board::new(alone), &options, may_not_end);

        // The lowest total of the opposite rewards is the same question.
        let sign = if case.seed % 2 == 0 { 1.0 } else { -1.0 };
        let reward = |&from: &usize, &action: &usize, &to: &usize| sign * board.reward(from, action, to);
        let seek = if sign > 0.0 { Analysis::highest } else { Analysis::lowest };
        let mut analysis = case.styled(seek(board, reward));
        let chain = Chain::new(board, &case.plan(&mut analysis));

        let reached =
            |from: usize| case.squares().filter(|&to| any_play.reaches[from][to]).collect::<Vec<_>>();
        let gains = |at: usize| board.squares[at].1.iter().flatten().any(|face| face.1 > 0.0);
        let is_mixed = |at: usize| wanted[at][0].is_infinite() && reached(at).into_iter().any(gains);
        let is_opposed = |at: usize| case.side(at) == Side::Opponent && options[at].len() > 1;
        for state in case.squares() {
            let total = analysis.total(&state);
            let Ok(total) = total else {
                let has_reason = wanted[state][0].is_infinite()
                    || reached(state).into_iter().any(is_mixed)
                    || (reached(state).into_iter().any(is_opposed) && may_not_end[state][0] > 0.0);
                assert!(total == Err(SolveError::EndlessTotal) && has_reason, "from {state} in {case:?}");
                refused += 1;
                continue;
            };
            answered += 1;
            case.assert_same(state, [sign * total, 0.0], wanted[state]);
            case.assert_same(state, chain.totals(&settled)[state], wanted[state]);
            case.assert_follows(state, &mut analysis, &chain);

            let worth = |action| board.worth(state, action, |to, reward| reward + wanted[to][0]);
            let Ok(actions) = analysis.actions(&state) else {
                let mut untaken = board.squares[state].1.iter().flatten();
                assert!(untaken.any(|face| analysis.total(&face.0).is_err()), "from {state} in {case:?}");
                continue;
            };
            for each in actions.iter().filter(|each| !worth(each.action).is_nan()) {
                case.assert_same(state, [sign * each.value, 0.0], [worth(each.action), 0.0]);
            }
            case.assert_ranked(
                state,
                &actions.iter().map(|each| [sign * each.value, 0.0]).collect::<Vec<_>>(),
            );
        }
    }
    assert!(answered > CASES && refused > CASES / 4, "{answered} answered and {refused} refused");
}
