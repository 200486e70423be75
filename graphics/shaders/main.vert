#version 330 core

layout(location = 0) in vec3 in_Position;
layout(location = 1) in vec2 in_Texcoord;

uniform mat4 u_projection;
uniform mat4 u_view;
uniform mat4 u_model;
uniform float u_scale;

out vec2 v_uv;

void main() {
    // Scaling before the model matrix grows a quad about its pivot and leaves it in place.
    vec4 world = u_model * vec4(in_Position * u_scale, 1.0);
    gl_Position = u_projection * (u_view * world);
    v_uv = in_Texcoord;
}
