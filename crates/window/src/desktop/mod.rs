//! Linux, Windows and macOS.

mod context;
mod headless;
#[cfg(feature = "window")]
mod pacer;
#[cfg(feature = "window")]
mod presenter;
#[cfg(feature = "window")]
mod run;
#[cfg(feature = "window")]
mod screen;
#[cfg(feature = "window")]
mod soft_screen;
#[cfg(feature = "window")]
mod system;

pub use self::headless::Headless;
#[cfg(feature = "window")]
pub(crate) use self::{presenter::Presenter, run::run, system::System};

pub(crate) fn log(message: &str) {
    eprintln!("{message}");
}
