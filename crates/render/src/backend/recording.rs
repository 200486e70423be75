use std::ops::Range;

use sprigg_material::{Blend, Filter, State};
use sprigg_pixels::Color;

use super::{
    Batch, Content, EffectUse, Instance, Packet, PlacedChunk, Resource, Sprites, TileChunks, Triangles,
};
use crate::list::{IndexedDraw, Kind};
use crate::shading::Shading;
use crate::{DrawList, Output, Pass, RenderError, Texture, Vertex};

pub(crate) const NUDGE: f32 = 1.0 / 64.0;

/// A [`DrawList`] as a backend reads it.
#[derive(Clone, Copy, Debug)]
pub struct Recording<'a> {
    pub(crate) list: &'a DrawList,
    output: Output<'a>,
}

impl<'a> Recording<'a> {
    /// Opens a list that is to be drawn to `output`, and shows `check` every batch and every pass's
    /// output, so that a backend can refuse a frame before it has drawn any of it.
    ///
    /// # Errors
    /// If a pass reads the target that it draws into, or with the first error of `check`.
    pub fn open(
        list: &'a DrawList,
        output: Output<'a>,
        mut check: impl FnMut(Output<'a>, Option<&Batch<'a>>) -> Result<(), RenderError>,
    ) -> Result<Self, RenderError> {
        let recording = Self { list, output };
        for pass in recording.passes() {
            check(pass.output, None)?;
            for batch in pass.batches() {
                if let Output::Target(target) = pass.output
                    && batch.textures().any(|texture| texture.handle() == target.texture().handle())
                {
                    return Err(RenderError::Feedback);
                }
                check(pass.output, Some(&batch))?;
            }
        }
        Ok(recording)
    }

    /// Every instance of every pass, to upload at once.
    pub fn instances(self) -> &'a [Instance] {
        &self.list.runs.instances
    }

    /// The value of every instance that has an effect.
    pub fn values(self) -> &'a [[f32; 4]] {
        &self.list.runs.values
    }

    /// Every vertex of all triangles and packets.
    pub fn vertices(self) -> &'a [Vertex] {
        &self.list.vertices
    }

    /// Every chunk of every batch of tiles.
    pub fn placed_chunks(self) -> &'a [PlacedChunk] {
        &self.list.maps.placed
    }

    /// How many slots a [`ChunkTable`](super::ChunkTable) must have.
    pub fn chunk_count(self) -> usize {
        self.list.maps.chunks.len()
    }

    /// How many quads the frame table must have room for.
    pub fn frame_count(self) -> usize {
        self.list.snapshot.frame_count as usize + self.list.quads.len()
    }

    /// The passes, in order.
    pub fn passes(self) -> impl Iterator<Item = RecordedPass<'a>> {
        let list = self.list;
        list.passes.iter().enumerate().map(move |(index, (pass, start))| {
            let end = list.passes.get(index + 1).map_or(list.runs.all.len(), |next| next.1);
            RecordedPass {
                list,
                pass,
                output: pass.target.as_ref().map_or(self.output, Output::Target),
                runs: *start..end,
            }
        })
    }
}

/// One pass of a [`Recording`].
#[derive(Clone, Debug)]
pub struct RecordedPass<'a> {
    list: &'a DrawList,
    pass: &'a Pass,
    output: Output<'a>,
    runs: Range<usize>,
}

impl<'a> RecordedPass<'a> {
    /// Where it draws: its own target, or else the list's output.
    pub const fn output(&self) -> Output<'a> {
        self.output
    }

    /// The straight-alpha colour to fill the output with first, if any. Depth is cleared with it.
    pub const fn clear(&self) -> Option<Color> {
        self.pass.clear
    }

    /// The column-major matrix from the camera's space to clip space.
    pub const fn projection(&self) -> &'a [f32; 16] {
        &self.pass.projection
    }

    /// What to draw, in order.
    pub fn batches(&self) -> impl Iterator<Item = Batch<'a>> + use<'a> {
        let list = self.list;
        self.runs.clone().map(move |index| batch(list, index))
    }
}

fn batch(list: &DrawList, index: usize) -> Batch<'_> {
    let (run, range) = (&list.runs.all[index], list.runs.range(index));
    let setting = &list.settings[run.setting];
    let (style, view, scissor) = (&setting.style, &setting.view, setting.scissor);
    let sampled = |texture: &'_ Texture| style.sampling.unwrap_or(texture.sampling());
    let texture = run.texture.map(|texture| list.texture(texture)).map(|texture| (texture, sampled(texture)));
    let mut state = State::new(style.blend);
    let content = match (run.kind, texture) {
        (Kind::Packet(index), _) => {
            let (material, uniforms) = &list.packets[index];
            state = material.recipe().state();
            Content::Packet(Packet { vertices: range, material, uniforms: &list.uniforms[uniforms.clone()] })
        }
        (Kind::Triangles, _) | (_, None) => Content::Triangles(Triangles { vertices: range, texture, view }),
        (Kind::Tiles(index), Some((texture, sampling))) => {
            let IndexedDraw { tint, tile_size, first_tile, cell_count, first_quad, animations } =
                list.maps.draws[index];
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
            let effect = match (kind, &style.shading) {
                (Kind::EffectSprites(_) | Kind::Layer(_), Shading::Effect(effect)) => Some(EffectUse {
                    effect,
                    uniforms: &list.uniforms[setting.uniforms.clone()],
                    first_value,
                }),
                _ => None,
            };
            let sprites = Sprites {
                instances: range,
                texture,
                sampling,
                view,
                alpha: style.alpha,
                triangles: run.triangles.into(),
                effect,
            };
            match kind {
                Kind::Layer(index) => Content::Layer(list.layers[index].batch(sprites, style.scale)),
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
        scissor,
        nudge,
        content,
    }
}
