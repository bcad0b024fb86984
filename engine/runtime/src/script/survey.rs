//! What `check` can tell from scripts' text: the names that they give to the engine, and the words that they hold.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use modstead_content::{Diagnostic, Diagnostics, Origin, Role, Scope, SourceFile, Text, Use, Vocabulary, owner_of};

use super::Scripts;
use super::source::{Call, Class, Token, calls, tokens};
use crate::{Definitions, Engine};

/// A load without errors, as the searches for mistakes of game design see it.
pub struct Survey<'a> {
    /// What the mods define.
    pub definitions: &'a Definitions,
    /// The names that scripts give to the engine's functions as literals, and the full ids that they hold.
    pub script_uses: Vec<Use>,
    /// By mod, every identifier and quoted string in its scripts.
    pub words: BTreeMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> Survey<'a> {
    /// Reads every script, and warns of the names in them that will fail when their line runs.
    pub(crate) fn new(
        engine: &Engine,
        definitions: &'a Definitions,
        scripts: &'a Scripts,
        warnings: &mut Diagnostics,
    ) -> Self {
        let vocabulary = &definitions.content().vocabulary;
        let mut survey = Self { definitions, script_uses: Vec::new(), words: BTreeMap::new() };
        for file in scripts.library.modules.values().map(|module| &module.file) {
            let (tokens, Some(scope)) = (tokens(&file.text), vocabulary.mods.scope(&file.owner)) else { continue };
            let words = tokens.iter().filter_map(|it| it.literal().or((it.class == Class::Name).then_some(it.text)));
            survey.words.entry(&file.owner).or_default().extend(words);
            warnings.extend(unrepeatable(file, &tokens));
            for call in calls(&tokens) {
                Reader { engine, vocabulary, scope, file }.read(&call, &mut survey.script_uses, warnings);
            }
            let is_id = |text: &&str| text.contains(':') && !text.contains(' ') && !text.ends_with(':');
            survey.script_uses.extend(tokens.iter().filter_map(|token| {
                token.literal().filter(is_id).map(|id| Use::new("name", id, id, &Origin::new(file, token.bytes())))
            }));
        }
        survey
    }
}

/// The ways round determinism that the engine cannot close.
fn unrepeatable(file: &Arc<SourceFile>, tokens: &[Token<'_>]) -> Vec<Diagnostic> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let warning = |(at, token): (usize, &Token<'_>)| {
        // Luau multiplies these out or takes a square root, and a whole power of 2 or 10 is exact everywhere.
        let is_exact = || ["2", "3", "0.5"].contains(&text(at + 1)) || ["2", "10"].contains(&text(at.wrapping_sub(1)));
        let warning = match token.literal().unwrap_or(token.text) {
            "^" if token.class == Class::Symbol && !is_exact() => {
                Diagnostic::warning("`^` may round differently on another system")
                    .help("use `math.pow`, which does not")
            }
            "__mode" => Diagnostic::warning("a weak table loses its entries at moments that differ from run to run")
                .help("use it only as a cache, whose misses change nothing"),
            _ => return None,
        };
        Some(warning.at(&Origin::new(file, token.bytes())))
    };
    tokens.iter().enumerate().filter_map(warning).collect()
}

/// Each variable that a script declares at its top level and assigns within a function, which no save holds.
pub(crate) fn lasting_variables(file: &Arc<SourceFile>) -> Vec<(String, Origin)> {
    let tokens = tokens(&file.text);
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let starts_line = |at: usize| tokens[at].start == 0 || file.text.as_bytes()[tokens[at].start - 1] == b'\n';
    let is_assigned = |at: usize| {
        text(at + 1) == "=" || (text(at + 2) == "=" && "+-*/..".contains(text(at + 1))) || text(at + 1) == "["
    };
    let changed: BTreeSet<&str> = (1..tokens.len())
        .filter(|&at| {
            is_assigned(at) && !starts_line(at) && !["local", ".", "{", ",", "=", "("].contains(&text(at - 1))
        })
        .map(text)
        .collect();
    let declared = (0..tokens.len()).filter(|&at| starts_line(at)).map(|at| at + usize::from(text(at) == "local"));
    let lasting =
        declared.filter(|&at| changed.contains(text(at)) && tokens[at].class == Class::Name && text(at) != "storage");
    lasting.map(|at| (text(at).to_owned(), Origin::new(file, tokens[at].bytes()))).collect()
}

