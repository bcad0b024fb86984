//! Finished content: every definition in normal form, with the origin of each value.

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::draft::{Resolver, Written};
use crate::{Diagnostic, Diagnostics, HistoryEntry, Node, Scope, Text, Turn, Use, Vocabulary};

/// What became of one declared name.
#[derive(Debug)]
pub(crate) enum Definition {
    /// A template, or a definition that a patch deletes.
    Unusable,
    /// One that inherits nothing and is not patched, as most are. Its checked tree would be nearly a copy of what was
    /// written, so it is made only for whoever asks.
    Plain(OnceLock<Box<Node>>),
    /// With whether it has hooks to link.
    Built(Box<Node>, bool),
}

/// The definitions of one load.
#[derive(Debug)]
pub struct Content {
    /// The names in use. Scripts add their functions to it before [`Content::link`].
    pub vocabulary: Vocabulary,
    pub(crate) written: Vec<Written>,
    /// By kind and then by id, in the vocabulary's order.
    pub(crate) definitions: Vec<Vec<Definition>>,
}

impl Content {
    /// Resolves the functions in every hook list and checks their arguments. All functions must be registered.
    pub fn link(&mut self, problems: &mut Diagnostics) {
        self.vocabulary.linked = true;
        let vocabulary = &self.vocabulary;
        crate::migrations::check_targets(vocabulary, problems);
        for (kind, (written, definitions)) in self.written.iter().zip(&mut self.definitions).enumerate() {
            let resolver = Resolver::new(vocabulary, kind, written, Turn::LAST);
            let linked =
                definitions.par_iter_mut().with_min_len(256).enumerate().filter_map(|(position, definition)| {
                    match definition {
                        Definition::Built(value, true) => {
                            let mut checker = resolver.checker(Some(position));
                            **value = checker.check(value, resolver.ty(), resolver.id(position));
                            return Some(checker.problems);
                        }
                        Definition::Plain(made) => drop(made.take()),
                        _ => {}
                    }
                    None
                });
            problems.extend(linked.collect::<Vec<_>>().into_iter().flatten());
        }
    }

    /// Completes the check of a kind, after linking, and passes each usable definition through `read` on all cores.
    /// A load must do this for every kind, or it has not seen all of its mistakes.
    pub fn read_kind<T: Send>(
        &self,
        kind: usize,
        problems: &mut Diagnostics,
        read: impl Fn(&str, &Node, &mut Diagnostics) -> Option<T> + Sync,
    ) -> impl Iterator<Item = T> {
        const BATCH: usize = 512;
        let resolver = Resolver::new(&self.vocabulary, kind, &self.written[kind], Turn::LAST);
        let read_batch = |(batch, definitions): (usize, &[Definition])| {
            let (mut values, mut problems) = (Vec::with_capacity(definitions.len()), Diagnostics::default());
            for (position, definition) in (batch * BATCH..).zip(definitions) {
                values.extend(match definition {
                    Definition::Unusable => None,
                    Definition::Built(value, _) => read(resolver.id(position), value, &mut problems),
                    Definition::Plain(_) => {
                        let mut checker = resolver.checker(Some(position));
                        let value = resolver.plain_value(position, &mut checker);
                        problems.extend(checker.problems);
                        read(resolver.id(position), &value, &mut problems)
                    }
                });
            }
            (values, problems)
        };
        let (values, found): (Vec<_>, Vec<_>) =
            self.definitions[kind].par_chunks(BATCH).enumerate().map(read_batch).unzip();
        problems.extend(found.into_iter().flatten());
        values.into_iter().flatten()
    }

    /// The ids of a kind's usable definitions, in the order they were defined.
    pub fn ids(&self, kind: usize) -> impl Iterator<Item = &Text> {
        let all = self.vocabulary.kinds[kind].ids.keys().zip(&self.definitions[kind]);
        all.filter(|(_, definition)| !matches!(definition, Definition::Unusable)).map(|(id, _)| id)
    }

    /// Those definitions, as trees.
    pub fn definitions(&self, kind: usize) -> impl Iterator<Item = (&Text, &Node)> {
        let all = self.vocabulary.kinds[kind].ids.keys().enumerate();
        all.filter_map(move |(position, id)| Some((id, self.at(kind, position)?)))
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
        let found = self.vocabulary.find(scope, kind, name)?;
        Ok(found.and_then(|position| Some((crate::names::key(ids, position), self.at(kind, position)?))))
    }

    fn at(&self, kind: usize, position: usize) -> Option<&Node> {
        match &self.definitions[kind][position] {
            Definition::Unusable => None,
            Definition::Built(value, _) => Some(value),
            Definition::Plain(made) => Some(made.get_or_init(|| {
                let resolver = Resolver::new(&self.vocabulary, kind, &self.written[kind], Turn::LAST);
                Box::new(resolver.plain_value(position, &mut resolver.checker(Some(position))))
            })),
        }
    }

    /// The full id of a definition, template or deleted definition, and every write to its fields in order.
    pub fn history(&self, scope: &Scope, kind: usize, name: &str) -> Result<(&Text, Vec<HistoryEntry>), Diagnostic> {
        let position = self.vocabulary.declared(scope, kind, name)?;
        let resolver = Resolver::new(&self.vocabulary, kind, &self.written[kind], Turn::LAST);
        Ok((crate::names::key(&self.vocabulary.kinds[kind].ids, position), resolver.history(position)))
    }

    /// Every name that the mods' definitions, patches and declarations use. The content must be linked.
    pub fn uses(&self) -> Vec<Use> {
        let written = self.written.iter().enumerate().flat_map(|(kind, written)| written.uses(&self.vocabulary, kind));
        written.chain(crate::draft::declared_uses(&self.vocabulary)).collect()
    }
}
