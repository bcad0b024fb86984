//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use modstead_content::mods::{Assignment, Selection};
use modstead_runtime::{Aids, Autosaver, Game, Launch, Past, Session, Sink, Start};

use crate::places;

/// A data-driven modding platform. With no command, it plays.
#[derive(Parser)]
#[command(name = "modstead", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play in a window, reloading the mods as their files change
    Play(Play),
    /// Run a game without a window, and print its tick and state hash
    Run(Run),
    /// Play a recorded game again, and print its tick and state hash
    Replay(Replay),
    /// Run the selected mods' tests/*.lua, each in a fresh game
    Test(Test),
    /// Load and validate the mods, and look for mistakes of game design
    Check(Check),
    /// Print the load order, one "ID VERSION" a line
    Mods(Select),
    /// Print a value and every mod, file and line that had a hand in it
    Explain(Explain),
    /// Check the mods, then zip one --mod by itself, or any other selection as a whole pack
    Pack(Pack),
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Mods")]
pub struct Select {
    /// A mod's folder, zip or id. Its required dependencies come with it
    #[arg(long = "mod", value_name = "PATH|ID")]
    pub mods: Vec<PathBuf>,
    /// A pack's TOML file or zip
    #[arg(long, value_name = "FILE")]
    pub pack: Option<PathBuf>,
    /// A folder to look for ids in, before your mod folder and the bundled mods
    #[arg(long = "mods-dir", value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// A value for a mod's setting
    #[arg(long = "set", value_name = "MOD.SETTING=VALUE")]
    assignments: Vec<Assignment>,
}

impl From<Select> for Selection {
    fn from(Select { mods, pack, folders, assignments }: Select) -> Self {
        let (user_folder, bundled) = (places::home().map(|home| home.join("mods")), places::bundled());
        Self {
            mods,
            pack,
            folders,
            assignments,
            user_folder,
            bundled,
            default_mods: vec![places::DEFAULT_MOD.into()],
            ..Self::default()
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "World")]
pub struct World {
    /// The scenario to start
    #[arg(long, value_name = "ID", conflicts_with = "load")]
    scenario: Option<String>,
    /// Decides everything that is random
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "load")]
    seed: u64,
    /// A save to go on from
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// The language of what players read, such as de or pt-BR
    #[arg(long, value_name = "CODE", default_value = modstead_content::locale::FALLBACK_LANGUAGE, value_parser = modstead_content::locale::language_code)]
    language: modstead_content::Text,
}

impl World {
    pub fn launch(self, select: Select, sink: Sink, aids: Aids) -> Launch {
        let start = self.load.map_or(Start::New { scenario: self.scenario, seed: self.seed }, Start::Load);
        Launch { start, language: self.language, aids, ..select.launch(sink) }
    }
}

impl Select {
    /// A new game of the default scenario.
    pub fn launch(self, sink: Sink) -> Launch {
        let (start, language) =
            (Start::New { scenario: None, seed: 0 }, modstead_content::locale::FALLBACK_LANGUAGE.into());
        Launch {
            engine: modstead_gameplay::engine().into(),
            selection: self.into(),
            start,
            language,
            sink,
            aids: Aids::default(),
        }
    }
}

/// What is kept of a game as it goes.
#[derive(Args)]
pub struct Keeping {
    /// Record the game here, for `modstead replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Autosave this often, in real time; 0 for never [default: 120 in a window, else 0]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub autosave: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, 0 or more")
}

impl Keeping {
    /// What to keep of the past: all of it for a recording, else `otherwise`.
    pub fn past(&self, otherwise: Past) -> Past {
        if self.record.is_some() { Past::Whole } else { otherwise }
    }

    /// Sets a session up, with how often it autosaves by default.
    pub fn apply(&self, session: &mut Session, autosave: Duration) {
        let interval = Some(self.autosave.unwrap_or(autosave)).filter(|interval| !interval.is_zero());
        session.autosaver = places::saves().zip(interval).map(|(folder, interval)| Autosaver::new(folder, interval));
        session.recording = self.record.clone();
    }

