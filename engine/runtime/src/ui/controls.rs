//! What a panel can see of the interface, and what its buttons can do.

use modstead_content::{Diagnostic, Node, Role, Text};

use super::{Interface, MAX_SPEED, Request, Tool, at_point};
use crate::{Access, Caller, Engine, EntityId, GameWorld, Live, ScriptResult, functions};

/// The most commands that one press may send.
const MAX_REQUESTS: usize = 1000;

pub(super) fn register(engine: &mut Engine) {
    engine
        .function("ui.send(command, arg)", Access::Press, "Sends a command for the player. A refusal is shown as a notice.", send)
        .function(
            "ui.set_tool(command, arg: table?)",
            Access::Press,
            "Makes each click in the world send a command, with `x`, `y` and `rotation` added to `arg`. With no command, \
             puts the tool down.",
            set_tool,
        )
        .function("ui.tool()", Access::Show, "The full id of the tool's command, and its argument; nil with no tool.", tool)
        .function("ui.selected()", Access::Show, "The entity that the player has clicked.", selected)
        .function("ui.select(entity)", Access::Press, "Selects an entity and brings the camera to it, or selects none.", select)
        .function("ui.speed()", Access::Show, "How many times faster than normal the game runs; 0 while paused.", speed)
        .function("ui.set_speed(speed)", Access::Press, "Sets that speed, up to 64.", set_speed)
        .function("ui.overlay()", Access::Show, "The full id of the layer that tints the ground.", overlay)
        .function("ui.set_overlay(layer)", Access::Press, "Tints the ground by a layer, or by none.", set_overlay)
        .function("ui.save()", Access::Press, "Writes the quick save.", |caller: &mut Caller| request(caller, Request::Save))
        .function("ui.load()", Access::Press, "Loads the quick save.", |caller: &mut Caller| request(caller, Request::Load));
}

fn interface<'w>(caller: &'w mut Caller) -> &'w mut Interface {
    caller.world.resource_mut::<Interface>().into_inner()
}

fn request(caller: &mut Caller, request: Request) -> ScriptResult<()> {
    let requests = &mut interface(caller).requests;
    if requests.len() >= MAX_REQUESTS {
        return Err(Diagnostic::error(format!("one press may send at most {MAX_REQUESTS} commands")));
    }
    let repeats = requests
        .iter()
        .any(|earlier| matches!((earlier, &request), (Request::Save, Request::Save) | (Request::Load, Request::Load)));
    requests.extend((!repeats).then_some(request));
    Ok(())
}

fn send(caller: &mut Caller, command: Text, arg: Node) -> ScriptResult<()> {
    let call = functions::prepare(&caller.world.definitions(), caller.scope(), Role::Command, &command, &arg)?;
    request(caller, Request::Command(call))
}

fn set_tool(caller: &mut Caller, command: Option<Text>, arg: Node) -> ScriptResult<()> {
    let (definitions, scope) = (caller.world.definitions(), caller.scope());
    let check =
        |name: Text| functions::prepare(&definitions, scope, Role::Command, &name, &at_point(&arg, [0.0; 2], 0));
    let call = command.map(check).transpose()?;
    interface(caller).tool = call.map(|mut call| {
        call.arg.edit_entries(|entries| entries.retain(|entry| !["x", "y", "rotation"].contains(&entry.key.as_str())));
        Tool { owner: scope.id.clone(), command: call.function, arg: call.arg }
    });
    Ok(())
}

fn tool(caller: &mut Caller) -> ScriptResult<(Option<Text>, Node)> {
    Ok(interface(caller)
        .tool
        .as_ref()
        .map_or_else(Default::default, |tool| (Some(tool.command.clone()), tool.arg.clone())))
}

fn selected(caller: &mut Caller) -> ScriptResult<Option<EntityId>> {
    Ok(interface(caller).selected.filter(|id| caller.world.find(*id).is_some()).map(EntityId))
}

fn select(caller: &mut Caller, entity: Option<Live>) -> ScriptResult<()> {
    let interface = interface(caller);
    (interface.selected, interface.summons) = (entity.map(|entity| entity.id), interface.summons + 1);
    Ok(())
}

fn speed(caller: &mut Caller) -> ScriptResult<u32> {
    Ok(interface(caller).speed())
}

fn set_speed(caller: &mut Caller, speed: u32) -> ScriptResult<()> {
    if speed > MAX_SPEED {
        return Err(Diagnostic::error(format!("the speed must be from 0 to {MAX_SPEED}, not {speed}")));
    }
    interface(caller).set_speed(speed);
    Ok(())
}

fn overlay(caller: &mut Caller) -> ScriptResult<Option<&'static str>> {
    Ok(interface(caller).overlay.map(|id| id.as_str()))
}

fn set_overlay(caller: &mut Caller, layer: Option<Text>) -> ScriptResult<()> {
    let definitions = caller.world.definitions();
    let (vocabulary, scope) = (&definitions.content().vocabulary, caller.scope());
    // Which kinds have an overlay is up to the mechanisms, so the name may be of any kind.
    let find = |name: Text| {
        let found = (0..vocabulary.kinds.len()).find_map(|kind| vocabulary.reference(scope, kind, &name).ok());
        found.map(|id| id.as_str().into()).ok_or_else(|| Diagnostic::error(format!("nothing is defined as `{name}`")))
    };
    interface(caller).overlay = layer.map(find).transpose()?;
    Ok(())
}
