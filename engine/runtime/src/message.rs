//! Texts for players. A message stays a key and its arguments until it is shown, so any mod can translate it.

use bevy_ecs::prelude::*;
use modstead_content::locale::FALLBACK_LANGUAGE;
use modstead_content::{ENGINE, Entry, Node, Scope, Text, qualify};

use crate::functions::Running;
use crate::output::Reports;
use crate::{Access, Caller, DefinitionId, Definitions, Engine, GameWorld, ScriptResult};

/// A reason or a notice.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// The key of a text, or else the words themselves.
    key: Text,
    /// The mod that the key and the names among the arguments belong to.
    owner: Text,
    args: Box<Node>,
}

impl Message {
    /// The engine's text `text-KEY`, from [`Engine::texts`].
    pub fn new(key: &str) -> Self {
        Self::of_mod(ENGINE, key, Node::default())
    }

    /// Words that are not translated.
    pub fn literal(words: &str) -> Self {
        Self::of_mod("", words, Node::default())
    }

    pub(crate) fn of_mod(owner: &str, key: &str, args: Node) -> Self {
        Self { key: key.into(), owner: owner.into(), args: Box::new(args) }
    }

    /// Adds an argument.
    pub fn with(mut self, name: &str, value: impl Into<Node>) -> Self {
        self.args.edit_entries(|args| args.push(Entry::new(name, value.into())));
        self
    }

    /// Adds an argument that is shown as a definition's name.
    pub fn with_name(self, name: &str, of: impl Into<DefinitionId>) -> Self {
        let DefinitionId { kind, id } = of.into();
        self.with(name, Node::table([(kind.as_str(), id.as_str().into())]))
    }

    /// The words in a language.
    pub fn render(&self, definitions: &Definitions, language: &str) -> String {
        let (vocabulary, engine) = (&definitions.content().vocabulary, Scope::engine());
        let scope = vocabulary.mods.scope(&self.owner).unwrap_or(&engine);
        let name_of = |Entry { key, node, .. }: &Entry| {
            let (kind, name) = (vocabulary.kind(scope, key).ok()?, node.as_str()?);
            let id = vocabulary.reference(scope, kind, name).map_or(name, Text::as_str);
            definitions.text(language, kind, id, "name")
        };
        let args = Node::table(self.args.entries().iter().map(|arg| {
            let name = arg.node.entries().first().and_then(name_of);
            (arg.key.clone(), name.map_or_else(|| arg.node.clone(), |name| name.as_str().into()))
        }));
        let owners = [&self.owner].into_iter().chain(&scope.dependencies).map(|owner| qualify(owner, &self.key));
        let mut ids = owners.chain([self.key.clone()]);
        let found = ids.find_map(|id| definitions.translations().get(language, "text", &id, None, &args));
        found.unwrap_or_else(|| self.key.to_string())
    }

    /// The words for a script. They are in English wherever the script could store them, so that a game does not
    /// depend on the player's language.
    pub(crate) fn for_script(&self, world: &World) -> String {
        self.render(world.resource(), script_language(world))
    }
}

fn script_language(world: &World) -> &str {
    if world.resource::<Running>().displaying { &world.resource::<Reports>().language } else { FALLBACK_LANGUAGE }
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .effect("notify", "Tells the player something: words, or the full id of a text.", |world, context, text: String| {
            if context.faction == world.player() {
                world.notify(&Message::literal(&text));
            }
        })
        .function(
            "game.text(key, args: table<string, any>?)",
            Access::Read,
            "The Fluent message `text-KEY`, or else the key itself. An argument such as `{ item = id }` is shown as that \
             definition's name. It is in the player's language in a panel, and in English elsewhere.",
            text,
        )
        .function(
            "game.name(kind, id, field)",
            Access::Read,
            "A definition's name, or another of its text fields, translated as by `game.text`.",
            name,
        )
        .function("game.notify(key, args: table<string, any>?)", Access::Write, "Shows the player a text, as `game.text` takes it.", notify);
}

fn text(caller: &mut Caller, key: Text, args: Node) -> ScriptResult<String> {
    Ok(Message::of_mod(&caller.scope().id, &key, args).for_script(caller.world))
}

fn name(caller: &mut Caller, kind: Text, id: Text, field: Option<Text>) -> ScriptResult<String> {
    let definitions = caller.world.definitions();
    let vocabulary = &definitions.content().vocabulary;
    let kind = vocabulary.kind(caller.scope(), &kind)?;
    let id = vocabulary.reference(caller.scope(), kind, &id)?;
    Ok(definitions
        .text(script_language(caller.world), kind, id, field.as_deref().unwrap_or("name"))
        .unwrap_or_default())
}

fn notify(caller: &mut Caller, key: Text, args: Node) -> ScriptResult<()> {
    caller.charge(10_000);
    caller.world.notify(&Message::of_mod(&caller.scope().id, &key, args));
    Ok(())
}
