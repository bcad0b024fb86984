//! What a mod says of a body.

use std::collections::BTreeMap;

use modstead_content::{Color, Diagnostic, Diagnostics, Duration, Id, IdMap, Kind};
use modstead_grid::{Cell, Layer};
use modstead_runtime::Definitions;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::side_view::Material;

const MAX_SIDE: usize = 128;

/// A rigid shape in a side view, such as a ship. It does not turn, and it stays one body if damage splits it.
#[derive(Deserialize, JsonSchema)]
pub struct BodyKind {
    /// What it is, for players.
    pub description: Option<String>,
    /// Its rows from the top, with a letter for each cell and `.` or a space for none; at most 128 each way.
    pub shape: Vec<String>,
    /// The colour of each letter.
    pub colors: BTreeMap<String, Color>,
    /// How much faster it falls each second, in cells a second.
    #[serde(default)]
    #[schemars(range(min = -10_000, max = 10_000))]
    pub gravity: f64,
    /// Powders stop it, as solids do. Otherwise it pushes them aside.
    #[serde(default)]
    pub rests_on_powder: bool,
    /// How long on average one of its cells lasts while each of these touches it.
    #[serde(default)]
    pub worn_by: IdMap<Material, Duration>,
    /// What its lost cells turn into. By default the air.
    pub debris: Option<Id<Material>>,
}

impl Kind for BodyKind {
    const NAME: &'static str = "body";
}

impl BodyKind {
    pub(super) fn parts(&self) -> Layer<u8> {
        let size = [self.shape.iter().map(String::len).max().unwrap_or(0), self.shape.len()].map(|cells| cells as u32);
        let letter = |[x, y]: Cell| self.shape[y as usize].as_bytes().get(x as usize).copied();
        Layer::from_fn(size, |cell| letter(cell).filter(|letter| !b". ".contains(letter)).unwrap_or(0))
    }

    pub(super) fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.shape.join("\n").as_bytes())
    }
}

pub(super) fn check(definitions: &Definitions, problems: &mut Diagnostics) {
    for (&id, kind) in definitions.all::<BodyKind>() {
        let letters = || kind.shape.iter().flat_map(|row| row.chars()).filter(|letter| !". ".contains(*letter));
        let error = if kind.shape.len() > MAX_SIDE || kind.shape.iter().any(|row| row.chars().count() > MAX_SIDE) {
            Diagnostic::error(format!("a shape can be {MAX_SIDE} cells each way"))
        } else if let Some(letter) = letters().find(|letter| !letter.is_ascii_graphic()) {
            Diagnostic::error(format!("{letter:?} cannot stand for a cell")).help("use ASCII letters, digits and signs")
        } else if let Some(letter) = letters().find(|letter| !kind.colors.contains_key(&letter.to_string())) {
            Diagnostic::error(format!("{letter:?} has no colour")).help("add it to `colors`")
        } else if letters().next().is_none() {
            Diagnostic::error("a shape needs at least one cell")
        } else {
            continue;
        };
        problems.push(error.at(&definitions.origin(id, "shape")));
    }
}
