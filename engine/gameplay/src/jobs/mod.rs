//! Jobs: how units find work and haul goods. A mechanism with work to do registers a [`Workplace`] for its component;
//! a mod's `job` definitions say which units take which of that work, and in what order.

mod assign;
mod ledger;
mod perform;
mod visits;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics, Id, Kind, NameMap, OrderedMap};
use modstead_runtime::view::{Instance, Scene};
use modstead_runtime::{
    Access, Caller, DefinitionId, Definitions, Engine, GameWorld, Live, ObjectId, Part, Phase, Review, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use ledger::Ledger;
pub use visits::Visit;

use crate::items::{Item, contents};
use crate::models::Model;

/// One sort of thing that a unit can be set to do.
#[derive(Deserialize, JsonSchema)]
pub struct Job {
    /// The component whose objects it is done for. `work` is at `construction`, `production` or `gathering`, and `haul` also
    /// at `burner`. A `visit` is at any component, or with none where the unit stands.
    pub at: Option<String>,
    /// `work` at a place, `haul` goods to and from it, or `visit` it as the job's `visit` says.
    pub task: Duty,
}

impl Kind for Job {
    const NAME: &'static str = "job";
}

/// What a unit does at a place.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Duty {
    /// Standing there and working.
    Work,
    /// Bringing what it needs, and taking away what it does not.
    Haul,
    /// Spending a while there.
    Visit,
}

/// Lets a unit take jobs. Whatever it is left holding, it first takes to storage.
#[derive(Deserialize, JsonSchema)]
pub struct Worker {
    /// What it does, most urgent first. Within a job it takes the nearest of what is most needed.
    pub jobs: Vec<Id<Job>>,
    /// How many items it carries at once.
    #[serde(default = "five")]
    #[schemars(range(min = 1))]
    pub carry: u32,
    /// Drawn with it while it carries anything.
    pub load_model: Option<Id<Model>>,
}

fn five() -> u32 {
    5
}

impl Part for Worker {
    const NAME: &'static str = "worker";
}

/// Something that an object wants done.
#[derive(Clone, Copy)]
pub struct Offer {
    /// The object that wants it.
    pub place: Entity,
    /// Offers with a lower rank are taken first, whatever their distance.
    pub rank: u32,
    /// What it wants.
    pub need: Need,
}

/// What an [`Offer`] asks for. Counts are totals: what others have already set out to do is taken off them.
#[derive(Clone, Copy)]
pub enum Need {
    /// Work at `target`, which has room for `seats` workers, while the place has fewer than `staff` in all.
    Work {
        /// Where the worker stands.
        target: Entity,
        /// How many can work there.
        seats: u32,
        /// How many can work for the place.
        staff: u32,
    },
    /// So many of an item brought from storage.
    Deliver(Id<Item>, u32),
    /// The same for what it keeps apart from its inventory, so that a store can be its own source.
    Feed(Id<Item>, u32),
    /// So many of an item taken to storage.
    Collect(Id<Item>, u32),
    /// A visit, by a job.
    Visit(Id<Job>),
}

/// How the objects with one component are worked at.
#[derive(Clone, Copy)]
pub struct Workplace {
    /// Lists what a faction's objects want done. It must leave saved state as it is.
    pub offers: fn(&mut World, ObjectId, &Ledger) -> Vec<Offer>,
    /// One tick of a worker's work at a target. Returns whether the worker should stay.
    pub work: fn(&mut World, Shift) -> bool,
    /// Hands over up to so many of an item from a hauler to a place.
    pub receive: fn(&mut World, Entity, Entity, Id<Item>, u32),
}

/// A worker at work, for one tick.
#[derive(Clone, Copy)]
pub struct Shift {
    /// The worker.
    pub worker: Entity,
    /// What it works for.
    pub place: Entity,
    /// What it stands at.
    pub target: Entity,
    /// The ticks of work that it does, by its own multipliers and those of the place.
    pub effort: f64,
}

/// The usual way to receive goods.
pub fn into_inventory(world: &mut World, hauler: Entity, place: Entity, item: Id<Item>, count: u32) {
    crate::items::transfer(world, hauler, place, item, count);
}

#[derive(Resource, Default)]
struct Workplaces(NameMap<Workplace>);

impl Workplace {
    /// Makes this the way that component `P` is worked at. Call it from [`Engine::on_content`].
    pub fn install<P: Part>(self, world: &mut World) {
        world.resource_mut::<Workplaces>().0.insert(P::NAME.into(), self);
    }
}

