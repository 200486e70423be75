layout(location = 0) in vec3 sprigg_position;
layout(location = 1) in vec2 sprigg_vertex_uv;
layout(location = 2) in vec4 sprigg_vertex_color;

out vec2 sprigg_uv;
out vec4 sprigg_tint;
out vec3 sprigg_slipped;

void main() {
    vec4 at = sprigg_to_pixels * vec4(sprigg_position.xy - sprigg_origin, sprigg_position.z, 1.0);
    vec2 slip = sprigg_slip(at);
    gl_Position = sprigg_in_clip_space(at, slip);
    sprigg_slipped = vec3(slip, 1.0) * at.w;
    sprigg_uv = sprigg_vertex_uv;
    sprigg_tint = sprigg_vertex_color;
}
