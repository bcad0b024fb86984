//! The Rust types that engine functions take and return, each with its check and its LuaLS type.

use bevy_ecs::prelude::*;
use mlua::{IntoLua, IntoLuaMulti, Value};
use modstead_content::schema::Type;
use modstead_content::{Checker, Diagnostic, Duration, Id, IdMap, Kind, Node, OrderedMap, Origin, Text};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::shortcut::{Given, Plain, Plains};
use super::values::{object_id, to_node};
use super::{Callback, Caller, ScriptResult, Vm};
use crate::generate::lua_type;
use crate::{Context, DefinitionId, Definitions, EntityId, Faction, FactionId, GameWorld, Message, ObjectId, Outcome};

/// A type that an engine function can take from Lua.
pub trait FromScript: Sized {
    /// Its LuaLS type.
    fn lua_type() -> String;

    /// Checks and converts the argument called `name`.
    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self>;

    /// Whether [`FromScript::from_plain`] ever succeeds.
    #[doc(hidden)]
    const IS_PLAIN: bool = false;
    /// The same as [`FromScript::from_script`], where that is quickly done and succeeds.
    #[doc(hidden)]
    fn from_plain(_: Given, _: &Vm) -> Option<Self> {
        None
    }
}

/// A type that an engine function can return to Lua.
pub trait ToScript {
    /// The values that Lua gets.
    type Values: IntoLuaMulti;

    /// Their LuaLS types.
    fn lua_types() -> Vec<String>;

    /// Converts it.
    fn to_script(self, vm: &Vm) -> mlua::Result<Self::Values>;

    /// Whether [`ToScript::to_plain`] may be used.
    #[doc(hidden)]
    const IS_PLAIN: bool = false;
    /// The same as [`ToScript::to_script`], without the VM.
    #[doc(hidden)]
    fn to_plain(&self) -> Plains {
        [None; 2]
    }
}

pub(crate) fn mismatch(value: &Value, name: &str, expected: &str) -> Diagnostic {
    let found = match value {
        Value::Nil => "nil".into(),
        Value::Table(_) => "a table".into(),
        other => to_node(other, name, &Origin::default())
            .map_or_else(|_| format!("a {}", other.type_name()), |node| node.describe()),
    };
    let error = Diagnostic::error(format!("`{name}` must be {expected}, not {found}"));
    if name == "self" { error.help("call a method with a colon, as in `faction:currency()`") } else { error }
}

macro_rules! from_script {
    ($type:ty, $lua:literal, $expected:literal, |$value:ident| $convert:expr $(, $given:pat => $plain:expr)?) => {
        impl FromScript for $type {
            $(const IS_PLAIN: bool = true;

            #[inline]
            fn from_plain(given: Given, _: &Vm) -> Option<Self> {
                if let $given = given { $plain } else { None }
            })?

            fn lua_type() -> String {
                $lua.into()
            }

            fn from_script(value: Value, name: &str, _: &mut Caller<'_>) -> ScriptResult<Self> {
                let $value = &value;
                $convert.ok_or_else(|| mismatch(&value, name, $expected))
            }
        }
    };
}

fn number(value: &Value) -> Option<f64> {
    value.as_integer().map(|whole| whole as f64).or(value.as_number())
}

#[inline]
fn finite(number: f64) -> Option<f64> {
    number.is_finite().then_some(number)
}

#[inline]
fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    (number as i64 as f64 == number && number.abs() <= (1u64 << 53) as f64).then(|| (number as i64).try_into().ok())?
}