/// What a unit has set out to do. It is also the unit's claim on goods and seats, so claims need no saving of their own.
#[derive(Component, Serialize, Deserialize)]
struct Task {
    /// `None` for putting away what it holds.
    job: Option<Id<Job>>,
    /// The next one last. Each begins with walking to its object.
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Step {
    Take { from: ObjectId, item: Id<Item>, count: u32 },
    Put { into: ObjectId, item: Id<Item>, count: u32 },
    Unload { into: ObjectId },
    Work { target: ObjectId, place: ObjectId },
    Visit { place: Option<ObjectId>, item: Option<Id<Item>>, done: f64 },
}

/// The jobs that a unit needed when it last looked, and found no place for.
#[derive(Component, Serialize, Deserialize)]
struct Unmet(Vec<Id<Job>>);

/// The key of each job's component.
#[derive(Resource, Default)]
struct Venues(OrderedMap<Id<Job>, &'static str>);

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .kind::<Job>()
        .component::<Worker>(&["unit"])
        .component::<Visit>(&[Job::NAME])
        .event::<visits::VisitCompleted>()
        .saved_component::<Unmet>("unmet")
        .check(|definitions, problems| _ = venues(definitions, problems))
        .on_content(|world| world.insert_resource(venues(world.resource(), &mut Diagnostics::default())))
        .function(
            "Entity:unmet()",
            Access::Read,
            "The jobs that a unit's needs call for, and that it has found no place for.",
            unmet,
        )
        .cache::<Workplaces>()
        .saved_component::<Task>("task")
        .review(rename_in_tasks)
        .system(Phase::Decide, assign::assign_jobs)
        .system(Phase::Act, perform::perform_tasks)
        .view(show_loads)
        .function(
            "Entity:job()",
            Access::Read,
            "The id of the job that a unit is on; nil while it is idle or putting goods away.",
            job,
        );
}

/// A task is never parked: one that names what is missing fails, and its unit finds another.
fn rename_in_tasks(world: &mut World, review: &mut Review<'_>) {
    review.each(world, |review, Unmet(jobs)| jobs.iter_mut().for_each(|job| review.rename(job)));
    review.each(world, |review, task: &mut Task| {
        task.job.iter_mut().for_each(|job| review.rename(job));
        for step in &mut task.steps {
            if let Step::Take { item, .. } | Step::Put { item, .. } | Step::Visit { item: Some(item), .. } = step {
                review.rename(item);
            }
        }
    });
}

fn venues(definitions: &Definitions, problems: &mut Diagnostics) -> Venues {
    let mut venues = Venues::default();
    for (&id, job) in definitions.all::<Job>() {
        let (origin, visit) = (definitions.origin(id, "at"), definitions.part::<Visit>(id));
        let key = job.at.as_ref().and_then(|name| problems.keep(definitions.component_key(name, &origin)));
        let mistake = match (job.task, visit) {
            (Duty::Visit, None) => "a job whose `task` is `visit` needs `visit`",
            (Duty::Visit, Some(visit)) if visit.takes.is_some() && job.at.is_none() => {
                "`takes` needs `at`, as the place to take from"
            }
            (Duty::Work | Duty::Haul, Some(_)) => "`visit` goes with `task = \"visit\"`",
            (Duty::Work | Duty::Haul, _) if job.at.is_none() => "a job that works or hauls needs `at`",
            (Duty::Work | Duty::Haul, _) if key.is_some_and(|key| key.contains(':')) => {
                "a mod's own component offers no work or hauling, but can be visited"
            }
            _ => {
                venues.0.extend(key.map(|key| (id, key)));
                continue;
            }
        };
        problems.push(Diagnostic::error(mistake).at(&origin));
    }
    venues
}

/// A unit's [`Worker`] component.
pub fn worker<'d>(world: &World, definitions: &'d Definitions, unit: Entity) -> Option<&'d Worker> {
    definitions.part(*world.get::<DefinitionId>(unit)?)
}

fn show_loads(world: &mut World, scene: &mut Scene) {
    let definitions = world.definitions();
    let load = |body: &Instance| {
        let unit = world.find(body.object)?;
        let model = worker(world, &definitions, unit)?.load_model?;
        contents(world, unit).known(&definitions).next().map(|_| Instance {
            slot: 1,
            model: Some(model.symbol()),
            ..*body
        })
    };
    let loads: Vec<Instance> = scene.instances.iter().filter_map(load).collect();
    scene.instances.extend(loads);
}

fn job(caller: &mut Caller, unit: Live) -> ScriptResult<Option<Id<Job>>> {
    let job = caller.world.get::<Task>(unit.entity).and_then(|task| task.job);
    Ok(job.filter(|job| caller.world.definitions().get(*job).is_some()))
}

fn unmet(caller: &mut Caller, unit: Live) -> ScriptResult<Vec<Id<Job>>> {
    let jobs = caller.world.get::<Unmet>(unit.entity).into_iter().flat_map(|unmet| unmet.0.iter().copied());
    Ok(jobs.filter(|job| caller.world.resource::<Definitions>().get(*job).is_some()).collect())
}
