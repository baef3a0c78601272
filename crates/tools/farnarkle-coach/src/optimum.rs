//! What perfect play averages on a board.

use farnarkle_core::Rules;

use crate::Coach;

/// An optimal player's mean turns over every secret: from a shipped strategy, or from the solver
/// where that takes only a moment.
///
/// ```
/// # use farnarkle_coach::optimal_mean;
/// # use farnarkle_core::Rules;
/// assert_eq!(optimal_mean(Rules::new(4, 8)?), Some(20471.0 / 4096.0));
/// assert_eq!(optimal_mean(Rules::new(4, 4)?), Some(905.0 / 256.0));
/// assert_eq!(optimal_mean(Rules::new(5, 8)?), Some(178_292.0 / 32_768.0));
/// assert_eq!(optimal_mean(Rules::new(6, 8)?), None);
/// # Ok::<(), farnarkle_core::RulesError>(())
/// ```
pub fn optimal_mean(rules: Rules) -> Option<f64> {
    let strategy = Coach::new(rules).ok()?.strategy()?;
    Some(strategy.total as f64 / strategy.secrets as f64)
}

/// Whether the whole board takes the solver about a second, or less. The slowest is 6x6 without
/// repeats, at nearly three.
pub(crate) fn is_quick_to_solve(rules: Rules) -> bool {
    let most_secrets = match rules.n_tiles() {
        3 => 1728,
        4 if !rules.repeats() => 5040,
        ..=9 => 3125,
        _ => 0,
    };
    rules.n_secrets() <= most_secrets
}
