//! A function of a layer's value, given as points.

use modstead_content::Diagnostic;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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

    /// What is wrong with it.
    pub fn mistake(&self) -> Option<Diagnostic> {
        let [before, after] = self.0.array_windows().find(|[before, after]| before[0] > after[0])?;
        Some(Diagnostic::error(format!("a curve's inputs must rise, but {} comes after {}", after[0], before[0])))
    }
}
