layout(location = 0) in vec4 a_axes;
layout(location = 1) in vec2 a_position;
layout(location = 2) in uint a_frame;
layout(location = 3) in vec4 a_tint;

uniform mat4 u_projection;
uniform mat4 u_view;
uniform sampler2D u_frames;
uniform vec2 u_image_size;
uniform vec2 u_nudge;

out vec2 v_uv;
flat out vec4 v_uv_bounds;
flat out vec4 v_tint;

vec2 to_uv(vec2 texel) {
    return vec2(texel.x, u_image_size.y - texel.y) / u_image_size;
}

void main() {
    ivec2 entry = ivec2((a_frame % 512u) * 3u, a_frame / 512u);
    vec4 position = texelFetch(u_frames, entry, 0);
    vec4 texels = texelFetch(u_frames, entry + ivec2(1, 0), 0);

    // From the top left, in strip order: bottom left, bottom right, top left, top right.
    vec2 corner = vec2(gl_VertexID & 1, 1 - (gl_VertexID >> 1));
    vec2 local = mix(position.xy, position.zw, corner);
    vec2 world = a_position + a_axes.xy * local.x + a_axes.zw * local.y;
    gl_Position = u_projection * (u_view * vec4(world, 0.0, 1.0));
    gl_Position.xy += u_nudge * gl_Position.w;

    bool turned = texels.x > texels.z;
    v_uv = to_uv(mix(texels.xy, texels.zw, turned ? corner.yx : corner));

    // Sampling stops at the centres of the frame's outer texels, so no neighbour bleeds in.
    vec2 low = floor(min(texels.xy, texels.zw)) + 0.5;
    vec2 high = ceil(max(texels.xy, texels.zw)) - 0.5;
    v_uv_bounds = vec4(to_uv(vec2(low.x, high.y)), to_uv(vec2(high.x, low.y)));
    v_tint = a_tint;
}
