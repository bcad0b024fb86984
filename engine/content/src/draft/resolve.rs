//! Works out the value of each definition of one kind: defaults, then inheritance, own fields and patches.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;

use super::apply::Miss;
use super::history::Trail;
use super::operators::{self, Change, Step};
use super::{HEADER_KEYS, Patch, Turn, Written};
use crate::content::Definition;
use crate::names::{key, local_name, owner_of};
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
    /// Whether its target names any definition.
    matched: AtomicBool,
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
    engine: Scope,
    /// Absent for a single read, which should not cost as much as the kind is large.
    memo: Option<Memo>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(vocabulary: &'a Vocabulary, kind: usize, written: &'a Written, turn: Turn) -> Self {
        Self { vocabulary, kind, written, turn, engine: Scope::engine(), memo: None }
    }

    pub(crate) fn ty(&self) -> &'a Type {
        &self.vocabulary.kinds[self.kind].ty
    }

    pub(crate) fn id(&self, position: usize) -> &'a str {
        key(&self.vocabulary.kinds[self.kind].ids, position)
    }

    pub(crate) fn checker(&self, position: Option<usize>) -> Checker<'_> {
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
        let by_target = |target: &str| self.written.patches_by_target.get(target).into_iter().flatten().copied();
        let by_bare_name = by_target(local_name(id)).filter(|&patch| {
            let Entry { key, key_origin, .. } = &*all[patch].written;
            let scope = key_origin.owner().and_then(|owner| self.vocabulary.mods.scope(owner)).unwrap_or(&self.engine);
            scope.find(key, &self.vocabulary.kinds[self.kind].ids).is_ok_and(|found| found == Some(position))
        });
        let groups = [owner_of(id).unwrap_or_default(), ""].into_iter().filter(|_| wildcards);
        let patterns = groups.filter_map(|owner| self.written.patterns.get(owner)).flatten();
        let matching = patterns.filter(|(_, pattern)| pattern.matches(id)).map(|(patch, _)| *patch);
        let mut found: Vec<usize> = by_target(id).chain(by_bare_name).chain(matching).collect();
        for compiled in self.memo.iter().flat_map(|memo| found.iter().map(|&patch| &memo.patches[patch])) {
            raise(&compiled.matched);
        }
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
        Compiled {
            used: steps.iter().map(|_| AtomicBool::new(false)).collect(),
            matched: AtomicBool::new(false),
            steps,
            problems: checker.problems,
        }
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
            Ok(Some(parent)) => {
                let extends = written.node.nearest_to("extends");
                checker.warn_if_outdated(self.kind, extends.as_str().unwrap_or_default(), &extends.origin);
                self.inherited(parent, trail, checker)
            }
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
            let reshapes = matches!(step.change, Change::Set(_) | Change::Unset { .. });
            if may_lack_defaults && !reshapes {
                *value = trail.defaults(std::mem::take(value), self.ty(), checker);
            }
            may_lack_defaults = reshapes;
            match step.apply(value) {
                Ok(()) => {
                    raise(used);
                    trail.record(step, value, &written.written.key, true);
                    trail.warn_of_conflict(step, checker);
                }
                Err(_) if written.written.key.contains('*') || !value.is_valid() => {}
                Err(miss) => checker.report(missed(step, miss, self.id(position))),
            }
        }
    }

    /// Whether a definition stands alone, and need only be checked.
    fn is_plain(&self, position: usize) -> bool {
        let entries = self.written.definitions[position].node.entries();
        let has_header = entries.iter().any(|entry| HEADER_KEYS.contains(&entry.key.as_str()));
        !has_header && !self.has_table_defaults() && self.patches(position, true).is_empty()
    }

    fn is_in_damaged_file(&self, position: usize) -> bool {
        let file = self.written.definitions[position].key_origin.file();
        file.is_some_and(|file| self.vocabulary.damaged_files.contains(&file.shown))
    }

    pub(crate) fn plain_value(&self, position: usize, checker: &mut Checker<'_>) -> Node {
        let Entry { key: name, key_origin, node } = &*self.written.definitions[position];
        checker.forgive_missing = self.is_in_damaged_file(position);
        Node { origin: key_origin.clone(), ..checker.check(node, self.ty(), name) }
    }

    /// A definition's checked value, unless it is a template or deleted.
    fn built_value(&self, position: usize, checker: &mut Checker<'_>) -> Option<Node> {
        checker.forgive_missing = self.is_in_damaged_file(position);
        let is_template = matches!(self.vocabulary.kinds[self.kind].ids[position], Status::Template);
        let (value, deleted) = self.build(position, is_template, &mut Trail::default(), checker);
        (deleted.is_none() && !is_template)
            .then(|| checker.check(&value, self.ty(), &self.written.definitions[position].key))
    }

    fn has_table_defaults(&self) -> bool {
        let fields = &self.vocabulary.kinds[self.kind].record().fields;
        fields.iter().filter_map(|field| field.default.as_ref()).any(|default| !default.entries().is_empty())
    }

    pub(super) fn usable_value(&self, position: usize) -> Option<Node> {
        let checker = &mut self.checker(Some(position));
        if self.is_plain(position) {
            Some(self.plain_value(position, checker))
        } else {
            self.built_value(position, checker)
        }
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

    /// Every definition of the kind, in the order of its ids.
    pub(super) fn finish(mut self, problems: &mut Diagnostics) -> Vec<Definition> {
        let compiled: Vec<_> = self.written.patches.par_iter().map(|patch| Arc::new(self.compile(patch))).collect();
        self.memo =
            Some(Memo { patches: compiled.clone(), parents: vec![OnceLock::new(); self.written.definitions.len()] });
        let found = Mutex::new(Vec::new());
        let definition = |position: usize| {
            // A pattern that matches only a template has still matched.
            if matches!(self.vocabulary.kinds[self.kind].ids[position], Status::Template) {
                self.patches(position, true);
            } else if self.is_plain(position) {
                return Definition::Plain(OnceLock::new());
            }
            let mut checker = self.checker(Some(position));
            let value = self.built_value(position, &mut checker);
            if !checker.problems.is_empty() {
                found.lock().expect("a push cannot panic").push((position, checker.problems));
            }
            value.map_or(Definition::Unusable, |value| Definition::Built(Box::new(value), checker.met_hooks))
        };
        let values = (0..self.written.definitions.len()).into_par_iter().with_min_len(64).map(definition).collect();
        let mut found = found.into_inner().expect("a push cannot panic");
        found.sort_unstable_by_key(|(position, _)| *position);
        problems.extend(found.into_iter().flat_map(|(_, problems)| problems));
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
            let kind = short_name(self.vocabulary.kind_id(self.kind));
            if !optional && !compiled.matched.load(Ordering::Relaxed) {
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

/// Sets a flag that many threads share, without taking its cache line from the others once it is set.
fn raise(flag: &AtomicBool) {
    if !flag.load(Ordering::Relaxed) {
        flag.store(true, Ordering::Relaxed);
    }
}
