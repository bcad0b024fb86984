//! Panels and widgets as data, and the Lua functions that make them. A mod's text is only ever text.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use mlua::Value;
use modstead_content::{Color, Diagnostic, Text, owner_of};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Buttons, Interface, PressId};
use crate::script::{Callback, Registered, Vm, mismatch};
use crate::{Access, Caller, Data, Engine, FromScript, Input, Message, ScriptResult, ToScript};

/// The most widgets in one panel, counting a shared one each time it is used.
const MAX_WIDGETS: usize = 10_000;
const MAX_DEPTH: usize = 24;
/// Longer text is cut, as laying it out would stall the window.
const MAX_CHARACTERS: usize = 2000;

/// One of the mods' panels.
#[derive(Debug)]
pub struct Panel {
    /// Its full id.
    pub id: Text,
    /// Its heading, in the player's language.
    pub title: Option<String>,
    /// Where it goes.
    pub anchor: Anchor,
    /// What it shows.
    pub content: Arc<Widget>,
}

/// Where a panel goes. Panels with the same anchor stack in the order they were registered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    /// A bar across the top.
    Top,
    /// A column at the left.
    #[default]
    Left,
    /// A column at the right.
    Right,
    /// A bar across the bottom.
    Bottom,
    /// A window in the middle.
    Center,
    /// A window that the player can drag.
    Floating,
}

/// A piece of a panel.
#[derive(Debug)]
pub enum Widget {
    /// Text.
    Label(String, Label),
    /// Text to click, and the input that a click is.
    Button(String, Button, Input),
    /// A bar filled to a fraction, with text on it.
    Progress(f32, String, Label),
    /// A small square of colour.
    Swatch(Color),
    /// A line between widgets.
    Separator,
    /// Widgets from left to right.
    Row(Vec<Arc<Widget>>),
    /// Widgets from top to bottom.
    Column(Vec<Arc<Widget>>),
    /// Widgets in rows of so many aligned columns.
    Grid(usize, Vec<Arc<Widget>>),
    /// Boxes joined by lines, each to the right of those it comes after.
    Graph(Vec<GraphNode>),
}

/// How text stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is its name")]
pub enum TextStyle {
    #[default]
    Normal,
    Heading,
    Strong,
    Weak,
    Good,
    Bad,
}

/// A label's options.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Label {
    /// How it stands out.
    #[serde(default)]
    pub style: TextStyle,
    /// Shown while the pointer rests on it.
    pub tip: Option<String>,
}

/// A button's options.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Button {
    /// Greys it out.
    #[serde(default)]
    pub disabled: bool,
    /// Shows it as the current choice.
    #[serde(default)]
    pub selected: bool,
    /// Shown while the pointer rests on it.
    pub tip: Option<String>,
}

/// One box of a [`Widget::Graph`].
#[derive(Debug)]
pub struct GraphNode {
    /// The positions of the boxes that it comes after.
    pub after: Vec<usize>,
    /// What it shows.
    pub content: Arc<Widget>,
}

/// A widget in a script's hands, with its size so far.
#[derive(Clone)]
struct Built {
    widget: Arc<Widget>,
    count: usize,
    depth: usize,
}

impl Built {
    fn leaf(widget: Widget) -> ScriptResult<Self> {
        Self::around(&[], widget)
    }

    fn around(children: &[Self], widget: Widget) -> ScriptResult<Self> {
        let count = 1 + children.iter().map(|child| child.count).sum::<usize>();
        let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
        if count > MAX_WIDGETS || depth > MAX_DEPTH {
            return Err(Diagnostic::error(format!("a panel may have {MAX_WIDGETS} widgets, nested {MAX_DEPTH} deep")));
        }
        Ok(Self { widget: Arc::new(widget), count, depth })
    }

    fn of(value: &Value, name: &str) -> ScriptResult<Self> {
        let built = value.as_userdata().and_then(|data| data.borrow::<Self>().ok());
        built.map(|built| built.clone()).ok_or_else(|| mismatch(value, name, "a widget, such as `ui.label` makes"))
    }
}

