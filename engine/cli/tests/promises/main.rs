//! The command line, tried through the binary.

mod running;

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

    fn run_program(&self, program: &std::path::Path, arguments: &str) -> Ran {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("MODSTEAD_HOME", self.path(".home"));
        let output = command.env("NO_COLOR", "1").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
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
