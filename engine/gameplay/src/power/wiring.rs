//! Which poles are joined into grids, and which grid serves each building.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_grid::{Area, Cell};
use modstead_runtime::{DefinitionId, Definitions, Engine, GameWorld, ObjectId, Owner, Part};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Battery, Consumer, Generator};
use crate::multipliers::Multiplier;
use crate::placement::{Footprint, Unfinished};

const MAX_REACH: u32 = 32;

/// Joins its owner's poles of one network into a grid, which serves the buildings near them.
#[derive(Deserialize, JsonSchema)]
pub struct Pole {
    /// The multiplier that the grid supplies.
    pub network: Id<Multiplier>,
    /// How far it serves, in cells from its middle to a building's nearest cell. Two poles join if either serves the other.
    #[schemars(range(min = 1, max = 32))]
    pub reach: u32,
}

impl Part for Pole {
    const NAME: &'static str = "pole";
}

/// Joined poles, and all that they serve.
pub(super) struct Grid {
    pub network: Id<Multiplier>,
    /// Oldest first, so the first pole among them names the grid.
    pub members: Vec<Entity>,
    pub poles: Vec<Entity>,
}

/// The grids, which are worked out again when the buildings that have a part in them are no longer the same.
#[derive(Resource, Default)]
pub(super) struct Wiring {
    made_for: Vec<ObjectId>,
    pub grids: Vec<Grid>,
}

pub(super) fn register(engine: &mut Engine) {
    engine.component::<Pole>(&["building"]).on_content(|world| world.insert_resource(Wiring::default()));
}

/// The networks that a definition has a part in. One may come more than once.
pub(super) fn networks(definitions: &Definitions, id: DefinitionId) -> impl Iterator<Item = Id<Multiplier>> + use<> {
    let (pole, generator) =
        (definitions.part::<Pole>(id).map(|it| it.network), definitions.part::<Generator>(id).map(|it| it.network));
    let (battery, consumer) =
        (definitions.part::<Battery>(id).map(|it| it.network), definitions.part::<Consumer>(id).map(|it| it.network));
    [pole, generator, battery, consumer].into_iter().flatten()
}

/// A faction and a network.
type Circuit = (ObjectId, Id<Multiplier>);

struct Post {
    entity: Entity,
    circuit: Circuit,
    middle: Cell,
    reach: u32,
}

/// Poles, by the squares of [`MAX_REACH`] that they stand in.
struct Posts {
    all: Vec<Post>,
    by_square: BTreeMap<(Circuit, Cell), Vec<usize>>,
}

impl Posts {
    /// Those that could serve an area, each with its squared distance.
    fn near(&self, circuit: Circuit, area: Area) -> impl Iterator<Item = (u32, usize)> {
        let squares = area.grown(MAX_REACH as i32).rescaled(1, MAX_REACH as i32).cells();
        let near = squares.filter_map(move |square| self.by_square.get(&(circuit, square))).flatten();
        near.map(move |at| (area.squared_gap(self.all[*at].middle), *at))
    }
}

impl Wiring {
    /// Brings the grids up to date for some buildings, which are in order of id.
    pub(super) fn refresh(&mut self, world: &World, buildings: &[Entity]) {
        let finished = || buildings.iter().copied().filter(|entity| world.get::<Unfinished>(*entity).is_none());
        if finished().map(|entity| world.id_of(entity)).eq(self.made_for.iter().copied()) {
            return;
        }
        self.made_for = finished().map(|entity| world.id_of(entity)).collect();
        let site = |entity| Some((world.get::<Owner>(entity)?.0, world.get::<Footprint>(entity)?.area));
        let post = |entity| {
            let (pole, (owner, area)) = (world.part_of::<Pole>(entity)?, site(entity)?);
            Some(Post {
                entity,
                circuit: (owner, pole.network),
                middle: area.middle().map(|at| at as i32),
                reach: pole.reach,
            })
        };
        let mut posts = Posts { all: finished().filter_map(post).collect(), by_square: BTreeMap::new() };
        for (at, post) in posts.all.iter().enumerate() {
            posts.by_square.entry((post.circuit, post.middle.map(|at| at / MAX_REACH as i32))).or_default().push(at);
        }

        let joined = |&at: &usize| {
            let Post { circuit, middle, reach, .. } = posts.all[at];
            let reaches = |(distance, other): &(u32, usize)| *distance <= reach.max(posts.all[*other].reach).pow(2);
            posts.near(circuit, Area::of(middle)).filter(reaches).map(|(_, other)| other).collect::<Vec<_>>()
        };
        let mut grid_of = OrderedMap::<usize, usize>::default();
        self.grids.clear();
        for (first, post) in posts.all.iter().enumerate() {
            if !grid_of.contains_key(&first) {
                let reached: Vec<usize> = pathfinding::prelude::bfs_reach(first, joined).collect();
                grid_of.extend(reached.iter().map(|at| (*at, self.grids.len())));
                let poles = reached.into_iter().map(|at| posts.all[at].entity).collect();
                self.grids.push(Grid { network: post.circuit.1, members: Vec::new(), poles });
            }
        }
        for (entity, (owner, area)) in finished().filter_map(|entity| Some((entity, site(entity)?))) {
            for network in world.get::<DefinitionId>(entity).into_iter().flat_map(|id| networks(world.resource(), *id))
            {
                let serving = posts
                    .near((owner, network), area)
                    .filter(|(distance, at)| *distance <= posts.all[*at].reach.pow(2));
                let Some((_, nearest)) = serving.min() else { continue };
                let members = &mut self.grids[grid_of[&nearest]].members;
                members.extend(Some(entity).filter(|entity| members.last() != Some(entity)));
            }
        }
    }
}
