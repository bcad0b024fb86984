//! Hands idle units their next task, oldest unit first. A round does a bounded amount of searching, so that no crowd
//! can stall a tick; whoever is left waits for the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_grid::{Area, Cell};
use modstead_runtime::{Definitions, GameWorld, ObjectId, Owner};

use super::ledger::Claim;
use super::visits::larders;
use super::{Duty, Job, Ledger, Need, Offer, Step, Task, Unmet, Venues, Visit, Worker, Workplaces, worker};
use crate::items::{Item, contents, stock, welcome};
use crate::movement::{Traveller, Ways};
use crate::multipliers::{Affects, product, rate};
use crate::placement::Footprint;
use crate::units::Walker;

/// How often idle units look for work, in ticks.
const INTERVAL: u64 = 6;
/// The effort that one faction's round may take, counted in distances measured.
const MAX_EFFORT: usize = 6_000_000;
/// The effort of a closer look at an offer or a store.
const LOOK: usize = 30;
/// The effort of the path that a new task needs.
const PATH: usize = 8000;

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
        let mut board = Board::new(world, &definitions, crew[0].0);
        for &(_, _, unit, cell, worker) in crew {
            if board.effort > MAX_EFFORT {
                break;
            }
            let start = Start::of(world, unit, cell);
            if let Some(task) = board.choose(world, unit, start, worker) {
                board.effort += PATH;
                board.ledger.enter(&task);
                world.entity_mut(unit).insert(task);
            }
        }
    }
}

/// Things to choose from, each with its rank and the fine cells from which it is reached.
type Candidates<T> = Vec<(u32, Area, T)>;
/// A walking grid, and an island of it.
type Island = (usize, Option<modstead_grid::Island>);

/// Where a unit sets out from.
#[derive(Clone, Copy)]
struct Start {
    cell: Cell,
    island: Island,
}

/// What a store is wanted for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Errand {
    Fetch(Id<Item>),
    Bring(Id<Item>),
    /// Leaving goods that no store has room for.
    Leave,
}

/// One faction's open work. Claims only grow during a round, so what one unit finds unfit is struck off for all.
struct Board<'d> {
    definitions: &'d Definitions,
    faction: ObjectId,
    ledger: Ledger,
    effort: usize,
    all_stores: Candidates<Entity>,
    /// By component, listed when a unit first asks.
    all_offers: OrderedMap<&'d str, Vec<Offer>>,
    stores: OrderedMap<(Errand, Island), Candidates<Entity>>,
    offers: OrderedMap<(Id<Job>, Island), Candidates<Offer>>,
}

fn surroundings(world: &World, entity: Entity) -> Option<Area> {
    world.get::<Footprint>(entity).map(|footprint| footprint.approach)
}

impl Start {
    fn of(world: &mut World, unit: Entity, cell: Cell) -> Self {
        let way = Ways::prepare(world, Traveller::of(world, unit));
        Self { cell, island: (way, world.resource_mut::<Ways>().at(way).ready().island(cell)) }
    }

    fn connects(self, world: &mut World, to: Area) -> bool {
        world.resource_mut::<Ways>().at(self.island.0).ready().connects(self.cell, to)
    }
}

/// Tries candidates by rank and then by distance, and gives the first result. Those that gave none are struck off.
fn nearest<T: Copy, R>(
    all: &mut Candidates<T>,
    from: Cell,
    mut attempt: impl FnMut(Area, T) -> Option<R>,
) -> Option<R> {
    // Rank, squared distance and position in one number, which is much faster to compare than the three.
    let order = |(at, (rank, area, _)): (usize, &(u32, Area, T))| {
        let [across, down] = area.gap(from).map(u64::from);
        u128::from(*rank) << 96 | u128::from(across * across + down * down) << 32 | at as u128
    };
    let (_, area, first) = all[all.iter().enumerate().map(order).min()? as u32 as usize];
    if let Some(result) = attempt(area, first) {
        return Some(result);
    }
    let mut queue: BinaryHeap<_> = all.iter().enumerate().map(|it| Reverse(order(it))).collect();
    let mut next = || queue.pop().map(|Reverse(order)| order as u32 as usize);
    let mut unfit = Vec::from_iter(next());
    let result =
        std::iter::from_fn(next).find_map(|at| attempt(all[at].1, all[at].2).or_else(|| (unfit.push(at), None).1));
    unfit.sort_unstable();
    for at in unfit.into_iter().rev() {
        all.swap_remove(at);
    }
    result
}

