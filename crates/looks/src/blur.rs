//! One direction of a Gaussian blur. Its numbers are a step right and down, a radius in steps and a threshold; and then a
//! gain.

use sprigg_render::backend::{Fragment, Portable};

use crate::shade::{add, straight};

pub(crate) static BLUR: Portable = Portable { glsl: GLSL, shade };

/// The bell's standard deviation is a third of the radius.
const GLSL: &str = "
vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {
    vec4 blur = sprigg_numbers(0), sum = vec4(0.0);
    float total = 0.0;
    int reach = int(ceil(blur.z));
    for (int tap = -reach; tap <= reach; tap++) {
        float far = float(tap) / blur.z, weight = exp(-4.5 * far * far);
        vec4 color = sprigg_clamped(blur.xy * float(tap));
        float brightest = max(color.r, max(color.g, color.b));
        float passed = max(brightest - blur.w, 0.0) / max(brightest * (1.0 - blur.w), 1e-6);
        sum += vec4(color.rgb * passed, 1.0) * (color.a * weight);
        total += weight;
    }
    return vec4(sum.rgb / max(sum.a, 1e-6) * sprigg_numbers(1).x, sum.a / total);
}";

fn shade(pixel: &Fragment<'_>) -> [f32; 4] {
    let Some(&[[right, down, radius, threshold], [gain, ..]]) = pixel.numbers().first_chunk() else {
        return [0.0; 4];
    };
    let (reach, mut sum, mut total) = (radius.ceil() as i32, [0.0; 4], 0.0);
    for tap in (-reach..=reach).map(|tap| tap as f32) {
        let weight = (-4.5 * (tap / radius).powi(2)).exp();
        let [red, green, blue, alpha] = pixel.picture.clamped([right * tap, down * tap]);
        let brightest = red.max(green).max(blue);
        let passed = gain * (brightest - threshold).max(0.0) / (brightest * (1.0 - threshold)).max(1e-6);
        add(&mut sum, [red * passed, green * passed, blue * passed, alpha], weight);
        total += weight;
    }
    straight(sum, 1.0 / total)
}
