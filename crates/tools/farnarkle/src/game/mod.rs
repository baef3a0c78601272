//! What both roles need: the turns so far, the board that shows them, and the keyboard.

pub(crate) mod board;
mod keyboard;

use std::io;

use farnarkle_coach::Coach;
use farnarkle_core::{Rules, Turn};

use self::board::Board;
use self::keyboard::Keyboard;
use crate::output::print;

pub(crate) struct Table {
    pub(crate) rules: Rules,
    pub(crate) coach: Coach,
    pub(crate) turns: Vec<Turn>,
    board: Board,
    keyboard: Keyboard,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    GaveUp,
    InputEnded,
}

pub(crate) enum Reply {
    /// In lower case, with single spaces.
    Line(String),
    Leave(Ending),
}

impl Table {
    pub(crate) fn new(rules: Rules, coach: Coach) -> anyhow::Result<Table> {
        let (board, keyboard) = (Board::new(rules), Keyboard::new()?);
        Ok(Table { rules, coach, turns: Vec::new(), board, keyboard })
    }

    /// Reads a line. Giving up is the same in either role.
    pub(crate) fn ask(&mut self, prompt: &str) -> anyhow::Result<Reply> {
        let Some(line) = self.keyboard.read(prompt)? else {
            return Ok(Reply::Leave(Ending::InputEnded));
        };
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        Ok(match line.as_str() {
            "give up" | "giveup" | "quit" | "exit" | "q" => Reply::Leave(Ending::GaveUp),
            _ => Reply::Line(line),
        })
    }

    pub(crate) fn is_won(&self) -> bool {
        self.turns.last().is_some_and(Turn::wins)
    }

    /// Adds a turn, and shows it in place of the line that was typed.
    pub(crate) fn add(&mut self, turn: Turn) -> io::Result<()> {
        self.turns.push(turn);
        self.keyboard.erase_line()?;
        print(self.board.row(self.turns.len(), &turn))
    }

    pub(crate) fn undo(&mut self) -> io::Result<()> {
        let Some(turn) = self.turns.pop() else { return print("There is nothing to undo.\n") };
        print(format_args!("Took back {}.\n", turn.guess))?;
        self.show()
    }

    pub(crate) fn show(&self) -> io::Result<()> {
        (1..).zip(&self.turns).try_for_each(|(number, turn)| print(self.board.row(number, turn)))
    }
}
