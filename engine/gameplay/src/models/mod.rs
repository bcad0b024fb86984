//! Models described in TOML, as coloured parts.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Kind, OrderedMap, Symbol};
use modstead_runtime::view::{ModelPart, Scene};
use modstead_runtime::{DefinitionId, Engine, GameWorld};
use schemars::JsonSchema;
use serde::Deserialize;

/// How something looks. Its front faces south, towards +z.
#[derive(Deserialize, JsonSchema)]
pub struct Model {
    /// The solids that it is made of.
    #[schemars(length(max = 1000))]
    pub parts: Vec<ModelPart>,
}

impl Kind for Model {
    const NAME: &'static str = "model";
}

/// What the window needs of the definitions, kept until they change.
#[derive(Resource, Default)]
pub struct Looks {
    models: Option<Arc<OrderedMap<Symbol, Vec<ModelPart>>>>,
    by_definition: OrderedMap<DefinitionId, Option<Symbol>>,
}

/// The `model` of a definition of any kind.
pub fn model_of(world: &mut World, definition: DefinitionId) -> Option<Symbol> {
    if let Some(known) = world.resource::<Looks>().by_definition.get(&definition) {
        return *known;
    }
    let model = world.definitions().node(definition).and_then(|node| node.get("model")?.as_str().map(Symbol::from));
    *world.resource_mut::<Looks>().by_definition.entry(definition).or_insert(model)
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine.kind::<Model>().on_content(|world| world.insert_resource(Looks::default())).view(publish);
}

fn publish(world: &mut World, scene: &mut Scene) {
    let definitions = world.definitions();
    let all = || definitions.all::<Model>().iter().map(|(id, model)| (id.symbol(), model.parts.clone())).collect();
    scene.models = world.resource_mut::<Looks>().models.get_or_insert_with(|| Arc::new(all())).clone();
}
