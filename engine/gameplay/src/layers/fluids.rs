//! Layers that flow: what they flow over, how they cancel, and their picture.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_grid::{Area, Bookmark, FINE_PER_CELL, Flow, Layer, cancel};
use modstead_runtime::view::{Fluid, Scene};
use modstead_runtime::{Definitions, Engine, GameWorld};

use super::{Frame, LayerKind, Layers, Rule};
use crate::placement::{Unfinished, standing_in};
use crate::terrain::{HEIGHT_STEP, Land};

/// The units of depth in one step of the land's height.
const DEPTH_PER_STEP: i64 = 128;

/// A bed holds 512 steps, and leaves the rest for barriers and depth. Land with more relief is flattened to fit.
const MAX_RELIEF: i64 = 448;

/// What is worked out for each fluid.
#[derive(Resource, Default)]
struct Fluids {
    beds: OrderedMap<Id<LayerKind>, Bed>,
    /// How much of each of an opposed pair's changes has been cancelled.
    cancelled: OrderedMap<[Id<LayerKind>; 2], [Bookmark; 2]>,
    pictures: OrderedMap<Id<LayerKind>, (Bookmark, Arc<Fluid>)>,
}

struct Bed {
    flow: Flow,
    /// The land's lowest point, and the steps above it that the bed stands for.
    span: [i64; 2],
    seen_edits: Bookmark,
    seen_depths: Bookmark,
}

pub(super) fn register(engine: &mut Engine) {
    engine.on_content(|world| world.insert_resource(Fluids::default())).view(publish);
}

pub(super) fn advance(world: &mut World, id: Id<LayerKind>, frame: Frame) {
    world.resource_scope(|world, mut fluids: Mut<Fluids>| {
        let bed = fluids.beds.entry(id).or_insert_with(|| {
            let flow = Flow::new(Layer::new(frame.area.size(), 0));
            Bed { flow, span: [0; 2], seen_edits: Bookmark::default(), seen_depths: Bookmark::default() }
        });
        bed.follow_land(world, frame);
        let mut layers = world.resource_mut::<Layers>();
        layers.changes(id, &mut bed.seen_depths).into_iter().for_each(|area| bed.flow.wake(area));
        layers.change(id, frame, |depths| bed.flow.step(depths));
        // It knows what its own step has changed.
        layers.changes(id, &mut bed.seen_depths);
    });
}

impl Bed {
    fn follow_land(&mut self, world: &World, frame: Frame) {
        let land = world.resource::<Land>();
        let mut edits = land.edits.read(&mut self.seen_edits, land.area());
        if edits.is_empty() {
            return;
        }
        let [floor, top] = land.height_range(land.area()).map(i64::from);
        let relief = MAX_RELIEF.max(top - floor);
        if std::mem::replace(&mut self.span, [floor, relief]) != self.span {
            edits = vec![land.area()];
        }
        let height = |cell: [i32; 2], barrier: u16| {
            let sixteenths = i64::from(land.exact_height(cell.map(|at| (2 * at + 1) * frame.scale))) - 16 * floor;
            let ground = sixteenths * (DEPTH_PER_STEP / 16) * MAX_RELIEF / relief;
            (ground + i64::from(barrier) * DEPTH_PER_STEP).min(u16::MAX.into()) as u16
        };
        for cells in edits.into_iter().map(|edit| edit.rescaled(FINE_PER_CELL, frame.scale)) {
            self.flow.set_bed(cells, |cell| height(cell, 0));
            let standing = standing_in(world, world.resource(), cells.rescaled(frame.scale, FINE_PER_CELL)).into_iter();
            let finished = standing.filter(|(entity, _)| world.get::<Unfinished>(*entity).is_none());
            let mut barriers: Vec<_> =
                finished.map(|(_, it)| (it.plan.barrier(), it.area)).filter(|it| it.0 > 0).collect();
            barriers.sort_by_key(|(barrier, _)| *barrier);
            for (barrier, area) in barriers {
                self.flow
                    .set_bed(area.rescaled(FINE_PER_CELL, frame.scale).within(cells), |cell| height(cell, barrier));
            }
        }
    }
}

pub(super) fn cancel_opposed(world: &mut World, definitions: &Definitions) {
    let pairs = definitions
        .all::<LayerKind>()
        .iter()
        .flat_map(|(id, kind)| kind.opposes.iter().flatten().map(|other| [*id, *other]));
    for pair in pairs {
        world.resource_scope(|world, mut fluids: Mut<Fluids>| {
            let (layers, seen) =
                (world.resource_mut::<Layers>().into_inner(), fluids.cancelled.entry(pair).or_default());
            let changes = pair.iter().zip(seen).flat_map(|(id, seen)| layers.changes(*id, seen));
            let stirred = changes.fold(Area::EMPTY, Area::joined);
            let mut both = layers.values.iter_mut().filter(|(id, _)| pair.contains(id)).map(|(_, values)| values);
            if let Some((one, other)) = both.next().zip(both.next()).filter(|_| !stirred.is_empty()) {
                let changed = cancel(Arc::make_mut(one), Arc::make_mut(other), stirred);
                pair.into_iter().for_each(|id| layers.note(id, changed));
            }
        });
    }
}

fn publish(world: &mut World, scene: &mut Scene) {
    let definitions = world.definitions();
    world.resource_scope(|world, mut fluids: Mut<Fluids>| {
        let layers = world.resource::<Layers>();
        for (&id, kind) in definitions.all::<LayerKind>().iter().filter(|(_, kind)| kind.rule == Rule::Flow) {
            let Some(depths) = layers.values(id) else { continue };
            let (seen, picture) = fluids.pictures.entry(id).or_default();
            if !layers.changes(id, seen).is_empty() {
                *picture = Arc::new(Fluid {
                    color: kind.color,
                    size: depths.size(),
                    cell: 1.0 / layers.frame(id).density() as f32,
                    depths: depths.cells().into(),
                    unit: HEIGHT_STEP / DEPTH_PER_STEP as f32,
                    darkest: kind.full,
                });
            }
            scene.fluids.push((id.symbol(), picture.clone()));
        }
    });
}
