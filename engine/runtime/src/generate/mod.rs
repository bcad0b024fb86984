//! The files that are generated from declarations: JSON Schemas, LuaLS types and the reference pages.

mod lua_types;
mod reference;

use modstead_content::mods::{ManifestFile, PackFile};
use modstead_content::schema::{Type, content_schema, file_schema};

pub(crate) use lua_types::lua_type;

use crate::{Definitions, Engine};

/// Each generated file's path in the repository, and its text, for an engine and whatever mods are loaded with it.
pub fn files(engine: &Engine, definitions: &Definitions) -> Vec<(&'static str, String)> {
    let vocabulary = &definitions.content().vocabulary;
    let pretty = |schema| format!("{schema:#}\n");
    vec![
        ("schemas/content.schema.json", pretty(content_schema(vocabulary))),
        ("schemas/mod.schema.json", pretty(file_schema("Modstead manifest", &Type::of::<ManifestFile>()))),
        ("schemas/pack.schema.json", pretty(file_schema("Modstead pack", &Type::of::<PackFile>()))),
        ("schemas/modstead.d.lua", lua_types::library(engine, vocabulary)),
        ("docs/reference/content.md", reference::content(vocabulary)),
        ("docs/reference/functions.md", reference::functions(vocabulary)),
        ("docs/reference/lua.md", reference::lua(engine)),
    ]
}
