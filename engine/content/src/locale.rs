//! Translations. Every shown text has a Fluent message id, and any mod's `locale/LANGUAGE.ftl` can supply any of them.
//!
//! The id is `KIND-MOD-NAME`, where `MOD-` may be left out in that mod's own files. A definition's `name` is the
//! message and its other fields are attributes. Scripts' and the engine's texts are of the kind `text`.

use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast;
use unic_langid::LanguageIdentifier;

use crate::mods::ModSet;
use crate::names::local_name;
use crate::{Diagnostic, Diagnostics, ENGINE, Node, OrderedMap, Origin, SourceFile, Text};

/// The language that every other falls back on.
pub const FALLBACK_LANGUAGE: &str = "en";

fn identifier(written: &str) -> Result<LanguageIdentifier, String> {
    let parsed = written.parse::<LanguageIdentifier>().ok().filter(|parsed| parsed.language.as_str().len() <= 3);
    parsed.ok_or_else(|| format!("`{written}` is not a language code such as en, de or pt-BR"))
}

/// A language's code in its usual spelling, so that `pt_br` finds `pt-BR.ftl`.
pub fn language_code(written: &str) -> Result<Text, String> {
    identifier(written).map(|language| language.to_string().into())
}

struct Bundle {
    owner: Text,
    messages: FluentBundle<FluentResource>,
}

/// The translations of all enabled mods, in every language.
#[derive(Default)]
pub struct Translations {
    /// In load order.
    bundles: Vec<Bundle>,
    /// By language and then by message id, the bundles that have the message.
    index: OrderedMap<Text, OrderedMap<Text, Vec<usize>>>,
}

impl Translations {
    /// Reads the engine's English texts and every mod's `locale` folder.
    pub fn read(engine_texts: &str, mods: &ModSet, problems: &mut Diagnostics) -> Self {
        let mut all = Self::default();
        all.add(FALLBACK_LANGUAGE, &[SourceFile::new(ENGINE, "engine.ftl".into(), engine_texts.into())], problems);
        for owner in mods.iter() {
            // `locale/de.ftl` and `locale/de/*.ftl` are one bundle, so that they share terms.
            let mut by_language = OrderedMap::<&str, Vec<_>>::default();
            for path in owner.files.with_extension("locale/", "ftl") {
                let language = path["locale/".len()..].split(['/', '.']).next().unwrap_or_default();
                by_language.entry(language).or_default().extend(problems.keep(owner.files.source(owner.id(), path)));
            }
            for (language, files) in by_language {
                all.add(language, &files, problems);
            }
        }
        all
    }

    fn add(&mut self, language: &str, files: &[Arc<SourceFile>], problems: &mut Diagnostics) {
        let Some(first) = files.first() else { return };
        let language = match identifier(language) {
            Ok(language) => language,
            Err(cause) => return problems.push(Diagnostic::error(cause).at(&Origin::new(first, 0..0))),
        };
        let index = self.index.entry(language.to_string().into()).or_default();
        let mut messages = FluentBundle::new_concurrent(vec![language]);
        // egui would draw the Unicode isolation marks as boxes.
        messages.set_use_isolating(false);
        messages.add_builtins().expect("the bundle is new");
        for file in files {
            let resource = FluentResource::try_new(file.text.clone()).unwrap_or_else(|(resource, errors)| {
                for error in errors {
                    let line = file.line_at(
                        error
                            .slice
                            .as_ref()
                            .map_or(error.pos.start, |entry| error.pos.start.min(entry.end.saturating_sub(1))),
                    );
                    problems.push(
                        Diagnostic::error(format!("invalid Fluent: {}", error.kind)).at(&Origin::of_line(file, line)),
                    );
                }
                resource
            });
            for entry in resource.entries() {
                let ast::Entry::Message(ast::Message { id, .. }) = entry else { continue };
                let holders = index.entry(id.name.into()).or_default();
                if holders.last() == Some(&self.bundles.len()) {
                    let at = id.name.as_ptr().addr() - resource.source().as_ptr().addr();
                    let warning = Diagnostic::warning(format!("`{}` is translated twice; this one is used", id.name));
                    problems.push(warning.at(&Origin::new(file, at..at + id.name.len())));
                }
                holders.push(self.bundles.len());
            }
            messages.add_resource_overriding(resource);
        }
        self.bundles.push(Bundle { owner: first.owner.clone(), messages });
    }

    /// The languages that some mod has texts in.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.index.keys().map(Text::as_str)
    }

    /// The text for the thing of a kind with a full id: its name, or the field `attribute`. It is taken from the last
    /// mod that has it in `language`, else in that language without its region, else in English.
    pub fn get(&self, language: &str, kind: &str, id: &str, attribute: Option<&str>, args: &Node) -> Option<String> {
        let (owner, name) = id.split_once(':')?;
        let kind = local_name(kind);
        let (full, own) = (format!("{kind}-{owner}-{name}"), format!("{kind}-{name}"));
        let args: FluentArgs<'_> = (args.entries().iter())
            .map(|entry| {
                let text = || entry.node.as_str().map_or_else(|| entry.node.to_string(), Into::into).into();
                (entry.key.as_str(), entry.node.as_f64().map_or_else(text, fluent_bundle::FluentValue::from))
            })
            .collect();
        let plain = language.split('-').next().unwrap_or(language);
        [language, plain, FALLBACK_LANGUAGE].into_iter().filter_map(|language| self.index.get(language)).find_map(
            |index| {
                let holders = |key: &str| index.get(key).into_iter().flatten().copied();
                let in_own_files =
                    holders(&own).filter(|&bundle| self.bundles[bundle].owner == owner).map(|at| (at, &own));
                let mut candidates: Vec<_> = holders(&full).map(|bundle| (bundle, &full)).chain(in_own_files).collect();
                candidates.sort_unstable();
                candidates.into_iter().rev().find_map(|(bundle, key)| {
                    let messages = &self.bundles[bundle].messages;
                    let message = messages.get_message(key)?;
                    let pattern =
                        attribute.map_or(message.value(), |name| Some(message.get_attribute(name)?.value()))?;
                    Some(messages.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned())
                })
            },
        )
    }
}
