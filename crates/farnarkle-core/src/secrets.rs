//! Counting and listing every sequence on a board. A player that tries every guess needs this.

use crate::{N_TILES_LIMIT, Rules, Tiles};

impl Rules {
    /// How many sequences these rules allow.
    pub fn n_secrets(self) -> u128 {
        let mut count = 1;
        let mut choices = self.max_tile() as u128;
        for _ in 0..self.n_tiles() {
            count *= choices;
            if !self.repeats() {
                choices -= 1;
            }
        }
        count
    }

    /// Every sequence that these rules allow, in counting order: `1 1 1 1`, `1 1 1 2` and so on.
    /// Use it in a loop: `for secret in rules.secrets() { … }`.
    pub fn secrets(self) -> impl Iterator<Item = Tiles> {
        let mut wheels = Tiles { slots: [0; N_TILES_LIMIT], len: self.n_tiles() };
        wheels.slots[..self.n_tiles()].fill(1);
        Odometer { rules: self, wheels, finished: false }
    }
}

/// Shows each sequence in turn, as the wheels of a car's odometer do.
struct Odometer {
    rules: Rules,
    wheels: Tiles,
    finished: bool,
}

impl Odometer {
    /// Adds one to the wheel at `position`, with a carry, and sets the wheels after it back to 1.
    fn count_up(&mut self, mut position: usize) {
        while self.wheels[position] == self.rules.max_tile() {
            if position == 0 {
                self.finished = true;
                return;
            }
            position -= 1;
        }
        self.wheels.slots[position] += 1;
        self.wheels.slots[position + 1..self.rules.n_tiles()].fill(1);
    }

    /// The first wheel that shows a repeat which the rules forbid, if any does.
    fn forbidden_wheel(&self) -> Option<usize> {
        for position in 0..self.rules.n_tiles() {
            if !self.rules.repeats() && self.wheels.is_repeat(position) {
                return Some(position);
            }
        }
        None
    }
}

// A `for` loop calls `next` again and again, until it gives `None`.
impl Iterator for Odometer {
    type Item = Tiles;

    fn next(&mut self) -> Option<Tiles> {
        while !self.finished {
            if let Some(position) = self.forbidden_wheel() {
                // Turning a later wheel would leave the repeat where it is.
                self.count_up(position);
            } else {
                let secret = self.wheels;
                self.count_up(self.rules.n_tiles() - 1);
                return Some(secret);
            }
        }
        None
    }
}
