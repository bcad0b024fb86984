//! What a mod says of jobs, and of the units that take them.

use modstead_content::{Id, Kind};
use modstead_runtime::Part;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::models::Model;

/// One sort of thing that a unit can be set to do.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct Job {
    /// The component whose objects it is done at. A `visit` is at any of a building or a resource, or with none where the unit stands; one at
    /// `housing` is to the unit's own home.
    pub at: Option<String>,
    /// `work` at a place, `haul` goods to and from it, `visit` it as the job's `visit` says, or `attack` an enemy's
    /// building or unit with the unit's `weapon`.
    pub task: Activity,
    /// The first hour of the day in which a unit takes it, and the first in which it no longer does.
    #[schemars(inner(range(max = 24)))]
    pub hours: Option<[u8; 2]>,
    /// A unit goes no further for it than so many cells.
    #[schemars(range(min = 0, max = 10_000))]
    pub within: Option<f64>,
    /// Whose objects a visit is to: the faction's `own` and no one's, or an `enemy`'s.
    #[serde(default)]
    pub whose: Whose,
}

impl Kind for Job {
    const NAME: &'static str = "job";
}

impl Job {
    pub(super) fn is_in_hours(&self, hour: u8) -> bool {
        self.hours.is_none_or(|[from, until]| {
            (from..until).contains(&hour) || (from > until && !(until..from).contains(&hour))
        })
    }
}

/// What a unit does at a place.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// Standing there and working.
    Work,
    /// Bringing what it needs, and taking away what it does not.
    Haul,
    /// Spending a while there.
    Visit,
    /// Striking it until it is gone.
    Attack,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Whose {
    #[default]
    Own,
    Enemy,
}

/// Lets a unit take jobs. Whatever it is left holding, it first takes to storage.
#[derive(Deserialize, JsonSchema)]
pub struct Worker {
    /// What it does, most urgent first. Within a job it takes the nearest of what is most needed.
    pub jobs: Vec<Id<Job>>,
    /// How many items it carries at once.
    #[serde(default = "five")]
    #[schemars(range(min = 1))]
    pub carry: u32,
    /// Drawn with it while it carries anything.
    pub load_model: Option<Id<Model>>,
}

fn five() -> u32 {
    5
}

impl Part for Worker {
    const NAME: &'static str = "worker";
}
