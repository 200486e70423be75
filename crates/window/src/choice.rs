//! The one list of backends. A new one is a [`Kind`] and an entry in `backends!`, and the command then has it too.

use sprigg_render::Backend;

use crate::WindowError;
#[cfg(feature = "window")]
use crate::{platform::Site, window::Screen};

/// How one backend is started.
pub(crate) trait Kind {
    fn headless() -> Result<Box<dyn Backend>, WindowError>;

    #[cfg(feature = "window")]
    async fn open(site: Site<'_>) -> Result<Box<dyn Screen>, WindowError>;
}

macro_rules! backends {
    ($(#[doc = $about:literal] $(#[cfg($has:meta)])? $variant:ident = $name:literal in $kind:ty,)+) => {
        /// What to draw with. A window in a browser has no CPU backend.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum BackendChoice {
            /// OpenGL where a context can be had, and else the CPU.
            #[default]
            Auto,
            $(#[doc = $about] $(#[cfg($has)])? $variant,)+
        }

        impl BackendChoice {
            /// Each backend of this build, with its name and a line about it, for a menu or a command line.
            pub const ALL: &[(Self, &str, &str)] =
                &[$($(#[cfg($has)])? (Self::$variant, $name, $about.trim_ascii()),)+];

            fn start_headless(self) -> Result<Box<dyn Backend>, WindowError> {
                match self {
                    Self::Auto => Self::Gl.start_headless(),
                    $($(#[cfg($has)])? Self::$variant => <$kind>::headless(),)+
                }
            }

            #[cfg(feature = "window")]
            async fn start_in(self, site: Site<'_>) -> Result<Box<dyn Screen>, WindowError> {
                match self {
                    Self::Auto => crate::platform::Gl::open(site).await,
                    $($(#[cfg($has)])? Self::$variant => <$kind>::open(site).await,)+
                }
            }
        }
    };
}

backends! {
    /// OpenGL 3.3 core, or else OpenGL ES 3.0 or WebGL 2.
    Gl = "gl" in crate::platform::Gl,
    /// The CPU, which needs no driver and runs no custom shaders.
    Soft = "soft" in Soft,
    /// wgpu, on Vulkan, Metal, Direct3D 12 or WebGPU.
    #[cfg(feature = "wgpu")]
    Wgpu = "wgpu" in crate::wgpu::Wgpu,
}

struct Soft;

impl Kind for Soft {
    fn headless() -> Result<Box<dyn Backend>, WindowError> {
        Ok(Box::new(sprigg_soft::SoftBackend::new()))
    }

    #[cfg(feature = "window")]
    async fn open(site: Site<'_>) -> Result<Box<dyn Screen>, WindowError> {
        crate::platform::open_soft(site)
    }
}

/// What came of a [`BackendChoice`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChosenBackend {
    choice: BackendChoice,
    why_not_gl: Option<WindowError>,
}

impl ChosenBackend {
    fn new(asked: BackendChoice, why_not_gl: Option<WindowError>) -> Self {
        let automatic = if why_not_gl.is_some() { BackendChoice::Soft } else { BackendChoice::Gl };
        Self { choice: if asked == BackendChoice::Auto { automatic } else { asked }, why_not_gl }
    }

    /// Which backend draws. It is never `Auto`.
    pub const fn choice(&self) -> BackendChoice {
        self.choice
    }

    /// Whether OpenGL draws.
    pub const fn is_gl(&self) -> bool {
        matches!(self.choice, BackendChoice::Gl)
    }

    /// Why [`BackendChoice::Auto`] fell back to the CPU, if it did.
    pub const fn why_not_gl(&self) -> Option<&WindowError> {
        self.why_not_gl.as_ref()
    }
}

#[cfg(feature = "window")]
impl BackendChoice {
    pub(crate) async fn open(self, site: Site<'_>) -> Result<(Box<dyn Screen>, ChosenBackend), WindowError> {
        match self.start_in(site).await {
            Err(cause) if self == Self::Auto => {
                Ok((Soft::open(site).await?, ChosenBackend::new(self, Some(cause))))
            }
            opened => Ok((opened?, ChosenBackend::new(self, None))),
        }
    }
}

/// A backend that needs no display, and draws only to targets. OpenGL comes from [`Headless::new`](crate::Headless::new).
///
/// # Errors
///
/// If a backend is chosen by name, and no driver gives it. In a browser, wgpu cannot be had without waiting.
pub fn headless(choice: BackendChoice) -> Result<(Box<dyn Backend>, ChosenBackend), WindowError> {
    match choice.start_headless() {
        Err(cause) if choice == BackendChoice::Auto => {
            Ok((Soft::headless()?, ChosenBackend::new(choice, Some(cause))))
        }
        started => Ok((started?, ChosenBackend::new(choice, None))),
    }
}
