//! Flags that several subcommands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use farnarkle_cc::Settings;
use farnarkle_class::{Class, Layout};
use farnarkle_coach::Notation;
use farnarkle_core::{MAX_TILE, MAX_TILE_LIMIT, N_TILES, Rules, RulesError};
use farnarkle_flags::BoardOptions;
use farnarkle_lab::Lab;
use farnarkle_runner::{Limits, TimeLimits, is_open_to_all};

use crate::output::{counted, note, warn};

const DEFAULT_CC: &str = "cc";

#[derive(clap::Args)]
#[command(next_help_heading = "Limits on each run")]
pub(crate) struct LimitOptions {
    /// Seconds of CPU time [default: 5, or what the lab sets]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    cpu_limit: Option<u32>,
    /// Seconds of waiting, as for input or in a pause [default: 30, or what the lab sets]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    wall_limit: Option<u32>,
    /// Megabytes of memory in use
    #[arg(long, value_name = "MB", default_value_t = Limits::DEFAULT.memory_mb)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// Megabytes of output
    #[arg(long, value_name = "MB", default_value_t = Limits::DEFAULT.output_mb)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    output_limit: u32,
    /// Megabytes in any one file
    #[arg(long, value_name = "MB", default_value_t = Limits::DEFAULT.file_mb)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    file_limit: u32,
}

impl LimitOptions {
    pub(crate) fn limits(&self) -> Limits {
        Limits {
            memory_mb: self.memory_limit,
            output_mb: self.output_limit,
            file_mb: self.file_limit,
            ..Limits::DEFAULT.with(self.chosen_times())
        }
    }

    fn chosen_times(&self) -> TimeLimits {
        let time = |seconds: u32| Duration::from_secs(seconds.into());
        TimeLimits { cpu: self.cpu_limit.map(time), wall: self.wall_limit.map(time) }
    }
}

#[derive(clap::Args)]
pub(crate) struct RulesOptions {
    #[command(flatten)]
    board: BoardOptions,
    /// No secret or guess has a tile twice
    #[arg(long)]
    no_repeats: bool,
}

impl RulesOptions {
    pub(crate) fn rules(&self) -> Result<Rules, RulesError> {
        let rules = self.board.rules()?;
        if self.no_repeats { rules.without_repeats() } else { Ok(rules) }
    }
}

/// A board for people, who may have their own names for the tiles.
#[derive(clap::Args)]
pub(crate) struct NotationOptions {
    /// How many tiles a sequence has, from 1 to 16
    #[arg(long, value_name = "N", default_value_t = N_TILES, allow_negative_numbers = true)]
    tiles: usize,
    /// The largest number on a tile, from 1 to 32 [default: 8]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    max_tile: Option<usize>,
    /// The tiles' names, such as 0123456789, RGBYOP or red,green,blue
    #[arg(long, value_name = "TEXT")]
    symbols: Option<String>,
    /// No secret or guess has a tile twice
    #[arg(long)]
    no_repeats: bool,
}

impl NotationOptions {
    pub(crate) fn notation(&self) -> anyhow::Result<Notation> {
        let rules = |max_tile| {
            let rules = Rules::new(self.tiles, max_tile)?;
            if self.no_repeats { rules.without_repeats() } else { Ok(rules) }
        };
        let Some(symbols) = &self.symbols else {
            return Ok(rules(self.max_tile.unwrap_or(MAX_TILE.into()))?.into());
        };
        let notation = Notation::named(rules(MAX_TILE_LIMIT.into())?, symbols);
        let notation = notation.map_err(anyhow::Error::msg).context("--symbols")?;
        let named = usize::from(notation.rules().max_tile());
        match self.max_tile {
            Some(other) if other != named => {
                bail!("--symbols names {named} tiles, and --max-tile says {other}")
            }
            _ => Ok(notation),
        }
    }
}

/// How students' code is built and run.
#[derive(clap::Args)]
pub(crate) struct BuildOptions {
    /// The C compiler, such as dcc or "clang -std=c11" [default: cc, or what the lab sets]
    #[arg(long, value_name = "COMMAND")]
    pub(crate) cc: Option<String>,
    /// Let compilers and programs read this too, such as a compiler's own folder
    #[arg(long, value_name = "PATH")]
    pub(crate) allow_read: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

impl BuildOptions {
    pub(crate) fn settings(&self) -> anyhow::Result<Settings> {
        let resolve =
            |path: &PathBuf| path.canonicalize().with_context(|| format!("--allow-read {path:?}"));
        let readable = self.allow_read.iter().map(resolve).collect::<anyhow::Result<_>>()?;

        let (limits, chosen_times) = (self.limits.limits(), self.limits.chosen_times());
        let cc = self.cc.as_deref().unwrap_or(DEFAULT_CC).to_owned();
        Ok(Settings { cc, libraries: Vec::new(), limits, chosen_times, readable })
    }

