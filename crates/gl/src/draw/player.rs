use glow::HasContext;
use sprigg_grid::PixelRect;
use sprigg_material::{Depth, Mipmaps, Sampling, State};
use sprigg_render::backend::{Batch, Content, Uniform};
use sprigg_render::device::{Blending, Frame, FramePass, Textures};
use sprigg_render::{RenderError, Texture, Value};
use sprigg_shader::{Aim, Geometry};

use super::{FRAMES_UNIT, IMAGE_UNIT, INDEX_UNIT, PAGE_UNITS};
use crate::context::Gl;
use crate::objects::{Objects, Shader};
use crate::state;
use crate::texture::GlTexture;

/// The attributes that only a layer gives.
const LAYER_ATTRIBUTES: [u32; 2] = [5, 6];

pub(crate) fn play(
    gl: &Gl,
    objects: &mut Objects,
    textures: &mut Textures<GlTexture>,
    screen: Option<glow::Framebuffer>,
    frame: &Frame<'_>,
) -> Result<(), RenderError> {
    for pass in frame.passes().filter(|pass| pass.batches().any(|it| it.state.depth != Depth::Disabled)) {
        pass.target().map(|target| textures[target].give_depth(gl)).transpose()?;
    }
    for pass in frame.passes().filter(|pass| pass.batches().any(|it| pass.spans(&it).is_some())) {
        GlTexture::reserve(gl, &mut objects.backdrop, pass.size())?;
    }
    state::reset_transfers(gl);
    frame.upload(|upload| objects.buffers.upload(gl, upload))?;
    objects.buffers.frames.bind(gl, FRAMES_UNIT);
    for pass in frame.passes() {
        let framebuffer = pass.target().map(|target| textures[target].draw_into()).transpose()?.or(screen);
        // SAFETY: only sets state. A colour is four floats, and a depth is one.
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            if let Some(color) = pass.clear() {
                gl.depth_mask(true);
                gl.clear_buffer_f32_slice(glow::COLOR, 0, &color.to_floats());
                gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[1.0]);
            }
        }
        let (aim, last) = (Aim::new(&pass, gl.max_viewport_side), Last::default());
        let mut player = Player { gl, objects, textures, frame, pass: &pass, framebuffer, aim, last };
        pass.batches().try_for_each(|batch| player.draw(&batch))?;
    }
    Ok(())
}

struct Player<'a, 'f> {
    gl: &'a Gl,
    objects: &'a mut Objects,
    textures: &'a mut Textures<GlTexture>,
    frame: &'a Frame<'f>,
    pass: &'a FramePass<'f>,
    framebuffer: Option<glow::Framebuffer>,
    aim: Aim<'f>,
    last: Last,
}

/// What the previous batch of this pass set, so that it is not set again.
#[derive(Default)]
struct Last {
    state: Option<(State, Blending)>,
    scissor: Option<PixelRect>,
    program: Option<glow::Program>,
}

fn changes<T: Copy + PartialEq>(last: &mut Option<T>, next: T) -> bool {
    last.replace(next) != Some(next)
}

