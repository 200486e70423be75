//! The general path of a draw: chooses between an instance, triangles and a packet, and checks it.

use std::ops::Range;

use sprigg_material::{Blend, MaterialError, Mipmaps, State, Topology, VertexLayout};

use super::{Kind, Run, TextureRef, Vertex};
use crate::backend::{FrameQuad, Instance};
use crate::catalog::{Key, PageRef};
use crate::matrix::multiply;
use crate::shading::{Shading, resolve};
use crate::{Material, Painter, Placement, RenderError, Texture};

impl Painter<'_> {
    #[inline(never)]
    pub(super) fn emit_frame(
        &mut self,
        key: Key,
        index: u32,
        placement: Placement,
    ) -> Result<(), RenderError> {
        let (slot, entry) = self.list.snapshot.entry(key)?;
        let page = entry.picture(index)?.0.page();
        let (texture, variants) =
            (TextureRef::Page(PageRef { slot: key.index, page }), entry.variants(index));
        if self.is_portable() {
            return self.emit_quad(texture, slot.first + index, placement);
        }
        if self.has_effect() {
            return self.emit_quad(texture, slot.first + variants.untrimmed.unwrap_or(index), placement);
        }
        let page = &entry.pages[page.0 as usize];
        let mesh =
            variants.mesh.filter(|_| self.material_for(Some(texture)).is_none() && self.skips_clear(page));
        self.emit_quad(texture, slot.first + mesh.unwrap_or(index), placement)
    }

    /// Whether the built-in material would draw nothing outside a silhouette. Two blend modes
    /// show the colour of clear texels, and mipmaps spread a picture beyond its margin.
    fn skips_clear(&self, page: &Texture) -> bool {
        let style = self.style();
        !matches!(style.blend, Blend::Opaque | Blend::PremultipliedAlpha)
            && style.sampling.unwrap_or(page.sampling()).mipmaps == Mipmaps::None
    }

    pub(super) fn has_effect(&self) -> bool {
        matches!(self.style().shading, Shading::Effect(_))
    }

    /// Draws an entry of the frame table.
    pub(super) fn emit_quad(
        &mut self,
        texture: TextureRef,
        mut frame: u32,
        mut placement: Placement,
    ) -> Result<(), RenderError> {
        if let Some(material) = self.material_for(Some(texture)).cloned() {
            self.list.runs.close();
            return self.emit_quad_packet(material, texture, frame, &placement);
        }
        if self.list.sight.plain_setting != Some(self.setting) {
            self.check_built_in()?;
            self.aim();
        }
        let quads = self.list.quads.len();
        if self.is_portable() {
            let Some(grown) = self.reach_out(texture, frame, &placement)? else { return Ok(()) };
            (frame, placement.value) = grown;
        }
        let placement = placement.scale(self.style().scale);
        let (instance, y) = (Instance::new(frame, &placement), placement.transform().origin.y);
        if self
            .list
            .sight
            .hides(&placement.transform(), self.quad_at(texture, instance.quad() as u32).radius())
        {
            self.list.quads.truncate(quads);
            self.cull(1, y);
        } else if self.has_effect() || self.is_portable() {
            let runs = &mut self.list.runs;
            runs.close();
            let (start, kind) = (runs.instances.len(), Kind::EffectSprites(runs.values.len()));
            runs.instances.push(instance);
            runs.values.push(placement.value);
            self.push_run(kind, Some(texture), start..start + 1, y);
        } else {
            self.key_next_sprite(y);
            let page = self.list.page(texture);
            self.list.runs.push_sprite(self.setting, &page, instance);
        }
        Ok(())
    }

    /// A draw's material beats its asset's.
    pub(super) fn material_for(&self, texture: Option<TextureRef>) -> Option<&Material> {
        match (&self.style().shading, texture) {
            _ if self.is_portable() => None,
            (Shading::Material(material), _) => Some(material),
            (Shading::Inherited, Some(TextureRef::Page(page))) => {
                self.list.snapshot.entry_of(page).material.as_ref()
            }
            _ => None,
        }
    }

    pub(super) fn check_built_in(&self) -> Result<(), RenderError> {
        let style = self.style();
        if self.is_portable() && matches!(style.shading, Shading::Effect(_) | Shading::Material(_)) {
            return Err(RenderError::Constraint(
                "a draw with a look cannot have an effect or a material too".into(),
            ));
        }
        if let (Some((key, _)), false) =
            (style.values.iter().next(), matches!(style.shading, Shading::Effect(_)))
        {
            return Err(MaterialError::UnknownKey(key.into()).into());
        }
        self.pass().constraints.check(State::new(style.blend))
    }

    pub(super) fn push_run(&mut self, kind: Kind, texture: Option<TextureRef>, range: Range<usize>, y: f32) {
        let run = Run { key: self.sort_key(y), ..Run::new(kind, self.setting, range) };
        let page = texture.map(|texture| self.list.page(texture));
        self.list.runs.push(run, page.as_slice());
    }

    /// Resolves a material's values for a draw, and gives the kind of run that uses them.
    pub(super) fn resolve_packet(
        &mut self,
        material: Material,
        texture: Option<TextureRef>,
        placement: &Placement,
    ) -> Result<Kind, RenderError> {
        self.pass().constraints.check(material.recipe().state())?;
        let mut uniforms = std::mem::take(&mut self.list.uniforms);
        let (start, style, placed) = (uniforms.len(), self.style(), placement.transform().to_matrix());
        // The tint reaches a material through its vertex colour, if it has one. If not, it can still fade.
        let has_color = material.recipe().layout() == VertexLayout::PositionUvColor;
        let draw = resolve::Draw {
            pass: self.pass(),
            style,
            texture: texture.map(|texture| self.list.texture(texture)),
            model: style.model.map_or(placed, |model| multiply(&model, &placed)),
            alpha: style.alpha * if has_color { 1.0 } else { placement.tint.to_floats()[3] },
        };
        let resolved = resolve::material(&material, &draw, &mut uniforms);
        self.list.uniforms = uniforms;
        resolved.inspect_err(|_| self.list.uniforms.truncate(start))?;
        self.list.packets.push((material, start..self.list.uniforms.len()));
        Ok(Kind::Packet(self.list.packets.len() - 1))
    }

    fn emit_quad_packet(
        &mut self,
        material: Material,
        texture: TextureRef,
        frame: u32,
        placement: &Placement,
    ) -> Result<(), RenderError> {
        let corners: &[usize] = match material.recipe().topology() {
            Topology::TriangleStrip => &[0, 1, 2, 3],
            _ => &[0, 1, 3, 0, 3, 2],
        };
        let kind = self.resolve_packet(material, Some(texture), placement)?;
        let strip = self.quad_at(texture, frame).strip(self.list.texture(texture).size(), placement.tint);
        let start = self.list.vertices.len();
        self.list.vertices.extend(corners.iter().map(|&corner| -> Vertex { strip[corner] }));
        self.push_run(kind, None, start..self.list.vertices.len(), placement.transform().origin.y);
        Ok(())
    }

    pub(super) fn quad_at(&self, texture: TextureRef, frame: u32) -> &FrameQuad {
        let snapshot = &self.list.snapshot;
        match texture {
            TextureRef::Page(page) if frame < snapshot.frame_count => {
                &snapshot.entry_of(page).quads[(frame - snapshot.slots[page.slot as usize].first) as usize]
            }
            _ => &self.list.quads[(frame - snapshot.frame_count) as usize],
        }
    }
}
