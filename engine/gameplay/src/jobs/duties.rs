//! Jobs with their names resolved, and the mistakes that a mod can make in them.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics, Id, OrderedMap, Symbol};
use modstead_runtime::{DefinitionId, Definitions, Engine, Part};
use serde::{Deserialize, Serialize};

use super::kinds::{Activity, Whose};
use super::visits::Visit;
use super::{Job, Worker, Workplace};
use crate::buildings::Building;
use crate::harm::Weapon;
use crate::housing::Housing;
use crate::items::Item;
use crate::items::stock::Storage;
use crate::multipliers::{Affects, product};

/// What a notice is about: work or hauling at a component, one job's visits, or an item to be had.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Topic {
    Work(Symbol),
    Haul(Symbol),
    Visit(Id<Job>),
    Goods(Id<Item>),
}

/// A job, with all that it takes to do it.
pub(super) struct Duty {
    pub id: Id<Job>,
    pub job: Job,
    pub visit: Option<Visit>,
    /// The key of its `at`.
    pub component: Option<&'static str>,
    pub workplace: Option<Workplace>,
    /// Set if it is found on the board.
    pub topic: Option<Topic>,
    /// The definitions that have its component.
    pub carriers: Vec<DefinitionId>,
    /// The jobs that share its seats, itself among them.
    pub crew: Vec<Id<Job>>,
    /// A bit for each hour in which any of those is taken.
    crew_hours: u32,
}

impl Duty {
    pub(super) fn serves_a_need(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.need.is_some())
    }

    /// Whether its notices wait to be heard further off. A unit in need, or a raider, goes however far it must.
    pub(super) fn is_patient(&self) -> bool {
        !self.serves_a_need() && self.job.whose == Whose::Own
    }

    /// Whether any job of its crew is in its hours. A notice does not wait while no one could answer it.
    pub(super) fn is_anyone_about(&self, hour: u8) -> bool {
        self.crew_hours >> hour & 1 == 1
    }

    /// How fast a place lets it be done.
    pub(super) fn rate_at(&self, world: &World, place: Entity) -> f64 {
        let component = self.component.filter(|_| self.workplace.is_none_or(|workplace| workplace.is_rated));
        component.map_or(1.0, |key| product(world, place, key, Affects::Rate))
    }

    pub(super) fn is_at_home(&self) -> bool {
        self.visit.is_some() && self.component == Some(Housing::NAME) && self.job.whose == Whose::Own
    }
}

#[derive(Default)]
pub(super) struct Resolved {
    pub by_id: OrderedMap<Id<Job>, Arc<Duty>>,
    /// Each worker's, in its order.
    pub by_unit: OrderedMap<DefinitionId, Vec<Arc<Duty>>>,
    /// One for each topic on which a definition's objects can post, besides their goods.
    pub by_place: OrderedMap<DefinitionId, Vec<Arc<Duty>>>,
    /// The components that hold goods, of each definition whose inventory serves more than one purpose.
    pub sharers: OrderedMap<DefinitionId, Vec<Workplace>>,
}

/// Cloning is cheap, so a system can hold it while it changes the world.
#[derive(Resource, Clone, Default)]
pub(super) struct Duties(pub Arc<Resolved>);

pub(super) fn register(engine: &mut Engine) {
    engine
        .cache::<Duties>()
        .check(|definitions, problems| {
            definitions.all::<Job>().keys().for_each(|id| _ = resolve(definitions, *id, problems))
        })
        .check(check_attackers)
        .on_content(|world| world.insert_resource(Duties(Arc::new(resolve_all(world.resource())))));
}

fn check_attackers(definitions: &Definitions, problems: &mut Diagnostics) {
    for (unit, worker) in definitions.parts::<Worker>().filter(|(unit, _)| definitions.part::<Weapon>(*unit).is_none())
    {
        for job in worker.jobs.iter().filter(|id| definitions.get(**id).is_some_and(|job| job.task == Activity::Attack))
        {
            let error = Diagnostic::error(format!("`{}` has the job `{job}`, but no `weapon` to attack with", unit.id));
            problems.push(error.at(&definitions.origin(unit, "worker.jobs")));
        }
    }
}

