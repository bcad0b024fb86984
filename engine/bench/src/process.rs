//! Programs under measurement, watched through what they print.

use std::io::{BufRead, BufReader, Lines, PipeReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// The two programs that are compared.
#[derive(clap::Args)]
pub struct Programs {
    /// The modstead program [default: the one beside this program]
    #[arg(long, value_name = "FILE")]
    modstead: Option<PathBuf>,
    /// Luanti's server, which is started on the loopback address only
    #[arg(long, value_name = "FILE", default_value = "minetestserver")]
    luanti: PathBuf,
}

impl Programs {
    pub fn modstead(&self, folder: &Path, arguments: &str) -> Running {
        let beside = || std::env::current_exe().map(|bench| bench.with_file_name("modstead"));
        let program = self.modstead.as_ref().map_or_else(beside, std::path::absolute).expect("a path to modstead");
        Running::start(&program, folder, arguments)
    }

    /// Runs the game in `folder/world/game`.
    pub fn luanti(&self, folder: &Path) -> Running {
        write(folder, "world/game/game.conf", "name = bench\n");
        write(folder, "world/world.mt", "gameid = bench\nbackend = sqlite3\n");
        let settings = "bind_address = 127.0.0.1\nport = 30777\nipv6_server = false\nenable_ipv6 = false\n\
                        server_announce = false\nmg_name = singlenode\ndedicated_server_step = 0.01\n";
        write(folder, "luanti.conf", settings);
        Running::start(&self.luanti, folder, "--config luanti.conf --world world --logfile ")
    }
}

pub fn write(folder: &Path, path: &str, text: &str) {
    let path = folder.join(path);
    let made = std::fs::create_dir_all(path.parent().expect("inside the folder"));
    made.and_then(|()| std::fs::write(path, text)).expect("a writable temporary folder");
}

/// A program that is killed when this is dropped.
pub struct Running {
    child: Child,
    lines: Lines<BufReader<PipeReader>>,
}

impl Running {
    fn start(program: &Path, folder: &Path, arguments: &str) -> Self {
        let (output, input) = std::io::pipe().expect("a pipe");
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(folder).stdin(Stdio::null());
        command.env("HOME", folder).env("MODSTEAD_HOME", folder.join("home"));
        command.stdout(input.try_clone().expect("a pipe")).stderr(input);
        let child = command.spawn().unwrap_or_else(|error| panic!("cannot start {}: {error}", program.display()));
        Self { child, lines: BufReader::new(output).lines() }
    }

    /// Waits for a line with some text in it, and returns what follows that text.
    pub fn wait_for(&mut self, text: &str) -> String {
        let mut said = String::new();
        for line in self.lines.by_ref().map_while(Result::ok) {
            match line.split_once(text) {
                Some((_, rest)) => return rest.into(),
                None => said += &(line + "\n"),
            }
        }
        panic!("the program ended before printing {text}:\n{said}");
    }

    pub fn peak_megabytes(&self) -> f64 {
        peak_megabytes(self.child.id())
    }
}

/// A process's peak resident memory so far. Only Linux tells.
pub fn peak_megabytes(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kilobytes = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1024.0
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
