//! Every Lua file of the enabled mods, read and compiled at load. A late `require` therefore gets the text that the
//! load checked, whatever is on the disk by then.

use std::sync::{Arc, LazyLock};

use mlua::chunk::Compiler;
use modstead_content::mods::{Mod, ModSet};
use modstead_content::{Diagnostic, Diagnostics, NameMap, Origin, SourceFile, Text, local_name, qualify};
use rayon::prelude::*;

use super::source::first_literals;

/// Bytecode, or a syntax error's line and message.
type Compiled = Result<Arc<[u8]>, (usize, String)>;

#[derive(Clone)]
pub(super) struct Module {
    pub file: Arc<SourceFile>,
    pub compiled: Compiled,
}

/// Modules by chunk name, which is `MOD/PATH`. Scripts see that name, and so no install path.
#[derive(Default)]
pub(crate) struct Library {
    pub(super) modules: NameMap<Module>,
}

pub(super) fn compile(text: &str) -> Compiled {
    // A first line such as `#!/usr/bin/env lua` is skipped by Lua but not by Luau.
    let text = if text.starts_with('#') { &text[text.find('\n').unwrap_or(text.len())..] } else { text };
    // In a coroutine Luau uses its own `pcall`, whatever the global holds, unless the file is seen to assign to it.
    let preface = if text.contains("pcall") { "if false then pcall, xpcall = nil end " } else { "" };
    // An error should speak of what the author wrote.
    compile_as_written(&(preface.to_owned() + &super::source::with_ordered_loops(text)))
        .map_err(|error| compile_as_written(text).err().unwrap_or(error))
}

pub(super) fn compile_as_written(text: &str) -> Compiled {
    static COMPILER: LazyLock<Compiler> = LazyLock::new(|| {
        // The compiler would call the built-in versions of what the engine replaces. `game` and `ui` are listed because
        // a lookup in a mutable global is cached at its instruction, while an import that was not resolved at load is not.
        let replaced = super::standard::PORTABLE_MATH.iter().map(|(name, _)| format!("math.{name}"));
        Compiler::new()
            .set_mutable_globals(["game", "ui", "pairs", "next", "storage", "tostring"])
            .set_disabled_builtins(replaced)
    });
    COMPILER.compile(text).map(Into::into).map_err(|error| {
        let message = if let mlua::Error::SyntaxError { message, .. } = error { message } else { error.to_string() };
        let numbered = message
            .trim_start_matches(':')
            .split_once(": ")
            .and_then(|(line, rest)| Some((line.parse().ok()?, rest.into())));
        numbered.unwrap_or((1, message))
    })
}

impl Library {
    /// The library for some mods, compiling only the files that differ from this one's.
    pub(crate) fn update(&self, mods: &ModSet, with_tests: bool, problems: &mut Diagnostics) -> Self {
        let paths = |owner| Mod::scripts(owner, with_tests).map(move |path| (owner, path));
        let read = |&(owner, path): &(&Mod, &str)| {
            let (name, file) = (format!("{}/{path}", owner.id()), owner.files.source(owner.id(), path)?);
            let known = self.modules.get(name.as_str()).filter(|known| known.file.text == file.text);
            let compiled = known.map_or_else(|| compile(&file.text), |known| known.compiled.clone());
            Ok((name.into(), Module { file, compiled }))
        };
        let modules: Vec<Result<_, Diagnostic>> =
            mods.iter().flat_map(paths).collect::<Vec<_>>().par_iter().map(read).collect();
        let library = Self { modules: modules.into_iter().filter_map(|module| problems.keep(module)).collect() };
        for (name, module) in &library.modules {
            if let Some(error) = module.syntax_error() {
                problems.push(if library.is_used(name) {
                    error
                } else {
                    error.into_warning().note("no script requires this file by name")
                });
            }
        }
        library
    }

    /// Whether a file is an entry point or is required by name. A library may ship files for other versions of Lua.
    fn is_used(&self, chunk: &str) -> bool {
        let (owner, path) = chunk.split_once('/').unwrap_or_default();
        let names_it = |module: &Module| {
            first_literals(&module.file.text, "require")
                .into_iter()
                .any(|name| candidates(&module.file.owner, name).iter().any(|it| it == chunk))
        };
        let is_run_by_name = ["migrations/", "tests/"]
            .iter()
            .any(|folder| path.strip_prefix(folder).is_some_and(|name| !name.contains('/')));
        is_run_by_name
            || ["main.lua", "ui.lua", "content.lua"].contains(&path)
            || (!owner.is_empty() && self.modules.values().any(names_it))
    }

    /// A mod's file, if it has more than comments.
    pub(crate) fn code(&self, owner: &str, path: &str) -> Option<&Arc<SourceFile>> {
        self.modules
            .get(format!("{owner}/{path}").as_str())
            .map(|module| &module.file)
            .filter(|file| !super::source::tokens(&file.text).is_empty())
    }

    /// Each file of the mods.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.modules.values().map(|module| &module.file)
    }

    /// The full id of each event that a script is seen to emit.
    pub(super) fn emitted_events(&self) -> impl Iterator<Item = Text> {
        self.modules.values().flat_map(|Module { file, .. }| {
            first_literals(&file.text, "game.emit").into_iter().map(|name| qualify(&file.owner, local_name(name)))
        })
    }
}

impl Module {
    pub(super) fn syntax_error(&self) -> Option<Diagnostic> {
        let (line, message) = self.compiled.as_ref().err()?;
        let origin = Origin::of_line(&self.file, *line);
        let error = Diagnostic::error(format!("invalid Lua: {message}")).at(&origin);
        Some(match origin.written() {
            line if line.starts_with("goto ") || line.contains(" goto ") || line.starts_with("::") => {
                error.help("Luau has no `goto`; use `continue`, `break` or a function")
            }
            line if line.contains(['“', '”', '‘', '’']) => {
                error.help("the line has typographic quotes; Lua needs straight ones")
            }
            _ => error,
        })
    }
}

/// The chunk names that `require(name)` may mean in a file of `owner`'s.
pub(super) fn candidates(owner: &str, name: &str) -> [String; 2] {
    let (owner, module) = name.strip_prefix('@').and_then(|rest| rest.split_once(['/', '.'])).unwrap_or((owner, name));
    let module = module.trim_start_matches("./");
    let path = module.strip_suffix(".lua").unwrap_or(module).replace(['.', '\\'], "/");
    [format!("{owner}/{path}.lua"), format!("{owner}/{path}/init.lua")]
}
