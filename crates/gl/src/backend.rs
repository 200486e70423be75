use std::error::Error;
#[cfg(not(target_family = "wasm"))]
use std::ffi::{CStr, c_void};
use std::fmt;
use std::rc::Rc;

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_material::{MaterialRecipe, ProgramRecipe, Sampling, ShaderSource};
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::{Resource, check_patch};
use sprigg_render::{
    Backend, BackendId, DrawList, Effect, FrameStats, Material, Output, Program, RenderError, Target, Texture,
};

use crate::context::{Context, Gl};
use crate::draw::{self, BuiltIn};
use crate::objects::{Objects, Shader};
use crate::shader::{Bindings, GlProgram, Reflection, Stage, bind_effect, bind_material};
use crate::state;
use crate::texture::GlTexture;

/// The OpenGL [`Backend`]. The crate's documentation says what state it leaves.
pub struct GlBackend {
    id: BackendId,
    pub(crate) context: Context,
    /// `None` once shut down.
    pub(crate) objects: Option<Objects>,
    screen: Screen,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Screen {
    pub(crate) size: Option<PixelSize>,
    pub(crate) framebuffer: Option<glow::Framebuffer>,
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
    #[cfg(not(target_family = "wasm"))]
    pub unsafe fn from_loader(loader: impl FnMut(&CStr) -> *const c_void) -> Result<Self, RenderError> {
        // SAFETY: the caller's promise.
        Self::new(unsafe { Context::load(loader) }?)
    }

    /// Starts on a glow context: owned, or shared with your own code through an `Rc` or an `Arc`.
    ///
    /// # Errors
    /// If the context is older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    /// The context is current now, and whenever the backend is used or dropped. Nothing else may delete or change
    /// the backend's objects.
    #[cfg(feature = "glow-0_18")]
    pub unsafe fn from_glow_0_18(
        gl: impl std::borrow::Borrow<glow::Context> + 'static,
    ) -> Result<Self, RenderError> {
        // SAFETY: the caller's promise.
        Self::new(unsafe { Context::new(Box::new(gl)) }?)
    }

    fn new(mut context: Context) -> Result<Self, RenderError> {
        let (gl, screen) = (context.enter()?, Screen::default());
        let objects = Objects::new(gl);
        state::leave_bindings(gl, 0);
        Ok(Self { id: BackendId::unique(), context, objects: Some(objects?), screen })
    }

    /// Gives the backend a way to make its context current, which it calls before any work.
    ///
    /// Use it when a thread has several contexts. The closure is dropped after the backend's
    /// objects are freed, so it may own the context.
    pub fn set_activator(
        &mut self,
        activate: impl FnMut() -> Result<(), Box<dyn Error + Send + Sync>> + 'static,
    ) {
        self.context.set_activator(Box::new(activate));
    }

    /// Says how large the screen is. Until then, there is no [`Output::Screen`].
    pub fn set_screen_size(&mut self, size: PixelSize) {
        self.screen.size = Some(size);
    }

    /// Makes a framebuffer of your own the screen, by its OpenGL name. `None` is the default framebuffer.
    #[cfg(not(target_family = "wasm"))]
    pub fn set_screen_framebuffer(&mut self, name: Option<std::num::NonZeroU32>) {
        self.screen.framebuffer = name.map(glow::NativeFramebuffer);
    }

    /// The uniforms and attributes that a program really reads.
    ///
    /// # Errors
    /// If the program is another backend's, or this one has been shut down.
    pub fn reflect(&self, program: &Program) -> Result<&Reflection, RenderError> {
        Ok(&self.objects.as_ref().ok_or(RenderError::ShutDown)?.programs.get(program.handle())?.reflection)
    }

    /// Frees every object that the backend made, held or not, as dropping it does.
    ///
    /// Call it before you destroy the context, if the backend will outlive that. Handles can still
    /// be inspected and dropped; anything else gives [`RenderError::ShutDown`].
    pub fn shut_down(&mut self) {
        // A context that cannot be made current takes its objects with it.
        if let Some(objects) = self.objects.take()
            && let Ok(gl) = self.context.enter()
        {
            objects.delete(gl);
        }
    }

    /// Runs `work` with the context current, and tidies up on both sides of it.
    fn with<T>(
        &mut self,
        work: impl FnOnce(&Gl, &mut Objects) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let objects = self.objects.as_mut().ok_or(RenderError::ShutDown)?;
        let gl = self.context.enter()?;
        objects.collect(gl);
        let result = work(gl, objects);
        state::leave_bindings(gl, objects.samplers.take_units());
        result
    }

    /// The same, for work that draws or clears.
    fn with_drawing<T>(
        &mut self,
        work: impl FnOnce(&Gl, &mut Objects) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let screen = self.screen;
        self.with(|gl, objects| {
            state::reset_drawing(gl);
            let result = work(gl, objects);
            state::leave_drawing(gl, screen);
            result
        })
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
        let handle =
            self.with(|gl, objects| Ok(objects.textures.insert(GlTexture::from_image(gl, image)?)))?;
        Ok(handle.into_texture(image.size(), sampling))
    }

    fn update_texture(
        &mut self,
        texture: &mut Texture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        self.with(|gl, Objects { textures, .. }| {
            let old = textures.get(texture.handle())?;
            check_patch(old.size(), at, image.size())?;
            if !texture.handle().is_unique() {
                let copy = old.copy(gl)?;
                textures.insert(copy).replace_in(texture);
            }
            Ok(())
        })?;
        self.write_texture(texture, at, image)
    }

    fn write_texture(&mut self, texture: &Texture, at: PixelPoint, image: &Image) -> Result<(), RenderError> {
        self.with(|gl, objects| {
            let held = objects.textures.get_mut(texture.handle())?;
            check_patch(held.size(), at, image.size())?;
            let mut patch = image.clone();
            if texture.is_premultiplied() {
                patch.map_pixels(Color::premultiply);
            }
            held.write(gl, at, patch);
            Ok(())
        })
    }

    fn create_target(&mut self, size: PixelSize, sampling: Sampling) -> Result<Target, RenderError> {
        let handle =
            self.with_drawing(|gl, objects| Ok(objects.textures.insert(GlTexture::target(gl, size)?)))?;
        Ok(handle.into_target(size, sampling))
    }

    fn read_texture(&mut self, texture: &Texture) -> Result<Image, RenderError> {
        let mut image = self.with(|gl, objects| objects.textures.get(texture.handle())?.read(gl))?;
        if texture.is_premultiplied() {
            image.map_pixels(Color::unpremultiply);
        }
        Ok(image)
    }

    fn has_shaders(&self) -> bool {
        true
    }

    fn check_material(&self, recipe: &MaterialRecipe) -> Result<(), RenderError> {
        Bindings::read(recipe).map(drop)
    }

    fn create_program(&mut self, recipe: &ProgramRecipe) -> Result<Program, RenderError> {
        self.with(|gl, objects| {
            let program = GlProgram::link(
                gl,
                Stage::new(gl.embedded, "", &recipe.vertex),
                Stage::new(gl.embedded, "", &recipe.fragment),
            )?;
            Ok(objects.programs.insert(Rc::new(program)).into_program())
        })
    }

    fn create_material(
        &mut self,
        program: &Program,
        recipe: &MaterialRecipe,
    ) -> Result<Material, RenderError> {
        self.with(|gl, objects| {
            let linked = objects.programs.get(program.handle())?;
            let shader = Shader::Material(linked.clone(), bind_material(gl, linked, recipe)?);
            Ok(objects.shaders.insert(shader).into_material(program, recipe))
        })
    }

    fn create_effect(&mut self, source: &ShaderSource) -> Result<Effect, RenderError> {
        self.with(|gl, objects| {
            let effect = BuiltIn::effect(gl, source)?;
            match bind_effect(gl, &effect.program) {
                Ok((parameters, locations)) => {
                    let handle = objects.shaders.insert(Shader::Effect(Box::new(effect), locations));
                    Ok(handle.into_effect(source, parameters))
                }
                Err(error) => {
                    effect.program.delete(gl);
                    Err(error)
                }
            }
        })
    }

    fn draw(&mut self, list: &DrawList, output: Output<'_>) -> Result<FrameStats, RenderError> {
        let screen = self.screen;
        self.with_drawing(|gl, objects| draw::play(gl, objects, screen, list, output))
    }
}

impl Drop for GlBackend {
    fn drop(&mut self) {
        self.shut_down();
    }
}

impl fmt::Debug for GlBackend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GlBackend")
            .field("id", &self.id)
            .field("screen", &self.screen)
            .finish_non_exhaustive()
    }
}
