use std::ffi::{CStr, c_void};
use std::fmt;

use glow::HasContext;
use sprigg_grid::PixelSize;
use sprigg_material::{Mipmaps, Sampling};
use sprigg_pixels::Image;
use sprigg_render::backend::{Batch, Pool, Recording};
use sprigg_render::{Backend, BackendId, DrawList, FrameStats, Output, RenderError, Target, Texture};

use crate::context::{Context, Gl};
use crate::frame_table::FrameTexture;
use crate::sampler::Samplers;
use crate::sprites::{FRAMES_UNIT, IMAGE_UNIT, SpritePipeline};
use crate::state;
use crate::texture::GlTexture;

/// The OpenGL [`Backend`]. Dropping it frees every object that it made.
pub struct GlBackend {
    id: BackendId,
    context: Context,
    objects: Option<Objects>,
    screen_size: Option<PixelSize>,
}

struct Objects {
    textures: Pool<GlTexture>,
    samplers: Samplers,
    frames: FrameTexture,
    sprites: SpritePipeline,
}

impl GlBackend {
    /// Starts on the current context, given the function that finds its entry points.
    ///
    /// # Errors
    /// If no context is current, or it is older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    /// `loader` gives the current context's functions, or null. That context must be current
    /// whenever the backend is used or dropped (see [`set_activator`](Self::set_activator)), and
    /// nothing else may delete or change the backend's objects.
    pub unsafe fn from_loader(loader: impl FnMut(&CStr) -> *const c_void) -> Result<Self, RenderError> {
        // SAFETY: the caller's promise.
        let mut context = unsafe { Context::load(loader) }?;
        let gl = context.enter()?;
        let (sprites, frames) = (SpritePipeline::new(gl)?, FrameTexture::new(gl)?);
        let objects = Objects { textures: Pool::new(), samplers: Samplers::default(), frames, sprites };
        Ok(Self { id: BackendId::unique(), context, objects: Some(objects), screen_size: None })
    }

    /// Gives the backend a way to make its context current, which it calls before any work.
    ///
    /// Use it when a thread has several contexts. The closure is dropped after the backend's
    /// objects are freed, so it may own the context.
    pub fn set_activator(&mut self, activate: impl FnMut() -> Result<(), String> + 'static) {
        self.context.set_activator(Box::new(activate));
    }

    /// Says how large the default framebuffer is. Until then, there is no [`Output::Screen`].
    pub fn set_screen_size(&mut self, size: PixelSize) {
        self.screen_size = Some(size);
    }

    fn enter(&mut self) -> Result<(&Gl, &mut Objects), RenderError> {
        let objects = self.objects.as_mut().ok_or(RenderError::ShutDown)?;
        let gl = self.context.enter()?;
        objects.collect(gl);
        Ok((gl, objects))
    }
}

impl Objects {
    fn collect(&mut self, gl: &Gl) {
        self.textures.collect().for_each(|texture| texture.delete(gl));
    }

    fn draw(
        &mut self,
        gl: &Gl,
        recording: Recording<'_>,
        size: PixelSize,
    ) -> Result<FrameStats, RenderError> {
        let mut stats = FrameStats::default();
        stats.uploaded_bytes = self.frames.update(gl, recording)? + size_of_val(recording.instances());
        self.sprites.upload(gl, recording.instances());
        self.frames.bind(gl, FRAMES_UNIT);
        for pass in recording.passes() {
            if let Some(color) = pass.clear() {
                // SAFETY: a colour is four floats.
                unsafe { gl.clear_buffer_f32_slice(glow::COLOR, 0, &color.premultiply().to_floats()) };
            }
            self.sprites.begin(gl, &pass);
            for batch in pass.batches() {
                let Batch::Sprites(batch) = batch else { continue };
                let sampling = batch.texture.sampling();
                let texture = self.textures.get_mut(batch.texture.handle())?;
                texture.bind(gl, IMAGE_UNIT, sampling.mipmaps != Mipmaps::None);
                self.samplers.bind(gl, IMAGE_UNIT, sampling)?;
                self.sprites.draw(gl, &batch, size)?;
                stats.draw_calls += 1;
                stats.sprites += batch.instances.len();
            }
        }
        Ok(stats)
    }
}

impl Backend for GlBackend {
    fn id(&self) -> BackendId {
        self.id
    }

    fn max_texture_side(&self) -> u32 {
        self.context.max_texture_side()
    }

    fn create_texture(&mut self, image: &Image, sampling: Sampling) -> Result<Texture, RenderError> {
        let (gl, objects) = self.enter()?;
        let handle = objects.textures.insert(GlTexture::from_image(gl, image)?);
        Ok(Texture::from_handle(handle, image.size(), sampling))
    }

    fn create_target(&mut self, size: PixelSize, sampling: Sampling) -> Result<Target, RenderError> {
        let (gl, objects) = self.enter()?;
        let handle = objects.textures.insert(GlTexture::target(gl, size)?);
        Ok(Target::from_texture(Texture::from_handle(handle, size, sampling)))
    }

    fn read_texture(&mut self, texture: &Texture) -> Result<Image, RenderError> {
        let (gl, objects) = self.enter()?;
        objects.textures.get(texture.handle())?.read(gl)
    }

    fn draw(&mut self, list: &DrawList, output: Output<'_>) -> Result<FrameStats, RenderError> {
        let screen_size = self.screen_size;
        let (gl, objects) = self.enter()?;
        let (framebuffer, size) = match output {
            Output::Screen => (None, screen_size.ok_or(RenderError::NoScreen)?),
            Output::Target(target) => {
                let texture = objects.textures.get_mut(target.texture().handle())?;
                (Some(texture.draw_into()?), texture.size())
            }
        };
        if size.is_empty() {
            return Ok(FrameStats::default());
        }
        state::reset_drawing(gl);
        // SAFETY: only sets state.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            gl.viewport(0, 0, size.width as i32, size.height as i32);
        }
        objects.draw(gl, Recording::new(list), size)
    }
}

impl Drop for GlBackend {
    fn drop(&mut self) {
        // A context that cannot be made current takes its objects with it.
        if let (Some(mut objects), Ok(gl)) = (self.objects.take(), self.context.enter()) {
            objects.textures.drain().for_each(|texture| texture.delete(gl));
            objects.samplers.delete(gl);
            objects.frames.delete(gl);
            objects.sprites.delete(gl);
        }
    }
}

impl fmt::Debug for GlBackend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GlBackend").field("screen_size", &self.screen_size).finish_non_exhaustive()
    }
}
