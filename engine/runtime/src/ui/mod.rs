//! The player's side of a game: panels, the tool in hand, the selection and the speed. None of it is game state.
//!
//! `ui.lua` runs here, on the simulation thread between ticks. It reads the game and returns widgets as data, and
//! changes the game only by asking for a command.

mod controls;
mod widgets;

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use modstead_content::{Call, Entry, Node, Role, Symbol, Text, Value};

pub(crate) use widgets::PanelSource;
pub use widgets::{Anchor, Button, GraphNode, Label, Panel, TextStyle, Widget};

use crate::engine::EngineRef;
use crate::functions::{self, Running};
use crate::output::Reports;
use crate::script::{Callback, Scripts, start_frame};
use crate::view::{Scene, Snapshot};
use crate::{Context, Engine, GameWorld, Input, ObjectId};

/// The fastest that a player can run the game, as a multiple of normal speed.
pub const MAX_SPEED: u32 = 64;
/// A press may come from a snapshot this many frames old.
const KEPT_FRAMES: usize = 16;

/// Names a button in the frame that showed it, so that a late click cannot land on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PressId {
    frame: u64,
    button: usize,
}

/// What the interface wants done to the game.
pub(crate) enum Request {
    Command(Call),
    Save,
    Load,
}

/// A command that a click in the world will send, with the point and the rotation added to its argument.
struct Tool {
    owner: Text,
    command: Text,
    arg: Node,
}

#[derive(Resource, Default)]
pub(crate) struct Interface {
    /// 0 stands for normal speed.
    speed: u32,
    paused: bool,
    tool: Option<Tool>,
    pointer: Option<[f32; 2]>,
    rotation: u8,
    selected: Option<ObjectId>,
    summons: u64,
    overlay: Option<Symbol>,
    requests: Vec<Request>,
    frame: u64,
    /// True while a button's handler runs.
    pub is_pressing: bool,
}

impl Interface {
    pub(crate) fn speed(&self) -> u32 {
        if self.paused { 0 } else { self.speed.max(1) }
    }

    fn set_speed(&mut self, speed: u32) {
        self.paused = speed == 0;
        self.speed = if self.paused { self.speed } else { speed.min(MAX_SPEED) };
    }
}

/// The handlers of the last few frames' buttons, newest first. They go with the scripts that they belong to.
#[derive(Default)]
struct Buttons(VecDeque<Vec<Callback>>);

pub(crate) fn register(engine: &mut Engine) {
    engine.cache::<Interface>().on_content(|world| world.insert_non_send(Buttons::default()));
    widgets::register(engine);
    controls::register(engine);
}

/// Runs something that may look at the game but not change it, in the player's language.
fn displaying<T>(world: &mut World, body: impl FnOnce(&mut World) -> T) -> T {
    start_frame();
    Scripts::of(world).refresh_panels_storage();
    Running::with(world, |running| (running.read_only, running.displaying) = (true, true), body)
}

/// The tool's command at the pointer. It is checked each time, since a reload may have changed what it names.
fn aimed(world: &World) -> Option<Call> {
    let Interface { tool: Some(tool), pointer: Some([x, y]), rotation, .. } = world.resource() else { return None };
    let definitions = world.definitions();
    let scope = definitions.content().vocabulary.mods.scope(&tool.owner)?;
    functions::prepare(&definitions, scope, Role::Command, &tool.command, &at_point(&tool.arg, [*x, *y], *rotation))
        .ok()
}

fn at_point(arg: &Node, [x, y]: [f32; 2], rotation: u8) -> Node {
    let added =
        [("x", Value::Float(x.into())), ("y", Value::Float(y.into())), ("rotation", Value::Integer(rotation.into()))];
    let mut arg = arg.clone();
    arg.edit_entries(|entries| entries.extend(added.map(|(key, value)| Entry::new(key, value.into()))));
    arg
}

/// Acts on an input, and returns what it asks of the game.
pub(crate) fn handle(world: &mut World, input: Input) -> Vec<Request> {
    let tool_use = matches!(input, Input::Click(_)).then(|| aimed(world)).flatten();
    let interface = world.resource_mut::<Interface>().into_inner();
    match input {
        Input::Point(point) => interface.pointer = point,
        Input::Click(_) if interface.tool.is_some() => interface.requests.extend(tool_use.map(Request::Command)),
        Input::Click(object) => interface.selected = object,
        Input::Cancel if interface.tool.is_some() => interface.tool = None,
        Input::Cancel => interface.selected = None,
        Input::Rotate => interface.rotation = (interface.rotation + 1) % 4,
        Input::Speed(speed) => interface.set_speed(speed),
        Input::TogglePause => interface.paused = !interface.paused,
        Input::Save => interface.requests.push(Request::Save),
        Input::Load => interface.requests.push(Request::Load),
        Input::Press(id) => press(world, id),
        Input::Workbench(_) | Input::Quit => {}
    }
    std::mem::take(&mut world.resource_mut::<Interface>().requests)
}

fn press(world: &mut World, id: PressId) {
    let age = world.resource::<Interface>().frame.wrapping_sub(id.frame) as usize;
    let Some(handler) = world.non_send::<Buttons>().0.get(age).and_then(|frame| frame.get(id.button)).cloned() else {
        return;
    };
    world.resource_mut::<Interface>().is_pressing = true;
    displaying(world, |world| handler.call::<_, ()>(world, |_| Ok(())));
    world.resource_mut::<Interface>().is_pressing = false;
}

/// Everything that the window shows now. It takes the place of the last frame if that was never shown, so that a slow
/// window's clicks still find their buttons.
pub(crate) fn snapshot(world: &mut World, replaces_last: bool) -> Snapshot {
    let selected = world.resource::<Interface>().selected.filter(|id| world.find(*id).is_some());
    let mut interface = world.resource_mut::<Interface>();
    (interface.frame, interface.selected) = (interface.frame + u64::from(!replaces_last), selected);
    let (speed, mut scene) = (interface.speed(), Scene { wanted_overlay: interface.overlay, ..Scene::default() });
    let buttons = &mut world.non_send_mut::<Buttons>().into_inner().0;
    buttons.pop_front_if(|_| replaces_last);
    buttons.truncate(KEPT_FRAMES - 1);
    buttons.push_front(Vec::new());

    let engine = world.resource::<EngineRef>().0.clone();
    displaying(world, |world| {
        engine.views.iter().for_each(|publish| publish(world, &mut scene));
        let context = Context::of(world.player());
        let preview = aimed(world)
            .and_then(|call| engine.previews.get(&call.function)?(world, context, &call.arg))
            .map(|preview| {
                let reason = preview
                    .refusal
                    .as_ref()
                    .map(|reason| reason.render(world.resource(), &world.resource::<Reports>().language));
                (preview, reason)
            });
        let panels = Scripts::of(world).panels.iter().filter_map(|(id, source)| source.build(id, world)).collect();
        Snapshot {
            tick: world.tick(),
            speed,
            scene,
            panels,
            preview,
            selected,
            summons: world.resource::<Interface>().summons,
            repeats: world.resource::<Reports>().repeats().collect(),
        }
    })
}

impl crate::Game {
    /// What a window would show now.
    pub fn snapshot(&mut self) -> Snapshot {
        snapshot(self.world(), false)
    }
}
