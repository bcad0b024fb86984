//! The command line, tried through the binary.

mod checking;
mod files;
mod finding;
mod packing;
mod patching;
mod running;
mod saving;
mod testing;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Command;

/// An empty folder to run the program in, with an empty home.
struct Folder(tempfile::TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    /// Mods at version 1.0.0, each given as its id and then those that it requires.
    fn with_mods(mods: &[&str], files: &[(&str, &str)]) -> Self {
        let folder = Self::with(&[]);
        for (id, needs) in mods.iter().map(|ids| ids.split_once(' ').unwrap_or((ids, ""))) {
            let needs: String = needs.split_whitespace().map(|id| format!("dependencies.{id} = '*'\n")).collect();
            folder.write(&format!("{id}/mod.toml"), &manifest(id, &needs));
        }
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    fn zip(&self, path: &str, entries: &[(&str, &str)]) {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(self.path(path)).unwrap());
        for (name, text) in entries {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
    }

    /// The result of an expression without spaces, after a run without errors.
    #[track_caller]
    fn eval(&self, selection: &str, expression: &str) -> serde_json::Value {
        self.run(&format!("run {selection} --eval {expression}")).expect(0, &[]).field("result")
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, text: &str) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), text).unwrap();
    }

    fn run(&self, arguments: &str) -> Ran {
        self.run_program(env!("CARGO_BIN_EXE_modstead").as_ref(), arguments)
    }

    fn command(&self, program: &std::path::Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("MODSTEAD_HOME", self.path(".home"));
        command.env("NO_COLOR", "1").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn start(&self, arguments: &str) -> Started {
        let (output, input) = std::io::pipe().unwrap();
        let mut command = self.command(env!("CARGO_BIN_EXE_modstead").as_ref(), arguments);
        let child = command.stdout(input.try_clone().unwrap()).stderr(input).spawn().unwrap();
        let (sender, lines) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Started { child, lines }
    }

    fn run_program(&self, program: &std::path::Path, arguments: &str) -> Ran {
        let output = self.command(program, arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }
}

/// A program that is killed when this is dropped.
struct Started {
    child: std::process::Child,
    lines: std::sync::mpsc::Receiver<String>,
}

impl Started {
    #[track_caller]
    fn wait_for(&self, text: &str) {
        let mut said = String::new();
        while let Ok(line) = self.lines.recv_timeout(std::time::Duration::from_secs(60)) {
            if line.contains(text) {
                return;
            }
            said += &(line + "\n");
        }
        panic!("it never said {text:?}:\n{said}");
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

impl Ran {
    #[track_caller]
    fn expect(self, status: i32, texts: &[&str]) -> Self {
        let all = format!("{}{}", self.out, self.err);
        assert!(self.status == status && texts.iter().all(|text| all.contains(text)), "status {}:\n{all}", self.status);
        self
    }

    /// A field of the closing line of JSON.
    fn field(&self, name: &str) -> serde_json::Value {
        serde_json::from_str::<serde_json::Value>(self.out.lines().last().unwrap()).unwrap()[name].take()
    }
}

fn manifest(id: &str, rest: &str) -> String {
    format!("id = '{id}'\nversion = '1.0.0'\n{rest}")
}
