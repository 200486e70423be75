//! Linux, Windows and macOS.

mod context;
#[cfg(feature = "window")]
mod gl_screen;
mod headless;
#[cfg(feature = "window")]
mod pacer;
#[cfg(feature = "window")]
mod presenter;
#[cfg(feature = "window")]
mod run;
#[cfg(feature = "window")]
mod soft_screen;
#[cfg(feature = "window")]
mod system;

pub use self::headless::Headless;
#[cfg(feature = "window")]
pub(crate) use self::{
    presenter::{Presenter, Site},
    run::run,
    soft_screen::open as open_soft,
    system::System,
};

pub(crate) struct Gl;

impl crate::choice::Kind for Gl {
    fn headless() -> Result<Box<dyn sprigg_render::Backend>, crate::WindowError> {
        Ok(Box::new(Headless::new()?.into_backend()))
    }

    #[cfg(feature = "window")]
    async fn open(site: Site<'_>) -> Result<Box<dyn crate::window::Screen>, crate::WindowError> {
        Ok(Box::new(gl_screen::GlScreen::open(site)?))
    }
}

pub(crate) fn log(message: &str) {
    eprintln!("{message}");
}
