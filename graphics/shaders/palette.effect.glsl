// A palette swap. Each row of `palettes` is one palette, and the top row has the art's own colours.
// `value.x` picks the row, so a crowd in different colours is still one draw call.

uniform sampler2D palettes;

vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {
    ivec2 size = textureSize(palettes, 0);
    // A texture's rows count from the bottom.
    int top = size.y - 1;
    int chosen = top - clamp(int(value.x + 0.5), 0, top);
    for (int slot = 0; slot < size.x; slot++) {
        if (distance(texel.rgb, texelFetch(palettes, ivec2(slot, top), 0).rgb) < 0.5 / 255.0) {
            return vec4(texelFetch(palettes, ivec2(slot, chosen), 0).rgb, texel.a) * tint;
        }
    }
    return texel * tint;
}
