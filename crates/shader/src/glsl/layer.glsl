// Goes before `sprite.vert`, and gives it a retained sprite as if that were an ordinary one.
// `LayerInstance` and `LayerRow` say what the words mean. A 64-bit number is a uvec2, low word first.
#define SPRIGG_LAYER

layout(location = 0) in vec4 sprigg_layer_axes;
layout(location = 1) in vec2 sprigg_layer_position;
layout(location = 2) in uint sprigg_cue;
layout(location = 5) in uvec4 sprigg_since_and_from;
layout(location = 6) in uint sprigg_speed;

uniform highp usampler2D sprigg_rows;

vec4 sprigg_axes;
vec2 sprigg_position;
uint sprigg_frame;

uvec4 layer_row(uint row, int part) {
    return texelFetch(sprigg_rows, ivec2(int(row & 1023u) * 2 + part, row >> 10), 0);
}

bool is_below(uvec2 a, uvec2 b) {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

uvec2 wide_product(uint a, uint b) {
    uvec2 x = uvec2(a & 0xffffu, a >> 16), y = uvec2(b & 0xffffu, b >> 16);
    uint first = x.y * y.x + ((x.x * y.x) >> 16);
    uint second = x.x * y.y + (first & 0xffffu);
    return uvec2(a * b, x.y * y.y + (first >> 16) + (second >> 16));
}

// Milliseconds into the clip, in 48 bits.
uvec2 time_played() {
    uvec2 now = sprigg_clock.xy, since = sprigg_since_and_from.xy, from = sprigg_since_and_from.zw;
    uvec2 elapsed = is_below(now, since) ? uvec2(0u) : now - since - uvec2(0u, now.x < since.x);
    uvec2 low = wide_product(elapsed.x, sprigg_speed), high = wide_product(elapsed.y, sprigg_speed);
    uvec2 product = uvec2(low.x, low.y + high.x);
    uvec2 sum = product + from;
    sum.y += uint(sum.x < from.x);
    if (high.y != 0u || product.y < low.y || is_below(sum, from)) sum = ~uvec2(0u);
    return uvec2(sum.x >> 16 | sum.y << 16, sum.y >> 16);
}

uint time_in_cycle(uvec2 time, uint cycle) {
    uint rest = (time.y == 0u ? time.x : time.y << 16 | time.x >> 16) % cycle;
    // After 49 days, long division brings down the last sixteen bits.
    for (int bit = time.y == 0u ? -1 : 15; bit >= 0; bit--) {
        uint doubled = rest << 1 | (time.x >> bit & 1u);
        rest = rest >> 31 != 0u || doubled >= cycle ? doubled - cycle : doubled;
    }
    return rest;
}

void find_frame() {
    sprigg_axes = sprigg_layer_axes;
    sprigg_position = sprigg_layer_position;
    // A gap is all zeros, so it has no area.
    sprigg_frame = sprigg_cue;
    if (sprigg_clock.z == 0u || sprigg_cue == 0u) return;

    uvec4 cue = layer_row(sprigg_cue, 0);
    uvec2 time = time_played(), stop = layer_row(sprigg_cue, 1).xy;
    uint within = time_in_cycle(is_below(time, stop) ? time : stop, cue.z);
    uint low = cue.x, high = cue.x + cue.y - 1u;
    while (low < high) {
        uint middle = (low + high) >> 1;
        if (layer_row(middle, 0).x <= within) low = middle + 1u;
        else high = middle;
    }
#ifdef SPRIGG_EFFECT
    sprigg_frame = layer_row(low, 0).z;
#else
    sprigg_frame = layer_row(low, 0).y;
#endif
    vec2 about = uintBitsToFloat(layer_row(low, 1).xy) * sprigg_layer_scale;
    sprigg_position -= sprigg_axes.xy * about.x + sprigg_axes.zw * about.y;
    sprigg_axes *= sprigg_layer_scale;
}
