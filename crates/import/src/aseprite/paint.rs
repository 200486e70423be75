//! Flattens each frame's cels into one picture.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use sprigg_diagnostic::quote;
use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Color, Image, LayerBlend};
use sprigg_sheet::CanvasPoint;
use sprigg_source::LimitExceeded;

use super::bytes::Parsed;
use super::document::{Cel, Content, Document, Encoding, Layer, LayerIndex, LayerKind, Tileset};
use super::pixels::{Colors, Tilemap, inflate};
use crate::codes;

/// What is done with a layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Drawn,
    /// Not drawn, but its marks count.
    Hidden,
    Excluded,
}

/// The pixels that have been unpacked or drawn, and the most that may be.
pub(crate) struct Budget {
    pub(crate) spent: u64,
    pub(crate) most: u64,
}

impl Budget {
    fn spend(&mut self, pixels: u64) -> Result<(), LimitExceeded> {
        self.spent = self.spent.saturating_add(pixels);
        LimitExceeded::check(self.spent, "pixels in one sheet", "sheet_pixels", self.most)
    }
}

pub(crate) struct Painter<'a> {
    document: &'a Document<'a>,
    roles: &'a [Role],
    has_background: bool,
    colors: Colors,
    /// Unpacked contents that a later frame links to.
    linked: BTreeMap<usize, Vec<u8>>,
    tiles: BTreeMap<u32, Vec<u8>>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(document: &'a Document<'a>, roles: &'a [Role]) -> Self {
        let mut layers = document.layers.iter().zip(roles);
        let has_background =
            layers.any(|(layer, &role)| layer.kind == LayerKind::Background && role == Role::Drawn);
        let colors = Colors::new(document.header.depth);
        Self { document, roles, has_background, colors, linked: BTreeMap::new(), tiles: BTreeMap::new() }
    }

    /// Frames must be asked for in order, since each inherits the last one's palette.
    pub(crate) fn paint(&mut self, budget: &mut Budget, index: usize) -> Parsed<Image> {
        let frame = &self.document.frames[index];
        self.colors.change(&frame.colors);
        let backdrop = if self.has_background { self.colors.backdrop() } else { Color::CLEAR };
        let mut canvas = Image::filled(self.document.header.size, backdrop);
        let cels = frame.cels.iter().map(|(&layer, &cel)| (layer, cel));
        let cels: Vec<_> = cels.filter(|(layer, _)| *layer.of(self.roles) == Role::Drawn).collect();
        self.stack(budget, &mut canvas, &cels, 0)?;
        for (_, cel) in cels.iter().filter(|(_, cel)| self.document.contents[cel.content].last_use == index) {
            self.linked.remove(&cel.content);
        }
        Ok(canvas)
    }

    /// Draws the cels of one group that is `depth` groups deep, or at 0 of the whole sprite.
    fn stack(
        &mut self,
        budget: &mut Budget,
        canvas: &mut Image,
        cels: &[(LayerIndex, Cel)],
        depth: usize,
    ) -> Parsed<()> {
        let (layers, groups_blend) = (&self.document.layers, self.document.header.groups_blend);
        let subgroup =
            |layer: LayerIndex| layer.of(layers).groups.get(depth).copied().filter(|_| groups_blend);
        // Each is a cel, or all the cels of a subgroup.
        let mut items: Vec<_> =
            cels.chunk_by(|a, b| subgroup(a.0).is_some() && subgroup(a.0) == subgroup(b.0)).collect();
        items.sort_by_key(|item| {
            let (layer, cel) = item[0];
            let (place, z_index) = match subgroup(layer) {
                Some(group) => (group.of(layers).rank, 0),
                None if groups_blend => (layer.of(layers).rank, cel.z_index),
                None => (layer.0, cel.z_index),
            };
            (layer.of(layers).kind != LayerKind::Background, i32::from(place) + i32::from(z_index), z_index)
        });
        for item in items {
            let (layer, cel) = item[0];
            let Some(group) = subgroup(layer).map(|group| group.of(layers)) else {
                self.cel(budget, canvas, layer.of(layers), cel)?;
                continue;
            };
            let Some(blend) = self.colors.blend(group.blend) else {
                self.stack(budget, canvas, item, depth + 1)?;
                continue;
            };
            budget.spend(canvas.size().area())?;
            let mut flat = Image::filled(canvas.size(), Color::CLEAR);
            self.stack(budget, &mut flat, item, depth + 1)?;
            let brush = Brush { at: CanvasPoint::default(), blend: Some(blend), opacity: group.opacity };
            brush.draw(canvas, flat.size(), |at| flat.get(at));
        }
        Ok(())
    }

    fn cel(&mut self, budget: &mut Budget, canvas: &mut Image, layer: &Layer, cel: Cel) -> Parsed<()> {
        let content = &self.document.contents[cel.content];
        if content.size.is_empty() {
            return Ok(());
        }
        let opacity = ((u32::from(cel.opacity) * u32::from(layer.opacity) + 127) / 255) as u8;
        let (brush, pixel_bytes) = (
            Brush { at: cel.at, blend: self.colors.blend(layer.blend), opacity },
            self.colors.bytes_per_pixel(),
        );
        let is_linked = self.linked.contains_key(&cel.content);
        let stored = match self.linked.entry(cel.content) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                budget.spend(content.size.area())?;
                entry.insert(unpack(content, pixel_bytes)?)
            }
        };
        let Encoding::Tiles(format) = content.encoding else {
            if is_linked {
                budget.spend(brush.covers(canvas, content.size))?;
            }
            let width = content.size.width as usize;
            brush.draw(canvas, content.size, |at| {
                self.colors.get(stored, at.y as usize * width + at.x as usize)
            });
            return Ok(());
        };
        let (id, tileset) = tileset_of(self.document, layer, content)?;
        let tiles = match self.tiles.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(unpack_tiles(budget, tileset, layer, content, pixel_bytes)?),
        };
        let size = PixelSize::new(
            content.size.width * tileset.tile.width,
            content.size.height * tileset.tile.height,
        );
        budget.spend(brush.covers(canvas, size))?;
        let map = Tilemap { cells: stored, columns: content.size.width, format, tileset };
        brush.draw(canvas, size, |at| self.colors.get(tiles, map.locate(at)?));
        Ok(())
    }
}

