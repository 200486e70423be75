layout(location = 0) in vec2 sprigg_corner;
layout(location = 1) in ivec2 sprigg_chunk_slot;

// Cells right and down from the chunk's top left.
out vec2 sprigg_place;
flat out ivec2 sprigg_slot;

void main() {
    // In strip order: bottom left, bottom right, top left, top right.
    sprigg_place = vec2(gl_VertexID & 1, gl_VertexID < 2) * float(SPRIGG_CHUNK_SIDE);
    sprigg_slot = sprigg_chunk_slot;
    // Whole numbers, so neighbouring chunks get the very same corners.
    mat2 cell = mat2(sprigg_tile_size.x, 0.0, 0.0, -sprigg_tile_size.y);
    vec2 from_origin = (sprigg_corner - sprigg_origin) + cell * sprigg_place;
    sprigg_place += sprigg_settle(from_origin, cell);
}
