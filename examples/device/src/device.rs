//! All that macroquad's graphics context must be told, to draw for sprigg.

use std::collections::HashMap;

use macroquad::miniquad::{self as mq, BlendFactor, BlendValue, BufferSource, BufferType, RenderingBackend};
use sprigg::material::{Filter, Wrap};
use sprigg::prelude::*;
use sprigg::render::device::{Ability, Blending, Device, Factor, Frame, Mesh, Reading, Textures};

const VERTEX: &str = "#version 330
in vec2 position, depth_and_w, uv; in vec4 bounds, color;
uniform vec4 to_clip;
out vec2 place; flat out vec4 within; out vec4 tint; noperspective out float depth;
void main() {
    gl_Position = vec4(position * to_clip.xy + to_clip.zw, 0, 1) * depth_and_w.y;
    place = uv; within = bounds; tint = color; depth = depth_and_w.x;
}";

const FRAGMENT: &str = "#version 330
in vec2 place; flat in vec4 within; in vec4 tint; noperspective in float depth;
uniform sampler2D image; uniform float premultiplies;
out vec4 result;
void main() {
    // A thousandth off keeps rounding from counting a picture at its own size as smaller.
    result = tint * textureGrad(image, clamp(place, within.xy, within.zw), dFdx(place) * 0.999, dFdy(place) * 0.999);
    if (premultiplies > 0.0) result.rgb *= result.a;
    if (abs(depth) > 1.0) discard;
}";

/// A driver bends the edges that it cuts at the viewport, so that reaches this far beyond the output.
const MARGIN: i32 = 512;

pub struct Quad {
    gl: &'static mut dyn RenderingBackend,
    shader: mq::ShaderId,
    white: mq::TextureId,
    pipelines: HashMap<Blending, mq::Pipeline>,
}

/// A texture, and if it is a target the pass that draws into it.
pub struct Picture(mq::TextureId, Option<mq::RenderPass>);

impl Quad {
    pub fn new() -> Result<Self, mq::ShaderError> {
        // SAFETY: this is macroquad's thread, and macroquad draws nothing while a call of ours lasts.
        let gl = unsafe { macroquad::window::get_internal_gl() }.quad_context;
        let uniforms = [("to_clip", mq::UniformType::Float4), ("premultiplies", mq::UniformType::Float1)];
        let uniforms = uniforms.map(|(name, ty)| mq::UniformDesc::new(name, ty)).to_vec();
        let meta =
            mq::ShaderMeta { uniforms: mq::UniformBlockLayout { uniforms }, images: vec!["image".into()] };
        let shader = gl.new_shader(mq::ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, meta)?;
        Ok(Self { white: gl.new_texture_from_rgba8(1, 1, &[255; 4]), gl, shader, pipelines: HashMap::new() })
    }

    fn pipeline(&mut self, blending: Blending) -> mq::Pipeline {
        let factor = |factor| match factor {
            Factor::One => BlendFactor::One,
            Factor::Alpha => BlendFactor::Value(BlendValue::SourceAlpha),
            Factor::OneMinusAlpha => BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
            Factor::There => BlendFactor::Value(BlendValue::DestinationColor),
            Factor::OneMinusColor => BlendFactor::OneMinusValue(BlendValue::SourceColor),
            _ => BlendFactor::Zero,
        };
        let [color_blend, alpha_blend] = [blending.color, blending.alpha]
            .map(|[drawn, there]| Some(mq::BlendState::new(mq::Equation::Add, factor(drawn), factor(there))));
        *self.pipelines.entry(blending).or_insert_with(|| {
            use mq::VertexFormat::{Float2, Float4};
            let fields = [
                ("position", Float2),
                ("depth_and_w", Float2),
                ("uv", Float2),
                ("bounds", Float4),
                ("color", Float4),
            ];
            let fields = fields.map(|(name, format)| mq::VertexAttribute::new(name, format));
            let state = mq::PipelineParams { color_blend, alpha_blend, ..Default::default() };
            self.gl.new_pipeline(&[mq::BufferLayout::default()], &fields, self.shader, state)
        })
    }