impl<'d> Board<'d> {
    fn new(world: &mut World, definitions: &'d Definitions, faction: ObjectId) -> Self {
        let stores = stock::stores(world, faction).into_iter();
        let all_stores = stores.filter_map(|store| Some((0, surroundings(world, store)?, store))).collect();
        let (ledger, (all_offers, stores, offers)) = (Ledger::of(world), Default::default());
        Self { definitions, faction, ledger, effort: 0, all_stores, all_offers, stores, offers }
    }

    fn choose(&mut self, world: &mut World, unit: Entity, start: Start, worker: &Worker) -> Option<Task> {
        let held = contents(world, unit).known(self.definitions).next();
        if let Some((item, _)) = held
            && let Some(into) =
                [Errand::Bring(item), Errand::Leave].into_iter().find_map(|it| self.store(world, start, it))
        {
            return Some(Task { job: None, steps: vec![Step::Unload { into: world.id_of(into) }] });
        }
        let (mut unmet, can_work) = (Vec::new(), rate::<Worker>(world, unit) > 0.0);
        let task = worker.jobs.iter().find_map(|&id| {
            let visit = self.definitions.part::<Visit>(id);
            let takes_no_effort = || {
                visit.is_some_and(|it| it.need.is_some())
                    || self.definitions.get(id).is_some_and(|it| it.task == Duty::Haul)
            };
            if visit.is_some_and(|visit| !visit.is_due(world, unit)) || !(can_work || takes_no_effort()) {
                return None;
            }
            let steps = match visit {
                Some(visit) if self.definitions.get(id)?.at.is_none() => world
                    .holds(&visit.prereq, world.context_of(unit))
                    .ok()
                    .map(|()| vec![Step::Visit { place: None, item: None, done: 0.0 }]),
                _ => self.nearest_offer(world, id, start, worker),
            };
            unmet.extend(visit.filter(|visit| visit.need.is_some() && steps.is_none()).map(|_| id));
            Some(Task { job: Some(id), steps: steps? })
        });
        if world.get::<Unmet>(unit).map_or(&[][..], |old| &old.0) != unmet {
            world.entity_mut(unit).insert(Unmet(unmet));
        }
        task
    }

    fn nearest_offer(&mut self, world: &mut World, job: Id<Job>, start: Start, worker: &Worker) -> Option<Vec<Step>> {
        let known = self.offers.get_mut(&(job, start.island)).map(std::mem::take);
        let mut offers = known.or_else(|| self.offers_for(world, job))?;
        self.effort += offers.len();
        let steps = nearest(&mut offers, start.cell, |area, offer| {
            self.effort += LOOK;
            self.plan(world, offer, start, worker.carry).filter(|_| start.connects(world, area))
        });
        self.offers.insert((job, start.island), offers);
        steps
    }

    fn offers_for(&mut self, world: &mut World, id: Id<Job>) -> Option<Candidates<Offer>> {
        let (job, component) = (self.definitions.get(id)?, *world.resource::<Venues>().0.get(&id)?);
        if let Some(visit) = self.definitions.part::<Visit>(id) {
            let places = visit.places(world, self.definitions, component, self.faction).into_iter();
            let working = places.filter(|place| product(world, *place, component, Affects::Rate) > 0.0);
            return working
                .map(|place| Some((0, surroundings(world, place)?, Offer { place, rank: 0, need: Need::Visit(id) })))
                .collect();
        }
        let workplace = *world.resource::<Workplaces>().0.get(component)?;
        let all =
            self.all_offers.entry(component).or_insert_with(|| (workplace.offers)(world, self.faction, &self.ledger));
        let candidate = |offer: &Offer| {
            let (duty, target) = if let Need::Work { target, .. } = offer.need {
                (Duty::Work, target)
            } else {
                (Duty::Haul, offer.place)
            };
            let can_work = || duty == Duty::Haul || product(world, offer.place, component, Affects::Rate) > 0.0;
            Some((offer.rank, (duty == job.task && can_work()).then(|| surroundings(world, target))??, *offer))
        };
        Some(all.iter().filter_map(candidate).collect())
    }

