//! Drawing maps and their layers.

mod art;
mod batch;
mod image;
mod indexed;
mod layer;
mod stamps;
mod ties;
mod view;
#[cfg(feature = "text")]
mod words;

use sprigg_grid::WorldPoint;
use sprigg_tilemap::{Chunk, Layer, LayerContent, LayerMode, Map, Projection, TileLayer};

pub use self::art::{MapArt, MapOptions};
pub(crate) use self::indexed::IndexedDraw;
use self::indexed::Summaries;
use self::layer::LayerDraw;
use self::stamps::StampCache;
use self::view::wide;
use crate::backend::{Coat, PlacedChunk};
use crate::{Painter, RenderError, Tiles};

impl Painter<'_> {
    /// Draws what the pass sees of a map's visible layers. `options` may be just the time on your clock.
    ///
    /// Edit the map freely between frames: there is nothing to upload, and a list keeps the tiles that
    /// it was given. The background colour is yours to give to [`Pass::clear`](crate::Pass::clear). Of
    /// objects, only those with a tile or a picture are drawn, and text objects if `art` [has a font](MapArt::with_font).
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use sprigg_render::{MapArt, Painter, RenderError};
    /// # use sprigg_tilemap::Map;
    /// # fn scene(painter: &mut Painter<'_>, map: &Map, art: &MapArt, now: Duration) -> Result<(), RenderError> {
    /// painter.map(map, art, now)
    /// # }
    /// ```
    ///
    /// # Errors
    /// If `art` lacks one of the map's tilesets or an image that is to be drawn, or is of another catalog.
    pub fn map(
        &mut self,
        map: &Map,
        art: &MapArt,
        options: impl Into<MapOptions>,
    ) -> Result<(), RenderError> {
        let options = options.into();
        self.group(|painter| {
            map.layers.iter().try_for_each(|layer| painter.map_layer(map, art, layer, options))
        })
    }

    /// Draws one of a map's layers as [`map`](Self::map) would, so that sprites can go between layers.
    ///
    /// Inside [`sorted`](Self::sorted), each tile and object sorts by its own y among the sprites: an
    /// orthogonal tile by the bottom of its cell, any other by its cell's middle, and an object by its
    /// position. Draw the ground before that scope, where it costs far less.
    ///
    /// # Errors
    /// As for [`map`](Self::map).
    pub fn map_layer(
        &mut self,
        map: &Map,
        art: &MapArt,
        layer: &Layer,
        options: impl Into<MapOptions>,
    ) -> Result<(), RenderError> {
        if art.tiles().len() < map.tilesets.len() {
            return Err(RenderError::MissingArt(format!("tileset {}", art.tiles().len())));
        }
        let options = options.into();
        let Some(view) = self.view().filter(|_| layer.visible && layer.opacity > 0.0) else { return Ok(()) };
        let (place, offset) = (wide(options.origin), wide(layer.offset));
        if let Some(scale) = layer.parallax_scale.filter(|_| options.parallax) {
            let center = view.relative_to(place).center;
            let origin =
                [0, 1].map(|axis| place[axis] + center[axis] * (1.0 - f64::from(layer.parallax[axis])));
            let options = options.parallax(false).origin(WorldPoint::ZERO);
            return self.scaled_at(origin, scale).map_layer(map, art, layer, options);
        }
        let center = view.relative_to(place).relative_to(wide(map.parallax_origin)).center;
        // Each object rounds by its own position and the offset together.
        let settle = if layer.objects().is_some() { [0.0; 2] } else { ties::past_half(offset) };
        let origin = [0, 1].map(|axis| {
            let lag = if options.parallax { 1.0 - f64::from(layer.parallax[axis]) } else { 0.0 };
            place[axis] + offset[axis] + settle[axis] + center[axis] * lag
        });
        let (tint, snapshot) = (options.tint_of(layer), self.list.snapshot.clone());
        let draw =
            LayerDraw::new(map.projection, (art.tiles(), &snapshot), view, origin, tint, options.time)?;
        let edges = map.size.map(|_| map.bounds() - layer.offset);
        let draw = LayerDraw { edges, ..draw };
        let mut painter = match layer.mode {
            LayerMode::Normal => self.with_setting(self.setting),
            mode => self.styled(&self.style().in_mode(mode, self.is_portable())?)?,
        };
        painter.as_layer(layer.objects().is_some(), |painter| match &layer.content {
            LayerContent::Objects(objects) if options.objects => {
                painter.objects(&LayerDraw { object_offset: offset, ..draw }, objects, art)
            }
            LayerContent::Image(image) if options.images && !image.image.is_empty() => {
                let missing = || RenderError::MissingArt(format!("the image {:?}", image.image));
                painter.image_layer(&draw, image, art.image(&image.image).ok_or_else(missing)?)
            }
            LayerContent::Grid(grid) => {
                painter.grid(&LayerDraw { projection: grid.projection(), ..draw }, grid)
            }
            _ => layer.tiles().map_or(Ok(()), |tiles| painter.cells(&draw, tiles)),
        })
    }

    /// Draws tiles that are in no map, such as a terrain layer's, as [`map_layer`](Self::map_layer) would.
    ///
    /// A tile's [`TilesetIndex`](sprigg_tilemap::TilesetIndex) counts in `tilesets`. One that they lack
    /// is not drawn.
    ///
    /// # Errors
    /// If a tileset is of another catalog.
    pub fn tile_layer(
        &mut self,
        layer: &TileLayer,
        projection: Projection,
        tilesets: &[Tiles],
        options: impl Into<MapOptions>,
    ) -> Result<(), RenderError> {
        let (Some(view), options) = (self.view(), options.into()) else { return Ok(()) };
        let snapshot = self.list.snapshot.clone();
        let draw = LayerDraw::new(
            projection,
            (tilesets, &snapshot),
            view,
            wide(options.origin),
            options.tint,
            options.time,
        )?;
        self.as_layer(false, |painter| painter.cells(&draw, layer))
    }

    /// Draws all or nothing, and gives a look the layer as one thing, unless it is of objects.
    fn as_layer(
        &mut self,
        is_objects: bool,
        mut draw: impl FnMut(&mut Painter<'_>) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        self.group(|painter| {
            if is_objects {
                return draw(painter);
            }
            painter.finish.is_tiled = true;
            painter.in_coats(|painter| match painter.finish.coat {
                // Sorted row by row, they would cover the row behind.
                Coat::Shadow | Coat::Outline => draw(&mut painter.as_one(f32::INFINITY)),
                Coat::Whole | Coat::Body => draw(painter),
            })
        })
    }

    fn cells(&mut self, draw: &LayerDraw<'_>, layer: &TileLayer) -> Result<(), RenderError> {
        let window = draw.window(self.sorts_by_own_y());
        if self.indexed(draw, layer, &window)? { Ok(()) } else { self.stamped(draw, layer, &window) }
    }

    pub(super) fn sorts_by_own_y(&self) -> bool {
        self.sorting.is_some_and(super::sort::Sorting::uses_own_y)
    }
}

/// The chunks that a list draws, and what it remembers of maps from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct MapState {
    pub(crate) chunks: Vec<Chunk>,
    pub(crate) placed: Vec<PlacedChunk>,
    pub(crate) draws: Vec<IndexedDraw>,
    summaries: Summaries,
    stamps: StampCache,
}

#[derive(Default)]
pub(super) struct Mark {
    chunks: usize,
    placed: usize,
    draws: usize,
}

impl MapState {
    pub(super) fn begin(&mut self) {
        self.summaries.begin();
        self.stamps.begin();
    }

    pub(super) const fn mark(&self) -> Mark {
        Mark { chunks: self.chunks.len(), placed: self.placed.len(), draws: self.draws.len() }
    }

    pub(super) fn roll_back(&mut self, mark: &Mark) {
        self.chunks.truncate(mark.chunks);
        self.placed.truncate(mark.placed);
        self.draws.truncate(mark.draws);
    }
}
