//! The library beside its peers, one part at a time. The `run` script runs them all.

mod battle;
mod combat;
mod long_fight;
mod maze;
mod routes;
mod tabletop;
mod timing;
mod weasel_rules;
mod yahtzee;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match std::env::args().nth(1).as_deref() {
        Some("battle") => battle::run(),
        Some("combat") => combat::run(),
        Some("maze") => maze::run(),
        Some("routes") => routes::run(),
        Some("tabletop-speed") => tabletop::speed(),
        Some("tabletop-strength") => {
            tabletop::strength();
            tabletop::beside_exact();
        }
        Some("encounter") => battle::solve()?,
        Some("long-fight") => long_fight::run()?,
        Some("yahtzee") => yahtzee::run(),
        _ => {
            return Err(
                "usage: bench battle | combat | maze | routes | encounter | long-fight | yahtzee | tabletop-speed | tabletop-strength".into()
            );
        }
    }
    Ok(())
}
