//! What a mod says of a layer, and the mistakes that it can make in that.

use modstead_content::{Color, Diagnostic, Diagnostics, Duration, Id, Kind, TICKS_PER_SECOND};
use modstead_runtime::Definitions;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Curve, Frame, Resolution};
use crate::terrain::{Ground, Map};

/// The most cells in all layers together, on the largest scenario's map.
const MAX_CELLS: usize = 1 << 28;
/// The greatest radius of a stamp, in the layer's own cells.
const MAX_RADIUS: f64 = 32.0;

/// A number from 0 to 65535 in each cell of the map, such as smoke, open area or the depth of water. It starts at 0.
#[derive(Deserialize, JsonSchema)]
pub struct LayerKind {
    /// `spread`: sources and scripts add to it, and it spreads and fades. `flow`: they add to it, and it flows downhill,
    /// as a depth of which 1024 is one cell. `stamp`: the sum of a stamp around each source. `distance`: tenths of a
    /// cell to the nearest obstacle. `formula`: worked out from other layers.
    #[serde(default)]
    pub rule: Rule,
    /// Its cells along each side of a building cell: 2 (`fine`), 1, a half or a quarter.
    #[serde(default)]
    pub resolution: Resolution,
    /// How often its rule is applied. By default every tick for `flow`, else every second.
    pub every: Option<Duration>,
    /// For `spread`: the share of each cell that moves to its four neighbours each time.
    #[schemars(range(min = 0, max = 0.8))]
    pub spread: Option<f64>,
    /// For `spread`: the share that is lost each time. Cells also round down, so whatever spreads is gone in the end.
    #[schemars(range(min = 0, max = 1))]
    pub fade: Option<f64>,
    /// For `flow`: fluids of the same resolution that it cancels, unit for unit. It need be said on one side only.
    pub opposes: Option<Vec<Id<LayerKind>>>,
    /// For `stamp`: how far each reaches, in building cells; at most 32 of the layer's own.
    #[schemars(range(min = 0))]
    pub radius: Option<f64>,
    /// For `stamp`: how each weakens towards its rim. By default `linear`.
    pub falloff: Option<Falloff>,
    /// For `distance`: measures to these grounds, and not to obstacles.
    pub grounds: Option<Vec<Id<Ground>>>,
    /// For `formula`: what it is made of.
    #[schemars(length(min = 1, max = 16))]
    pub terms: Option<Vec<Term>>,
    /// For `formula`: how the terms are put together. By default `sum`.
    pub combine: Option<Combine>,
    /// The colour of its overlay, and of a fluid.
    #[serde(default = "red")]
    pub color: Color,
    /// The value at which the overlay is at full strength, and a fluid at its darkest.
    #[serde(default = "thousand")]
    #[schemars(range(min = 1))]
    pub full: u16,
    /// Marks on the map where it crosses a level.
    pub border: Option<super::borders::Border>,
}

fn red() -> Color {
    Color([220, 60, 40])
}

fn thousand() -> u16 {
    1000
}

impl Kind for LayerKind {
    const NAME: &'static str = "layer";
}

impl LayerKind {
    /// The ticks from one application of its rule to the next.
    pub(super) fn period(&self) -> u64 {
        self.every.map_or(if self.rule == Rule::Flow { 1 } else { TICKS_PER_SECOND }, |every| every.0.max(1)).into()
    }
}

/// How a layer changes.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    /// Spreading and fading.
    #[default]
    Spread,
    /// A fluid over the heightmap.
    Flow,
    /// Stamped around sources.
    Stamp,
    /// The distance to the nearest obstacle.
    Distance,
    /// A function of other layers.
    Formula,
}

impl Rule {
    /// Whether it is worked out from scratch each time, so that nothing else can write to it.
    pub(super) fn is_derived(self) -> bool {
        !matches!(self, Self::Spread | Self::Flow)
    }

