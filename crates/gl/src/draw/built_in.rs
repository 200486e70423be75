use glow::HasContext;
use sprigg_material::ShaderSource;
use sprigg_render::RenderError;

use super::{FRAMES_UNIT, IMAGE_UNIT, TileProgram};
use crate::context::Gl;
use crate::shader::{GlProgram, Stage};

const SPRITE_VERTEX: &str = include_str!("glsl/sprite.vert");
const SPRITE_FRAGMENT: &str = include_str!("glsl/sprite.frag");
const LAYER_PRELUDE: &str = include_str!("glsl/layer.glsl");
const CORNER_PRELUDE: &str = include_str!("glsl/corner.glsl");
const TEXEL_PRELUDE: &str = include_str!("glsl/texel.glsl");

/// One of our own programs, or an effect, which is ours around someone's function.
#[derive(Debug)]
pub(crate) struct BuiltIn {
    pub(crate) program: GlProgram,
    pub(crate) uniforms: Uniforms,
}

#[derive(Debug)]
pub(crate) struct Uniforms {
    pub(super) to_pixels: Option<glow::UniformLocation>,
    pub(super) origin: Option<glow::UniformLocation>,
    pub(super) to_clip: Option<glow::UniformLocation>,
    pub(super) image_size: Option<glow::UniformLocation>,
    pub(super) filters: Option<glow::UniformLocation>,
    pub(super) alpha: Option<glow::UniformLocation>,
    pub(super) rows: Option<glow::UniformLocation>,
    pub(super) clock: Option<glow::UniformLocation>,
    pub(super) layer_scale: Option<glow::UniformLocation>,
}

impl Uniforms {
    /// Also puts the program in use, and gives its samplers their units.
    pub(crate) fn of(gl: &Gl, program: &GlProgram) -> Self {
        let location = |name| program.location(gl, name);
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.use_program(Some(program.name()));
            gl.uniform_1_i32(location("sprigg_image").as_ref(), IMAGE_UNIT as i32);
            gl.uniform_1_i32(location("sprigg_frames").as_ref(), FRAMES_UNIT as i32);
        }
        Self {
            to_pixels: location("sprigg_to_pixels"),
            origin: location("sprigg_origin"),
            to_clip: location("sprigg_to_clip"),
            image_size: location("sprigg_image_size"),
            filters: location("sprigg_filters"),
            alpha: location("sprigg_alpha"),
            rows: location("sprigg_rows"),
            clock: location("sprigg_clock"),
            layer_scale: location("sprigg_layer_scale"),
        }
    }
}

impl BuiltIn {
    pub(crate) fn effect(gl: &Gl, source: &ShaderSource) -> Result<Self, RenderError> {
        let main = [TEXEL_PRELUDE, include_str!("glsl/effect.frag")].concat();
        let prelude = format!("#define SPRIGG_EFFECT\n{LAYER_PRELUDE}");
        Self::link(gl, &prelude, SPRITE_VERTEX, Stage::effect(gl.embedded, &main, source))
    }

    pub(super) fn plain(gl: &Gl, defines: &str, vertex: &str, fragment: &str) -> Result<Self, RenderError> {
        Self::link(gl, defines, vertex, ours(gl, &[defines, TEXEL_PRELUDE], fragment))
    }

    fn layers(gl: &Gl) -> Result<Self, RenderError> {
        Self::link(gl, LAYER_PRELUDE, SPRITE_VERTEX, ours(gl, &[TEXEL_PRELUDE], SPRITE_FRAGMENT))
    }

    fn link(gl: &Gl, prelude: &str, vertex: &str, fragment: Stage) -> Result<Self, RenderError> {
        let program = GlProgram::link(gl, ours(gl, &[prelude, CORNER_PRELUDE], vertex), fragment)?;
        Ok(Self { uniforms: Uniforms::of(gl, &program), program })
    }
}

fn ours(gl: &Gl, preludes: &[&str], code: &str) -> Stage {
    Stage::new(gl.embedded, &preludes.join("\n"), &ShaderSource::new("sprigg's built-in shader", code))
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
        let sprites = |defines| BuiltIn::plain(gl, defines, SPRITE_VERTEX, SPRITE_FRAGMENT);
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
