//! `farnarkle solve`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use farnarkle_solver::{Progress, Settings, SolveError, Solver};
use serde_json::json;

use crate::options::{RulesOptions, ThreadOption};
use crate::output::{Targets, counted, print, print_json, spinner, write_whole};

/// Find the strategy with the least total of guesses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  farnarkle solve --out best.strategy --proof best.proof")]
pub(crate) struct Options {
    #[command(flatten)]
    board: RulesOptions,
    /// Find every secret within this many turns
    #[arg(long, value_name = "K")]
    max_turns: Option<NonZeroUsize>,
    /// Write the strategy
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write a certificate that no strategy has a lower total, for `farnarkle verify`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["max_turns", "width"])]
    proof: Option<PathBuf>,
    /// Try only the W likeliest guesses at each turn: much faster, but no longer sure to be best
    #[arg(long, value_name = "W")]
    width: Option<NonZeroUsize>,
    /// Write only the positions with at least N secrets, as an opening book
    #[arg(long, value_name = "N", default_value_t = 1, requires = "out")]
    book: usize,
    /// The most memory to use
    #[arg(long, value_name = "MB", default_value_t = Settings::EXACT.memory_mb)]
    memory_limit: u32,
    #[command(flatten)]
    threads: ThreadOption,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let rules = options.board.rules()?;
    Targets::default()
        .file(options.out.as_ref(), "strategy")?
        .file(options.proof.as_ref(), "certificate")?;
    options.threads.start()?;
    let settings = Settings {
        max_turns: options.max_turns,
        width: options.width,
        memory_mb: options.memory_limit,
    };
    let solver = Solver::new(rules, settings)?;

    let spinner = spinner();
    let show = |Progress { turn, secrets, tried, guesses, best }| {
        let best = best.map(|best| format!(", best total {best}")).unwrap_or_default();
        match turn {
            1 => spinner.set_prefix(format!("opening {} of {guesses}{best}", tried + 1)),
            _ => spinner.set_message(format!(
                "second guess {} of {guesses} for {secrets} secrets",
                tried + 1
            )),
        }
    };
    let solution = solver.solve(options.proof.is_some(), &show);
    drop(spinner);

    let exact = options.width.is_none();
    let within = options
        .max_turns
        .map(|turns| format!(" within {}", counted(turns, "turn")))
        .unwrap_or_default();
    let solution = match solution {
        Err(SolveError::LimitCannotBeMet) if options.json => {
            print_json(&json!({ "total": null, "mean": null, "worst": null, "exact": exact }))?;
            return Ok(false);
        }
        Err(SolveError::LimitCannotBeMet) => {
            let searched = if exact { "" } else { " of this width" };
            print(format_args!(
                "The limit cannot be met: no strategy{searched} finds every secret of {rules}{within}\n"
            ))?;
            return Ok(false);
        }
        solution => solution?,
    };

    if let Some(path) = &options.out {
        write_whole(path, |file| solution.tree.write(rules, options.book, file))?;
    }
    if let Some((path, certificate)) = options.proof.as_ref().zip(solution.certificate) {
        write_whole(path, |file| certificate.write(file))?;
    }
    let (total, worst, secrets) = (solution.total, solution.tree.worst(), rules.n_secrets());
    let mean = f64::from(total) / secrets as f64;
    if options.json {
        print_json(&json!({ "total": total, "mean": mean, "worst": worst, "exact": exact }))?;
    } else {
        let what = if exact { "least total" } else { "best total found" };
        print(format_args!(
            "{rules}{within}: the {what} is {total} over {}, mean {mean:.4}, worst {worst}\n",
            counted(secrets, "secret")
        ))?;
    }
    Ok(true)
}
