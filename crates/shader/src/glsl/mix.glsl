// Goes before the fragment stage of sprites that mix with what is behind them. It follows `LayerMode::mix`.

// A copy of the output.
uniform sampler2D sprigg_backdrop;

vec3 sprigg_dodge(vec3 below, vec3 above) {
    return min(below / max(1.0 - above, 1e-6), 1.0);
}

vec3 sprigg_hard_light(vec3 below, vec3 above) {
    return mix(1.0 - 2.0 * (1.0 - below) * (1.0 - above), 2.0 * below * above, step(above, vec3(0.5)));
}

vec3 sprigg_soft_light(vec3 below, vec3 above) {
    vec3 lifted = mix(sqrt(below), ((16.0 * below - 12.0) * below + 4.0) * below, step(below, vec3(0.25)));
    return below + (2.0 * above - 1.0) * mix(lifted - below, below * (1.0 - below), step(above, vec3(0.5)));
}

vec3 sprigg_mix(vec3 below, vec3 above) {
    uint mode = sprigg_mode;
    if (mode == 2u) return below * above;
    if (mode == 3u) return below + above - below * above;
    if (mode == 4u) return sprigg_hard_light(above, below);
    if (mode == 5u) return min(below, above);
    if (mode == 6u) return max(below, above);
    if (mode == 7u) return sprigg_dodge(below, above);
    if (mode == 8u) return 1.0 - sprigg_dodge(1.0 - below, 1.0 - above);
    if (mode == 9u) return sprigg_hard_light(below, above);
    if (mode == 10u) return sprigg_soft_light(below, above);
    if (mode == 11u) return abs(below - above);
    return below + above - 2.0 * below * above;
}

// Both colours are taken to whole bytes, since a mode that divides would magnify the difference.
vec3 sprigg_straight(vec3 color, float alpha) {
    return floor(clamp(color / max(alpha, 1e-6), 0.0, 1.0) * 255.0 + 0.5) / 255.0;
}

vec4 sprigg_mixed(vec4 color) {
    vec4 below = texelFetch(sprigg_backdrop, ivec2(gl_FragCoord.xy), 0);
    float dimmed = sprigg_alpha.y > 0.0 ? color.a : 1.0;
    vec3 above = sprigg_straight(color.rgb, dimmed);
    return vec4(mix(above, sprigg_mix(sprigg_straight(below.rgb, below.a), above), below.a) * dimmed, color.a);
}
