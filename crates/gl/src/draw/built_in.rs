use glow::HasContext;
use sprigg_material::ShaderSource;
use sprigg_render::RenderError;

use super::{FRAMES_UNIT, IMAGE_UNIT, TileProgram};
use crate::context::Gl;
use crate::shader::{GlProgram, Stage};

const SPRITE_VERTEX: &str = include_str!("glsl/sprite.vert");
const LAYER_PRELUDE: &str = include_str!("glsl/layer.glsl");

/// One of our own programs, or an effect, which is ours around someone's function.
#[derive(Debug)]
pub(crate) struct BuiltIn {
    pub(crate) program: GlProgram,
    pub(super) projection: Option<glow::UniformLocation>,
    pub(super) view: Option<glow::UniformLocation>,
    pub(super) nudge: Option<glow::UniformLocation>,
    pub(super) image_size: Option<glow::UniformLocation>,
    pub(super) alpha: Option<glow::UniformLocation>,
    pub(super) smooth: Option<glow::UniformLocation>,
    pub(super) rows: Option<glow::UniformLocation>,
    pub(super) clock: Option<glow::UniformLocation>,
    pub(super) layer_scale: Option<glow::UniformLocation>,
}

impl BuiltIn {
    pub(crate) fn effect(gl: &Gl, source: &ShaderSource) -> Result<Self, RenderError> {
        let prelude = format!("#define SPRIGG_EFFECT\n{LAYER_PRELUDE}");
        let vertex = Stage::new(gl.embedded, &prelude, &ours(SPRITE_VERTEX));
        Self::link(gl, vertex, Stage::effect(gl.embedded, include_str!("glsl/effect.frag"), source))
    }

    pub(super) fn plain(gl: &Gl, defines: &str, vertex: &str, fragment: &str) -> Result<Self, RenderError> {
        Self::link(
            gl,
            Stage::new(gl.embedded, defines, &ours(vertex)),
            Stage::new(gl.embedded, defines, &ours(fragment)),
        )
    }

    fn layers(gl: &Gl) -> Result<Self, RenderError> {
        let vertex = Stage::new(gl.embedded, LAYER_PRELUDE, &ours(SPRITE_VERTEX));
        Self::link(gl, vertex, Stage::new(gl.embedded, "", &ours(include_str!("glsl/sprite.frag"))))
    }

    fn link(gl: &Gl, vertex: Stage, fragment: Stage) -> Result<Self, RenderError> {
        let program = GlProgram::link(gl, vertex, fragment)?;
        let location = |name| program.location(gl, name);
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.use_program(Some(program.name));
            gl.uniform_1_i32(location("sprigg_image").as_ref(), IMAGE_UNIT as i32);
            gl.uniform_1_i32(location("sprigg_frames").as_ref(), FRAMES_UNIT as i32);
        }
        Ok(Self {
            projection: location("sprigg_projection"),
            view: location("sprigg_view"),
            nudge: location("sprigg_nudge"),
            image_size: location("sprigg_image_size"),
            alpha: location("sprigg_alpha"),
            smooth: location("sprigg_smooth"),
            rows: location("sprigg_rows"),
            clock: location("sprigg_clock"),
            layer_scale: location("sprigg_layer_scale"),
            program,
        })
    }
}

fn ours(code: &str) -> ShaderSource {
    ShaderSource::new("sprigg's built-in shader", code)
}

/// The default materials. Each serves every blend mode.
#[derive(Debug)]
pub(crate) struct BuiltIns {
    pub(super) sprites: BuiltIn,
    /// Sprites again, for a batch in which some have silhouettes.
    pub(super) silhouettes: BuiltIn,
    pub(super) layers: BuiltIn,
    pub(super) solid: BuiltIn,
    pub(super) textured: BuiltIn,
    pub(super) tiles: TileProgram,
}

impl BuiltIns {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        let mesh = |defines| {
            BuiltIn::plain(gl, defines, include_str!("glsl/mesh.vert"), include_str!("glsl/mesh.frag"))
        };
        let sprites = |defines| BuiltIn::plain(gl, defines, SPRITE_VERTEX, include_str!("glsl/sprite.frag"));
        Ok(Self {
            sprites: sprites("")?,
            silhouettes: sprites("#define SPRIGG_SILHOUETTES")?,
            layers: BuiltIn::layers(gl)?,
            solid: mesh("")?,
            textured: mesh("#define SPRIGG_TEXTURED")?,
            tiles: TileProgram::new(gl)?,
        })
    }

    pub(crate) fn delete(self, gl: &Gl) {
        for built_in in
            [self.sprites, self.silhouettes, self.layers, self.solid, self.textured, self.tiles.built_in]
        {
            built_in.program.delete(gl);
        }
    }
}
