use glow::HasContext;
use sprigg_grid::PixelSize;
use sprigg_material::{Depth, Filter, Mipmaps, Sampling, State, Topology};
use sprigg_render::backend::{
    Batch, Content, Instance, LayerSprites, Pool, RecordedPass, Recording, Resource, Uniform,
};
use sprigg_render::{DrawList, FrameStats, Output, RenderError, Scissor, Texture, Value};

use super::{BuiltIn, BuiltIns, FRAMES_UNIT, IMAGE_UNIT, INDEX_UNIT, Layers, Streams, TileIndex, viewport};
use crate::backend::Screen;
use crate::context::Gl;
use crate::objects::{Objects, Shader};
use crate::sampler::Samplers;
use crate::shader::{Locations, Uploader};
use crate::state;
use crate::texture::GlTexture;

pub(crate) fn play(
    gl: &Gl,
    objects: &mut Objects,
    screen: Screen,
    list: &DrawList,
    output: Output<'_>,
) -> Result<FrameStats, RenderError> {
    let Objects {
        textures, shaders, samplers, frames, streams, tile_index, layers, built_ins, uploader, ..
    } = objects;
    let glyph_bytes = textures.mirror(
        list,
        |page| GlTexture::from_image(gl, page),
        |copy, at, patch| copy.write(gl, at, patch),
    )?;
    let recording = Recording::open(list, output, |output, batch| {
        let target = output.target().map(|target| textures.get_mut(target.texture().handle())).transpose()?;
        let Some(batch) = batch else {
            return target.map_or(screen.size.map(drop).ok_or(RenderError::NoScreen), |target| {
                target.draw_into().map(drop)
            });
        };
        if let Some(target) = target.filter(|_| batch.state.depth != Depth::Disabled) {
            target.give_depth(gl)?;
        }
        batch.shader().map(|handle| shaders.get(handle)).transpose()?;
        batch.textures().try_for_each(|texture| textures.get(texture.handle()).map(drop))
    })?;

    let mut stats = FrameStats::default();
    stats.uploaded_bytes = glyph_bytes
        + frames.update(gl, recording, FRAMES_UNIT)?
        + streams.upload(gl, recording)?
        + tile_index.update(gl, recording)?;
    let mut player = Player {
        gl,
        textures,
        shaders,
        samplers,
        streams,
        instances: recording.instances(),
        tile_index,
        layers,
        built_ins,
        uploader,
        last: Last::default(),
    };
    for pass in recording.passes() {
        let size = player.begin(&pass, screen)?;
        for batch in pass.batches().filter(|_| !size.is_empty()) {
            stats.uploaded_bytes += player.draw(&pass, &batch, size)?;
            stats.count(&batch);
        }
    }
    Ok(stats)
}

struct Player<'a> {
    gl: &'a Gl,
    textures: &'a mut Pool<GlTexture>,
    shaders: &'a Pool<Shader>,
    samplers: &'a mut Samplers,
    streams: &'a mut Streams,
    instances: &'a [Instance],
    tile_index: &'a TileIndex,
    layers: &'a mut Layers,
    built_ins: &'a BuiltIns,
    uploader: &'a mut Uploader,
    last: Last<'a>,
}

/// What the previous batch of this pass set, so that it is not set again.
#[derive(Default)]
struct Last<'a> {
    state: Option<(State, bool)>,
    scissor: Option<Scissor>,
    program: Option<(glow::Program, &'a [f32; 16], f32)>,
}