fn resolve_all(definitions: &Definitions) -> Resolved {
    let (mut all, content) = (Resolved::default(), definitions.content());
    let duties: Vec<_> = definitions
        .all::<Job>()
        .keys()
        .filter_map(|id| resolve(definitions, *id, &mut Diagnostics::default()))
        .collect();
    let mut crews = OrderedMap::<Topic, Vec<_>>::default();
    duties
        .iter()
        .filter_map(|duty| Some((duty.topic?, duty.id)))
        .for_each(|(topic, id)| crews.entry(topic).or_default().push(id));
    for mut duty in duties {
        duty.crew = duty.topic.map_or(vec![duty.id], |topic| crews[&topic].clone());
        let is_worked = |hour: &u8| duty.crew.iter().any(|id| definitions.all::<Job>()[id].is_in_hours(*hour));
        duty.crew_hours = (0..24).filter(is_worked).map(|hour| 1 << hour).sum();
        for (kind, key) in ["building", "resource", "unit"].into_iter().filter_map(|kind| Some((kind, duty.component?)))
        {
            let of_kind = content.engine_kind(kind).into_iter().flat_map(|kind| content.definitions(kind));
            let carriers = of_kind.filter(|(_, node)| node.get(key).is_some());
            duty.carriers.extend(carriers.map(|(id, _)| DefinitionId { kind: kind.into(), id: id.as_str().into() }));
        }
        let duty = Arc::new(duty);
        for place in duty.carriers.iter().filter(|place| duty.topic.is_some() && place.kind != "unit") {
            let listed = all.by_place.entry(*place).or_default();
            listed.extend(listed.iter().all(|other| other.topic != duty.topic).then(|| duty.clone()));
        }
        all.by_id.insert(duty.id, duty);
    }
    for (building, node) in
        definitions.all::<Building>().keys().filter_map(|id| Some((DefinitionId::from(*id), definitions.node(*id)?)))
    {
        let holders =
            definitions.offered::<Workplace>().filter(|it| it.holds_goods && node.get(it.component).is_some());
        let holders: Vec<_> = holders.copied().collect();
        if holders.len() + usize::from(node.get(Storage::NAME).is_some()) > 1 {
            all.sharers.insert(building, holders);
        }
    }
    definitions.parts::<Storage>().for_each(|(store, _)| _ = all.by_place.entry(store).or_default());
    all.by_place.values_mut().for_each(|duties| duties.sort_by_key(|duty| duty.component));
    for (unit, worker) in definitions.parts::<Worker>() {
        all.by_unit.insert(unit, worker.jobs.iter().filter_map(|id| all.by_id.get(id).cloned()).collect());
    }
    all
}

fn resolve(definitions: &Definitions, id: Id<Job>, problems: &mut Diagnostics) -> Option<Duty> {
    let (job, visit) = (definitions.get(id)?.clone(), definitions.part::<Visit>(id).cloned());
    let component = match &job.at {
        Some(name) => Some(problems.keep(definitions.component_key(name, &definitions.origin(id, "at")))?),
        None => None,
    };
    let suits = |it: &&Workplace| if job.task == Activity::Work { it.work.is_some() } else { it.receive.is_some() };
    let workplaces = || definitions.offered::<Workplace>().filter(suits);
    let is_labour = matches!(job.task, Activity::Work | Activity::Haul);
    let workplace = workplaces().find(|it| is_labour && Some(it.component) == component).copied();
    let error = Diagnostic::error;
    let (field, mistake) = match &visit {
        None if job.task == Activity::Visit => ("task", error("a job whose `task` is `visit` needs `visit`".into())),
        Some(_) if job.task != Activity::Visit => ("visit", error("`visit` goes with `task = \"visit\"`".into())),
        None if job.whose == Whose::Enemy && is_labour => ("whose", error("only a visit can be to an enemy".into())),
        None if component.is_none() => ("at", error("a job that works, hauls or attacks needs `at`".into())),
        None if is_labour && workplace.is_none() => {
            let known: Vec<_> = workplaces().map(|it| format!("`{}`", it.component)).collect();
            let message = format!("`{}` offers no such task, but can be visited", component.unwrap_or_default());
            ("at", error(message).help(format!("this task is at {}", known.join(", "))))
        }
        Some(visit) if visit.takes.is_some() && component.is_none() => {
            ("at", error("`takes` needs `at`, as the place to take from".into()))
        }
        Some(visit) if visit.roam.is_some() && component.is_some() => {
            ("visit.roam", error("a visit either roams or is `at` something".into()))
        }
        _ if job.hours.is_some_and(|[from, until]| from == until || [from, until] == [24, 0]) => {
            ("hours", error("these hours are empty".into()).help("leave `hours` out for the whole day"))
        }
        _ => {
            let likes = visit.iter().flat_map(|visit| &visit.roam).flat_map(|roam| &roam.likes);
            problems.extend(likes.filter_map(|it| Some(it.mistake()?.at(&definitions.origin(id, "visit.roam")))));
            let topic = component.and_then(|key| match job.task {
                Activity::Work => Some(Topic::Work(key.into())),
                Activity::Haul => Some(Topic::Haul(key.into())),
                Activity::Visit => Some(Topic::Visit(id)),
                Activity::Attack => None,
            });
            let duty = Duty {
                id,
                job,
                visit,
                component,
                workplace,
                topic,
                carriers: Vec::new(),
                crew: Vec::new(),
                crew_hours: 0,
            };
            return Some(Duty { topic: topic.filter(|_| !duty.is_at_home()), ..duty });
        }
    };
    problems.push(mistake.at(&definitions.origin(id, field)));
    None
}
