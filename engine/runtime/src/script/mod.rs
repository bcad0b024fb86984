//! The Lua host. Each of a mod's three scripts (`content.lua`, `main.lua`, `ui.lua`) has a VM of its own, so that no
//! mod can reach another's tables and no panel can reach the game's.

mod api;
mod binding;
mod budget;
mod convert;
mod crossing;
mod errors;
mod holdings;
mod interrupt;
mod lend;
mod library;
mod name_cache;
mod registry;
mod shortcut;
mod source;
mod standard;
mod storage;
mod survey;
mod tables;
mod values;
mod vm;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Duration, NameMap, Role, Text};

pub(crate) use api::run_content_scripts;
pub use binding::{Access, Caller, ScriptResult};
pub(crate) use binding::{Binding, IntoBinding};
pub use budget::unclocked;
pub(crate) use budget::{fill_budgets, spend, start_frame, start_round};
pub(crate) use convert::mismatch;
pub use convert::{Data, FromScript, Live, LiveFaction, ToScript};
pub(crate) use holdings::Holdings;
pub(crate) use interrupt::allocated_bytes;
pub(crate) use library::Library;
pub(crate) use registry::{Layer, Registered, run_top_levels};
pub(crate) use storage::{collect_storage, first_difference, install, list_with_gap, small_storages_differ};
pub use survey::Survey;
pub(crate) use survey::lasting_variables;
pub(crate) use tables::add_global;
pub(crate) use values::describe_value;
pub(crate) use vm::{Callback, Script, Vm};

use crate::functions::Running;
use crate::ui::PanelSource;
use crate::{Engine, GameWorld};

/// The scripts of one load, and what their top levels registered.
#[derive(Default)]
pub(crate) struct Scripts {
    pub library: Arc<Library>,
    /// The VM of each `main.lua` by mod, in load order. Evaluating in a mod that has none adds one.
    vms: RefCell<NameMap<Rc<Vm>>>,
    ui_vms: Vec<Rc<Vm>>,
    /// The mods that have a `main.lua`.
    scripted: Vec<Text>,
    /// By role and position in the vocabulary: a function's Lua body if it has one, then its overrides.
    layers: [Vec<Vec<Layer>>; 3],
    handlers: NameMap<Vec<Callback>>,
    periodic: Vec<(Duration, Callback)>,
    pub panels: NameMap<PanelSource>,
}

impl Scripts {
    pub(crate) fn of(world: &World) -> Rc<Self> {
        world.non_send::<Rc<Self>>().clone()
    }

    pub(crate) fn mods(&self) -> impl Iterator<Item = &str> {
        self.scripted.iter().map(Text::as_str)
    }

    pub(crate) fn has_main(&self, id: &str) -> bool {
        self.vms.borrow().get_index_of(id).is_some_and(|position| position < self.scripted.len())
    }

    /// What a mod's VMs hold.
    pub(crate) fn heap_bytes(&self, id: &str) -> u64 {
        self.vm(id)
            .iter()
            .chain(self.ui_vms.iter().filter(|vm| vm.scope().id == id))
            .map(|vm| vm.lua.used_memory() as u64)
            .sum()
    }

    pub(crate) fn layers(&self, role: Role, position: usize) -> &[Layer] {
        self.layers[role as usize].get(position).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn handlers(&self, event: &str) -> &[Callback] {
        self.handlers.get(event).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn periodic(&self) -> &[(Duration, Callback)] {
        &self.periodic
    }

    pub(crate) fn is_suspended(&self, id: &str) -> bool {
        self.vm(id).is_some_and(|vm| vm.budget.is_overrun())
    }

    fn vm(&self, id: &str) -> Option<Rc<Vm>> {
        self.vms.borrow().get(id).cloned()
    }

    /// Every VM that stays alive.
    pub(crate) fn all_vms(&self) -> Vec<Rc<Vm>> {
        self.vms.borrow().values().chain(&self.ui_vms).cloned().collect()
    }

    /// Has a mod overrun so many steps into the next round, as it did in a recorded game.
    pub(crate) fn stop_after(&self, id: &str, steps: u64) {
        self.vm(id).into_iter().for_each(|vm| vm.budget.stop_after(steps));
    }

    /// Suspends a mod as a recorded game did, if it is not suspended yet.
    pub(crate) fn suspend(&self, world: &mut World, id: &str) {
        if let Some(vm) = self.vm(id) {
            vm.overrun(|| Diagnostic::error("overran its limits here in the recorded game"));
            vm.report_overrun(world);
        }
    }

    /// Makes the next use of `storage` in each `ui.lua` take a fresh copy.
    pub(crate) fn refresh_panels_storage(&self) {
        self.ui_vms.iter().for_each(|vm| drop(vm.lua.globals().raw_remove("storage")));
    }
}

pub(crate) fn register(engine: &mut Engine) {
    engine.saved_resource::<storage::Storages>("storage").review(storage::review);
    holdings::register(engine);
    api::register(engine);
}

/// The VM of an enabled mod's `main.lua`. A mod that has none gets an empty one.
pub(crate) fn main_vm(world: &mut World, id: &str) -> Result<Rc<Vm>, Diagnostic> {
    let (scripts, mods) = (Scripts::of(world), world.definitions().content().vocabulary.mods.clone());
    if let Some(vm) = scripts.vm(id) {
        return Ok(vm);
    }
    let owner = mods.get(id).ok_or_else(|| Diagnostic::error("no mod is enabled to evaluate in"))?;
    let vm = Vm::new(world, &mods, owner, Script::Main, &scripts.library)?;
    storage::activate(world, &vm);
    scripts.vms.borrow_mut().insert(id.into(), vm.clone());
    Ok(vm)
}

/// Evaluates an expression, or a block that returns a value, in the scope of the last selected mod.
pub(crate) fn eval(world: &mut World, text: &str) -> Result<serde_json::Value, Diagnostic> {
    let focus = world.definitions().content().vocabulary.mods.focus().map(|focus| focus.id().clone());
    let vm = main_vm(world, &focus.unwrap_or_default())?;
    let compiled = library::compile(&format!("return {text}")).or_else(|error| library::compile(text).or(Err(error)));
    let bytecode =
        compiled.map_err(|(_, cause)| Diagnostic::error(format!("the expression does not parse: {cause}")))?;
    fill_budgets();
    let run = |world: &mut World| vm.enter(world, "eval", || vm.load("eval", &bytecode)?.call::<mlua::Value>(()));
    values::to_json(&vm.budget.paroled(|| Running::with(world, |running| running.displaying = true, run))?)
}