impl<'a> Player<'a> {
    /// Binds and clears the pass's output, and gives its size.
    fn begin(&mut self, pass: &RecordedPass<'_>, screen: Screen) -> Result<PixelSize, RenderError> {
        let gl = self.gl;
        let (framebuffer, size) = match pass.output().target() {
            None => (screen.framebuffer, screen.size.unwrap_or_default()),
            Some(target) => {
                let texture = self.textures.get_mut(target.texture().handle())?;
                (Some(texture.draw_into()?), texture.size())
            }
        };
        self.last = Last::default();
        // SAFETY: only sets state. A colour is four floats, and a depth is one.
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            if let Some(color) = pass.clear().filter(|_| !size.is_empty()) {
                gl.depth_mask(true);
                gl.clear_buffer_f32_slice(glow::COLOR, 0, &color.premultiply().to_floats());
                gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[1.0]);
            }
        }
        state::set_scissor(gl, None, size);
        Ok(size)
    }

    /// Gives the number of bytes that it had to send first.
    fn draw(
        &mut self,
        pass: &RecordedPass<'_>,
        batch: &Batch<'a>,
        size: PixelSize,
    ) -> Result<usize, RenderError> {
        let gl = self.gl;
        if self.last.state.replace((batch.state, batch.premultiplied))
            != Some((batch.state, batch.premultiplied))
        {
            state::set_fixed(gl, batch.state, batch.premultiplied);
        }
        if std::mem::replace(&mut self.last.scissor, batch.scissor) != batch.scissor {
            state::set_scissor(gl, batch.scissor, size);
        }
        match (&batch.content, batch.shader().map(|handle| self.shaders.get(handle)).transpose()?) {
            (Content::Sprites(sprites) | Content::Layer(LayerSprites { sprites, .. }), shader) => {
                let program = match shader {
                    Some(Shader::Effect(effect, _)) => effect,
                    _ if matches!(batch.content, Content::Layer(_)) => &self.built_ins.layers,
                    _ if sprites.triangles > 0 => &self.built_ins.silhouettes,
                    _ => &self.built_ins.sprites,
                };
                self.use_built_in(program, pass, sprites.view, batch.nudge, size);
                // SAFETY: no memory of ours is involved.
                unsafe {
                    gl.uniform_2_f32(
                        program.uniforms.alpha.as_ref(),
                        sprites.alpha,
                        batch.premultiplied.into(),
                    );
                }
                self.bind_image(program, sprites.texture, sprites.sampling)?;
                if let (Some(effect), Some(Shader::Effect(_, locations))) = (&sprites.effect, shader) {
                    self.set_uniforms(locations, effect.uniforms)?;
                }
                if let Some(unit) = Layers::choose_unit(gl, program, sprites) {
                    self.samplers.unbind(gl, unit);
                    if let Content::Layer(layer) = &batch.content {
                        return self.layers.draw(gl, program, layer, unit);
                    }
                    Layers::stand_aside(gl, unit);
                }
                self.streams.draw_instances(gl, sprites, self.instances);
            }
            (Content::Tiles(tiles), _) => {
                let program = &self.built_ins.tiles;
                self.use_built_in(&program.built_in, pass, tiles.view, batch.nudge, size);
                program.set(gl, tiles, batch.premultiplied);
                self.bind_image(&program.built_in, tiles.texture, tiles.sampling)?;
                self.samplers.unbind(gl, INDEX_UNIT);
                self.tile_index.draw(gl, tiles);
            }
            (Content::Triangles(triangles), _) => {
                let program = if triangles.texture.is_some() {
                    &self.built_ins.textured
                } else {
                    &self.built_ins.solid
                };
                self.use_built_in(program, pass, triangles.view, batch.nudge, size);
                if let Some((texture, sampling)) = triangles.texture {
                    self.bind_image(program, texture, sampling)?;
                }
                self.streams.draw_vertices(gl, glow::TRIANGLES, &triangles.vertices);
            }
            (Content::Packet(packet), Some(Shader::Material(program, locations))) => {
                self.last.program = None;
                // SAFETY: no memory of ours is involved.
                unsafe { gl.use_program(Some(program.name())) };
                viewport::fit(gl, size);
                self.set_uniforms(locations, packet.uniforms)?;
                let is_strip = packet.material.recipe().topology() == Topology::TriangleStrip;
                self.streams.draw_vertices(
                    gl,
                    if is_strip { glow::TRIANGLE_STRIP } else { glow::TRIANGLES },
                    &packet.vertices,
                );
            }
            _ => {
                return Err(RenderError::Driver(
                    "this version of sprigg-gl cannot draw one of the batches".into(),
                ));
            }
        }
        Ok(0)
    }

    fn use_built_in(
        &mut self,
        built_in: &BuiltIn,
        pass: &RecordedPass<'_>,
        view: &'a [f32; 16],
        nudge: f32,
        size: PixelSize,
    ) {
        let (gl, wanted) = (self.gl, (built_in.program.name(), view, nudge));
        if self.last.program.replace(wanted) == Some(wanted) {
            return;
        }
        // SAFETY: no memory of ours is involved.
        unsafe { gl.use_program(Some(built_in.program.name())) };
        viewport::aim(gl, built_in, [pass.projection(), view], nudge, size);
    }

    /// Sends every value for every draw, so that none is inherited from another.
    fn set_uniforms(&mut self, locations: &Locations, uniforms: &[Uniform]) -> Result<(), RenderError> {
        for Uniform { parameter, value, .. } in uniforms {
            match (locations.get(*parameter), value) {
                (Some(location), Value::Literal(literal)) => {
                    self.uploader.set(self.gl, Some(location), literal);
                }
                (Some(location), Value::Image(image)) => {
                    self.bind(
                        &image.texture,
                        image.unit,
                        image.sampling.unwrap_or(image.texture.sampling()),
                    )?;
                    // SAFETY: no memory of ours is involved.
                    unsafe { self.gl.uniform_1_i32(Some(location), image.unit as i32) };
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn bind_image(
        &mut self,
        program: &BuiltIn,
        texture: &Texture,
        sampling: Sampling,
    ) -> Result<(), RenderError> {
        let [enlarged, reduced] = [sampling.magnification, sampling.minification]
            .map(|filter| f32::from(filter != Filter::Nearest));
        let (uniforms, size, has_mipmaps) =
            (&program.uniforms, texture.size(), sampling.mipmaps != Mipmaps::None);
        // SAFETY: no memory of ours is involved.
        unsafe {
            self.gl.uniform_2_f32(uniforms.image_size.as_ref(), size.width as f32, size.height as f32);
            self.gl.uniform_3_f32(uniforms.filters.as_ref(), enlarged, reduced, has_mipmaps.into());
        }
        self.bind(texture, IMAGE_UNIT, sampling)
    }

    fn bind(&mut self, texture: &Texture, unit: u32, sampling: Sampling) -> Result<(), RenderError> {
        self.textures.get_mut(texture.handle())?.bind(self.gl, unit, sampling.mipmaps != Mipmaps::None);
        self.samplers.bind(self.gl, unit, sampling)
    }
}
