//! `farnarkle evaluate`.

use anyhow::bail;
use farnarkle_strategies::{Evaluation, PlayerError, Secrets, Strategy, evaluate};
use serde_json::json;

use crate::options::{RulesOptions, ThreadOption};
use crate::output::{counted, print, print_json, progress_bar};

const BAR_WIDTH: u64 = 50;

/// Measure a built-in strategy
#[derive(clap::Args)]
#[command(after_help = "Example:\n  farnarkle evaluate --strategy knuth --tiles 5")]
pub(crate) struct Options {
    /// naive, knuth, most-parts, entropy or best
    #[arg(long, value_name = "NAME", default_value_t)]
    strategy: Strategy,
    #[command(flatten)]
    board: RulesOptions,
    /// Play this many random secrets, and not every one
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The seed that draws the secrets for --games
    #[arg(long, value_name = "S", default_value_t = 1, requires = "games")]
    seed: u64,
    #[command(flatten)]
    threads: ThreadOption,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let (rules, strategy) = (options.board.rules()?, options.strategy);
    options.threads.start()?;
    let secrets =
        options.games.map_or(Secrets::All, |games| Secrets::Drawn { games, seed: options.seed });
    let bar = progress_bar(options.games.unwrap_or(rules.n_secrets() as usize), "games");
    let result = match evaluate(strategy, rules, secrets, |games| bar.inc(games)) {
        Err(PlayerError::TooManyGames) if secrets == Secrets::All => {
            bail!(
                "{rules} has too many secrets to play them all; take a sample, such as --games 1000"
            )
        }
        result => result?,
    };
    drop(bar);

    let (games, total, mean, worst) =
        (result.games(), result.total(), result.mean(), result.worst());
    let error = options.games.and_then(|_| standard_error(&result));
    if options.json {
        let histogram = result.histogram();
        print_json(&json!({
            "games": games, "total": total, "mean": mean,
            "standard_error": error, "worst": worst, "histogram": histogram,
        }))?;
        return Ok(true);
    }
    let which = if secrets == Secrets::All {
        format!("all {games} secrets")
    } else {
        format!("{} from seed {}", counted(games, "game"), options.seed)
    };
    let error = error.map(|error| format!(" (standard error {error:.4})")).unwrap_or_default();
    print(format_args!(
        "{strategy} on {rules}, {which}: total {total}, mean {mean:.4}{error}, worst {worst}\n\nturns    games\n"
    ))?;
    let tallest = result.histogram().iter().copied().max().unwrap_or(1);
    for (turns, games) in (1..).zip(result.histogram()) {
        let bar = "█".repeat((games * BAR_WIDTH).div_ceil(tallest) as usize);
        print(format_args!("{}\n", format!("{turns:>5} {games:>8} {bar}").trim_end()))?;
    }
    Ok(true)
}

/// `None` for a single game, which says nothing about the spread.
fn standard_error(result: &Evaluation) -> Option<f64> {
    let square =
        |(turns, &games): (u32, &u64)| games as f64 * (f64::from(turns) - result.mean()).powi(2);
    let (squares, games) =
        ((1..).zip(result.histogram()).map(square).sum::<f64>(), result.games() as f64);
    (games > 1.0).then(|| (squares / (games - 1.0) / games).sqrt())
}
