//! Layers that are worked out from scratch. What they depend on is taken when they are due, the work is done in the
//! background, and the result lands a fixed number of ticks later, however long it took.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_grid::{Area, Bookmark, Cell, FINE_PER_CELL, Layer, distances};
use modstead_runtime::{Engine, GameWorld};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::kind::{Combine, Term};
use super::{Frame, LayerKind, Layers, Rule, sources};
use crate::placement::obstacles;
use crate::terrain::Land;

/// The ticks from when a layer is due to when it lands, unless it is due again before that.
const DELAY: u64 = 8;

/// A save waits for results from within the main pool, so they must not need its threads.
static BACKGROUND: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().max(2) - 1);
    pool.thread_name(|_| "layers".into()).build().expect("the system can start a thread")
});

/// A layer's next values, which may still be being worked out. It is saved as those values.
#[derive(Clone)]
struct Promise(Arc<OnceLock<Arc<Layer<u16>>>>);

impl Promise {
    fn new(work: impl FnOnce() -> Layer<u16> + Send + 'static) -> Self {
        let promise = Self(Arc::default());
        let result = promise.0.clone();
        BACKGROUND.spawn(move || _ = result.set(Arc::new(work())));
        promise
    }
}

impl Serialize for Promise {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.wait().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Promise {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Arc::deserialize(deserializer).map(|values| Self(Arc::new(OnceLock::from(values))))
    }
}

/// The work under way, with the tick at which each lands.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Pending(BTreeMap<Id<LayerKind>, (u64, Promise)>);

/// For each distance layer, which of its cells are open, and the distances that follow from that.
#[derive(Resource, Default)]
struct Surveys(OrderedMap<Id<LayerKind>, Survey>);

#[derive(Default)]
struct Survey {
    open: Layer<u8>,
    seen: Bookmark,
    distances: Option<Promise>,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .saved_resource::<Pending>("pending_layers")
        .review(|world, review| review.rename_keys(&mut world.resource_mut::<Pending>().0))
        .on_content(|world| {
            let (definitions, map) = (world.definitions(), world.resource::<Land>().size());
            world.resource_mut::<Pending>().0.retain(|id, (_, promise)| {
                let fits = |kind: &LayerKind| {
                    kind.rule.is_derived() && Frame::new(map, kind.resolution).area == promise.0.wait().area()
                };
                definitions.get(*id).is_some_and(fits)
            });
            world.insert_resource(Surveys::default());
        });
}

pub(super) fn advance(world: &mut World, id: Id<LayerKind>, kind: &LayerKind, frame: Frame, is_due: bool) {
    let (tick, is_new) = (world.tick(), world.resource::<Layers>().values(id).is_none());
    if (is_due || is_new) && !world.resource::<Pending>().0.contains_key(&id) {
        let promise = match kind.rule {
            Rule::Stamp => stamps(world, id, kind, frame),
            Rule::Distance => world
                .resource_scope(|world, mut all: Mut<Surveys>| all.0.entry(id).or_default().update(world, kind, frame)),
            _ => formula(world.resource(), kind, frame),
        };
        let delay = if is_new { 0 } else { DELAY.min(kind.period() - 1) };
        world.resource_mut::<Pending>().0.insert(id, (tick + delay, promise));
    }
    let landed = world.resource_mut::<Pending>().0.extract_if(id..=id, |_, (due, _)| *due <= tick).next();
    if let Some((_, (_, promise))) = landed {
        let (mut layers, values) = (world.resource_mut::<Layers>(), promise.0.wait());
        if layers.values.insert(id, values.clone()).is_none_or(|old| !Arc::ptr_eq(&old, values)) {
            layers.note(id, frame.area);
        }
    }
}

fn stamps(world: &mut World, id: Id<LayerKind>, kind: &LayerKind, frame: Frame) -> Promise {
    let (all, falloff) = (sources::of(world, id, kind), kind.falloff.unwrap_or_default());
    let radius = kind.radius.unwrap_or_default();
    Promise::new(move || {
        let mut values = Layer::new(frame.area.size(), 0);
        for source in all {
            sources::stamp(&mut values, frame.circle(source.point, radius), source.amount.into(), falloff);
        }
        values
    })
}

impl Survey {
    fn update(&mut self, world: &World, kind: &LayerKind, frame: Frame) -> Promise {
        let land = world.resource::<Land>();
        let is_listed =
            land.by_ground(|ground| kind.grounds.as_ref().zip(ground).is_some_and(|(all, id)| all.contains(&id)));
        let (is_obstacle, map) = (obstacles(world), land.area().rescaled(FINE_PER_CELL, 1));
        let is_target = |fine: Cell| if kind.grounds.is_some() { is_listed(fine) } else { is_obstacle(fine) };
        if self.open.area() != frame.area {
            self.open = Layer::new(frame.area.size(), 1);
        }
        for edit in land.edits.read(&mut self.seen, land.area()) {
            for cell in edit.rescaled(FINE_PER_CELL, 1).grown(1).rescaled(1, frame.scale).within(frame.area).cells() {
                let open = u8::from(!Area::of(cell).rescaled(frame.scale, 1).within(map).cells().any(is_target));
                self.distances.take_if(|_| self.open.get(cell) != Some(open));
                self.open.set(cell, open);
            }
        }
        let measure = || {
            let (open, tenths) = (self.open.clone(), (10.0 / frame.density()) as u8);
            Promise::new(move || distances(open, tenths))
        };
        self.distances.get_or_insert_with(measure).clone()
    }
}

fn formula(layers: &Layers, kind: &LayerKind, frame: Frame) -> Promise {
    let with_input = |term: &Term| (term.clone(), term.layer.and_then(|id| layers.values.get(&id)).cloned());
    let (terms, combine): (Vec<_>, _) =
        (kind.terms.iter().flatten().map(with_input).collect(), kind.combine.unwrap_or_default());
    Promise::new(move || {
        let mut totals = vec![0f32; frame.area.count()];
        for (position, (term, input)) in terms.into_iter().enumerate() {
            let input = frame.adopt(input.as_deref());
            let output = |value: u16| match (&term.layer, &term.curve) {
                (None, _) => term.times as f32,
                (_, curve) => (curve.as_ref().map_or(value.into(), |curve| curve.at(value.into())) * term.times) as f32,
            };
            let table: Vec<f32> = (0..=input.cells().iter().copied().max().unwrap_or(0)).map(output).collect();
            for (total, value) in totals.iter_mut().zip(input.cells()) {
                let part = table[usize::from(*value)];
                *total = match combine {
                    _ if position == 0 => part,
                    Combine::Sum => *total + part,
                    Combine::Product => *total * part,
                    Combine::Min => total.min(part),
                    Combine::Max => total.max(part),
                };
            }
        }
        Layer::from_cells(frame.area.size(), totals.into_iter().map(|total| (total + 0.5) as u16).collect())
            .expect("one for each cell")
    })
}
