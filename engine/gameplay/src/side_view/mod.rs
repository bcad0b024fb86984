//! A world seen from the side, in which every cell is a material that falls, flows and reacts.

mod bodies;
mod kinds;
mod script;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use modstead_content::{Color, Id, OrderedMap};
use modstead_grid::{Code, Layer, Materials, Reaction, State};
use modstead_runtime::view::{CellImage, Scene};
use modstead_runtime::{Definitions, Engine, GameWorld, Phase, Review};
use serde::{Deserialize, Serialize};

pub use bodies::{BodyKind, Hull};
pub use kinds::{Material, ReactionKind, SideView};

/// The colour of what has lost its definition.
const PARKED_COLOR: Color = Color([150, 110, 150]);
/// What a cell holds while its material's definition is missing.
const PARKED: Code = Code::SPARE;

/// The cells of the side view, in a game that has one.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Cells {
    materials: Option<Materials>,
    /// The material of each code.
    names: BTreeMap<u8, Id<Material>>,
    /// The materials whose definitions are missing, or were.
    missing: Vec<Option<Id<Material>>>,
    /// For each cell that holds [`PARKED`], a position in `missing`.
    parked: Layer<u16>,
    seed: u64,
    steps: u64,
    /// The code of each material. It is empty while the scenario has no side view, and then nothing moves.
    #[serde(skip)]
    codes: OrderedMap<Id<Material>, Code>,
    /// It is dropped at each change.
    #[serde(skip)]
    picture: Option<Arc<CellImage>>,
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .kind::<Material>()
        .kind::<ReactionKind>()
        .component::<SideView>(&["scenario"])
        .check(kinds::check)
        .saved_resource::<Cells>("side_view")
        .review(review)
        .on_content(refit)
        .system(Phase::Environment, move_materials)
        .view(publish);
    bodies::register(engine);
    script::register(engine);
}

fn review(world: &mut World, review: &mut Review<'_>) {
    let is_parked = side_view(world, review.definitions).is_none();
    let cells = world.resource_mut::<Cells>().into_inner();
    let Some(materials) = &cells.materials else { return };
    cells.names.values_mut().for_each(|id| review.rename(id));
    let (mut counts, rows) = (vec![0; cells.missing.len()], cells.parked.area().rows());
    for (code, position) in rows.flat_map(|row| materials.run(row).iter().zip(cells.parked.run(row))) {
        counts.get_mut(usize::from(*position)).into_iter().for_each(|count| *count += usize::from(*code == PARKED.0));
    }
    cells
        .missing
        .iter_mut()
        .zip(counts)
        .for_each(|(id, count)| _ = id.take_if(|id| count > 0 && !review.keep(id, count)));
    if let Some(air) = cells.names.get(&materials.air().0).filter(|_| is_parked)
        && !review.keep_parked("side view with the air", air.as_str(), 1)
    {
        *cells = Cells::default();
        let bodies: Vec<Entity> = world.query_filtered::<Entity, (With<Hull>, Allow<Disabled>)>().iter(world).collect();
        bodies.into_iter().for_each(|body| world.remove_object(body));
    }
}

fn side_view<'d>(world: &World, definitions: &'d Definitions) -> Option<&'d SideView> {
    definitions.part(world.scenario()?)
}

fn codes(definitions: &Definitions) -> OrderedMap<Id<Material>, Code> {
    let (mut moving, mut solids): (Vec<_>, Vec<_>) =
        definitions.all::<Material>().iter().partition(|(_, it)| it.moves_as() != State::Solid);
    moving.sort_by(|one, other| one.1.weight().total_cmp(&other.1.weight()).then(one.0.cmp(other.0)));
    solids.sort_by_key(|(id, _)| **id);
    let ranked = moving.into_iter().enumerate().chain(solids.into_iter().enumerate());
    ranked.map(|(rank, (id, material))| (*id, Code::new(material.moves_as(), rank))).collect()
}

