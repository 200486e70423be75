use std::sync::Arc;

use sprigg_grid::{PixelSize, WorldPoint, WorldRect, WorldVector};
use sprigg_pixels::Color;

use crate::{GridLayer, LayerMode, Object, ObjectLayer, Properties, TerrainLayer, TileLayer};

/// One of a [`Map`](crate::Map)'s layers: what it holds, and how that is shown.
///
/// The effects of its groups are already part of its offset, opacity, tint, parallax and visibility.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its number in the editor, or 0.
    pub id: u32,
    /// Its name, which may be empty or shared.
    pub name: String,
    /// What kind of layer it is to the game.
    pub class: String,
    /// The groups that it was in, outermost first.
    pub groups: Vec<Arc<Group>>,
    /// From the layer's space to the world, with y up.
    pub offset: WorldVector,
    /// From 0 for unseen to 1.
    pub opacity: f32,
    /// Multiplies its colours.
    pub tint: Color,
    /// How it combines with what is behind it.
    pub mode: LayerMode,
    /// How fast it scrolls along x and y: 1 with the world, and 0 not at all.
    pub parallax: [f32; 2],
    /// If it has one, parallax also scales it by this about the map's top-left corner, and moves nothing when that
    /// corner is in the middle of the view.
    pub parallax_scale: Option<f32>,
    /// Whether it is drawn. Queries search it either way.
    pub visible: bool,
    /// Custom values.
    pub properties: Properties,
    /// What it holds.
    pub content: LayerContent,
}

/// What is left of a group of layers once its effects have been passed to them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// Its number in the editor, or 0.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// What kind of group it is to the game.
    pub class: String,
    /// Custom values.
    pub properties: Properties,
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayerContent {
    /// Tiles in cells.
    Tiles(TileLayer),
    /// Painted terrain, and the tiles chosen for it.
    Terrain(Box<TerrainLayer>),
    /// Values in cells, and tiles that may lie off theirs.
    Grid(Box<GridLayer>),
    /// Objects anywhere.
    Objects(ObjectLayer),
    /// One picture.
    Image(ImageLayer),
}

/// A picture whose top-left corner is at its layer's origin.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImageLayer {
    /// Names the picture: a sprite's id in a tree or a pack. Empty if the layer has none.
    pub image: String,
    /// The picture's size.
    pub size: PixelSize,
    /// How many times larger it is drawn, across and down, if it is scaled.
    pub scale: Option<[f32; 2]>,
    /// Whether it repeats without end to the left and right.
    pub repeat_x: bool,
    /// Whether it repeats without end upward and downward.
    pub repeat_y: bool,
}

impl ImageLayer {
    /// The state of a sprite whose frames are the pieces of one picture, which is too long for a texture.
    #[doc(hidden)]
    pub const IN_PIECES: &str = "image-layer-pieces";
}

impl Layer {
    /// A visible, opaque, untinted layer that lies on the world.
    pub fn new(name: impl Into<String>, content: impl Into<LayerContent>) -> Self {
        Self {
            id: 0,
            name: name.into(),
            class: String::new(),
            groups: Vec::new(),
            offset: WorldVector::ZERO,
            opacity: 1.0,
            tint: Color::WHITE,
            mode: LayerMode::Normal,
            parallax: [1.0; 2],
            parallax_scale: None,
            visible: true,
            properties: Properties::new(),
            content: content.into(),
        }
    }

    /// The names of its groups and its own, joined by `/`.
    pub fn path(&self) -> String {
        let groups = self.groups.iter().map(|group| group.name.as_str());
        groups.chain([self.name.as_str()]).collect::<Vec<_>>().join("/")
    }

    /// Its tiles, if they lie in the map's own cells. A [grid layer](Self::grid)'s do not.
    pub fn tiles(&self) -> Option<&TileLayer> {
        match &self.content {
            LayerContent::Tiles(tiles) => Some(tiles),
            LayerContent::Terrain(terrain) => Some(terrain.tiles()),
            _ => None,
        }
    }

    /// Its tiles, if they are set by hand.
    pub fn tiles_mut(&mut self) -> Option<&mut TileLayer> {
        if let LayerContent::Tiles(tiles) = &mut self.content { Some(tiles) } else { None }
    }