    /// The steps for an offer, last first, if any of it is unclaimed and can be done.
    fn plan(&mut self, world: &mut World, offer: Offer, start: Start, carry: u32) -> Option<Vec<Step>> {
        let (place, ledger) = (world.id_of(offer.place), &self.ledger);
        match offer.need {
            Need::Work { target, seats, staff } => {
                let target = world.id_of(target);
                let is_open =
                    ledger.left(Claim::Staff(place), staff) > 0 && ledger.left(Claim::Seats(target), seats) > 0;
                is_open.then(|| vec![Step::Work { target, place }])
            }
            Need::Visit(job) => {
                let visit = self.definitions.part::<Visit>(job)?;
                let plentiful = |tag: &String| {
                    larders(world, offer.place).find_map(|larder| {
                        let held = contents(world, larder)
                            .known(self.definitions)
                            .map(|(item, _)| (spare(world, ledger, larder, item), item));
                        held.filter(|(count, item)| {
                            *count > 0 && self.definitions.get(*item).is_some_and(|it| it.tags.contains(tag))
                        })
                        .max()
                        .map(|(_, item)| item)
                    })
                };
                let item = match &visit.takes {
                    Some(tag) => Some(plentiful(tag)?),
                    None => None,
                };
                let has_seat = ledger.left(Claim::Visitors(place, Some(job)), visit.seats.unwrap_or(u32::MAX)) > 0;
                has_seat.then(|| vec![Step::Visit { place: Some(place), item, done: 0.0 }])
            }
            Need::Deliver(item, total) | Need::Feed(item, total) => {
                let besides = if matches!(offer.need, Need::Feed(..)) { Entity::PLACEHOLDER } else { offer.place };
                let wanted = Some(ledger.left(Claim::Incoming(place, item), total)).filter(|wanted| *wanted > 0)?;
                let store = self.store_besides(world, start, Errand::Fetch(item), besides)?;
                let count = wanted.min(carry).min(spare(world, &self.ledger, store, item));
                Some(vec![Step::Put { into: place, item, count }, Step::Take { from: world.id_of(store), item, count }])
            }
            Need::Collect(item, total) => {
                let count =
                    Some(ledger.left(Claim::Outgoing(place, item), total).min(carry)).filter(|count| *count > 0)?;
                self.store(world, start, Errand::Bring(item)).map(|_| vec![Step::Take { from: place, item, count }])
            }
        }
    }

    fn store(&mut self, world: &mut World, start: Start, errand: Errand) -> Option<Entity> {
        self.store_besides(world, start, errand, Entity::PLACEHOLDER)
    }

    /// The nearest store that suits an errand and can be reached. A store that makes things is not supplied from itself.
    fn store_besides(&mut self, world: &mut World, start: Start, errand: Errand, besides: Entity) -> Option<Entity> {
        let stores = self.stores.entry((errand, start.island)).or_insert_with(|| self.all_stores.clone());
        let set_aside = stores.iter().position(|(.., store)| *store == besides).map(|at| stores.swap_remove(at));
        self.effort += stores.len();
        let found = nearest(stores, start.cell, |area, store| {
            self.effort += LOOK;
            let suits = match errand {
                Errand::Fetch(item) => spare(world, &self.ledger, store, item) > 0,
                Errand::Bring(item) => welcome(world, store, item) > 0,
                Errand::Leave => true,
            };
            (suits && start.connects(world, area)).then_some(store)
        });
        stores.extend(set_aside);
        found
    }
}

/// How many of an item in a store no unit has set out for.
fn spare(world: &World, ledger: &Ledger, store: Entity, item: Id<Item>) -> u32 {
    ledger.left(Claim::Outgoing(world.id_of(store), item), contents(world, store).count(item))
}
