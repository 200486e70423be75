in vec2 sprigg_uv;
flat in vec4 sprigg_bounds;
flat in vec4 sprigg_tint;

out vec4 sprigg_color;

void main() {
    // The clamped UV changes more slowly at a frame's border, which would choose too large a mipmap there.
    vec2 uv = clamp(sprigg_uv, sprigg_bounds.xy, sprigg_bounds.zw);
    sprigg_color = sprigg_sample(uv, dFdx(sprigg_uv) * sprigg_slack, dFdy(sprigg_uv) * sprigg_slack) * sprigg_tint;
#ifdef SPRIGG_MIXED
    sprigg_color = sprigg_mixed(sprigg_color);
#endif
    sprigg_color = sprigg_finished(sprigg_color);
}
