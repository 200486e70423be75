//! The one implementation of [`Backend`].

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::task::{Context, Poll, Waker};

use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_material::{MaterialRecipe, Mipmaps, ProgramRecipe, Sampling, ShaderSource, Wrap};
use sprigg_pixels::{Color, Image};

use super::tables::Tables;
use super::{Ability, Device, Frame, Reading};
use crate::backend::{Batch, Content, Pool, Resource, Shaders, Tier, pixel_map};
use crate::{
    Backend, BackendId, DrawList, Effect, FrameStats, Material, Output, Program, RenderError, Target, Texture,
};

/// Makes a [`Backend`] of a [`Device`].
pub struct Renderer<D: Device> {
    id: BackendId,
    device: D,
    textures: Textures<D::Texture>,
    tables: Tables,
    is_shut_down: bool,
}

/// What a device keeps for each texture. Index it by any texture or target of the frame.
#[derive(Debug)]
pub struct Textures<T>(Pool<T>);

impl<T> Index<&Texture> for Textures<T> {
    type Output = T;

    fn index(&self, texture: &Texture) -> &T {
        self.0.get(texture.handle()).expect("a frame's textures have been checked")
    }
}

impl<T> IndexMut<&Texture> for Textures<T> {
    fn index_mut(&mut self, texture: &Texture) -> &mut T {
        self.0.get_mut(texture.handle()).expect("a frame's textures have been checked")
    }
}

/// Whatever holds a [`Renderer`] is a [`Backend`] too, so a backend can have a name and methods of its own.
pub trait AsRenderer {
    /// What it draws on.
    type Device: Device;

    /// The renderer.
    fn renderer(&self) -> &Renderer<Self::Device>;

    /// The renderer, to draw with.
    fn renderer_mut(&mut self) -> &mut Renderer<Self::Device>;
}

impl<D: Device> AsRenderer for Renderer<D> {
    type Device = D;

    fn renderer(&self) -> &Self {
        self
    }

    fn renderer_mut(&mut self) -> &mut Self {
        self
    }
}

impl<D: Device> Renderer<D> {
    /// A backend that holds nothing yet.
    pub fn new(device: D) -> Self {
        let (id, textures) = (BackendId::unique(), Textures(Pool::new()));
        Self { id, device, textures, tables: Tables::default(), is_shut_down: false }
    }

    /// The device.
    pub const fn device(&self) -> &D {
        &self.device
    }

    /// The device, to change.
    pub const fn device_mut(&mut self) -> &mut D {
        &mut self.device
    }

    /// How many textures and targets still have a handle.
    pub fn texture_count(&mut self) -> usize {
        self.collect();
        self.textures.0.count()
    }

    /// Frees every texture, held or not, as dropping it does. Later calls give [`RenderError::ShutDown`].
    pub fn shut_down(&mut self) {
        self.is_shut_down = true;
        self.textures.0.drain().for_each(|texture| self.device.free_texture(texture));
    }

    /// For a device that has lost all it held: gives the textures to make again, and has the tables sent afresh.
    #[doc(hidden)]
    pub fn start_again(&mut self) -> (&mut D, impl Iterator<Item = &mut D::Texture>) {
        self.tables.forget();
        (&mut self.device, self.textures.0.iter_mut())
    }

    fn collect(&mut self) {
        self.textures.0.collect().for_each(|texture| self.device.free_texture(texture));
    }

    fn ready(&mut self) -> Result<&mut Self, RenderError> {
        self.collect();
        if self.is_shut_down { Err(RenderError::ShutDown) } else { Ok(self) }
    }

    fn shaders(&mut self) -> Result<&mut dyn Shaders, RenderError> {
        self.ready()?.device.shaders_mut().ok_or(RenderError::NoShaders)
    }

    fn check_patch(&self, texture: &Texture, at: PixelPoint, patch: PixelSize) -> Result<(), RenderError> {
        self.textures.0.get(texture.handle())?;
        let (rect, texture) = (PixelRect::new(at.x, at.y, patch.width, patch.height), texture.size());
        if texture.contains(rect) { Ok(()) } else { Err(RenderError::OutsideTexture { rect, texture }) }
    }

