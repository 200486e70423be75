layout(location = 0) in vec3 sprigg_position;
layout(location = 1) in vec2 sprigg_vertex_uv;
layout(location = 2) in vec4 sprigg_vertex_color;

uniform mat4 sprigg_projection;
uniform mat4 sprigg_view;
uniform vec2 sprigg_nudge;

out vec2 sprigg_uv;
out vec4 sprigg_tint;

void main() {
    gl_Position = sprigg_projection * (sprigg_view * vec4(sprigg_position, 1.0));
    gl_Position.xy += sprigg_nudge * gl_Position.w;
    sprigg_uv = sprigg_vertex_uv;
    sprigg_tint = sprigg_vertex_color;
}
