use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use sprigg_grid::{CellIndex, MapCell, MapRect, PixelSize, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg_pixels::Color;

use crate::{
    Enumeration, Layer, Object, ObjectId, Projection, Properties, Shape, Tile, TileData, Tileset, area,
};

/// Layers of tiles, objects and pictures, with the tilesets that they use.
///
/// It is plain data, to edit freely. A tile that its tilesets lack is neither drawn nor hit.
///
/// ```
/// # use sprigg_tilemap::{*, grid::*};
/// let tileset = Tileset::builder(Grid::builder(PixelSize::new(16, 16)).columns(8).build()?).build()?;
/// let mut ground = TileLayer::new();
/// ground.fill(MapRect::new(MapCell::new(-20, -20), 40, 40), Tile::new(TilesetIndex(0), CellIndex(3)).unwrap());
///
/// let mut map = Map::new(Projection::orthogonal(tileset.tile_size()).unwrap());
/// map.tilesets.push(tileset.into());
/// map.layers.push(Layer::new("ground", ground));
/// assert!(map.bounds().contains(WorldPoint::new(-300.0, 300.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// Where its cells lie.
    pub projection: Projection,
    /// The cells that it is meant to have, or `None` if it is infinite. Tiles may lie outside.
    pub area: Option<MapRect>,
    /// Its size in pixels, if its editor states one, which need not be whole cells. The tiles of grid layers and the
    /// pictures of image layers are cut at its edges.
    pub size: Option<PixelSize>,
    /// What a [`TilesetIndex`](crate::TilesetIndex) counts in.
    pub tilesets: Vec<Arc<Tileset>>,
    /// From the back to the front.
    pub layers: Vec<Layer>,
    /// The colour behind it.
    pub background: Option<Color>,
    /// When this is in the middle of the view, parallax moves no layer.
    pub parallax_origin: WorldPoint,
    /// What kind of map it is to the game.
    pub class: String,
    /// Custom values.
    pub properties: Properties,
    /// The enums of its editor's project, by name. The project's maps share them.
    pub enums: Arc<BTreeMap<String, Enumeration>>,
}

impl Map {
    /// An infinite map with no tilesets or layers.
    pub fn new(projection: Projection) -> Self {
        Self {
            projection,
            area: None,
            size: None,
            tilesets: Vec::new(),
            layers: Vec::new(),
            background: None,
            parallax_origin: WorldPoint::ZERO,
            class: String::new(),
            properties: Properties::new(),
            enums: Arc::default(),
        }
    }

    /// The first layer with this [path](Layer::path), or failing that, this name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.get(self.layer_index(name)?)
    }

    /// The same as [`layer`](Self::layer), to edit.
    pub fn layer_mut(&mut self, name: &str) -> Option<&mut Layer> {
        self.layer_index(name).map(|index| &mut self.layers[index])
    }

    /// Where [`layer`](Self::layer) is in [`layers`](Self::layers).
    pub fn layer_index(&self, name: &str) -> Option<usize> {
        let has_path = |layer: &Layer| {
            let rest = layer
                .groups
                .iter()
                .try_fold(name, |rest, group| rest.strip_prefix(&group.name)?.strip_prefix('/'));
            rest == Some(&layer.name)
        };
        let by_name = || self.layers.iter().position(|layer| layer.name == name);
        self.layers.iter().position(has_path).or_else(by_name)
    }

    /// Every object, with its layer.
    pub fn objects(&self) -> impl Iterator<Item = (&Layer, &Object)> {
        let lists = self.layers.iter().filter_map(|layer| Some((layer, layer.objects()?.objects())));
        lists.flat_map(|(layer, objects)| objects.iter().map(move |object| (layer, object)))
    }

    /// The first object with this id, and its layer. This searches every object.
    pub fn object(&self, id: ObjectId) -> Option<(&Layer, &Object)> {
        self.objects().find(|(_, object)| object.id == id)
    }

    /// The tileset that a tile is from.
    #[inline]
    pub fn tileset_of(&self, tile: Tile) -> Option<&Tileset> {
        self.tilesets.get(usize::from(tile.tileset().0)).map(|tileset| &**tileset)
    }

    /// A tile's class, properties and collision shapes, if it has any.
    pub fn data_of(&self, tile: Tile) -> Option<&TileData> {
        self.tileset_of(tile)?.tile_data(tile.cell())
    }

    /// The cell of its tileset that shows for a tile, at a time on the caller's clock.
    pub fn frame_of(&self, tile: Tile, elapsed: Duration) -> Option<CellIndex> {
        self.tileset_of(tile)?.frame_at(tile.cell(), elapsed)
    }

    /// [`Projection::place_tile`], with the tile's own tileset.
    #[inline]
    pub fn place_tile(&self, cell: MapCell, tile: Tile) -> Option<Transform> {
        self.projection.place_tile(self.tileset_of(tile)?, cell, tile)
    }

    /// A tile object's tile, and the way from that tile's space to the object's layer.
    pub fn place_object(&self, object: &Object) -> Option<(Tile, Transform)> {
        let Shape::Tile { tile, rect } = object.shape else { return None };
        Some((tile, object.transform() * self.projection.place_tile_in(self.tileset_of(tile)?, rect, tile)?))
    }

    /// Its [`area`](Self::area); or if it is infinite, the filled cells' bounds rounded out to
    /// multiples of 16, as in Tiled. Those take a visit to every chunk.
    pub fn extent(&self) -> MapRect {
        let filled = || self.layers.iter().filter_map(|layer| layer.tiles()?.bounds()).reduce(area::union);
        self.area.unwrap_or_else(|| {
            let [columns, rows] =
                area::ranges(filled().unwrap_or_default()).map(|at| at.start & -16..(at.end + 15) & -16);
            area::from_ranges(columns, rows)
        })
    }

    /// The rectangle of its [`size`](Self::size), or else of its [`extent`](Self::extent) in whole pixels. Tiles, objects and moved layers
    /// may overhang it.
    pub fn bounds(&self) -> WorldRect {
        if let Some(PixelSize { width, height }) = self.size {
            return WorldRect::new(0.0, 0.0 - height as f32, width as f32, height as f32);
        }
        let exact = self.projection.area_bounds(self.extent());
        // Cells with an odd side may leave half pixels, which Tiled drops.
        let (left, top, size) = (exact.min.x.ceil(), exact.max.y.ceil(), exact.size());
        WorldRect::new(left, top - size.y.floor(), size.x.floor(), size.y.floor())
    }

    /// Where a layer's origin is in the world, with parallax, when `view_center` is in the middle of the view.
    pub fn layer_offset(&self, layer: &Layer, view_center: WorldPoint) -> WorldVector {
        let origin = if layer.parallax_scale.is_some() { WorldPoint::ZERO } else { self.parallax_origin };
        let (moved, [x, y]) = (view_center - origin, layer.parallax);
        layer.offset * layer.parallax_scale.unwrap_or(1.0)
            + WorldVector::new(moved.x * (1.0 - x), moved.y * (1.0 - y))
    }

    /// A rectangle of cells that holds every tile whose picture could overlap `rect`, which is in a
    /// layer's space.
    pub fn visible_area(&self, rect: WorldRect) -> MapRect {
        let overhang = self.overhang();
        self.projection.area_in(area::grown(rect, overhang, overhang))
    }

    /// A distance along x and y that no tile's picture passes beyond its cell's bounds.
    pub fn overhang(&self) -> f32 {
        self.tilesets.iter().map(|tileset| self.projection.overhang(tileset)).fold(0.0, f32::max)
    }
}
