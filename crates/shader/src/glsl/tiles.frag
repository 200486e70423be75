uniform sampler2D sprigg_frames;
uniform highp usampler2D sprigg_index;

in vec2 sprigg_place;
flat in ivec2 sprigg_slot;

out vec4 sprigg_color;

vec4 table(uint entry, uint field) {
    return texelFetch(sprigg_frames, ivec2((entry & 511u) * 3u + field, entry >> 9), 0);
}

uint number(uint start, uint index) {
    uint texel = start * 3u + (index >> 2);
    vec4 four = table(texel / 3u, texel % 3u);
    vec2 two = (index & 2u) == 0u ? four.xy : four.zw;
    return uint((index & 1u) == 0u ? two.x : two.y);
}

void main() {
    // Taken before the place is cut into tiles.
    vec2 scale = sprigg_tile_size / sprigg_image_size * sprigg_slack;
    vec2 across = dFdx(sprigg_place), up = dFdy(sprigg_place);

    // A pixel centre on a border goes to the tile right of it or above it, as it would between quads.
    ivec2 at = clamp(ivec2(sprigg_place + (across + up) / 512.0), 0, SPRIGG_CHUNK_SIDE - 1);
    uint word = texelFetch(sprigg_index, sprigg_slot + at, 0).r;
    // An empty cell, or one of another tileset, wraps to beyond this one's.
    uint cell = (word >> 3) - sprigg_tileset.x;
    if (cell >= sprigg_tileset.y) discard;
    if (sprigg_animations.x != 0u) {
        uint animation = number(sprigg_animations.y, cell);
        if (animation != 0u) cell = number(sprigg_animations.z, animation - 1u);
    }
    vec4 texels = table(sprigg_tileset.z + cell, 1u);
    // A gap in an image collection.
    if (texels.x == texels.z) discard;

    vec2 within = sprigg_place - vec2(at);
    within = mix(within, 1.0 - within, bvec2(word & 1u, word & 2u));
#ifdef SPRIGG_NORMALS
    vec2 signs = vec2((word & 1u) == 0u ? 1.0 : -1.0, (word & 2u) == 0u ? 1.0 : -1.0);
    across *= signs;
    up *= signs;
#endif
    if ((word & 4u) != 0u) {
        within = within.yx;
        across = across.yx;
        up = up.yx;
    }
    vec2 texel = clamp(texels.xy + within * sprigg_tile_size, texels.xy + 0.5, texels.zw - 0.5);
    vec2 uv = vec2(texel.x, sprigg_image_size.y - texel.y) / sprigg_image_size;
    vec4 stored = sprigg_sample(uv, across * scale, up * scale);
    sprigg_color = stored * sprigg_tile_tint;
#ifdef SPRIGG_NORMALS
    // Rows run down, and v runs up.
    scale.y = -scale.y;
    sprigg_color.rgb = sprigg_turned(stored.rgb, across * scale, up * scale) * (sprigg_alpha.y > 0.0 ? sprigg_color.a : 1.0);
#endif
    sprigg_color = sprigg_finished(sprigg_color);
}
