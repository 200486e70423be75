use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_material::{MaterialRecipe, ProgramRecipe, ShaderSource};
use sprigg_pixels::Image;
use sprigg_render::RenderError;
use sprigg_render::backend::{EffectInputs, Handle, Shaders, Tier};
use sprigg_render::device::{Device, Frame, Reading, Textures};

use crate::gpu::Gpu;
use crate::player::{Player, Screen};
use crate::shader::{self, Bindings};
use crate::texture::{COLOR_FORMAT, GpuTexture};

#[derive(Debug)]
pub struct WgpuDevice {
    pub(crate) gpu: Gpu,
    pub(crate) player: Player,
    pub(crate) screen_size: Option<PixelSize>,
    /// There is none while the screen has no pixels.
    pub(crate) screen: Option<Screen>,
}

impl Device for WgpuDevice {
    type Texture = GpuTexture;

    fn max_texture_side(&self) -> u32 {
        self.gpu.limits.max_texture_dimension_2d
    }

    fn screen_size(&self) -> Option<PixelSize> {
        self.screen_size
    }

    fn create_texture(&mut self, image: &Image) -> Result<GpuTexture, RenderError> {
        let mut texture = self.create_target(image.size())?;
        texture.paste(&self.gpu, PixelPoint::ZERO, image);
        // The queue keeps a copy of the pixels until it is next given work, which may be a whole load away.
        self.gpu.queue.submit([]);
        Ok(texture)
    }

    fn write_texture(
        &mut self,
        texture: &mut GpuTexture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        texture.paste(&self.gpu, at, image);
        Ok(())
    }

    fn draw(&mut self, frame: &Frame<'_>, textures: &mut Textures<GpuTexture>) -> Result<(), RenderError> {
        let is_blank = frame.is_for_screen() && frame.passes().all(|pass| pass.target().is_some());
        if let Some(screen) = self.screen.as_mut().filter(|_| is_blank) {
            Player::blank(&self.gpu, screen);
        }
        self.player.play(&self.gpu, frame, textures, self.screen.as_mut())
    }

    fn free_texture(&mut self, _: GpuTexture) {
        self.player.groups.clear();
    }

    fn create_target(&mut self, size: PixelSize) -> Result<GpuTexture, RenderError> {
        GpuTexture::new(&self.gpu, size, COLOR_FORMAT)
    }

    fn read_texture(&mut self, texture: &GpuTexture) -> Reading {
        let reading = texture.read(&self.gpu);
        Box::pin(async move { reading?.await })
    }

    fn wait(&mut self) {
        // A reading reports a lost device itself.
        _ = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
    }

    fn copy_texture(&mut self, texture: &GpuTexture) -> Result<GpuTexture, RenderError> {
        texture.copy(&self.gpu)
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

impl Shaders for WgpuDevice {
    fn check_material(&self, recipe: &MaterialRecipe) -> Result<(), RenderError> {
        Bindings::read(recipe).map(drop)
    }

    /// A program's GLSL is of no use here: each material brings its own WGSL.
    fn create_program(&mut self, _: &ProgramRecipe) -> Result<Handle, RenderError> {
        Ok(self.player.library.programs.insert(()))
    }

    fn create_material(&mut self, program: &Handle, recipe: &MaterialRecipe) -> Result<Handle, RenderError> {
        self.player.library.programs.get(program)?;
        Ok(self.player.library.shaders.insert(shader::material(&self.gpu, recipe)?))
    }

    fn create_effect(&mut self, source: &ShaderSource) -> Result<(Handle, EffectInputs), RenderError> {
        let (effect, inputs) = shader::effect(&self.gpu, source)?;
        Ok((self.player.library.shaders.insert(effect), inputs))
    }

    fn check_handle(&self, shader: &Handle) -> Result<(), RenderError> {
        self.player.library.shaders.get(shader).map(drop)
    }
}
