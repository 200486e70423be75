use std::fmt;
use std::rc::Rc;

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_material::{MaterialRecipe, ProgramRecipe, ShaderSource};
use sprigg_pixels::Image;
use sprigg_render::RenderError;
use sprigg_render::backend::{EffectInputs, Handle, Shaders, Tier};
use sprigg_render::device::{Device, Frame, Reading, Textures};
use sprigg_shader::{BuiltIn, Stage};

use crate::context::{Context, Gl};
use crate::draw::{self, OwnProgram};
use crate::objects::{Objects, Shader};
use crate::shader::{Bindings, GlProgram, Locations, bind_material};
use crate::state;
use crate::texture::GlTexture;

pub struct GlDevice {
    pub(crate) context: Context,
    /// `None` once shut down.
    pub(crate) objects: Option<Objects>,
    pub(crate) screen: Screen,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Screen {
    pub(crate) size: Option<PixelSize>,
    pub(crate) framebuffer: Option<glow::Framebuffer>,
}

impl GlDevice {
    pub(crate) fn new(mut context: Context) -> Result<Self, RenderError> {
        let gl = context.enter()?;
        let objects = Objects::new(gl);
        state::leave_bindings(gl, 0);
        Ok(Self { context, objects: Some(objects?), screen: Screen::default() })
    }

    pub(crate) fn objects(&self) -> Result<&Objects, RenderError> {
        self.objects.as_ref().ok_or(RenderError::ShutDown)
    }

    pub(crate) fn shut_down(&mut self) {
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

impl Device for GlDevice {
    type Texture = GlTexture;

    fn max_texture_side(&self) -> u32 {
        self.context.max_texture_side()
    }

    fn screen_size(&self) -> Option<PixelSize> {
        self.screen.size
    }

    fn create_texture(&mut self, image: &Image) -> Result<GlTexture, RenderError> {
        self.with(|gl, _| GlTexture::from_image(gl, image))
    }

    fn write_texture(
        &mut self,
        texture: &mut GlTexture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        self.with(|gl, _| {
            texture.write(gl, at, image.clone());
            Ok(())
        })
    }

    fn draw(&mut self, frame: &Frame<'_>, textures: &mut Textures<GlTexture>) -> Result<(), RenderError> {
        let screen = self.screen.framebuffer;
        self.with_drawing(|gl, objects| draw::play(gl, objects, textures, screen, frame))
    }

    fn free_texture(&mut self, texture: GlTexture) {
        _ = self.context.enter().map(|gl| texture.delete(gl));
    }

    fn create_target(&mut self, size: PixelSize) -> Result<GlTexture, RenderError> {
        self.with_drawing(|gl, _| GlTexture::target(gl, size))
    }

    fn read_texture(&mut self, texture: &GlTexture) -> Reading {
        Box::pin(std::future::ready(self.with(|gl, _| texture.read(gl))))
    }

    fn copy_texture(&mut self, texture: &GlTexture) -> Result<GlTexture, RenderError> {
        self.with(|gl, _| texture.copy(gl))
    }

    fn tier(&self) -> Tier {
        Tier::Uploads
    }

    fn shaders(&self) -> Option<&dyn Shaders> {
        Some(self)
    }

    fn shaders_mut(&mut self) -> Option<&mut dyn Shaders> {
        Some(self)
    }
}

impl Shaders for GlDevice {
    fn check_material(&self, recipe: &MaterialRecipe) -> Result<(), RenderError> {
        Bindings::read(recipe).map(drop)
    }

    fn create_program(&mut self, recipe: &ProgramRecipe) -> Result<Handle, RenderError> {
        self.with(|gl, objects| {
            let [vertex, fragment] =
                [&recipe.vertex, &recipe.fragment].map(|it| Stage::new(gl.embedded, "", it));
            Ok(objects.programs.insert(Rc::new(GlProgram::link(gl, vertex, fragment)?)))
        })
    }

    fn create_material(&mut self, program: &Handle, recipe: &MaterialRecipe) -> Result<Handle, RenderError> {
        self.with(|gl, objects| {
            let linked = objects.programs.get(program)?;
            Ok(objects.shaders.insert(Shader::Material(linked.clone(), bind_material(gl, linked, recipe)?)))
        })
    }

    fn create_effect(&mut self, source: &ShaderSource) -> Result<(Handle, EffectInputs), RenderError> {
        self.with(|gl, objects| {
            let effect = OwnProgram::link(
                gl,
                BuiltIn::LayerEffect.vertex(gl.embedded),
                BuiltIn::effect(gl.embedded, source),
            )?;
            let inputs = match effect.program.glsl.effect_inputs() {
                Ok(inputs) => inputs,
                Err(error) => {
                    effect.program.delete(gl);
                    return Err(error);
                }
            };
            let locations =
                Locations::of(gl, &effect.program, inputs.parameters.iter().map(|it| (it, &*it.key)));
            Ok((objects.shaders.insert(Shader::Effect(Box::new(effect), locations)), inputs))
        })
    }

    fn check_handle(&self, shader: &Handle) -> Result<(), RenderError> {
        self.objects()?.shaders.get(shader).map(drop)
    }
}

impl Drop for GlDevice {
    fn drop(&mut self) {
        self.shut_down();
    }
}

impl fmt::Debug for GlDevice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GlDevice").field("screen", &self.screen).finish_non_exhaustive()
    }
}
