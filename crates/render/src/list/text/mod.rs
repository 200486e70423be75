//! Text of every kind: instanced like sprites, or in packets for a material.

mod flat;
mod lettering;
mod packets;

use sprigg_grid::{Transform, WorldPoint, WorldVector};
use sprigg_material::Blend;
use sprigg_sheet::{FrameIndex, Picture};
use sprigg_text::{Font, Glyph, InlinePicture, TextLayout, TextStyle};

pub(crate) use self::flat::Flats;
use self::lettering::Lettering;
use crate::lettering::Stamps;
use crate::shading::Shading;
use crate::{Label, Material, Painter, Placement, RenderError, Sprite, TextPlacement, Texture};

impl Sprite {
    /// One of its frames at its own size, for [`TextSpan::picture`](sprigg_text::TextSpan::picture).
    pub fn in_text(&self, frame: impl Into<FrameIndex>) -> InlinePicture {
        let frame = frame.into();
        InlinePicture::new(
            self.sheet().picture(frame).map(Picture::logical_size).unwrap_or_default(),
            (self.clone(), frame),
        )
    }
}

impl Painter<'_> {
    /// Draws a string. Its layout and its glyphs are cached in the list's [`Catalog`](crate::Catalog),
    /// so drawing it again shapes nothing and allocates nothing, and there is nothing to upload.
    ///
    /// ```
    /// # use sprigg_grid::{Anchor, WorldPoint};
    /// # use sprigg_render::{Painter, Placement, RenderError};
    /// # use sprigg_text::{Font, TextStyle};
    /// fn name_tag(painter: &mut Painter<'_>, font: &Font, name: &str, head: WorldPoint) -> Result<(), RenderError> {
    ///     painter.text(name, font, &TextStyle::new(), Placement::at(head).anchor(Anchor::BottomCenter))
    /// }
    /// ```
    ///
    /// Each style of a string is cached apart, so to fade or flash it, [tint](Placement::tint) it.
    ///
    /// # Errors
    /// If the text cannot be laid out in this style, its glyphs do not fit in the cache, or the
    /// painter has a material that is given no image.
    pub fn text(
        &mut self,
        text: impl AsRef<[u8]>,
        font: &Font,
        style: &TextStyle,
        placement: impl Into<TextPlacement>,
    ) -> Result<(), RenderError> {
        let (cache, at) = (self.list.catalog.text.clone(), placement.into());
        cache.string(text.as_ref(), font, style, self.glyph_zoom(&at), |stamps, pages| {
            self.stamps(stamps, pages, &at, None, &[])
        })
    }

    /// Draws a layout of your own, such as one with coloured spans. Its glyphs are cached as for
    /// [`text`](Self::text).
    ///
    /// # Errors
    /// If its glyphs do not fit in the cache, or the painter has a material that is given no image.
    pub fn text_layout(
        &mut self,
        layout: &TextLayout,
        placement: impl Into<TextPlacement>,
    ) -> Result<(), RenderError> {
        let (cache, at) = (self.list.catalog.text.clone(), placement.into());
        cache.layout(layout, self.glyph_zoom(&at), |stamps, pages| self.stamps(stamps, pages, &at, None, &[]))
    }

    /// Draws a layout with each glyph moved, turned, scaled or tinted as `hook` says. That is given the glyph's index too. Its
    /// position is an offset in the layout's pixels, and the glyph turns about the middle of its baseline.
    ///
    /// ```
    /// # use {sprigg_render::{Painter, Placement, RenderError}, sprigg_text::TextLayout};
    /// fn wavy(painter: &mut Painter<'_>, speech: &TextLayout, seconds: f32) -> Result<(), RenderError> {
    ///     let wave = |index: usize| 3.0 * (8.0 * seconds - 0.6 * index as f32).sin();
    ///     painter.text_layout_with(speech, Placement::at([20.0, 40.0]), |index, _| Placement::at([0.0, wave(index)]))
    /// }
    /// ```
    ///
    /// # Errors
    /// As for [`text_layout`](Self::text_layout).
    pub fn text_layout_with(
        &mut self,
        layout: &TextLayout,
        placement: impl Into<TextPlacement>,
        mut hook: impl FnMut(usize, &Glyph) -> Placement,
    ) -> Result<(), RenderError> {
        let (cache, at) = (self.list.catalog.text.clone(), placement.into());
        let (mut motions, zoom) = (std::mem::take(&mut self.list.flats.motions), self.glyph_zoom(&at));
        motions.clear();
        motions.extend(layout.glyphs().iter().enumerate().map(|(index, glyph)| {
            let (motion, foot) =
                (hook(index, glyph), glyph.position + WorldVector::new(glyph.advance / 2.0, 0.0));
            let offset = motion.transform().origin.to_vector();
            let offset =
                if at.snaps { (WorldPoint::ZERO + offset * zoom).round().to_vector() / zoom } else { offset };
            motion.moved_to(foot + offset).about(foot)
        }));
        let drawn =
            cache.layout(layout, zoom, |stamps, pages| self.stamps(stamps, pages, &at, None, &motions));
        self.list.flats.motions = motions;
        drawn
    }

    /// Draws text that has pages of its own. A material in the painter's style beats the label's.
    ///
    /// # Errors
    /// If there is a material, and the style gives it no image.
    pub fn label(&mut self, label: &Label, placement: impl Into<TextPlacement>) -> Result<(), RenderError> {
        self.stamps(&label.stamps, label.pages(), &placement.into(), Some(label), &[])
    }

    fn text_material(&self, label: Option<&Label>) -> Option<Material> {
        match &self.style().shading {
            _ if self.is_portable() => None,
            Shading::Material(material) => Some(material.clone()),
            Shading::Inherited => label.and_then(Label::material).cloned(),
            Shading::BuiltIn | Shading::Effect(_) => None,
        }
    }

    /// The axes of a placement in pixels of the output, if the pass has those.
    fn axes_on_screen(&self, placement: &Placement) -> Option<[WorldVector; 2]> {
        let (view, placed) =
            (&self.list.settings[self.setting].view, placement.scale(self.style().scale).transform());
        let seen = |axis: WorldVector| {
            WorldVector::new(view[0] * axis.x + view[4] * axis.y, view[1] * axis.x + view[5] * axis.y)
        };
        (self.pass().camera.is_some() && [view[3], view[7], view[15]] == [0.0, 0.0, 1.0])
            .then(|| [placed.x_axis, placed.y_axis].map(seen))
    }

    /// How many times its size a text's glyphs should be made. A shader counts in the glyphs' own pixels, so it gets those.
    fn glyph_zoom(&self, at: &TextPlacement) -> f32 {
        let is_built_in = matches!(self.style().shading, Shading::Inherited | Shading::BuiltIn);
        let Some([across, up]) = self.axes_on_screen(&at.placement).filter(|_| is_built_in) else {
            return 1.0;
        };
        let zoom = across.length().max(up.length());
        match zoom {
            _ if (zoom - 1.0).abs() < 1e-4 || !zoom.is_normal() => 1.0,
            _ if at.snaps && [across.y, up.x] == [0.0; 2] && across.x.abs() == up.y.abs() => zoom,
            // Its texels will be blended anyway, so a few sizes are enough, and letters keep still as it grows.
            _ => ((zoom.log2() * 2.0 - 0.01).ceil() / 2.0).exp2(),
        }
    }

    fn stamps(
        &mut self,
        text: &Stamps,
        pages: &[Texture],
        at: &TextPlacement,
        label: Option<&Label>,
        motions: &[Placement],
    ) -> Result<(), RenderError> {
        let material = self.text_material(label);
        match material {
            Some(_) if self.style().image_slot().is_none() => return Err(RenderError::TextNeedsImage),
            Some(_) => {}
            None => self.check_built_in()?,
        }
        self.list.check_room(text.quads.len())?;
        let anchored = at.anchored(text.bounds, self.style().scale);
        let placement = if at.snaps { self.on_whole_pixels(anchored) } else { anchored };
        let lettering = Lettering { text, pages, end: at.end, motions };
        self.as_one(at.placement.transform().origin.y).group(|painter| {
            let Some(material) = &material else { return painter.glyphs(&lettering, &placement) };
            painter.packets(material, &lettering, &placement, label.is_some_and(|it| it.joins_runs))?;
            painter.pictures(&lettering, &placement)
        })
    }

    fn glyphs(&mut self, lettering: &Lettering<'_>, placement: &Placement) -> Result<(), RenderError> {
        let (style, text) = (self.style(), lettering.text);
        let is_see_through =
            placement.tint.a < u8::MAX || style.alpha < 1.0 || style.blend != Blend::StraightAlpha;
        let is_flat = self.is_portable() || (text.is_layered && is_see_through);
        let has_faint = text.is_faint || lettering.motions.iter().any(|motion| motion.tint.a < u8::MAX);
        if self.has_effect() || !(is_flat || (text.is_layered && has_faint)) {
            self.instances(lettering, placement, None);
            return self.pictures(lettering, placement);
        }
        let mut pieces = std::mem::take(&mut self.list.flats.pieces);
        pieces.clear();
        for opacity in lettering.opacities().filter(|&opacity| is_flat || opacity < u8::MAX) {
            self.flatten(lettering, placement, opacity, &mut pieces)?;
        }
        let draw = |painter: &mut Painter<'_>| {
            pieces
                .iter()
                .try_for_each(|&(page, frame, tint)| painter.emit_quad(page, frame, placement.tint(tint)))?;
            if !is_flat {
                painter.instances(lettering, placement, Some(u8::MAX));
            }
            painter.pictures(lettering, placement)
        };
        let drawn = if pieces.len() + text.pictures.len() > 1 { self.in_coats(draw) } else { draw(self) };
        self.list.flats.pieces = pieces;
        drawn
    }

    fn pictures(&mut self, lettering: &Lettering<'_>, placement: &Placement) -> Result<(), RenderError> {
        let scale = self.style().scale;
        for (stamp, picture) in
            lettering.text.pictures.iter().filter(|(stamp, _)| lettering.shows(stamp, None))
        {
            // Any other is room that the game draws in itself.
            let Some((sprite, FrameIndex(frame))) = picture.content::<(Sprite, FrameIndex)>() else {
                continue;
            };
            let (key, frame) = (sprite.id().0, *frame);
            let (own, pivot) = self.list.snapshot.entry(key)?.1.picture(frame)?;
            let (size, own) = (picture.size(), own.logical_size());
            let corner = pivot.bounds(own).min;
            let placed = lettering.place(stamp, placement, scale, false);
            let placed =
                placed.scale_xy(size.width as f32 / own.width as f32, size.height as f32 / own.height as f32);
            self.frame(key, frame, placed.about(WorldPoint::new(corner.x * scale, corner.y * scale)))?;
        }
        Ok(())
    }

    /// Moves upright text by up to half a pixel of the output, so that its texels are not blended.
    fn on_whole_pixels(&self, placement: Placement) -> Placement {
        let view = &self.list.settings[self.setting].view;
        let Transform { x_axis, y_axis, origin } = placement.transform();
        let is_upright = [x_axis.y, y_axis.x, view[1], view[3], view[4], view[7], view[15] - 1.0] == [0.0; 7];
        if !(self.pass().camera.is_some() && is_upright && view[0].is_normal() && view[5].is_normal()) {
            return placement;
        }
        let snap = |world: f32, zoom: f32, shift: f32| ((world * zoom + shift + 0.5).floor() - shift) / zoom;
        placement
            .moved_to(WorldPoint::new(snap(origin.x, view[0], view[12]), snap(origin.y, view[5], view[13])))
    }
}
