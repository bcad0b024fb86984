//! A function of a layer's value, given as points.

use modstead_content::{Diagnostic, Id};
use modstead_grid::Cell;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LayerKind, Layers};

/// Points with straight lines between them, and level beyond both ends.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Curve(#[schemars(length(min = 1, max = 64))] pub Vec<[f64; 2]>);

impl Curve {
    /// The output for an input.
    pub fn at(&self, input: f64) -> f64 {
        let next = self.0.partition_point(|[known, _]| *known <= input);
        let ([from, low], [to, high]) = (self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]);
        if from == to { low } else { low + (high - low) * ((input - from) / (to - from)) }
    }

    /// A layer's value beyond which the output is the same.
    pub fn last_input(&self) -> u16 {
        self.0.last().map_or(0, |[input, _]| input.ceil() as u16)
    }

    /// What is wrong with it, if its outputs are factors.
    pub fn mistake_as_factor(&self) -> Option<Diagnostic> {
        let is_wrong = |[_, factor]: &[f64; 2]| !(0.0..=1e6).contains(factor);
        self.mistake()
            .or_else(|| self.0.iter().any(is_wrong).then(|| Diagnostic::error("a factor must be from 0 to a million")))
    }

    /// What is wrong with it.
    pub fn mistake(&self) -> Option<Diagnostic> {
        let [before, after] = self.0.array_windows().find(|[before, after]| before[0] > after[0])?;
        Some(Diagnostic::error(format!("a curve's inputs must rise, but {} comes after {}", after[0], before[0])))
    }
}

/// A factor that follows a layer.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct LayerFactor {
    /// The layer.
    pub layer: Id<LayerKind>,
    /// Pairs of the layer's value and the factor, with straight lines between them.
    pub curve: Curve,
}

impl LayerFactor {
    /// The factor on a fine cell.
    pub fn at(&self, layers: &Layers, fine: Cell) -> f64 {
        self.curve.at(layers.under(self.layer, fine).into())
    }

    /// What is wrong with it.
    pub fn mistake(&self) -> Option<Diagnostic> {
        self.curve.mistake_as_factor()
    }
}
