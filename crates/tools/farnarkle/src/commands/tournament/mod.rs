//! `farnarkle tournament`.

mod options;
mod page;
mod replay;
mod results;

use std::path::{Path, PathBuf};

use anyhow::Context;
use farnarkle_class::Class;
use farnarkle_strategies::Strategy;
use farnarkle_tournament::{Entrant, Journal, Referee, pseudonyms, standings};

pub(crate) use self::options::Options;
use self::results::Results;
use crate::options::{open_class, prepare_to_run_students_code};
use crate::output::{Gate, Output, Table, note, print, print_json, progress_bar, warn};

/// The files that a tournament writes, besides its state.
#[derive(Default)]
struct Outputs {
    csv: Option<Output>,
    page: Option<Output>,
    key: Option<Output>,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    options.confinement.check()?;
    let class = open_class(
        farnarkle_lab::Lab::farnarkle(),
        &options.class,
        [&options.state, &options.csv, &options.html, &options.key],
    )?;
    let state = options.state.clone().unwrap_or_else(|| named_after_class(options, "tournament"));
    let plan = options.plan(&state)?;
    let rounds = plan.rounds()?;
    let strategies =
        plan.with.iter().map(|name| name.parse()).collect::<Result<Vec<Strategy>, _>>()?;
    if let Some(rules) = plan.board()? {
        strategies.iter().try_for_each(|strategy| strategy.check(rules))?;
    }
    let outputs = match options.replay {
        Some(_) => Outputs::default(),
        None => check_outputs(options, &class, &state)?,
    };

    options.threads.start()?;
    prepare_to_run_students_code()?;
    let (entrants, referee) = (Entrant::all(&class.members, &strategies), Referee::new(&plan));
    let pseudonyms = pseudonyms(&entrants, plan.seed);
    referee.check_setup(&entrants)?;
    if let Some((name, number)) = options.replay.as_ref().zip(options.round) {
        let entrant = replay::find(&entrants, &pseudonyms, name)?;
        return replay::run(&referee, entrant, &rounds, number, &state);
    }

    let journal = if options.resume {
        Journal::resume(&state, rounds.len())
    } else {
        Journal::create(&state, &plan)
    };
    let journal = journal.with_context(|| state.display().to_string())?;
    for entrant in &entrants {
        entrant.warning.iter().for_each(warn);
        if journal.has_changed(entrant) {
            warn(format_args!("{:?} has changed, so it plays every round again", entrant.name));
        }
    }
    if plan.rounds.is_some() && options.seed.is_none() {
        note(format_args!("The seed is {}", plan.seed));
    }
    let bar = progress_bar(entrants.len() * rounds.len(), "games");
    let records = referee.run(&entrants, &rounds, &journal, |games| bar.inc(games as u64));
    drop(bar);
    if farnarkle_runner::interrupted() {
        note(format_args!("The finished games are in {}. Add --resume to go on", state.display()));
    }

    let real_names = entrants.iter().map(|entrant| entrant.name.clone()).collect();
    let names = if options.anonymous { pseudonyms } else { real_names };
    let standings = standings(&entrants, &names, &records?, plan.rounds.is_none());
    let results = Results::new(&plan, &rounds, &entrants, &names, standings, options.anonymous)?;
    if let Some(key) = &outputs.key {
        options.spreadsheet.save(&key_table(&entrants, &names), key)?;
        note(format_args!("The key to the pseudonyms is in {}", key.path().display()));
    }
    if let Some(csv) = &outputs.csv {
        options.spreadsheet.save(&results.spreadsheet(), csv)?;
    }
    if let Some(page) = &outputs.page {
        page.write(|file| page::write(&results, file))?;
    }
    if options.json {
        print_json(&serde_json::to_value(&results)?)?;
    } else {
        print(&results)?;
        note("To watch a game, add --replay ENTRANT --round N");
    }
    Ok(true)
}

/// A file in the current folder, since the class's own may not be ours to write in.
fn named_after_class(options: &Options, extension: &str) -> PathBuf {
    let class = options.class.canonicalize().unwrap_or_default();
    PathBuf::from(class.file_name().unwrap_or("class".as_ref())).with_added_extension(extension)
}

fn check_outputs(options: &Options, class: &Class, state: &Path) -> anyhow::Result<Outputs> {
    let work = class.members.iter().flat_map(|member| &member.originals);
    let mut gate = Gate::sparing(work.chain(Some(&options.class).filter(|it| !it.is_dir())));
    gate.file(state, "tournament")?;
    let usual_key = || named_after_class(options, "key.csv");
    let key = options.anonymous.then(|| options.key.clone().unwrap_or_else(usual_key));
    Ok(Outputs {
        csv: gate.optional(&options.csv, "standings")?,
        page: gate.optional(&options.html, "page")?,
        // A page may have been published with the old key.
        key: gate.optional(&key, "key")?.map(Output::keeping_every_version),
    })
}

fn key_table(entrants: &[Entrant], names: &[String]) -> Table {
    let mut rows: Vec<_> =
        names.iter().zip(entrants).filter(|(_, entrant)| entrant.is_official()).collect();
    rows.sort_by_key(|&(name, _)| name);
    let mut table = Table::new(["pseudonym", "entrant", "lab_pair"]);
    for (name, entrant) in rows {
        table.add([
            name,
            &entrant.name,
            &entrant.lab_pair.as_ref().map(|pair| pair.join(" ")).unwrap_or_default(),
        ]);
    }
    table
}
