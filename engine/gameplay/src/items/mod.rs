//! Items, the inventories that hold them, and each faction's stock.

mod inventory;
mod overflow;
mod policy;
pub mod stock;

#[cfg(test)]
mod tests;

use modstead_content::{Color, Id, IdMap, Kind};
use modstead_runtime::{Access, Caller, Data, Engine, GameWorld, Live, LiveFaction, Phase, ScriptResult};
use schemars::JsonSchema;
use serde::Deserialize;

pub use inventory::{Capacity, Inventory, contents, contents_mut, room, transfer};
pub use policy::{Levels, welcome};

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
        .on_spawn(stock::mark_store)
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
            "Faction:give(items)",
            Access::Write,
            "Adds items to its stock. What no storage has room for waits in reserve.",
            give,
        )
        .function("Faction:take(items)", Access::Write, "Takes all of these from its stock, or none.", take)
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
    Ok(stock::totals(caller.world, faction.id).get(&item).copied().unwrap_or(0))
}

fn give(caller: &mut Caller, faction: LiveFaction, items: Data<Amounts>) -> ScriptResult<()> {
    stock::give(caller.world, faction.id, &items.0);
    Ok(())
}

fn take(caller: &mut Caller, faction: LiveFaction, items: Data<Amounts>) -> ScriptResult<Result<(), String>> {
    let outcome = stock::take(caller.world, faction.id, &items.0);
    caller.verdict(outcome)
}

fn items_of(caller: &mut Caller, entity: Live) -> ScriptResult<Amounts> {
    Ok(contents(caller.world, entity.entity).known(&caller.world.definitions()).collect())
}
