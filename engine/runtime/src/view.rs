//! What the window draws. Mechanisms publish these; the client knows nothing else of the game.
//!
//! Lengths are in building cells. `x` runs east and `z` south across the map, and `y` is up.

use std::sync::Arc;

use modstead_content::{Color, OrderedMap, Symbol};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ui::Panel;
use crate::{Message, ObjectId};

/// One moment of the game, as the player should see it.
#[derive(Default)]
pub struct Snapshot {
    /// The last tick.
    pub tick: u64,
    /// How many times faster than normal the game runs; 0 while paused.
    pub speed: u32,
    /// The world.
    pub scene: Scene,
    /// The mods' panels.
    pub panels: Vec<Panel>,
    /// What the player's tool would do at the pointer, and in words why it cannot.
    pub preview: Option<(Preview, Option<String>)>,
    /// The object that the player has picked.
    pub selected: Option<ObjectId>,
    /// How often a panel has asked for the camera to go to what is selected.
    pub summons: u64,
    /// Each problem that has happened more than once since the last load, and how often.
    pub repeats: Vec<(modstead_content::Diagnostic, u64)>,
}

/// The world's picture.
#[derive(Default)]
pub struct Scene {
    /// The ground. It is the same `Arc` for as long as it does not change.
    pub terrain: Option<Arc<Terrain>>,
    /// Models by id. It is the same `Arc` until a reload.
    pub models: Arc<OrderedMap<Symbol, Vec<ModelPart>>>,
    /// What stands or walks on the ground.
    pub instances: Vec<Instance>,
    /// The name of the overlay that the player asked for, which a mechanism answers by filling `overlay`.
    pub wanted_overlay: Option<Symbol>,
    /// A tint for each cell of the terrain.
    pub overlay: Option<Overlay>,
    /// The fluids on the terrain, by name. Each is the same `Arc` for as long as it does not change.
    pub fluids: Vec<(Symbol, Arc<Fluid>)>,
    /// A flat picture that is shown in place of all the rest. It is the same `Arc` for as long as it does not change.
    pub cell_image: Option<Arc<CellImage>>,
    /// Where the camera first looks, as `x` and `z`.
    pub home: Option<[f32; 2]>,
}

/// A heightmap.
pub struct Terrain {
    /// Cells along `x` and `z`.
    pub size: [u32; 2],
    /// The height at each corner of the cells, in rows of `size[0] + 1`.
    pub heights: Vec<f32>,
    /// The colour of each cell, in rows.
    pub colors: Vec<Color>,
    /// The height of the water's surface, and its colour.
    pub water: Option<(f32, Color)>,
}

impl Terrain {
    /// The height of the ground at a point; beyond the edge, that of the edge.
    pub fn height_at(&self, x: f32, z: f32) -> f32 {
        let split = |at: f32, cells: u32| {
            let cell = (at.max(0.0) as u32).min(cells - 1);
            (cell, (at - cell as f32).clamp(0.0, 1.0))
        };
        let ((column, across), (row, down)) = (split(x, self.size[0]), split(z, self.size[1]));
        let along = |row: u32| {
            let at = (row * (self.size[0] + 1) + column) as usize;
            self.heights[at] + (self.heights[at + 1] - self.heights[at]) * across
        };
        along(row) + (along(row + 1) - along(row)) * down
    }
}

/// A tint over the terrain.
#[derive(Clone, PartialEq)]
pub struct Overlay {
    /// The colour at full strength.
    pub color: Color,
    /// The strength in each cell, in rows.
    pub strengths: Vec<u8>,
}

/// A fluid over the terrain.
#[derive(Default)]
pub struct Fluid {
    /// Its colour.
    pub color: Color,
    /// Its cells along `x` and `z`.
    pub size: [u32; 2],
    /// The length of their sides.
    pub cell: f32,
    /// The depth in each, in rows.
    pub depths: Vec<u16>,
    /// The length of one unit of depth.
    pub unit: f32,
    /// The depth at which it is darkest.
    pub darkest: u16,
}

/// A picture with a colour for each cell. Points in it are measured in cells from its top left.
pub struct CellImage {
    /// Its columns and rows.
    pub size: [u32; 2],
    /// Each cell's position in `palette`, in rows.
    pub cells: Vec<u8>,
    /// Colours, each with whether it is grainy.
    pub palette: [(Color, bool); 256],
    /// Cells that have a colour of their own.
    pub dots: Vec<([i32; 2], Color)>,
}

/// One model, placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// The object that it shows.
    pub object: ObjectId,
    /// Tells apart the instances of one object.
    pub slot: u8,
    /// The model; a placeholder if there is none.
    pub model: Option<Symbol>,
    /// The middle of its base.
    pub position: [f32; 3],
    /// Its turn about `y`, in radians.
    pub yaw: f32,
    /// How much of its height has been built, from 0 to 1.
    pub built: f32,
    /// The ground that it takes up along `x` and `z`, for picking and for the selection mark.
    pub extent: [f32; 2],
}

/// What a command would do at the pointer.
#[derive(Default)]
pub struct Preview {
    /// A see-through model.
    pub ghost: Option<Instance>,
    /// Why the command would be refused.
    pub refusal: Option<Message>,
}

/// The shape of a [`ModelPart`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Six flat sides.
    #[default]
    Box,
    /// Upright.
    Cylinder,
    /// Pointing up.
    Cone,
    /// Two slopes, with the ridge along x.
    Roof,
    /// A faceted ball.
    Sphere,
}

/// One coloured solid of a model.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct ModelPart {
    /// A roof has its ridge along x.
    #[serde(default)]
    pub shape: Shape,
    /// Its extent along x, y (up) and z, in cells.
    pub size: [f32; 3],
    /// Where the middle of its base is, from the middle of the model's base.
    #[serde(default)]
    pub at: [f32; 3],
    /// Its turn about x, y and z, in degrees, around the middle of its base.
    #[serde(default)]
    pub turn: [f32; 3],
    /// Its colour.
    pub color: Color,
}
