//! `farnarkle evaluate`.

mod options;
mod student;
mod summary;

use anyhow::bail;
use farnarkle_strategies::{PlayerError, evaluate};

pub(crate) use self::options::Options;
use self::summary::{summary, summary_json};
use crate::output::{print, print_json, progress_bar};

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
