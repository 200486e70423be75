//! Our own programs, and how each batch's geometry reaches them.

use std::mem::offset_of;
use std::ops::Range;

use sprigg_material::{ShaderSource, Topology};
use sprigg_render::Vertex;
use sprigg_render::backend::{
    Batch, Channel, ChunkInstance, Content, Instance, LayerInstance, Portable, Stream, TileChunks,
};
use sprigg_render::tilemap::LayerMode;

use self::Format::{Floats, Fractions, Shorts, Words};
use crate::Stage;
use crate::scan::{without_comments, words};

const VALUES: &str = include_str!("glsl/values.glsl");
const TEXEL: &str = include_str!("glsl/texel.glsl");

const TEXTURE_AT: &str = "vec4 texture_at(sampler2D sprigg_from, vec2 sprigg_at) { return texture(sprigg_from, vec2(sprigg_at.x, 1.0 - sprigg_at.y)); }\n";

/// Whether an effect uses that name before it has declared it. An effect may have a `texture_at` of its own.
fn lacks_texture_at(source: &str) -> bool {
    let code = without_comments(source);
    words(&code).find(|(word, _)| *word == "texture_at").is_some_and(|(_, span)| {
        let before = code[..span.start].trim_end();
        let is_in_macro =
            code[..span.start].rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with('#'));
        let follows_a_type =
            before.ends_with(|it: char| it.is_alphanumeric() || it == '_') && !before.ends_with("return");
        let is_declared = if is_in_macro { before.ends_with("define") } else { follows_a_type };
        !is_declared && code[span.end..].trim_start().starts_with('(')
    })
}

/// A kind of draw. Each serves every blend mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltIn {
    Sprites,
    /// Sprites again, for a batch in which some have silhouettes.
    Silhouettes,
    /// The same, mixed with a copy of the output.
    Mixed,
    Layer,
    Tiles,
    Solid,
    /// A material reads its vertices as this does.
    Textured,
    /// Its fragment stage is ours around someone's function.
    Effect,
    /// The same for a layer. With its layer's inputs left out, it draws ordinary sprites too.
    LayerEffect,
    /// Its vertex stage is ours after a generator's.
    Generated,
}

impl BuiltIn {
    pub const ALL: [Self; 10] = [
        Self::Sprites,
        Self::Silhouettes,
        Self::Mixed,
        Self::Layer,
        Self::Tiles,
        Self::Solid,
        Self::Textured,
        Self::Effect,
        Self::LayerEffect,
        Self::Generated,
    ];

    pub const VARIANTS: usize = 4 * Self::ALL.len();

    /// For a batch that has one page, and draws no normals.
    pub fn vertex(self, embedded: bool) -> Stage {
        self.vertex_after("", embedded)
    }

    /// The same. An effect has [its own](Self::effect).
    pub fn fragment(self, embedded: bool) -> Option<Stage> {
        self.fragment_after("", false, embedded)
    }

    /// The stages for a batch of this kind. Particles have the only generator.
    pub fn stages(self, embedded: bool, batch: &Batch<'_>) -> (Stage, Option<Stage>) {
        let normals = if batch.channel == Channel::Normals { "#define SPRIGG_NORMALS\n" } else { "" };
        let pages = if batch.is_paged() { "#define SPRIGG_PAGED\n" } else { "" };
        let vertex = if let Content::Generated(.., generator) = batch.content {
            let helpers = [generator.glsl, include_str!("glsl/corner.glsl")].concat();
            self.stage(embedded, "", &helpers, include_str!("glsl/sprite.vert"))
        } else {
            self.vertex_after(pages, embedded)
        };
        (vertex, self.fragment_after(&[normals, pages].concat(), batch.is_paged(), embedded))
    }

    /// Tells those stages from any others, counting to less than [`VARIANTS`](Self::VARIANTS).
    pub fn variant(self, batch: &Batch<'_>) -> usize {
        self as usize
            + Self::ALL.len()
                * (usize::from(batch.channel == Channel::Normals) + 2 * usize::from(batch.is_paged()))
    }

