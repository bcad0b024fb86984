//! Scenarios: how a game begins and ends, and which one a load is for.

use bevy_ecs::prelude::*;
use modstead_content::{
    Conditions, Diagnostic, Diagnostics, Draft, Duration, Effects, Id, Kind, Scope, TICKS_PER_SECOND, Turn, Value,
    Vocabulary,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Access, Caller, Context, Engine, Event, FactionKind, GameWorld, Phase, ScriptResult};

/// A way to start a game. Its components, such as `map`, set up the mechanisms.
#[derive(Deserialize, JsonSchema)]
pub struct Scenario {
    /// What it is about, for players.
    #[serde(default)]
    pub description: String,
    /// Without `--scenario`, the last scenario with this set is played, else the first defined.
    #[serde(default)]
    pub default: bool,
    /// The length of a day, in ticks or seconds. It gives every `"3h"` and `"2d"` its meaning.
    #[serde(default = "default_day")]
    pub day: Duration,
    /// The hour of the first day at which the game begins.
    #[serde(default)]
    #[schemars(range(max = 23))]
    pub start_hour: u8,
    /// The sides. The player has the first. With none, the player has a nameless one.
    #[serde(default)]
    pub factions: Vec<Id<FactionKind>>,
    /// Runs for the player when the game begins, before the `start` event.
    #[serde(default)]
    pub start: Effects,
    /// The player wins when these hold. They are tested once a second; with none, the game cannot be won.
    #[serde(default)]
    pub victory: Conditions,
    /// The player loses when these hold.
    #[serde(default)]
    pub defeat: Conditions,
}

impl Kind for Scenario {
    const NAME: &'static str = "scenario";
}

fn default_day() -> Duration {
    Vocabulary::DEFAULT_DAY
}

/// The player has won or lost. The game goes on.
#[derive(Serialize, JsonSchema)]
struct GameEnded {
    /// True for a victory.
    won: bool,
}

impl Event for GameEnded {
    const NAME: &'static str = "game_ended";
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Playing {
    pub scenario: Option<Id<Scenario>>,
    won: Option<bool>,
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .kind::<Scenario>()
        .saved_resource::<Playing>("scenario")
        .review(|world, review| {
            world.resource_mut::<Playing>().scenario.take_if(|id| !review.keep(id, 1));
        })
        .event::<GameEnded>()
        .system(Phase::Scripts, judge)
        .function("game.scenario()", Access::Read, "The id of the scenario being played.", scenario)
        .function("game.outcome() -> \"won\"|\"lost\"|nil", Access::Read, "How the game ended, if it has.", outcome);
}

/// Which scenario to load content for.
#[derive(Clone, Debug)]
pub(crate) enum Choice {
    Default,
    Named(String),
    /// That of a game under way, with the length of its day in case the scenario's mod is away.
    Playing(Option<Id<Scenario>>, Duration),
}

/// Picks the scenario from what is defined so far, and sets the draft's day from it.
pub(crate) fn choose(draft: &mut Draft, choice: &Choice) -> Result<Option<Id<Scenario>>, Diagnostic> {
    let engine = Scope::engine();
    let kind = draft.vocabulary.kind(&engine, Scenario::NAME)?;
    let field =
        |draft: &Draft, id: &str, name: &str| draft.preview(&engine, Turn::LAST, kind, id).ok()??.get(name).cloned();
    let chosen = match choice {
        Choice::Playing(scenario, day) => {
            draft.vocabulary.day = *day;
            *scenario
        }
        Choice::Default => {
            let ids = draft.ids(kind);
            let is_default = |id: &&&modstead_content::Text| {
                field(draft, id, "default").is_some_and(|flag| flag.value == Value::Bool(true))
            };
            ids.iter().rfind(is_default).or(ids.first()).map(|id| Id::new(id))
        }
        Choice::Named(name) => {
            let ids = draft.ids(kind);
            let scope = draft.vocabulary.mods.command_line_scope();
            let listed =
                || format!("the scenarios are: {}", ids.iter().map(|id| id.as_str()).collect::<Vec<_>>().join(", "));
            Some(Id::new(draft.vocabulary.reference(&scope, kind, name).map_err(|error| error.note(listed()))?))
        }
    };
    let Some(day) = chosen.and_then(|id| field(draft, id.as_str(), "day")) else { return Ok(chosen) };
    let Ok(ticks) = day.to::<Duration>() else { return Ok(chosen) };
    // A day given in hours or days would change with the day itself.
    draft.vocabulary.day = Duration(draft.vocabulary.day.0 / 2 + 24);
    if ticks.0 < 24 || chosen.and_then(|id| field(draft, id.as_str(), "day")).is_some_and(|again| again != day) {
        let error = Diagnostic::error("`day` must be at least 24 ticks, and cannot be given in hours or days");
        return Err(error.at(&day.origin).help("use seconds, as in \"240s\""));
    }
    draft.vocabulary.day = ticks;
    Ok(chosen)
}

/// Reports a choice that fails, and goes on with no scenario so that the load's other mistakes are found too.
pub(crate) fn choose_or_report(draft: &mut Draft, choice: &Choice, problems: &mut Diagnostics) -> Option<Id<Scenario>> {
    problems.keep(choose(draft, choice)).flatten()
}

pub(crate) fn begin(world: &mut World) {
    let definitions = world.definitions();
    if let Some(scenario) = world.scenario().and_then(|id| definitions.get(id)) {
        world.apply(&scenario.start, Context::of(world.player()));
    }
}

fn judge(world: &mut World) {
    if !world.tick().is_multiple_of(TICKS_PER_SECOND.into()) || world.resource::<Playing>().won.is_some() {
        return;
    }
    let (definitions, context) = (world.definitions(), Context::of(world.player()));
    let Some(scenario) = world.scenario().and_then(|id| definitions.get(id)) else { return };
    for (conditions, won) in [(&scenario.victory, true), (&scenario.defeat, false)] {
        if !conditions.0.is_empty() && world.holds(conditions, context).is_ok() {
            world.resource_mut::<Playing>().won = Some(won);
            return world.emit(&GameEnded { won });
        }
    }
}

fn scenario(caller: &mut Caller) -> ScriptResult<Option<Id<Scenario>>> {
    Ok(caller.world.scenario())
}

fn outcome(caller: &mut Caller) -> ScriptResult<Option<&'static str>> {
    Ok(caller.world.resource::<Playing>().won.map(|won| if won { "won" } else { "lost" }))
}
