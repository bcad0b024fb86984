//! Plain data between Lua and the value tree, and handles to game objects.

use mlua::{Table, Value as Lua};
use modstead_content::{Diagnostic, Entry, Node, Origin, Text, Value};

use super::{ScriptResult, Vm, budget};
use crate::ObjectId;

const MAX_DEPTH: usize = 64;
/// The most values in one argument. Shared tables count each time they are met.
const MAX_VALUES: usize = 1_000_000;
const MAX_STRING_BYTES: usize = 1 << 20;

/// What a script holds for an object.
pub(super) struct Handle(pub ObjectId);

pub(super) fn object_id(value: &Lua) -> Option<ObjectId> {
    Some(value.as_userdata()?.borrow::<Handle>().ok()?.0)
}

impl Vm {
    /// The handle for an object. It is the same value for as long as the script keeps it.
    pub(crate) fn handle(&self, id: ObjectId) -> mlua::Result<Lua> {
        let mut handle: Lua = self.handles.raw_get(id.0)?;
        if handle.is_nil() {
            handle = Lua::UserData(self.lua.create_any_userdata(Handle(id))?);
            self.handles.raw_set(id.0, &handle)?;
        }
        Ok(handle)
    }

    /// A tree as a Lua value.
    pub(crate) fn value(&self, node: &Node) -> mlua::Result<Lua> {
        self.build(node, false)
    }

    pub(super) fn build(&self, node: &Node, read_only: bool) -> mlua::Result<Lua> {
        budget::charge(1);
        let table = match &node.value {
            Value::Nil | Value::Invalid => return Ok(Lua::Nil),
            Value::Bool(truth) => return Ok(Lua::Boolean(*truth)),
            Value::Integer(number) => return Ok(Lua::Number(*number as f64)),
            Value::Float(number) | Value::Computed(number) => return Ok(Lua::Number(*number)),
            Value::String(text) => return self.lua.create_string(text.as_str()).map(Lua::String),
            Value::Object(id) => return self.handle(ObjectId(*id)),
            Value::List(items) => self.lua.create_table_with_capacity(items.len(), 0)?,
            Value::Table(entries) => self.lua.create_table_with_capacity(0, entries.len())?,
        };
        for (index, item) in node.items().iter().enumerate() {
            table.raw_seti(index + 1, self.build(item, read_only)?)?;
        }
        for entry in node.entries() {
            table.raw_set(entry.key.as_str(), self.build(&entry.node, read_only)?)?;
        }
        table.set_readonly(read_only);
        Ok(Lua::Table(table))
    }
}

/// A Lua value as a tree, every part of which is blamed on `origin`. Keys are sorted, as Lua keeps no order.
pub(super) fn to_node(value: &Lua, name: &str, origin: &Origin) -> ScriptResult<Node> {
    let mut reader = Reader { origin, left: MAX_VALUES, lenient: false };
    reader.read(value, 0).map_err(|(path, cause)| Diagnostic::error(format!("`{name}{path}` {cause}")))
}

/// A Lua value as JSON, for a person to read: what JSON cannot hold is described instead.
pub(super) fn to_json(value: &Lua) -> ScriptResult<serde_json::Value> {
    let node = Reader { origin: &Origin::default(), left: usize::MAX >> 40, lenient: true }.read(value, 0);
    Ok(serde_json::json!(node.map_err(|(_, cause)| Diagnostic::error(format!("the result {cause}")))?))
}

/// A Lua value in words, cut short if it is large.
pub(crate) fn describe_value(value: &Lua) -> String {
    let read = || Reader { origin: &Origin::default(), left: 2000, lenient: true }.read(value, 0);
    match budget::uncharged(read) {
        Ok(Node { value: Value::Nil, .. }) => "nil".into(),
        Ok(node) => node.to_string(),
        Err(_) => format!("a large {}", value.type_name()),
    }
}

/// Where in the value it went wrong, and how.
type Fault = (String, String);

