//! The reference pages, in Markdown.

use std::fmt::Write;

use modstead_content::mods::{ManifestFile, PackFile};
use modstead_content::schema::{Record, Type};
use modstead_content::{Role, Vocabulary, short_name};

use crate::Engine;

const NOTICE: &str = "Generated from the engine's declarations. Do not edit.";

fn cell(text: &str) -> String {
    text.replace('|', "\\|")
}

/// A record's fields as table rows. Those of records within it follow, under their paths.
fn rows(out: &mut String, prefix: &str, record: &Record) {
    for field in &record.fields {
        let range = match &field.ty {
            Type::Integer(bounds) | Type::Number(bounds) | Type::List(_, bounds) => {
                // The limits of a 32-bit number tell an author nothing.
                let [min, max] = [bounds.min, bounds.max].map(|bound| bound.filter(|bound| bound.abs() < 2e9));
                modstead_content::schema::Bounds { min, max }.describe()
            }
            _ => String::new(),
        };
        let default =
            field.default.as_ref().map_or(if field.required { "required" } else { "" }.into(), |it| format!("`{it}`"));
        let ty = format!("`{}` {range}", field.ty);
        writeln!(
            out,
            "| `{prefix}{}` | {} | {} | {} |",
            field.name,
            cell(ty.trim_end()),
            cell(&default),
            cell(&field.doc)
        )
        .ok();
        nested(out, &format!("{prefix}{}", field.name), &field.ty);
    }
}

fn nested(out: &mut String, path: &str, ty: &Type) {
    match ty {
        Type::Record(record) => rows(out, &format!("{path}."), record),
        Type::List(item, _) => nested(out, &format!("{path}[]"), item),
        Type::Map(_, value) => nested(out, &format!("{path}.*"), value),
        Type::Either(types) => types.iter().for_each(|ty| nested(out, path, ty)),
        _ => {}
    }
}

fn section(out: &mut String, name: &str, doc: &str, ty: &Type) {
    writeln!(out, "\n### `{name}`\n\n{doc}").ok();
    if let Some(record) = ty.as_record().filter(|record| !record.fields.is_empty()) {
        out.push_str("\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n");
        rows(out, "", record);
    }
}

fn doc(ty: &Type) -> &str {
    ty.as_record().map_or("", |record| &record.doc)
}

pub(super) fn content(vocabulary: &Vocabulary) -> String {
    let mut out = format!("# Kinds and components\n\n{NOTICE} Durations are shown in ticks.\n\n## Kinds\n");
    for (id, kind) in &vocabulary.kinds {
        let fitting = vocabulary.components.iter().filter(|(_, component)| component.fits(id));
        let links: Vec<String> = fitting.map(|(id, _)| format!("[`{0}`](#{0})", short_name(id))).collect();
        let carried = if links.is_empty() { String::new() } else { format!(" Components: {}.", links.join(", ")) };
        section(&mut out, short_name(id), &format!("{}{carried}", doc(&kind.ty)), &kind.ty);
    }
    out.push_str("\n## Components\n");
    for (id, component) in &vocabulary.components {
        section(&mut out, short_name(id), doc(&component.ty), &component.ty);
    }
    out.push_str("\n## Files\n");
    for (name, ty) in [("mod.toml", Type::of::<ManifestFile>()), ("pack.toml", Type::of::<PackFile>())] {
        section(&mut out, name, doc(&ty), &ty);
    }
    out
}

pub(super) fn functions(vocabulary: &Vocabulary) -> String {
    let mut out = format!("# Conditions, effects and commands\n\n{NOTICE}\n");
    for (role, heading) in Role::ALL.into_iter().zip(["Conditions", "Effects", "Commands"]) {
        writeln!(out, "\n## {heading}").ok();
        for (id, function) in vocabulary.functions(role) {
            section(
                &mut out,
                short_name(id),
                &format!("{} Argument: `{}`.", function.doc, function.arg),
                &function.arg,
            );
        }
    }
    out
}

pub(super) fn lua(engine: &Engine) -> String {
    let mut out =
        format!("# Lua functions and events\n\n{NOTICE} `schemas/modstead.d.lua` has the same for editors.\n");
    for group in ["game.", "Object:", "Faction:", "Entity:", "content.", "ui.", "test.", "math."] {
        writeln!(
            out,
            "\n## `{}`\n\n| Call | Returns | Where | Meaning |\n|---|---|---|---|",
            group.trim_end_matches(['.', ':'])
        )
        .ok();
        let mut bindings: Vec<_> = engine.bindings.iter().filter(|binding| binding.name.starts_with(group)).collect();
        bindings.sort_by_key(|binding| binding.name);
        for binding in bindings {
            let parameters: Vec<String> = binding.parameters.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
            let call = cell(&format!("`{}({})`", binding.name, parameters.join(", ")));
            let returns = if binding.returns.is_empty() {
                String::new()
            } else {
                cell(&format!("`{}`", binding.returns.join(", ")))
            };
            writeln!(out, "| {call} | {returns} | {} | {} |", binding.access.describe(), cell(binding.doc)).ok();
        }
    }
    out.push_str("\n## Events\n");
    for (id, event) in &engine.events {
        section(&mut out, short_name(id), doc(event), event);
    }
    out
}
