layout(location = 0) in vec2 sprigg_corner;
layout(location = 1) in ivec2 sprigg_chunk_slot;

uniform mat4 sprigg_projection;
uniform mat4 sprigg_view;
uniform vec2 sprigg_nudge;
uniform vec2 sprigg_tile_size;

// Cells right and down from the chunk's top left.
out vec2 sprigg_place;
flat out ivec2 sprigg_slot;

void main() {
    // In strip order: bottom left, bottom right, top left, top right.
    sprigg_place = vec2(gl_VertexID & 1, gl_VertexID < 2) * float(SPRIGG_CHUNK_SIDE);
    sprigg_slot = sprigg_chunk_slot;
    // Whole numbers, so neighbouring chunks get the very same corners.
    vec2 world = sprigg_corner + sprigg_place * sprigg_tile_size * vec2(1.0, -1.0);
    gl_Position = sprigg_projection * (sprigg_view * vec4(world, 0.0, 1.0));
    gl_Position.xy += sprigg_nudge * gl_Position.w;
}
