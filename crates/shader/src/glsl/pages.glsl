// Goes before `texel.glsl`, for sprites on several pages. Page 0 is `sprigg_image`.
flat in vec3 sprigg_page;

uniform sampler2D sprigg_page1;
uniform sampler2D sprigg_page2;
uniform sampler2D sprigg_page3;
uniform sampler2D sprigg_page4;
uniform sampler2D sprigg_page5;
uniform sampler2D sprigg_page6;
uniform sampler2D sprigg_page7;

// ES 3.0 cannot index samplers.
vec4 sprigg_from_later_page(vec2 uv, vec2 across, vec2 up) {
    if (sprigg_page.z < 1.5) return textureGrad(sprigg_page1, uv, across, up);
    if (sprigg_page.z < 2.5) return textureGrad(sprigg_page2, uv, across, up);
    if (sprigg_page.z < 3.5) return textureGrad(sprigg_page3, uv, across, up);
    if (sprigg_page.z < 4.5) return textureGrad(sprigg_page4, uv, across, up);
    if (sprigg_page.z < 5.5) return textureGrad(sprigg_page5, uv, across, up);
    if (sprigg_page.z < 6.5) return textureGrad(sprigg_page6, uv, across, up);
    return textureGrad(sprigg_page7, uv, across, up);
}
