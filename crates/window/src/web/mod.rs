//! Browsers, on WebGL 2.

mod context;
mod headless;
mod page;
#[cfg(feature = "window")]
mod presenter;
#[cfg(feature = "window")]
mod run;
#[cfg(feature = "window")]
mod text_field;

pub use self::headless::Headless;
#[cfg(feature = "window")]
pub(crate) use self::{
    presenter::{Presenter, Site, open_soft},
    run::{System, run},
};

pub(crate) struct Gl;

impl crate::choice::Kind for Gl {
    fn headless() -> Result<Box<dyn sprigg_render::Backend>, crate::WindowError> {
        Ok(Box::new(Headless::new()?.into_backend()))
    }

    #[cfg(feature = "window")]
    async fn open(site: Site<'_>) -> Result<Box<dyn crate::window::Screen>, crate::WindowError> {
        Ok(Box::new(context::Context::new(site.canvas)?))
    }
}

pub(crate) fn log(message: &str) {
    web_sys::console::warn_1(&message.into());
}
