//! One script's VM, and the one way into it: metered, with the world on loan, and with errors turned into diagnostics.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table};
use modstead_content::mods::{Mod, ModSet};
use modstead_content::{Diagnostic, NameMap, Node, Origin, Scope, SourceFile, Text};

use super::budget::{Account, Budget, MAX_BYTES, MAX_LIVE_BYTES};
use super::name_cache::NameCache;
use super::{Library, errors, lend, standard};
use crate::engine::EngineRef;
use crate::functions::{MAX_DEPTH, Running};
use crate::history::Suspensions;
use crate::output::Reports;
use crate::profile;

/// Which of a mod's scripts a VM runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Script {
    Content,
    Main,
    Ui,
}

impl Script {
    pub(super) fn file(self) -> &'static str {
        match self {
            Self::Content => "content.lua",
            Self::Main => "main.lua",
            Self::Ui => "ui.lua",
        }
    }
}

/// A Lua state that runs one script of one mod.
pub struct Vm {
    pub(crate) script: Script,
    pub(super) mods: Arc<ModSet>,
    pub(super) position: usize,
    pub(super) library: Arc<Library>,
    pub(crate) budget: Budget,
    /// True until the load that made it takes effect.
    pub(super) loading: Cell<bool>,
    /// Set if its storage could not be handed to it, so that its empty table must not be saved instead.
    pub(super) unrestored: Cell<bool>,
    pub(super) counts_allocations: Cell<bool>,
    /// The error of a call that took the shortcut, on its way to being raised.
    pub(super) unraised: Cell<Option<Diagnostic>>,
    /// Handles by object id, weakly, so that one object is always one value and can be a table's key.
    pub(super) handles: Table,
    /// What `game.def` has returned, by kind and id.
    pub(super) definitions: Table,
    /// The ids that its strings have named.
    pub(super) names: NameCache,
    /// The prelude's function that lists the tables within a small one.
    pub(super) tables_within: OnceCell<Function>,
    pub(super) exports: RefCell<Option<Table>>,
    /// Dependencies' files that run here, and so in this mod's scope.
    borrowed_files: RefCell<NameMap<Arc<SourceFile>>>,
    pub(crate) lua: Lua,
}

impl Vm {
    pub(super) fn new(
        world: &World,
        mods: &Arc<ModSet>,
        owner: &Mod,
        script: Script,
        library: &Arc<Library>,
    ) -> Result<Rc<Self>, Diagnostic> {
        let build = || {
            let libraries =
                StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT | StdLib::MATH;
            let lua = Lua::new_with(libraries | StdLib::BUFFER | StdLib::VECTOR, LuaOptions::default())?;
            let handles = lua.create_table()?;
            handles.set_metatable(Some(lua.create_table_from([("__mode", "v")])?))?;
            let vm = Rc::new(Self {
                script,
                mods: mods.clone(),
                position: mods.position(owner.id()).expect("the mod is one of the set"),
                library: library.clone(),
                budget: Budget::default(),
                loading: Cell::new(true),
                unrestored: Cell::new(false),
                counts_allocations: Cell::new(false),
                unraised: Cell::new(None),
                handles,
                definitions: lua.create_table()?,
                names: NameCache::default(),
                tables_within: OnceCell::new(),
                exports: RefCell::default(),
                borrowed_files: RefCell::default(),
                lua,
            });
            standard::install(&vm)?;
            super::tables::install(&vm, &world.resource::<EngineRef>().0)?;
            super::storage::guard(&vm)?;
            vm.lua.set_memory_limit(MAX_BYTES)?;
            super::interrupt::install(&vm)?;
            mlua::Result::Ok(vm)
        };
        build().map_err(|error| Diagnostic::error(format!("cannot start Lua for `{}`: {error}", owner.id())))
    }

    pub(crate) fn owner(&self) -> &Mod {
        &self.mods[self.position]
    }

    pub(crate) fn scope(&self) -> &Scope {
        &self.owner().scope
    }

