//! Reading definitions and settings from any script, and making them in `content.lua`.

use std::rc::Rc;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use mlua::Value;
use modstead_content::{Diagnostic, Diagnostics, Draft, Entry, Node, Text, Turn};

use crate::output::Reports;
use crate::script::{Callback, Library, Script, Vm, budget, fill_budgets};
use crate::{Access, Caller, Engine, GameWorld, ScriptResult};

/// What a definition or a patch costs its script, in steps: at most half a million fit one mod's budget.
const STATEMENT_STEPS: usize = 100;

/// The draft, while `content.lua` scripts work on it.
struct Drafting {
    draft: Draft,
    finally: Vec<Callback>,
    is_final: bool,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .function(
            "game.def(kind, id) -> table<string, any>?",
            Access::Always,
            "A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches \
             that come before this mod's own next one.",
            definition,
        )
        .function("game.defs(kind)", Access::Always, "All ids of a kind, sorted.", definitions)
        .function("game.setting(name)", Access::Always, "The value of one of this mod's settings.", setting)
        .function(
            "content.define(kind, name, fields: table)",
            Access::Content,
            "Adds a definition, as `[KIND.NAME]` does.",
            define,
        )
        .function(
            "content.patch(kind, id, operators: table)",
            Access::Content,
            "Adds a patch, as `[patch.KIND.ID]` does.",
            patch,
        )
        .function(
            "content.finally(body: fun())",
            Access::Content,
            "Runs a function after every content.lua. Its patches apply after all others.",
            finally,
        );
}

/// Runs every `content.lua` in load order, and then what they put off.
pub(crate) fn run_content_scripts(world: &mut World, draft: Draft, library: &Arc<Library>) -> Draft {
    let mods = draft.vocabulary.mods.clone();
    world.insert_non_send(Drafting { draft, finally: Vec::new(), is_final: false });
    let give_up_on =
        |world: &mut World, id: &str| world.non_send_mut::<Drafting>().draft.vocabulary.mark_incomplete(id);
    for owner in mods.iter().filter(|owner| owner.files.contains(Script::Content.file())) {
        let vm = Vm::new(world, &mods, owner, Script::Content, library)
            .map_err(|error| world.resource_mut::<Reports>().problem(error));
        if !vm.is_ok_and(|vm: Rc<Vm>| vm.run_top_level(world)) {
            give_up_on(world, owner.id());
        }
    }
    let mut drafting = world.non_send_mut::<Drafting>();
    drafting.is_final = true;
    fill_budgets();
    for body in std::mem::take(&mut drafting.finally) {
        if body.call::<_, ()>(world, |_| Ok(())).is_none() {
            give_up_on(world, body.owner());
        }
    }
    world.remove_non_send::<Drafting>().expect("inserted above").draft
}

fn drafting<'w>(caller: &'w mut Caller) -> Option<(&'w mut Draft, Turn)> {
    let drafting =
        caller.world.get_non_send_mut::<Drafting>().filter(|_| caller.vm.script == Script::Content)?.into_inner();
    Some((&mut drafting.draft, Turn { finally: drafting.is_final, position: caller.vm.position }))
}

fn definition(caller: &mut Caller, kind: Text, name: Text) -> ScriptResult<Value> {
    let (vm, scope) = (caller.vm, caller.scope());
    let failed = |error: mlua::Error| Diagnostic::error(error.to_string());
    if let Some((draft, turn)) = drafting(caller) {
        let value = draft.preview(scope, turn, draft.vocabulary.kind(scope, &kind)?, &name)?;
        return vm.build(&value.unwrap_or_default(), true).map_err(failed);
    }
    let definitions = caller.world.definitions();
    let kind = definitions.content().vocabulary.kind(scope, &kind)?;
    caller.warn_if_outdated(kind, &name);
    let Some((_, node)) = definitions.content().find(scope, kind, &name)? else { return Ok(Value::Nil) };
    // Linking will still change the definitions that the top level sees.
    if vm.loading.get() {
        return vm.build(node, true).map_err(failed);
    }
    let key = std::ptr::from_ref(node).addr();
    let mut table: Value = vm.definitions.raw_get(key).map_err(failed)?;
    if table.is_nil() {
        table = budget::uncharged(|| vm.build(node, true)).map_err(failed)?;
        vm.definitions.raw_set(key, &table).map_err(failed)?;
    }
    Ok(table)
}

fn definitions(caller: &mut Caller, kind: Text) -> ScriptResult<Vec<Text>> {
    let scope = caller.scope();
    let mut ids: Vec<Text> = match drafting(caller) {
        Some((draft, _)) => draft.ids(draft.vocabulary.kind(scope, &kind)?).into_iter().cloned().collect(),
        None => {
            let definitions = caller.world.definitions();
            let content = definitions.content();
            content.ids(content.vocabulary.kind(scope, &kind)?).cloned().collect()
        }
    };
    caller.charge(4 * ids.len());
    ids.sort_unstable();
    Ok(ids)
}

fn setting(caller: &mut Caller, name: Text) -> ScriptResult<Node> {
    caller.vm.owner().setting(&name).cloned()
}

fn define(caller: &mut Caller, kind: Text, name: Text, fields: Node) -> ScriptResult<()> {
    add(caller, &kind, Entry::new(name, fields), false)
}

fn patch(caller: &mut Caller, kind: Text, id: Text, operators: Node) -> ScriptResult<()> {
    add(caller, &kind, Entry::new(id, operators), true)
}

/// A mistake in what is added is reported with the load's others, and the script goes on.
fn add(caller: &mut Caller, kind: &str, written: Entry, is_patch: bool) -> ScriptResult<()> {
    caller.charge(STATEMENT_STEPS);
    let (owner, mut problems) = (caller.vm.owner(), Diagnostics::default());
    let (draft, turn) = drafting(caller).expect("only content.lua has these functions");
    let kind = draft.vocabulary.kind(&owner.scope, kind)?;
    if is_patch {
        draft.patch(owner, turn, kind, Arc::new(written), &mut problems);
    } else {
        draft.define(owner, kind, Arc::new(written), &mut problems);
    }
    problems.into_iter().for_each(|problem| caller.world.resource_mut::<Reports>().problem(problem));
    Ok(())
}

fn finally(caller: &mut Caller, body: Callback) -> ScriptResult<()> {
    let mut drafting = caller.world.non_send_mut::<Drafting>();
    if drafting.is_final {
        return Err(Diagnostic::error("`content.finally` cannot be used inside a function given to it"));
    }
    drafting.finally.push(body);
    Ok(())
}
