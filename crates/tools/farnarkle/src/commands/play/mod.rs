//! `farnarkle play`: the game for people.

mod board;
mod guessing;
mod keyboard;
mod scoring;

use std::cell::RefCell;
use std::io;

use anyhow::Context;
use farnarkle_coach::Coach;
use farnarkle_core::{Rules, Tiles, Turn};
use farnarkle_random::{create_random_tiles, generator};

use self::board::Board;
use self::keyboard::Keyboard;
use crate::options::{RulesOptions, fresh_seed};
use crate::output::{counted, print};

/// Play a game, with hints, undo and a review at the end
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  farnarkle play\n  farnarkle play --computer --tiles 5")]
pub(crate) struct Options {
    /// Swap roles: you hold the secret and type the scores
    #[arg(long, conflicts_with_all = ["seed", "hidden"])]
    computer: bool,
    /// Draw the secret from this seed [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Hide these tiles, for someone else to find
    #[arg(long, value_name = "TILES", conflicts_with = "seed")]
    hidden: Option<String>,
    #[command(flatten)]
    board: RulesOptions,
}

/// What both roles need. The guesser and the scorer take turns at it, so what changes is in cells.
struct Table {
    rules: Rules,
    coach: Coach,
    board: Board,
    keyboard: RefCell<Keyboard>,
    /// The person can take turns back, so this and not the game loop's history is the record.
    turns: RefCell<Vec<Turn>>,
}

/// Why the game loop stopped before a win.
enum Stop {
    GaveUp,
    InputEnded,
    /// An earlier turn changed, so the guess on the table no longer stands.
    Rewound,
    Error(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Error(error.into())
    }
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let rules = options.board.rules()?;
    let coach = Coach::new(rules)?;
    let secret = (!options.computer).then(|| secret(options, rules)).transpose()?;
    let keyboard = Keyboard::new()?;
    let table = Table {
        rules,
        coach,
        board: Board::new(rules),
        keyboard: keyboard.into(),
        turns: RefCell::default(),
    };

    let repeats = if rules.repeats() { "which may repeat" } else { "all different" };
    let tiles =
        format!("{} from 1 to {}, {repeats}", counted(rules.n_tiles(), "tile"), rules.max_tile());
    let ending = match &secret {
        Some((secret, _)) => {
            print(format_args!("Find {tiles}. Type a guess, or hint, undo, give up or help.\n\n"))?;
            guessing::play(&table, secret)
        }
        None => {
            print(format_args!(
                "Think of {tiles}. Score each guess, as in \"1 2\", or type help.\n\n"
            ))?;
            scoring::play(&table)
        }
    };

    let turns = table.turns.take();
    match (&ending, &secret) {
        (Err(Stop::Error(_)), _) => {}
        (Ok(()), _) => {
            let winner = if options.computer { "The computer wins" } else { "You win" };
            print(format_args!("\n{winner} in {}.\n", counted(turns.len(), "turn")))?;
        }
        (Err(_), Some((secret, _))) => print(format_args!("\nThe secret was {secret}.\n"))?,
        (Err(_), None) => print("\nThe game was not finished.\n")?,
    }
    let finished = match ending {
        Err(Stop::Error(error)) => return Err(error),
        ending => matches!(ending, Ok(()) | Err(Stop::GaveUp)),
    };
    if finished && !turns.is_empty() {
        print(board::review(&turns, &table.coach.review(&turns)))?;
    }
    if let Some((_, Some(seed))) = secret {
        print(format_args!(
            "\nTo play this secret again: farnarkle play --seed {seed}{}\n",
            flags(rules)
        ))?;
    }
    Ok(finished)
}

/// The secret, and the seed that drew it if one did.
fn secret(options: &Options, rules: Rules) -> anyhow::Result<(Tiles, Option<u64>)> {
    if let Some(text) = &options.hidden {
        return Ok((
            farnarkle_coach::parse_guess(rules, text)
                .map_err(io::Error::other)
                .context("--hidden")?,
            None,
        ));
    }
    let seed = options.seed.unwrap_or_else(fresh_seed);
    Ok((create_random_tiles(rules, &mut generator(Some(seed))), Some(seed)))
}

fn flags(rules: Rules) -> String {
    let repeats = if rules.repeats() { "" } else { " --no-repeats" };
    if rules == Rules::default() {
        String::new()
    } else {
        format!(" --tiles {} --max-tile {}{repeats}", rules.n_tiles(), rules.max_tile())
    }
}

impl Table {
    /// The next line, in lower case with single spaces. Giving up is the same in either role.
    fn ask(&self, prompt: &str) -> Result<String, Stop> {
        let line = self.keyboard.borrow_mut().read(prompt)?.ok_or(Stop::InputEnded)?;
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        if matches!(line.as_str(), "give up" | "giveup" | "quit" | "exit" | "q") {
            Err(Stop::GaveUp)
        } else {
            Ok(line)
        }
    }

    /// Adds a turn, and shows it in place of the line that was typed.
    fn add(&self, turn: Turn) -> io::Result<()> {
        self.turns.borrow_mut().push(turn);
        self.keyboard.borrow().erase_line()?;
        print(self.board.row(self.turns.borrow().len(), &turn))
    }

    fn undo(&self) -> io::Result<()> {
        let undone = self.turns.borrow_mut().pop();
        match undone {
            Some(turn) => {
                print(format_args!("Took back {}.\n", turn.guess)).and_then(|()| self.show())
            }
            None => print("There is nothing to undo.\n"),
        }
    }

    fn show(&self) -> io::Result<()> {
        (1..)
            .zip(self.turns.borrow().iter())
            .try_for_each(|(number, turn)| print(self.board.row(number, turn)))
    }
}
