in vec2 sprigg_uv;
flat in vec4 sprigg_bounds;
flat in vec4 sprigg_tint;

out vec4 sprigg_color;

void main() {
    // The clamped UV changes more slowly at a frame's border, which would choose too large a mipmap there.
    vec2 uv = clamp(sprigg_uv, sprigg_bounds.xy, sprigg_bounds.zw);
    vec2 across = dFdx(sprigg_uv) * sprigg_slack, up = dFdy(sprigg_uv) * sprigg_slack;
    vec4 texel = sprigg_sample(uv, across, up);
    sprigg_color = texel * sprigg_tint;
#ifdef SPRIGG_NORMALS
    sprigg_color.rgb = sprigg_turned(texel.rgb, across, up) * (sprigg_alpha.y > 0.0 ? sprigg_color.a : 1.0);
#endif
#ifdef SPRIGG_MIXED
    sprigg_color = sprigg_mixed(sprigg_color);
#endif
    sprigg_color = sprigg_finished(sprigg_color);
}
