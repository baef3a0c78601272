//! The structure of a C submission: the student's own files, put together as the lab's four compile
//! lines put them.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use farnarkle_core::lab_board;

use super::rules::Files;
use super::{Finding, JointProgram, NOTHING_COMPILES, Survey, findings, has_error, tidy};
use crate::Builder;
use crate::Exercise::{self, CountArkles, CountFarnarkles, Io, Play, Player};
use crate::c::{File, Sources, Unit, Workbench, beside_their_own};

const RANDOM: &str = "create_random_tiles";
/// What the game must leave to the lab's functions.
const GAME_NEEDS: [&str; 3] = ["read_tiles", "count_farnarkles", "count_arkles"];

/// The exercises on each compile line. The line is tried once the last of them compiles, or for
/// `count_test` either count.
const LINES: [&[Exercise]; 4] = [
    &[Io],
    &[Io, CountFarnarkles, CountArkles],
    &[Io, CountFarnarkles, CountArkles, Play],
    &[Io, CountFarnarkles, CountArkles, Player],
];

/// The files that have been compiled so far.
struct Lab<'a> {
    sources: &'a Sources,
    bench: Workbench<'a>,
    units: Vec<Unit>,
    /// For each file that has been tried, its place in `units` if it compiled.
    tried: BTreeMap<&'a str, Option<usize>>,
}

pub(super) fn survey(
    builder: &Builder,
    sources: &Sources,
    worth_running: &dyn Fn(Exercise) -> bool,
) -> io::Result<Result<Survey, &'static str>> {
    let homes = || Exercise::ALL.into_iter().flat_map(|exercise| sources.file_for(exercise));
    if homes().all(File::is_one_file_edition)
        && homes().all(|file| file.name != "farnarkle_player.c")
    {
        return Ok(Err("the one-file edition has none to judge"));
    }
    let bench = Workbench::new(&builder.c, &builder.settings, sources, Some(lab_board()))?;
    let mut lab = Lab { sources, bench, units: Vec::new(), tried: BTreeMap::new() };
    let mut lines = Vec::new();
    for exercises in LINES {
        lines.extend(lab.gather(exercises)?.map(|members| (exercises, members)));
    }
    if lines.is_empty() {
        return Ok(Err(NOTHING_COMPILES));
    }

    let files = lab.files()?;
    let mut found = Vec::new();
    for (_, members) in &lines {
        found.extend(files.check_program(&lab.at(members)));
    }
    found.extend(lab.check_exercises(&found));
    found.extend(["N_TILES", "MAX_TILE"].into_iter().flat_map(|name| files.check_constant(name)));
    found.extend(
        lines
            .iter()
            .filter(|(line, _)| line.contains(&Play))
            .flat_map(|(_, it)| lab.check_game(&lab.at(it))),
    );
    let public: Vec<&str> =
        Exercise::ALL.iter().flat_map(|it| it.functions()).copied().chain([RANDOM]).collect();
    found.extend(files.check_files(&public));

    let mut programs = Vec::new();
    for (exercises, members) in lines.iter().filter(|_| !has_error(&found)) {
        let exercises: Vec<Exercise> =
            exercises.iter().copied().filter(|&it| lab.home(it).is_some()).collect();
        if exercises.len() > 1 && exercises.iter().all(|&exercise| worth_running(exercise)) {
            programs.extend(lab.link(builder, exercises, members)?);
        }
    }
    Ok(Ok(Survey { findings: tidy(found), programs }))
}

