// A hit flash: mixes a sprite towards the colour `value.rgb`, by the amount `value.a`.

vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {
    vec4 color = texel * tint;
    return vec4(mix(color.rgb, value.rgb, value.a), color.a);
}
