//! Finds every name that definitions and patches use, as they were written: templates and overwritten values too.

use rayon::prelude::*;

use super::{Written, operators};
use crate::schema::Type;
use crate::{Checker, Entry, Node, Origin, Scope, Use, Value, Vocabulary, owner_of, short_name};

impl Written {
    pub(crate) fn uses(&self, vocabulary: &Vocabulary, kind: usize) -> Vec<Use> {
        let definitions = self.definitions.par_iter().map(|entry| (entry, false));
        let all = definitions.chain(self.patches.par_iter().map(|patch| (&patch.written, true)));
        all.flat_map_iter(|(entry, is_patch)| uses_of(entry, is_patch, vocabulary, kind)).collect()
    }
}

fn uses_of(Entry { key, key_origin, node }: &Entry, is_patch: bool, vocabulary: &Vocabulary, kind: usize) -> Vec<Use> {
    let engine = Scope::engine();
    let scope = key_origin.owner().and_then(|owner| vocabulary.mods.scope(owner)).unwrap_or(&engine);
    let (kind_id, ty) = (vocabulary.kind_id(kind), &vocabulary.kinds[kind].ty);
    let mut checker = Checker::new(vocabulary, scope);
    checker.uses = Some(Vec::new());
    let (target, steps): (_, fn(&Node, &Type, &mut Checker<'_>) -> _) = match is_patch {
        true => (Some((key.as_str(), key_origin)), operators::patch),
        false => (node.get("extends").and_then(|it| Some((it.as_str()?, &it.origin))), operators::own_fields),
    };
    steps(node, ty, &mut checker);
    let mut uses = checker.uses.unwrap_or_default();

    let is_in_text = |text: &str, origin: &Origin| origin.file().is_some_and(|file| file.text.contains(text));
    if owner_of(kind_id) != Some(crate::ENGINE) {
        uses.push(Use { is_bare: !is_in_text(kind_id, key_origin), ..Use::new("kind", "", kind_id, key_origin) });
    }
    let mut patched_mod = None;
    if let Some((name, origin)) = target {
        let found = scope.find(name, &vocabulary.kinds[kind].ids).ok().flatten();
        let id = found.map_or(name, |position| crate::names::key(&vocabulary.kinds[kind].ids, position));
        // A pattern that matches nothing is only a warning.
        let is_optional = name.contains('*') || node.get("optional").is_some_and(|it| it.value == Value::Bool(true));
        patched_mod = owner_of(id).filter(|_| is_patch && is_optional);
        uses.push(Use::new(short_name(kind_id), name, id, origin));
    }

    let when =
        node.get("when").map_or(&[][..], |when| if when.is_list() { when.items() } else { std::slice::from_ref(when) });
    for one in &mut uses {
        let used = owner_of(&one.id);
        // A script that works from `game.defs` meets only the ids of mods that are there.
        let is_computed = one.origin.is_in_script() && !one.is_bare && !is_in_text(&one.id, &one.origin);
        one.is_guarded = is_computed
            || used == patched_mod
            || when
                .iter()
                .filter_map(Node::as_str)
                .any(|guard| used.is_some_and(|used| brings(guard, used, vocabulary)));
    }
    uses
}

/// Whether a mod is always enabled where `guard` is.
fn brings(guard: &str, used: &str, vocabulary: &Vocabulary) -> bool {
    let needs = vocabulary.mods.get(guard).map_or(&[][..], |guard| &guard.manifest.dependencies);
    guard == used || needs.iter().any(|needed| needed.id == used && !needed.optional)
}

/// The kinds that the fields of mods' own kinds and components refer to.
pub(crate) fn declared_uses(vocabulary: &Vocabulary) -> Vec<Use> {
    fn references<'t>(ty: &'t Type, found: &mut Vec<&'t str>) {
        match ty {
            Type::Reference(kind) => found.push(kind),
            Type::List(item, _) => references(item, found),
            Type::Map(key, value) => [key, value].into_iter().for_each(|ty| references(ty, found)),
            Type::Record(record) => record.fields.iter().for_each(|field| references(&field.ty, found)),
            _ => {}
        }
    }
    let components = vocabulary.components.values().map(|component| (&component.ty, &component.origin));
    let mut uses = Vec::new();
    for (ty, origin) in vocabulary.kinds.values().map(|kind| (&kind.ty, &kind.origin)).chain(components) {
        let (mut kinds, scope) = (Vec::new(), origin.owner().and_then(|owner| vocabulary.mods.scope(owner)));
        references(ty, &mut kinds);
        // A declaration that needs an optional dependency has a `when`, or its author would have met the error.
        let is_guarded = |id: &str| scope.zip(owner_of(id)).is_some_and(|(scope, owner)| scope.reaches(owner));
        uses.extend(kinds.into_iter().map(|id| Use { is_guarded: is_guarded(id), ..Use::new("kind", id, id, origin) }));
    }
    uses
}