    fn vertex_after(self, switches: &str, embedded: bool) -> Stage {
        let is_layer = matches!(self, Self::Layer | Self::LayerEffect);
        let layer = if is_layer { include_str!("glsl/layer.glsl") } else { "" };
        let code = match self {
            Self::Tiles => include_str!("glsl/tiles.vert"),
            Self::Solid | Self::Textured => include_str!("glsl/mesh.vert"),
            _ => include_str!("glsl/sprite.vert"),
        };
        self.stage(embedded, switches, &[layer, include_str!("glsl/corner.glsl")].concat(), code)
    }

    fn fragment_after(self, switches: &str, is_paged: bool, embedded: bool) -> Option<Stage> {
        let code = match self {
            Self::Sprites | Self::Silhouettes | Self::Mixed | Self::Layer | Self::Generated => {
                include_str!("glsl/sprite.frag")
            }
            Self::Tiles => include_str!("glsl/tiles.frag"),
            Self::Solid | Self::Textured => include_str!("glsl/mesh.frag"),
            Self::Effect | Self::LayerEffect => return None,
        };
        let mix = if self == Self::Mixed { include_str!("glsl/mix.glsl") } else { "" };
        let pages = if is_paged { include_str!("glsl/pages.glsl") } else { "" };
        Some(self.stage(embedded, switches, &[pages, TEXEL, mix].concat(), code))
    }

    pub fn effect(embedded: bool, source: &ShaderSource) -> Stage {
        let helpers = match source.name() {
            Portable::NAME => include_str!("glsl/portable.glsl"),
            _ if lacks_texture_at(source.text()) => TEXTURE_AT,
            _ => "",
        };
        Stage::effect(embedded, &[VALUES, TEXEL, include_str!("glsl/effect.frag"), helpers].concat(), source)
    }

    fn stage(self, embedded: bool, switches: &str, helpers: &str, code: &str) -> Stage {
        let switch = match self {
            Self::Silhouettes => "SPRIGG_SILHOUETTES",
            Self::Mixed => "SPRIGG_SILHOUETTES\n#define SPRIGG_MIXED",
            Self::Textured => "SPRIGG_TEXTURED",
            Self::Generated => "SPRIGG_GENERATED",
            Self::Effect | Self::LayerEffect => "SPRIGG_EFFECT",
            _ => "SPRIGG_PLAIN",
        };
        let side = TileChunks::SIDE;
        let prelude =
            format!("#define {switch}\n#define SPRIGG_CHUNK_SIDE {side}\n{switches}{VALUES}{helpers}");
        Stage::new(embedded, &prelude, &ShaderSource::new("sprigg's built-in shader", code))
    }

    /// The buffers that its vertex stage reads.
    pub const fn inputs(self) -> &'static [Input] {
        match self {
            Self::Sprites | Self::Silhouettes | Self::Mixed => &[INSTANCES],
            Self::Effect => &[INSTANCES, EFFECT_VALUES],
            Self::Layer | Self::LayerEffect => &[LAYER],
            Self::Tiles => &[CHUNKS],
            Self::Generated => &[],
            Self::Solid | Self::Textured => &[VERTICES],
        }
    }
}

/// A buffer as a vertex stage reads it.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// With none, it is the copy of the batch's layer.
    pub stream: Option<Stream>,
    pub stride: usize,
    pub attributes: &'static [Attribute],
}

impl Input {
    pub fn is_per_instance(&self) -> bool {
        self.stream != Some(Stream::Vertices)
    }
}

/// A location, a format and an offset.
#[derive(Clone, Copy, Debug)]
pub struct Attribute(pub u32, pub Format, pub usize);

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Floats(u8),
    Words(u8),
    /// Four bytes, each from 0 to 1.
    Fractions,
    /// Two signed ones.
    Shorts,
}

