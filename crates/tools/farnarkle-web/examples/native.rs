//! The benchmark's other side: answers the page's questions natively, and prints how many
//! milliseconds each took. A line of input is a function's name, a space, and its argument as JSON.

use std::sync::OnceLock;
use std::time::Instant;

use farnarkle_web::proof::Progress;
use farnarkle_web::{Answer, helper, play, proof};
use serde_json::from_str;

fn main() -> Answer<()> {
    for line in std::io::stdin().lines() {
        let (line, start) = (line?, Instant::now());
        // When the search ended and when the check began, for a proof.
        let stages = [OnceLock::new(), OnceLock::new()];
        match line.split_once(' ') {
            Some(("advise", game)) => drop(helper::advise(&from_str(game)?)?),
            Some(("review", game)) => drop(play::review(&from_str(game)?)?),
            Some(("prove", board)) => drop(proof::prove(&from_str(board)?, |now| match now {
                Progress::Search { .. } => {}
                Progress::Write { .. } => _ = stages[0].set(start.elapsed()),
                Progress::Check { .. } => _ = stages[1].set(start.elapsed()),
            })?),
            _ => return Err(format!("expected advise, review or prove, found {line:?}").into()),
        }
        let times = stages.into_iter().filter_map(OnceLock::into_inner).chain([start.elapsed()]);
        println!("{:?}", times.map(|time| time.as_secs_f64() * 1e3).collect::<Vec<_>>());
    }
    Ok(())
}
