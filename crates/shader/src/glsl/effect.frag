in vec2 sprigg_uv;
in vec2 sprigg_local;
// A mesh has this in place of the flat tint.
in vec4 sprigg_vertex_tint;
flat in vec4 sprigg_bounds;
flat in vec4 sprigg_tint;
flat in vec4 sprigg_value;
flat in vec4 sprigg_steps;
// Like the bounds, but of the texels that trimming left.
flat in vec4 sprigg_stored;

layout(location = 0) out vec4 sprigg_color;

// How the UV changes from pixel to pixel, before clamping and outside any branch of the effect.
vec2 sprigg_across, sprigg_up;

bool sprigg_is_smooth;

vec4 sprigg_texel(vec2 uv) {
    vec2 inside = clamp(uv, sprigg_bounds.xy, sprigg_bounds.zw);
    vec2 stored = clamp(inside, sprigg_stored.xy, sprigg_stored.zw);
    vec4 texel = sprigg_sample(stored, sprigg_across, sprigg_up);
    // Light in a target may have no alpha. A trace of it lets that colour pass as a straight one.
    texel.a = sprigg_alpha.y > 0.0 && texel.r + texel.g + texel.b > 0.0 ? max(texel.a, 1.0 / 1024.0) : texel.a;
    texel.rgb /= sprigg_alpha.y > 0.0 && texel.a > 0.0 ? texel.a : 1.0;
    // The share that the filter would have given the last stored texel, beside clear ones.
    vec2 share = max(1.0 - abs(inside - stored) * sprigg_image_size, 0.0);
    share = sprigg_is_smooth ? share : step(0.5, share);
    return share.x * share.y > 0.0 ? vec4(texel.rgb, texel.a * share.x * share.y) : vec4(0.0);
}

vec4 texel_at(vec2 offset) {
    vec2 uv = sprigg_uv + sprigg_steps.xy * offset.x + sprigg_steps.zw * offset.y;
    vec4 texel = sprigg_texel(uv);
    vec2 beyond = abs(uv - clamp(uv, sprigg_bounds.xy, sprigg_bounds.zw)) * sprigg_image_size;
    // A smooth draw is not nudged, so a place right on the border must not be left to rounding.
    return max(beyond.x, beyond.y) > (sprigg_is_smooth ? 0.504 : 0.5) ? vec4(0.0) : texel;
}

// On ES, a function of another precision would not be this one.
#define mediump highp
#define lowp highp
vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value);

void main() {
    sprigg_across = dFdx(sprigg_uv) * sprigg_slack;
    sprigg_up = dFdy(sprigg_uv) * sprigg_slack;
    sprigg_is_smooth = (sprigg_is_reduced(sprigg_across, sprigg_up) ? sprigg_filters.y : sprigg_filters.x) > 0.0;
    vec2 sprigg_within = sprigg_bounds.x < -1e8 ? sprigg_local : clamp(sprigg_local, 0.0, 1.0);
    vec4 sprigg_own = sprigg_texel(sprigg_uv), sprigg_whole_tint = sprigg_tint + sprigg_vertex_tint;
    sprigg_color = effect(sprigg_own, sprigg_whole_tint, sprigg_within, sprigg_value);
    vec3 sprigg_mapped = sprigg_channel == 2u ? sprigg_turned(sprigg_own.rgb, sprigg_across, sprigg_up) : sprigg_own.rgb * sprigg_whole_tint.rgb;
    sprigg_color.rgb = sprigg_channel < 2u ? sprigg_color.rgb : sprigg_own.a > 0.0 ? sprigg_mapped : vec3(0.0);
    sprigg_color.a *= sprigg_alpha.x;
    sprigg_color.rgb *= sprigg_alpha.y > 0.0 ? sprigg_color.a : 1.0;
    sprigg_color = sprigg_finished(sprigg_color);
}
