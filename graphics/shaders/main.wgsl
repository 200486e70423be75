struct Draw {
    projection: mat4x4f,
    view: mat4x4f,
    model: mat4x4f,
    alpha: f32,
    scale: f32,
}

@group(0) @binding(0) var<uniform> draw: Draw;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var image_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn place(@location(0) position: vec3f, @location(1) uv: vec2f) -> Corner {
    // Scaling before the model matrix grows a quad about its pivot and leaves it in place.
    let world = draw.model * vec4f(position * draw.scale, 1.0);
    return Corner(draw.projection * (draw.view * world), uv);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
    return textureSample(image, image_sampler, corner.uv) * vec4f(1.0, 1.0, 1.0, draw.alpha);
}
