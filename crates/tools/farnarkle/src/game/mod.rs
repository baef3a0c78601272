//! What `play` and `hint` share: the turns so far, the board that shows them, and the keyboard.

pub(crate) mod board;
mod keyboard;

use std::io;

use farnarkle_coach::{Advice, Coach, GameReader, Notation};
use farnarkle_core::{Score, Turn};

use self::board::Board;
use self::keyboard::Keyboard;
use crate::output::print;

pub(crate) struct Table {
    pub(crate) notation: Notation,
    pub(crate) coach: Coach,
    pub(crate) reader: GameReader,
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
    /// In lower case, with single spaces. A paste may have several lines.
    Line(String),
    Leave(Ending),
}

impl Table {
    pub(crate) fn new(notation: Notation) -> anyhow::Result<Table> {
        let coach = Coach::new(notation.rules())?;
        let (board, keyboard) = (Board::new(&notation), Keyboard::new()?);
        let reader = GameReader::new(notation.clone());
        Ok(Table { notation, coach, reader, turns: Vec::new(), board, keyboard })
    }

    /// Reads a line. Giving up is the same everywhere.
    pub(crate) fn ask(&mut self, prompt: &str) -> anyhow::Result<Reply> {
        let Some(line) = self.keyboard.read(prompt)? else {
            return Ok(Reply::Leave(Ending::InputEnded));
        };
        let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let line = line
            .trim()
            .split(['\n', '\r'])
            .map(squeezed)
            .collect::<Vec<_>>()
            .join("\n")
            .to_lowercase();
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

    /// Takes these turns in place of those so far, and shows the ones that are new.
    pub(crate) fn go_on_to(&mut self, turns: Vec<Turn>) -> io::Result<()> {
        let kept = self.turns.iter().zip(&turns).take_while(|(old, new)| old == new).count();
        self.turns = turns;
        self.show_from(kept)
    }

    pub(crate) fn undo(&mut self) -> io::Result<()> {
        let Some(turn) = self.turns.pop() else { return print("There is nothing to undo.\n") };
        print(format_args!("Took back {}.\n", self.notation.spell(&turn.guess)))?;
        self.show_from(0)
    }

    /// Obeys `fix TURN SCORE` or `fix TURN GUESS SCORE`, given the words after `fix`. Returns whether
    /// that could be done.
    pub(crate) fn fix(&mut self, words: &str) -> io::Result<bool> {
        match self.read_fix(words) {
            Ok((number, turn)) => self.replace(number, turn).map(|()| true),
            Err(reason) => print(format_args!("{reason}.\n")).map(|()| false),
        }
    }

    fn read_fix(&self, words: &str) -> Result<(usize, Turn), String> {
        let (number, rest) = words.split_once([' ', ',']).unwrap_or((words, ""));
        let number = number.parse().ok().filter(|number| (1..=self.turns.len()).contains(number));
        let number =
            number.ok_or("Name a turn that has been played, and its score, as in \"fix 1 0 2\"")?;
        let turn = self.reader.amend(self.turns[number - 1], rest);
        Ok((number, turn.map_err(|reason| format!("That is not a score: {reason}"))?))
    }

    /// Gives a turn the score that the coach thinks was meant.
    pub(crate) fn correct(&mut self, (number, score): (usize, Score)) -> io::Result<()> {
        self.replace(number, Turn { score, ..self.turns[number - 1] })
    }

    fn replace(&mut self, number: usize, turn: Turn) -> io::Result<()> {
        self.turns[number - 1] = turn;
        if turn.wins() {
            self.turns.truncate(number);
        }
        self.show_from(0)
    }

    /// Prints the coach's advice, and returns it.
    pub(crate) fn advise(&self) -> anyhow::Result<Advice> {
        let advice = self.coach.advise(&self.turns)?;
        print(advice.spelt(&self.notation))?;
        Ok(advice)
    }

    fn show_from(&self, skipped: usize) -> io::Result<()> {
        let mut turns = (1..).zip(&self.turns).skip(skipped);
        turns.try_for_each(|(number, turn)| print(self.board.row(number, turn)))
    }
}