    /// Loads bytecode that [`super::library::compile`] made.
    pub(super) fn load(&self, chunk_name: &str, bytecode: &[u8]) -> mlua::Result<Function> {
        // In a "safe" environment Luau reads each global once, as a chunk loads, and would miss what another file
        // assigns later. Safety is claimed only afterwards, which keeps the fast built-in calls.
        let globals = self.lua.globals();
        globals.set_safeenv(false);
        let function =
            self.lua.load(bytecode).set_name(format!("={chunk_name}")).set_mode(ChunkMode::Binary).into_function();
        globals.set_safeenv(true);
        function
    }

    /// Runs the script's top level. Returns whether it reached its end.
    pub(super) fn run_top_level(&self, world: &mut World) -> bool {
        self.run_file(world, self.script.file())
    }

    /// Runs one of its mod's files, with a whole budget. Returns whether it reached its end.
    pub(crate) fn run_file(&self, world: &mut World, path: &str) -> bool {
        let chunk = format!("{}/{path}", self.scope().id);
        let Some(Ok(bytecode)) = self.library.modules.get(chunk.as_str()).map(|module| &module.compiled) else {
            return false;
        };
        super::fill_budgets();
        self.attempt(world, path, || self.load(&chunk, bytecode)?.call::<()>(())).is_some()
    }

    /// Runs Lua. An error is reported, and gives `None`; so does a suspended VM, in silence.
    pub(crate) fn attempt<T>(
        &self,
        world: &mut World,
        label: &str,
        body: impl FnOnce() -> mlua::Result<T>,
    ) -> Option<T> {
        if self.budget.is_overrun() {
            return None;
        }
        let result = self.enter(world, label, body);
        result.map_err(|error| (!self.budget.is_overrun()).then(|| world.resource_mut::<Reports>().problem(error))).ok()
    }

    /// Runs Lua, which the profiler knows by `label`. An overrun is reported here, since a caller could otherwise catch
    /// and hide it.
    pub(crate) fn enter<T>(
        &self,
        world: &mut World,
        label: &str,
        body: impl FnOnce() -> mlua::Result<T>,
    ) -> Result<T, Diagnostic> {
        let suspended = || Diagnostic::error(format!("`{}` is suspended", self.scope().id));
        let running = *world.resource::<Running>();
        if self.budget.is_overrun() {
            return Err(suspended());
        } else if running.depth > 2 * MAX_DEPTH {
            return Err(Diagnostic::error("calls between scripts and the engine nest too deeply"));
        }
        let account = match self.script {
            Script::Ui => Account::Panels,
            _ if running.displaying => Account::Unkept,
            _ => Account::Game,
        };
        let run = |world: &mut World| {
            let frozen = if running.read_only && self.script == Script::Main {
                super::storage::freeze(self)
            } else {
                Vec::new()
            };
            let result = Running::with(
                world,
                |running| {
                    (running.depth, running.answerable) = (running.depth + 1, running.answerable.max(self.position))
                },
                |world| lend::lend(world, body),
            );
            frozen.iter().for_each(|table| table.set_readonly(false));
            result
        };
        let result = profile::measure(world, Some(self), label, |world| self.budget.meter(account, || run(world)));

        let too_big = || self.lua.used_memory() > MAX_LIVE_BYTES;
        if result.as_ref().is_err_and(errors::is_out_of_memory)
            || (too_big() && self.lua.gc_collect().is_ok() && too_big())
        {
            self.overrun(|| Diagnostic::error(format!("used over {} MiB of memory", MAX_LIVE_BYTES >> 20)));
        }
        self.report_overrun(world);
        if self.budget.is_overrun() { Err(suspended()) } else { result.map_err(|error| errors::diagnose(self, &error)) }
    }

