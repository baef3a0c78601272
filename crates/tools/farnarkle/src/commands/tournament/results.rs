//! The results as they are published. The JSON is this structure, and every other form is made
//! from it, so a name that is hidden here is hidden everywhere.

use std::fmt;

use farnarkle_coach::optimal_mean;
use farnarkle_tournament::{Entrant, Plan, Round, Standing, Unranked};
use farnarkle_transcript::printable;
use serde::Serialize;

use crate::output::Table;

#[derive(Serialize)]
pub(super) struct Results {
    /// `None` if every secret was played.
    seed: Option<u64>,
    rounds: usize,
    /// `None` for random boards.
    board: Option<String>,
    /// What a lost game counts as, if every round has the same board.
    penalty: Option<usize>,
    /// The mean of an optimal player over every secret.
    pub(super) optimum: Option<f64>,
    pub(super) standings: Vec<Row>,
    pub(super) unranked: Vec<Absence>,
}

#[derive(Serialize)]
pub(super) struct Row {
    pub(super) rank: Option<usize>,
    tied: bool,
    pub(super) entrant: String,
    pub(super) official: bool,
    lab_pair: Option<[String; 2]>,
    mean: f64,
    margin: Option<f64>,
    above_optimum: Option<f64>,
    total: usize,
    pub(super) games: usize,
    pub(super) worst: usize,
    worst_round: usize,
    pub(super) failures: usize,
    losses: Vec<Losses>,
    cpu_seconds: f64,
    pub(super) histogram: Vec<usize>,
}

#[derive(Serialize)]
struct Losses {
    reason: String,
    rounds: Vec<usize>,
}

#[derive(Serialize)]
pub(super) struct Absence {
    pub(super) entrant: String,
    pub(super) reason: String,
    /// Whether it simply did not do the challenge.
    skipped: bool,
}

impl Results {
    pub(super) fn new(
        plan: &Plan,
        rounds: &[Round],
        entrants: &[Entrant],
        names: &[String],
        (table, unranked): (Vec<Standing>, Vec<Unranked>),
        anonymous: bool,
    ) -> anyhow::Result<Results> {
        let board = plan.board()?;
        let optimum = board.and_then(optimal_mean);
        let row = |it: Standing| Row {
            rank: it.rank,
            tied: it.tied,
            entrant: names[it.entrant].clone(),
            official: entrants[it.entrant].is_official(),
            lab_pair: entrants[it.entrant].lab_pair.clone().filter(|_| !anonymous),
            mean: it.mean(),
            margin: it.margin,
            above_optimum: optimum.map(|optimum| it.mean() - optimum),
            total: it.total,
            games: it.games,
            worst: it.worst.0,
            worst_round: it.worst.1,
            failures: it.failures(),
            losses: it
                .losses
                .into_iter()
                .map(|(loss, rounds)| Losses { reason: loss.to_string(), rounds })
                .collect(),
            cpu_seconds: it.cpu.as_secs_f64(),
            histogram: it.histogram,
        };
        // The details of a reason can hold the student's own names for files and functions.
        let absence = |Unranked { entrant, reason }| {
            let reason = if anonymous {
                reason.split([':', ';']).next().unwrap_or_default().to_owned()
            } else {
                reason
            };
            Absence {
                entrant: names[entrant].clone(),
                reason,
                skipped: entrants[entrant].skipped_the_challenge(),
            }
        };
        Ok(Results {
            seed: plan.rounds.map(|_| plan.seed),
            rounds: rounds.len(),
            board: board.map(|rules| rules.to_string()),
            penalty: board.map(|_| rounds[0].penalty()),
            optimum,
            standings: table.into_iter().map(row).collect(),
            unranked: unranked.into_iter().map(absence).collect(),
        })
    }

    pub(super) fn title(&self) -> String {
        let board = self.board.as_deref().unwrap_or("random boards");
        match self.seed {
            Some(seed) => format!("{} rounds on {board}, seed {seed}", self.rounds),
            None => format!("All {} secrets of {board}", self.rounds),
        }
    }

    /// Those who entered something that could not play.
    pub(super) fn troubled(&self) -> Vec<&Absence> {
        self.unranked.iter().filter(|absence| !absence.skipped).collect()
    }

    /// One line for all those who did not enter, if any did not.
    pub(super) fn skipped(&self) -> Option<String> {
        let skipped = self.unranked.iter().filter(|absence| absence.skipped);
        let names: Vec<String> =
            skipped.map(|absence| printable(absence.entrant.as_bytes())).collect();
        (!names.is_empty())
            .then(|| format!("{} skipped the challenge: {}", names.len(), names.join(", ")))
    }

