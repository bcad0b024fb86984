//! What top levels register, and its linking: names are resolved once every script has had its say.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use mlua::Value;
use modstead_content::schema::Type;
use modstead_content::{
    Diagnostic, Diagnostics, Duration, NameMap, Node, Origin, Role, Text, Vocabulary, owner_of, qualify,
};

use super::values::to_node;
use super::{Callback, Caller, FromScript, Library, Script, Scripts, ToScript, Vm, lend, storage};
use crate::functions::{self, Function, Running};
use crate::output::Reports;
use crate::ui::PanelSource;
use crate::{Context, Engine, GameWorld, Message, Outcome};

/// A Lua function given for a name, which is as written until linking.
pub(super) struct Named {
    pub name: Text,
    pub origin: Origin,
    pub callback: Callback,
}

/// The registrations of a load so far.
#[derive(Default)]
pub(crate) struct Registered {
    pub(super) vms: NameMap<Rc<Vm>>,
    ui_vms: Vec<Rc<Vm>>,
    library: Arc<Library>,
    /// With each one's argument type and description.
    pub(super) functions: Vec<(Role, Named, Type, String)>,
    pub(super) overrides: Vec<(Role, Named)>,
    pub(super) handlers: Vec<Named>,
    pub(super) periodic: Vec<(Duration, Callback)>,
    pub(crate) panels: NameMap<PanelSource>,
    /// Mods whose `main.lua` stopped part-way.
    failed: Vec<Text>,
}

impl Registered {
    pub(crate) fn of(world: &mut World) -> &mut Self {
        world.non_send_mut::<Self>().into_inner()
    }
}

/// Runs every `main.lua` and then every `ui.lua`, in load order.
pub(crate) fn run_top_levels(world: &mut World, library: &Arc<Library>) -> Registered {
    let mods = world.definitions().content().vocabulary.mods.clone();
    world.insert_non_send(Registered { library: library.clone(), ..Registered::default() });
    for script in [Script::Main, Script::Ui] {
        for owner in mods.iter().filter(|owner| owner.files.contains(script.file())) {
            let vm = match Vm::new(world, &mods, owner, script, library) {
                Ok(vm) => vm,
                Err(error) => {
                    world.resource_mut::<Reports>().problem(error);
                    continue;
                }
            };
            match script {
                Script::Main => drop(Registered::of(world).vms.insert(owner.id().clone(), vm.clone())),
                _ => Registered::of(world).ui_vms.push(vm.clone()),
            }
            let finished = vm.run_top_level(world);
            if script == Script::Main {
                Registered::of(world).failed.extend((!finished).then(|| owner.id().clone()));
                storage::replaced(&vm).into_iter().for_each(|error| world.resource_mut::<Reports>().problem(error));
            }
        }
    }
    world.remove_non_send().expect("inserted above")
}

impl Registered {
    /// Adds the scripts' functions to the vocabulary, and ties overrides and handlers to what they name.
    pub(crate) fn link(mut self, engine: &Engine, vocabulary: &mut Vocabulary, problems: &mut Diagnostics) -> Scripts {
        self.failed.iter().for_each(|id| vocabulary.mark_incomplete(id));
        let mut scripts =
            Scripts { library: self.library, ui_vms: self.ui_vms, panels: self.panels, ..Scripts::default() };
        let mut add_layer = |role: Role, position: usize, layer| {
            let layers = &mut scripts.layers[role as usize];
            layers.resize_with(layers.len().max(position + 1), Vec::new);
            layers[position].push(layer);
            layers[position].len()
        };
        for (role, Named { name, origin, callback }, arg, doc) in self.functions {
            let added =
                callback.vm.scope().declare(&name).and_then(|id| vocabulary.add_function(role, id, &doc, arg, &origin));
            if let Some(position) = problems.keep(added.map_err(|error| error.at(&origin))) {
                add_layer(role, position, Layer { callback, origin, beneath: None });
            }
        }
        let mut depths = std::collections::BTreeMap::new();
        for (role, Named { name, origin, callback }) in self.overrides {
            match vocabulary.resolve(callback.vm.scope(), role.name(), &name, vocabulary.functions(role)) {
                Ok(position) => {
                    let own = usize::from(position >= engine.natives[role as usize].len());
                    let layers = *depths.entry((role, position)).and_modify(|layers| *layers += 1).or_insert(own);
                    add_layer(role, position, Layer { callback, origin, beneath: Some((layers, RefCell::default())) });
                }
                Err(_) if vocabulary.may_be_missing(callback.vm.scope(), &name) => {}
                Err(unknown) => problems.push(unknown.at(&origin)),
            }
        }
        // A mod can register through another's exports, so the order of the calls is not yet the load order.
        self.handlers.sort_by_key(|handler| handler.callback.vm.position);
        self.periodic.sort_by_key(|(_, callback)| callback.vm.position);
        let mut events: NameMap<()> = engine.events.keys().map(|id| (id.clone(), ())).collect();
        events.extend(scripts.library.emitted_events().map(|id| (id, ())));
        for Named { name, origin, callback } in self.handlers {
            if let Some(event) =
                problems.keep(event_id(&name, &callback.vm, &events).map_err(|error| error.at(&origin)))
            {
                scripts.handlers.entry(event).or_default().push(callback);
            }
        }
        Scripts {
            scripted: self.vms.keys().cloned().collect(),
            vms: RefCell::new(self.vms),
            periodic: self.periodic,
            ..scripts
        }
    }
}

