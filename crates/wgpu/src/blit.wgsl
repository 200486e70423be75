@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    // From the bottom left of the viewport.
    @location(0) place: vec2f,
}

// One triangle that covers the viewport.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let place = vec2f(vec2u(index & 1u, index >> 1u)) * 2.0;
    return Corner(vec4f(place * 2.0 - 1.0, 0.0, 1.0), place);
}

@fragment
fn halve(corner: Corner) -> @location(0) vec4f {
    return textureSample(image, smoothly, vec2f(corner.place.x, 1.0 - corner.place.y));
}

// The screen is stored bottom row first.
fn texel(corner: Corner) -> vec4f {
    let size = textureDimensions(image);
    return textureLoad(image, min(vec2u(corner.place * vec2f(size)), size - 1u), 0);
}

fn to_light(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

@fragment
fn plain(corner: Corner) -> @location(0) vec4f {
    return texel(corner);
}

// The attachment turns this back into the very bytes that the screen has.
@fragment
fn light_in_place(corner: Corner) -> @location(0) vec4f {
    let color = texel(corner);
    return vec4f(to_light(color.rgb), color.a);
}

// Colour is premultiplied, and whatever it has beyond its alpha was added.
@fragment
fn light_over(corner: Corner) -> @location(0) vec4f {
    let color = texel(corner);
    let covering = min(color.rgb, vec3f(color.a));
    return vec4f(to_light(covering / max(color.a, 1e-6)) * color.a + to_light(color.rgb - covering), color.a);
}
