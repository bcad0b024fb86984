//! How mods talk to each other: events, exports and imports.

use mlua::{Table, Value};
use modstead_content::{Diagnostic, Text};

use crate::functions::Running;
use crate::script::crossing::cross;
use crate::script::{Registered, Script, Scripts, errors};
use crate::{Access, Caller, Engine, ScriptResult};

pub(super) fn register(engine: &mut Engine) {
    engine
        .function(
            "game.emit(name, data)",
            Access::Write,
            "Raises the event `MOD:name` at once. Each handler gets a copy of `data`.",
            emit,
        )
        .function(
            "game.export(interface)",
            Access::Register,
            "Offers a table to other mods. Its functions run as this mod.",
            export,
        )
        .function(
            "game.import(mod)",
            Access::Always,
            "A copy of what a mod exports, or nil if it is an optional dependency that is not enabled. A panel can \
             import its own mod too, and call what only reads.",
            import,
        );
}

fn emit(caller: &mut Caller, name: Text, data: Value) -> ScriptResult<()> {
    if caller.world.resource::<Running>().depth >= crate::functions::MAX_DEPTH {
        return Err(caller.overrun(Diagnostic::error("emitted events that set each other off without end")));
    }
    let (event, scripts) = (caller.scope().declare(&name)?, Scripts::of(caller.world));
    caller.charge(20 * scripts.handlers(&event).len());
    for handler in scripts.handlers(&event) {
        let copy =
            cross([data.clone()], caller.vm, &handler.vm).map_err(|error| Diagnostic::error(errors::words(&error)))?;
        Running::with(
            caller.world,
            |running| running.context = None,
            |world| handler.call::<_, ()>(world, |_| Ok(copy)),
        );
    }
    Ok(())
}

fn export(caller: &mut Caller, interface: Table) -> ScriptResult<()> {
    match caller.vm.exports.replace(Some(interface)) {
        Some(_) => Err(Diagnostic::error("a mod can export only one table").help("put everything in the first")),
        None => Ok(()),
    }
}

fn import(caller: &mut Caller, id: Text) -> ScriptResult<Value> {
    let (vm, declared) = (caller.vm, &caller.vm.owner().manifest.dependencies);
    let Some(position) = vm.mods.position(&id) else {
        let unknown =
            Diagnostic::error(format!("`{id}` is neither enabled nor an optional dependency of `{}`", vm.scope().id));
        let is_optional = declared.iter().any(|dependency| dependency.id == id);
        return if is_optional {
            Ok(Value::Nil)
        } else {
            Err(unknown.suggest(&id, declared.iter().map(|it| it.id.as_str())))
        };
    };
    let exporter = match (vm.script, vm.loading.get()) {
        (Script::Content, _) => {
            return Err(
                Diagnostic::error("content.lua runs before any mod exports").help("use `require(\"@MOD/file\")`")
            );
        }
        (Script::Main, true) if position > vm.position => {
            let error = Diagnostic::error(format!("`{id}` loads after `{}`, and has not exported yet", vm.scope().id));
            return Err(error.help("make it a dependency, or import it inside a handler"));
        }
        (_, true) => Registered::of(caller.world).vms.get(&id).cloned(),
        (_, false) => Scripts::of(caller.world).vm(&id),
    };
    let exported = exporter.and_then(|exporter| Some((exporter.exports.borrow().clone()?, exporter.clone())));
    let copy = match exported {
        Some((interface, exporter)) => {
            cross([Value::Table(interface)], &exporter, vm).map(|mut copy| copy.pop_front().unwrap_or_default())
        }
        None => vm.lua.create_table().map(Value::Table),
    };
    copy.map_err(|error| Diagnostic::error(errors::words(&error)))
}
