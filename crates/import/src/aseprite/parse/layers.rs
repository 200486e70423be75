//! Layers, and the cels and tilesets that fill them.

use sprigg_diagnostic::quote;
use sprigg_pixels::LayerBlend;
use sprigg_sheet::CanvasPoint;

use super::{Parser, size};
use crate::aseprite::bytes::{Bytes, Parsed};
use crate::aseprite::document::{Cel, Content, Encoding, Layer, LayerIndex, LayerKind, TileFormat, Tileset};
use crate::codes;

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
/// Each level takes stack to draw.
const DEEPEST_GROUP: usize = 64;

impl<'a> Parser<'a> {
    pub(super) fn layer(&mut self, mut bytes: Bytes<'a>) -> Parsed<()> {
        let (place, header) = (bytes, self.document.header);
        let (flags, kind, level) = (bytes.u16()?, bytes.u16()?, bytes.u16()?);
        bytes.skip(4)?;
        let (mode, opacity) = (bytes.u16()?, bytes.u8()?);
        bytes.skip(3)?;
        let name = bytes.string()?;
        let kind = match kind {
            0 if flags & REFERENCE != 0 => LayerKind::Ignored,
            0 if flags & BACKGROUND != 0 => LayerKind::Background,
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: bytes.u32()? },
            _ => {
                self.warn(
                    &place,
                    format_args!("layer {} has unknown type {kind}, and is left out", quote(&name)),
                );
                LayerKind::Ignored
            }
        };
        let blends = match kind {
            LayerKind::Image | LayerKind::Tilemap { .. } => true,
            LayerKind::Group => header.groups_blend,
            LayerKind::Background | LayerKind::Ignored => false,
        };
        let blend = LayerBlend::ALL.get(if blends { mode.into() } else { 0 }).copied().unwrap_or_else(|| {
            let name = quote(&name);
            self.warn(
                &place,
                format_args!("layer {name} has unknown blend mode {mode}, and is drawn as normal"),
            );
            LayerBlend::Normal
        });
        let opacity = if blends && header.layers_have_opacity { opacity } else { 255 };
        if self.document.layers.len() > u16::MAX.into() {
            return Err(place.broken("there are more layers than a cel can name"));
        }
        let (groups, rank) = self.nest(level);
        if groups.len() > DEEPEST_GROUP {
            let cause = format_args!("groups are nested over {DEEPEST_GROUP} deep");
            return Err(place.problem(codes::UNSUPPORTED_ASEPRITE, cause));
        }
        self.document.layers.push(Layer {
            name,
            kind,
            visible: flags & VISIBLE != 0,
            groups,
            rank,
            blend,
            opacity,
        });
        Ok(())
    }

    /// The groups and the rank of the next layer. A level deeper than any open group means the deepest.
    fn nest(&self, level: u16) -> (Vec<LayerIndex>, u16) {
        let layers = &self.document.layers;
        let Some(last) = layers.last() else { return (Vec::new(), 0) };
        let mut chain = last.groups.clone();
        chain.push(LayerIndex((layers.len() - 1) as u16));
        let depth = (last.groups.len() + usize::from(last.kind == LayerKind::Group)).min(level.into());
        let rank = chain.get(depth).map_or(0, |beneath| beneath.of(layers).rank + 1);
        chain.truncate(depth);
        (chain, rank)
    }

    /// Gives the cel's content, unless the cel is left out.
    pub(super) fn cel(&mut self, mut bytes: Bytes<'a>) -> Parsed<Option<usize>> {
        let place = bytes;
        let (layer, at) = (bytes.u16()?, CanvasPoint::new(bytes.i16()?.into(), bytes.i16()?.into()));
        let (opacity, kind, z_index) = (bytes.u8()?, bytes.u16()?, bytes.i16()?);
        bytes.skip(5)?;
        let content = match self.document.layers.get(usize::from(layer)).map(|layer| layer.kind) {
            Some(LayerKind::Ignored) => return Ok(None),
            None | Some(LayerKind::Group) => Err(format!("there is no layer {layer} that can hold cels")),
            Some(_) => self.content(LayerIndex(layer), kind, bytes)?,
        };
        let content =
            content.map_err(|cause| self.warn(&place, format_args!("{cause}, so this cel is left out")));
        Ok(content.ok().inspect(|&content| {
            self.document.contents[content].last_use = self.document.frames.len();
            self.frame.cels.insert(LayerIndex(layer), Cel { at, opacity, z_index, content });
        }))
    }

    /// The inner error is why the cel cannot be used, though the rest of the file can.
    fn content(
        &mut self,
        layer: LayerIndex,
        kind: u16,
        mut data: Bytes<'a>,
    ) -> Parsed<Result<usize, String>> {
        let (size, encoding) = match kind {
            0 => (size(&mut data)?, Encoding::Raw),
            // Only earlier frames are looked in, so links cannot form a ring.
            1 => {
                let frame = data.u16()?;
                let cel =
                    self.document.frames.get(usize::from(frame)).and_then(|frame| frame.cels.get(&layer));
                return Ok(cel
                    .map(|cel| cel.content)
                    .ok_or_else(|| format!("frame {frame} has no earlier cel to link to")));
            }
            2 => (size(&mut data)?, Encoding::Compressed),
            3 => (size(&mut data)?, Encoding::Tiles(tile_format(&mut data)?)),
            _ => return Ok(Err(format!("cel type {kind} is unknown"))),
        };
        self.document.contents.push(Content { size, encoding, data, mark: None, last_use: 0 });
        Ok(Ok(self.document.contents.len() - 1))
    }

    pub(super) fn tileset(&mut self, mut bytes: Bytes<'a>) -> Parsed<()> {
        let (id, flags, count, tile) = (bytes.u32()?, bytes.u32()?, bytes.u32()?, size(&mut bytes)?);
        let (is_linked, is_embedded, zero_is_empty) = (flags & 1 != 0, flags & 2 != 0, flags & 4 != 0);
        if tile.is_empty() {
            return Err(bytes.broken(format_args!("a tile cannot be {tile}")));
        }
        bytes.skip(16)?;
        let name = bytes.string()?;
        bytes.skip(if is_linked { 8 } else { 0 })?;
        let data =
            is_embedded.then(|| bytes.u32().and_then(|length| bytes.take(length as usize))).transpose()?;
        self.document.tilesets.insert(id, Tileset { name, tile, count, zero_is_empty, data });
        Ok(())
    }
}

fn tile_format(bytes: &mut Bytes<'_>) -> Parsed<TileFormat> {
    let place = *bytes;
    let bits = bytes.u16()?;
    if ![8, 16, 32].contains(&bits) {
        return Err(place.broken(format_args!("a tile has {bits} bits, not 8, 16 or 32")));
    }
    let (id, flip_x, flip_y, transpose) = (bytes.u32()?, bytes.u32()?, bytes.u32()?, bytes.u32()?);
    bytes.skip(10)?;
    Ok(TileFormat { bytes: usize::from(bits / 8), id, flip_x, flip_y, transpose })
}