    /// Sets the sampling of a mesh's texture, and gives that.
    fn texture(&mut self, mesh: &Mesh<'_>, textures: &Textures<Picture>) -> mq::TextureId {
        let Some((texture, sampling)) = mesh.texture else { return self.white };
        let filter =
            |it| if it == Filter::Nearest { mq::FilterMode::Nearest } else { mq::FilterMode::Linear };
        let wrap = |it| match it {
            Wrap::Repeat => mq::TextureWrap::Repeat,
            Wrap::MirroredRepeat => mq::TextureWrap::Mirror,
            _ => mq::TextureWrap::Clamp,
        };
        let id = textures[texture].0;
        self.gl.texture_set_min_filter(id, filter(sampling.minification), mq::MipmapFilterMode::None);
        self.gl.texture_set_mag_filter(id, filter(sampling.magnification));
        self.gl.texture_set_wrap(id, wrap(sampling.wrap_u), wrap(sampling.wrap_v));
        id
    }
}

impl Device for Quad {
    type Texture = Picture;

    fn max_texture_side(&self) -> u32 {
        4096
    }

    fn screen_size(&self) -> Option<PixelSize> {
        let (width, height) = mq::window::screen_size();
        Some(PixelSize::new(width as u32, height as u32))
    }

    fn lacks(&self) -> &[Ability] {
        &[Ability::Mipmaps, Ability::Mixing]
    }

    fn create_texture(&mut self, image: &Image) -> Result<Picture, RenderError> {
        let PixelSize { width, height } = image.size();
        Ok(Picture(self.gl.new_texture_from_rgba8(width as u16, height as u16, image.bytes()), None))
    }

    fn create_target(&mut self, size: PixelSize) -> Result<Picture, RenderError> {
        let Picture(id, _) = self.create_texture(&Image::filled(size, Color::CLEAR))?;
        Ok(Picture(id, Some(self.gl.new_render_pass(id, None))))
    }

    fn write_texture(
        &mut self,
        texture: &mut Picture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        let [x, y, width, height] = [at.x, at.y, image.size().width, image.size().height].map(|it| it as i32);
        self.gl.texture_update_part(texture.0, x, y, width, height, image.bytes());
        Ok(())
    }

    fn read_texture(&mut self, texture: &Picture) -> Reading {
        let (width, height) = self.gl.texture_size(texture.0);
        let mut image = Image::filled(PixelSize::new(width, height), Color::CLEAR);
        self.gl.texture_read_pixels(texture.0, image.bytes_mut());
        Box::pin(std::future::ready(Ok(image)))
    }

    fn free_texture(&mut self, texture: Picture) {
        match texture {
            Picture(_, Some(pass)) => self.gl.delete_render_pass(pass),
            Picture(id, None) => self.gl.delete_texture(id),
        }
    }

    fn draw(&mut self, frame: &Frame<'_>, textures: &mut Textures<Picture>) -> Result<(), RenderError> {
        let (order, usage) =
            ((0..frame.corners().len() as u32).collect::<Vec<_>>(), mq::BufferUsage::Immutable);
        let corners =
            self.gl.new_buffer(BufferType::VertexBuffer, usage, BufferSource::slice(frame.corners()));
        let order = self.gl.new_buffer(BufferType::IndexBuffer, usage, BufferSource::slice(&order));
        for pass in frame.passes() {
            let color = pass.clear().map(|color| color.to_floats().into());
            let target = pass.target().and_then(|target| textures[target].1);
            self.gl.begin_pass(target, mq::PassAction::Clear { color, depth: None, stencil: None });
            let [width, height] = [pass.size().width, pass.size().height].map(|side| side as i32);
            let [across, down] = [width, height].map(|side| (side + 2 * MARGIN) as f32);
            // OpenGL counts rows upward. A target is drawn upside down, so that it is stored top row first.
            let y = if target.is_some() { 1.0 } else { -1.0 };
            let to_clip = [2.0 / across, 2.0 * y / down, -width as f32 / across, -height as f32 * y / down];
            self.gl.apply_viewport(-MARGIN, -MARGIN, across as i32, down as i32);
            for mesh in pass.meshes() {
                let (pipeline, texture) = (self.pipeline(mesh.blending), self.texture(&mesh, textures));
                let PixelRect { x, y, width: columns, height: rows } = mesh.scissor;
                let y = if target.is_some() { y } else { pass.size().height - y - rows };
                self.gl.apply_pipeline(&pipeline);
                self.gl.apply_scissor_rect(x as i32, y as i32, columns as i32, rows as i32);
                self.gl.apply_bindings_from_slice(&[corners], order, &[texture]);
                self.gl.apply_uniforms(mq::UniformsSource::table(&[to_clip, [mesh.premultiplies.into(); 4]]));
                self.gl.draw(mesh.corners.start as i32, mesh.corners.len() as i32, 1);
            }
            self.gl.end_render_pass();
        }
        self.gl.delete_buffer(corners);
        self.gl.delete_buffer(order);
        Ok(())
    }
}