from_script!(bool, "boolean", "true or false", |value| value.as_boolean(), Given::Bool(truth) => Some(truth));
from_script!(f64, "number", "a finite number", |value| number(value).and_then(finite), Given::Number(it) => finite(it));
from_script!(i64, "integer", "a whole number", |value| number(value).and_then(whole), Given::Number(it) => whole(it));
from_script!(
    u32, "integer", "a whole number from 0 to 4294967295",
    |value| number(value).and_then(whole), Given::Number(it) => whole(it)
);
from_script!(ObjectId, "Object", "a game object", |value| object_id(value));
from_script!(Value, "any", "a value", |value| Some(value.clone()));
from_script!(mlua::Table, "table", "a table", |value| value.as_table().cloned());
from_script!(Text, "string", "text of up to 64 KiB", |value| {
    value
        .as_string()
        .and_then(|text| text.to_str().ok())
        .filter(|text| text.len() <= 1 << 16)
        .map(|text| Text::new(&*text))
});

impl<T: FromScript> FromScript for Option<T> {
    const IS_PLAIN: bool = T::IS_PLAIN;

    fn from_plain(given: Given, vm: &Vm) -> Option<Self> {
        if let Given::Nil = given { Some(None) } else { T::from_plain(given, vm).map(Some) }
    }

    fn lua_type() -> String {
        format!("{}?", T::lua_type())
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        if value.is_nil() { Ok(None) } else { T::from_script(value, name, caller).map(Some) }
    }
}

impl FromScript for Node {
    fn lua_type() -> String {
        "any".into()
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        // What a load keeps must remember its line. What play keeps must not, or it would hold an old load's text.
        to_node(&value, name, &if caller.vm.loading.get() { caller.vm.origin() } else { Origin::default() })
    }
}

impl FromScript for Callback {
    fn lua_type() -> String {
        "function".into()
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        let function = value.as_function().ok_or_else(|| mismatch(&value, name, "a function"))?;
        // The engine keeps it, and mlua can hold only so many.
        caller.charge(1000);
        Ok(Self { vm: caller.vm.clone(), function: function.clone(), label: name.into() })
    }
}

impl<K: Kind> FromScript for Id<K> {
    const IS_PLAIN: bool = true;

    fn from_plain(given: Given, vm: &Vm) -> Option<Self> {
        if let Given::String(address) = given { vm.names.known(K::NAME, address).map(Id::from) } else { None }
    }

    fn lua_type() -> String {
        "string".into()
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        let (text, vm) = (value.as_string().ok_or_else(|| mismatch(&value, name, "text"))?, caller.vm);
        let resolve = || {
            let (written, definitions) = (Text::from_script(value.clone(), name, caller)?, caller.world.definitions());
            let kind =
                definitions.content().engine_kind(K::NAME).expect("a mechanism registers the kinds that it takes");
            caller.warn_if_outdated(kind, &written);
            definitions.content().vocabulary.reference(caller.scope(), kind, &written).map(|id| id.as_str().into())
        };
        vm.names.get(K::NAME, text, resolve).map(Id::from)
    }
}

/// Any type with a schema, as an argument or a result. An argument is checked as content is.
pub struct Data<T>(pub T);

impl<T: DeserializeOwned + JsonSchema + 'static> FromScript for Data<T> {
    fn lua_type() -> String {
        lua_type(&Type::of::<T>(), true)
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        thread_local! {
            static TYPES: std::cell::RefCell<OrderedMap<std::any::TypeId, Type>> = Default::default();
        }
        let ty = TYPES
            .with_borrow_mut(|types| types.entry(std::any::TypeId::of::<T>()).or_insert_with(Type::of::<T>).clone());
        let (node, definitions) = (to_node(&value, name, &Origin::default())?, caller.world.resource::<Definitions>());
        let checked = Checker::new(&definitions.content().vocabulary, caller.scope()).check_one(&node, &ty, name)?;
        checked.to().map(Self).map_err(|error| Diagnostic::error(format!("`{name}` cannot be read: {error}")))
    }
}

impl FromScript for Duration {
    fn lua_type() -> String {
        "Duration".into()
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        Data::from_script(value, name, caller).map(|Data(duration)| duration)
    }
}