    /// Its terrain, if it is a terrain layer.
    pub fn terrain(&self) -> Option<&TerrainLayer> {
        if let LayerContent::Terrain(terrain) = &self.content { Some(terrain) } else { None }
    }

    /// Its terrain, to paint.
    pub fn terrain_mut(&mut self) -> Option<&mut TerrainLayer> {
        if let LayerContent::Terrain(terrain) = &mut self.content { Some(terrain) } else { None }
    }

    /// Its values and pieces, if it is a grid layer.
    pub fn grid(&self) -> Option<&GridLayer> {
        if let LayerContent::Grid(grid) = &self.content { Some(grid) } else { None }
    }

    /// The same, to edit. To change values, use [`Map::paint`](crate::Map::paint).
    pub fn grid_mut(&mut self) -> Option<&mut GridLayer> {
        if let LayerContent::Grid(grid) = &mut self.content { Some(grid) } else { None }
    }

    /// Its objects, if it is an object layer.
    pub fn objects(&self) -> Option<&ObjectLayer> {
        if let LayerContent::Objects(objects) = &self.content { Some(objects) } else { None }
    }

    /// Where one of its objects is on the map: the object's own position, moved by this layer's offset.
    pub fn position_of(&self, object: &Object) -> WorldPoint {
        object.position + self.offset
    }

    /// Its objects, to edit.
    pub fn objects_mut(&mut self) -> Option<&mut ObjectLayer> {
        if let LayerContent::Objects(objects) = &mut self.content { Some(objects) } else { None }
    }

    /// Its picture, if it is an image layer.
    pub fn image(&self) -> Option<&ImageLayer> {
        if let LayerContent::Image(image) = &self.content { Some(image) } else { None }
    }
}

impl ImageLayer {
    /// A picture that does not repeat.
    pub fn new(image: impl Into<String>, size: PixelSize) -> Self {
        Self { image: image.into(), size, scale: None, repeat_x: false, repeat_y: false }
    }

    /// The copies of the picture that overlap `rect`, row by row. All are in the layer's space.
    pub fn copies_in(&self, rect: WorldRect) -> impl Iterator<Item = WorldRect> + use<> {
        let [across, down] = self.scale.unwrap_or([1.0; 2]).map(f64::from);
        let (width, height) = (f64::from(self.size.width) * across, f64::from(self.size.height) * down);
        let seen = rect.overlaps(rect) && !self.size.is_empty();
        let steps = |from: f32, to: f32, side: f64, repeats: bool| {
            let (first, end) =
                ((f64::from(from) / side).floor() as i32, (f64::from(to) / side).ceil() as i32);
            if repeats { first..end } else { first.max(0)..end.min(1) }
        };
        let columns = steps(rect.min.x, rect.max.x, width, self.repeat_x);
        let rows = steps(-rect.max.y, -rect.min.y, height, self.repeat_y);
        let rows = if seen && !columns.is_empty() { rows } else { 0..0 };
        let corner = move |column: i32, row: i32| {
            WorldPoint::new((f64::from(column) * width) as f32, (0.0 - f64::from(row) * height) as f32)
        };
        rows.flat_map(move |row| {
            columns
                .clone()
                .map(move |column| WorldRect { min: corner(column, row + 1), max: corner(column + 1, row) })
        })
    }
}

impl From<TileLayer> for LayerContent {
    fn from(tiles: TileLayer) -> Self {
        Self::Tiles(tiles)
    }
}

impl From<TerrainLayer> for LayerContent {
    fn from(terrain: TerrainLayer) -> Self {
        Self::Terrain(Box::new(terrain))
    }
}

impl From<GridLayer> for LayerContent {
    fn from(grid: GridLayer) -> Self {
        Self::Grid(Box::new(grid))
    }
}

impl From<ObjectLayer> for LayerContent {
    fn from(objects: ObjectLayer) -> Self {
        Self::Objects(objects)
    }
}

impl From<ImageLayer> for LayerContent {
    fn from(image: ImageLayer) -> Self {
        Self::Image(image)
    }
}
