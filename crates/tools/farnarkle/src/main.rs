//! The `farnarkle` command: arguments in, reports out.

mod commands;
mod game;
mod options;
mod output;
mod watch;

use std::process::ExitCode;

use clap::CommandFactory;
use commands::{
    autotest, completions, drill, evaluate, hint, init, lab, links, mark, play, record, replay,
    solve, tournament, verify,
};

/// The status that a shell gives a command ended by Ctrl-C.
const INTERRUPTED: u8 = 130;

/// Tools for the Farnarkle lab
#[derive(clap::Parser)]
#[command(name = "farnarkle", version)]
enum Command {
    Play(play::Options),
    Hint(hint::Options),
    Init(init::Options),
    Autotest(autotest::Options),
    Links(links::Options),
    Drill(drill::Options),
    Mark(mark::Options),
    #[command(subcommand)]
    Lab(lab::Command),
    Tournament(tournament::Options),
    Replay(replay::Options),
    Record(record::Options),
    Evaluate(evaluate::Options),
    Solve(solve::Options),
    Verify(verify::Options),
    Completions(completions::Options),
}

fn main() -> ExitCode {
    farnarkle_flags::run_program(run)
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    let passed = match command {
        Command::Play(options) => play::run(&options),
        Command::Hint(options) => hint::run(&options),
        Command::Init(options) => init::run(&options),
        Command::Autotest(options) => autotest::run(&options),
        Command::Links(options) => links::run(&options),
        Command::Drill(options) => drill::run(&options),
        Command::Mark(options) => mark::run(&options),
        Command::Lab(command) => lab::run(&command),
        Command::Tournament(options) => tournament::run(&options),
        Command::Replay(options) => replay::run(&options),
        Command::Record(options) => record::run(&options),
        Command::Evaluate(options) => evaluate::run(&options),
        Command::Solve(options) => solve::run(&options),
        Command::Verify(options) => verify::run(&options),
        Command::Completions(options) => completions::run(&options, Command::command()),
    };
    if farnarkle_runner::interrupted() {
        return Ok(ExitCode::from(INTERRUPTED));
    }
    Ok(if passed? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
