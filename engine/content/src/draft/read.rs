//! Reads every mod's `content/**/*.toml` into a draft, on all cores, parsing only what changed since the last load.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Draft, Turn, Written, declarations};
use crate::mods::{Mod, ModSet};
use crate::tree::parse_toml;
use crate::{Diagnostic, Diagnostics, Entry, Node, OrderedMap, Origin, SourceFile, Text, Value, Vocabulary};

/// The files of the last load, by shown path.
#[derive(Clone, Default)]
pub struct ParseCache(OrderedMap<String, Arc<Parsed>>);

/// The entries under one `[KIND.…]` or `[patch.KIND.…]`.
struct Section {
    kind: Text,
    origin: Origin,
    entries: Vec<Arc<Entry>>,
}

/// One file, sorted into what it defines, patches and declares.
pub(super) struct Parsed {
    file: Arc<SourceFile>,
    definitions: Vec<Section>,
    patches: Vec<Section>,
    pub kinds: Vec<Entry>,
    pub components: Vec<Entry>,
    problems: Diagnostics,
}

impl Parsed {
    fn new(file: Arc<SourceFile>) -> Self {
        let mut problems = Diagnostics::default();
        let root = parse_toml(&file, &mut problems);
        let mut parsed =
            Self { file, definitions: vec![], patches: vec![], kinds: vec![], components: vec![], problems };
        for top in into_entries(root) {
            match top.key.as_str() {
                "kind" => parsed.kinds = parsed.inside(top),
                "component" => parsed.components = parsed.inside(top),
                "patch" => {
                    for kind in parsed.inside(top) {
                        let section = parsed.section(kind, one_patch_each);
                        parsed.patches.push(section);
                    }
                }
                _ => {
                    let section = parsed.section(top, |entry| vec![entry]);
                    parsed.definitions.push(section);
                }
            }
        }
        parsed
    }

    fn section(&mut self, entry: Entry, split: fn(Entry) -> Vec<Entry>) -> Section {
        let (kind, origin) = (entry.key.clone(), entry.key_origin.clone());
        let mut entries: Vec<_> = self.inside(entry).into_iter().flat_map(split).map(Arc::new).collect();
        // TOML gathers the `[[patch]]` tables of one target, which may be written with others between them.
        entries.sort_by_key(|entry| entry.node.origin.bytes().start);
        Section { kind, origin, entries }
    }

    fn inside(&mut self, Entry { key, key_origin, node }: Entry) -> Vec<Entry> {
        if !node.is_table() && node.value != Value::Invalid {
            let error = Diagnostic::error(format!("`{key}` must be a table of names, not {}", node.describe()));
            self.problems
                .push(error.at(&key_origin).help("each definition starts with [KIND.NAME], as in [item.bread]"));
        }
        into_entries(node)
    }
}

fn into_entries(node: Node) -> Vec<Entry> {
    if let Value::Table(entries) = node.value { entries.into() } else { Vec::new() }
}

fn one_patch_each(entry: Entry) -> Vec<Entry> {
    let Value::List(patches) = entry.node.value else { return vec![entry] };
    patches.into_iter().map(|node| Entry::new(entry.key.clone(), node)).collect()
}

impl ParseCache {
    /// Each file of the last load.
    pub fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.0.values().map(|parsed| &parsed.file)
    }

    fn read(&self, owner: &Mod, path: &str) -> Result<Arc<Parsed>, Diagnostic> {
        let file = owner.files.source(owner.id(), path)?;
        let known =
            self.0.get(&file.shown).filter(|known| known.file.text == file.text && known.file.owner == file.owner);
        Ok(known.cloned().unwrap_or_else(|| Arc::new(Parsed::new(file))))
    }
}

impl Draft {
    /// Starts a draft from the engine's vocabulary and the mods' TOML.
    pub fn read(engine: &Vocabulary, mods: &Arc<ModSet>, cache: &mut ParseCache, problems: &mut Diagnostics) -> Self {
        let mut vocabulary = engine.clone();
        vocabulary.mods = mods.clone();
        let paths: Vec<_> = (mods.iter().enumerate())
            .flat_map(|(position, owner)| {
                owner.files.with_extension("content/", "toml").map(move |path| (position, path))
            })
            .collect();
        let read: Vec<_> =
            paths.par_iter().map(|&(position, path)| (position, cache.read(&mods[position], path))).collect();
        let mut files = Vec::with_capacity(read.len());
        for (position, parsed) in read {
            match problems.keep(parsed) {
                Some(parsed) => files.push((position, parsed)),
                None => vocabulary.mark_incomplete(mods[position].id()),
            }
        }
        cache.0 = files.iter().map(|(_, parsed)| (parsed.file.shown.clone(), parsed.clone())).collect();

        declarations::declare(&mut vocabulary, &files, problems);
        crate::migrations::read(&mut vocabulary, problems);
        let mut draft = Self { written: vec![Written::default(); vocabulary.kinds.len()], vocabulary };
        for (position, parsed) in &files {
            draft.add_file(*position, &mods[*position], parsed, problems);
        }
        draft
    }

    fn add_file(&mut self, position: usize, owner: &Mod, parsed: &Parsed, problems: &mut Diagnostics) {
        if parsed.problems.has_errors() {
            self.vocabulary.damaged_files.insert(parsed.file.shown.clone());
            problems.extend(parsed.problems.iter().cloned());
        }
        let definitions = parsed.definitions.iter().map(|section| (section, false));
        for (section, is_patch) in definitions.chain(parsed.patches.iter().map(|section| (section, true))) {
            let kind = match self.vocabulary.kind(&owner.scope, &section.kind) {
                Ok(kind) => kind,
                Err(unknown) => {
                    problems.extend(self.unknown_kind(owner, section, unknown));
                    continue;
                }
            };
            for entry in &section.entries {
                if is_patch {
                    self.patch(owner, Turn { finally: false, position }, kind, entry.clone(), problems);
                } else {
                    self.define(owner, kind, entry.clone(), problems);
                }
            }
        }
    }

    /// The kind may be that of an absent mod, which is no mistake where every use of it is guarded.
    fn unknown_kind(&self, owner: &Mod, section: &Section, unknown: Diagnostic) -> Option<Diagnostic> {
        let mut checker = crate::Checker::new(&self.vocabulary, &owner.scope);
        let used: Vec<_> =
            section.entries.iter().filter(|entry| super::holds(entry.node.get("when"), owner, &mut checker)).collect();
        let is_optional =
            |entry: &&Arc<Entry>| entry.node.get("optional").is_some_and(|it| it.value == Value::Bool(true));
        let unknown = unknown.at(&section.origin);
        (!used.is_empty()).then(|| if used.iter().all(is_optional) { unknown.into_warning() } else { unknown })
    }
}
