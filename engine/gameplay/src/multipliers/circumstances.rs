//! Works out the values of an object's multipliers.

use std::cell::OnceCell;

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_grid::Cell;
use modstead_runtime::{Definitions, GameWorld, Owner, Table};

use super::{MAX_VALUE, Multiplier, Values, WorldValues};
use crate::layers::{LayerKind, Layers};
use crate::needs::{Gauges, Need};
use crate::terrain::fine_cell;

/// All that an object's multipliers follow from, looked up once for many of them.
pub struct Circumstances<'w> {
    world: &'w World,
    holder: Option<Entity>,
    multipliers: &'w Table<Multiplier>,
    /// Its own, its faction's and the world's.
    values: [Option<&'w Values>; 3],
    spot: OnceCell<Option<(&'w Layers, Cell)>>,
    gauges: OnceCell<Option<Gauges<'w>>>,
}

impl<'w> Circumstances<'w> {
    /// Those of an object or a faction, or of the world.
    pub fn of(world: &'w World, holder: Option<Entity>) -> Self {
        let object = holder.map(|entity| world.entity(entity));
        let faction = object.and_then(|it| world.get(world.find(it.get::<Owner>()?.0)?));
        let values = [object.and_then(|it| it.get()), faction, Some(&world.resource::<WorldValues>().0)];
        let (multipliers, (spot, gauges)) = (world.resource::<Definitions>().all(), Default::default());
        Self { world, holder, multipliers, values, spot, gauges }
    }

    /// A layer's value at the object's middle, if it is on the map.
    pub fn under(&self, layer: Id<LayerKind>) -> Option<f64> {
        let locate = || Some((self.world.resource(), fine_cell(crate::position::on_map(self.world, self.holder?)?)));
        self.spot.get_or_init(locate).map(|(layers, fine)| layers.under(layer, fine).into())
    }

    /// The level of a need, if the object has it.
    pub fn level(&self, need: Id<Need>) -> Option<f64> {
        self.gauges.get_or_init(|| Some(Gauges::of(self.world, self.holder?))).as_ref()?.level(need)
    }

    /// A multiplier's value.
    pub fn value(&self, id: Id<Multiplier>) -> f64 {
        let Some(multiplier) = self.multipliers.get(&id) else { return 1.0 };
        let set = self.values.iter().find_map(|values| id.value_in(&(*values)?.0).copied());
        let here = multiplier.place.as_ref().and_then(|it| Some(it.curve.at(self.under(it.layer)?)));
        let felt = multiplier.need.as_ref().and_then(|it| Some(it.curve.at(self.level(it.need)?)));
        let worn = multiplier
            .durability
            .as_ref()
            .and_then(|it| Some(it.at(crate::harm::share_left(self.world, self.holder?)?)));
        [here, felt, worn]
            .into_iter()
            .flatten()
            .fold(set.unwrap_or(multiplier.value), |value, it| value * it)
            .min(MAX_VALUE)
    }
}
