//! Finished content: every definition in normal form, with the origin of each value.

use rayon::prelude::*;

use crate::draft::{Resolver, Written};
use crate::{Checker, Diagnostic, Diagnostics, HistoryEntry, Node, Scope, Text, Turn, Use, Vocabulary};

/// A usable definition.
#[derive(Debug)]
pub(crate) struct Definition {
    pub value: Node,
    pub has_hooks: bool,
}

/// The definitions of one load.
#[derive(Debug)]
pub struct Content {
    /// The names in use. Scripts add their functions to it before [`Content::link`].
    pub vocabulary: Vocabulary,
    written: Vec<Written>,
    /// By kind and then by id, in the vocabulary's order. Templates and deleted definitions have none.
    definitions: Vec<Vec<Option<Definition>>>,
}

impl Content {
    pub(crate) fn new(
        vocabulary: Vocabulary,
        written: Vec<Written>,
        definitions: Vec<Vec<Option<Definition>>>,
    ) -> Self {
        Self { vocabulary, written, definitions }
    }

    /// Resolves the functions in every hook list and checks their arguments. All functions must be registered.
    pub fn link(&mut self, problems: &mut Diagnostics) {
        self.vocabulary.linked = true;
        let (vocabulary, engine) = (&self.vocabulary, Scope::engine());
        for ((kind_id, kind), definitions) in vocabulary.kinds.iter().zip(&mut self.definitions) {
            let linked =
                definitions.par_iter_mut().with_min_len(256).enumerate().filter_map(|(position, definition)| {
                    let definition = definition.as_mut().filter(|definition| definition.has_hooks)?;
                    let id = crate::names::key(&kind.ids, position);
                    let mut checker = Checker::new(vocabulary, &engine);
                    checker.subject = Some((kind_id, id));
                    definition.value = checker.check(&definition.value, &kind.ty, id);
                    Some(checker.problems)
                });
            problems.extend(linked.collect::<Vec<_>>().into_iter().flatten());
        }
    }

    /// The usable definitions of a kind, in the order they were defined.
    pub fn definitions(&self, kind: usize) -> impl DoubleEndedIterator<Item = (&Text, &Node)> {
        let all = self.vocabulary.kinds[kind].ids.keys().zip(&self.definitions[kind]);
        all.filter_map(|(id, definition)| Some((id, &definition.as_ref()?.value)))
    }

    /// The position of one of the engine's kinds.
    pub fn engine_kind(&self, name: &str) -> Option<usize> {
        self.vocabulary.kinds.get_index_of(&crate::names::qualify(crate::ENGINE, name))
    }

    /// The usable definition with a full id.
    pub fn get(&self, kind: usize, id: &str) -> Option<&Node> {
        self.at(kind, self.vocabulary.kinds[kind].ids.get_index_of(id)?)
    }

    /// The usable definition that a mod means by a name, with its full id. Only an ambiguous name is an error.
    pub fn find(&self, scope: &Scope, kind: usize, name: &str) -> Result<Option<(&Text, &Node)>, Diagnostic> {
        let ids = &self.vocabulary.kinds[kind].ids;
        Ok(scope
            .find(name, ids)?
            .and_then(|position| Some((crate::names::key(ids, position), self.at(kind, position)?))))
    }

    fn at(&self, kind: usize, position: usize) -> Option<&Node> {
        Some(&self.definitions[kind][position].as_ref()?.value)
    }

    /// The full id of a definition, template or deleted definition, and every write to its fields in order.
    pub fn history(&self, scope: &Scope, kind: usize, name: &str) -> Result<(&Text, Vec<HistoryEntry>), Diagnostic> {
        let position = self.vocabulary.declared(scope, kind, name)?;
        let resolver = Resolver::new(&self.vocabulary, kind, &self.written[kind], Turn::LAST, &[]);
        Ok((crate::names::key(&self.vocabulary.kinds[kind].ids, position), resolver.history(position)))
    }

    /// Every name that the mods' definitions, patches and declarations use. The content must be linked.
    pub fn uses(&self) -> Vec<Use> {
        let written = self.written.iter().enumerate().flat_map(|(kind, written)| written.uses(&self.vocabulary, kind));
        written.chain(crate::draft::declared_uses(&self.vocabulary)).collect()
    }
}
