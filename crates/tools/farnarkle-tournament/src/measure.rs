//! Playing one student's player against every secret.
//!
//! A careful player can spend most of a second on its first guesses, which 4096 games would repeat 4096
//! times. So each position is put to it once, in a fresh process, and stands for every secret that fits
//! it. That is right only if its guess depends on nothing but the turns so far. Some whole games are
//! played to see, and if any goes differently, then every secret gets a whole game.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;

use farnarkle_core::{MAX_TURNS, Rules, Score, Tiles, Turn};
use farnarkle_score::score;
use farnarkle_space::parts;
use farnarkle_submission::{Game, PlayerProcess, Program};
use rayon::prelude::*;

/// The whole games that are played of a spread of secrets, and of those that take longest.
const SPREAD: usize = 64;
const LONGEST: usize = 16;
/// After each batch of games, a lost one ends the measuring.
const BATCH: usize = 8;

/// Why a player was not measured.
#[derive(Debug)]
pub enum Unmeasured {
    /// It lost this game, against this secret.
    Lost(Tiles, Game),
    /// Something went wrong that is not its fault.
    Error(io::Error),
}

impl From<io::Error> for Unmeasured {
    fn from(error: io::Error) -> Unmeasured {
        Unmeasured::Error(error)
    }
}

/// A sign that a player's guess depends on more than the turns so far.
#[derive(Clone, Debug)]
pub struct Quirk {
    /// The position where it was seen.
    pub history: Vec<Turn>,
    /// The guess that it made there in a game.
    pub guess: Tiles,
    /// What it did there another time.
    pub other: Otherwise,
}

/// The other half of a [`Quirk`].
#[derive(Clone, Debug)]
pub enum Otherwise {
    /// It made this guess in another game.
    InAnotherGame(Tiles),
    /// It was started afresh and shown the turns, and it made this guess, or none.
    Afresh(Option<Tiles>),
}

/// A player that has been built for a board.
pub struct Contestant<'a> {
    program: &'a Program,
    rules: Rules,
    progress: &'a (dyn Fn(u64) + Sync),
}

type Games = Vec<Vec<Turn>>;