const INSTANCES: Input = Input {
    stream: Some(Stream::Instances),
    stride: size_of::<Instance>(),
    attributes: &[
        Attribute(0, Floats(4), offset_of!(Instance, axes)),
        Attribute(1, Floats(2), offset_of!(Instance, position)),
        Attribute(2, Words(1), offset_of!(Instance, frame)),
        Attribute(3, Fractions, offset_of!(Instance, tint)),
    ],
};
const EFFECT_VALUES: Input = Input {
    stream: Some(Stream::Values),
    stride: size_of::<[f32; 4]>(),
    attributes: &[Attribute(4, Floats(4), 0)],
};
const LAYER: Input = Input {
    stream: None,
    stride: size_of::<LayerInstance>(),
    attributes: &[
        Attribute(0, Floats(4), offset_of!(LayerInstance, axes)),
        Attribute(1, Floats(2), offset_of!(LayerInstance, position)),
        Attribute(2, Words(1), offset_of!(LayerInstance, cue)),
        Attribute(3, Fractions, offset_of!(LayerInstance, tint)),
        Attribute(4, Floats(4), offset_of!(LayerInstance, value)),
        Attribute(5, Words(4), offset_of!(LayerInstance, since)),
        Attribute(6, Words(1), offset_of!(LayerInstance, speed)),
    ],
};
const CHUNKS: Input = Input {
    stream: Some(Stream::Chunks),
    stride: size_of::<ChunkInstance>(),
    attributes: &[
        Attribute(0, Floats(2), offset_of!(ChunkInstance, corner)),
        Attribute(1, Shorts, offset_of!(ChunkInstance, slot)),
    ],
};
const VERTICES: Input = Input {
    stream: Some(Stream::Vertices),
    stride: size_of::<Vertex>(),
    attributes: &[
        Attribute(0, Floats(3), offset_of!(Vertex, position)),
        Attribute(1, Floats(2), offset_of!(Vertex, uv)),
        Attribute(2, Floats(4), offset_of!(Vertex, color)),
    ],
};

/// The draw call of one batch.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub program: BuiltIn,
    /// The entry at which to start each of the program's inputs, since OpenGL has no base instance.
    pub firsts: [usize; 2],
    pub is_strip: bool,
    pub vertices: u32,
    pub instances: u32,
}

impl Geometry {
    /// The same call for only some of the list's instances.
    #[must_use]
    pub fn part(self, instances: &Range<usize>) -> Self {
        Self { firsts: [instances.start, 0], instances: instances.len() as u32, ..self }
    }

    pub fn of(batch: &Batch<'_>) -> Self {
        let quads = |program, range: &Range<usize>| Self {
            program,
            firsts: [range.start, 0],
            is_strip: true,
            vertices: 4,
            instances: range.len() as u32,
        };
        let mesh = |program, range: &Range<usize>, is_strip| Self {
            is_strip,
            vertices: range.len() as u32,
            instances: 1,
            ..quads(program, range)
        };
        let mixes = batch.mode != LayerMode::Normal;
        match &batch.content {
            Content::Sprites(sprites) => match (&sprites.effect, sprites.triangles) {
                (Some(effect), _) => Self {
                    firsts: [sprites.instances.start, effect.first_value],
                    ..quads(BuiltIn::Effect, &sprites.instances)
                },
                (None, 0) if !mixes => quads(BuiltIn::Sprites, &sprites.instances),
                // Any quads among them take two.
                (None, triangles) => Self {
                    is_strip: false,
                    vertices: 3 * triangles.max(2) as u32,
                    ..quads(if mixes { BuiltIn::Mixed } else { BuiltIn::Silhouettes }, &sprites.instances)
                },
            },
            Content::Layer(layer) => {
                let program =
                    if layer.sprites.effect.is_some() { BuiltIn::LayerEffect } else { BuiltIn::Layer };
                quads(program, &layer.sprites.instances)
            }
            Content::Generated(sprites, ..) => {
                mesh(BuiltIn::Generated, &(0..6 * sprites.instances.len()), false)
            }
            Content::Tiles(tiles) => quads(BuiltIn::Tiles, &tiles.chunks),
            Content::Triangles(it) => mesh(
                if it.texture.is_some() { BuiltIn::Textured } else { BuiltIn::Solid },
                &it.vertices,
                false,
            ),
            Content::Packet(it) => mesh(
                BuiltIn::Textured,
                &it.vertices,
                it.material.recipe().topology() == Topology::TriangleStrip,
            ),
        }
    }
}