fn live(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<(ObjectId, Entity)> {
    let id = ObjectId::from_script(value, name, caller)?;
    let gone =
        || Diagnostic::error(format!("object {} no longer exists, or is parked", id.0)).help("ask `:exists()` first");
    Ok((id, caller.world.find(id).ok_or_else(gone)?))
}

/// An argument that must be an entity that exists.
#[derive(Clone, Copy)]
pub struct Live {
    /// Its saved id.
    pub id: ObjectId,
    /// Its entity in the world.
    pub entity: Entity,
    /// What it was made from.
    pub definition: DefinitionId,
}

impl FromScript for Live {
    fn lua_type() -> String {
        "Entity".into()
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        let (id, entity) = live(value, name, caller)?;
        let definition = caller
            .world
            .get(entity)
            .ok_or_else(|| Diagnostic::error(format!("`{name}` must be an entity, not a faction")))?;
        Ok(Self { id, entity, definition: *definition })
    }
}

/// An argument that must be a faction.
#[derive(Clone, Copy)]
pub struct LiveFaction {
    /// Its saved id.
    pub id: ObjectId,
    /// Its entity in the world.
    pub entity: Entity,
}

impl FromScript for LiveFaction {
    fn lua_type() -> String {
        "Faction".into()
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        let (id, entity) = live(value, name, caller)?;
        caller
            .world
            .get::<Faction>(entity)
            .ok_or_else(|| Diagnostic::error(format!("`{name}` must be a faction, not an entity")))?;
        Ok(Self { id, entity })
    }
}

impl FromScript for Context {
    fn lua_type() -> String {
        "{ faction: Faction?, entity: Entity? }".into()
    }

    fn from_script(value: Value, name: &str, caller: &mut Caller<'_>) -> ScriptResult<Self> {
        let table = mlua::Table::from_script(value, name, caller)?;
        let field = |key: &str| table.raw_get(key).unwrap_or_default();
        let faction = Option::<LiveFaction>::from_script(field("faction"), "ctx.faction", caller)?;
        let entity = Option::<ObjectId>::from_script(field("entity"), "ctx.entity", caller)?;
        let owner = entity.and_then(|id| caller.world.find(id)).map(|entity| caller.world.context_of(entity).faction);
        Ok(Self {
            faction: faction.map(|faction| faction.id).or(owner).unwrap_or_else(|| caller.world.player()),
            entity,
        })
    }
}

macro_rules! to_script {
    ([$($generics:tt)*] $type:ty, $lua:expr, |$value:ident, $vm:ident| $convert:expr $(, plain if $is_plain:expr => $plain:expr)?) => {
        impl<$($generics)*> ToScript for $type {
            type Values = Value;

            $(const IS_PLAIN: bool = $is_plain;

            #[inline]
            fn to_plain(&self) -> Plains {
                let $value = self;
                [Some($plain), None]
            })?

            fn lua_types() -> Vec<String> {
                vec![$lua.into()]
            }

            fn to_script(self, $vm: &Vm) -> mlua::Result<Value> {
                let $value = self;
                $convert
            }
        }
    };
}

fn only<T: ToScript>() -> String {
    T::lua_types().concat()
}

to_script!([] bool, "boolean", |truth, vm| truth.into_lua(&vm.lua), plain if true => Plain::Bool(*truth));
to_script!([] i64, "integer", |number, vm| (number as f64).into_lua(&vm.lua), plain if true => Plain::Number(*number as f64));
to_script!([] u32, "integer", |number, vm| f64::from(number).into_lua(&vm.lua), plain if true => Plain::Number((*number).into()));
to_script!([] f64, "number", |number, vm| number.into_lua(&vm.lua), plain if true => Plain::Number(*number));
to_script!([] String, "string", |text, vm| text.into_lua(&vm.lua));
to_script!([] &'static str, "string", |text, vm| text.into_lua(&vm.lua), plain if true => Plain::Name(text));
to_script!([] Text, "string", |text, vm| text.as_str().into_lua(&vm.lua));
to_script!([] Value, "any", |value, _vm| Ok(value));
to_script!([] Node, "any", |node, vm| vm.value(&node));
to_script!([] EntityId, "Entity", |id, vm| vm.handle(id.0));
to_script!([] FactionId, "Faction", |id, vm| vm.handle(id.0));
to_script!([K] Id<K>, "string", |id, vm| id.as_str().into_lua(&vm.lua), plain if true => Plain::Name(id.as_str()));
to_script!([T: Serialize + JsonSchema] Data<T>, lua_type(&Type::of::<T>(), false), |data, vm| vm.value(&Node::of(&data.0)));
to_script!([T: ToScript<Values = Value>] Option<T>, format!("{}?", only::<T>()), |value, vm| {
    value.map_or(Ok(Value::Nil), |value| value.to_script(vm))
}, plain if T::IS_PLAIN => value.as_ref().and_then(|value| value.to_plain()[0]).unwrap_or(Plain::Nil));
to_script!([T: ToScript<Values = Value>] Vec<T>, format!("{}[]", only::<T>()), |items, vm| {
    let table = vm.lua.create_table_with_capacity(items.len(), 0)?;
    items.into_iter().try_for_each(|item| table.raw_push(item.to_script(vm)?))?;
    Ok(Value::Table(table))
});
to_script!([K, T: ToScript<Values = Value>] IdMap<K, T>, format!("table<string, {}>", only::<T>()), |map, vm| {
    let table = vm.lua.create_table()?;
    map.0.into_iter().try_for_each(|(id, value)| table.raw_set(id.as_str(), value.to_script(vm)?))?;
    Ok(Value::Table(table))
});
to_script!([] Context, "Context", |context, vm| {
    let table = vm.lua.create_table_with_capacity(0, 2)?;
    table.raw_set("faction", vm.handle(context.faction)?)?;
    table.raw_set("entity", context.entity.map(EntityId).to_script(vm)?)?;
    Ok(Value::Table(table))
});

impl ToScript for () {
    type Values = ();
    const IS_PLAIN: bool = true;

    fn lua_types() -> Vec<String> {
        Vec::new()
    }

    fn to_script(self, _: &Vm) -> mlua::Result<()> {
        Ok(())
    }
}

impl<A: ToScript<Values = Value>, B: ToScript<Values = Value>> ToScript for (A, B) {
    type Values = (Value, Value);
    const IS_PLAIN: bool = A::IS_PLAIN && B::IS_PLAIN;

    fn to_plain(&self) -> Plains {
        [self.0.to_plain()[0], self.1.to_plain()[0]]
    }

    fn lua_types() -> Vec<String> {
        vec![only::<A>(), only::<B>()]
    }

    fn to_script(self, vm: &Vm) -> mlua::Result<Self::Values> {
        Ok((self.0.to_script(vm)?, self.1.to_script(vm)?))
    }
}

/// Lua's way to succeed or give a reason: `true`, or `false, "why"`.
impl ToScript for Result<(), String> {
    type Values = mlua::Variadic<Value>;

    fn lua_types() -> Vec<String> {
        vec!["boolean".into(), "string?".into()]
    }

    fn to_script(self, vm: &Vm) -> mlua::Result<Self::Values> {
        let reason = self.err().map(|reason| reason.into_lua(&vm.lua)).transpose()?;
        Ok([Value::Boolean(reason.is_none())].into_iter().chain(reason).collect())
    }
}

impl Caller<'_> {
    /// Warns, at the running line, of a name that a migration has renamed.
    pub(super) fn warn_if_outdated(&mut self, kind: usize, name: &str) {
        if let Some(warning) =
            self.world.resource::<Definitions>().content().vocabulary.outdated(self.scope(), kind, name)
        {
            self.world.resource_mut::<crate::output::Reports>().problem(warning.at(&self.vm.origin()));
        }
    }

    /// A message in words for the script.
    pub fn words(&self, message: &Message) -> String {
        message.for_script(self.world)
    }

    /// An outcome as a script gets it: `true`, or `false` and the reason in words.
    pub fn verdict(&self, outcome: Outcome) -> ScriptResult<Result<(), String>> {
        Ok(outcome.map_err(|reason| self.words(&reason)))
    }
}
