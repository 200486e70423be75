//! The part of clip space that is the output, and the uniforms that take the world there.

use glow::HasContext;
use sprigg_grid::PixelSize;
use sprigg_render::backend::pixel_map;

use super::BuiltIn;
use crate::context::Gl;

/// A driver that cuts a shape at the viewport's edge rounds the new corners, which bends its edges. So our own
/// programs draw through a viewport that reaches this far beyond the output, and the scissor does the cutting.
const MARGIN: u32 = 512;

/// Sets the viewport for a material, whose matrices take all of clip space to be the output.
pub(super) fn fit(gl: &Gl, output: PixelSize) {
    // SAFETY: only sets state.
    unsafe { gl.viewport(0, 0, output.width as i32, output.height as i32) };
}

/// Sets the viewport for one of our programs, which must be in use, and tells that where the world is.
pub(super) fn aim(
    gl: &Gl,
    program: &BuiltIn,
    [projection, view]: [&[f32; 16]; 2],
    nudge: f32,
    output: PixelSize,
) {
    let mut map = pixel_map(projection, view, output, nudge);
    let origin = middle(&map, output).unwrap_or_default();
    map[3] = [0, 1, 2, 3]
        .map(|row| map[3][row] + map[0][row] * f64::from(origin[0]) + map[1][row] * f64::from(origin[1]));
    let margin = MARGIN.min(gl.max_viewport_side.saturating_sub(output.width.max(output.height)) / 2);
    let [width, height] = [output.width, output.height].map(|side| side + 2 * margin);
    let [x, y] = [width, height].map(|side| 2.0 / side as f32);
    let (uniforms, columns) = (&program.uniforms, map.map(|column| column.map(|term| term as f32)));
    // SAFETY: the matrix is sixteen floats.
    unsafe {
        gl.viewport(-(margin as i32), -(margin as i32), width as i32, height as i32);
        gl.uniform_matrix_4_f32_slice(uniforms.to_pixels.as_ref(), false, columns.as_flattened());
        gl.uniform_2_f32(uniforms.origin.as_ref(), origin[0], origin[1]);
        gl.uniform_4_f32(
            uniforms.to_clip.as_ref(),
            x,
            y,
            output.width as f32 / 2.0,
            output.height as f32 / 2.0,
        );
    }
}

/// The whole-numbered point of the world that is nearest to the middle of the output, unless there is perspective.
fn middle([right, up, _, zero]: &[[f64; 4]; 4], output: PixelSize) -> Option<[f32; 2]> {
    let [x, y] =
        [(output.width, 0), (output.height, 1)].map(|(side, n)| f64::from(side) / 2.0 * zero[3] - zero[n]);
    let area = right[0] * up[1] - right[1] * up[0];
    let point = [x * up[1] - y * up[0], right[0] * y - right[1] * x].map(|it| (it / area).round() as f32);
    Some(point).filter(|point| [right[3], up[3]] == [0.0; 2] && point.iter().all(|it| it.is_finite()))
}
