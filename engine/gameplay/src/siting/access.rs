//! Whether a building could be reached, and would leave all else within reach.

use bevy_ecs::prelude::*;
use modstead_grid::{Area, Cell, Island, Ready};
use modstead_runtime::{GameWorld, ObjectId};

use crate::movement::{Traveller, Ways};
use crate::placement::{Footprint, Stance, standing_in};

fn walkers(faction: ObjectId) -> Traveller {
    Traveller { movement: None, faction: Some(faction) }
}

/// Whether a faction's people can get from an anchor to a site as it is now, which is quickly told.
pub(super) fn is_near_a_way(world: &mut World, faction: ObjectId, anchor: Footprint, stance: Stance<'_>) -> bool {
    joins(Ways::of(world, walkers(faction)).ready(), anchor.approach, stance.outline().grown(1))
}

/// Whether a faction's people could get to a building here from an anchor, and could still go wherever they can now.
pub(super) fn is_kept(world: &mut World, faction: ObjectId, anchor: Footprint, stance: Stance<'_>) -> bool {
    let definitions = world.definitions();
    let neighbours = standing_in(world, &definitions, stance.area.grown(2)).into_iter();
    let approaches: Vec<Area> = neighbours.map(|(_, it)| it.footprint().approach).collect();
    let blocked: Vec<Cell> = stance.marks().filter(|(_, mark)| mark.blocks()).map(|(fine, _)| fine).collect();
    let way = Ways::of(world, walkers(faction));

    // Any way that the building would cut passes through the cells around it.
    let around: Vec<Cell> = stance.outline().grown(1).cells().filter(|fine| !stance.mark(*fine).blocks()).collect();
    let ready = way.ready();
    let before: Vec<Option<Island>> = around.iter().map(|fine| ready.island(*fine)).collect();
    let served: Vec<Area> = approaches.into_iter().filter(|it| joins(ready, anchor.approach, *it)).collect();
    way.trying_without(&blocked, |ready| {
        let mut fates: Vec<(Island, Option<Island>)> = Vec::new();
        for (old, new) in before.iter().zip(&around).filter_map(|(old, fine)| Some(((*old)?, ready.island(*fine)))) {
            match fates.iter().find(|(known, _)| *known == old) {
                Some((_, fate)) if *fate != new => return false,
                Some(_) => {}
                None => fates.push((old, new)),
            }
        }
        served.into_iter().chain([stance.footprint().approach]).all(|area| joins(ready, anchor.approach, area))
    })
}

fn joins(ready: Ready<'_>, one: Area, other: Area) -> bool {
    let mut tried = None;
    one.cells().any(|cell| {
        ready.island(cell).is_some_and(|island| tried.replace(island) != Some(island) && ready.connects(cell, other))
    })
}
