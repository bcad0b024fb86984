//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use modstead_content::mods::{Assignment, Selection};
use modstead_runtime::{Launch, Sink, Start};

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
    /// Load and validate the mods, and look for mistakes of game design
    Check(Check),
    /// Print the load order, one "ID VERSION" a line
    Mods(Select),
    /// Print a value and every mod, file and line that had a hand in it
    Explain(Explain),
    /// Check the mods, then zip one --mod by itself, or any other selection as a whole pack
    Pack(Pack),
}

#[derive(Args)]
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
    pub fn launch(self, select: Select, sink: Sink) -> Launch {
        let start = self.load.map_or(Start::New { scenario: self.scenario, seed: self.seed }, Start::Load);
        Launch {
            engine: modstead_gameplay::engine().into(),
            selection: select.into(),
            start,
            language: self.language,
            sink,
        }
    }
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
    pub select: Select,
    #[command(flatten)]
    pub world: World,
}

#[derive(Args)]
pub struct Run {
    /// Advance this many ticks, at 30 to a second of game time [default: 0, or no end with --watch]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Then save the game here
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Then evaluate this Lua expression in the last --mod, and print its value as "result"
    #[arg(long, value_name = "LUA", allow_hyphen_values = true)]
    pub eval: Option<String>,
    /// Tick in real time and reload the mods as their files change, until the last tick or Ctrl-C
    #[arg(long)]
    pub watch: bool,
    /// How many threads to compute on. The game is the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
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
