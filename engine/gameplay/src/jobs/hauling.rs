//! The part of a search that is about goods: what a place lacks or has too much of, and which store to go to.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_grid::Cell;
use modstead_runtime::{DefinitionId, GameWorld, ObjectId};

use super::board::Ear;
use super::duties::{Duties, Topic};
use super::ledger::Claim;
use super::search::Search;
use super::task::Goods;
use super::{Need, Offer};
use crate::items::{Item, contents, stock};
use crate::position::Object;

impl Search<'_> {
    /// What a place's components, or all but one, ask to hold; if its inventory serves more than one purpose.
    fn held_back(&self, place: Entity, besides: &str) -> Vec<Offer> {
        let (mut all, duties) = (Vec::new(), self.world.resource::<Duties>());
        let sharers =
            self.world.get::<DefinitionId>(place).and_then(|id| duties.0.sharers.get(id)).into_iter().flatten();
        sharers.filter(|it| it.component != besides).for_each(|it| (it.offers)(self.world, place, &mut all));
        all
    }

    /// Adds the hauling that brings a place's inventory to what it asks to hold.
    pub(super) fn balance(&self, place: Entity, component: &str, offers: &mut Vec<Offer>) {
        let (held, others, own) = (contents(self.world, place), self.held_back(place, component), offers.len());
        let wanted = |offers: &[Offer], item| to_hold(&offers[..own], item).saturating_add(to_hold(&others, item));
        for at in 0..own {
            if let Offer { rank, need: Need::Hold(item, 1..) } = offers[at] {
                let short = wanted(offers, item).saturating_sub(held.count(item));
                offers.extend((short > 0).then_some(Offer { rank, need: Need::Deliver(item, short) }));
            }
        }
        // What a store holds is in the stock already.
        if !held.is_empty() && !stock::is_store(self.world, place) {
            for (item, count) in held.known(self.definitions) {
                let spare = count.saturating_sub(wanted(offers, item));
                offers.extend((spare > 0).then_some(Offer { rank: 0, need: Need::Collect(item, spare) }));
            }
        }
    }

    /// What of an item no unit has set out for, in an object or a reserve.
    fn spare(&self, (holder, entity): Object, item: Id<Item>) -> Option<Goods> {
        let count = self.ledger.left(Claim::Outgoing(holder, item), contents(self.world, entity).count(item))?;
        Some(Goods { holder, item, count })
    }

    /// The items of which a store has any to spare.
    pub(super) fn spare_goods(&self, place: Entity) -> impl Iterator<Item = Id<Item>> {
        let store = stock::is_store(self.world, place).then(|| (self.world.id_of(place), self.held_back(place, "")));
        store.into_iter().flat_map(move |(id, own_use)| {
            let taken = move |item| self.ledger.sum(Claim::Outgoing(id, item)).saturating_add(to_hold(&own_use, item));
            let held = contents(self.world, place).known(self.definitions);
            held.filter(move |(item, count)| taken(*item) < *count).map(|(item, _)| item)
        })
    }

    pub(super) fn reserve(&self) -> Option<Object> {
        Some((self.faction, self.world.find(self.faction)?))
    }

    /// The store at which to fetch an item: the nearest that holds it, or for what is in reserve the nearest of all.
    pub(super) fn source(&self, item: Id<Item>, near: Cell, besides: Option<ObjectId>) -> Option<(ObjectId, Goods)> {
        let ear = Ear { cell: near, squared_reach: u32::MAX, is_at_leisure: true };
        let held = self.board.find([Some(self.faction)], Topic::Goods(item), ear, |store| {
            let goods = self.spare(store, item).filter(|_| Some(store.0) != besides)?;
            let count = goods.count.saturating_sub(to_hold(&self.held_back(store.1, ""), item));
            (count > 0 && self.gets_to(store.1)).then_some((store.0, Goods { count, ..goods }))
        });
        held.or_else(|| {
            let goods = self.spare(self.reserve()?, item)?;
            Some((self.any_store(near)?, goods))
        })
    }

    pub(super) fn any_store(&self, near: Cell) -> Option<ObjectId> {
        self.book?.places().around(near, u32::MAX).find(|(_, (_, store))| self.gets_to(*store)).map(|(_, (id, _))| id)
    }

    pub(super) fn store_for(&self, item: Id<Item>, near: Cell) -> Option<ObjectId> {
        self.book?.with_room(self.world, (item, near), |(id, store)| self.gets_to(store).then_some(id))
    }

    /// One item with a tag: of what spoils soonest, and else of what there is most of.
    pub(super) fn tagged(&self, holder: Object, tag: &String) -> Option<Goods> {
        let held = contents(self.world, holder.1).iter().filter_map(|(id, _)| {
            let item = self.definitions.get(id).filter(|item| item.tags.contains(tag))?;
            Some((item.rots.as_ref().map_or(u32::MAX, |rot| rot.after.0), self.spare(holder, id)?))
        });
        held.min_by_key(|(life, goods)| (*life, Reverse(goods.count))).map(|(_, goods)| Goods { count: 1, ..goods })
    }
}

/// How many of an item some offers ask to hold.
fn to_hold(offers: &[Offer], item: Id<Item>) -> u32 {
    let count = |offer: &Offer| {
        if let Need::Hold(held, count) = offer.need
            && held == item
        {
            count
        } else {
            0
        }
    };
    offers.iter().map(count).fold(0, u32::saturating_add)
}