    /// Writes the recording, if there is one.
    pub fn finish(&self, game: &mut Game) {
        if let Some(Err(error)) = self.record.as_ref().map(|path| game.write_recording(path)) {
            game.report(error);
        }
    }
}

/// What is asked of a game that runs without a window.
#[derive(Args)]
pub struct Findings {
    /// Then save the game here
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Then evaluate this Lua expression in the last --mod, and print its value as "result"
    #[arg(long, value_name = "LUA", allow_hyphen_values = true)]
    pub eval: Option<String>,
    /// Save, load and compare as it runs, and name any mod that goes differently after a load
    #[arg(long, conflicts_with = "watch")]
    pub verify: bool,
    /// Print the time and memory of each mod and handler on standard error
    #[arg(long)]
    pub profile: bool,
}

impl Findings {
    pub fn aids(&self, past: Past) -> Aids {
        Aids { profile: self.profile, verify: self.verify, past }
    }
}

#[derive(Args)]
pub struct Replay {
    /// A file that --record wrote
    pub recording: PathBuf,
    /// Stop at this tick [default: the recording's last]
    #[arg(long, value_name = "TICK")]
    pub until: Option<u64>,
    /// Play every command under today's mods, even if the mods were edited while it was recorded
    #[arg(long)]
    pub from_start: bool,
    /// Play it again whenever the mods' files change, until Ctrl-C
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub findings: Findings,
    #[command(flatten)]
    pub select: Select,
}

#[derive(Args)]
pub struct Test {
    /// Run only the tests whose file or name contains this, in either case
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub filter: String,
    /// Also write the results here, as JUnit XML
    #[arg(long, value_name = "FILE.xml")]
    pub junit: Option<PathBuf>,
    /// Run them again whenever the mods' files change, until Ctrl-C
    #[arg(long)]
    pub watch: bool,
    /// The seed of each test that names none
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub select: Select,
}

#[derive(Args)]
pub struct Play {
    /// Advance this many ticks before the window opens
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub ticks: u64,
    /// Write one frame to this file, and quit
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    #[command(flatten)]
    pub keeping: Keeping,
    #[command(flatten)]
    pub select: Select,
    #[command(flatten)]
    pub world: World,
}

#[derive(Args)]
#[command(mut_arg("autosave", |argument| argument.requires("watch")))]
pub struct Run {
    /// Advance this many ticks, at 30 to a second of game time [default: 0, or no end with --watch]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// First remove for good what is parked of a mod, of a full id, or with '*' of everything
    #[arg(long, value_name = "MOD|ID", requires = "load")]
    pub purge: Vec<String>,
    /// Tick in real time and reload the mods as their files change, until the last tick or Ctrl-C
    #[arg(long)]
    pub watch: bool,
    /// How many threads to compute on. The game is the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub findings: Findings,
    #[command(flatten)]
    pub keeping: Keeping,
    #[command(flatten)]
    pub select: Select,
    #[command(flatten)]
    pub world: World,
}

#[derive(Args)]
pub struct Check {
    /// Print the problems as one JSON object on standard output
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub select: Select,
}

#[derive(Args)]
pub struct Explain {
    /// A kind such as item or recipe, or condition, effect or command
    pub kind: String,
    /// A full id, or a name that only one mod has
    pub id: String,
    /// A dotted path such as construction.cost [default: every field]
    pub field: Option<String>,
    /// The scenario whose day gives durations their length
    #[arg(long, value_name = "ID")]
    pub scenario: Option<String>,
    #[command(flatten)]
    pub select: Select,
}

#[derive(Args)]
pub struct Pack {
    /// The zip to write
    #[arg(long, value_name = "FILE.zip", value_parser = zip_path)]
    pub out: PathBuf,
    #[command(flatten)]
    pub select: Select,
}

fn zip_path(text: &str) -> Result<PathBuf, &'static str> {
    text.to_lowercase().ends_with(".zip").then(|| text.into()).ok_or("the name must end in .zip")
}