    /// With the lab's libraries, and its compiler unless another was named. A student can edit a
    /// handout, so no lab can widen what code may read.
    pub(crate) fn settings_for(&self, lab: &Lab) -> anyhow::Result<Settings> {
        let usual = self.settings()?;
        let cc = lab.compiler.clone().filter(|_| self.cc.is_none());
        let labs = Settings {
            cc: cc.clone().unwrap_or_default(),
            libraries: lab.libraries.clone(),
            ..usual.clone()
        };
        let folders = labs
            .named_paths()
            .into_iter()
            .filter(|path| !labs.cc.starts_with(&*path.to_string_lossy()));
        for path in folders.flat_map(|path| path.canonicalize()) {
            ensure!(
                is_open_to_all(&path) || usual.readable.iter().any(|it| path.starts_with(it)),
                "the lab is built with {path:?}, which a compiler may not read; add --allow-read {path:?}"
            );
        }
        Ok(Settings { cc: cc.unwrap_or(usual.cc), ..labs })
    }

    /// The flags that were given, for a command that repeats part of this one.
    pub(crate) fn flags(&self) -> Vec<String> {
        let (limits, default) = (&self.limits, Limits::DEFAULT);
        let unless = |usual: u32, value: u32| (value != usual).then_some(value);
        let changed = [
            ("cpu", limits.cpu_limit),
            ("wall", limits.wall_limit),
            ("memory", unless(default.memory_mb, limits.memory_limit)),
            ("output", unless(default.output_mb, limits.output_limit)),
            ("file", unless(default.file_mb, limits.file_limit)),
        ]
        .into_iter()
        .filter_map(|(name, value)| Some([format!("--{name}-limit"), value?.to_string()]));
        let cc = self.cc.clone().map(|cc| ["--cc".to_owned(), cc]);
        let readable = self
            .allow_read
            .iter()
            .map(|path| ["--allow-read".to_owned(), path.display().to_string()]);
        changed.chain(cc).chain(readable).flatten().collect()
    }
}

#[derive(clap::Args)]
pub(crate) struct LabOption {
    /// The lab: a folder with a lab.toml in it, or the name of a shipped lab, such as moo
    #[arg(long = "lab", value_name = "LAB")]
    pub(crate) given: Option<PathBuf>,
}

impl LabOption {
    /// The lab that was named, if one was.
    pub(crate) fn named(&self) -> anyhow::Result<Option<&'static Lab>> {
        Ok(self.given.as_deref().map(Lab::open).transpose()?)
    }

    /// The lab that was named, or else Farnarkle.
    pub(crate) fn lab(&self) -> anyhow::Result<&'static Lab> {
        Ok(self.named()?.unwrap_or_else(Lab::farnarkle))
    }
}

/// For a command that runs other people's code: `mark`, `tournament` and an autograder.
#[derive(clap::Args)]
pub(crate) struct ConfinementOption {
    /// Run other people's code although this machine cannot confine it
    #[arg(long)]
    pub(crate) unconfined: bool,
}

impl ConfinementOption {
    /// Fails if their code could change the user's files, unless the user has allowed that.
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        if !self.unconfined {
            farnarkle_runner::require_confinement().context("no code was run")?;
        }
        Ok(())
    }
}

/// Catches Ctrl-C, and says once if students' code cannot be fully confined here.
pub(crate) fn prepare_to_run_students_code() -> std::io::Result<()> {
    farnarkle_runner::sandbox_gap().into_iter().for_each(warn);
    farnarkle_runner::catch_interrupts()
}

/// Opens a class, and says how it was read unless that is plain. The tutor's `own` files may lie in its folder.
pub(crate) fn open_class<const N: usize>(
    lab: &'static Lab,
    path: &Path,
    own: [&Option<PathBuf>; N],
) -> anyhow::Result<Class> {
    // Otherwise Ctrl-C would leave what has been unpacked behind.
    farnarkle_runner::catch_interrupts()?;
    let own: Vec<&PathBuf> = own.into_iter().flatten().collect();
    let class = Class::open(lab, path, &own).with_context(|| format!("cannot read {path:?}"))?;
    if class.layout != Layout::Folders || !class.passed_over.is_empty() || !path.is_dir() {
        note(format_args!(
            "The layout is {}, with {}",
            class.layout,
            counted(class.members.len(), "submission")
        ));
    }
    class.passed_over.iter().for_each(|it| note(format_args!("Passed over {it}")));
    Ok(class)
}

/// Short enough to type, and to survive being read as a JSON number.
pub(crate) fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

#[derive(clap::Args)]
pub(crate) struct ThreadOption {
    /// How many things to do at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl ThreadOption {
    /// Starts the threads that all parallel work will use.
    pub(crate) fn start(&self) -> anyhow::Result<()> {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()?)
    }
}
