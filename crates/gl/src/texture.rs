use glow::{HasContext, PixelPackData, PixelUnpackData};
use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_render::RenderError;

use crate::context::Gl;
use crate::state;

/// An RGBA texture, bottom row first, so that v = 1 is the image's top.
#[derive(Debug)]
pub struct GlTexture {
    name: glow::Texture,
    size: PixelSize,
    /// Only a target has one.
    framebuffer: Option<glow::Framebuffer>,
    /// A target gets one when a draw first tests depth.
    depth: Option<glow::Renderbuffer>,
    /// Mipmaps are made when a sampler first needs them.
    has_mipmaps: bool,
    /// In a browser, which may lose the context: its pixels, bottom row first. A target has none.
    kept: Option<Image>,
}

impl GlTexture {
    pub(crate) fn from_image(gl: &Gl, image: &Image) -> Result<Self, RenderError> {
        let mut bottom_up = image.clone();
        bottom_up.flip_rows();
        let texture = Self::allocate(gl, image.size(), Some(&bottom_up))?;
        Ok(Self { kept: cfg!(target_family = "wasm").then_some(bottom_up), ..texture })
    }

    /// Makes it again, on a context that has none of its names. Drawing state must be reset.
    #[cfg(all(target_family = "wasm", feature = "glow-0_18"))]
    pub(crate) fn restore(&mut self, gl: &Gl) -> Result<(), RenderError> {
        let again = match self.framebuffer {
            Some(_) => Self::target(gl, self.size)?,
            None => Self::allocate(gl, self.size, self.kept.as_ref())?,
        };
        *self = Self { kept: self.kept.take(), ..again };
        Ok(())
    }

