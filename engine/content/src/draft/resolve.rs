//! Works out the value of each definition of one kind: defaults, then inheritance, own fields and patches.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use wildmatch::WildMatch;

use super::apply::Miss;
use super::history::Trail;
use super::operators::{self, Change, Step};
use super::{HEADER_KEYS, Patch, Turn, Written};
use crate::content::Definition;
use crate::names::{key, local_name};
use crate::schema::Type;
use crate::vocabulary::Status;
use crate::{Checker, Diagnostic, Diagnostics, Entry, Node, Origin, Scope, Value, Vocabulary, short_name};

/// The longest chain of `extends`.
const MAX_ANCESTORS: usize = 100;

/// A patch, ready to apply.
struct Compiled {
    steps: Vec<Step>,
    /// For each step of a patch with `*`, whether it changed any definition.
    used: Vec<AtomicBool>,
    problems: Diagnostics,
}

/// What is worked out once while a whole kind is being finished.
struct Memo {
    patches: Vec<Arc<Compiled>>,
    /// By position, the value that a definition's children inherit.
    parents: Vec<OnceLock<Box<Node>>>,
}

pub(crate) struct Resolver<'a> {
    pub(super) vocabulary: &'a Vocabulary,
    pub(super) kind: usize,
    pub(super) written: &'a Written,
    /// Later patches are left out.
    turn: Turn,
    damaged_files: &'a [String],
    engine: Scope,
    /// Absent for a single read, which should not cost as much as the kind is large.
    memo: Option<Memo>,
    patterns: Vec<(usize, WildMatch)>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(
        vocabulary: &'a Vocabulary,
        kind: usize,
        written: &'a Written,
        turn: Turn,
        damaged_files: &'a [String],
    ) -> Self {
        let wildcards = written.patches_by_name.get("*").into_iter().flatten();
        let patterns = wildcards.map(|&patch| (patch, WildMatch::new(&written.patches[patch].written.key))).collect();
        Self { vocabulary, kind, written, turn, damaged_files, engine: Scope::engine(), memo: None, patterns }
    }

    pub(super) fn ty(&self) -> &'a Type {
        &self.vocabulary.kinds[self.kind].ty
    }

    pub(super) fn id(&self, position: usize) -> &'a str {
        key(&self.vocabulary.kinds[self.kind].ids, position)
    }

    pub(super) fn checker(&self, position: Option<usize>) -> Checker<'_> {
        let owner = position.and_then(|position| self.written.definitions[position].key_origin.owner());
        let scope = owner.and_then(|owner| self.vocabulary.mods.scope(owner)).unwrap_or(&self.engine);
        let mut checker = Checker::new(self.vocabulary, scope);
        checker.subject = position.map(|position| (self.vocabulary.kind_id(self.kind).as_str(), self.id(position)));
        checker
    }

    fn find(&self, name: &str, origin: &Origin) -> Result<usize, Diagnostic> {
        self.vocabulary.declared(self.checker(None).scope_of(origin), self.kind, name)
    }

    /// The patches that name a definition, and those with `*` if asked for, in the order they apply.
    fn patches(&self, position: usize, wildcards: bool) -> Vec<usize> {
        if self.written.patches.is_empty() {
            return Vec::new();
        }
        let (id, all) = (self.id(position), &self.written.patches);
        let namesakes = self.written.patches_by_name.get(local_name(id)).into_iter().flatten().copied();
        let named = namesakes.filter(|&patch| {
            let Entry { key, key_origin, .. } = &*all[patch].written;
            let scope = || self.checker(None).scope_of(key_origin).find(key, &self.vocabulary.kinds[self.kind].ids);
            if key.contains(':') { key == id } else { scope().is_ok_and(|found| found == Some(position)) }
        });
        let matching = self.patterns.iter().filter(|(_, pattern)| wildcards && pattern.matches(id));
        let mut found: Vec<usize> = named.chain(matching.map(|(patch, _)| *patch)).collect();
        found.retain(|&patch| all[patch].turn <= self.turn);
        found.sort_unstable_by_key(|&patch| (all[patch].turn, patch));
        found
    }

    fn compile(&self, patch: &Patch) -> Compiled {
        let (mut checker, body) = (self.checker(None), &patch.written.node);
        let steps = operators::patch(body, self.ty(), &mut checker);
        for (option, ty) in [("delete", Type::Boolean), ("optional", Type::Boolean), ("tag", Type::String)] {
            checker.option::<Node>(body, option, &ty);
        }
        if let Some(path) = checker.option::<String>(body, "has", &Type::String) {
            checker.child(
                self.ty(),
                &path.split('.').next().unwrap_or_default().into(),
                &body.nearest_to("has").origin,
            );
        }
        Compiled { used: steps.iter().map(|_| AtomicBool::new(false)).collect(), steps, problems: checker.problems }
    }

    /// The definition that one extends. A cycle or an unknown parent is an error.
    pub(super) fn parent(&self, position: usize) -> Result<Option<usize>, Diagnostic> {
        let direct = |child: usize| {
            let extends = self.written.definitions[child].node.get("extends")?;
            let not_text = || Diagnostic::error(format!("`extends` must be one id, not {}", extends.describe()));
            let name = extends.as_str().ok_or_else(not_text);
            Some(name.and_then(|name| self.find(name, &extends.origin)).map_err(|error| error.at(&extends.origin)))
        };
        let Some(parent) = direct(position).transpose()? else { return Ok(None) };
        let origin = &self.written.definitions[position].node.nearest_to("extends").origin;
        let mut chain = vec![position];
        for ancestor in std::iter::successors(Some(parent), |&child| direct(child)?.ok()) {
            let repeats = chain.contains(&ancestor);
            chain.push(ancestor);
            if repeats {
                let ids: Vec<&str> = chain.iter().map(|&link| self.id(link)).collect();
                return Err(Diagnostic::error(format!("`extends` forms a cycle: {}", ids.join(" -> "))).at(origin));
            } else if chain.len() > MAX_ANCESTORS {
                return Err(
                    Diagnostic::error(format!("`extends` is over the limit of {MAX_ANCESTORS} ancestors")).at(origin)
                );
            }
        }
        Ok(Some(parent))
    }

    /// A definition's value before the final check, or the patch that deletes it. With `passed_on`, it is the value
    /// that its children inherit, which patches with `*` do not reach.
    pub(super) fn build(
        &self,
        position: usize,
        passed_on: bool,
        trail: &mut Trail,
        checker: &mut Checker<'_>,
    ) -> (Node, Option<Origin>) {
        let written = &self.written.definitions[position];
        let mut value = match self.parent(position) {
            Ok(Some(parent)) => self.inherited(parent, trail, checker),
            Ok(None) => trail.defaults(Node::from(Value::Table([].into())), self.ty(), checker),
            Err(error) => {
                checker.report(error);
                Node::from(Value::Table([].into()))
            }
        };
        value.origin = written.key_origin.clone();
        for step in operators::own_fields(&written.node, self.ty(), checker) {
            step.apply(&mut value).ok();
            trail.record(&step, &mut value, self.id(position), false);
        }
        checker.forgive_missing |= checker.problems.has_errors();
        let mut deleted = None;
        for patch in self.patches(position, !passed_on) {
            value = trail.defaults(value, self.ty(), checker);
            if self.narrowed_to(&self.written.patches[patch].written, &value) {
                deleted = deleted.or(deleting(&self.written.patches[patch]).cloned());
                self.apply(patch, position, &mut value, trail, checker);
            }
        }
        (value, deleted)
    }

    fn inherited(&self, parent: usize, trail: &mut Trail, checker: &mut Checker<'_>) -> Node {
        // The parent's mistakes are reported when it is finished itself.
        let build = |trail: &mut Trail| self.build(parent, true, trail, &mut self.checker(Some(parent))).0;
        let value = match &self.memo {
            Some(memo) => Node::clone(memo.parents[parent].get_or_init(|| Box::new(build(&mut Trail::default())))),
            None => build(trail),
        };
        checker.forgive_missing |= self.parent(parent).is_err();
        trail.forget_setters();
        value
    }

    /// Whether a definition passes a patch's `tag` and `has`.
    fn narrowed_to(&self, patch: &Entry, value: &Node) -> bool {
        let has = |path: &Node| {
            let mut checker = self.checker(None);
            let mut keys = path.as_str().unwrap_or_default().split('.');
            let found = keys.try_fold((value, self.ty().clone()), |(node, ty), key| {
                let (key, inner) = checker.child(&ty, &key.into(), &path.origin)?;
                Some((node.get(&key)?, inner.into_owned()))
            });
            // An empty list or map is how the default of such a field says "none".
            found.is_some_and(|(node, ty)| {
                let is_empty = node.items().is_empty() && node.entries().is_empty();
                !(is_empty && matches!(ty, Type::List(..) | Type::Map(..) | Type::Hooks(_)))
            })
        };
        patch.node.get("tag").is_none_or(|tag| value.get("tags").is_some_and(|tags| tags.items().contains(tag)))
            && patch.node.get("has").is_none_or(has)
    }

    fn apply(&self, patch: usize, position: usize, value: &mut Node, trail: &mut Trail, checker: &mut Checker<'_>) {
        let written = &self.written.patches[patch];
        let compiled =
            self.memo.as_ref().map_or_else(|| Arc::new(self.compile(written)), |memo| memo.patches[patch].clone());
        let mut may_lack_defaults = false;
        for (step, used) in compiled.steps.iter().zip(&compiled.used) {
            let reshapes = matches!(step.change, Change::Set(_) | Change::Unset);
            if may_lack_defaults && !reshapes {
                *value = trail.defaults(std::mem::take(value), self.ty(), checker);
            }
            may_lack_defaults = reshapes;
            match step.apply(value) {
                Ok(()) => {
                    if !used.load(Ordering::Relaxed) {
                        used.store(true, Ordering::Relaxed);
                    }
                    trail.record(step, value, &written.written.key, true);
                    trail.warn_of_conflict(step, checker);
                }
                Err(_) if written.written.key.contains('*') || !value.is_valid() => {}
                Err(miss) => checker.report(missed(step, miss, self.id(position))),
            }
        }
    }

    /// A definition's checked value, unless it is a template or deleted.
    fn value(&self, position: usize, checker: &mut Checker<'_>) -> Option<Node> {
        let Entry { key: name, key_origin, node } = &*self.written.definitions[position];
        checker.forgive_missing = key_origin.file().is_some_and(|file| self.damaged_files.contains(&file.shown));
        let is_template = matches!(self.vocabulary.kinds[self.kind].ids[position], Status::Template);
        let has_header = node.entries().iter().any(|entry| HEADER_KEYS.contains(&entry.key.as_str()));
        // Most definitions stand alone, and need only be checked.
        if !has_header && !self.has_table_defaults() && self.patches(position, true).is_empty() {
            return Some(Node { origin: key_origin.clone(), ..checker.check(node, self.ty(), name) });
        }
        let (value, deleted) = self.build(position, is_template, &mut Trail::default(), checker);
        (deleted.is_none() && !is_template).then(|| checker.check(&value, self.ty(), name))
    }

    fn has_table_defaults(&self) -> bool {
        let fields = &self.vocabulary.kinds[self.kind].record().fields;
        fields.iter().filter_map(|field| field.default.as_ref()).any(|default| !default.entries().is_empty())
    }

    pub(super) fn usable_value(&self, position: usize) -> Option<Node> {
        self.value(position, &mut self.checker(Some(position)))
    }

    pub(super) fn is_usable(&self, position: usize) -> bool {
        matches!(self.vocabulary.kinds[self.kind].ids[position], Status::Defined) && self.deletion(position).is_none()
    }

    fn deletion(&self, position: usize) -> Option<Origin> {
        self.patches(position, true).iter().find_map(|&patch| deleting(&self.written.patches[patch]))?;
        self.build(position, false, &mut Trail::default(), &mut self.checker(Some(position))).1
    }

    /// The definitions that a patch deletes, with where it does.
    pub(super) fn deletions(&self) -> Vec<(usize, Origin)> {
        let count = if self.written.patches.iter().any(|patch| deleting(patch).is_some()) {
            self.written.definitions.len()
        } else {
            0
        };
        (0..count).into_par_iter().filter_map(|position| Some((position, self.deletion(position)?))).collect()
    }

    /// Every definition of the kind, checked, in the order of its ids.
    pub(super) fn finish(mut self, problems: &mut Diagnostics) -> Vec<Option<Definition>> {
        let compiled: Vec<_> = self.written.patches.par_iter().map(|patch| Arc::new(self.compile(patch))).collect();
        self.memo =
            Some(Memo { patches: compiled.clone(), parents: vec![OnceLock::new(); self.written.definitions.len()] });
        let (values, found): (Vec<_>, Vec<_>) = (0..self.written.definitions.len())
            .into_par_iter()
            .with_min_len(64)
            .map(|position| {
                let mut checker = self.checker(Some(position));
                let value = self.value(position, &mut checker);
                (value.map(|value| Definition { value, has_hooks: checker.met_hooks }), checker.problems)
            })
            .unzip();
        problems.extend(found.into_iter().flatten());
        for (patch, compiled) in self.written.patches.iter().zip(compiled) {
            problems.extend(self.patch_problems(&patch.written, &compiled));
        }
        values
    }

    /// What is wrong with a patch itself, whatever it is applied to.
    fn patch_problems(&self, Entry { key, key_origin, node }: &Entry, compiled: &Compiled) -> Diagnostics {
        let mut checker = self.checker(None);
        let optional = node.get("optional").is_some_and(|optional| optional.value == Value::Bool(true));
        if key.contains('*') {
            let unused = compiled.steps.iter().zip(&compiled.used).filter(|(_, used)| !used.load(Ordering::Relaxed));
            for (step, _) in unused.filter(|(step, _)| matches!(step.change, Change::Edit(..) | Change::Remove(_))) {
                checker.report(missed(step, Miss::NoMatch, key));
            }
            let (pattern, kind) = (WildMatch::new(key), short_name(self.vocabulary.kind_id(self.kind)));
            if !optional && !(0..self.written.definitions.len()).any(|position| pattern.matches(self.id(position))) {
                let warning = Diagnostic::warning(format!("`{key}` matches no {kind}")).at(key_origin);
                checker.report(warning.note("a pattern is matched against full ids, as in \"base:*\" or \"*:plank\""));
            }
        } else if let Err(unknown) = self.find(key, key_origin) {
            if optional {
                // Its operands may well name more things of the mod that is absent.
                return unknown.at(key_origin).into_warning().note("the optional patch is skipped").into();
            }
            checker.unresolved(unknown, key, key_origin);
        }
        checker.problems.extend(compiled.problems.iter().cloned());
        checker.problems
    }
}

fn deleting(patch: &Patch) -> Option<&Origin> {
    patch
        .written
        .node
        .entry("delete")
        .filter(|entry| entry.node.value == Value::Bool(true))
        .map(|entry| &entry.key_origin)
}

fn missed(step: &Step, miss: Miss, target: &str) -> Diagnostic {
    let problem = match miss {
        Miss::NoMatch => Diagnostic::warning(format!("nothing in `{}` of `{target}` matches this", step.field())),
        Miss::NoNumber => Diagnostic::error(format!("`{target}` has no number at `{}` to change", step.field()))
            .help("use `set` to give it one"),
    };
    problem.at(&step.origin)
}
