//! Making every object again after a browser has lost the context.

use std::borrow::Borrow;

use sprigg_render::RenderError;

use crate::context::Context;
use crate::objects::{Objects, Shader};
use crate::{GlBackend, state};

impl GlBackend {
    /// Carries on with a WebGL context that was lost and has been restored. Every handle works as before, except
    /// that targets are clear. For this, a backend in a browser keeps a copy of each texture in memory.
    ///
    /// # Errors
    /// If the backend has been shut down, or the driver fails. Do not use it until this has succeeded.
    ///
    /// # Safety
    /// As for [`from_glow_0_18`](Self::from_glow_0_18). `gl` was made after the context came back.
    pub unsafe fn restore_on_glow_0_18(
        &mut self,
        gl: impl Borrow<glow::Context> + 'static,
    ) -> Result<(), RenderError> {
        let (device, mut textures) = self.0.start_again();
        let old = device.objects.as_mut().ok_or(RenderError::ShutDown)?;
        // SAFETY: the caller's promise.
        device.context = unsafe { Context::new(Box::new(gl)) }?;
        let gl = device.context.enter()?;
        let mut new = Objects::new(gl)?;
        state::reset_drawing(gl);
        textures.try_for_each(|texture| texture.restore(gl))?;
        old.programs.iter_mut().try_for_each(|program| program.relink(gl))?;
        for shader in old.shaders.iter_mut() {
            match shader {
                Shader::Material(program, locations) => locations.find(gl, program),
                Shader::Effect(effect, locations) => {
                    effect.program.relink(gl)?;
                    effect.find_uniforms(gl);
                    locations.find(gl, &effect.program);
                }
            }
        }
        std::mem::swap(&mut new.programs, &mut old.programs);
        std::mem::swap(&mut new.shaders, &mut old.shaders);
        *old = new;
        Ok(())
    }
}