/// Gives every cell the code that its material has now, and parks or brings back those whose definitions went or came.
fn refit(world: &mut World) {
    let definitions = world.definitions();
    let Some(view) = side_view(world, &definitions) else { return world.resource_mut::<Cells>().codes.clear() };
    if world.resource::<Cells>().materials.is_none() {
        world.resource_mut::<Cells>().seed = world.random("engine:materials").between(0, i64::MAX) as u64;
    }
    let (cells, codes) = (world.resource_mut::<Cells>().into_inner(), codes(&definitions));
    let reaction = |kind: &ReactionKind| {
        let mut changes = kind.from.iter().zip(&kind.into).map(|(from, into)| [codes[from], codes[into]]);
        Some(Reaction { one: changes.next()?, other: changes.next(), steps: kind.time.0.saturating_mul(view.speed) })
    };
    let (air, reactions) = (codes[&view.air], definitions.all().values().filter_map(reaction).collect::<Vec<_>>());
    let mut new = Materials::new(cells.materials.as_ref().map_or(view.size, Materials::size), air, &reactions);

    cells.carry_over(&mut new, &codes);
    cells.names = codes.iter().map(|(id, code)| (code.0, *id)).collect();
    (cells.materials, cells.codes, cells.picture) = (Some(new), codes, None);
}

impl Cells {
    /// Copies every cell into new materials that have other codes.
    fn carry_over(&mut self, new: &mut Materials, codes: &OrderedMap<Id<Material>, Code>) {
        let Some(old) = &self.materials else { return };
        let code = |id: &Id<Material>| codes.get(id).copied().unwrap_or(PARKED);
        let (mut table, mut positions, air) = ([new.air(); 256], [None; 256], new.air());
        self.names.iter().for_each(|(old, id)| table[usize::from(*old)] = code(id));
        [Code::BODY, PARKED].into_iter().for_each(|code| table[usize::from(code.0)] = code);
        let returned: Vec<Code> = self.missing.iter().map(|id| id.as_ref().map_or(air, code)).collect();
        for row in old.area().rows() {
            let (cells, olds) = (new.run_mut(row), old.run(row));
            cells.iter_mut().zip(olds).for_each(|(new, old)| *new = table[usize::from(*old)].0);
            if !cells.contains(&PARKED.0) {
                continue;
            } else if self.parked.size() != old.size() {
                self.parked = Layer::new(old.size(), 0);
            }
            for ((cell, old), position) in cells.iter_mut().zip(olds).zip(self.parked.run_mut(row)) {
                if *old == PARKED.0 {
                    *cell = returned.get(usize::from(*position)).unwrap_or(&air).0;
                } else if *cell == PARKED.0 {
                    *position = *positions[usize::from(*old)].get_or_insert_with(|| {
                        self.missing.push(self.names.get(old).copied());
                        self.missing.len() as u16 - 1
                    });
                }
            }
        }
        self.missing.iter_mut().for_each(|id| _ = id.take_if(|id| codes.contains_key(id)));
        if self.missing.iter().all(Option::is_none) {
            (self.missing, self.parked) = Default::default();
        }
    }

    /// The materials, if they are in play.
    fn live(&self) -> Option<&Materials> {
        self.materials.as_ref().filter(|_| !self.codes.is_empty())
    }

    /// The same, to be changed.
    fn live_mut(&mut self) -> Option<&mut Materials> {
        self.picture = None;
        self.materials.as_mut().filter(|_| !self.codes.is_empty())
    }
}

fn move_materials(world: &mut World) {
    let Some(speed) = side_view(world, world.resource()).map(|view| view.speed) else { return };
    let Cells { materials: Some(materials), seed, steps, picture, .. } = world.resource_mut::<Cells>().into_inner()
    else {
        return;
    };
    for _ in 0..speed {
        *steps += 1;
        if materials.step(*seed, *steps) {
            *picture = None;
        }
    }
}

fn publish(world: &mut World, scene: &mut Scene) {
    let cells = world.resource::<Cells>();
    if let Some(materials) = cells.live().filter(|_| cells.picture.is_none()) {
        let mut palette = [(PARKED_COLOR, false); 256];
        for (id, material) in world.resource::<Definitions>().all::<Material>() {
            palette[usize::from(cells.codes[id].0)] = (material.color, material.moves_as() != State::Fluid);
        }
        let picture =
            CellImage { size: materials.size(), cells: materials.codes(), palette, dots: bodies::dots(world) };
        world.resource_mut::<Cells>().picture = Some(Arc::new(picture));
    }
    let cells = world.resource::<Cells>();
    scene.cell_image = cells.live().and(cells.picture.clone());
    scene.terrain.take_if(|_| scene.cell_image.is_some());
}