    /// How to read the table, a sentence at a time.
    pub(super) fn legend(&self) -> Vec<String> {
        let luck = self.seed.map(|_| "± is a 95% confidence interval, and = marks players that these games cannot tell apart.".to_owned());
        let penalty = match self.penalty {
            Some(turns) => format!("A failed game counts as {turns} turns."),
            None => "A failed game counts as one turn more than its board allows.".to_owned(),
        };
        let optimum = self
            .optimum
            .map(|mean| format!("An optimal player's mean over every secret is {mean:.3}."));
        luck.into_iter().chain([penalty]).chain(optimum).collect()
    }

    pub(super) fn spreadsheet(&self) -> Table {
        let header = "rank,tied,entrant,official,lab_pair,mean,margin,above_optimum,total,games,worst,failures,cpu_seconds,notes";
        let mut table = Table::new(header.split(','));
        let number =
            |value: Option<f64>| value.map(|value| format!("{value:.4}")).unwrap_or_default();
        for row in &self.standings {
            let rank = row.rank.map(|rank| rank.to_string()).unwrap_or_default();
            let who = [
                rank,
                row.tied.to_string(),
                row.entrant.clone(),
                row.official.to_string(),
                row.pair(),
            ];
            let means = [Some(row.mean), row.margin, row.above_optimum].map(number);
            let counts =
                [row.total, row.games, row.worst, row.failures].map(|count| count.to_string());
            table.add(
                who.into_iter()
                    .chain(means)
                    .chain(counts)
                    .chain([format!("{:.3}", row.cpu_seconds), row.notes()]),
            );
        }
        for Absence { entrant, reason, .. } in &self.unranked {
            table.add(["", "", entrant].into_iter().chain([""; 10]).chain([reason.as_str()]));
        }
        table.with_numbers_in("above_optimum")
    }
}

impl Row {
    pub(super) fn place(&self) -> String {
        self.rank
            .map_or("–".to_owned(), |rank| format!("{}{rank}", if self.tied { "=" } else { "" }))
    }

    pub(super) fn pair(&self) -> String {
        self.lab_pair.as_ref().map(|pair| pair.join(" ")).unwrap_or_default()
    }

    pub(super) fn mean(&self) -> String {
        format!("{:.3}", self.mean)
    }

    pub(super) fn margin(&self) -> String {
        self.margin
            .filter(|&margin| margin > 0.0)
            .map(|margin| format!("± {margin:.3}"))
            .unwrap_or_default()
    }

    pub(super) fn distance(&self) -> String {
        self.above_optimum.map_or("–".to_owned(), |distance| format!("{distance:+.3}"))
    }

    pub(super) fn cpu(&self) -> String {
        format!("{:.2} s", self.cpu_seconds)
    }

    pub(super) fn notes(&self) -> String {
        let note = |Losses { reason, rounds }: &Losses| match rounds.len() {
            1 => format!("{reason} in round {}", rounds[0]),
            games => format!("{reason} in {games} games, first in round {}", rounds[0]),
        };
        let never_won =
            (self.failures == self.games).then(|| "never won, so not ranked".to_owned());
        never_won.into_iter().chain(self.losses.iter().map(note)).collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut table = Table::new([
            "rank",
            "entrant",
            "lab pair",
            "mean",
            "vs optimum",
            "worst",
            "failures",
            "CPU",
            "notes",
        ]);
        for row in &self.standings {
            let name =
                format!("{}{}", row.entrant, if row.official { "" } else { " (unofficial)" });
            let mean = format!("{} {}", row.mean(), row.margin());
            table.add([
                row.place(),
                name,
                row.pair(),
                mean,
                row.distance(),
                row.worst.to_string(),
                row.failures.to_string(),
                row.cpu(),
                row.notes(),
            ]);
        }
        writeln!(f, "{}\n\n{table}", self.title())?;
        if !self.troubled().is_empty() {
            let mut table = Table::new(["not ranked", "reason"]);
            self.troubled().iter().for_each(|it| table.add([&it.entrant, &it.reason]));
            writeln!(f, "{table}")?;
        }
        self.skipped().iter().try_for_each(|line| writeln!(f, "{line}\n"))?;
        writeln!(f, "{}", self.legend().join("\n"))
    }
}