impl<'a> Contestant<'a> {
    /// `progress` hears of games as they are counted.
    pub fn new(
        program: &'a Program,
        rules: Rules,
        progress: &'a (dyn Fn(u64) + Sync),
    ) -> Contestant<'a> {
        Contestant { program, rules, progress }
    }

    /// Its game against each secret of the board, in counting order, and any quirk that it has shown.
    pub fn measure(&self) -> Result<(Games, Option<Quirk>), Unmeasured> {
        let secrets: Vec<Tiles> = self.rules.secrets().collect();
        // With an odd step, the last tiles vary as well as the first.
        let spread: Vec<Tiles> =
            secrets.iter().copied().step_by((secrets.len() / SPREAD) | 1).collect();
        let mut quirk = self.quirk_against(&spread)?;
        if quirk.is_none() {
            match self.ask_on(&[], &secrets) {
                Ok(games) => {
                    let mut games: HashMap<Tiles, Vec<Turn>> = games.into_iter().collect();
                    let mut longest = secrets.clone();
                    longest.sort_by_key(|secret| Reverse(games[secret].len()));
                    longest.truncate(LONGEST);
                    quirk = self.quirk_against(&longest)?;
                    if quirk.is_none() {
                        return Ok((
                            secrets.iter().filter_map(|secret| games.remove(secret)).collect(),
                            None,
                        ));
                    }
                }
                Err(Unmeasured::Lost(secret, _)) => quirk = self.quirk_against(&[secret])?,
                Err(error) => return Err(error),
            }
        }
        let games = self.play_each(&secrets)?;
        let quirk = contradiction_in(&games).or(quirk);
        Ok((games, quirk))
    }

    /// A whole game against each of these secrets.
    pub fn play_each(&self, secrets: &[Tiles]) -> Result<Games, Unmeasured> {
        self.play_counting(secrets, self.progress)
    }

    fn play_counting(
        &self,
        secrets: &[Tiles],
        progress: &dyn Fn(u64),
    ) -> Result<Games, Unmeasured> {
        let mut games = Vec::new();
        for batch in secrets.chunks(BATCH * rayon::current_num_threads()) {
            let first = games.len();
            let played: Vec<_> = batch
                .par_iter()
                .enumerate()
                .map(|(i, secret)| self.play(first + i, secret))
                .collect();
            for game in played {
                games.push(game?);
            }
            progress(batch.len() as u64);
        }
        Ok(games)
    }

    /// Each game has its own time of day, so that `srand(time(NULL))` is as random as it is at home.
    fn play(&self, number: usize, secret: &Tiles) -> Result<Vec<Turn>, Unmeasured> {
        let job = self.program.job()?.env("AUTOTEST_LATER", ((number + 1) * 101).to_string());
        let game =
            PlayerProcess::start(job, self.rules)?.play(MAX_TURNS, |guess| score(secret, guess))?;
        match game.foul {
            Some(_) => Err(Unmeasured::Lost(*secret, game)),
            None => Ok(game.turns()),
        }
    }

    fn ask(&self, history: &[Turn]) -> io::Result<Option<Tiles>> {
        Ok(PlayerProcess::start(self.program.job()?, self.rules)?.answer(history)?.0.ok())
    }

    /// The game of each of the `secrets` that fit a history, from asking once at each position.
    fn ask_on(
        &self,
        history: &[Turn],
        secrets: &[Tiles],
    ) -> Result<Vec<(Tiles, Vec<Turn>)>, Unmeasured> {
        let Some(guess) = self.ask(history)?.filter(|_| history.len() < MAX_TURNS) else {
            return Err(Unmeasured::Lost(secrets[0], Game::default()));
        };
        let after = |score: Score| [history, &[Turn { guess, score }]].concat();
        let later = parts(secrets, &guess)
            .into_par_iter()
            .map(|(score, part)| self.ask_on(&after(score), &part));
        let mut games = later.collect::<Result<Vec<_>, _>>()?.concat();
        if secrets.contains(&guess) {
            games.push((guess, after(score(&guess, &guess))));
            (self.progress)(1);
        }
        Ok(games)
    }

    /// Plays whole games, and then asks afresh at each of their positions.
    fn quirk_against(&self, secrets: &[Tiles]) -> Result<Option<Quirk>, Unmeasured> {
        let games = self.play_counting(secrets, &|_| {})?;
        if let Some(quirk) = contradiction_in(&games) {
            return Ok(Some(quirk));
        }
        let mut positions: Vec<(&[Turn], Tiles)> = Vec::new();
        for position in games.iter().flat_map(|game| positions_in(game)) {
            if !positions.contains(&position) {
                positions.push(position);
            }
        }
        let differs = |&(history, guess): &(&[Turn], Tiles)| match self.ask(history) {
            Ok(other) if other == Some(guess) => None,
            other => Some(other.map(|other| Quirk {
                history: history.to_vec(),
                guess,
                other: Otherwise::Afresh(other),
            })),
        };
        Ok(positions.par_iter().find_map_first(differs).transpose()?)
    }
}

/// The history before each guess of a game, and that guess.
fn positions_in(game: &[Turn]) -> impl Iterator<Item = (&[Turn], Tiles)> {
    game.iter().enumerate().map(|(turns, turn)| (&game[..turns], turn.guess))
}

fn contradiction_in(games: &Games) -> Option<Quirk> {
    let mut seen = HashMap::new();
    games.iter().flat_map(|game| positions_in(game)).find_map(|(history, other)| {
        let guess = *seen.entry(history).or_insert(other);
        (guess != other).then(|| Quirk {
            history: history.to_vec(),
            guess,
            other: Otherwise::InAnotherGame(other),
        })
    })
}
