in vec2 sprigg_uv;
in vec4 sprigg_tint;
in vec3 sprigg_slipped;

out vec4 sprigg_color;

void main() {
    // A corner does not know its triangle, so it is here that colours and texels go back to where they were before
    // the corners settled. `back` turns a step on the true triangle into one on the settled.
    vec2 slip = sprigg_slipped.xy / sprigg_slipped.z;
    mat2 squeeze = mat2(1.0) - mat2(dFdx(slip), dFdy(slip));
    mat2 back = abs(determinant(squeeze)) > 1e-6 ? inverse(squeeze) : mat2(1.0);
    sprigg_color = sprigg_tint + mat2x4(dFdx(sprigg_tint), dFdy(sprigg_tint)) * (back * slip);
#ifdef SPRIGG_TEXTURED
    mat2 steps = mat2(dFdx(sprigg_uv), dFdy(sprigg_uv)) * back;
    sprigg_color *= sprigg_sample(sprigg_uv + steps * slip, steps[0] * sprigg_slack, steps[1] * sprigg_slack);
#endif
    sprigg_color = sprigg_finished(sprigg_color);
}