struct Reader<'a> {
    engine: &'a Engine,
    vocabulary: &'a Vocabulary,
    scope: &'a Scope,
    file: &'a Arc<SourceFile>,
}

impl Reader<'_> {
    /// A binding's parameters say what they name: `item`, `effect`, or an `id` of what the one before it names.
    fn read(&self, call: &Call<'_>, uses: &mut Vec<Use>, warnings: &mut Diagnostics) {
        if call.literals.iter().all(Option::is_none) {
            return;
        }
        let is_called = |name: &str| match name.split_once('.') {
            Some(function) => function == (call.receiver, call.name),
            None => call.receiver == ":" && name.rsplit(':').next() == Some(call.name),
        };
        let Some(binding) = self.engine.bindings.iter().find(|binding| is_called(binding.name)) else { return };
        for ((parameter, _), token) in binding.parameters.iter().zip(&call.literals) {
            let Some((name, origin)) = token.and_then(|it| Some((it.literal()?, Origin::new(self.file, it.bytes()))))
            else {
                continue;
            };
            let what = if *parameter == "id" { call.literals[0].and_then(|it| it.literal()) } else { Some(*parameter) };
            match what.and_then(|what| Some((what, self.resolve(what, name)?))) {
                Some((what, Ok(id))) => uses.push(Use::new(what, if what == "mod" { &id } else { name }, &id, &origin)),
                // A method may be one of the script's own, a definition may be looked for, and a mod may be optional.
                Some((_, Err(unknown))) if self.is_slip(call, name, &unknown) => {
                    warnings.push(unknown.into_warning().at(&origin));
                }
                _ => {}
            }
        }
    }

    fn is_slip(&self, call: &Call<'_>, name: &str, unknown: &Diagnostic) -> bool {
        let has_near_name = !unknown.is_error() || unknown.summary().contains("did you mean");
        let is_of_absent_mod = owner_of(name).is_some_and(|owner| self.vocabulary.mods.get(owner).is_none());
        let has_absent_friend = self
            .vocabulary
            .mods
            .get(&self.scope.id)
            .is_some_and(|owner| owner.manifest.dependencies.len() > self.scope.dependencies.len());
        let must_exist = call.receiver != ":" && call.name != "def" && !is_of_absent_mod && !has_absent_friend;
        call.receiver != "content" && (must_exist || (has_near_name && !is_of_absent_mod))
    }

    /// The full id that a name means, if `what` is something that has names.
    fn resolve(&self, what: &str, name: &str) -> Option<Result<Text, Diagnostic>> {
        let Self { vocabulary, scope, .. } = *self;
        Some(match (what, Role::named(what)) {
            (_, Some(role)) if let Some(old) = vocabulary.renamed(scope, what, name, vocabulary.functions(role)) => {
                Err(old.warning())
            }
            ("component", _) if let Some(old) = vocabulary.renamed(scope, what, name, &vocabulary.components) => {
                Err(old.warning())
            }
            (_, Some(role)) => scope.full_id(what, name, vocabulary.functions(role)).cloned(),
            ("mod", _) => Ok(format!("{name}:").into()),
            ("kind", _) => scope.full_id(what, name, &vocabulary.kinds).cloned(),
            ("component", _) => scope.full_id(what, name, &vocabulary.components).cloned(),
            _ => vocabulary.reference(scope, scope.find(what, &vocabulary.kinds).ok()??, name).cloned(),
        })
    }
}
