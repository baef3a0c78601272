//! `farnarkle verify`.

mod batches;
mod record;

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use encoding_rs_io::DecodeReaderBytesBuilder;
use farnarkle_core::Rules;
use farnarkle_proof::{Certificate, Played, Refusal, play_strategy};
use serde_json::json;

use self::batches::{Coverage, Piece};
use self::record::{Hashing, Record};
use crate::options::ThreadOption;
use crate::output::{Gate, counted, print, print_json, progress_bar};

/// Play a strategy against every secret, and check a proof that none is better
#[derive(clap::Args)]
#[command(after_help = "Example:\n  farnarkle verify best.strategy --proof best.proof")]
pub(crate) struct Options {
    /// A strategy file, from `farnarkle solve --out`
    strategy: PathBuf,
    /// A certificate, from `farnarkle solve --proof`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Record there which claims have passed, and go on from it
    #[arg(long, value_name = "FILE", requires = "proof")]
    checkpoint: Option<PathBuf>,
    /// Check only the Kth of N even shares of the claims
    #[arg(long, value_name = "K/N", requires = "checkpoint")]
    piece: Option<Piece>,
    /// Take the claims in these records as checked, such as those of all the pieces
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "proof")]
    records: Vec<PathBuf>,
    #[command(flatten)]
    threads: ThreadOption,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// A certificate with no fault in the claims that were asked for.
struct Checked {
    /// Only if those were all of its claims.
    bound: Option<u64>,
    coverage: Coverage,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    options.threads.start()?;
    Gate::sparing(options.proof.iter().chain([&options.strategy]))
        .optional(&options.checkpoint, "verification")?;
    let played = play_strategy(as_text(open(&options.strategy)?));
    let played = judge(&options.strategy, played.map_err(Into::into))?;
    let checked = match (&played, &options.proof) {
        (Ok(played), Some(path)) => Some(judge(path, check_proof(options, path, played.rules))?),
        _ => None,
    };

    let total = played.as_ref().ok().map(|played| played.total);
    let passed = checked.as_ref().and_then(|checked| checked.as_ref().ok());
    let bound = passed.and_then(|checked| checked.bound);
    let optimal = total.is_some() && total == bound;
    let verdict = match (&played, &checked) {
        (Err(why), _) | (_, Some(Err(why))) => format!("Refused: {why}"),
        (_, Some(Ok(checked))) => verdict(checked, options.piece, optimal),
        (_, None) => "Give --proof to check that no strategy does better".to_owned(),
    };
    if options.json {
        let worst = played.as_ref().ok().map(|played| played.worst);
        let resumed = passed.is_some_and(|checked| checked.coverage.recorded > 0);
        print_json(&json!({
            "total": total, "worst": worst, "bound": bound,
            "optimal": optimal, "verdict": verdict, "resumed": resumed,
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
    let piece_holds = options.piece.is_some() && passed.is_some();
    Ok(optimal || piece_holds || (total.is_some() && options.proof.is_none()))
}

fn check_proof(options: &Options, path: &Path, rules: Rules) -> anyhow::Result<Checked> {
    let file = open(path)?;
    let bar = progress_bar(file.get_ref().metadata()?.len() as usize, "bytes read");
    let mut file = Hashing::new(bar.wrap_read(file));
    let (certificate, bound) = Certificate::read(as_text(&mut file), rules)?;
    bar.finish_and_clear();
    let (seal, mut recorded) = (file.finish(), HashSet::new());
    for path in &options.records {
        recorded.extend(record::batches(path, &seal)?);
    }
    let own = options.checkpoint.as_ref().map(|path| Record::open(path, &seal)).transpose()?;
    recorded.extend(own.iter().flat_map(|(_, batches)| batches));

    let (piece, record) = (options.piece.unwrap_or(Piece::WHOLE), own.map(|(record, _)| record));
    let coverage = batches::check(&certificate, piece, &recorded, record.as_ref())?;
    Ok(Checked { bound: options.piece.is_none().then_some(bound), coverage })
}

fn verdict(checked: &Checked, piece: Option<Piece>, optimal: bool) -> String {
    let (recorded, claims) = (checked.coverage.recorded, counted(checked.coverage.claims, "claim"));
    let finding = match checked.bound {
        Some(bound) if optimal => {
            format!("No strategy totals under {bound}, so this one is optimal")
        }
        Some(bound) => format!("The certificate shows only that no strategy totals under {bound}"),
        None => format!(
            "Piece {} holds, with {claims}. For a verdict, give every piece's record to --records",
            piece.unwrap_or(Piece::WHOLE)
        ),
    };
    match recorded {
        0 => finding,
        _ => format!(
            "{finding}. This rests on a resumed check, which took {recorded} of {claims} from records"
        ),
    }
}

/// A folder opens as a file does, and fails only at its first read.
fn open(path: &Path) -> anyhow::Result<BufReader<File>> {
    let file = File::open(path)
        .map(BufReader::new)
        .and_then(|mut file| file.fill_buf().map(drop).map(|()| file));
    file.with_context(|| format!("cannot read {path:?}"))
}

/// A certificate can be too big to hold twice, so it is decoded as it is read.
fn as_text(bytes: impl Read) -> impl BufRead {
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes))
}

/// A file that cannot be read is an error. One that says something untrue is a result.
fn judge<T>(path: &Path, result: anyhow::Result<T>) -> anyhow::Result<Result<T, String>> {
    match result.map_err(anyhow::Error::downcast::<Refusal>) {
        Ok(passed) => Ok(Ok(passed)),
        Err(Ok(Refusal::Untrue(why))) => Ok(Err(why)),
        Err(Ok(malformed)) => Err(malformed).context(path.display().to_string()),
        Err(Err(other)) => Err(other),
    }
}
