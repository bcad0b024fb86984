//! A world seen from the side, in which every cell is a material that falls, flows and reacts.

mod bodies;
mod kinds;
mod script;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Color, Id, OrderedMap};
use modstead_grid::{Cell, Code, Materials, Reaction, State};
use modstead_runtime::view::{CellImage, Scene};
use modstead_runtime::{Definitions, Engine, GameWorld, Phase};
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
    /// The cells of each material whose definition is missing.
    parked: BTreeMap<Id<Material>, BTreeSet<Cell>>,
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
        .review(|world, review| {
            let cells = world.resource_mut::<Cells>().into_inner();
            cells.names.values_mut().for_each(|id| review.rename(id));
            review.keep_keys(&mut cells.parked, BTreeSet::len, |all, more| all.extend(more));
        })
        .on_content(refit)
        .system(Phase::Environment, move_materials)
        .view(publish);
    bodies::register(engine);
    script::register(engine);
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

    let mut table = [air; 256];
    table[usize::from(Code::BODY.0)] = Code::BODY;
    cells.names.iter().for_each(|(old, id)| table[usize::from(*old)] = codes.get(id).copied().unwrap_or(PARKED));
    if let Some(old) = &cells.materials {
        for row in old.area().rows() {
            new.run_mut(row).iter_mut().zip(old.run(row)).for_each(|(new, old)| *new = table[usize::from(*old)].0);
            if new.run(row).contains(&PARKED.0) {
                let gone = row.cells().filter(|cell| new.get(*cell) == PARKED);
                gone.for_each(|cell| _ = cells.parked.entry(cells.names[&old.get(cell).0]).or_default().insert(cell));
            }
        }
    }
    cells.parked.retain(|id, places| {
        places.iter().for_each(|cell| new.set(*cell, codes.get(id).copied().unwrap_or(PARKED)));
        !codes.contains_key(id)
    });
    cells.names = codes.iter().map(|(id, code)| (code.0, *id)).collect();
    (cells.materials, cells.codes, cells.picture) = (Some(new), codes, None);
}

impl Cells {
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
}
