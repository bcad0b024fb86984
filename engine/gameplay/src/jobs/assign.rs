//! Hands idle units their next task, oldest unit first.

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap, short_name};
use modstead_grid::{Area, Cell};
use modstead_runtime::{Definitions, GameWorld, ObjectId, Owner};

use super::ledger::Claim;
use super::{Duty, Job, Ledger, Need, Offer, Step, Task, Worker, Workplaces, worker};
use crate::items::{Item, contents, room, stock};
use crate::placement::Footprint;
use crate::terrain::Ways;
use crate::units::Walker;

/// How often idle units look for work, in ticks.
const INTERVAL: u64 = 6;

pub(super) fn assign_jobs(
    world: &mut World,
    idle: &mut QueryState<(&ObjectId, Entity, &Owner, &Walker), Without<Task>>,
) {
    if !world.tick().is_multiple_of(INTERVAL) {
        return;
    }
    let definitions = world.definitions();
    let free = idle.iter(world).filter(|(.., walker)| !walker.is_walking());
    let mut units: Vec<_> = free
        .filter_map(|(id, unit, owner, walker)| {
            Some((owner.0, *id, unit, walker.cell, worker(world, &definitions, unit)?))
        })
        .collect();
    units.sort_unstable_by_key(|(faction, id, ..)| (*faction, *id));
    for crew in units.chunk_by(|one, other| one.0 == other.0) {
        let faction = crew[0].0;
        let (ledger, stores) = (Ledger::of(world), stock::stores(world, faction));
        let mut board = Board {
            definitions: &definitions,
            faction,
            ledger,
            stores,
            offers: OrderedMap::default(),
            exhausted: OrderedMap::default(),
        };
        for &(_, _, unit, cell, worker) in crew {
            if let Some(task) = board.choose(world, unit, cell, worker) {
                board.ledger.enter(&task);
                world.entity_mut(unit).insert(task);
            }
        }
    }
}

/// One faction's open work.
struct Board<'d> {
    definitions: &'d Definitions,
    faction: ObjectId,
    ledger: Ledger,
    stores: Vec<Entity>,
    /// By component, listed when a unit first asks.
    offers: OrderedMap<&'d str, Vec<Offer>>,
    /// The jobs that have nothing left on an island. Claims only grow, so no other unit there need look.
    exhausted: OrderedMap<(Id<Job>, Option<u32>), ()>,
}

/// The squared distance to an object, if there is a way to it.
fn distance(world: &mut World, from: Cell, to: Entity) -> Option<u64> {
    let goal: Area = world.get::<Footprint>(to)?.surroundings();
    world
        .resource_mut::<Ways>()
        .grid
        .connects(from, goal)
        .then(|| goal.gap(from).iter().map(|&gap| u64::from(gap).pow(2)).sum())
}

impl<'d> Board<'d> {
    fn choose(&mut self, world: &mut World, unit: Entity, cell: Cell, worker: &Worker) -> Option<Task> {
        let held = contents(world, unit).known(self.definitions).next();
        if let Some((item, _)) = held
            && let Some(into) =
                self.store_for(world, cell, item).or_else(|| self.nearest_store(world, cell, |_, _| true))
        {
            return Some(Task { job: None, steps: vec![Step::Unload { into: world.id_of(into) }] });
        }
        let island = world.resource_mut::<Ways>().grid.island(cell);
        worker.jobs.iter().find_map(|&id| {
            let job = (!self.exhausted.contains_key(&(id, island))).then(|| self.definitions.get(id))??;
            let steps = self.best_offer(world, job, cell, worker.carry);
            self.exhausted.extend(steps.is_none().then_some(((id, island), ())));
            Some(Task { job: Some(id), steps: steps? })
        })
    }

    fn best_offer(&mut self, world: &mut World, job: &'d Job, cell: Cell, carry: u32) -> Option<Vec<Step>> {
        let component = short_name(&job.at);
        if !self.offers.contains_key(component) {
            let workplace = *world.resource::<Workplaces>().0.get(component)?;
            self.offers.insert(component, (workplace.offers)(world, self.faction, &self.ledger));
        }
        let mut best: Option<((u32, u64), Vec<Step>)> = None;
        for offer in &self.offers[component] {
            let (duty, target) = if let Need::Work { target, .. } = offer.need {
                (Duty::Work, target)
            } else {
                (Duty::Haul, offer.place)
            };
            if duty == job.task
                && let Some(score) = distance(world, cell, target).map(|distance| (offer.rank, distance))
                && best.as_ref().is_none_or(|(best, _)| score < *best)
                && let Some(steps) = self.plan(world, offer, cell, carry)
            {
                best = Some((score, steps));
            }
        }
        best.map(|(_, steps)| steps)
    }

    /// The steps for an offer, last first, if any of it is unclaimed and can be done.
    fn plan(&self, world: &mut World, offer: &Offer, cell: Cell, carry: u32) -> Option<Vec<Step>> {
        let (place, ledger) = (world.id_of(offer.place), &self.ledger);
        match offer.need {
            Need::Work { target, seats, staff } => {
                let target = world.id_of(target);
                let is_open =
                    ledger.left(Claim::Seats(target), seats) > 0 && ledger.left(Claim::Staff(place), staff) > 0;
                is_open.then(|| vec![Step::Work { target, place }])
            }
            Need::Deliver(item, total) => {
                let wanted = Some(ledger.left(Claim::Incoming(place, item), total)).filter(|wanted| *wanted > 0)?;
                let spare = |world: &World, store| {
                    ledger.left(Claim::Outgoing(world.id_of(store), item), contents(world, store).count(item))
                };
                let store =
                    self.nearest_store(world, cell, |world, store| store != offer.place && spare(world, store) > 0)?;
                let count = wanted.min(carry).min(spare(world, store));
                Some(vec![Step::Put { into: place, item, count }, Step::Take { from: world.id_of(store), item, count }])
            }
            Need::Collect(item, total) => {
                let count =
                    Some(ledger.left(Claim::Outgoing(place, item), total).min(carry)).filter(|count| *count > 0)?;
                self.store_for(world, cell, item).map(|_| vec![Step::Take { from: place, item, count }])
            }
        }
    }

    fn store_for(&self, world: &mut World, cell: Cell, item: Id<Item>) -> Option<Entity> {
        self.nearest_store(world, cell, |world, store| room(world, store, item) > 0)
    }

    fn nearest_store(&self, world: &mut World, cell: Cell, suits: impl Fn(&World, Entity) -> bool) -> Option<Entity> {
        let reachable = self
            .stores
            .iter()
            .filter_map(|&store| Some((suits(world, store).then(|| distance(world, cell, store))??, store)));
        reachable.min_by_key(|(distance, _)| *distance).map(|(_, store)| store)
    }
}
