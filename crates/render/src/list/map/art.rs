use std::collections::BTreeMap;
use std::time::Duration;

use sprigg_grid::WorldPoint;
use sprigg_pixels::Color;
#[cfg(feature = "text")]
use sprigg_text::Font;
use sprigg_tilemap::Layer;

use crate::{Sprite, Tiles};

/// What a [`Map`](sprigg_tilemap::Map) is drawn with: its tilesets and the pictures of its image layers.
///
/// It holds nothing of the layers, so it serves through any edit, and for any map with the same tilesets.
///
/// ```
/// # use sprigg_render::{*, grid::*, pixels::Color};
/// # fn draw(painter: &mut Painter<'_>, map: &tilemap::Map, art: &MapArt, now: std::time::Duration) -> Result<(), RenderError> {
/// painter.map(map, art, now)?;
/// // Again as a ghost, 100 units to the right.
/// painter.map(map, art, MapOptions::new(now).origin(WorldPoint::new(100.0, 0.0)).tint(Color::rgba(255, 255, 255, 90)))?;
/// # Ok(()) }
/// ```
///
/// # Between pixels
///
/// A layer's offset or an object's position that ends in half a pixel rounds right and down, as in Tiled. Tiled's
/// rasteriser rounds flipped tiles differently there; here they round with their neighbours, so that no gap opens. Half
/// pixels that come from the camera, an origin or parallax round as sprites do, up and left, so the two stay together.
///
/// In a hexagonal tile turned by 60° or 120°, a pixel whose centre is all but on a border between texels may show the other
/// texel than in Tiled.
///
/// # Cost
///
/// OpenGL and wgpu keep a plain layer's visible chunks in an index texture. A chunk is sent, as 4 KiB, when it comes into
/// view or is edited. The texture takes 1 MiB, and grows only if one frame draws more than 256 chunks. A steady frame
/// allocates nothing, unless the view spans over 256 chunks and more than the layer has.
#[derive(Clone, Debug, Default)]
pub struct MapArt {
    tiles: Vec<Tiles>,
    images: BTreeMap<String, Sprite>,
    /// By family. The one for any other has none.
    #[cfg(feature = "text")]
    fonts: BTreeMap<String, Font>,
}

impl MapArt {
    /// From one [`Tiles`] for each of the map's tilesets, in their order.
    pub fn new(tiles: impl IntoIterator<Item = Tiles>) -> Self {
        Self { tiles: Vec::from_iter(tiles), ..Self::default() }
    }

    /// Draws the image layers that [name](sprigg_tilemap::ImageLayer::image) this picture with the
    /// sprite's first frame, whatever its pivot.
    #[must_use]
    pub fn with_image(mut self, name: impl Into<String>, sprite: Sprite) -> Self {
        self.images.insert(name.into(), sprite);
        self
    }

    /// The tilesets, in the map's order.
    pub fn tiles(&self) -> &[Tiles] {
        &self.tiles
    }

    /// The picture of this name.
    pub fn image(&self, name: &str) -> Option<&Sprite> {
        self.images.get(name)
    }
}

#[cfg(feature = "text")]
impl MapArt {
    /// Draws text objects with this font. With none they are left out, as they are often only notes.
    #[must_use]
    pub fn with_font(self, font: Font) -> Self {
        self.with_font_for("", font)
    }

    /// Likewise, for only those that name this [family](sprigg_tilemap::ObjectText::family).
    #[must_use]
    pub fn with_font_for(mut self, family: impl Into<String>, font: Font) -> Self {
        self.fonts.insert(family.into(), font);
        self
    }

    pub(super) fn font(&self, family: &str) -> Option<&Font> {
        self.fonts.get(family).or_else(|| self.fonts.get(""))
    }
}

/// When and how a map or a layer is drawn. A bare [`Duration`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct MapOptions {
    pub(super) time: Duration,
    pub(super) origin: WorldPoint,
    pub(super) tint: Color,
    pub(super) objects: bool,
    pub(super) images: bool,
    pub(super) parallax: bool,
}

impl MapOptions {
    /// Draws everything, with animated tiles as they are at this time on your clock.
    pub const fn new(time: Duration) -> Self {
        Self {
            time,
            origin: WorldPoint::ZERO,
            tint: Color::WHITE,
            objects: true,
            images: true,
            parallax: true,
        }
    }

    /// Puts the map's top-left corner here, rather than at the world's origin.
    pub const fn origin(mut self, origin: WorldPoint) -> Self {
        self.origin = origin;
        self
    }

    /// Sets a colour that multiplies every layer's own. Its alpha fades each layer.
    pub const fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Sets whether object layers are drawn.
    pub const fn objects(mut self, drawn: bool) -> Self {
        self.objects = drawn;
        self
    }

    /// Sets whether image layers are drawn.
    pub const fn images(mut self, drawn: bool) -> Self {
        self.images = drawn;
        self
    }

    /// Sets whether parallax moves layers. Without it they lie as in a picture that Tiled exports.
    pub const fn parallax(mut self, heeded: bool) -> Self {
        self.parallax = heeded;
        self
    }

    /// With the layer's own tint and its opacity.
    pub(super) fn tint_of(&self, layer: &Layer) -> Color {
        let (ours, its) = (self.tint.to_floats(), layer.tint.to_floats());
        let fade = [1.0, 1.0, 1.0, layer.opacity.min(1.0)];
        let [r, g, b, a] = std::array::from_fn(|n| (ours[n] * its[n] * fade[n] * 255.0).round() as u8);
        Color::rgba(r, g, b, a)
    }
}

impl From<Duration> for MapOptions {
    fn from(time: Duration) -> Self {
        Self::new(time)
    }
}
