//! How long a player's games took, as text and as JSON.

use farnarkle_core::Rules;
use farnarkle_strategies::Evaluation;
use serde_json::{Value, json};

use super::options::Options;
use crate::output::counted;

const BAR_WIDTH: u64 = 50;

pub(super) fn summary_json(result: &Evaluation, options: &Options) -> Value {
    json!({
        "games": result.games(), "total": result.total(), "mean": result.mean(),
        "standard_error": options.games.and_then(|_| standard_error(result)),
        "worst": result.worst(), "histogram": result.histogram(),
    })
}

/// The figures, and a chart of how long the games took.
pub(super) fn summary(
    player: &str,
    rules: Rules,
    result: &Evaluation,
    options: &Options,
) -> String {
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
