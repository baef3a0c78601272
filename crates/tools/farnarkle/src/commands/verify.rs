//! `farnarkle verify`.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::Context;
use farnarkle_proof::{Played, Refusal, check_certificate, play_strategy};
use serde_json::json;

use crate::options::ThreadOption;
use crate::output::{print, print_json, progress_bar};

/// Play a strategy against every secret, and check a proof that none is better
#[derive(clap::Args)]
#[command(after_help = "Example:\n  farnarkle verify best.strategy --proof best.proof")]
pub(crate) struct Options {
    /// A strategy file, from `farnarkle solve --out`
    strategy: PathBuf,
    /// A certificate, from `farnarkle solve --proof`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadOption,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    options.threads.start()?;
    let played = check(&options.strategy, play_strategy)?;
    let bound = match (&played, &options.proof) {
        (Ok(played), Some(path)) => {
            let bar = progress_bar(0, "claims");
            let step = |claims| {
                bar.set_length(claims as u64);
                bar.inc(1);
            };
            Some(check(path, |file| check_certificate(file, played.rules, step))?)
        }
        _ => None,
    };

    let total = played.as_ref().ok().map(|played| played.total);
    let optimal = total.is_some() && total == bound.clone().and_then(Result::ok);
    let verdict = match (&played, &bound) {
        (Err(why), _) | (_, Some(Err(why))) => format!("Refused: {why}"),
        (_, Some(Ok(bound))) if optimal => {
            format!("No strategy totals under {bound}, so this one is optimal")
        }
        (_, Some(Ok(bound))) => {
            format!("The certificate shows only that no strategy totals under {bound}")
        }
        (_, None) => "Give --proof to check that no strategy does better".to_owned(),
    };
    if options.json {
        let worst = played.as_ref().ok().map(|played| played.worst);
        print_json(&json!({
            "total": total, "worst": worst, "bound": bound.and_then(Result::ok),
            "optimal": optimal, "verdict": verdict,
        }))?;
    } else {
        if let Ok(Played { rules, total, worst }) = played {
            print(format_args!(
                "{rules}: the strategy wins all {} games, with a total of {total}, worst {worst}\n",
                rules.n_secrets()
            ))?;
        }
        print(format_args!("{verdict}\n"))?;
    }
    Ok(optimal || (total.is_some() && options.proof.is_none()))
}

/// A file that cannot be read is an error. One that says something untrue is a result.
fn check<T>(
    path: &Path,
    checker: impl FnOnce(BufReader<File>) -> Result<T, Refusal>,
) -> anyhow::Result<Result<T, String>> {
    let file = File::open(path).with_context(|| format!("cannot read {path:?}"))?;
    match checker(BufReader::new(file)) {
        Err(Refusal::Untrue(why)) => Ok(Err(why)),
        result => Ok(Ok(result.with_context(|| path.display().to_string())?)),
    }
}
