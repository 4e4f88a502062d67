//! The library beside its peers. The `run` script runs this, and then the comparisons that need the programs.

mod combat;
mod maze;
mod routes;
mod timing;

fn main() {
    let wanted =
        |name: &str| std::env::args().len() == 1 || std::env::args().any(|argument| argument == name);
    for (name, run) in [("combat", combat::run as fn()), ("maze", maze::run), ("routes", routes::run)] {
        if wanted(name) {
            run();
        }
    }
}
