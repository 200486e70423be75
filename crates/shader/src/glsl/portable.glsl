// Goes before a portable effect, and gives it what a `Fragment` has. Its `place` is `sprigg_local`.

uniform sampler2D sprigg_frames;

vec4 sprigg_table(int at) {
    return texelFetch(sprigg_frames, ivec2(uint(at) % 1536u, uint(at) / 1536u), 0);
}

vec4 sprigg_numbers(int index) {
    return sprigg_table(int(sprigg_value.y) + index);
}

// A number that has a byte each of red, green and blue, the lowest first.
vec3 sprigg_unpacked(float number) {
    return vec3((uvec3(uint(number)) >> uvec3(0u, 8u, 16u)) & uvec3(255u)) / 255.0;
}

// Coats count from 1: shadow, outline, body.
bool sprigg_paints(float coat) {
    return sprigg_value.z == 0.0 || sprigg_value.z == coat;
}

// The drift, and then the texels in a pixel of the picture.
vec4 sprigg_drift_and_density() {
    return sprigg_table(int(sprigg_value.x));
}

vec4 sprigg_clamped(vec2 offset) {
    return sprigg_texel(sprigg_uv + sprigg_steps.xy * offset.x + sprigg_steps.zw * offset.y);
}

// One of the four texels around the pixel, with its share multiplied into its alpha.
vec4 sprigg_unmixed(int corner) {
    vec2 place = clamp(sprigg_uv, sprigg_stored.xy, sprigg_stored.zw) * sprigg_image_size - 0.5;
    vec2 side = vec2(corner & 1, corner >> 1), share = 1.0 - abs(side - fract(place));
    vec4 texel = texelFetch(sprigg_image, ivec2(clamp(floor(place) + side, vec2(0.0), sprigg_image_size - 1.0)), 0);
    return vec4(texel.rgb / (sprigg_alpha.y > 0.0 && texel.a > 0.0 ? texel.a : 1.0), texel.a * share.x * share.y);
}