impl<'f> Player<'_, 'f> {
    fn draw(&mut self, batch: &Batch<'f>) -> Result<(), RenderError> {
        let Objects { shaders, samplers, buffers, built_ins, uploader, backdrop, .. } = &mut *self.objects;
        let (gl, geometry, size) = (self.gl, Geometry::of(batch), self.pass.size());
        if changes(&mut self.last.state, (batch.state, batch.blending())) {
            state::set_fixed(gl, batch.state, batch.blending());
        }
        if changes(&mut self.last.scissor, batch.pixels(size)) {
            state::set_scissor(gl, batch.pixels(size), size);
        }
        let (program, own, locations) =
            match self.frame.shader_of(batch).map(|handle| shaders.get(handle)).transpose()? {
                Some(Shader::Material(program, locations)) => (&**program, None, Some(locations)),
                Some(Shader::Effect(own, locations)) => (&own.program, Some(&**own), Some(locations)),
                None => {
                    let own = built_ins.get(gl, geometry.program, batch)?;
                    (&own.program, Some(own), None)
                }
            };
        // SAFETY: glow works out the count from the slice's length, and nothing else involves our memory.
        unsafe {
            if changes(&mut self.last.program, program.name()) {
                let [x, y, width, height] = self.aim.viewport(batch);
                gl.use_program(Some(program.name()));
                gl.viewport(x, y, width, height);
            }
            if let Some((own, values)) = own.zip(self.aim.values(batch)) {
                gl.uniform_4_u32_slice(own.values.as_ref(), bytemuck::cast_slice(&[values]));
            }
        }

        let mut units = 1_u32 << IMAGE_UNIT;
        let mut bind = |(texture, sampling): (&Texture, Sampling), unit| {
            self.textures[texture].bind(gl, unit, sampling.mipmaps != Mipmaps::None);
            units |= 1 << unit;
            samplers.bind(gl, unit, sampling)
        };
        batch.image().map(|image| bind(image, IMAGE_UNIT)).transpose()?;
        if batch.is_paged() {
            // WebGL looks at every unit that a program could read, so none may keep another draw's texture.
            let pages = batch.pages().skip(1).chain(batch.image().into_iter().cycle());
            pages.zip(PAGE_UNITS).try_for_each(|(page, unit)| bind(page, unit))?;
        }
        // Every value is sent for every draw, so that none is inherited from another.
        for uniform @ Uniform { parameter, value, .. } in batch.uniforms() {
            match (locations.and_then(|it| it.get(*parameter)), value, uniform.image()) {
                (Some(location), Value::Literal(literal), _) => uploader.set(gl, Some(location), literal),
                (Some(location), Value::Image(binding), Some(image)) => {
                    bind(image, binding.unit)?;
                    // SAFETY: no memory of ours is involved.
                    unsafe { gl.uniform_1_i32(Some(location), binding.unit as i32) };
                }
                _ => {}
            }
        }

        let copy =
            if let Content::Layer(layer) = &batch.content { Some(self.frame.copy_of(layer)) } else { None };
        if let Content::Tiles(_) = batch.content {
            samplers.unbind(gl, INDEX_UNIT);
            buffers.chunks.bind(gl, INDEX_UNIT);
        } else if let Some(rows) = own.and_then(|own| own.rows.as_ref()) {
            // An effect needs a unit for the table even with no layer, since samplers of two types may not share one.
            let unit = units.trailing_ones();
            samplers.unbind(gl, unit);
            // SAFETY: no memory of ours is involved.
            unsafe { gl.uniform_1_i32(Some(rows), unit as i32) };
            match copy {
                Some(copy) => buffers.layer(gl, copy)?.rows.bind(gl, unit),
                None => stand_aside(gl, unit),
            }
        }
        let instances = self.frame.list().instances();
        let Some((spans, backdrop)) = self.pass.spans(batch).zip(backdrop.as_mut()) else {
            buffers.draw(gl, geometry, instances, copy);
            return Ok(());
        };
        backdrop.bind(gl, INDEX_UNIT, false);
        samplers.bind(gl, INDEX_UNIT, Sampling::CRISP)?;
        for (span, rect) in spans {
            backdrop.take_from(gl, self.framebuffer, rect);
            buffers.draw(gl, geometry.part(&span), instances, None);
        }
        Ok(())
    }
}

/// For an effect on ordinary sprites. It reads nothing of a layer's, but WebGL refuses the draw unless the
/// table's unit and the layer's attributes hold nothing of another type.
fn stand_aside(gl: &Gl, unit: u32) {
    // SAFETY: no memory of ours is involved.
    unsafe {
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(glow::TEXTURE_2D, None);
        for location in LAYER_ATTRIBUTES {
            gl.vertex_attrib_4_u32(location, 0, 0, 0, 0);
        }
    }
}
