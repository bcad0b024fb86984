//! Works out what a unit would do for a job. It only reads, so threads can share the world for it.

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_grid::{Area, Cell, FINE_PER_CELL, Island, Ready};
use modstead_runtime::{DefinitionId, Definitions, GameWorld, ObjectId, Roster, Sort};

use super::board::{Board, Ear};
use super::duties::{Duty, Topic};
use super::kinds::{Activity, Whose};
use super::ledger::{Claim, Ledger};
use super::task::{Goods, Step};
use super::visits::Visit;
use super::{Need, Offer, Worker};
use crate::buildings::{Paused, is_operating};
use crate::harm::{self, Durability};
use crate::items::stock::{self, Book};
use crate::movement::{Traveller, Ways};
use crate::placement::{Footprint, Unfinished};
use crate::position::{self, Object};
use crate::resources::ResourceKind;
use crate::units::Walker;

/// The last step of a task, and the one before it if there are two.
#[derive(Clone, Copy)]
pub(super) struct Plan(pub Step, pub Option<Step>);

/// All that a search depends on besides where it starts: a faction, a walking grid and an island of it.
type Seeker = (ObjectId, Option<(usize, Island)>);

/// What the searches of one tick share. Claims only grow meanwhile, so what one unit finds unfit is unfit for all like it.
#[derive(Default)]
pub(super) struct Round {
    unfit: OrderedMap<(Id<super::Job>, ObjectId, Seeker), ()>,
    offers: Vec<Offer>,
    /// How many places have been looked at closely.
    looks: usize,
    /// How many have been passed over as unfit.
    glances: usize,
    /// The notices behind which there has turned out to be nothing, for anyone.
    pub void: Vec<(Entity, Topic)>,
    /// The units that have found no way home.
    pub cut_off: Vec<Entity>,
}

impl Round {
    /// What the searches have taken, counted in close looks at a place.
    pub(super) fn effort(&self) -> usize {
        self.looks + self.glances / 8
    }

    pub(super) fn strike_off(&mut self, search: &Search<'_>, duty: &Duty, place: ObjectId) {
        self.unfit.insert((duty.id, place, search.seeker()), ());
    }
}

/// The part of a walking grid that a unit can get to.
#[derive(Clone, Copy)]
pub(super) struct Ground<'w> {
    pub way: usize,
    pub ready: Ready<'w>,
    pub island: Option<Island>,
}

#[derive(Clone, Copy)]
pub(super) struct Search<'w> {
    pub world: &'w World,
    pub definitions: &'w Definitions,
    pub ledger: &'w Ledger,
    pub board: &'w Board,
    pub book: Option<&'w Book>,
    pub faction: ObjectId,
    /// Without this, everything counts as within reach.
    pub ground: Option<Ground<'w>>,
    pub cell: Cell,
    carry: u32,
    /// Whether the unit has been idle for a while.
    pub is_at_leisure: bool,
}

impl<'w> Search<'w> {
    /// For someone of an object's faction who is at it, and can get anywhere.
    pub(super) fn for_anyone(world: &'w World, entity: Entity) -> Self {
        let (faction, cell) = (world.context_of(entity).faction, position::cell(world, entity).unwrap_or_default());
        let (definitions, ledger, book) = (world.resource(), world.resource(), Book::of(world, faction));
        Self {
            world,
            definitions,
            ledger,
            board: world.resource(),
            book,
            faction,
            ground: None,
            cell,
            carry: 1,
            is_at_leisure: true,
        }
    }

    /// For a unit, on its walking grid as that is now.
    pub(super) fn for_unit(world: &'w mut World, unit: Entity) -> Self {
        let way = Ways::repair(world, Traveller::of(world, unit));
        let world = &*world;
        let (search, ready) = (Self::for_anyone(world, unit), world.resource::<Ways>().repaired(way));
        let carry = world.part_of::<Worker>(unit).map_or(1, |worker| worker.carry);
        Self { ground: Some(Ground { way, ready, island: ready.island(search.cell) }), carry, ..search }
    }

    fn seeker(&self) -> Seeker {
        (self.faction, self.ground.and_then(|ground| Some((ground.way, ground.island?))))
    }

