uniform sampler2D u_image;

in vec2 v_uv;
flat in vec4 v_uv_bounds;
flat in vec4 v_tint;

out vec4 o_color;

void main() {
    o_color = texture(u_image, clamp(v_uv, v_uv_bounds.xy, v_uv_bounds.zw)) * v_tint;
}
