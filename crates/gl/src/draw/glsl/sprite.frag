uniform sampler2D sprigg_image;

in vec2 sprigg_uv;
flat in vec4 sprigg_bounds;
flat in vec4 sprigg_tint;

out vec4 sprigg_color;

void main() {
    // The clamped UV changes more slowly at a frame's border, which would choose too large a mipmap there.
    // A thousandth off keeps rounding from counting a sprite at its own size as smaller.
    vec2 uv = clamp(sprigg_uv, sprigg_bounds.xy, sprigg_bounds.zw);
    sprigg_color = textureGrad(sprigg_image, uv, dFdx(sprigg_uv) * 0.999, dFdy(sprigg_uv) * 0.999) * sprigg_tint;
}
