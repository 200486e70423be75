// Goes before each of our vertex stages, and puts corners where `settled_corner` says.

// Keeps an optimiser from adding the origin back before it has been taken off.
invariant gl_Position;

// The pixels by which a corner moves as it settles.
vec2 sprigg_slip(vec4 at) {
    vec2 pixels = at.xy / at.w;
    vec2 nearest = floor(pixels * 16.0 + 0.5) / 16.0, center = floor(pixels) + 0.5;
    vec2 aside = center + step(1.0 / 512.0, pixels - center) / 8.0 - 1.0 / 16.0;
    bool settles = at.w > 0.0 && abs(pixels.x) + abs(pixels.y) < 1e6;
    return settles ? mix(nearest, aside, equal(nearest, center)) - pixels : vec2(0.0);
}

// Depth is quartered, which leaves near and far to `sprigg_finished`.
vec4 sprigg_in_clip_space(vec4 at, vec2 slip) {
    return vec4((at.xy + (slip - sprigg_to_clip.zw) * at.w) * sprigg_to_clip.xy, at.z / 4.0, at.w);
}

// Settles the corner of a flat picture, and gives how far that moves it along the picture's own axes.
vec2 sprigg_settle_at(vec4 at, mat2x4 along) {
    vec2 slip = sprigg_slip(at), moved = vec2(0.0);
    vec2 a = along[0].xy * at.w - at.xy * along[0].w, b = along[1].xy * at.w - at.xy * along[1].w;
    float area = a.x * b.y - a.y * b.x, nearer = 1.0;
    if (abs(area) > 1e-30 && at.w > 0.0) {
        moved = vec2(slip.x * b.y - slip.y * b.x, a.x * slip.y - a.y * slip.x) * (at.w * at.w / area);
        nearer = clamp(1.0 + dot(vec2(along[0].w, along[1].w), moved) / at.w, 0.5, 2.0);
    }
    gl_Position = sprigg_in_clip_space(at, slip) * nearer;
    return moved;
}

vec2 sprigg_settle(vec2 from_origin, mat2 axes) {
    return sprigg_settle_at(sprigg_to_pixels * vec4(from_origin, 0.0, 1.0), mat2x4(sprigg_right, sprigg_upward) * axes);
}

// Whether a picture's edges run along the output's, as `is_upright` has it.
bool sprigg_is_upright(mat2 axes) {
    mat2x4 along = mat2x4(sprigg_right, sprigg_upward) * axes;
    vec2 a = abs(along[0].xy), b = abs(along[1].xy);
    return along[0].w == 0.0 && along[1].w == 0.0 && min(a.x + b.y, a.y + b.x) <= 1e-6 * (a.x + a.y + b.x + b.y);
}