fn fault(cause: impl ToString) -> Fault {
    (String::new(), cause.to_string())
}

struct Reader<'a> {
    origin: &'a Origin,
    left: usize,
    lenient: bool,
}

impl Reader<'_> {
    fn read(&mut self, value: &Lua, depth: usize) -> Result<Node, Fault> {
        budget::charge(8);
        self.left = self.left.checked_sub(1).ok_or_else(|| fault("holds too many values"))?;
        let value = match value {
            Lua::Nil => Value::Nil,
            Lua::Boolean(truth) => Value::Bool(*truth),
            Lua::Integer(number) => Value::Integer(*number),
            Lua::Number(number) => Value::Float(*number),
            Lua::String(text) => Value::String(self.text(text)?),
            Lua::Table(_) if depth >= MAX_DEPTH => {
                return Err(fault(format!("holds itself, or nests over {MAX_DEPTH} deep")));
            }
            Lua::Table(table) => self.table(table, depth)?,
            other if let Some(id) = object_id(other) => Value::Object(id.0),
            other if self.lenient => Value::String(format!("<{}>", other.type_name()).into()),
            other => return Err(fault(format!("is a {}, which is not plain data", other.type_name()))),
        };
        Ok(Node::new(value, self.origin))
    }

    fn text(&mut self, text: &mlua::LuaString) -> Result<Text, Fault> {
        let bytes = text.as_bytes();
        self.left = self.left.saturating_sub(bytes.len() / 64);
        budget::charge(bytes.len() as u64 / 16);
        match str::from_utf8(&bytes) {
            _ if self.lenient => Ok(String::from_utf8_lossy(&bytes).into()),
            Ok(text) if text.len() <= MAX_STRING_BYTES => Ok(text.into()),
            Ok(_) => Err(fault(format!("is over {} MiB long", MAX_STRING_BYTES >> 20))),
            Err(_) => Err(fault("is not UTF-8 text")),
        }
    }

    fn table(&mut self, table: &Table, depth: usize) -> Result<Value, Fault> {
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        let mut add = |key: Lua, value: Lua| {
            let name = match &key {
                Lua::String(name) => Ok(self.text(name)?),
                Lua::Integer(index @ 1..) => Err(*index as usize),
                other if self.lenient => Ok(self.read(other, depth + 1)?.to_string().into()),
                other => return Err(fault(format!("has a key that is a {}", other.type_name()))),
            };
            let node = self.read(&value, depth + 1).map_err(|(path, cause)| match &name {
                _ if path.len() > 60 => (path, cause),
                Ok(name) => (format!(".{name}{path}"), cause),
                Err(index) => (format!("[{index}]{path}"), cause),
            })?;
            match name {
                Ok(name) => entries.push(Entry::new(name, node)),
                Err(index) => items.push((index, node)),
            }
            Ok(())
        };
        let mut outcome = Ok(());
        let walked = table.for_each(|key, value| {
            outcome = add(key, value);
            if outcome.is_ok() { Ok(()) } else { Err(mlua::Error::CallbackDestructed) }
        });
        outcome.and(walked.map_err(fault))?;
        items.sort_unstable_by_key(|(index, _)| *index);
        let length = items.last().map_or(0, |(index, _)| *index);
        if entries.is_empty() && (length == items.len() || (self.lenient && length <= 2 * items.len() + 8)) {
            let mut list = vec![Node::default(); length];
            items.into_iter().for_each(|(index, node)| list[index - 1] = node);
            return Ok(Value::List(list.into()));
        } else if !items.is_empty() && !self.lenient {
            return Err(fault(if entries.is_empty() {
                "is a list with a gap"
            } else {
                "mixes a list with named keys"
            }));
        }
        entries.extend(items.into_iter().map(|(index, node)| Entry::new(index.to_string(), node)));
        entries.sort_unstable_by(|one, other| one.key.cmp(&other.key));
        Ok(Value::Table(entries.into()))
    }
}