fn unpack(content: &Content<'_>, pixel_bytes: u64) -> Parsed<Vec<u8>> {
    let (mut data, count) = (content.data, content.size.area());
    match content.encoding {
        Encoding::Raw => {
            Ok(data.take(usize::try_from(count * pixel_bytes).unwrap_or(usize::MAX))?.rest().into())
        }
        Encoding::Compressed => inflate(&data, count * pixel_bytes),
        Encoding::Tiles(format) => inflate(&data, count * format.bytes as u64),
    }
}

fn tileset_of<'a>(
    document: &'a Document<'a>,
    layer: &Layer,
    cel: &Content<'_>,
) -> Parsed<(u32, &'a Tileset<'a>)> {
    let found = match layer.kind {
        LayerKind::Tilemap { tileset: id } => document.tilesets.get(&id).map(|tileset| (id, tileset)),
        _ => None,
    };
    found
        .ok_or_else(|| cel.data.broken(format_args!("layer {} has tiles but no tileset", quote(&layer.name))))
}

fn unpack_tiles(
    budget: &mut Budget,
    tileset: &Tileset<'_>,
    layer: &Layer,
    cel: &Content<'_>,
    pixel_bytes: u64,
) -> Parsed<Vec<u8>> {
    let data = tileset.data.ok_or_else(|| {
        let (layer, tileset) = (quote(&layer.name), quote(&tileset.name));
        let cause = format_args!("layer {layer} uses tileset {tileset}, whose tiles are in another file");
        let advice = "embed the tileset, convert the layer to an ordinary one, or exclude it";
        cel.data.problem(codes::UNSUPPORTED_ASEPRITE, cause).with_advice(advice)
    })?;
    let pixels = tileset.tile.area() * u64::from(tileset.count);
    budget.spend(pixels)?;
    if pixels == 0 { Ok(Vec::new()) } else { inflate(&data, pixels.saturating_mul(pixel_bytes)) }
}

/// Where and how a picture is laid on a canvas.
struct Brush {
    at: CanvasPoint,
    /// With none, its pixels replace the canvas's.
    blend: Option<LayerBlend>,
    opacity: u8,
}

impl Brush {
    /// The canvas's columns and rows under a picture of this size.
    fn clip(&self, canvas: &Image, size: PixelSize) -> [Range<u32>; 2] {
        let span = |start: i32, length: u32, side: u32| {
            let within = |at: i64| at.clamp(0, side.into()) as u32;
            within(start.into())..within(i64::from(start) + i64::from(length))
        };
        [span(self.at.x, size.width, canvas.size().width), span(self.at.y, size.height, canvas.size().height)]
    }

    fn covers(&self, canvas: &Image, size: PixelSize) -> u64 {
        self.clip(canvas, size).iter().map(|span| span.len() as u64).product()
    }

    fn draw(&self, canvas: &mut Image, size: PixelSize, color: impl Fn(PixelPoint) -> Option<Color>) {
        let ([columns, rows], width) = (self.clip(canvas, size), canvas.size().width as usize);
        if columns.is_empty() {
            return;
        }
        let pixels = canvas.bytes_mut().as_chunks_mut::<4>().0;
        for y in rows {
            let row = &mut pixels[y as usize * width + columns.start as usize..];
            for (x, pixel) in columns.clone().zip(row) {
                let above = color(PixelPoint::new(
                    x.wrapping_sub(self.at.x as u32),
                    y.wrapping_sub(self.at.y as u32),
                ));
                if let Some(above) = above {
                    *pixel = self
                        .blend
                        .map_or(above, |blend| blend.apply((*pixel).into(), above, self.opacity))
                        .into();
                }
            }
        }
    }
}
