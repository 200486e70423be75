use glow::HasContext;
use sprigg_material::{Anisotropy, Filter, Mipmaps, Sampling, Wrap};
use sprigg_render::RenderError;

use crate::context::Gl;

/// One sampler object for each [`Sampling`] used so far. There are seldom more than three.
#[derive(Debug, Default)]
pub(crate) struct Samplers {
    all: Vec<(Sampling, glow::Sampler)>,
    /// A bit for each unit that has one bound.
    units: u32,
}

impl Samplers {
    pub(crate) fn bind(&mut self, gl: &Gl, unit: u32, sampling: Sampling) -> Result<(), RenderError> {
        let sampler = if let Some(&(_, sampler)) = self.all.iter().find(|(known, _)| *known == sampling) {
            sampler
        } else {
            let sampler = create(gl, sampling)?;
            self.all.push((sampling, sampler));
            sampler
        };
        // SAFETY: no memory of ours is involved.
        unsafe { gl.bind_sampler(unit, Some(sampler)) };
        self.units |= 1 << unit;
        Ok(())
    }

    /// Leaves a unit to its texture's own filters.
    pub(crate) fn unbind(&mut self, gl: &Gl, unit: u32) {
        // SAFETY: no memory of ours is involved.
        unsafe { gl.bind_sampler(unit, None) };
        self.units |= 1 << unit;
    }

    /// The units used since the last call, a bit for each.
    pub(crate) fn take_units(&mut self) -> u32 {
        std::mem::take(&mut self.units)
    }

    pub(crate) fn delete(self, gl: &Gl) {
        for (_, sampler) in self.all {
            // SAFETY: `self` is consumed, so the name is never used again.
            unsafe { gl.delete_sampler(sampler) };
        }
    }
}

fn create(gl: &Gl, sampling: Sampling) -> Result<glow::Sampler, RenderError> {
    let filter = |filter, mipmaps| match (filter == Filter::Nearest, mipmaps) {
        (true, Mipmaps::None) => glow::NEAREST,
        (true, Mipmaps::Nearest) => glow::NEAREST_MIPMAP_NEAREST,
        (true, _) => glow::NEAREST_MIPMAP_LINEAR,
        (false, Mipmaps::None) => glow::LINEAR,
        (false, Mipmaps::Nearest) => glow::LINEAR_MIPMAP_NEAREST,
        (false, _) => glow::LINEAR_MIPMAP_LINEAR,
    };
    let wrap = |wrap| match wrap {
        Wrap::Repeat => glow::REPEAT,
        Wrap::MirroredRepeat => glow::MIRRORED_REPEAT,
        _ => glow::CLAMP_TO_EDGE,
    };
    // SAFETY: no memory of ours is involved.
    unsafe {
        let sampler = gl.create_sampler().map_err(RenderError::Driver)?;
        for (name, value) in [
            (glow::TEXTURE_MIN_FILTER, filter(sampling.minification, sampling.mipmaps)),
            (glow::TEXTURE_MAG_FILTER, filter(sampling.magnification, Mipmaps::None)),
            (glow::TEXTURE_WRAP_S, wrap(sampling.wrap_u)),
            (glow::TEXTURE_WRAP_T, wrap(sampling.wrap_v)),
        ] {
            gl.sampler_parameter_i32(sampler, name, value as i32);
        }
        // With anisotropy a driver may filter as it likes, and some then blur what should be nearest.
        let is_smooth = ![sampling.minification, sampling.magnification].contains(&Filter::Nearest);
        if let (Anisotropy::MaximumSupported, Some(most), true) =
            (sampling.anisotropy, gl.max_anisotropy, is_smooth)
        {
            gl.sampler_parameter_f32(sampler, glow::TEXTURE_MAX_ANISOTROPY, most);
        }
        Ok(sampler)
    }
}
