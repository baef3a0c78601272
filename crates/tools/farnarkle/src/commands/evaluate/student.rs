//! `farnarkle evaluate DIR`: how good a student's player is, and where it could be better.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use farnarkle_coach::{Coach, Gap, Slip};
use farnarkle_core::{Rules, Tiles, Turn};
use farnarkle_lab::Lab;
use farnarkle_lab::farnarkle::player;
use farnarkle_solver::Tree;
use farnarkle_space::lab_board;
use farnarkle_strategies::{Evaluation, Secrets};
use farnarkle_submission::{Builder, Game};
use farnarkle_tournament::{Contestant, Otherwise, Quirk, Unmeasured};
use farnarkle_transcript::{excerpt, quote};
use serde_json::{Value, json};

use super::options::Options;
use super::summary::{summary, summary_json};
use crate::options::prepare_to_run_students_code;
use crate::output::{Gate, counted, note, print, print_json, progress_bar};

const SLIPS_SHOWN: usize = 5;
const TURNS_SHOWN: usize = 12;

/// What is known of a player that won every game.
struct Standing {
    evaluation: Evaluation,
    optimal_total: Option<u64>,
    gap: Option<Gap>,
    quirk: Option<Quirk>,
}

/// Fails if the player loses a game, or if it has no strategy to write.
pub(super) fn run(
    options: &Options,
    folder: &Path,
    rules: Rules,
    secrets: &[Tiles],
) -> anyhow::Result<bool> {
    ensure!(rules.repeats(), "the lab's player knows nothing of --no-repeats");
    let out = Gate::default().optional(&options.out, "strategy")?;
    let submission =
        Lab::farnarkle().submission(folder).with_context(|| format!("cannot read {folder:?}"))?;
    if let Some(why) = submission.why_absent(player(submission.lab())) {
        bail!("there is no player in {folder:?}: {why}");
    }
    submission.remarks().iter().for_each(|remark| note(format_args!("Note: {remark}.")));
    prepare_to_run_students_code()?;
    let builder = Builder::new(options.build.settings()?);
    let program = match builder.build_entrant(&submission, rules)? {
        Ok(program) => program,
        Err(failure) => {
            let log = excerpt(failure.log.as_bytes());
            return refuse(
                options,
                &format!("Your player was not built ({}).\n{log}", failure.cause),
            );
        }
    };

    let bar = progress_bar(secrets.len(), "games");
    let progress = |games| bar.inc(games);
    let (contestant, is_whole) =
        (Contestant::new(&program, rules, &progress), options.secrets() == Secrets::All);
    let measured = if is_whole {
        contestant.measure()
    } else {
        contestant.play_each(secrets).map(|games| (games, None))
    };
    bar.finish_and_clear();
    let (games, quirk) = match measured {
        Ok(measured) => measured,
        Err(Unmeasured::Lost(secret, game)) => return refuse(options, &defeat(secret, &game)),
        Err(Unmeasured::Error(error)) => return Err(error.into()),
    };

    let optimum = || Some(Coach::new(rules).ok()?.strategy()?.total as u64);
    let standing = Standing {
        evaluation: games.iter().map(Vec::len).collect(),
        optimal_total: is_whole.then(optimum).flatten(),
        gap: is_whole.then(|| Gap::of(rules, &games)).flatten(),
        quirk,
    };
    let tree = Tree::of_games(&games).filter(|_| standing.quirk.is_none());
    if let Some((out, tree)) = out.zip(tree.as_ref()) {
        out.write(|file| tree.write(rules, 1, file))?;
    }
    if options.json {
        print_json(&standing.json(options))?;
    } else {
        print(summary("Your player", rules, &standing.evaluation, options))?;
        print(standing.against_the_optimum())?;
        print(
            standing
                .quirk
                .as_ref()
                .map_or_else(|| standing.next_step(options, rules), why_no_strategy),
        )?;
    }
    Ok(options.out.is_none() || tree.is_some())
}

fn refuse(options: &Options, why: &str) -> anyhow::Result<bool> {
    if options.json {
        print_json(&json!({ "error": why.trim_end() }))?;
    } else {
        print(format_args!("{why}`farnarkle autotest --only farnarkle_player` may say more.\n"))?;
    }
    Ok(false)
}

fn defeat(secret: Tiles, game: &Game) -> String {
    let foul = game.foul.as_ref().map(ToString::to_string).unwrap_or_default();
    let mut text =
        format!("Your player has no total, because it lost against {secret} ({foul}).\n");
    text += &turns(&game.turns());
    if !game.printed.is_empty() {
        text += &format!("Then it printed:\n{}", excerpt(&game.printed));
    }
    text
}

