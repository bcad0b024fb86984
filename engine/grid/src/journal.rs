//! Which parts of a layer have changed lately, so that whatever is worked out from it can follow.

use crate::Area;

/// A reader that falls further behind than this starts over.
const KEPT: usize = 4096;

/// The areas that have changed, oldest first. Any number of readers follow it, each with a [`Bookmark`].
#[derive(Default)]
pub struct Journal {
    /// How many have been forgotten.
    forgotten: u64,
    areas: Vec<Area>,
}

/// How far a reader has got. By default it has seen nothing, so that everything is new to it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bookmark(Option<u64>);

impl Journal {
    /// Notes a change.
    pub fn note(&mut self, area: Area) {
        if self.areas.len() == 2 * KEPT {
            self.areas.drain(..KEPT);
            self.forgotten += KEPT as u64;
        }
        self.areas.extend(Some(area).filter(|area| !area.is_empty()));
    }

    /// The bookmark of a reader that has seen it all.
    pub fn end(&self) -> Bookmark {
        Bookmark(Some(self.forgotten + self.areas.len() as u64))
    }

    /// The parts of `whole` that have changed since a bookmark, which is moved to the end. They may overlap, but never
    /// add up to more than the whole.
    pub fn read(&self, bookmark: &mut Bookmark, whole: Area) -> Vec<Area> {
        let Bookmark(seen) = std::mem::replace(bookmark, self.end());
        let Some(new) = seen.and_then(|seen| self.areas.get(seen.checked_sub(self.forgotten)? as usize..)) else {
            return vec![whole];
        };
        let new: Vec<Area> = new.iter().map(|area| area.within(whole)).filter(|area| !area.is_empty()).collect();
        let around = new.iter().copied().fold(Area::EMPTY, Area::joined);
        if new.iter().map(|area| area.count()).sum::<usize>() > around.count() { vec![around] } else { new }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_gets_what_is_new_or_else_everything() {
        let (mut journal, whole) = (Journal::default(), Area::new([0, 0], [9, 9]));
        let (mut keen, mut slow) = (Bookmark::default(), journal.end());
        assert_eq!(journal.read(&mut keen, whole), [whole]);
        for round in 0..3 * KEPT as i32 {
            journal.note(Area::of([round % 9, 1]));
            assert_eq!(journal.read(&mut keen, whole), [Area::of([round % 9, 1])]);
        }
        assert_eq!((journal.read(&mut keen, whole), journal.read(&mut slow, whole)), (vec![], vec![whole]));
    }
}