    /// Refuses a list before any of it is drawn, or counts what it will draw.
    fn check(&self, list: &DrawList, output: Option<&Target>) -> Result<FrameStats, RenderError> {
        let is_ours = |texture: &Texture| self.textures.0.get(texture.handle()).map(drop);
        let mut stats =
            FrameStats { sprites: list.runs.culled, culled: list.runs.culled, ..FrameStats::default() };
        for (pass, runs) in list.passes_and_runs() {
            let target = pass.target.as_ref().or(output).map(Target::texture);
            let size = match target {
                Some(target) => is_ours(target).map(|()| target.size())?,
                None => self.device.screen_size().ok_or(RenderError::NoScreen)?,
            };
            for batch in runs.map(|run| list.batch(run)) {
                if target.is_some_and(|target| batch.images().any(|(it, _)| it.handle() == target.handle())) {
                    return Err(RenderError::Feedback);
                }
                if let Some(handle) = batch.shader() {
                    self.device.shaders().ok_or(RenderError::NoShaders)?.check_handle(handle)?;
                }
                if batch.portable().is_some() && self.device.tier() == Tier::Meshes {
                    return Err(RenderError::Lacks(Ability::Looks));
                }
                batch.images().try_for_each(|(texture, _)| is_ours(texture))?;
                if let Some(&ability) =
                    self.device.lacks().iter().find(|&&it| needs(&batch, &pass.projection, it))
                {
                    return Err(RenderError::Lacks(ability));
                }
                if !size.is_empty() {
                    stats.count(&batch);
                }
            }
        }
        Ok(stats)
    }

    fn play(&mut self, list: &DrawList, output: Option<&Target>) -> Result<usize, RenderError> {
        let Self { device, tables, textures, .. } = self;
        let (screen, uploaded_bytes) = (device.screen_size().unwrap_or_default(), &Cell::new(0));
        tables.frames.update(list);
        match device.tier() {
            Tier::Meshes => {
                let heeds_depth = !device.lacks().contains(&Ability::Perspective);
                tables.meshes.resolve(
                    list,
                    &tables.frames.quads,
                    output.map_or(screen, Target::size),
                    heeds_depth,
                );
            }
            Tier::Batches => {}
            Tier::Uploads => {
                tables.plan(list, device.max_texture_side())?;
                tables.compile(list, device.shaders_mut().ok_or(RenderError::NoShaders)?)?;
            }
        }
        device.draw(&Frame { list, output, screen, tables, uploaded_bytes }, textures)?;
        Ok(uploaded_bytes.get())
    }
}

fn needs(batch: &Batch<'_>, projection: &[f32; 16], ability: Ability) -> bool {
    let samples = |uses: fn(Sampling) -> bool| batch.images().any(|(_, sampling)| uses(sampling));
    match ability {
        Ability::Targets | Ability::ReadingBack | Ability::Looks => false,
        Ability::Mixing => batch.mode != sprigg_tilemap::LayerMode::Normal,
        Ability::Mipmaps => samples(|it| it.mipmaps != Mipmaps::None),
        // Only a mesh can reach beyond its texture.
        Ability::Wrapping => {
            matches!(batch.content, Content::Triangles(_))
                && samples(|it| [it.wrap_u, it.wrap_v] != [Wrap::ClampToEdge; 2])
        }
        Ability::Perspective => batch.view().is_some_and(|view| {
            let ws = pixel_map(projection, view, PixelSize::default(), 0.0).map(|column| column[3]);
            ws != [0.0, 0.0, 0.0, 1.0] && ws.iter().all(|w| w.is_finite())
        }),
    }
}

pub(crate) fn check_size(size: PixelSize, device: &impl Device) -> Result<(), RenderError> {
    let max_side = device.max_texture_side();
    let fits = !size.is_empty() && size.width.max(size.height) <= max_side;
    if fits { Ok(()) } else { Err(RenderError::BadTextureSize { size, max_side }) }
}

pub(super) fn finish(
    device: &mut (impl Device + ?Sized),
    mut reading: Reading,
) -> Result<Image, RenderError> {
    device.wait();
    match reading.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(image) => image,
        Poll::Pending => Err(RenderError::CannotWait),
    }
}

impl<T: AsRenderer> Backend for T {
    fn id(&self) -> BackendId {
        self.renderer().id
    }

    fn max_texture_side(&self) -> u32 {
        self.renderer().device.max_texture_side()
    }

    fn create_texture(&mut self, image: &Image, sampling: Sampling) -> Result<Texture, RenderError> {
        let Renderer { device, textures, .. } = self.renderer_mut().ready()?;
        check_size(image.size(), device)?;
        Ok(Texture::from_handle(textures.0.insert(device.create_texture(image)?), image.size(), sampling))
    }

