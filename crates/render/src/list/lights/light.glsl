// `shade` beside this, and `Table` and `Beam` in `sprigg-lights`, have the same rules and say where the numbers are.
uniform sampler2D normals;

vec4 entry(int at) {
    return sprigg_numbers(2 + at);
}

float crossed(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

uint parts_below(vec2 end, vec2 other, float behind, float far, float softness) {
    float across = end.x <= 0.0 ? behind : end.x > far ? end.y + (other.y - end.y) * (end.x - far) / (end.x - other.x) : end.y * far / end.x;
    uint count = uint(clamp(ceil(across * (16.0 / softness) + 15.5), 0.0, 32.0));
    return count == 32u ? 0xffffffffu : (1u << (count & 31u)) - 1u;
}

// The share of the source that a list of edges hides.
float hidden(vec4 list, vec2 place, vec2 way, float far, float softness) {
    uint bits = 0u;
    for (int index = 0; index < int(list.y) && bits != 0xffffffffu; index++) {
        vec4 edge = entry(int(list.x) + index) - place.xyxy;
        vec2 a = vec2(dot(edge.xy, way), crossed(way, edge.xy)), b = vec2(dot(edge.zw, way), crossed(way, edge.zw));
        if (crossed(a, b) < 0.0 && max(a.x, b.x) > 0.0 && min(a.x, b.x) < far) {
            bits |= parts_below(a, b, 1e9, far, softness) & ~parts_below(b, a, -1e9, far, softness);
        }
    }
    bits -= (bits >> 1u) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2u) & 0x33333333u);
    return float((((bits + (bits >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u) / 32.0;
}

vec3 through(int pixels, vec2 size, vec2 place) {
    vec2 at = (0.5 + vec2(0.5, -0.5) * place) * size - 0.5;
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 side = vec2(corner & 1, corner >> 1), own = clamp(floor(at) + side, vec2(0.0), size - 1.0), share = 1.0 - abs(side - fract(at));
        int index = int(own.y * size.x + own.x);
        vec4 four = sprigg_table(pixels + (index >> 2));
        vec2 two = (index & 2) == 0 ? four.xy : four.zw;
        sum += sprigg_unpacked((index & 1) == 0 ? two.x : two.y) * (share.x * share.y);
    }
    return sum;
}

vec3 beam(int start, vec2 place, vec3 normal, float pattern) {
    vec4 source = entry(start), color = entry(start + 1), aim = entry(start + 2), manner = entry(start + 3), extras = entry(start + 4);
    bool is_far = manner.x > 0.0;
    vec2 to_light = is_far ? aim.xy * -source.z : source.xy - place;
    float square = dot(to_light, to_light), left = is_far ? 1.0 : 1.0 - square / (source.z * source.z);
    if (left <= 0.0) return vec3(0.0);
    float far = max(sqrt(square), 1e-6);
    vec2 way = to_light / far;
    float relief = (dot(to_light, normal.xy) + source.w * (normal.z - 1.0)) / sqrt(square + source.w * source.w);
    float faded = color.w == 2.0 ? left * left : pow(left, color.w);
    float strength = faded * clamp((-dot(way, aim.xy) - aim.z) * aim.w, 0.0, 1.0) * max(1.0 + relief, 0.0);
    if (strength > 0.0 && extras.x > 0.0) {
        float share = -way.x / max(abs(way.x) + abs(way.y), 1e-20);
        int sector = int((way.y <= 0.0 ? 1.0 - share : 3.0 + share) * 4.0) & 15;
        int bin = is_far ? int(clamp((crossed(aim.xy, place) - source.x) * source.y, 0.0, 63.0)) : sector;
        strength *= 1.0 - extras.y * hidden(entry(int(extras.x) + bin), place, way, far, manner.w);
    }
    if (manner.y > 0.0) strength = floor(strength * manner.y + 0.5 + manner.z * pattern) / manner.y;
    vec2 size = entry(start + 5).xy;
    vec3 light = color.rgb * strength;
    if (size.x > 0.0) light *= through(int(extras.z), size, vec2(dot(to_light, aim.xy), crossed(aim.xy, to_light)) / -source.z);
    return light;
}

vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {
    vec4 steps = sprigg_numbers(0), corner = sprigg_numbers(1);
    vec2 pixel = floor(sprigg_local) + 0.5, place = corner.xy + steps.xy * pixel.x + steps.zw * pixel.y;
    place = (corner.z > 0.0 ? floor(place) + 0.5 : place) + vec2(0.0037, 0.0023);
    vec4 stored = texelFetch(normals, ivec2(sprigg_uv * sprigg_image_size), 0);
    vec2 tilt = (stored.xy * 255.0 - stored.z * 128.0) / 127.0 * corner.w;
    vec3 normal = vec3((steps.xy * tilt.x - steps.zw * tilt.y) / length(steps.xy), sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
    uvec2 unit = uvec2(max(place, 0.0));
    uint both = unit.x ^ unit.y;
    float pattern = (float(8u * (both & 1u) + 4u * (unit.y & 1u) + (both & 2u) + ((unit.y >> 1u) & 1u)) - 7.5) / 16.0;
    ivec2 tile = ivec2(clamp(place * entry(1).xy, 0.0, 15.0));
    vec4 list = entry(2 + tile.y * 16 + tile.x);
    vec3 light = entry(0).rgb;
    for (int index = 0; index < int(list.y); index++) light += beam(int(entry(int(list.x) + index).x), place, normal, pattern);
    return vec4(texel.rgb * light, texel.a);
}
