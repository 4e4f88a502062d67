//! `maze-cli generate` and `convert`: the commands that write a maze.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use rpg_core::dice::SeededDice;
use rpg_core::maze::Recipe;
use rpg_io::{Failure, note, seed_or_random, write_whole};

use crate::args::{ConvertArgs, GenerateArgs, Target};
use crate::load;

pub fn generate(args: &GenerateArgs) -> Result<(), Failure> {
    let recipe = Recipe::new(args.size).with_algorithm(args.algorithm.into()).with_loops(args.loops);
    let recipe =
        recipe.and_then(|recipe| args.treasures.map_or(Ok(recipe), |count| recipe.with_treasures(count)));
    let maze = recipe.map_err(Failure::usage)?.generate(&mut SeededDice::new(seed_or_random(args.seed)?));
    write(&maze, args.output.as_deref())
}

pub fn convert(args: &ConvertArgs) -> Result<(), Failure> {
    if args.route && args.to == Target::Txt {
        return Err(Failure::usage("maze.txt cannot hold a route; use --route with --to ascii or --to svg"));
    }
    let file = load::file_and_warn(&args.file)?;
    let (maze, output) = (&file.maze, args.output.as_deref());
    if file.has_notes && output.is_some() {
        note("warning: the title and the comments are not carried over");
    }
    let route = args.route.then(|| maze.solve());
    match args.to {
        Target::Txt => write(maze, output),
        Target::Svg => write(&route.iter().fold(maze.svg(), |svg, route| svg.with_route(route)), output),
        Target::Ascii => {
            for loss in maze.drawing().losses() {
                note(format_args!("warning: a drawing cannot hold {loss}"));
            }
            write(&route.iter().fold(maze.drawing(), |drawing, route| drawing.with_route(route)), output)
        }
    }
}

fn write(text: &impl Display, output: Option<&Path>) -> Result<(), Failure> {
    if let Some(path) = output.filter(|&path| path != "-") {
        return write_whole(path, |file| write!(file, "{text}")).map_err(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe { error.into() } else { Failure::new(error) }
        });
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write!(out, "{text}")?;
    Ok(out.flush()?)
}
