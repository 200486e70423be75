#ifndef SPRIGG_GENERATED
#ifndef SPRIGG_LAYER
layout(location = 0) in vec4 sprigg_axes;
layout(location = 1) in vec2 sprigg_position;
layout(location = 2) in uint sprigg_frame;
#endif
layout(location = 3) in vec4 sprigg_instance_tint;

uniform sampler2D sprigg_frames;
#endif

out vec2 sprigg_uv;
flat out vec4 sprigg_bounds;
flat out vec4 sprigg_tint;
#ifdef SPRIGG_PAGED
flat out vec3 sprigg_page;
#endif

#ifdef SPRIGG_EFFECT
layout(location = 4) in vec4 sprigg_instance_value;
out vec2 sprigg_local;
out vec4 sprigg_vertex_tint;
flat out vec4 sprigg_value;
flat out vec4 sprigg_steps;
flat out vec4 sprigg_stored;
#endif

vec2 to_uv(vec2 texel) {
    return vec2(texel.x, sprigg_image_size.y - texel.y) / sprigg_image_size;
}

vec4 table(uint entry, int field) {
    return texelFetch(sprigg_frames, ivec2(int(entry % 512u) * 3 + field, entry / 512u), 0);
}

// Sampling stops at the centres of the outer texels, so no neighbour bleeds in.
vec4 bounds_of(vec4 texels) {
    vec2 low = floor(min(texels.xy, texels.zw)) + 0.5;
    vec2 high = ceil(max(texels.xy, texels.zw)) - 0.5;
    return vec4(to_uv(vec2(low.x, high.y)), to_uv(vec2(high.x, low.y)));
}

#ifdef SPRIGG_EFFECT
// A field of a triangle's vertex, as it is so far along the triangle's first two sides from there.
vec4 moved_field(uint first, uint vertex, int field, vec2 moved) {
    vec4 start = table(first, field);
    return table(vertex, field) + (table(first + 1u, field) - start) * moved.x + (table(first + 2u, field) - start) * moved.y;
}

// As `Instance::TRIANGLE`. The strip's second triangle has no area.
void draw_triangle(uint first) {
    uint vertex = first + uint(min(gl_VertexID & 3, 2));
    vec4 own = table(vertex, 0), start = table(first, 0);
    mat2x4 along = sprigg_to_pixels * mat2x4(table(first + 1u, 0) - start, table(first + 2u, 0) - start);
    vec2 moved = sprigg_settle_at(sprigg_to_pixels * vec4(own.xy - sprigg_origin, own.z, 1.0), along);
    sprigg_uv = moved_field(first, vertex, 1, moved).xy;
    sprigg_local = vec2(sprigg_uv.x, 1.0 - sprigg_uv.y);
    sprigg_vertex_tint = moved_field(first, vertex, 2, moved);
    sprigg_bounds = vec4(-1e9, -1e9, 1e9, 1e9);
    sprigg_stored = sprigg_bounds;
    sprigg_tint = vec4(0.0);
    sprigg_value = sprigg_instance_value;
    sprigg_steps = vec4(1, 0, 0, -1) / sprigg_image_size.xyxy;
}
#endif

void main() {
#if defined(SPRIGG_LAYER) || defined(SPRIGG_GENERATED)
    find_frame();
#endif
    // As `Instance::quad`, `Instance::extras` and `Instance::page`.
    uint quad = sprigg_frame & 0x7fffffu, extras = sprigg_frame >> 26;
#ifdef SPRIGG_PAGED
    int page = int(sprigg_frame >> 23) & 7;
    uint sides = sprigg_sides_of(page);
    sprigg_page = vec3(float(sides & 0xffffu), float(sides >> 16), float(page));
#endif
#ifdef SPRIGG_EFFECT
    if (extras == 63u) {
        draw_triangle(quad);
        return;
    }
    sprigg_vertex_tint = vec4(0.0);
#endif
    vec4 position = table(quad, 0);
    vec4 texels = table(quad, 1);

    // In strip order: bottom left, bottom right, top left, top right.
#ifdef SPRIGG_SILHOUETTES
    // Separate triangles, as many as the batch's largest mesh has. The spare ones shrink to a point.
    int triangle = gl_VertexID / 3, side = gl_VertexID % 3;
    int corner = triangle < 2 ? triangle + side : 0;
#elif defined(SPRIGG_GENERATED)
    // Two separate triangles each.
    int corner = gl_VertexID % 6 / 3 + gl_VertexID % 3;
#else
    int corner = gl_VertexID & 3;
#endif
    bvec2 far = bvec2((corner & 1) == 1, corner < 2);
    mat2 axes = mat2(sprigg_axes);
    bool turned = texels.x > texels.z;
    vec4 vertex = vec4(mix(position.xy, position.zw, far), mix(texels.xy, texels.zw, turned ? far.yx : far));
#ifdef SPRIGG_SILHOUETTES
    // On a slanted edge, a mesh's corners would not settle as the quad's do.
    if (extras > 0u && sprigg_is_upright(axes)) {
        vertex = uint(triangle) < extras ? table(quad + 1u + uint(triangle), side) : vec4(0.0);
    }
#endif

    vec2 moved = sprigg_settle((sprigg_position - sprigg_origin) + axes * vertex.xy, axes);
    // As fractions of the quad, by which its texels must reach further to stay where they were.
    moved /= mix(position.zw - position.xy, vec2(1.0), equal(position.zw, position.xy));
    sprigg_uv = to_uv(vertex.zw + (texels.zw - texels.xy) * (turned ? moved.yx : moved));
    sprigg_bounds = bounds_of(texels);

    sprigg_tint = sprigg_instance_tint;
#ifdef SPRIGG_EFFECT
    vec4 fractions = table(quad, 2);
    sprigg_local = mix(fractions.xy, fractions.zw, far) + (fractions.zw - fractions.xy) * moved;
    sprigg_value = sprigg_instance_value;
    sprigg_stored = extras > 0u ? bounds_of(table(quad + 1u, 1)) : sprigg_bounds;
    // What a pixel to the right in the frame, and one down, add to the UV.
    sprigg_steps = (turned ? vec4(0, -1, -1, 0) : vec4(1, 0, 0, -1)) / sprigg_image_size.xyxy;
#else
    sprigg_tint.a *= sprigg_alpha.x;
    sprigg_tint.rgb *= sprigg_alpha.y > 0.0 ? sprigg_tint.a : 1.0;
#endif
}
