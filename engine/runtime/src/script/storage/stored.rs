//! The saved form of `storage`: a flat list of tables with sorted keys. So equal storage gives equal bytes, sharing and
//! cycles are kept, and no depth of nesting needs recursion.

use std::collections::{BTreeSet, VecDeque};

use mlua::Table;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::walk::{Walked, walk};
use crate::ObjectId;
use crate::script::Vm;

/// How many unsaved values of one mod are named.
const MAX_NAMED: usize = 10;

/// The variants' order is the order of keys, and their names are part of the save format.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Plain {
    #[serde(rename = "i")]
    Integer(i64),
    /// The bits of a number that is not a small whole one. Every NaN is the same.
    #[serde(rename = "f")]
    Float(u64),
    #[serde(rename = "s")]
    String(ByteBuf),
    #[serde(rename = "b")]
    Bool(bool),
    #[serde(rename = "o")]
    Object(ObjectId),
    #[serde(rename = "t")]
    Table(u32),
}

/// The first table is `storage` itself.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stored(pub Vec<Entries>);

pub(super) type Entries = Vec<(Plain, Plain)>;

/// Reads a table of storage, with the paths of what had to be left out.
pub(super) fn encode(vm: &Vm, root: Table) -> mlua::Result<(Stored, Vec<String>)> {
    let Walked { tables: mut walked, mut lost } = walk(vm, root)?;
    // Tables are numbered anew as they are reached in key order, which unlike the walk's order is always the same.
    let (mut numbers, mut order, mut tables) =
        (vec![u32::MAX; walked.len()], vec![0], Vec::with_capacity(walked.len()));
    let mut parents = vec![(0, 0)];
    numbers[0] = 0;
    while let Some(&next) = order.get(tables.len()) {
        let mut entries = std::mem::take(&mut walked[next]);
        entries.sort_unstable();
        for (position, (_, value)) in entries.iter_mut().enumerate() {
            let Plain::Table(child) = value else { continue };
            if numbers[*child as usize] == u32::MAX {
                numbers[*child as usize] = order.len() as u32;
                order.push(*child as usize);
                parents.push((tables.len(), position));
            }
            *child = numbers[*child as usize];
        }
        tables.push(entries);
    }
    lost.iter_mut().for_each(|(table, ..)| *table = numbers[*table] as usize);
    lost.sort_unstable();
    let describe = |(number, key, cause): &(usize, Option<Plain>, String)| {
        let ancestors =
            std::iter::successors(Some(*number), |&child| Some(parents[child].0)).take_while(|&child| child != 0);
        let keys = ancestors.map(|child| &tables[parents[child].0][parents[child].1].0);
        let mut steps: Vec<_> = key.iter().chain(keys).map(path_step).collect();
        steps.reverse();
        format!("storage{}: {cause}", steps.concat())
    };
    let lost = lost.iter().take(MAX_NAMED).map(describe).collect();
    Ok((Stored(tables), lost))
}

/// The positive whole numbers among a table's keys, in order.
pub(super) fn positions(entries: &Entries) -> impl Iterator<Item = usize> {
    entries
        .iter()
        .filter_map(|(key, _)| if let Plain::Integer(position @ 1..) = key { Some(*position as usize) } else { None })
}

impl Stored {
    pub(super) fn list_with_gap(&self) -> Option<String> {
        let has_gap = |table: &Entries| {
            positions(table).next() == Some(1) && positions(table).last() != Some(positions(table).count())
        };
        let (mut number, mut path) = (self.0.iter().position(has_gap)?, String::new());
        // A table is numbered after the first that holds it.
        while number > 0 {
            let holds = |(parent, table): (usize, &Entries)| {
                Some((parent, path_step(&table.iter().find(|it| it.1 == Plain::Table(number as u32))?.0)))
            };
            let (parent, step) = self.0[..number].iter().enumerate().find_map(holds)?;
            (number, path) = (parent, step + &path);
        }
        Some(format!("storage{path}"))
    }
}

fn path_step(key: &Plain) -> String {
    match key {
        Plain::String(name) => format!(".{}", String::from_utf8_lossy(name)),
        other => format!("[{}]", describe(other)),
    }
}

fn describe(plain: &Plain) -> String {
    match plain {
        Plain::String(text) => format!("{:?}", String::from_utf8_lossy(&text[..text.len().min(80)])),
        Plain::Integer(number) => number.to_string(),
        Plain::Float(bits) => f64::from_bits(*bits).to_string(),
        Plain::Bool(truth) => truth.to_string(),
        Plain::Object(id) => format!("object {}", id.0),
        Plain::Table(_) => "a table".into(),
    }
}

/// The nearest key at which two storages that are not equal differ, and the two values in words.
pub(super) fn first_difference(stored: [&[Entries]; 2]) -> (String, [String; 2]) {
    let (mut queue, mut seen) = (VecDeque::from([("storage".to_owned(), [0, 0])]), BTreeSet::new());
    while let Some((path, numbers)) = queue.pop_front() {
        let tables = [0, 1].map(|side| stored[side].get(numbers[side] as usize).map_or(&[][..], Vec::as_slice));
        for (key, _) in tables[0].iter().chain(tables[1]) {
            let values =
                tables.map(|table| table.binary_search_by(|(other, _)| other.cmp(key)).ok().map(|at| &table[at].1));
            let path = || format!("{path}{}", path_step(key));
            match values {
                [Some(Plain::Table(one)), Some(Plain::Table(other))] => {
                    queue.extend(seen.insert([*one, *other]).then(|| (path(), [*one, *other])));
                }
                [one, other] if one == other => {}
                _ => return (path(), values.map(|value| value.map_or("nil".into(), describe))),
            }
        }
    }
    ("storage".into(), ["one table under two keys".into(), "two equal tables".into()])
}
