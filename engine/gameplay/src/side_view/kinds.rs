//! What a mod says of materials and their reactions.

use modstead_content::{Color, Diagnostic, Diagnostics, Duration, Id, Kind};
use modstead_grid::{MAX_MOVING, MAX_SOLIDS, State};
use modstead_runtime::{Definitions, Part};
use schemars::JsonSchema;
use serde::Deserialize;

/// Each is tried on every part of the map that is awake.
const MAX_REACTIONS: usize = 256;

/// Makes a scenario a grid of materials seen from the side, with `y` running down. The window shows it in place of the map.
#[derive(Deserialize, JsonSchema)]
pub struct SideView {
    /// Its cells from left to right, and from top to bottom.
    #[schemars(inner(range(min = 1, max = 4096)))]
    pub size: [u32; 2],
    /// The gas or liquid that fills it at the start, and that bodies leave behind.
    pub air: Id<Material>,
    /// Steps in each tick. Things fall a cell in each.
    #[serde(default = "two")]
    #[schemars(range(min = 1, max = 8))]
    pub speed: u32,
}

fn two() -> u32 {
    2
}

impl Part for SideView {
    const NAME: &'static str = "side_view";
}

/// What a cell of a side view can be made of.
#[derive(Deserialize, JsonSchema)]
pub struct Material {
    /// A solid stays put, and a powder falls and piles up. A liquid or a gas levels out if it is denser than the
    /// scenario's air, and else rises and wanders.
    pub state: Matter,
    /// The denser of two sinks, unless both are powders. By default 1 for a gas, 1000 for a liquid and 1600 for a powder.
    /// Of two that are equal, the later id sinks.
    #[schemars(range(min = 0))]
    pub density: Option<f64>,
    /// Its colour.
    pub color: Color,
}

impl Kind for Material {
    const NAME: &'static str = "material";
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Matter {
    Solid,
    Powder,
    Liquid,
    Gas,
}

impl Material {
    pub(super) fn moves_as(&self) -> State {
        match self.state {
            Matter::Solid => State::Solid,
            Matter::Powder => State::Powder,
            Matter::Liquid | Matter::Gas => State::Fluid,
        }
    }

    pub(super) fn weight(&self) -> f64 {
        self.density.unwrap_or(match self.state {
            Matter::Gas => 1.0,
            Matter::Liquid => 1000.0,
            Matter::Powder | Matter::Solid => 1600.0,
        })
    }
}

/// A change of two cells of material that touch side to side, or of one by itself.
#[derive(Deserialize, JsonSchema)]
pub struct ReactionKind {
    /// What the one or two cells hold.
    #[schemars(length(min = 1, max = 2))]
    pub from: Vec<Id<Material>>,
    /// What each of them then holds.
    #[schemars(length(min = 1, max = 2))]
    pub into: Vec<Id<Material>>,
    /// How long it takes on average. By default it happens as soon as it can.
    #[serde(default)]
    pub time: Duration,
}

impl Kind for ReactionKind {
    const NAME: &'static str = "reaction";
}

pub(super) fn check(definitions: &Definitions, problems: &mut Diagnostics) {
    for (is_solid, most, what) in
        [(true, MAX_SOLIDS, "solids"), (false, MAX_MOVING + 1, "powders, liquids and gases in all")]
    {
        let mut same = definitions.all::<Material>().iter().filter(|(_, it)| (it.state == Matter::Solid) == is_solid);
        problems.extend(same.nth(most).map(|(&id, _)| {
            Diagnostic::error(format!("there can be {most} {what}")).at(&definitions.origin(id, "state"))
        }));
    }
    for (position, (&id, reaction)) in definitions.all::<ReactionKind>().iter().enumerate() {
        let too_many =
            (position == MAX_REACTIONS).then(|| Diagnostic::error(format!("there can be {MAX_REACTIONS} reactions")));
        let uneven = (reaction.from.len() != reaction.into.len()).then(|| {
            Diagnostic::error("`into` must name as many materials as `from`")
                .help("for a cell that is used up, name the air")
        });
        problems.extend(too_many.or(uneven).map(|error| error.at(&definitions.origin(id, "into"))));
    }
    for (id, view) in definitions.parts::<SideView>() {
        if definitions.get(view.air).is_some_and(|air| air.moves_as() != State::Fluid) {
            problems.push(
                Diagnostic::error("`air` must be a gas or a liquid").at(&definitions.origin(id, "side_view.air")),
            );
        }
    }
}