    fn update_texture(
        &mut self,
        texture: &mut Texture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        let renderer = self.renderer_mut().ready()?;
        renderer.check_patch(texture, at, image.size())?;
        if !texture.handle().is_unique() {
            let copy = renderer.device.copy_texture(&renderer.textures[texture])?;
            texture.set_handle(renderer.textures.0.insert(copy));
        }
        self.write_texture(texture, at, image)
    }

    fn write_texture(&mut self, texture: &Texture, at: PixelPoint, image: &Image) -> Result<(), RenderError> {
        let renderer = self.renderer_mut().ready()?;
        renderer.check_patch(texture, at, image.size())?;
        if image.size().is_empty() {
            return Ok(());
        }
        let mut patch = Cow::Borrowed(image);
        if texture.is_premultiplied() {
            patch.to_mut().map_pixels(Color::premultiply);
        }
        renderer.device.write_texture(&mut renderer.textures[texture], at, &patch)
    }

    fn create_target(&mut self, size: PixelSize, sampling: Sampling) -> Result<Target, RenderError> {
        let Renderer { device, textures, .. } = self.renderer_mut().ready()?;
        check_size(size, device)?;
        let handle = textures.0.insert(device.create_target(size)?);
        Ok(Target::from_texture(Texture::from_handle(handle, size, sampling)))
    }

    fn read_texture(&mut self, texture: &Texture) -> Result<Image, RenderError> {
        let reading = self.start_reading(texture);
        finish(&mut self.renderer_mut().device, reading)
    }

    fn start_reading(&mut self, texture: &Texture) -> Reading {
        let renderer = self.renderer_mut().ready();
        let reading =
            renderer.and_then(|it| Ok(it.device.read_texture(it.textures.0.get(texture.handle())?)));
        let is_premultiplied = texture.is_premultiplied();
        Box::pin(async move {
            let mut image = reading?.await?;
            if is_premultiplied {
                image.map_pixels(Color::unpremultiply_lit);
            }
            Ok(image)
        })
    }

    fn check_material(&self, recipe: &MaterialRecipe) -> Result<(), RenderError> {
        self.renderer().device.shaders().ok_or(RenderError::NoShaders)?.check_material(recipe)
    }

    fn has_shaders(&self) -> bool {
        self.renderer().device.shaders().is_some()
    }

    fn create_program(&mut self, recipe: &ProgramRecipe) -> Result<Program, RenderError> {
        self.renderer_mut().shaders()?.create_program(recipe).map(Program::from_handle)
    }

    fn create_material(
        &mut self,
        program: &Program,
        recipe: &MaterialRecipe,
    ) -> Result<Material, RenderError> {
        let handle = self.renderer_mut().shaders()?.create_material(program.handle(), recipe)?;
        Ok(Material::from_handle(handle, program.clone(), recipe.clone()))
    }

    fn create_effect(&mut self, source: &ShaderSource) -> Result<Effect, RenderError> {
        let (handle, inputs) = self.renderer_mut().shaders()?.create_effect(source)?;
        Ok(Effect::from_handle(handle, inputs))
    }

    fn draw(&mut self, list: &DrawList, output: Output<'_>) -> Result<FrameStats, RenderError> {
        #[cfg(feature = "text")]
        let first =
            list.flats.to_play().map(|(aside, page)| self.draw(aside, Output::Target(page))).transpose()?;
        let renderer = self.renderer_mut().ready()?;
        let glyph_bytes = renderer.textures.0.mirror(list, &mut renderer.device)?;
        let mut stats = renderer.check(list, output.target())?;
        stats.uploaded_bytes =
            renderer.play(list, output.target()).inspect_err(|_| renderer.tables.forget())?;
        if renderer.device.tier() == Tier::Uploads {
            stats.uploaded_bytes += glyph_bytes;
        }
        #[cfg(feature = "text")]
        if let Some(first) = first {
            stats.draw_calls += first.draw_calls;
            stats.sprites += first.sprites;
            stats.uploaded_bytes += first.uploaded_bytes;
        }
        Ok(stats)
    }
}

impl<D: Device> Drop for Renderer<D> {
    fn drop(&mut self) {
        self.shut_down();
    }
}

impl<D: Device> fmt::Debug for Renderer<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("id", &self.id).finish_non_exhaustive()
    }
}
