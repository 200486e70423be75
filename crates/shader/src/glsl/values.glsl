// Goes before each of our stages, and names the parts of `DrawValues`.
uniform uvec4 sprigg_draw[14];

// From the world to pixels, counted from a point near the view. Single precision then loses nothing far from 0, 0.
#define sprigg_right uintBitsToFloat(sprigg_draw[0])
#define sprigg_upward uintBitsToFloat(sprigg_draw[1])
#define sprigg_to_pixels mat4(sprigg_right, sprigg_upward, uintBitsToFloat(sprigg_draw[2]), uintBitsToFloat(sprigg_draw[3]))
// The scale from pixels to clip space, and then the middle of the output.
#define sprigg_to_clip uintBitsToFloat(sprigg_draw[4])
#define sprigg_origin uintBitsToFloat(sprigg_draw[5].xy)
#ifdef SPRIGG_PAGED
// The sprite's own page: its size, and then its number.
#define sprigg_image_size sprigg_page.xy
#else
#define sprigg_image_size uintBitsToFloat(sprigg_draw[5].zw)
#endif
// Whether the image is filtered linearly when enlarged, whether when reduced, and whether it has mipmaps.
#define sprigg_filters uintBitsToFloat(sprigg_draw[6].xyz)
#define sprigg_layer_scale uintBitsToFloat(sprigg_draw[6].w)
// The style's alpha, and whether colour is premultiplied.
#define sprigg_alpha uintBitsToFloat(sprigg_draw[7].xy)
#define sprigg_tile_size uintBitsToFloat(sprigg_draw[7].zw)
#define sprigg_tile_tint uintBitsToFloat(sprigg_draw[8])
// The time, and whether a layer is being drawn: an effect's program may serve ordinary sprites too. For generated
// sprites, where their numbers start.
#define sprigg_clock sprigg_draw[9]
// The word of the tileset's first cell, how many cells it has, and the first one's quad.
#define sprigg_tileset sprigg_draw[9]
// Whether any tile is animated, and the quads at which the two tables of `TileChunks` start.
#define sprigg_animations sprigg_draw[10]
// The number of the `LayerMode`, for sprites that mix.
#define sprigg_mode sprigg_draw[10].w
// As `Batch::premultiplies`.
#define sprigg_premultiplies (sprigg_draw[11].x != 0u)
// The number of its `Channel`.
#define sprigg_channel sprigg_draw[11].y
// A page's width, with its height in the upper half.
#define sprigg_sides_of(page) sprigg_draw[12 + page / 4][page % 4]
