//! The LuaLS definition file.

use std::fmt::Write;

use modstead_content::schema::{Field, Record, Type};
use modstead_content::{Vocabulary, short_name};

use crate::Engine;
use crate::script::Binding;

/// The names that the functions' signatures use.
const PREAMBLE: &str = include_str!("preamble.d.lua");

/// The LuaLS type of a value that a script writes, or else of one that it reads, which is in normal form.
pub(crate) fn lua_type(ty: &Type, written: bool) -> String {
    match ty {
        Type::Any => "any".into(),
        Type::Boolean => "boolean".into(),
        Type::Integer(_) => "integer".into(),
        Type::Number(_) => "number".into(),
        Type::String | Type::Color | Type::Asset | Type::Reference(_) => "string".into(),
        Type::Choice(choices) => choices.iter().map(ToString::to_string).collect::<Vec<_>>().join("|"),
        Type::Duration => if written { "Duration" } else { "integer" }.into(),
        Type::Object(class) => (*class).into(),
        Type::Hooks(_) => if written { "Hooks|table<string, any>" } else { "Hooks" }.into(),
        Type::List(item, _) if matches!(**item, Type::Choice(_) | Type::Either(_)) => {
            format!("({})[]", lua_type(item, written))
        }
        Type::List(item, _) => format!("{}[]", lua_type(item, written)),
        Type::Map(_, value) => format!("table<string, {}>", lua_type(value, written)),
        Type::Record(record) if record.fields.is_empty() => "table".into(),
        Type::Record(record) => {
            let field = |field: &Field| format!("{}: {}", key(field, written), lua_type(&field.ty, written));
            format!("{{ {} }}", record.fields.iter().map(field).collect::<Vec<_>>().join(", "))
        }
        Type::Either(types) => types.iter().map(|ty| lua_type(ty, written)).collect::<Vec<_>>().join("|"),
    }
}

fn key(field: &Field, written: bool) -> String {
    let is_there = field.required || (field.default.is_some() && !written);
    format!("{}{}", field.name, if is_there { "" } else { "?" })
}

fn class_name(group: &str, id: &str) -> String {
    format!("{group}.{}", short_name(id).replace(':', "."))
}

fn class(out: &mut String, name: &str, record: &Record) {
    writeln!(out, "\n---{}\n---@class {name}", record.doc).ok();
    for field in &record.fields {
        writeln!(
            out,
            "{}",
            format!("---@field {} {} {}", key(field, false), lua_type(&field.ty, false), field.doc).trim_end()
        )
        .ok();
    }
}

pub(super) fn library(engine: &Engine, vocabulary: &Vocabulary) -> String {
    let mut out = PREAMBLE.to_owned();
    for (id, component) in &vocabulary.components {
        class(&mut out, &class_name("Component", id), component.ty.as_record().expect("a component is a record"));
    }
    for (id, kind) in &vocabulary.kinds {
        class(&mut out, &class_name("Def", id), kind.record());
        for (component, _) in vocabulary
            .components
            .iter()
            .filter(|(name, component)| component.fits(id) && kind.record().field(short_name(name)).is_none())
        {
            let name = short_name(component);
            let key = if name.contains(':') { format!("[\"{name}\"]") } else { name.into() };
            writeln!(out, "---@field {key}? {}", class_name("Component", component)).ok();
        }
    }
    for (id, event) in &engine.events {
        class(&mut out, &class_name("Event", id), event.as_record().expect("an event is a record"));
    }
    // LuaLS has its own declarations of the standard library.
    for binding in engine.bindings.iter().filter(|binding| !binding.name.starts_with("math.")) {
        match binding.name {
            "game.def" => vocabulary.kinds.keys().for_each(|id| {
                let returns = [format!("{}?", class_name("Def", id))];
                function(
                    &mut out,
                    binding,
                    &[("kind", format!("\"{}\"", short_name(id))), ("id", "string".into())],
                    &returns,
                );
            }),
            "game.on" => engine.events.keys().for_each(|id| {
                let handler = format!("fun(event: {})", class_name("Event", id));
                function(&mut out, binding, &[("event", format!("\"{}\"", short_name(id))), ("handler", handler)], &[]);
            }),
            _ => {}
        }
        function(&mut out, binding, &binding.parameters, &binding.returns);
    }
    out
}

fn function(out: &mut String, binding: &Binding, parameters: &[(&str, String)], returns: &[String]) {
    writeln!(out, "\n---{}\n---\n---Use it {}.", binding.doc, binding.access.describe()).ok();
    for (name, ty) in parameters {
        let optional = ty == "any" || (ty.ends_with('?') && !ty.starts_with("fun"));
        writeln!(
            out,
            "---@param {name}{} {}",
            if optional { "?" } else { "" },
            if optional { ty.trim_end_matches('?') } else { ty }
        )
        .ok();
    }
    out.extend(returns.iter().map(|ty| format!("---@return {ty}\n")));
    let names: Vec<&str> = parameters.iter().map(|(name, _)| *name).collect();
    writeln!(out, "function {}({}) end", binding.name, names.join(", ")).ok();
}
