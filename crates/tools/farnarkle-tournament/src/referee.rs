//! Running the games.
//!
//! The secret and the seed never leave this process: an entrant is told only the scores, and those
//! come from our own scoring. Entrants play side by side, but each plays its rounds in order, so
//! when it is retired does not depend on the thread count.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::time::Duration;

use farnarkle_core::{Rules, Turn};
use farnarkle_lab::{Lab, Language};
use farnarkle_runner::{Ending, Job};
use farnarkle_score::score;
use farnarkle_space::lab_board;
use farnarkle_strategies::Strategy;
use farnarkle_submission::{BuildFailure, Builder, Foul, Game, Move, PlayerProcess, Program};
use farnarkle_transcript::excerpt;
use rayon::prelude::*;
use rustix::time::{ClockId, clock_gettime};

use crate::entrant::Kind;
use crate::journal::Record;
use crate::{Entrant, Journal, Loss, Plan, Round};

/// An entrant is retired once it has timed out this often, in over a tenth of its games.
const TIMEOUTS_TO_RETIRE: usize = 3;

/// Plays entrants against rounds.
pub struct Referee {
    plan: Plan,
    builder: Builder,
}

/// One entrant's program for each board so far, or why it has none.
type Builds = HashMap<Rules, Result<Program, BuildFailure>>;

impl Referee {
    /// A referee with the plan's compiler and limits.
    pub fn new(plan: &Plan) -> Referee {
        Referee { plan: plan.clone(), builder: Builder::new(plan.settings()) }
    }

    /// Fails unless our own player wins a game, in each language that the entrants need.
    pub fn check_setup(&self, entrants: &[Entrant]) -> io::Result<()> {
        let needs = |language| {
            entrants
                .iter()
                .any(|it| matches!(it.kind, Kind::Source(own) if own.language() == language))
        };
        for language in [Language::C, Language::Rust].into_iter().filter(|&it| needs(it)) {
            let rules = lab_board();
            let secret = rules.secrets().last().expect("every board has a secret");
            let built =
                self.builder.build_entrant(&Lab::farnarkle().solved(language, None), rules)?;
            let game = play_built(&built, Round { rules, secret })?;
            if let Some(foul) = game.foul {
                return Err(io::Error::other(format!(
                    "nobody has played, because our own correct player fails with this compiler and these \
                     limits ({foul}); check --cc, --allow-read and the limits. It printed:\n{}",
                    excerpt(&game.printed).trim_end()
                )));
            }
        }
        Ok(())
    }

    /// Plays every game that the journal lacks. `progress` hears of each game, old or new.
    pub fn run(
        &self,
        entrants: &[Entrant],
        rounds: &[Round],
        journal: &Journal,
        progress: impl Fn(usize) + Sync,
    ) -> io::Result<Vec<Record>> {
        let play_all = |entrant: &Entrant| {
            let (mut record, mut builds) = (journal.take_record(entrant), Builds::new());
            // What kept it from starting may have been mended, such as a missing interpreter.
            if let Some(&round) =
                rounds.first().filter(|_| !record.games.is_empty() && record.never_started())
                && !matches!(
                    self.play_with(entrant, round, &mut builds)?.foul,
                    Some(Foul::NotStarted(_))
                )
            {
                record = Record { code: record.code, ..Record::default() };
            }
            progress(record.games.len());
            let mut timeouts =
                record.games.iter().filter(|game| game.loss == Some(Loss::Timeout)).count();
            let mut retired = record.games.iter().any(|game| game.loss == Some(Loss::Retired));
            for &round in rounds.iter().skip(record.games.len()) {
                retired |= timeouts >= TIMEOUTS_TO_RETIRE && timeouts * 10 > record.games.len();
                let game =
                    (!retired).then(|| self.play_with(entrant, round, &mut builds)).transpose()?;
                journal.add(entrant, &mut record, round, game.as_ref())?;
                timeouts += usize::from(
                    record.games.last().is_some_and(|it| it.loss == Some(Loss::Timeout)),
                );
                progress(1);
            }
            Ok(record)
        };
        entrants.par_iter().with_max_len(1).map(play_all).collect()
    }

    /// Plays one game, keeping all that the entrant printed.
    pub fn play(&self, entrant: &Entrant, round: Round) -> io::Result<Game> {
        self.play_with(entrant, round, &mut Builds::new())
    }

    fn play_with(&self, entrant: &Entrant, round: Round, builds: &mut Builds) -> io::Result<Game> {
        if farnarkle_runner::interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        match &entrant.kind {
            Kind::Absent(why) => Ok(not_started(why)),
            Kind::BuiltIn(strategy) => Ok(play_built_in(*strategy, round)),
            Kind::Source(source) => {
                let built = match builds.entry(round.rules) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        entry.insert(self.builder.build_entrant(source, round.rules)?)
                    }
                };
                play_built(built, round)
            }
            Kind::Executable(path) => {
                let job = Job::confined(path, self.plan.limits)?
                    .reading(path.parent())
                    .reading(&self.plan.readable);
                let game = match PlayerProcess::start(job, round.rules) {
                    Ok(player) => referee(player, round)?,
                    Err(error) => {
                        let why = farnarkle_runner::why_it_cannot_start(&error).ok_or(error)?;
                        return Ok(not_started(format!("did not start: {why}")));
                    }
                };
                // These are the statuses of a shell or of `env` that cannot run an interpreter.
                let no_interpreter = game.moves.is_empty()
                    && matches!(game.foul, Some(Foul::Ended(Ending::Exited(126 | 127))));
                Ok(if no_interpreter {
                    Game {
                        printed: game.printed,
                        ..not_started("did not start: a command was not found")
                    }
                } else {
                    game
                })
            }
        }
    }
}

fn play_built(built: &Result<Program, BuildFailure>, round: Round) -> io::Result<Game> {
    match built {
        Ok(program) => referee(PlayerProcess::start(program.job()?, round.rules)?, round),
        Err(BuildFailure { cause, log, .. }) => Ok(Game {
            printed: log.clone().into(),
            ..not_started(format!("did not build: {cause}"))
        }),
    }
}

fn referee(player: PlayerProcess, round: Round) -> io::Result<Game> {
    player.play(round.max_turns(), |guess| score(&round.secret, guess))
}

fn not_started(why: impl ToString) -> Game {
    Game { foul: Some(Foul::NotStarted(why.to_string())), ..Game::default() }
}

fn play_built_in(strategy: Strategy, round: Round) -> Game {
    let clock = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    let (start, mut history) = (clock(), Vec::new());
    let foul = loop {
        if history.last().is_some_and(Turn::wins) {
            break None;
        } else if history.len() == round.max_turns() {
            break Some(Foul::OutOfTurns(round.max_turns()));
        }
        match strategy.guess(round.rules, &history) {
            Ok(guess) => history.push(Turn { guess, score: score(&round.secret, &guess) }),
            Err(error) => break Some(Foul::NotStarted(error.to_string())),
        }
    };
    let moves = history.into_iter().map(|turn| Move { printed: Vec::new(), turn }).collect();
    Game { moves, printed: Vec::new(), foul, cpu: clock().saturating_sub(start) }
}