    pub(super) fn report_overrun(&self, world: &mut World) {
        if let Some((verdict, steps)) = self.budget.verdict.take() {
            let caller = self.mods[world.resource::<Running>().answerable.max(self.position)].id();
            let verdict = if *caller == self.scope().id {
                verdict
            } else {
                verdict.note(format!("it was running for `{caller}`"))
            };
            world.resource_mut::<Reports>().urgent(verdict);
            if let Some(mut all) = world.get_resource_mut::<Suspensions>().filter(|_| self.script == Script::Main) {
                all.0.push((self.scope().id.clone(), steps));
            }
        }
    }

    /// Suspends the VM. The reason's message finishes "the mod ...".
    pub(super) fn overrun(&self, reason: impl FnOnce() -> Diagnostic) -> Diagnostic {
        self.budget.overrun(|| {
            let (id, what) = (&self.scope().id, if self.script == Script::Ui { "the panels of" } else { "the mod" });
            let verdict = if self.loading.get() { "stopped" } else { "suspended" };
            let error =
                Diagnostic::error(format!("{verdict} {what} `{id}`, which {}", reason().summary())).at(&self.origin());
            if self.loading.get() { error } else { error.note("the other mods go on; a reload or a load resumes it") }
        });
        Diagnostic::error("the script was stopped")
    }

    /// The chunk name and line of the innermost running line of a mod's.
    pub(super) fn running_line(&self) -> Option<(&str, usize)> {
        let at = |level| {
            self.lua.inspect_stack(level, |frame| {
                let (chunk, _) = self.library.modules.get_key_value(frame.source().source?.strip_prefix('=')?)?;
                Some((chunk.as_str(), frame.current_line()?))
            })
        };
        (0..16).map_while(at).flatten().next()
    }

    /// The innermost running line of a mod's.
    pub(crate) fn origin(&self) -> Origin {
        let Some((chunk, line)) = self.running_line() else { return Origin::default() };
        let file = &self.library.modules[chunk].file;
        if file.owner == self.scope().id {
            return Origin::of_line(file, line);
        }
        let adopt = || SourceFile::new(&self.scope().id, file.shown.clone(), file.text.clone());
        Origin::of_line(self.borrowed_files.borrow_mut().entry(chunk.into()).or_insert_with(adopt), line)
    }

    /// A Lua error that names the running line, as Lua's own do.
    pub(super) fn raise(&self, error: &Diagnostic) -> mlua::Error {
        let file = error.origin().file();
        let blamed =
            file.and_then(|file| self.library.modules.iter().find(|(_, module)| module.file.shown == file.shown));
        match blamed.map(|(chunk, _)| (chunk.as_str(), error.origin().line())).or_else(|| self.running_line()) {
            Some((chunk, line)) => mlua::Error::runtime(format!("{chunk}:{line}: {}", error.summary())),
            None => mlua::Error::runtime(error.summary()),
        }
    }
}

/// A Lua function that the engine holds, with the VM that it runs in.
#[derive(Clone)]
pub(crate) struct Callback {
    pub vm: Rc<Vm>,
    pub function: Function,
    /// What it was registered as, and where.
    pub label: Text,
}

impl Callback {
    pub(crate) fn owner(&self) -> &str {
        &self.vm.scope().id
    }

    /// Calls it with arguments made inside its VM. An error is reported, and gives `None`.
    pub(crate) fn call<A: IntoLuaMulti, R: mlua::FromLuaMulti>(
        &self,
        world: &mut World,
        args: impl FnOnce(&Vm) -> mlua::Result<A>,
    ) -> Option<R> {
        self.vm.attempt(world, &self.label, || self.function.call(args(&self.vm)?))
    }

    /// Calls it with one value, as an event's handler. Its default `ctx` is the player's, whoever raised the event.
    /// Returns whether it ran to its end.
    pub(crate) fn handle(&self, world: &mut World, data: &Node) -> bool {
        Running::with(world, |running| running.context = None, |world| self.call::<_, ()>(world, |vm| vm.value(data)))
            .is_some()
    }
}
