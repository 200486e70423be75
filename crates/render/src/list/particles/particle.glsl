// Goes before `sprite.vert`, and gives it a particle as if that were an ordinary sprite. `Recipe` in `sprigg-particles`
// has the same rule, and `Header` says where the numbers are.

uniform sampler2D sprigg_frames;

vec4 sprigg_axes;
vec2 sprigg_position;
uint sprigg_frame;
vec4 sprigg_instance_tint;

vec4 numbers(int at) {
    return texelFetch(sprigg_frames, ivec2(uint(at) % 1536u, uint(at) / 1536u), 0);
}

uint scrambled(uint start) {
    uint bits = (start ^ (start >> 16u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return bits ^ (bits >> 15u);
}

float chance(uint key, uint nth) {
    return float(scrambled(scrambled(key) + nth * 0x9e3779b9u) >> 8u) / 16777216.0;
}

float pick(vec2 spread, uint key, uint nth) {
    return spread.x + spread.y * chance(key, nth);
}

vec2 heading(float turns) {
    vec2 x = (abs(fract(vec2(turns + 0.25, turns) - 0.25) - 0.5) - 0.25) * 6.2831853;
    vec2 square = x * x;
    return x * (1.0 - square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0 * (1.0 - square / 72.0 * (1.0 - square / 110.0)))));
}

// The first of some entries whose x is not below a limit, or else the last.
int search(vec2 list, float limit) {
    int low = int(list.x), high = low + int(list.y) - 1;
    while (low < high) {
        int middle = (low + high) >> 1;
        if (numbers(middle).x < limit) low = middle + 1;
        else high = middle;
    }
    return low;
}

// Its place and its velocity.
vec4 in_flight(int recipe, vec2 trail, uint key, float age) {
    vec4 forces = numbers(recipe + 3), area = numbers(recipe + 4);
    float first = chance(key, 0u), second = chance(key, 1u);
    vec2 unit = area.z == 0.0 ? vec2(first, second) - 0.5 : heading(first) * (area.z == 1.0 ? 0.5 * sqrt(second) : 0.5);
    vec2 offset = unit * area.xy, way = heading(pick(numbers(recipe + 1).xy, key, 2u));
    if (area.w > 0.0) {
        vec2 away = length(offset) > 1e-6 ? offset / length(offset) : heading(first);
        way = away * way.x + vec2(-away.y, away.x) * way.y;
    }
    vec2 start = way * pick(numbers(recipe).zw, key, 3u);

    float x = forces.z * age, left = exp(-x);
    float fall = x < 0.25 ? 0.5 - x / 6.0 * (1.0 - x / 4.0 * (1.0 - x / 5.0 * (1.0 - x / 6.0))) : (x - 1.0 + left) / (x * x);
    float carried = (1.0 - x * fall) * age;

    int older = search(trail, age);
    vec4 old = numbers(older), young = numbers(max(older - 1, int(trail.x)));
    vec2 origin = young.yz + (old.yz - young.yz) * clamp((age - young.x) / max(old.x - young.x, 1e-9), 0.0, 1.0);
    return vec4(origin + (offset + start * carried + forces.xy * (fall * age * age)), start * left + forces.xy * carried);
}

vec4 on_curve(int first, float place) {
    int at = int(place);
    return mix(numbers(first + 2 * at), numbers(first + 2 * min(at + 1, 15)), fract(place));
}

void find_frame() {
    int header = int(sprigg_clock.x), index = gl_VertexID / 6;
    vec4 wave = numbers(header), lists = numbers(header + 1), rest = numbers(header + 2);
    int recipe = int(rest.x);
    uint key = (uint(wave.x) | uint(wave.y) << 16u) + uint(index);
    float age = max(wave.z - wave.w * float(index), 0.0), progress = age / pick(numbers(recipe).xy, key, 4u);

    // A dead one has no area.
    sprigg_axes = vec4(0.0);
    sprigg_position = vec2(0.0);
    sprigg_instance_tint = vec4(0.0);
    sprigg_frame = 0u;
    if (progress >= 1.0) return;

    vec4 state = rest.y > 0.0 ? numbers(header + 3 + index) : in_flight(recipe, lists.xy, key, age);
    vec4 last_keys = numbers(recipe + 5), turning = numbers(recipe + 2);
    float scale = pick(numbers(recipe + 1).zw, key, 5u) * on_curve(recipe + 7, progress * last_keys.x).x;
    float speed = length(state.zw), stretch = numbers(recipe + 3).w;
    vec2 way = stretch > 0.0 && speed > 1e-3 ? state.zw / speed : heading(pick(turning.xy, key, 6u) + pick(turning.zw, key, 7u) * age);
    sprigg_axes = vec4(way * (scale + speed * stretch), vec2(-way.y, way.x) * scale) * rest.w;
    sprigg_position = state.xy;
    sprigg_instance_tint = floor(on_curve(recipe + 6, progress * last_keys.y) * 255.0 + 0.5) / 255.0;
    sprigg_frame = uint(numbers(search(lists.zw, rest.z > 0.0 ? progress : chance(key, 8u))).y);
}
