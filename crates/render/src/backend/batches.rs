//! A list's runs as the batches that a device plays.

use std::ops::Range;

use sprigg_material::{Blend, Filter, State};

use super::{Batch, Channel, Content, EffectUse, Instance, Packet, Shade, Sprites, TileChunks, Triangles};
use crate::list::{IndexedDraw, Kind};
use crate::shading::Shading;
use crate::{DrawList, Pass, Texture, Vertex};

pub(crate) const NUDGE: f32 = 1.0 / 64.0;

impl DrawList {
    /// Every instance of every pass.
    #[doc(hidden)]
    pub fn instances(&self) -> &[Instance] {
        &self.runs.instances
    }

    /// Every vertex of all triangles and packets.
    #[doc(hidden)]
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Every batch of every pass.
    #[doc(hidden)]
    pub fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        (0..self.runs.all.len()).map(|run| self.batch(run))
    }

    pub(crate) fn passes_and_runs(&self) -> impl Iterator<Item = (&Pass, Range<usize>)> {
        self.passes.iter().enumerate().map(|(index, (pass, start))| {
            (pass, *start..self.passes.get(index + 1).map_or(self.runs.all.len(), |next| next.1))
        })
    }

    pub(crate) fn batch(&self, index: usize) -> Batch<'_> {
        let (run, range) = (&self.runs.all[index], self.runs.range(index));
        let setting = &self.settings[run.setting];
        let (style, view, scissor) = (&setting.style, &setting.view, setting.scissor);
        let sampled = |texture: &'_ Texture| style.sampling.unwrap_or(texture.sampling());
        let mut pages = self.textures_of(run).map(|texture| {
            let map = match run.channel {
                Channel::Normals => texture.normals(),
                Channel::Glow => texture.glow(),
                Channel::Color | Channel::Black => None,
            };
            (map.unwrap_or(texture), sampled(texture))
        });
        let texture = pages.next();
        let mut state = State::new(style.blend);
        let content = match (run.kind, texture) {
            (Kind::Packet(index), _) => {
                let (material, uniforms) = &self.packets[index];
                state = material.recipe().state();
                Content::Packet(Packet {
                    vertices: range,
                    material,
                    uniforms: &self.uniforms[uniforms.clone()],
                })
            }
            (Kind::Triangles, _) | (_, None) => {
                Content::Triangles(Triangles { vertices: range, texture, view })
            }
            (Kind::Tiles(index), Some((texture, sampling))) => {
                let IndexedDraw { tint, tile_size, first_tile, cell_count, first_quad, animations } =
                    self.maps.draws[index];
                Content::Tiles(TileChunks {
                    chunks: range,
                    texture,
                    sampling,
                    view,
                    tint,
                    alpha: style.alpha,
                    tile_size,
                    first_tile,
                    cell_count,
                    first_quad,
                    animations,
                })
            }
            (kind, Some((texture, sampling))) => {
                let first_value = if let Kind::EffectSprites(first) = kind { first } else { 0 };
                let effect = match (setting.portable, &style.shading) {
                    (Some(effect), _) => Some(Shade::Portable(effect)),
                    (_, Shading::Effect(effect)) => Some(Shade::Custom(effect)),
                    _ => None,
                };
                let uniforms = &self.uniforms[setting.uniforms.clone()];
                let effect = effect.map(|effect| EffectUse { effect, uniforms, first_value });
                let sprites = Sprites {
                    instances: range,
                    texture,
                    more_pages: std::array::from_fn(|_| pages.next().map(|(texture, _)| texture)),
                    sampling,
                    view,
                    alpha: style.alpha,
                    triangles: run.triangles.into(),
                    effect,
                };
                match kind {
                    Kind::Layer(index) => {
                        Content::Layer(self.layers[index].batch(sprites, style.scale, index))
                    }
                    Kind::Generated(start, generator) => Content::Generated(sprites, start, generator),
                    _ => Content::Sprites(sprites),
                }
            }
        };
        // Linear filtering has no ties to break, and would show the move as blur.
        let is_smooth = texture.is_some_and(|(_, sampling)| sampling.magnification != Filter::Nearest);
        let nudge = if is_smooth || matches!(content, Content::Packet(_)) { 0.0 } else { NUDGE };
        let from_target = texture.is_some_and(|(texture, _)| texture.is_premultiplied());
        Batch {
            state,
            premultiplied: from_target || state.blend == Blend::PremultipliedAlpha,
            mode: style.mode,
            channel: run.channel,
            scissor,
            nudge,
            content,
        }
    }
}
