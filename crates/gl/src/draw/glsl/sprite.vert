layout(location = 0) in vec4 sprigg_axes;
layout(location = 1) in vec2 sprigg_position;
layout(location = 2) in uint sprigg_frame;
layout(location = 3) in vec4 sprigg_instance_tint;

uniform mat4 sprigg_projection;
uniform mat4 sprigg_view;
uniform vec2 sprigg_nudge;
uniform sampler2D sprigg_frames;
uniform vec2 sprigg_image_size;
// The style's alpha, and whether colour is premultiplied.
uniform vec2 sprigg_alpha;

out vec2 sprigg_uv;
flat out vec4 sprigg_bounds;
flat out vec4 sprigg_tint;

#ifdef SPRIGG_EFFECT
layout(location = 4) in vec4 sprigg_instance_value;
out vec2 sprigg_local;
flat out vec4 sprigg_value;
flat out vec4 sprigg_steps;
#endif

vec2 to_uv(vec2 texel) {
    return vec2(texel.x, sprigg_image_size.y - texel.y) / sprigg_image_size;
}

void main() {
    ivec2 entry = ivec2((sprigg_frame % 512u) * 3u, sprigg_frame / 512u);
    vec4 position = texelFetch(sprigg_frames, entry, 0);
    vec4 texels = texelFetch(sprigg_frames, entry + ivec2(1, 0), 0);

    // From the top left, in strip order: bottom left, bottom right, top left, top right.
    bvec2 far = bvec2((gl_VertexID & 1) == 1, gl_VertexID < 2);
    vec2 local = mix(position.xy, position.zw, far);
    vec2 world = sprigg_position + sprigg_axes.xy * local.x + sprigg_axes.zw * local.y;
    gl_Position = sprigg_projection * (sprigg_view * vec4(world, 0.0, 1.0));
    gl_Position.xy += sprigg_nudge * gl_Position.w;

    bool turned = texels.x > texels.z;
    sprigg_uv = to_uv(mix(texels.xy, texels.zw, turned ? far.yx : far));

    // Sampling stops at the centres of the frame's outer texels, so no neighbour bleeds in.
    vec2 low = floor(min(texels.xy, texels.zw)) + 0.5;
    vec2 high = ceil(max(texels.xy, texels.zw)) - 0.5;
    sprigg_bounds = vec4(to_uv(vec2(low.x, high.y)), to_uv(vec2(high.x, low.y)));

    sprigg_tint = sprigg_instance_tint;
#ifdef SPRIGG_EFFECT
    vec4 fractions = texelFetch(sprigg_frames, entry + ivec2(2, 0), 0);
    sprigg_local = mix(fractions.xy, fractions.zw, far);
    sprigg_value = sprigg_instance_value;
    // What a pixel to the right in the frame, and one down, add to the UV.
    sprigg_steps = (turned ? vec4(0, -1, -1, 0) : vec4(1, 0, 0, -1)) / sprigg_image_size.xyxy;
#else
    sprigg_tint.a *= sprigg_alpha.x;
    sprigg_tint.rgb *= sprigg_alpha.y > 0.0 ? sprigg_tint.a : 1.0;
#endif
}
