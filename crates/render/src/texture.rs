use std::any::Any;
use std::sync::Arc;

use sprigg_grid::PixelSize;
use sprigg_material::Sampling;

use crate::RenderError;
use crate::backend::{Handle, LiveImage, Resource};

/// An image that a backend holds. Made by [`Backend::create_texture`](crate::Backend::create_texture).
///
/// Clones share it. The last may be dropped on any thread; the backend then frees it on its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    handle: Handle,
    size: PixelSize,
    sampling: Sampling,
    premultiplied: bool,
    guard: Guard,
    /// Its normal map and its glow map.
    light_maps: Option<Arc<[Option<Self>; 2]>>,
}

/// Held only to be dropped, so it plays no part in equality.
#[derive(Clone, Debug)]
struct Guard(Option<Arc<dyn Any + Send + Sync>>);

impl PartialEq for Guard {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Texture {
    pub(crate) const fn from_handle(handle: Handle, size: PixelSize, sampling: Sampling) -> Self {
        Self { handle, size, sampling, premultiplied: false, guard: Guard(None), light_maps: None }
    }

    pub(crate) fn live(image: Arc<LiveImage>, size: PixelSize, sampling: Sampling) -> Self {
        Self::from_handle(Handle::live(image), size, sampling)
    }

    /// The same texture, keeping `guard` alive for as long as this handle or a clone of it lives.
    /// Earlier clones do not hold it, and an earlier guard is kept too.
    ///
    /// Give the result to a [`Catalog`](crate::Catalog), and the guard is dropped (on any thread) once
    /// the entry's last handle is gone and so is every list that could draw it. That is when a live
    /// atlas may [write](crate::Backend::write_texture) over the entry's region.
    #[must_use]
    pub fn with_guard(mut self, guard: Arc<dyn Any + Send + Sync>) -> Self {
        self.guard.0 = Some(match self.guard.0.take() {
            Some(earlier) => Arc::new((earlier, guard)),
            None => guard,
        });
        self
    }

    /// The same texture with a normal map and a glow map, which lit draws of it read. Each has its size, its layout and its
    /// alpha. Give the result to a [`Catalog`](crate::Catalog). Loading a tree or a pack does this for you.
    ///
    /// # Errors
    /// If one is of another size.
    pub fn with_light_maps(mut self, normals: Option<Self>, glow: Option<Self>) -> Result<Self, RenderError> {
        let maps = [normals, glow];
        if maps.iter().flatten().any(|map| map.size != self.size) {
            return Err(RenderError::WrongPages);
        }
        self.light_maps = maps.iter().any(Option::is_some).then(|| maps.into());
        Ok(self)
    }

    /// Its normal map, if it has one.
    pub fn normals(&self) -> Option<&Self> {
        self.light_maps.as_ref()?[0].as_ref()
    }

    /// Its glow map, if it has one.
    pub fn glow(&self) -> Option<&Self> {
        self.light_maps.as_ref()?[1].as_ref()
    }

    pub(crate) fn set_handle(&mut self, handle: Handle) {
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
/// Made by [`Backend::create_target`](crate::Backend::create_target), or by [`new`](Self::new).
#[derive(Clone, Debug, PartialEq)]
pub struct Target(Texture);

impl Target {
    pub(crate) fn from_texture(texture: Texture) -> Self {
        Self(Texture { premultiplied: true, ..texture })
    }

    /// One that needs no backend: each makes its own when a list first draws into it. Only lists can use it, by
    /// [`Pass::target`](crate::Pass::target) and as a picture to draw. It suits what is drawn afresh in each frame.
    pub fn new(size: PixelSize, sampling: Sampling) -> Self {
        Self::from_texture(Texture::live(Arc::new(LiveImage::target(size)), size, sampling))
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

impl Resource for Texture {
    fn handle(&self) -> &Handle {
        &self.handle
    }
}
