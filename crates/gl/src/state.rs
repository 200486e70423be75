//! The context's fixed state: putting right what its other users left, setting ours, and tidying up.

use glow::HasContext;

use sprigg_grid::{PixelRect, PixelSize};
use sprigg_material::{Cull, Depth, State};
use sprigg_render::device::{Blending, Factor};

use crate::context::Gl;
use crate::device::Screen;
use crate::draw::FRAMES_UNIT;

/// Before pixels go to or come from the driver.
pub(crate) fn reset_transfers(gl: &Gl) {
    // SAFETY: only sets state. With it, a transfer touches exactly width x height packed pixels.
    unsafe {
        gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
        gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
        gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
        for name in [
            glow::UNPACK_ROW_LENGTH,
            glow::UNPACK_SKIP_ROWS,
            glow::UNPACK_SKIP_PIXELS,
            glow::PACK_ROW_LENGTH,
            glow::PACK_SKIP_ROWS,
            glow::PACK_SKIP_PIXELS,
        ] {
            gl.pixel_store_i32(name, 0);
        }
        if !gl.embedded {
            gl.pixel_store_i32(glow::UNPACK_SWAP_BYTES, 0);
            gl.pixel_store_i32(glow::PACK_SWAP_BYTES, 0);
        }
    }
}

/// Before anything is drawn or cleared.
pub(crate) fn reset_drawing(gl: &Gl) {
    // SAFETY: only sets state, with names that this kind of context has.
    unsafe {
        for switch in [
            glow::DITHER,
            glow::POLYGON_OFFSET_FILL,
            glow::RASTERIZER_DISCARD,
            glow::SAMPLE_ALPHA_TO_COVERAGE,
            glow::SAMPLE_COVERAGE,
            glow::SCISSOR_TEST,
            glow::STENCIL_TEST,
        ] {
            gl.disable(switch);
        }
        if gl.embedded {
            gl.depth_range_f32(0.0, 1.0);
        } else {
            let switches = [
                glow::COLOR_LOGIC_OP,
                glow::DEPTH_CLAMP,
                glow::FRAMEBUFFER_SRGB,
                glow::POLYGON_SMOOTH,
                glow::SAMPLE_ALPHA_TO_ONE,
                glow::SAMPLE_MASK,
            ];
            for switch in switches.into_iter().chain(glow::CLIP_DISTANCE0..=glow::CLIP_DISTANCE7) {
                gl.disable(switch);
            }
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
            gl.depth_range_f64(0.0, 1.0);
        }
        gl.depth_mask(true);
        gl.color_mask(true, true, true, true);
        gl.blend_equation(glow::FUNC_ADD);
        gl.front_face(glow::CCW);
    }
}

/// Sets blending, depth and culling.
pub(crate) fn set_fixed(gl: &Gl, state: State, blending: Blending) {
    let [color, alpha] = [blending.color, blending.alpha].map(|pair| {
        pair.map(|factor| match factor {
            Factor::One => glow::ONE,
            Factor::Alpha => glow::SRC_ALPHA,
            Factor::OneMinusAlpha => glow::ONE_MINUS_SRC_ALPHA,
            Factor::There => glow::DST_COLOR,
            Factor::OneMinusColor => glow::ONE_MINUS_SRC_COLOR,
            _ => glow::ZERO,
        })
    });
    switch(gl, glow::BLEND, blending != Blending::REPLACE);
    switch(gl, glow::DEPTH_TEST, state.depth != Depth::Disabled);
    switch(gl, glow::CULL_FACE, state.cull != Cull::None);
    // SAFETY: only sets state.
    unsafe {
        gl.blend_func_separate(color[0], color[1], alpha[0], alpha[1]);
        gl.depth_func(if state.depth == Depth::Less { glow::LESS } else { glow::LEQUAL });
        gl.depth_mask(state.depth_write);
        gl.cull_face(if state.cull == Cull::Front { glow::FRONT } else { glow::BACK });
    }
}

/// The test is always on, since the viewport may reach beyond the output.
pub(crate) fn set_scissor(gl: &Gl, rect: PixelRect, output: PixelSize) {
    switch(gl, glow::SCISSOR_TEST, true);
    let below = u64::from(output.height).saturating_sub(rect.bottom());
    // SAFETY: only sets state.
    unsafe { gl.scissor(rect.x as i32, below as i32, rect.width as i32, rect.height as i32) };
}

/// After drawing: puts back OpenGL's defaults wherever [`reset_drawing`] has not, and binds the screen.
pub(crate) fn leave_drawing(gl: &Gl, screen: Screen) {
    for name in [glow::BLEND, glow::CULL_FACE, glow::DEPTH_TEST, glow::SCISSOR_TEST] {
        switch(gl, name, false);
    }
    switch(gl, glow::DITHER, true);
    // SAFETY: only sets state.
    unsafe {
        gl.blend_func(glow::ONE, glow::ZERO);
        gl.depth_func(glow::LESS);
        gl.depth_mask(true);
        gl.cull_face(glow::BACK);
        gl.bind_renderbuffer(glow::RENDERBUFFER, None);
        gl.active_texture(glow::TEXTURE0 + FRAMES_UNIT);
        gl.bind_texture(glow::TEXTURE_2D, None);
        gl.bind_sampler(FRAMES_UNIT, None);
        gl.bind_framebuffer(glow::FRAMEBUFFER, screen.framebuffer);
        if let Some(size) = screen.size {
            gl.viewport(0, 0, size.width as i32, size.height as i32);
            gl.scissor(0, 0, size.width as i32, size.height as i32);
        }
    }
}

/// After any call. `units` has a bit for each unit that a draw used.
pub(crate) fn leave_bindings(gl: &Gl, units: u32) {
    reset_transfers(gl);
    // SAFETY: only sets state.
    unsafe {
        // A sampler left bound would silently override the filters of the host's own textures.
        for unit in (0..FRAMES_UNIT).rev().filter(|&unit| unit == 0 || units & (1 << unit) != 0) {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, None);
            gl.bind_sampler(unit, None);
        }
        gl.use_program(None);
        gl.bind_vertex_array(None);
        gl.bind_buffer(glow::ARRAY_BUFFER, None);
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
        gl.pixel_store_i32(glow::PACK_ALIGNMENT, 4);
    }
}

fn switch(gl: &Gl, name: u32, on: bool) {
    // SAFETY: only sets state.
    unsafe { if on { gl.enable(name) } else { gl.disable(name) } }
}
