//! A [`Type`] to the JSON Schema that editors read. It is draft 7, which Taplo supports.

use serde_json::{Map, Value as Json, json};

use super::{Bounds, Record, Type};
use crate::names::local_name;
use crate::{Role, Vocabulary, short_name};

const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

/// The schema of a file that holds one value of a type, such as a manifest.
pub fn file_schema(title: &str, ty: &Type) -> Json {
    merged(json!({ "$schema": DRAFT, "title": title }), schema(ty, true))
}

/// The schema of `content/**/*.toml` for the kinds, components and functions in a vocabulary.
pub fn content_schema(vocabulary: &Vocabulary) -> Json {
    let table_of = |value: Json| json!({ "type": "object", "additionalProperties": value });
    let mut sections = Map::new();
    for (id, kind) in &vocabulary.kinds {
        let mut definition = schema(&kind.ty, false);
        let fields = definition["properties"].as_object_mut().expect("a kind is a record");
        for (id, component) in vocabulary.components.iter().filter(|(_, component)| component.fits(id)) {
            fields.extend(spellings(id, schema(&component.ty, false)));
        }
        fields.extend(header_fields());
        if kind.record().carrier.is_some() {
            definition["additionalProperties"] = json!({ "type": "object", "description": "A mod's own component." });
        }
        sections.extend(spellings(id, merged(json!({ "description": kind.record().doc }), table_of(definition))));
    }
    let patches = table_of(table_of(json!({ "anyOf": [patch(), { "type": "array", "items": patch() }] })));
    sections
        .insert("patch".into(), merged(json!({ "description": "Changes to definitions, by kind and id." }), patches));
    for (section, doc) in [("kind", "New kinds of definition."), ("component", "New components.")] {
        sections.insert(section.into(), merged(json!({ "description": doc }), table_of(json!({ "type": "object" }))));
    }
    json!({
        "$schema": DRAFT,
        "title": "Modstead content",
        "type": "object",
        "properties": sections,
        "additionalProperties": { "type": "object", "description": "Definitions of a mod's own kind." },
        "definitions": {
            "conditions": hooks(vocabulary, Role::Condition),
            "effects": hooks(vocabulary, Role::Effect),
        },
    })
}

/// A name as authors may write it: bare, and with its mod.
fn spellings(id: &str, schema: Json) -> Map<String, Json> {
    [local_name(id), short_name(id)].into_iter().map(|name| (name.to_owned(), schema.clone())).collect()
}

fn header_fields() -> Map<String, Json> {
    let fields = [
        ("extends", json!({ "type": "string", "description": "A definition of this kind to inherit from." })),
        ("abstract", json!({ "type": "boolean", "description": "Makes this a template only." })),
        ("when", json!({ "description": "Mods that must be enabled, and settings that must hold." })),
    ];
    fields.into_iter().map(|(name, schema)| (name.to_owned(), schema)).collect()
}

fn patch() -> Json {
    let typed = |ty: &str, doc: &str| json!({ "type": ty, "description": doc });
    json!({
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "unset": typed("array", "Dotted paths of fields to clear."),
            "set": typed("object", "Values to set. Tables merge key by key."),
            "add": typed("object", "Amounts to add."),
            "multiply": typed("object", "Factors. On a map, every value is multiplied."),
            "edit": typed("object", "Changes to the list entries that `match`."),
            "remove": typed("object", "List entries to remove."),
            "append": typed("object", "List entries to add at the end."),
            "delete": typed("boolean", "Removes the definition."),
            "optional": typed("boolean", "Makes a missing target a warning."),
            "tag": typed("string", "Only definitions with this tag."),
            "has": typed("string", "Only definitions with this field."),
            "when": header_fields()["when"],
        },
    })
}

fn hooks(vocabulary: &Vocabulary, role: Role) -> Json {
    let described = |(id, signature): (&crate::Text, &crate::vocabulary::Signature)| {
        spellings(id, merged(schema(&signature.arg, true), json!({ "description": signature.doc })))
    };
    let functions: Map<String, Json> = vocabulary.functions(role).iter().flat_map(described).collect();
    let table = json!({ "type": "object", "properties": functions });
    json!({ "anyOf": [table, { "type": "array", "items": table }] })
}

/// `whole` is false where inheritance or a patch may supply the fields that are left out.
fn schema(ty: &Type, whole: bool) -> Json {
    match ty {
        Type::Any | Type::Object(_) => json!({}),
        Type::Boolean => json!({ "type": "boolean" }),
        Type::Integer(bounds) => bounded(json!({ "type": "integer" }), *bounds, ["minimum", "maximum"]),
        Type::Number(bounds) => bounded(json!({ "type": "number" }), *bounds, ["minimum", "maximum"]),
        Type::String | Type::Asset | Type::Reference(_) => json!({ "type": "string" }),
        Type::Choice(choices) => json!({ "enum": choices }),
        Type::Duration => {
            json!({ "type": ["integer", "string"], "minimum": 0, "pattern": r"^\s*[0-9.]+\s*[shdSHD]\s*$" })
        }
        Type::Color => json!({ "type": "string", "pattern": "^#?[0-9a-fA-F]{6}$" }),
        Type::Hooks(role) => json!({ "allOf": [{ "$ref": format!("#/definitions/{}s", role.name()) }] }),
        Type::List(item, bounds) => {
            bounded(json!({ "type": "array", "items": schema(item, true) }), *bounds, ["minItems", "maxItems"])
        }
        Type::Map(_, value) => json!({ "type": "object", "additionalProperties": schema(value, whole) }),
        Type::Record(fields) => record(fields, whole),
        Type::Either(types) => json!({ "anyOf": types.iter().map(|ty| schema(ty, whole)).collect::<Vec<_>>() }),
    }
}

fn record(record: &Record, whole: bool) -> Json {
    let mut properties = Map::new();
    for field in &record.fields {
        let mut property = merged(schema(&field.ty, whole), json!({ "description": field.doc }));
        if let Some(default) = &field.default {
            property["default"] = json!(default);
        }
        properties.insert(field.name.to_string(), property);
    }
    let mut object = json!({
        "description": record.doc, "type": "object", "additionalProperties": false, "properties": properties,
    });
    let required: Vec<_> = record.fields.iter().filter(|field| field.required).map(|field| &field.name).collect();
    if whole && !required.is_empty() {
        object["required"] = json!(required);
    }
    object
}

fn bounded(mut schema: Json, bounds: Bounds, keywords: [&str; 2]) -> Json {
    for (keyword, bound) in keywords.into_iter().zip([bounds.min, bounds.max]) {
        if let Some(bound) = bound {
            schema[keyword] = if bound.fract() == 0.0 { json!(bound as i64) } else { json!(bound) };
        }
    }
    schema
}

fn merged(mut first: Json, second: Json) -> Json {
    if let (Json::Object(first), Json::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}