    pub(super) fn reaches(&self, area: Area) -> bool {
        self.ground.is_none_or(|ground| ground.island.is_some_and(|island| ground.ready.touches(island, area)))
    }

    pub(super) fn gets_to(&self, entity: Entity) -> bool {
        self.ground.is_none() || position::surroundings(self.world, entity).is_some_and(|area| self.reaches(area))
    }

    /// The place to go to for a job that is at something, and what to do there.
    pub(super) fn find(&self, duty: &Duty, unit: Entity, round: &mut Round) -> Option<(Object, Plan)> {
        let bounds = (self.cell, position::squared(duty.job.within));
        let mut attempt = |(id, place): Object| {
            if round.unfit.contains_key(&(duty.id, id, self.seeker())) {
                round.glances += 1;
                return None;
            }
            round.looks += 1;
            self.ask(duty, place, &mut round.offers);
            let plan = self.plan(duty, place, &round.offers).filter(|_| self.gets_to(place));
            if plan.is_none() {
                round.strike_off(self, duty, id);
                let is_void = |_: &Topic| Self { ground: None, ..*self }.plan(duty, place, &round.offers).is_none();
                round.void.extend(duty.topic.filter(is_void).map(|topic| (place, topic)));
            }
            plan.map(|(_, plan)| ((id, place), plan))
        };
        let enemies = || harm::enemies(self.world, self.faction).map(Some);
        let ear = Ear { cell: self.cell, squared_reach: bounds.1, is_at_leisure: self.is_at_leisure };
        match duty.topic {
            Some(topic) if duty.job.whose == Whose::Enemy => self.board.find(enemies(), topic, ear, attempt),
            Some(topic) => {
                let unowned = matches!(topic, Topic::Visit(_)).then_some(None);
                self.board.find([Some(self.faction)].into_iter().chain(unowned), topic, ear, attempt)
            }
            None if duty.job.task == Activity::Attack => {
                let mortal = duty.carriers.iter().filter(|id| self.definitions.part::<Durability>(**id).is_some());
                let sorts =
                    enemies().flat_map(|owner| mortal.clone().map(move |&definition| Sort { definition, owner }));
                position::nearest(self.world, sorts, bounds, attempt)
            }
            None => {
                let home = crate::housing::home(self.world, unit)?;
                let is_near = Area::of(self.cell).squared_gap(position::cell(self.world, home)?) <= bounds.1;
                is_near.then(|| attempt((self.world.id_of(home), home)))?
            }
        }
    }

    /// Lists a place's offers of work and hauling, most urgent first.
    pub(super) fn ask(&self, duty: &Duty, place: Entity, offers: &mut Vec<Offer>) {
        offers.clear();
        if let Some(workplace) = duty.workplace.filter(|_| self.world.get::<Paused>(place).is_none()) {
            (workplace.offers)(self.world, place, offers);
            if workplace.holds_goods && is_operating(self.world, place) {
                self.balance(place, workplace.component, offers);
            }
            offers.sort_by_key(|offer| offer.rank);
        }
    }

    /// What there is to do at a place that is not claimed, with its rank.
    pub(super) fn plan(&self, duty: &Duty, place: Entity, offers: &[Offer]) -> Option<(u8, Plan)> {
        let id = self.world.id_of(place);
        let is_running = || duty.rate_at(self.world, place) > 0.0;
        match duty.job.task {
            Activity::Attack => {
                (harm::share_left(self.world, place)? > 0.0).then_some((0, Plan(Step::Attack { target: id }, None)))
            }
            Activity::Visit => {
                let step = self.plan_visit(duty, duty.visit.as_ref()?, (id, place)).filter(|_| is_running())?;
                Some((0, Plan(step, None)))
            }
            task => {
                let mut fitting = offers.iter().filter(|offer| offer.need.is_work() == (task == Activity::Work));
                let found =
                    fitting.find_map(|offer| Some((offer.rank, self.plan_need(duty, (id, place), offer.need)?)));
                found.filter(|_| task == Activity::Haul || is_running())
            }
        }
    }