impl<'a> Lab<'a> {
    /// The files of one compile line, and the helpers that they need. `None` if it is not to be tried.
    fn gather(&mut self, exercises: &[Exercise]) -> io::Result<Option<Vec<usize>>> {
        let (sources, last) = (self.sources, exercises[exercises.len() - 1]);
        let mut members = Vec::new();
        for file in exercises.iter().flat_map(|&exercise| sources.file_for(exercise)) {
            self.add(file, &mut members)?;
        }
        if self.home(last).is_none()
            && (last != CountArkles || self.home(CountFarnarkles).is_none())
        {
            return Ok(None);
        }

        let main = (last != Play).then(|| last.program());
        for name in matches!(last, Play | Player).then_some(RANDOM).into_iter().chain(main) {
            let function = if name == RANDOM { RANDOM } else { "main" };
            let is_it =
                |file: &&File| file.name == format!("{name}.c") && file.seems_to_define(function);
            if let Some(file) = sources.c_files().find(is_it) {
                self.add(file, &mut members)?;
            }
        }
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            next += 1;
            for name in self.units[member].symbols.undefined.clone() {
                let is_met =
                    members.iter().any(|&it| self.units[it].symbols.global(&name).is_some());
                let is_helper = Exercise::owning(&name).is_none() && name != RANDOM;
                // Another program's file is never on this line.
                let helper = sources
                    .file_defining(&name)
                    .filter(|file| !sources.is_home(file) && !file.name.ends_with("_test.c"));
                if let Some(file) = helper.filter(|_| is_helper && !is_met) {
                    self.add(file, &mut members)?;
                }
            }
        }
        Ok(Some(members))
    }

    fn add(&mut self, file: &'a File, members: &mut Vec<usize>) -> io::Result<()> {
        if !self.tried.contains_key(file.name.as_str()) {
            let unit = self.bench.compile(file)?.ok();
            self.tried.insert(&file.name, unit.as_ref().map(|_| self.units.len()));
            self.units.extend(unit);
        }
        members.extend(self.tried[file.name.as_str()].filter(|place| !members.contains(place)));
        Ok(())
    }

    fn home(&self, exercise: Exercise) -> Option<&Unit> {
        let file = self.sources.file_for(exercise).ok()?;
        Some(&self.units[(*self.tried.get(file.name.as_str())?)?])
    }

    fn at(&self, members: &[usize]) -> Vec<&Unit> {
        members.iter().map(|&member| &self.units[member]).collect()
    }

    /// A name is excused if its file is missing or does not compile, since that has had its cost.
    fn files(&self) -> io::Result<Files<'_>> {
        let is_usable = |file: &File| {
            let is_starter = Exercise::ALL.iter().any(|it| file.name == format!("{it}.c"))
                && !self.sources.is_home(file);
            !is_starter && self.tried.get(file.name.as_str()) != Some(&None)
        };
        let is_excused = |name: &str| match Exercise::owning(name) {
            Some(exercise) => self.home(exercise).is_none(),
            None => {
                name == RANDOM
                    || self.sources.c_files().any(|it| !is_usable(it) && it.seems_to_define(name))
            }
        };
        let needed = self.units.iter().flat_map(|unit| &unit.symbols.undefined).map(String::as_str);
        let unavailable =
            self.bench.not_in_library(needed.filter(|name| !is_excused(name)).collect())?;
        let has_headers = self.sources.own_header.is_some();
        Ok(Files {
            sources: self.sources,
            units: &self.units,
            unavailable,
            expected: vec![RANDOM],
            has_headers,
        })
    }

    /// Each exercise's file must offer its functions to the lab's `main`s, which may not be here.
    fn check_exercises(&self, so_far: &[Finding]) -> Vec<Finding> {
        let mut found = Vec::new();
        for (exercise, home) in
            Exercise::ALL.into_iter().filter_map(|it| Some((it, self.home(it)?)))
        {
            let is_offered =
                |name: &str| self.units.iter().any(|unit| unit.symbols.global(name).is_some());
            let missing: Vec<&str> = match exercise {
                Play => Vec::from_iter(home.symbols.global("main").is_none().then_some("main")),
                Player if is_offered("farnarkle_ai") => Vec::new(),
                Player => {
                    Vec::from_iter((!is_offered("farnarkle_player")).then_some("farnarkle_player"))
                }
                _ => {
                    exercise.functions().iter().copied().filter(|name| !is_offered(name)).collect()
                }
            };
            let is_new = |name: &&str| {
                !so_far.iter().any(|it| it.message.starts_with(&format!("{name} is used")))
            };
            found.extend(
                missing
                    .into_iter()
                    .filter(is_new)
                    .map(|name| findings::not_offered(name, home, exercise.program())),
            );
        }
        // The lab's test programs have a `main` each, whether or not they were handed in.
        for (exercise, home) in [Io, CountFarnarkles, CountArkles, Player]
            .into_iter()
            .filter_map(|it| Some((it, self.home(it)?)))
        {
            let is_known = so_far.iter().any(|it| it.message.starts_with("main is defined"));
            if home.symbols.global("main").is_some() && !is_known {
                found.push(findings::second_main(home, exercise.program()));
            }
        }
        let shared = self
            .home(CountFarnarkles)
            .zip(self.home(CountArkles))
            .filter(|(a, b)| a.name == b.name);
        let is_starter = |file: &&File| {
            let is_for =
                |name: &&str| file.name == format!("{name}.c") && file.seems_to_define(name);
            ["count_farnarkles", "count_arkles"].iter().any(is_for) && !self.sources.is_home(file)
        };
        let starter = self.sources.c_files().find(is_starter).map(|file| file.name.as_str());
        found.extend(shared.map(|(unit, _)| findings::both_counts(unit, starter)));
        found
    }

    /// Follows the calls from `main`. What the lab's functions call among themselves does not count.
    fn check_game(&self, program: &[&Unit]) -> Option<Finding> {
        let game = self.home(Play)?;
        let mut reached = BTreeSet::new();
        let mut waiting: Vec<&str> =
            game.symbols.global("main")?.needs.iter().map(String::as_str).collect();
        while let Some(name) = waiting.pop() {
            if !reached.insert(name) || GAME_NEEDS.contains(&name) {
                continue;
            }
            match program.iter().find_map(|unit| unit.symbols.global(name)) {
                Some(symbol) => waiting.extend(symbol.needs.iter().map(String::as_str)),
                // A helper that we could not compile may call anything.
                None if name != RANDOM
                    && Exercise::owning(name).is_none()
                    && self.sources.file_defining(name).is_some() =>
                {
                    return None;
                }
                None => {}
            }
        }
        let missed: Vec<&str> =
            GAME_NEEDS.into_iter().filter(|name| !reached.contains(name)).collect();
        (!missed.is_empty()).then(|| findings::unreached(&missed, game))
    }

    /// Our `main` and our `create_random_tiles` stand in for theirs, so that the example is known.
    fn link(
        &self,
        builder: &Builder,
        exercises: Vec<Exercise>,
        members: &[usize],
    ) -> io::Result<Option<JointProgram>> {
        let last = exercises[exercises.len() - 1];
        let (name, main) = (last.program(), format!("{}.c", last.program()));
        let mut units = self.at(members);
        units.retain(|unit| {
            unit.name != format!("{RANDOM}.c") && (last == Play || unit.name != main)
        });
        let offers = |name| units.iter().any(|unit| unit.symbols.global(name).is_some());
        if offers(RANDOM) || offers("farnarkle_ai") {
            return Ok(None);
        }
        let random = format!("{RANDOM}.c");
        let supplied = [(!last.is_count()).then_some(&*random), (last != Play).then_some(&*main)];
        let if_it_fails = findings::fails_together(
            &units,
            name,
            &supplied.into_iter().flatten().collect::<Vec<_>>(),
        );
        let path = self.bench.link(&units, beside_their_own(last, lab_board()), name)?;
        let program = path.map(|path| builder.joint_program(&self.bench.directory, path));
        Ok(program.map(|program| JointProgram { exercises, program, if_it_fails }))
    }
}