impl ToScript for Built {
    type Values = Value;

    fn lua_types() -> Vec<String> {
        vec!["Widget".into()]
    }

    fn to_script(self, vm: &Vm) -> mlua::Result<Value> {
        vm.lua.create_any_userdata(self).map(Value::UserData)
    }
}

/// Widgets in a list, where `false` stands for one that is left out.
struct Children(Vec<Built>);

impl Children {
    fn group(self, make: impl FnOnce(Vec<Arc<Widget>>) -> Widget) -> ScriptResult<Built> {
        Built::around(&self.0, make(self.0.iter().map(|child| child.widget.clone()).collect()))
    }
}

impl FromScript for Children {
    fn lua_type() -> String {
        "(Widget|false)[]".into()
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        let table = mlua::Table::from_script(value, name, caller)?;
        let values =
            (1..=table.raw_len().min(MAX_WIDGETS + 1)).map(|index| table.raw_get::<Value>(index).unwrap_or_default());
        let shown = values.filter(|value| !matches!(value, Value::Nil | Value::Boolean(false)));
        shown.map(|value| Built::of(&value, name)).collect::<Result<_, _>>().map(Self)
    }
}

/// Text to show: a string or a number.
struct Words(String);

impl FromScript for Words {
    fn lua_type() -> String {
        "string|number".into()
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        caller.charge(200);
        let text =
            caller.vm.lua.coerce_string(value.clone()).ok().flatten().ok_or_else(|| mismatch(&value, name, "text"))?;
        let bytes = text.as_bytes();
        Ok(Self(shortened(&String::from_utf8_lossy(&bytes[..bytes.len().min(4 * MAX_CHARACTERS)]))))
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(MAX_CHARACTERS).collect()
}

#[derive(Deserialize, JsonSchema)]
struct PanelOptions {
    /// A heading, as `game.text` takes it.
    title: Option<String>,
    #[serde(default)]
    anchor: Anchor,
}

/// A panel as `ui.lua` registered it.
pub(crate) struct PanelSource {
    options: PanelOptions,
    body: Callback,
}

impl PanelSource {
    pub(super) fn build(&self, id: &Text, world: &mut World) -> Option<Panel> {
        let vm = &self.body.vm;
        let content = vm.attempt(world, &self.body.label, || match self.body.function.call::<Value>(())? {
            Value::Nil | Value::Boolean(false) => Ok(None),
            widget => {
                Built::of(&widget, &format!("the result of the panel {id}")).map(Some).map_err(mlua::Error::external)
            }
        })??;
        let words = |title: &String| Message::of_mod(self.body.owner(), title, Default::default()).for_script(world);
        Some(Panel {
            id: id.clone(),
            title: self.options.title.as_ref().map(words),
            anchor: self.options.anchor,
            content: content.widget,
        })
    }
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .function(
            "ui.panel(name, options, body: fun(): Widget?)",
            Access::Panel,
            "Registers a panel, or with another mod's full id replaces that. `body` runs for each frame and returns \
             what the panel shows, or nil to hide it.",
            panel,
        )
        .function("ui.label(text, options)", Access::Show, "Text.", label)
        .function("ui.button(text, on_press: fun(), options)", Access::Show, "Text to click.", button)
        .function(
            "ui.progress(fraction, text, options)",
            Access::Show,
            "A bar filled from 0 to 1. The styles `good` and `bad` colour it.",
            |_: &mut Caller, fraction: f64, text: Option<Words>, options: Option<Data<Label>>| {
                Built::leaf(Widget::Progress(
                    fraction.clamp(0.0, 1.0) as f32,
                    text.map(|text| text.0).unwrap_or_default(),
                    Label::given(options),
                ))
            },
        )
        .function(
            "ui.swatch(color)",
            Access::Show,
            "A small square of colour.",
            |_: &mut Caller, color: Data<Color>| Built::leaf(Widget::Swatch(color.0)),
        )
        .function("ui.separator()", Access::Show, "A line between widgets.", |_: &mut Caller| {
            Built::leaf(Widget::Separator)
        })
        .function(
            "ui.row(widgets)",
            Access::Show,
            "Widgets from left to right. `false` leaves one out.",
            |_: &mut Caller, all: Children| all.group(Widget::Row),
        )
        .function("ui.column(widgets)", Access::Show, "Widgets from top to bottom.", |_: &mut Caller, all: Children| {
            all.group(Widget::Column)
        })
        .function(
            "ui.grid(columns, widgets)",
            Access::Show,
            "Widgets in aligned columns.",
            |_: &mut Caller, columns: u32, all: Children| {
                all.group(|widgets| Widget::Grid(columns.max(1) as usize, widgets))
            },
        )
        .function(
            "ui.graph(boxes: { id: string, after: string[]?, content: Widget }[])",
            Access::Show,
            "Boxes joined by lines, each to the right of those that it comes after.",
            graph,
        );
}

fn panel(caller: &mut Caller, name: Text, options: Data<PanelOptions>, body: Callback) -> ScriptResult<()> {
    let scope = caller.scope();
    let panels = &mut Registered::of(caller.world).panels;
    let id = match owner_of(&name) {
        Some(owner) if owner != scope.id => scope.resolve("panel", &name, panels).map(|_| name)?,
        _ => Some(scope.declare(&name)?)
            .filter(|id| !panels.contains_key(id))
            .ok_or_else(|| Diagnostic::error(format!("the panel `{name}` is registered twice")))?,
    };
    let body = Callback { label: format!("panel {id}").into(), ..body };
    panels.insert(id, PanelSource { options: options.0, body });
    Ok(())
}

fn label(_: &mut Caller, text: Words, options: Option<Data<Label>>) -> ScriptResult<Built> {
    Built::leaf(Widget::Label(text.0, Label::given(options)))
}

impl Label {
    fn given(options: Option<Data<Self>>) -> Self {
        let options = options.map(|options| options.0).unwrap_or_default();
        Self { tip: options.tip.as_deref().map(shortened), ..options }
    }
}

fn button(caller: &mut Caller, text: Words, on_press: Callback, options: Option<Data<Button>>) -> ScriptResult<Built> {
    let (frame, options) =
        (caller.world.resource::<Interface>().frame, options.map(|options| options.0).unwrap_or_default());
    let mut buttons = caller.world.non_send_mut::<Buttons>();
    let handlers = buttons.0.front_mut().filter(|handlers| handlers.len() < MAX_WIDGETS);
    let handlers = handlers.ok_or_else(|| Diagnostic::error(format!("a frame may have {MAX_WIDGETS} buttons")))?;
    handlers.push(on_press);
    let options = Button { tip: options.tip.as_deref().map(shortened), ..options };
    Built::leaf(Widget::Button(text.0, options, Input::Press(PressId { frame, button: handlers.len() - 1 })))
}

fn graph(caller: &mut Caller, boxes: mlua::Table) -> ScriptResult<Built> {
    let (mut ids, mut links, mut contents) = (indexmap::IndexMap::new(), Vec::new(), Vec::new());
    for entry in boxes.sequence_values::<Value>().flatten().take(MAX_WIDGETS + 1) {
        let entry = mlua::Table::from_script(entry, "boxes", caller)?;
        let field = |key: &str| entry.raw_get::<Value>(key).unwrap_or_default();
        ids.insert(Text::from_script(field("id"), "id", caller)?, contents.len());
        links.push(
            Option::<Data<Vec<String>>>::from_script(field("after"), "after", caller)?
                .map(|after| after.0)
                .unwrap_or_default(),
        );
        contents.push(Built::of(&field("content"), "content")?);
    }
    let node = |(after, content): (Vec<String>, &Built)| GraphNode {
        after: after.iter().filter_map(|id| ids.get(id.as_str()).copied()).collect(),
        content: content.widget.clone(),
    };
    Built::around(&contents, Widget::Graph(links.into_iter().zip(&contents).map(node).collect()))
}
