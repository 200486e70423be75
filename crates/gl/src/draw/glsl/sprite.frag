uniform sampler2D sprigg_image;

in vec2 sprigg_uv;
flat in vec4 sprigg_bounds;
flat in vec4 sprigg_tint;

out vec4 sprigg_color;

void main() {
    sprigg_color = texture(sprigg_image, clamp(sprigg_uv, sprigg_bounds.xy, sprigg_bounds.zw)) * sprigg_tint;
}
