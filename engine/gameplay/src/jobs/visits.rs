//! Jobs that mods make up: going to any object with some component, or staying put, and spending a while there.

use bevy_ecs::prelude::*;
use modstead_content::{Conditions, Duration, Effects, Id, IdMap, Kind};
use modstead_grid::{Area, Cell, FINE_PER_CELL};
use modstead_runtime::{Access, Caller, Context, Engine, EntityId, Event, GameWorld, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Job;
use super::search::Search;
use crate::layers::LayerFactor;
use crate::needs::{self, Gauges};

/// A unit that roams chooses among so many spots.
const SPOTS: usize = 6;

/// What a job whose `task` is `visit` consists of, and when a unit takes it.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct Visit {
    /// How long it takes. Unless it serves a need, the unit's and the place's rates speed it.
    pub length: Duration,
    /// The need that it serves. A unit takes it only while that is low.
    pub need: Option<Id<needs::Need>>,
    /// The level that counts as low.
    #[serde(default = "half")]
    #[schemars(range(min = 0, max = 1))]
    pub below: f64,
    /// What it adds to the level when it is done.
    #[serde(default = "all")]
    #[schemars(range(min = 0, max = 1))]
    pub gives: f64,
    /// What it then adds to other needs' levels.
    #[serde(default)]
    pub changes: IdMap<needs::Need, f64>,
    /// Without an `at`, has the unit first walk to a spot nearby.
    pub roam: Option<Roam>,
    /// How many can be at one place at once. Any number, if left out.
    #[schemars(range(min = 1))]
    pub seats: Option<u32>,
    /// Uses up one item with this tag from what the place holds, or at a store from the faction's reserve. What spoils
    /// soonest goes first.
    pub takes: Option<String>,
    /// What must hold for a unit to set out. `ctx.entity` is the place, or without one the unit.
    #[serde(default)]
    pub prereq: Conditions,
    /// What happens when it is done, with the same `ctx.entity`. `game.visitor` tells them the unit.
    #[serde(default)]
    pub complete: Effects,
}

fn half() -> f64 {
    0.5
}

fn all() -> f64 {
    1.0
}

impl Part for Visit {
    const NAME: &'static str = "visit";
}

/// A unit has finished a job whose `task` is `visit`, and its `complete` effects have run.
#[derive(Serialize, JsonSchema)]
struct VisitCompleted {
    /// The unit.
    entity: EntityId,
    /// The job.
    job: Id<Job>,
    /// Where it was, if the job has an `at`.
    place: Option<EntityId>,
}

impl Event for VisitCompleted {
    const NAME: &'static str = "visit_completed";
}

/// How a unit chooses a spot.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct Roam {
    /// The most cells that it goes, along each axis.
    #[schemars(range(min = 1, max = 128))]
    pub radius: u32,
    /// Factors on a spot's chance. Where all that it sees have 0, it takes any.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub likes: Vec<LayerFactor>,
}

/// The unit whose visit's effects are running.
#[derive(Resource, Default)]
struct Visitor(Option<EntityId>);

pub(super) fn register(engine: &mut Engine) {
    engine.component::<Visit>(&[Job::NAME]).event::<VisitCompleted>().cache::<Visitor>().function(
        "game.visitor()",
        Access::Read,
        "Within a visit's `complete` effects, the unit that has made it.",
        |caller: &mut Caller| Ok(caller.world.resource::<Visitor>().0),
    );
}

impl Roam {
    /// A fine cell that a unit can get to, if any of those that it tries is one.
    pub(super) fn pick(&self, world: &mut World, unit: Entity) -> Option<Cell> {
        let (random, reach) = (world.random("engine:roaming"), i64::from(self.radius) * i64::from(FINE_PER_CELL));
        let draws = [(); SPOTS].map(|()| ([(); 2].map(|()| random.between(-reach, reach) as i32), random.handicap()));
        let search = Search::for_unit(world, unit);
        let mut spots = draws.map(|(offset, handicap)| {
            let spot = [0, 1].map(|axis| search.cell[axis] + offset[axis]);
            let chance: f64 = self.likes.iter().map(|like| like.at(search.world.resource(), spot)).product();
            (chance / handicap, spot)
        });
        spots.sort_by(|one, other| other.0.total_cmp(&one.0));
        spots.into_iter().map(|(_, spot)| spot).find(|spot| search.reaches(Area::of(*spot)))
    }
}

impl Visit {
    pub(super) fn is_needed(&self, gauges: Gauges<'_>) -> bool {
        self.need.is_none_or(|need| gauges.level(need).is_some_and(|level| level < self.below))
    }

    /// Brings about what it is for.
    pub(super) fn finish(&self, world: &mut World, job: Id<Job>, unit: Entity, place: Option<Entity>) {
        let changes = self
            .need
            .map(|need| (need, self.gives))
            .into_iter()
            .chain(self.changes.iter().map(|(need, by)| (*need, *by)));
        changes.for_each(|(need, by)| needs::change(world, unit, need, by));
        let (entity, place) = (EntityId(world.id_of(unit)), place.map(|place| world.id_of(place)));
        if !self.complete.0.is_empty() {
            world.resource_mut::<Visitor>().0 = Some(entity);
            world.apply(&self.complete, Context { entity: place.or(Some(entity.0)), ..world.context_of(unit) });
            world.resource_mut::<Visitor>().0 = None;
        }
        world.emit(&VisitCompleted { entity, job, place: place.map(EntityId) });
    }
}
