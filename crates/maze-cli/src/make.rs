//! `maze-cli generate` and `convert`: the commands that write a maze.

use rpg_core::dice::SeededDice;
use rpg_core::maze::{Maze, Recipe, Route};
use rpg_io::{Content, Destination, Failure, Kind, Output, has_ending, note, seed_or_random};

use crate::args::{ConvertArgs, GenerateArgs, Target};
use crate::load;

pub fn generate(args: &GenerateArgs) -> Result<(), Failure> {
    let recipe = Recipe::new(args.size).with_algorithm(args.algorithm.into()).with_loops(args.loops);
    let recipe =
        recipe.and_then(|recipe| args.treasures.map_or(Ok(recipe), |count| recipe.with_treasures(count)));
    let recipe = recipe.map_err(Failure::usage)?;
    let target = implied_target(&args.output);
    let destination = args.output.check(content(target, false), None)?;
    write(&recipe.generate(&mut SeededDice::new(seed_or_random(args.seed)?)), target, None, destination)
}

pub fn convert(args: &ConvertArgs) -> Result<(), Failure> {
    let target = args.to.unwrap_or_else(|| implied_target(&args.output));
    if args.route && target == Target::Txt {
        return Err(Failure::usage("maze.txt cannot hold a route; use --route with --to ascii or --to svg"));
    }
    let file = load::file(&args.file, args.reading)?;
    // The warnings come first, since they bear on whether to replace a file.
    if file.has_notes && args.output.path().is_some() {
        note("warning: the title and the comments are not carried over");
    }
    if target == Target::Ascii {
        for loss in file.maze.drawing().losses() {
            note(format_args!("warning: a drawing cannot hold {loss}"));
        }
    }
    let destination = args.output.check(content(target, args.route), Some(&args.file))?;
    write(&file.maze, target, args.route.then(|| file.maze.solve()), destination)
}

fn implied_target(output: &Output) -> Target {
    match output.path() {
        Some(path) if has_ending(path, "svg") => Target::Svg,
        Some(path) if has_ending(path, "ascii") => Target::Ascii,
        _ => Target::Txt,
    }
}

fn content(target: Target, with_route: bool) -> Content {
    if target == Target::Svg || with_route { Content::Picture } else { Content::Readable(Kind::Maze) }
}

fn write(maze: &Maze, target: Target, route: Option<Route>, to: Destination<'_>) -> Result<(), Failure> {
    match target {
        Target::Txt => to.write(maze),
        Target::Svg => to.write(&route.iter().fold(maze.svg(), |svg, route| svg.with_route(route))),
        Target::Ascii => {
            to.write(&route.iter().fold(maze.drawing(), |drawing, route| drawing.with_route(route)))
        }
    }
}