    /// Drawing state must be reset.
    pub(crate) fn target(gl: &Gl, size: PixelSize) -> Result<Self, RenderError> {
        let mut texture = Self::allocate(gl, size, None)?;
        match texture.attach(gl, glow::FRAMEBUFFER) {
            Ok(framebuffer) => texture.framebuffer = Some(framebuffer),
            Err(error) => {
                texture.delete(gl);
                return Err(error);
            }
        }
        // SAFETY: clears the framebuffer that `attach` left bound.
        unsafe { gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0; 4]) };
        Ok(texture)
    }

    /// Binds it to a texture unit, which is left active.
    pub(crate) fn bind(&mut self, gl: &Gl, unit: u32, needs_mipmaps: bool) {
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.name));
            if needs_mipmaps && !std::mem::replace(&mut self.has_mipmaps, true) {
                gl.generate_mipmap(glow::TEXTURE_2D);
            }
        }
    }

    /// The framebuffer of a target that is about to change.
    pub(crate) fn draw_into(&mut self) -> Result<glow::Framebuffer, RenderError> {
        self.has_mipmaps = false;
        self.framebuffer.ok_or(RenderError::ForeignHandle)
    }

    /// Gives a target a depth buffer, set to the farthest, unless it has one. Drawing state must be reset.
    pub(crate) fn give_depth(&mut self, gl: &Gl) -> Result<(), RenderError> {
        if self.depth.is_some() {
            return Ok(());
        }
        gl.forget_errors();
        // SAFETY: a depth is one float, and no other memory of ours is involved.
        unsafe {
            let depth = Some(gl.create_renderbuffer().map_err(RenderError::Driver)?);
            self.depth = depth;
            gl.bind_renderbuffer(glow::RENDERBUFFER, depth);
            gl.renderbuffer_storage(
                glow::RENDERBUFFER,
                glow::DEPTH_COMPONENT24,
                self.size.width as i32,
                self.size.height as i32,
            );
            gl.bind_framebuffer(glow::FRAMEBUFFER, self.framebuffer);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, glow::RENDERBUFFER, depth);
            gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[1.0]);
        }
        gl.check("make a depth buffer")
    }

    /// Leaves a target of at least this size in `slot`. Drawing state must be reset.
    pub(crate) fn reserve(gl: &Gl, slot: &mut Option<Self>, size: PixelSize) -> Result<(), RenderError> {
        let held = slot.as_ref().map(|it| it.size).unwrap_or_default();
        if !held.contains(size.into()) {
            let larger =
                Self::target(gl, PixelSize::new(size.width.max(held.width), size.height.max(held.height)))?;
            slot.replace(larger).into_iter().for_each(|old| old.delete(gl));
        }
        Ok(())
    }

    /// Copies part of the bound `output` to the same place in this target. `rect` counts from the bottom left.
    pub(crate) fn take_from(&self, gl: &Gl, output: Option<glow::Framebuffer>, rect: PixelRect) {
        let [left, bottom, right, top] =
            [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height].map(|it| it as i32);
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, self.framebuffer);
            gl.blit_framebuffer(
                left,
                bottom,
                right,
                top,
                left,
                bottom,
                right,
                top,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, output);
        }
    }

    pub(crate) fn copy(&self, gl: &Gl) -> Result<Self, RenderError> {
        self.reading(gl, |width, height| {
            let copy = Self::allocate(gl, self.size, None)?;
            // SAFETY: copies from the bound framebuffer to the texture that `allocate` left bound.
            unsafe { gl.copy_tex_sub_image_2d(glow::TEXTURE_2D, 0, 0, 0, 0, 0, width, height) };
            Ok(Self { kept: self.kept.clone(), ..copy })
        })
    }

    /// Overwrites the pixels under `patch`, which must lie within the texture.
    pub(crate) fn write(&mut self, gl: &Gl, at: PixelPoint, mut patch: Image) {
        self.has_mipmaps = false;
        self.bind(gl, 0, false);
        state::reset_transfers(gl);
        patch.flip_rows();
        let PixelSize { width, height } = patch.size();
        if let Some(kept) = &mut self.kept {
            kept.paste(PixelPoint::new(at.x, self.size.height - at.y - height), &patch);
        }
        let [x, y, width, height] =
            [at.x, self.size.height - at.y - height, width, height].map(|side| side as i32);
        // SAFETY: with transfers reset, this reads four bytes for each pixel of `patch`.
        unsafe {
            let pixels = PixelUnpackData::Slice(Some(patch.bytes()));
            gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                x,
                y,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                pixels,
            );
        }
    }

    pub(crate) fn read(&self, gl: &Gl) -> Result<Image, RenderError> {
        self.reading(gl, |width, height| {
            let mut image = Image::filled(self.size, Color::CLEAR);
            state::reset_transfers(gl);
            let pixels = PixelPackData::Slice(Some(image.bytes_mut()));
            // SAFETY: with transfers reset, this writes four bytes for each pixel, which `image` has.
            unsafe { gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels) };
            image.flip_rows();
            Ok(image)
        })
    }

    /// Gives `work` the width and height, with the texture as the framebuffer to read. The host's is put back.
    fn reading<T>(
        &self,
        gl: &Gl,
        work: impl FnOnce(i32, i32) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        // SAFETY: no memory of ours is involved.
        unsafe {
            // In a browser glow panics on this query, unless it made what is bound.
            let query = || gl.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING);
            let before = if cfg!(target_family = "wasm") { None } else { query() };
            let result = self.attach(gl, glow::READ_FRAMEBUFFER).and_then(|framebuffer| {
                let result = work(self.size.width as i32, self.size.height as i32);
                gl.delete_framebuffer(framebuffer);
                result
            });
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, before);
            result
        }
    }

    pub(crate) fn delete(self, gl: &Gl) {
        // SAFETY: `self` is consumed, so the names are never used again.
        unsafe {
            self.framebuffer.inspect(|&framebuffer| gl.delete_framebuffer(framebuffer));
            self.depth.inspect(|&depth| gl.delete_renderbuffer(depth));
            gl.delete_texture(self.name);
        }
    }

    fn allocate(gl: &Gl, size: PixelSize, pixels: Option<&Image>) -> Result<Self, RenderError> {
        gl.forget_errors();
        state::reset_transfers(gl);
        let (width, height) = (size.width as i32, size.height as i32);
        // SAFETY: with transfers reset, this reads four bytes for each pixel of an image of `size`.
        let name = unsafe {
            let name = gl.create_texture().map_err(RenderError::Driver)?;
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(name));
            let (format, pixels) = (glow::RGBA8 as i32, PixelUnpackData::Slice(pixels.map(Image::bytes)));
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                format,
                width,
                height,
                0,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                pixels,
            );
            name
        };
        let texture = Self { name, size, framebuffer: None, depth: None, has_mipmaps: false, kept: None };
        match gl.check("make a texture") {
            Ok(()) => Ok(texture),
            Err(error) => {
                texture.delete(gl);
                Err(error)
            }
        }
    }

    /// Makes a framebuffer over the texture, and leaves it bound at `point`.
    fn attach(&self, gl: &Gl, point: u32) -> Result<glow::Framebuffer, RenderError> {
        // SAFETY: no memory of ours is involved.
        unsafe {
            let framebuffer = gl.create_framebuffer().map_err(RenderError::Driver)?;
            gl.bind_framebuffer(point, Some(framebuffer));
            gl.framebuffer_texture_2d(point, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, Some(self.name), 0);
            if gl.check_framebuffer_status(point) != glow::FRAMEBUFFER_COMPLETE {
                gl.delete_framebuffer(framebuffer);
                return Err(RenderError::Driver(format!("cannot draw into a texture of {}", self.size)));
            }
            Ok(framebuffer)
        }
    }
}