fn turns(history: &[Turn]) -> String {
    let line = |(number, turn): (usize, &Turn)| {
        format!("    turn {number}: {} scored {}\n", turn.guess, turn.score)
    };
    let more = if history.len() > TURNS_SHOWN { "    ...\n" } else { "" };
    (1..).zip(history).take(TURNS_SHOWN).map(line).collect::<String>() + more
}

fn why_no_strategy(Quirk { history, guess, other, .. }: &Quirk) -> String {
    let after =
        if history.is_empty() { ".\n".to_owned() } else { format!(", after:\n{}", turns(history)) };
    let turn = history.len() + 1;
    let seen = match other {
        Otherwise::InAnotherGame(other) => format!(
            "In another game it guessed {other} there, so it is random. The total above is for one game against\n\
             each secret, and other games could give another."
        ),
        Otherwise::Afresh(other) => format!(
            "Started afresh and shown just those turns, it {}. So it keeps state from turn to\n\
             turn, as a static variable does, and so does the random sequence of rand.",
            other.map_or("made no guess".to_owned(), |other| format!("guessed {other}"))
        ),
    };
    format!(
        "\nYour player has no strategy file, because a strategy's guess depends only on the scores so far.\n\
         In one game it guessed {guess} on turn {turn}{after}{seen}\n"
    )
}

impl Standing {
    fn json(&self, options: &Options) -> Value {
        let slip = |slip: &Slip| {
            let turn = |Turn { guess, score }: &Turn| json!({ "guess": guess[..], "farnarkles": score.farnarkles, "arkles": score.arkles });
            json!({
                "history": slip.history.iter().map(turn).collect::<Vec<_>>(),
                "secrets": slip.secrets, "played": slip.played[..], "better": slip.better[..], "lost": slip.lost,
            })
        };
        let mut result = summary_json(&self.evaluation, options);
        result["optimal_total"] = json!(self.optimal_total);
        result["lost_by_turn"] = json!(self.gap.as_ref().map(|gap| &gap.lost_by_turn));
        let worst = self
            .gap
            .as_ref()
            .map(|gap| gap.slips.iter().take(SLIPS_SHOWN).map(slip).collect::<Vec<_>>());
        result["worst_positions"] = json!(worst);
        result["no_strategy"] =
            json!(self.quirk.as_ref().map(|quirk| why_no_strategy(quirk).trim().to_owned()));
        result
    }

    fn against_the_optimum(&self) -> String {
        let Some(least) = self.optimal_total else { return String::new() };
        let (total, games) = (self.evaluation.total(), self.evaluation.games() as f64);
        let mut text =
            format!("\nThe best possible total is {least}, a mean of {:.4}", least as f64 / games);
        text += &match total.checked_sub(least) {
            Some(0) => ", and yours is the same.\n".to_owned(),
            Some(more) => format!(". Yours is {more} more.\n"),
            None => ". Yours is less, which only luck can do.\n".to_owned(),
        };
        let Some(gap) = self.gap.as_ref().filter(|gap| !gap.slips.is_empty()) else { return text };
        text += "A guess loses what it adds to the total, if perfect play follows it.\n\n turn  guesses lost\n";
        let last = gap.lost_by_turn.iter().rposition(|&lost| lost > 0).unwrap_or(0);
        for (turn, lost) in (1..).zip(&gap.lost_by_turn[..=last]) {
            text += &format!("{turn:>5} {lost:>13}\n");
        }
        text += "\nThese positions lose the most:\n";
        for Slip { history, secrets, played, better, lost, .. } in
            gap.slips.iter().take(SLIPS_SHOWN)
        {
            let (turn, left) = (history.len() + 1, counted(secrets, "secret"));
            text += &format!("\n{}", turns(history));
            text += &format!(
                "    turn {turn}, with {left} left: {played} loses {lost}, and {better} would lose none\n"
            );
        }
        text
    }

    fn next_step(&self, options: &Options, rules: Rules) -> String {
        let is_optimal = self.optimal_total == Some(self.evaluation.total());
        let Some(path) = &options.out else {
            let advice =
                "\nTo prove that it is optimal, run this again with --out player.strategy.\n";
            return if is_optimal { advice.to_owned() } else { String::new() };
        };
        let path = quote([&*path.to_string_lossy()]);
        if !is_optimal {
            return format!(
                "\nWrote its strategy. This checks the total:\n    farnarkle verify {path}\n"
            );
        }
        let board = match rules == lab_board() {
            true => String::new(),
            false => format!(" --tiles {} --max-tile {}", rules.n_tiles(), rules.max_tile()),
        };
        format!(
            "\nWrote its strategy. These prove that no player does better:\n    \
             farnarkle solve{board} --proof optimal.proof\n    farnarkle verify {path} --proof optimal.proof\n"
        )
    }
}
