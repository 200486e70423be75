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
    presenter::Presenter,
    run::{System, run},
};

pub(crate) fn log(message: &str) {
    web_sys::console::warn_1(&message.into());
}
