//! Dice games with published answers, solved from their rules: `known-games pig 100`. Larger games try the search.

mod bits;
mod breakthrough;
mod cant_stop;
mod card_fight;
mod connect_four;
mod dice_fight;
mod hex;
mod othello;
mod pig;
mod pig_duel;
mod plain_uct;
mod risk;
mod sample;
mod shut_the_box;
mod stored;
mod trials;
mod twenty_forty_eight;
mod yahtzee;

use std::process::ExitCode;

use rpg_core::solve::{Analysis, Budget, InTurns, Rules, SolveError};

use breakthrough::Breakthrough;
use connect_four::ConnectFour;
use dice_fight::DiceFight;
use hex::Hex;
use othello::Othello;
use pig::{Pig, Score};
use pig_duel::{PigDuel, Table};
use risk::{Armies, Risk};
use shut_the_box::{Board, ShutTheBox};
use yahtzee::Yahtzee;

const USAGE: &str = "\
usage: known-games pig GOAL | pig-duel GOAL | risk ATTACKERS DEFENDERS | shut-the-box TILES | yahtzee
                   | 2048 GAMES | pig-search STEPS GAMES | connect-four GAMES | breakthrough GAMES
                   | hex GAMES | othello GAMES | cards GAMES | cant-stop GAMES | frames FRAMES | strategies
                   | dice-fight STEPS GAMES
Each number is from 1 to 1,000,000.";
const GIVEN_AWAY: &str = "The chance that the search gives away";

fn main() -> ExitCode {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let size = |word: &String| word.parse().ok().filter(|size| (1..=1_000_000).contains(size));
    let sizes: Option<Vec<u32>> = arguments.iter().skip(1).map(size).collect();
    let (question, answer) = match (arguments.first().map(String::as_str), sizes.as_deref()) {
        (Some("pig"), Some(&[goal])) => ("The fewest expected turns", fewest_turns(Pig { goal })),
        (Some("pig-duel"), Some(&[goal])) => {
            ("The first player's chance", win(PigDuel(Pig { goal }), Table::START))
        }
        (Some("risk"), Some(&[attackers, defenders])) => {
            ("The attackers' chance", Risk::new().and_then(|risk| win(risk, Armies { attackers, defenders })))
        }
        (Some("shut-the-box"), Some(&[tiles])) => {
            ("The best chance to shut all", win(ShutTheBox, Board::new(tiles)))
        }
        (Some("yahtzee"), Some([])) => ("The highest expected score", highest_score()),
        (Some("2048"), Some(&[games])) => {
            ("The share of games that reach 2048", trials::share_reaching_2048(games))
        }
        (Some("pig-search"), Some(&[steps, games])) => {
            (GIVEN_AWAY, trials::given_away(&PigDuel(Pig { goal: 100 }), Table::START, steps, games))
        }
        (Some("dice-fight"), Some(&[steps, games])) => {
            (GIVEN_AWAY, trials::given_away(&DiceFight, dice_fight::START, steps, games))
        }
        (Some("connect-four"), Some(&[games])) => {
            ("Its score", trials::against_plain_uct(&ConnectFour, games))
        }
        (Some("breakthrough"), Some(&[games])) => {
            ("Its score", trials::against_plain_uct(&Breakthrough, games))
        }
        (Some("hex"), Some(&[games])) => ("Its score", trials::against_plain_uct(&Hex, games)),
        (Some("othello"), Some(&[games])) => ("Its score", trials::against_plain_uct(&Othello, games)),
        (Some("cards"), Some(&[games])) => ("Its loss over best play's", trials::loss_in_card_fight(games)),
        (Some("cant-stop"), Some(&[games])) => ("Its turns", trials::turns_in_cant_stop(games)),
        (Some("frames"), Some(&[frames])) => ("The worst frame over the median", trials::worst_frame(frames)),
        (Some("strategies"), Some([])) => ("The most bytes for a state", stored::bytes_a_state()),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match answer {
        Ok(answer) => println!("{question}: {answer:.12}"),
        Err(ref error) => eprintln!("error: {error}"),
    }
    ExitCode::from(u8::from(answer.is_err()))
}

/// The size is the user's choice, so there is more than the default.
fn budget() -> Budget {
    Budget::default().with_memory(4000 << 20).with_work(u64::MAX)
}

fn win<R: Rules>(rules: R, start: R::State) -> Result<f64, SolveError> {
    Ok(Analysis::new(rules).with_budget(budget()).odds(&start)?.win())
}

fn fewest_turns(pig: Pig) -> Result<f64, SolveError> {
    let ends_turn = |after: &Score| after.turn == 0 || pig.ending(after).is_some();
    Analysis::lowest(&pig, |_, _, after| f64::from(ends_turn(after)))
        .with_budget(budget())
        .total(&Score::default())
}

fn highest_score() -> Result<f64, SolveError> {
    InTurns::new(Yahtzee::new())?
        .highest(Yahtzee::score)
        .with_budget(Budget::default().with_work(u64::MAX))
        .total(&Default::default())
}
