//! Drop tables: what something yields, by chance.

#[cfg(test)]
mod tests;

use modstead_content::{Diagnostic, Diagnostics, Id, Kind};
use modstead_runtime::{Access, Caller, Definitions, Engine, GameWorld, ScriptResult, Stream};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::items::{Amounts, Item, stock};

/// Items that come out together, each by its own chance.
#[derive(Deserialize, JsonSchema)]
pub struct DropTable {
    /// Each is rolled by itself. An item may be listed more than once.
    #[serde(default)]
    #[schemars(extend("default" = []))]
    pub drops: Vec<Drop>,
}

/// One entry of a drop table.
#[derive(Deserialize, JsonSchema)]
pub struct Drop {
    /// What drops.
    pub item: Id<Item>,
    /// The fewest that drop.
    #[serde(default = "one")]
    pub min: u32,
    /// The most that drop. Every count from `min` to this is equally likely. The same as `min`, if left out.
    pub max: Option<u32>,
    /// How likely it is that any drop.
    #[serde(default = "certain")]
    #[schemars(range(min = 0, max = 1))]
    pub chance: f64,
}

fn one() -> u32 {
    1
}

fn certain() -> f64 {
    1.0
}

impl Kind for DropTable {
    const NAME: &'static str = "drop_table";
}

impl Drop {
    /// Whether it can ever give anything.
    pub fn is_possible(&self) -> bool {
        self.chance > 0.0 && self.max.unwrap_or(self.min) > 0
    }
}

impl DropTable {
    /// One roll. An item of which none dropped is left out.
    pub fn roll(&self, random: &mut Stream) -> Amounts {
        let mut items = Amounts::default();
        for drop in &self.drops {
            let is_hit = random.fraction() < drop.chance;
            let count = random.between(drop.min.into(), drop.max.unwrap_or(drop.min).into()) as u32;
            if is_hit && count > 0 {
                items.entry(drop.item).and_modify(|sum| *sum = count.saturating_add(*sum)).or_insert(count);
            }
        }
        items
    }
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .kind::<DropTable>()
        .check(check_ranges)
        .effect("add_drops", "Rolls a drop table into the faction's stock.", |world, context, id: Id<DropTable>| {
            let items = world.definitions().get(id).map(|table| table.roll(world.random("engine:drops")));
            stock::give(world, context.faction, &items.unwrap_or_default());
        })
        .function("game.roll(drop_table)", Access::Write, "One roll, by item, from this mod's random stream.", roll);
}

fn check_ranges(definitions: &Definitions, problems: &mut Diagnostics) {
    for (&id, table) in definitions.all::<DropTable>() {
        for (index, Drop { min, max, .. }) in table.drops.iter().enumerate() {
            if let Some(max) = max.filter(|max| max < min) {
                let mut places = ["max", "min"].map(|field| definitions.origin(id, &format!("drops.{index}.{field}")));
                // Blame goes to the mod that wrote last.
                let mods = &definitions.content().vocabulary.mods;
                places.sort_by_key(|place| std::cmp::Reverse(place.owner().and_then(|owner| mods.position(owner))));
                let error =
                    Diagnostic::error(format!("`min` is {min}, which is more than `max`, {max}")).at(&places[0]);
                problems.push(error.related(&places[1], "the other bound").note(format!("in the drop_table `{id}`")));
            }
        }
    }
}

fn roll(caller: &mut Caller, id: Id<DropTable>) -> ScriptResult<Amounts> {
    let definitions = caller.world.definitions();
    let table = definitions.get(id).expect("the id was checked");
    caller.charge(table.drops.len());
    Ok(table.roll(caller.random()))
}
