uniform sampler2D sprigg_image;

in vec2 sprigg_uv;
in vec4 sprigg_tint;

out vec4 sprigg_color;

void main() {
    sprigg_color = sprigg_tint;
#ifdef SPRIGG_TEXTURED
    sprigg_color *= texture(sprigg_image, sprigg_uv);
#endif
}
