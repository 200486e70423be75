use std::borrow::Borrow;
use std::error::Error;
#[cfg(not(target_family = "wasm"))]
use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;
use std::ops::Deref;

use glow::HasContext;
use sprigg_render::RenderError;

pub(crate) type Activator = Box<dyn FnMut() -> Result<(), Box<dyn Error + Send + Sync>>>;

/// The function table of a context that may not be current.
pub(crate) struct Context {
    gl: Gl,
    activator: Option<Activator>,
}

impl Context {
    /// # Safety
    /// As for `GlBackend::from_loader`.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) unsafe fn load(mut loader: impl FnMut(&CStr) -> *const c_void) -> Result<Self, RenderError> {
        // glow panics without a current context, so ask first.
        let get_string = loader(c"glGetString");
        // SAFETY: the caller promises that the loader gives the function asked for, or null.
        let current = !get_string.is_null()
            && unsafe {
                type GetString = unsafe extern "system" fn(u32) -> *const c_char;
                !std::mem::transmute::<*const c_void, GetString>(get_string)(glow::VERSION).is_null()
            };
        if !current {
            return Err(RenderError::Driver("no OpenGL context is current".into()));
        }
        // SAFETY: the loader's context is current.
        unsafe { Self::new(Box::new(glow::Context::from_loader_function_cstr(loader))) }
    }

    /// # Safety
    /// The context is current, now and whenever [`enter`](Self::enter) succeeds.
    pub(crate) unsafe fn new(shared: Box<dyn Borrow<glow::Context>>) -> Result<Self, RenderError> {
        let functions: &glow::Context = (*shared).borrow();
        let version = functions.version();
        // WebGL 2 is OpenGL ES 3.0, which is how glow numbers it.
        let embedded = version.is_embedded;
        if (version.major, version.minor) < if embedded { (3, 0) } else { (3, 3) } {
            let found = format!("{}{}.{}", if embedded { "ES " } else { "" }, version.major, version.minor);
            return Err(RenderError::Driver(format!("OpenGL 3.3 or ES 3.0 is needed, but this is {found}")));
        }
        let extensions = functions.supported_extensions();
        let anisotropic = ["GL_EXT", "GL_ARB", "EXT"]
            .iter()
            .any(|maker| extensions.contains(&format!("{maker}_texture_filter_anisotropic")));
        // SAFETY: the context is current, and each name is valid in it.
        let (is_llvmpipe, max_texture_side, max_anisotropy) = unsafe {
            let is_llvmpipe = functions.get_parameter_string(glow::RENDERER).contains("llvmpipe");
            // With anisotropy, Mesa's software driver (seen in 22.3) fetches texels from far across the texture.
            let anisotropic = anisotropic && !is_llvmpipe;
            (
                is_llvmpipe,
                functions.get_parameter_i32(glow::MAX_TEXTURE_SIZE) as u32,
                anisotropic.then(|| functions.get_parameter_f32(glow::MAX_TEXTURE_MAX_ANISOTROPY)),
            )
        };
        let mut viewport = [0; 2];
        // SAFETY: the context is current, and this query gives two numbers.
        unsafe { functions.get_parameter_i32_slice(glow::MAX_VIEWPORT_DIMS, &mut viewport) };
        let gl = Gl {
            max_viewport_side: viewport[0].min(viewport[1]) as u32,
            functions: shared,
            embedded,
            is_llvmpipe,
            max_texture_side,
            max_anisotropy,
            _stays_on_its_thread: PhantomData,
        };
        Ok(Self { gl, activator: None })
    }

    pub(crate) fn set_activator(&mut self, activator: Activator) {
        self.activator = Some(activator);
    }

    /// Makes the context current. Only this gives out a [`Gl`].
    pub(crate) fn enter(&mut self) -> Result<&Gl, RenderError> {
        if let Some(activate) = &mut self.activator {
            activate().map_err(|cause| RenderError::Driver(cause.to_string()))?;
        }
        Ok(&self.gl)
    }

    pub(crate) const fn max_texture_side(&self) -> u32 {
        self.gl.max_texture_side
    }
}

/// Proof that the backend's context is current on this thread.
///
/// Every `unsafe` block in the crate rests on that, and on each object's name having been made by
/// this context and not yet deleted. Blocks argue only what they need beyond those two.
pub(crate) struct Gl {
    functions: Box<dyn Borrow<glow::Context>>,
    pub(crate) embedded: bool,
    /// Whether the driver is Mesa's software rasteriser.
    pub(crate) is_llvmpipe: bool,
    pub(crate) max_texture_side: u32,
    pub(crate) max_viewport_side: u32,
    pub(crate) max_anisotropy: Option<f32>,
    _stays_on_its_thread: PhantomData<*const ()>,
}

impl Gl {
    /// Forgets errors that earlier calls left behind, so that they are not taken for ours.
    pub(crate) fn forget_errors(&self) {
        // A lost context reports an error for ever.
        for _ in 0..16 {
            // SAFETY: a query with no arguments.
            if unsafe { self.get_error() } == glow::NO_ERROR {
                break;
            }
        }
    }

    /// Asks whether a call has failed. This may stall the driver, so frames do not ask.
    pub(crate) fn check(&self, task: &str) -> Result<(), RenderError> {
        // SAFETY: a query with no arguments.
        match unsafe { self.get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => {
                Err(RenderError::Driver(format!("cannot {task}: the GPU is out of memory")))
            }
            code => Err(RenderError::Driver(format!("cannot {task}: OpenGL error {code:#06x}"))),
        }
    }
}

impl Deref for Gl {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        (*self.functions).borrow()
    }
}
