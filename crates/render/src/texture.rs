use sprigg_grid::PixelSize;
use sprigg_material::Sampling;

use crate::backend::Handle;

/// An image that a backend holds. Made by [`Backend::create_texture`](crate::Backend::create_texture).
///
/// Clones share it. The last may be dropped on any thread; the backend then frees it on its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    handle: Handle,
    size: PixelSize,
    sampling: Sampling,
    premultiplied: bool,
}

impl Texture {
    /// For backends: describes an object in a [`Pool`](crate::backend::Pool).
    pub const fn from_handle(handle: Handle, size: PixelSize, sampling: Sampling) -> Self {
        Self { handle, size, sampling, premultiplied: false }
    }

    /// For backends: the key to the object in its pool.
    pub const fn handle(&self) -> &Handle {
        &self.handle
    }

    /// For backends: points this at a copy of its object.
    pub fn set_handle(&mut self, handle: Handle) {
        self.handle = handle;
    }

    /// Whether it holds premultiplied colour, as a [`Target`]'s does.
    pub const fn is_premultiplied(&self) -> bool {
        self.premultiplied
    }

    /// The width and height.
    pub const fn size(&self) -> PixelSize {
        self.size
    }

    /// How it is sampled unless a draw says otherwise.
    pub const fn sampling(&self) -> Sampling {
        self.sampling
    }
}

/// A texture that can be drawn into. It starts clear, and holds premultiplied colour.
///
/// Made by [`Backend::create_target`](crate::Backend::create_target).
#[derive(Clone, Debug, PartialEq)]
pub struct Target(Texture);

impl Target {
    /// For backends: marks a texture as one that can be drawn into.
    pub fn from_texture(texture: Texture) -> Self {
        Self(Texture { premultiplied: true, ..texture })
    }

    /// What has been drawn so far, to draw elsewhere or read back.
    pub const fn texture(&self) -> &Texture {
        &self.0
    }

    /// The width and height.
    pub const fn size(&self) -> PixelSize {
        self.0.size
    }
}
