//! Items, the inventories that hold them, and each faction's stock.

mod books;
mod inventory;
mod overflow;
mod policy;
mod rot;
pub mod stock;

#[cfg(test)]
mod tests;

use modstead_content::{Color, Id, IdMap, Kind};
use modstead_runtime::{
    Access, Caller, Data, Engine, Faction, GameWorld, Live, LiveFaction, ObjectId, Phase, ScriptResult,
};
use schemars::JsonSchema;
use serde::Deserialize;

pub use inventory::{Capacity, Inventory, add, add_all, contents, empty, remove, room, transfer, use_up};
pub use policy::{fullness, welcome};
pub use rot::emissions;

/// So many of each of some items.
pub type Amounts = IdMap<Item, u32>;

/// A thing that can be counted, carried and stored.
#[derive(Deserialize, JsonSchema)]
pub struct Item {
    /// What it is, for players.
    pub description: Option<String>,
    /// How many fit one slot of an inventory.
    #[serde(default = "fifty")]
    #[schemars(range(min = 1))]
    pub stack: u32,
    /// Words by which patches and scripts can pick out groups of items.
    #[serde(default)]
    pub tags: Vec<String>,
    /// People gather and make it until the stock holds this many. One stack, if left out. A faction can set its own.
    pub keep: Option<u32>,
    /// The colour that stands for it.
    pub color: Option<Color>,
    /// What one counts for, to scripts that barter or reckon wealth.
    #[serde(default)]
    #[schemars(range(min = 0))]
    pub worth: f64,
    /// How it spoils, in a building or in reserve. The rate of a building's `inventory` speeds that.
    pub rots: Option<rot::Rot>,
    /// What each one in a store adds to each layer, as an `emission` does.
    #[serde(default)]
    pub emits: IdMap<crate::layers::LayerKind, f64>,
}

fn fifty() -> u32 {
    50
}

impl Kind for Item {
    const NAME: &'static str = "item";
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .texts(include_str!("en.ftl"))
        .kind::<Item>()
        .component::<Capacity>(&["building"])
        .component::<stock::Storage>(&["building"])
        .saved_component::<Inventory>("inventory")
        .saved_component::<stock::Store>("store")
        .review(|world, review| review.each(world, |review, inventory: &mut Inventory| inventory.review(review)))
        .on_content(stock::mark_all_stores)
        .cache::<books::Books>()
        .on_spawn(stock::mark_store)
        .on_spawn(books::enter)
        .on_content(rot::list_emitting)
        .system(Phase::Progress, rot::rot_goods)
        .on_remove(stock::salvage)
        .system(Phase::Progress, stock::shelve_reserves)
        .condition("has_items", "The faction's stock holds at least these.", |world, context, wanted: Amounts| {
            stock::has(world, context.faction, &wanted)
        })
        .effect("add_items", "Adds these to the faction's stock.", |world, context, items: Amounts| {
            stock::give(world, context.faction, &items)
        })
        .function("Faction:stock()", Access::Read, "What its storage holds, by item.", stock_of)
        .function("Faction:count(item)", Access::Read, "How many of an item its stock holds.", count)
        .function(
            "Object:give(items)",
            Access::Write,
            "Adds items to what an entity holds, whatever room it has, or to a faction's stock.",
            give,
        )
        .function(
            "Object:take(items)",
            Access::Write,
            "Takes all of these from an entity or a faction's stock, or none.",
            take,
        )
        .function("Entity:items()", Access::Read, "What it holds or carries, by item.", items_of)
        .function(
            "test.give(items)",
            Access::Test,
            "Adds items to the player's stock.",
            |caller: &mut Caller, items: Data<Amounts>| {
                stock::give(caller.world, caller.world.player(), &items.0);
                Ok(())
            },
        );
    overflow::register(engine);
    policy::register(engine);
}

fn stock_of(caller: &mut Caller, faction: LiveFaction) -> ScriptResult<Amounts> {
    Ok(stock::totals(caller.world, faction.id))
}

fn count(caller: &mut Caller, faction: LiveFaction, item: Id<Item>) -> ScriptResult<u32> {
    Ok(stock::count(caller.world, faction.id, item))
}

fn give(caller: &mut Caller, holder: ObjectId, Data(items): Data<Amounts>) -> ScriptResult<()> {
    match caller.entity_of(holder)? {
        faction if caller.world.get::<Faction>(faction).is_some() => stock::give(caller.world, holder, &items),
        entity => add_all(caller.world, entity, &items),
    }
    Ok(())
}

fn take(caller: &mut Caller, holder: ObjectId, Data(items): Data<Amounts>) -> ScriptResult<Result<(), String>> {
    let outcome = match caller.entity_of(holder)? {
        faction if caller.world.get::<Faction>(faction).is_some() => stock::take(caller.world, holder, &items),
        entity => stock::suffices(&items, |item| contents(caller.world, entity).count(item))
            .map(|()| use_up(caller.world, entity, &items)),
    };
    caller.verdict(outcome)
}

fn items_of(caller: &mut Caller, entity: Live) -> ScriptResult<Amounts> {
    Ok(contents(caller.world, entity.entity).known(&caller.world.definitions()).collect())
}
