//! What the runtime promises to mod authors, on an engine with one small mechanism of its own.

mod containment;
mod determinism;
mod functions;
mod history;
mod migrations;
mod mistakes;
mod panels;
mod reloading;
mod saves;
mod scripts;
mod sessions;

use modstead_runtime::content::{Conditions, Duration, Effects, Id, IdMap, Kind};
use modstead_runtime::testing::{TestGame, TestMods};
use modstead_runtime::{Access, Caller, DefinitionId, Engine, EntityId, GameWorld};
use schemars::JsonSchema;
use serde::Deserialize;

/// A thing.
#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "scripts read it")]
struct Item {
    #[serde(default = "ten")]
    stack: u32,
    #[serde(default)]
    tags: Vec<String>,
}

fn ten() -> u32 {
    10
}

impl Kind for Item {
    const NAME: &'static str = "item";
}

/// A deed.
#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "scripts read it")]
struct Deed {
    length: Duration,
    #[serde(default)]
    inputs: IdMap<Item, u32>,
    #[serde(default)]
    prereq: Conditions,
    #[serde(default)]
    complete: Effects,
}

impl Kind for Deed {
    const NAME: &'static str = "deed";
}

fn engine() -> Engine {
    let mut engine = Engine::default();
    engine.object_kind::<Item>().kind::<Deed>().effect("say", "Prints a number.", |world, _, number: i64| {
        world.notify(&modstead_runtime::Message::literal(&format!("said {number}")));
    });
    engine.function("game.spawn(item)", Access::Write, "Makes an object.", |caller: &mut Caller, item: Id<Item>| {
        let entity = caller.world.spawn_object(DefinitionId::from(item), ());
        Ok(EntityId(caller.world.id_of(entity)))
    });
    engine
}

fn mods(files: &[(&str, &str)]) -> TestMods {
    TestMods::new(engine(), files)
}

fn scripted(main: &str) -> TestGame {
    mods(&[("m/main.lua", main), ("m/content/a.toml", "[item.ore]")]).start()
}

#[track_caller]
fn assert_says(report: impl ToString, expected: &[&str]) {
    let report = report.to_string();
    for text in expected {
        assert!(report.contains(text), "expected {text:?} in:\n{report}");
    }
}