    pub(super) fn name(self) -> &'static str {
        ["spread", "flow", "stamp", "distance", "formula"][self as usize]
    }
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Falloff {
    None,
    #[default]
    Linear,
    Smooth,
}

impl Falloff {
    /// The strength of a stamp, from its middle at 0 to its rim at 1.
    pub(super) fn at(self, outness: f64) -> f64 {
        match self {
            Self::None => 1.0,
            Self::Linear => 1.0 - outness,
            Self::Smooth => (1.0 - outness * outness) * (1.0 - outness * outness),
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Combine {
    #[default]
    Sum,
    Product,
    Min,
    Max,
}

/// A layer's part in a formula, or a plain number.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct Term {
    /// Without one, the term is `times` everywhere.
    pub layer: Option<Id<LayerKind>>,
    /// Pairs of the layer's value and the term's, with straight lines between them. Without one they are the same.
    pub curve: Option<Curve>,
    /// Multiplies the term.
    #[serde(default = "once")]
    pub times: f64,
}

impl Term {
    fn mistake(&self) -> Option<Diagnostic> {
        let curve = self.curve.as_ref()?;
        if self.layer.is_none() {
            Some(Diagnostic::error("a term with a `curve` needs a `layer`"))
        } else {
            curve.mistake()
        }
    }
}

fn once() -> f64 {
    1.0
}

pub(super) fn check(definitions: &Definitions, problems: &mut Diagnostics) {
    let maps = definitions.parts::<Map>().map(|(_, map)| map.size);
    let (map, mut cells) = (maps.max_by_key(|[width, height]| width * height).unwrap_or(Map::DEFAULT_SIZE), 0);
    for (&id, kind) in definitions.all::<LayerKind>() {
        let mut report = |field: &str, error: Diagnostic| problems.push(error.at(&definitions.origin(id, field)));
        for (field, rule, is_set, is_needed) in [
            ("spread", Rule::Spread, kind.spread.is_some(), false),
            ("fade", Rule::Spread, kind.fade.is_some(), false),
            ("opposes", Rule::Flow, kind.opposes.is_some(), false),
            ("radius", Rule::Stamp, kind.radius.is_some(), true),
            ("falloff", Rule::Stamp, kind.falloff.is_some(), false),
            ("grounds", Rule::Distance, kind.grounds.is_some(), false),
            ("terms", Rule::Formula, kind.terms.is_some(), true),
            ("combine", Rule::Formula, kind.combine.is_some(), false),
        ] {
            if is_set && rule != kind.rule {
                let error = Diagnostic::error(format!(
                    "`{field}` means nothing to `{id}`, whose rule is `{}`",
                    kind.rule.name()
                ));
                report(field, error.help(format!("it goes with `rule = \"{}\"`", rule.name())));
            } else if is_needed && !is_set && rule == kind.rule {
                report("rule", Diagnostic::error(format!("the rule `{}` needs `{field}`", rule.name())));
            }
        }
        let frame = Frame::new(map, kind.resolution);
        if kind.radius.is_some_and(|radius| radius * frame.density() > MAX_RADIUS) {
            let error =
                Diagnostic::error(format!("`radius` can be {} at this resolution", MAX_RADIUS / frame.density()));
            report("radius", error.help("a coarser `resolution` reaches further"));
        }
        for &other in kind.opposes.iter().flatten() {
            if other == id
                || definitions.get(other).is_some_and(|it| it.rule != Rule::Flow || it.resolution != kind.resolution)
            {
                report("opposes", Diagnostic::error(format!("`{other}` is not another fluid of the same resolution")));
            }
        }
        kind.terms.iter().flatten().filter_map(Term::mistake).for_each(|error| report("terms", error));
        cells += frame.area.count();
        if cells > MAX_CELLS && cells - frame.area.count() <= MAX_CELLS {
            let error =
                Diagnostic::error(format!("with `{id}`, the layers have over {MAX_CELLS} cells on the largest map"));
            report("resolution", error.help("give some of them a coarser `resolution`"));
        }
    }
}
