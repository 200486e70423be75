//! Text of every kind: instanced like sprites, or in packets for a material.

use sprigg_grid::{Transform, WorldPoint};
use sprigg_material::Topology;
use sprigg_text::{Font, TextLayout, TextStyle};

use super::{Kind, TextureRef};
use crate::backend::Instance;
use crate::lettering::{Stamp, Stamps};
use crate::shading::Shading;
use crate::{Label, Material, Painter, Placement, RenderError, TextPlacement, Texture};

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
        cache.string(text.as_ref(), font, style, |stamps, pages| self.stamps(stamps, pages, &at, None))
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
        cache.layout(layout, |stamps, pages| self.stamps(stamps, pages, &at, None))
    }

    /// Draws text that has pages of its own. A material in the painter's style beats the label's.
    ///
    /// # Errors
    /// If there is a material, and the style gives it no image.
    pub fn label(&mut self, label: &Label, placement: impl Into<TextPlacement>) -> Result<(), RenderError> {
        self.stamps(&label.stamps, label.pages(), &placement.into(), Some(label))
    }

    fn stamps(
        &mut self,
        text: &Stamps,
        pages: &[Texture],
        at: &TextPlacement,
        label: Option<&Label>,
    ) -> Result<(), RenderError> {
        let material = match &self.style().shading {
            Shading::Material(material) => Some(material.clone()),
            Shading::Inherited => label.and_then(Label::material).cloned(),
            Shading::BuiltIn | Shading::Effect(_) => None,
        };
        match material {
            Some(_) if self.style().image_slot().is_none() => return Err(RenderError::TextNeedsImage),
            Some(_) => {}
            None => self.check_built_in()?,
        }
        let first_quad = self.list.snapshot.frame_count as usize + self.list.quads.len();
        if first_quad + text.quads.len() > Instance::MAX_QUADS {
            return Err(RenderError::BadGeometry("a list may have about thirty million pieces at most"));
        }
        let scale = self.style().scale;
        let anchored = at.anchored(text.bounds, scale);
        let placement = if at.snaps { self.on_whole_pixels(anchored) } else { anchored };
        self.as_one(at.placement.transform().origin.y).group(|painter| {
            if material.is_none() {
                painter.list.quads.extend_from_slice(&text.quads);
            }
            for (page, run) in text.runs() {
                let mut shown = run.iter().filter(|stamp| (stamp.byte as usize) < at.end).peekable();
                if shown.peek().is_none() {
                    continue;
                }
                let page = painter.list.keep(&pages[page.0 as usize]);
                match &material {
                    None => painter.instances(page, first_quad as u32, shown, &placement),
                    Some(material) if label.is_some_and(|label| label.joins_runs) => {
                        painter.packet(material, page, text, shown, &placement)?;
                    }
                    Some(material) => shown.try_for_each(|stamp| {
                        let at_pen =
                            placement.shifted(WorldPoint::new(stamp.pen.x * scale, stamp.pen.y * scale));
                        painter.packet(
                            material,
                            page,
                            text,
                            [&Stamp { pen: WorldPoint::ZERO, ..*stamp }],
                            &at_pen,
                        )
                    })?,
                }
            }
            Ok(())
        })
    }

    /// Moves upright text by up to half a pixel of the output, so that its texels are not blended.
    fn on_whole_pixels(&self, placement: Placement) -> Placement {
        let view = &self.list.settings[self.setting].view;
        let Transform { x_axis, y_axis, origin } = placement.transform();
        let is_upright = [x_axis.y, y_axis.x, view[1], view[3], view[4], view[7], view[15] - 1.0] == [0.0; 7];
        if !(self.pass().is_in_pixels && is_upright && view[0].is_normal() && view[5].is_normal()) {
            return placement;
        }
        let snap = |world: f32, zoom: f32, shift: f32| ((world * zoom + shift + 0.5).floor() - shift) / zoom;
        placement
            .moved_to(WorldPoint::new(snap(origin.x, view[0], view[12]), snap(origin.y, view[5], view[13])))
    }

    fn instances<'s>(
        &mut self,
        page: TextureRef,
        first_quad: u32,
        stamps: impl Iterator<Item = &'s Stamp>,
        placement: &Placement,
    ) {
        let (scaled, has_effect) = (placement.scale(self.style().scale), self.has_effect());
        let runs = &mut self.list.runs;
        let (start, first_value) = (runs.instances.len(), runs.values.len());
        runs.instances.extend(stamps.map(|stamp| {
            Instance::new(
                first_quad + stamp.quad,
                &scaled.shifted(stamp.pen).tint(stamp.tinted(placement.tint)),
            )
        }));
        let range = start..runs.instances.len();
        let kind = if has_effect {
            runs.values.resize(first_value + range.len(), placement.value);
            Kind::EffectSprites(first_value)
        } else {
            Kind::Sprites
        };
        self.push_run(kind, Some(page), range, placement.transform().origin.y);
    }

    /// One packet, with each glyph's place in its vertices.
    fn packet<'s>(
        &mut self,
        material: &Material,
        page: TextureRef,
        text: &Stamps,
        stamps: impl IntoIterator<Item = &'s Stamp>,
        placement: &Placement,
    ) -> Result<(), RenderError> {
        let is_strip = material.recipe().topology() == Topology::TriangleStrip;
        let (start, page_size) = (self.list.vertices.len(), self.list.texture(page).size());
        // A material without vertex colours gets one alpha: that of the most opaque glyph.
        let mut alpha = 0;
        for stamp in stamps {
            let color = stamp.tinted(placement.tint);
            alpha = alpha.max(color.a);
            let strip = text.quads[stamp.quad as usize].strip(page_size, color).map(|mut corner| {
                corner.position[0] += stamp.pen.x;
                corner.position[1] += stamp.pen.y;
                corner
            });
            let vertices = &mut self.list.vertices;
            if !is_strip {
                vertices.extend([0, 1, 3, 0, 3, 2].map(|corner| strip[corner]));
                continue;
            }
            // Two repeated corners join the strips with triangles of no area, and keep the winding.
            if let Some(&last) = vertices[start..].last() {
                vertices.extend([last, strip[0]]);
            }
            vertices.extend(strip);
        }
        let faded = placement.tint(placement.tint.with_alpha(alpha));
        let kind = self.resolve_packet(material.clone(), Some(page), &faded)?;
        self.push_run(kind, None, start..self.list.vertices.len(), placement.transform().origin.y);
        Ok(())
    }
}
