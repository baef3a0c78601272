//! `farnarkle evaluate`.

mod student;

use std::path::PathBuf;

use anyhow::bail;
use farnarkle_core::Rules;
use farnarkle_strategies::{Evaluation, PlayerError, Secrets, Strategy, evaluate};
use serde_json::{Value, json};

use crate::options::{BuildOptions, RulesOptions, ThreadOption};
use crate::output::{counted, print, print_json, progress_bar};

const BAR_WIDTH: u64 = 50;

/// Measure your own player, or a built-in strategy
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle evaluate lab05 --out player.strategy\n  farnarkle evaluate --strategy knuth --tiles 5"
)]
pub(crate) struct Options {
    /// A student's folder, in C or in Rust. Without one, a built-in strategy is measured
    #[arg(conflicts_with = "strategy")]
    dir: Option<PathBuf>,
    /// Write the strategy of the folder's player, for `farnarkle verify`
    #[arg(long, value_name = "FILE", requires = "dir", conflicts_with_all = ["games", "strategy"])]
    out: Option<PathBuf>,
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
    #[command(flatten)]
    build: BuildOptions,
}

impl Options {
    fn secrets(&self) -> Secrets {
        self.games.map_or(Secrets::All, |games| Secrets::Drawn { games, seed: self.seed })
    }
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let (rules, strategy) = (options.board.rules()?, options.strategy);
    options.threads.start()?;
    if options.dir.is_none() {
        strategy.check(rules)?;
    }
    let secrets = match options.secrets().list(rules) {
        Err(PlayerError::TooManyGames) if options.games.is_none() => {
            bail!(
                "{rules} has too many secrets to play them all; take a sample, such as --games 1000"
            )
        }
        secrets => secrets?,
    };
    if let Some(folder) = &options.dir {
        return student::run(options, folder, rules, &secrets);
    }

    let bar = progress_bar(secrets.len(), "games");
    drop(secrets);
    let result = evaluate(strategy, rules, options.secrets(), |games| bar.inc(games))?;
    drop(bar);
    if options.json {
        print_json(&summary_json(&result, options))?;
    } else {
        print(summary(&strategy.to_string(), rules, &result, options))?;
    }
    Ok(true)
}

fn summary_json(result: &Evaluation, options: &Options) -> Value {
    json!({
        "games": result.games(), "total": result.total(), "mean": result.mean(),
        "standard_error": options.games.and_then(|_| standard_error(result)),
        "worst": result.worst(), "histogram": result.histogram(),
    })
}

/// The figures, and a chart of how long the games took.
fn summary(player: &str, rules: Rules, result: &Evaluation, options: &Options) -> String {
    let (games, total, mean, worst) =
        (result.games(), result.total(), result.mean(), result.worst());
    let which = match options.games {
        None => format!("all {games} secrets"),
        Some(_) => format!("{} from seed {}", counted(games, "game"), options.seed),
    };
    let error = options.games.and_then(|_| standard_error(result));
    let error = error.map(|error| format!(" (standard error {error:.4})")).unwrap_or_default();
    let mut text = format!(
        "{player} on {rules}, {which}: total {total}, mean {mean:.4}{error}, worst {worst}\n\nturns    games\n"
    );
    let tallest = result.histogram().iter().copied().max().unwrap_or(1);
    for (turns, games) in (1..).zip(result.histogram()) {
        let bar = "█".repeat((games * BAR_WIDTH).div_ceil(tallest) as usize);
        text += format!("{turns:>5} {games:>8} {bar}").trim_end();
        text += "\n";
    }
    text
}

/// `None` for a single game, which says nothing about the spread.
fn standard_error(result: &Evaluation) -> Option<f64> {
    let square =
        |(turns, &games): (u32, &u64)| games as f64 * (f64::from(turns) - result.mean()).powi(2);
    let (squares, games) =
        ((1..).zip(result.histogram()).map(square).sum::<f64>(), result.games() as f64);
    (games > 1.0).then(|| (squares / (games - 1.0) / games).sqrt())
}
