//! Text for a material.

use sprigg_grid::WorldPoint;
use sprigg_material::Topology;
use sprigg_pixels::Color;

use super::Lettering;
use crate::lettering::{Stamp, Stamps};
use crate::list::TextureRef;
use crate::{Material, Painter, Placement, RenderError};

impl Painter<'_> {
    pub(super) fn packets(
        &mut self,
        material: &Material,
        lettering: &Lettering<'_>,
        placement: &Placement,
        joins_runs: bool,
    ) -> Result<(), RenderError> {
        let (text, scale) = (lettering.text, self.style().scale);
        for (page, run) in text.runs().filter(|(_, run)| run.iter().any(|stamp| lettering.shows(stamp, None)))
        {
            let page = self.list.keep(&lettering.pages[page.0 as usize]);
            let shown = run.iter().filter(|stamp| lettering.shows(stamp, None));
            let mut placed = shown.map(|stamp| (stamp, lettering.place(stamp, placement, scale, false)));
            if joins_runs {
                self.packet(
                    material,
                    page,
                    text,
                    placed.map(|(stamp, own)| (stamp, stamp.pen, own.tint)),
                    placement,
                )?;
            } else {
                placed.try_for_each(|(stamp, own)| {
                    self.packet(material, page, text, [(stamp, WorldPoint::ZERO, own.tint)], &own)
                })?;
            }
        }
        Ok(())
    }

    /// One packet, with each glyph's place in its vertices.
    fn packet<'s>(
        &mut self,
        material: &Material,
        page: TextureRef,
        text: &Stamps,
        stamps: impl IntoIterator<Item = (&'s Stamp, WorldPoint, Color)>,
        placement: &Placement,
    ) -> Result<(), RenderError> {
        let is_strip = material.recipe().topology() == Topology::TriangleStrip;
        let (start, page_size) = (self.list.vertices.len(), self.list.texture(page).size());
        // A material without vertex colours gets one alpha: that of the most opaque glyph.
        let mut alpha = 0;
        for (stamp, pen, color) in stamps {
            alpha = alpha.max(color.a);
            let strip = text.quads[stamp.quad as usize].strip(page_size, color).map(|mut corner| {
                corner.position[0] += pen.x;
                corner.position[1] += pen.y;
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
