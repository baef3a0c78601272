//! `farnarkle solve`.

use std::fs::File;
use std::io::{self, BufWriter, Seek};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Context;
use farnarkle_flags::in_words;
use farnarkle_solver::{
    Certificate, Checkpoint, Gauge, Progress, Settings, SolveError, Solver, Written,
};
use indicatif::{HumanDuration, ProgressBar};
use serde_json::json;

use crate::options::{RulesOptions, ThreadOption};
use crate::output::{Gate, Output, counted, note, print, print_json, spinner, warn};

/// A search runs through what its checkpoint holds within this time, which says nothing of its pace.
const SETTLING: Duration = Duration::from_secs(3);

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
    /// Prove only that no strategy totals under N: much faster, but it finds no strategy
    #[arg(long, value_name = "N", requires = "proof", conflicts_with_all = ["out", "book", "max_turns", "width"])]
    at_least: Option<u32>,
    /// Try only the W likeliest guesses where many secrets fit: much faster, but no longer sure to be best
    #[arg(long, value_name = "W")]
    width: Option<NonZeroUsize>,
    /// Write only the positions with at least N secrets, as an opening book
    #[arg(long, value_name = "N", default_value_t = 1, requires = "out")]
    book: usize,
    /// Save progress here, and go on from what is already saved
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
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
    let mut gate = Gate::default();
    let out = gate.optional(&options.out, "strategy")?;
    let proof = gate.optional(&options.proof, "certificate")?;
    gate.optional(&options.checkpoint, "checkpoint")?;
    options.threads.start()?;
    let settings = Settings {
        max_turns: options.max_turns,
        width: options.width,
        prove: options.proof.is_some(),
        memory_mb: options.memory_limit,
    };
    let mut solver = Solver::new(rules, settings)?;
    let keep = |path: &PathBuf| {
        solver.keep_checkpoint(path).with_context(|| format!("cannot use the checkpoint {path:?}"))
    };
    let checkpoint = options.checkpoint.as_ref().map(keep).transpose()?;
    if let Some(saved) = checkpoint.as_ref().map(|it| it.restored()).filter(|&saved| saved > 0) {
        note(format_args!("Going on from {}", counted(saved, "saved result")));
    }
    let saving = Saving { checkpoint: checkpoint.as_deref(), warned: Once::new() };
    if let Some((bound, proof)) = options.at_least.zip(proof.as_ref()) {
        return prove_bound(solver, bound, proof, &saving, options.json);
    }
    let solution = watch(solver.gauge(), &saving, |progress| solver.solve(progress));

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

    if let Some(out) = out {
        out.write(|file| solution.tree.write(rules, options.book, file))?;
    }
    if let Some((proof, certificate)) = proof.zip(solution.certificate) {
        write_certificate(&proof, &certificate, &saving)?;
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

/// Writes a certificate that no strategy totals under `bound`, unless one does.
fn prove_bound(
    solver: Solver,
    bound: u32,
    proof: &Output,
    saving: &Saving,
    json: bool,
) -> anyhow::Result<bool> {
    let found = watch(solver.gauge(), saving, |progress| solver.prove_at_least(bound, progress));
    let (proved, finding) = match found {
        Ok(certificate) => {
            write_certificate(proof, &certificate, saving)?;
            (Some(bound), format!("No strategy totals under {bound}"))
        }
        Err(beaten @ SolveError::BoundIsBeaten(_)) => {
            (None, format!("That bound is false: {beaten}"))
        }
        Err(error) => return Err(error.into()),
    };
    if json {
        print_json(&json!({ "bound": proved }))?;
    } else {
        print(format_args!("{finding}\n"))?;
    }
    Ok(proved.is_some())
}

/// Says once if the checkpoint cannot be saved. The work goes on regardless.
struct Saving<'a> {
    checkpoint: Option<&'a Checkpoint>,
    warned: Once,
}

impl Saving<'_> {
    fn check(&self, spinner: &ProgressBar) {
        let Some(error) = self.checkpoint.and_then(Checkpoint::error) else { return };
        let say = || warn(format_args!("the checkpoint is not being saved: {}", in_words(error)));
        self.warned.call_once(|| spinner.suspend(say));
    }
}

/// Makes a search, with a progress line.
fn watch<T>(
    gauge: Gauge,
    saving: &Saving,
    search: impl FnOnce(&(dyn Fn(Progress) + Sync)) -> T,
) -> T {
    let (start, settled) = (Instant::now(), OnceLock::new());
    let spinner = spinner(move || {
        let done = gauge.done();
        let since =
            (start.elapsed() >= SETTLING).then(|| *settled.get_or_init(|| (Instant::now(), done)));
        outlook(done, since.map(|(then, before)| (then.elapsed(), done - before)))
    });
    let found = search(&|Progress { turn, tried, guesses, best, .. }| {
        saving.check(&spinner);
        if turn == 1 {
            let best = best.map(|best| format!(", best total {best}")).unwrap_or_default();
            spinner.set_message(format!("opening {} of {guesses}{best}", tried + 1));
        }
    });
    saving.check(&spinner);
    found
}

/// `pace` is a time, and the share of the work that was done in it.
fn outlook(done: f64, pace: Option<(Duration, f64)>) -> String {
    let left = pace.filter(|&(_, gained)| gained >= 0.01).map(|(time, gained)| {
        format!(", roughly {} left", HumanDuration(time.mul_f64((1.0 - done).max(0.0) / gained)))
    });
    format!("about {:.0}% done{}", (100.0 * done).floor(), left.unwrap_or_default())
}

/// This can take hours, so it shows its progress. The certificate grows in a file with no name, which
/// the system frees however we end. So no signal need be caught, and each one ends us at once.
fn write_certificate(
    proof: &Output,
    certificate: &Certificate,
    saving: &Saving,
) -> anyhow::Result<()> {
    let path = proof.path();
    let spinner = spinner(|| "writing the certificate:".to_owned());
    let mut show = |written| {
        saving.check(&spinner);
        spinner.set_message(how_far(written));
    };
    let mut draft = || {
        let mut file = BufWriter::new(nameless_file_near(path)?);
        certificate.write_watched(&mut file, &mut show)?;
        let mut file = file.into_inner()?;
        file.rewind()?;
        io::Result::Ok(file)
    };
    let mut draft = draft().with_context(|| format!("cannot write {path:?}"))?;
    proof.write(|file| io::copy(&mut draft, file).map(drop))
}

/// It is on the disk that `path` was chosen for, unless that is something like a pipe.
fn nameless_file_near(path: &Path) -> io::Result<File> {
    if path.exists() && !path.is_file() {
        return tempfile::tempfile();
    }
    let folder = std::path::absolute(path)?.with_file_name("");
    tempfile::tempfile_in(folder).or_else(|_| tempfile::tempfile())
}

fn how_far(Written { claims, turns, done, round }: Written) -> String {
    format!("{}, round {} at {done} of {round}", counted(claims, "claim"), turns + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_goes_by_this_runs_pace_once_there_is_one() {
        let minute = Duration::from_secs(60);
        assert_eq!(outlook(0.999, None), "about 99% done");
        assert_eq!(outlook(0.5, Some((minute, 0.001))), "about 50% done");
        assert_eq!(outlook(0.5, Some((minute, 0.05))), "about 50% done, roughly 10 minutes left");
    }

    #[test]
    fn the_first_round_of_a_certificate_is_round_1() {
        let written = Written { claims: 1, turns: 0, done: 1, round: 1 };
        assert_eq!(how_far(written), "1 claim, round 1 at 1 of 1");
    }
}
