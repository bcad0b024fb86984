//! A Rust declaration to a [`Type`], by way of the JSON Schema that schemars derives for it.

use std::sync::Arc;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value as Json;

use super::{Bounds, Field, MARKER, Record, Type};
use crate::names::qualify;
use crate::{ENGINE, Node, Role};

impl Type {
    /// The type that a Rust type deserializes from. Doc comments, defaults and ranges carry over.
    pub fn of<T: JsonSchema>() -> Self {
        let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
        convert(settings.into_generator().into_root_schema_for::<T>().as_value())
    }
}

fn convert(schema: &Json) -> Type {
    let each = |key: &str| schema[key].as_array().into_iter().flatten();
    if let Some(marker) = schema[MARKER].as_str() {
        return marked(marker, schema);
    }
    let alternatives: Vec<&Json> = each("anyOf").chain(each("oneOf")).filter(|one| one["type"] != "null").collect();
    let own_and_listed = alternatives.iter().copied().chain([schema]);
    let constants = own_and_listed.flat_map(|one| one["enum"].as_array().into_iter().flatten().chain(one.get("const")));
    let choices: Vec<Node> = constants.filter(|choice| !choice.is_null()).map(Node::of).collect();
    match alternatives[..] {
        [only] => return convert(only),
        _ if !choices.is_empty() => return Type::Choice(choices),
        [_, _, ..] => return Type::Either(alternatives.into_iter().map(convert).collect()),
        [] => {}
    }
    let bounds = |min: &str, max: &str| Bounds { min: schema[min].as_f64(), max: schema[max].as_f64() };
    match schema["type"].as_str().or_else(|| each("type").filter_map(Json::as_str).find(|name| *name != "null")) {
        Some("boolean") => Type::Boolean,
        Some("integer") => Type::Integer(within_format(bounds("minimum", "maximum"), &schema["format"])),
        Some("number") => Type::Number(bounds("minimum", "maximum")),
        Some("string") => Type::String,
        Some("array") => Type::List(Box::new(convert(&schema["items"])), bounds("minItems", "maxItems")),
        Some("object") if schema["additionalProperties"].is_object() => {
            let key = schema.get("propertyNames").map_or(Type::String, convert);
            Type::Map(Box::new(key), Box::new(convert(&schema["additionalProperties"])))
        }
        Some("object") => Type::Record(Arc::new(record(schema))),
        _ => Type::Any,
    }
}

fn marked(marker: &str, schema: &Json) -> Type {
    match marker {
        "reference" => Type::Reference(qualify(ENGINE, schema["kind"].as_str().unwrap_or_default())),
        "duration" => Type::Duration,
        "conditions" => Type::Hooks(Role::Condition),
        "effects" => Type::Hooks(Role::Effect),
        "color" => Type::Color,
        "asset" => Type::Asset,
        "faction" => Type::Object("Faction"),
        "entity" => Type::Object("Entity"),
        _ => Type::Any,
    }
}

/// schemars states the range of 8- and 16-bit integers only.
fn within_format(bounds: Bounds, format: &Json) -> Bounds {
    let (min, max) = match format.as_str() {
        Some("int32") => (Some(i32::MIN.into()), Some(i32::MAX.into())),
        Some("uint32") => (None, Some(u32::MAX.into())),
        _ => (None, None),
    };
    Bounds { min: bounds.min.or(min), max: bounds.max.or(max) }
}

fn record(schema: &Json) -> Record {
    let doc = |of: &Json| of["description"].as_str().unwrap_or_default().replace('\n', " ");
    let required = |name: &str| schema["required"].as_array().is_some_and(|all| all.iter().any(|one| one == name));
    let field = |(name, property): (&String, &Json)| Field {
        name: name.into(),
        doc: doc(property),
        ty: convert(property),
        default: property.get("default").filter(|default| !default.is_null()).map(shortest),
        required: required(name),
    };
    let fields = schema["properties"].as_object().into_iter().flatten().map(field).collect();
    Record { doc: doc(schema), fields, carrier: None }
}

/// An `f32` default such as 0.1 reaches JSON widened to 0.10000000149; authors should see what was declared.
fn shortest(default: &Json) -> Node {
    match default.as_f64() {
        Some(wide) if default.is_f64() && f64::from(wide as f32) == wide => {
            crate::Value::Float((wide as f32).to_string().parse().unwrap_or(wide)).into()
        }
        _ => Node::of(default),
    }
}
