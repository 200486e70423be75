//! Puts right whatever another user of the context may have left that would change our results.

use glow::HasContext;

use crate::context::Gl;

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
            glow::CULL_FACE,
            glow::DEPTH_TEST,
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
        if !gl.embedded {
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
        }
        gl.color_mask(true, true, true, true);
        gl.blend_equation(glow::FUNC_ADD);
        gl.front_face(glow::CCW);
    }
}
