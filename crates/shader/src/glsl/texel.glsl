// Goes before each of our fragment stages.

uniform sampler2D sprigg_image;

// A thousandth off a UV's gradients keeps rounding from counting a picture at its own size as smaller.
const float sprigg_slack = 0.999;

bool sprigg_is_reduced(vec2 across, vec2 up) {
    across *= sprigg_image_size;
    up *= sprigg_image_size;
    return max(dot(across, across), dot(up, up)) > 1.0;
}

// A sampler may know a place only to a sixteenth of a texel, so the nearest texel is chosen here.
vec4 sprigg_sample(vec2 uv, vec2 across, vec2 up) {
    float mixes = sprigg_is_reduced(across, up) ? sprigg_filters.y + sprigg_filters.z : sprigg_filters.x;
    uv = mixes > 0.0 ? uv : (floor(uv * sprigg_image_size) + 0.5) / sprigg_image_size;
#ifdef SPRIGG_PAGED
    if (sprigg_page.z > 0.5) return sprigg_from_later_page(uv, across, up);
#endif
    return textureGrad(sprigg_image, uv, across, up);
}

// A normal map's texel as `Channel::Normals` has it, given how the UV changes rightward and upward.
vec3 sprigg_turned(vec3 texel, vec2 across, vec2 up) {
    vec2 own = texel.xy * 255.0 - 128.0;
    vec2 turned = vec2(dot(own, across * sprigg_image_size), dot(own, up * sprigg_image_size));
    return vec3((turned * sqrt(dot(own, own) / max(dot(turned, turned), 1e-20)) + 128.0) / 255.0, 1.0);
}

// Makes a colour ready to blend, and leaves out what is beyond near or far. A driver that cut there itself would round
// the new corners.
vec4 sprigg_finished(vec4 color) {
    if (abs(gl_FragCoord.z - 0.5) > 0.125002) discard;
    color = clamp(color, 0.0, 1.0);
    return sprigg_premultiplies ? vec4(color.rgb * color.a, color.a) : color;
}