/// Mods do not declare their events, so any full id will do; a bare name must be one that is seen to be emitted.
fn event_id(name: &Text, vm: &Vm, events: &NameMap<()>) -> Result<Text, Diagnostic> {
    if owner_of(name).is_some_and(|owner| owner != modstead_content::ENGINE) {
        return Ok(name.clone());
    }
    // A mod that emits its own `tick` still means the engine's by the bare name, as every other mod does.
    let engine_own = events.get_index_of(&qualify(modstead_content::ENGINE, name));
    let position = engine_own.map_or_else(|| vm.scope().resolve("event", name, events), Ok);
    let position =
        position.map_err(|error| error.note("a mod's event can always be written in full, as \"MOD:name\""))?;
    Ok(events.get_index(position).expect("just found").0.clone())
}

/// One Lua function in the function table: a body, or an override around the layers beneath it.
pub(crate) struct Layer {
    callback: Callback,
    origin: Origin,
    /// For an override, how many layers it wraps, and its `previous` once that is made.
    beneath: Option<(usize, RefCell<Option<mlua::Function>>)>,
}

impl Layer {
    pub(crate) fn as_override(&self) -> Option<Origin> {
        self.beneath.as_ref().map(|_| self.origin.clone())
    }

    pub(crate) fn run(&self, world: &mut World, function: Function, context: Context, arg: &Node) -> Outcome {
        let inner = self.beneath.as_ref().map(|(layers, made)| (Function { layers: *layers, ..function }, made));
        // A suspended mod's override steps aside, so that the rule it wraps still works.
        if let Some((inner, _)) = inner.filter(|_| self.callback.vm.budget.is_overrun()) {
            return inner.run(world, context, arg);
        }
        let returned: Option<(Value, Value, Value)> = self.callback.call(world, |vm| {
            let mut arguments = mlua::MultiValue::from_vec(vec![context.to_script(vm)?, vm.value(arg)?]);
            if let Some((inner, made)) = inner {
                let previous = made.take().map_or_else(|| previous(&self.callback.vm, inner), Ok)?;
                arguments.push_front(Value::Function(made.borrow_mut().insert(previous).clone()));
            }
            Ok(arguments)
        });
        match (function.role, returned) {
            (Role::Effect, _) | (Role::Command, Some((Value::Nil, Value::Nil, _))) => Ok(()),
            (_, Some((Value::Nil | Value::Boolean(false), Value::String(reason), args))) => {
                let args = to_node(&args, "args", &Origin::default()).unwrap_or_default();
                Err(Message::of_mod(self.callback.owner(), &reason.to_string_lossy(), args))
            }
            (role, None | Some((Value::Nil | Value::Boolean(false), ..))) => {
                Err(functions::unmet(role, &function.id(world)))
            }
            (_, Some(_)) => Ok(()),
        }
    }
}

/// The `previous` that an override is given.
fn previous(vm: &Rc<Vm>, inner: Function) -> mlua::Result<mlua::Function> {
    let weak = Rc::downgrade(vm);
    vm.lua.create_function(move |_, (context, arg): (Value, Value)| {
        let vm = weak.upgrade().ok_or(mlua::Error::CallbackDestructed)?;
        let verdict = lend::borrow(|world| {
            if inner.role != Role::Condition && world.resource::<Running>().read_only {
                return Err(Diagnostic::error("a condition may not run an effect"));
            }
            let caller = &mut Caller { world, vm: &vm };
            let context =
                Option::from_script(context, "ctx", caller)?.unwrap_or_else(|| Running::context(caller.world));
            let arg = Node::from_script(arg, "arg", caller)?;
            let call =
                functions::prepare(&caller.world.definitions(), vm.scope(), inner.role, &inner.id(caller.world), &arg)?;
            let outcome = inner.run(caller.world, context, &call.arg);
            caller.verdict(outcome)
        });
        verdict.ok_or(mlua::Error::CallbackDestructed)?.map_err(|error| vm.raise(&error))?.to_script(&vm)
    })
}