    fn has_seat(&self, duty: &Duty, place: ObjectId, seats: u32) -> bool {
        duty.crew.iter().map(|job| self.ledger.sum(Claim::Staff(place, Some(*job)))).sum::<u32>() < seats
    }

    fn plan_need(&self, duty: &Duty, (id, place): Object, need: Need) -> Option<Plan> {
        let there = || position::cell(self.world, place);
        match need {
            Need::Work(seats) => {
                self.has_seat(duty, id, seats).then_some(Plan(Step::Work { target: id, place: id }, None))
            }
            Need::Seek { target, radius, staff, is_fit } => {
                let found = self.has_seat(duty, id, staff).then(|| self.seek(place, target, radius, is_fit))?;
                Some(Plan(Step::Work { target: found?, place: id }, None))
            }
            Need::Deliver(item, total) | Need::Feed(item, total) => {
                let wanted = self.ledger.left(Claim::Incoming(id, item), total)?.min(self.carry);
                // A store that makes things is not supplied from itself.
                let besides = matches!(need, Need::Deliver(..)).then_some(id);
                let (at, goods) = self.source(item, there()?, besides)?;
                let count = wanted.min(goods.count);
                Some(Plan(
                    Step::Put { into: id, item, count },
                    Some(Step::Take { at, goods: Goods { count, ..goods } }),
                ))
            }
            Need::Hold(..) => None,
            Need::Collect(item, total) => {
                let count = self.ledger.left(Claim::Outgoing(id, item), total)?.min(self.carry);
                self.store_for(item, there()?)?;
                Some(Plan(Step::Take { at: id, goods: Goods { holder: id, item, count } }, None))
            }
        }
    }

    fn seek(
        &self,
        place: Entity,
        target: DefinitionId,
        radius: u32,
        is_fit: fn(&World, Entity) -> bool,
    ) -> Option<ObjectId> {
        let home = *self.world.get::<Footprint>(place)?;
        let is_open = |(id, entity): Object| {
            let placed = self.world.get::<Footprint>(entity).map(|it| it.area);
            let cells =
                || placed.or_else(|| Some(Area::of(self.world.get::<Walker>(entity)?.cell).rescaled(1, FINE_PER_CELL)));
            let closest = |cells: Area| [0, 1].map(|axis| home.area.min[axis].clamp(cells.min[axis], cells.max[axis]));
            let is_near = || cells().is_some_and(|cells| home.area.squared_gap(closest(cells)) <= radius.pow(2));
            (self.ledger.sum(Claim::Sought(id)) == 0 && is_near() && is_fit(self.world, entity) && self.gets_to(entity))
                .then_some(id)
        };
        let size =
            target.of_kind().and_then(|id| self.definitions.get::<ResourceKind>(id)).map_or([1, 1], |it| it.size);
        let slack = [home.area.size(), size].map(|[width, height]| width.max(height));
        let bounds = (home.middle_cell(), position::squared(Some(f64::from(radius + slack[0] + slack[1]))));
        if target.kind != "unit" {
            return position::nearest(self.world, [Sort { definition: target, owner: None }], bounds, is_open);
        }
        let sorts = self.world.resource::<Roster>().sorts().map(|(sort, _)| sort);
        let game = sorts.filter(|sort| sort.definition == target && sort.owner != Some(self.faction));
        position::nearest(self.world, game, bounds, is_open)
    }

    /// A pause stops work, and not what serves a need.
    fn plan_visit(&self, duty: &Duty, visit: &Visit, (id, place): Object) -> Option<Step> {
        let is_shut = self.world.get::<Unfinished>(place).is_some()
            || (visit.need.is_none() && duty.job.whose == Whose::Own && self.world.get::<Paused>(place).is_some());
        if is_shut || visit.seats.is_some_and(|seats| !self.has_seat(duty, id, seats)) {
            return None;
        }
        let goods = match &visit.takes {
            Some(tag) => {
                let reserve = || self.reserve().filter(|_| stock::is_store_of(self.world, place, self.faction));
                Some(self.tagged((id, place), tag).or_else(|| self.tagged(reserve()?, tag))?)
            }
            None => None,
        };
        Some(Step::Visit { place: Some(id), goods, done: 0.0 })
    }
}
