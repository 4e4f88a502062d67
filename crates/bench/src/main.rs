//! The library beside its peers, one part at a time. The `run` script runs them all.

mod combat;
mod long_fight;
mod maze;
mod routes;
mod timing;
mod yahtzee;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match std::env::args().nth(1).as_deref() {
        Some("combat") => combat::run(),
        Some("maze") => maze::run(),
        Some("routes") => routes::run(),
        Some("long-fight") => long_fight::run()?,
        Some("yahtzee") => yahtzee::run(),
        _ => return Err("usage: bench combat | maze | routes | long-fight | yahtzee".into()),
    }
    Ok(())
}
