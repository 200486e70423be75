// `shade.rs` has the same rules. A look's numbers are:
//   0  the colour to move towards, and how far
//   1  the outline's colour
//   2  the shadow's colour
//   3  the colour of a dissolving edge
//   4  the outline's width, negated for square corners; the body's alpha; the level that dissolves; the grain
//   5  the turn of hue; the saturation; where the palette starts; its length

const float EDGE_BAND = 32.0;

vec4 swapped(vec4 color, vec2 palette) {
    float key = dot(floor(min(color.rgb, 1.0) * 255.0 + 0.5), vec3(1.0, 256.0, 65536.0));
    int low = int(palette.x), high = low + int(palette.y) - 1;
    while (low < high) {
        int middle = (low + high) >> 1;
        if (sprigg_table(middle).x < key) low = middle + 1;
        else high = middle;
    }
    vec4 swap = sprigg_table(low);
    return swap.x == key ? vec4(sprigg_unpacked(swap.y), color.a * swap.z) : color;
}

// A filtered colour would match nothing, so the texels are swapped first.
vec4 in_palette(vec4 texel, vec2 palette) {
    if (!sprigg_is_smooth) return swapped(texel, palette);
    vec4 sum = vec4(0.0);
    float before = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec4 own = sprigg_unmixed(corner);
        vec4 replacement = swapped(own, palette);
        sum += vec4(replacement.rgb * replacement.a, replacement.a);
        before += own.a;
    }
    return before > 0.0 ? vec4(sum.rgb / max(sum.a, 1e-6), texel.a * sum.a / before) : texel;
}

vec3 turned(vec3 color, float turn) {
    float most = max(color.r, max(color.g, color.b));
    float chroma = most - min(color.r, min(color.g, color.b));
    vec3 sixths = (color.gbr - color.brg) / max(chroma, 1e-6) + vec3(6.0, 2.0, 4.0);
    float hue = (most == color.r ? sixths.x : most == color.g ? sixths.y : sixths.z) + 6.0 * turn;
    vec3 away = fract((vec3(5.0, 3.0, 1.0) + hue) / 6.0) * 6.0;
    return most - chroma * clamp(min(away, 4.0 - away), 0.0, 1.0);
}

uint scrambled(uint x, uint y) {
    uint bits = (x * 0x2c1b3c6du) ^ (y * 0x297a2d39u);
    bits = (bits ^ (bits >> 15u)) * 0x45d9f3b5u;
    return ((bits ^ (bits >> 13u)) * 0x2c1b3c6du) >> 24u;
}

// From 0 to 255, in whole numbers so that every device agrees.
float patchiness(vec2 place, float size) {
    uvec2 pixel = uvec2(ivec2(floor(place + 1.0 / 128.0)) + ivec2(1 << 24));
    uint grain = uint(size);
    uint x = pixel.x / grain, y = pixel.y / grain, across = pixel.x % grain, down = pixel.y % grain;
    uint upper = scrambled(x, y) * (grain - across) + scrambled(x + 1u, y) * across;
    uint lower = scrambled(x, y + 1u) * (grain - across) + scrambled(x + 1u, y + 1u) * across;
    return float((upper * (grain - down) + lower * down) / (grain * grain));
}

// The greatest alpha within an outline's reach of a place.
float cover(vec2 offset, float signed_width, vec2 density) {
    // Text has many texels in each of its pixels, and whole steps would miss its thin strokes.
    float fineness = max(floor(min(min(density.x, density.y) + 0.01, 4.0 / max(abs(signed_width), 1.0))), 1.0);
    fineness = sprigg_is_smooth ? fineness : 1.0;
    int width = int(abs(signed_width) * fineness);
    int limit = signed_width < 0.0 ? 2 * width * width : max(width * width + width - 1, 0);
    float most = 0.0;
    for (int y = -width; y <= width; y++) {
        for (int x = -width; x <= width; x++) {
            if (x * x + y * y <= limit && most < 1.0) most = max(most, texel_at((offset + vec2(x, y) / fineness) * density).a);
        }
    }
    return most;
}

vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {
    vec4 paint = sprigg_numbers(0), outline = sprigg_numbers(1), shadow = sprigg_numbers(2), edge = sprigg_numbers(3);
    vec4 shape = sprigg_numbers(4), colors = sprigg_numbers(5), drift = sprigg_drift_and_density();

    vec4 body = texel;
    if (colors.w > 0.0) body = in_palette(texel, colors.zw);
    vec3 color = body.rgb;
    if (colors.x > 0.0) color = turned(color, colors.x);
    if (colors.y != 1.0) color = clamp(mix(vec3(dot(color, vec3(0.299, 0.587, 0.114))), color, colors.y), 0.0, 1.0);
    color = mix(color * tint.rgb, paint.rgb, paint.a);
    vec4 sum = sprigg_paints(3.0) ? vec4(color, 1.0) * (body.a * shape.y) : vec4(0.0);

    if (shape.x != 0.0 && sprigg_paints(2.0)) {
        sum += vec4(outline.rgb, 1.0) * (outline.a * max(cover(vec2(0.0), shape.x, drift.zw) - texel.a, 0.0));
    }
    float patches = patchiness(sprigg_local, shape.w) - shape.z;
    if (patches < 0.0) sum = vec4(0.0);
    else if (patches < EDGE_BAND) sum = vec4(mix(sum.rgb, edge.rgb * sum.a, edge.a), sum.a);
    if (shadow.a > 0.0 && sprigg_paints(1.0) && patchiness(sprigg_local - drift.xy, shape.w) >= shape.z) {
        // The outlines of pieces overlap, so their faint shadows would darken each other.
        float width = shadow.a < 1.0 && !sprigg_paints(3.0) ? 0.0 : shape.x;
        sum += vec4(shadow.rgb, 1.0) * (shadow.a * cover(-drift.xy, width, drift.zw) * (1.0 - sum.a));
    }
    return vec4(sum.rgb / max(sum.a, 1e-6), sum.a * tint.a);
}
