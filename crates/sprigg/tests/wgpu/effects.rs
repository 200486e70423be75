//! One effect file must mean the same on OpenGL and wgpu.

use crate::place;
use crate::rig::*;

const HEAD: &str = "vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value)";

#[test]
fn every_kind_of_uniform_arrives() {
    let declarations = "struct Light { vec3 color; float power, unread; };
        const int STEPS = 3;
        uniform float f; uniform int i; uniform uint u; uniform bool yes, no;
        uniform highp vec2 two; uniform vec3 three; uniform vec4 four; uniform mat4 matrix;
        uniform float weights[STEPS]; uniform vec3 palette[2]; uniform bool flags[2]; uniform Light lights[2];";
    let checks = "f == 0.5 && i == -3 && u == 4000000000u && yes && !no && two == vec2(1, 2) && three == vec3(3, 4, 5)
        && four == vec4(6, 7, 8, 9) && matrix[3][1] == 13.0 && weights[i + 5] == 3.0 && palette[i + 4].z == 6.0
        && flags[i + 4] && !flags[0] && lights[i + 4].color.y * lights[i + 3].power == 10.0";
    let values = one("f", 0.5).with("i", -3).with("u", 4_000_000_000_u32).with("yes", true).with("no", false);
    let values =
        values.with("two", [1.0, 2.0]).with("three", [3.0, 4.0, 5.0]).with("four", [6.0, 7.0, 8.0, 9.0]);
    let values = values
        .with("matrix", std::array::from_fn::<f32, 16, _>(|n| n as f32))
        .with("weights", Literal::array([1.0, 2.0, 3.0]))
        .with("palette", Literal::array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]))
        .with("flags", Literal::array([false, true]));
    let values = [("lights[0]", 1.0, 2.0), ("lights[1]", 5.0, 7.0)].into_iter().fold(
        values,
        |all, (light, color, power)| {
            all.with(&format!("{light}.color"), [color; 3])
                .with(&format!("{light}.power"), power)
                .with(&format!("{light}.unread"), 0.0)
        },
    );
    on_each_gpu(|stage| {
        let style = Style::new().effect(&stage.effect(declarations, &format!("vec4({checks})")));
        assert_eq!(stage.letter(Values::new(), &style.clone().values(values.clone())), "w");
        assert_eq!(stage.letter(Values::new(), &style.values(values.clone().with("yes", false))), ".");
    });
}

#[test]
fn samplers_are_read_passed_and_measured_the_same_way_up() {
    let declarations = "precision mediump float; precision highp sampler2D;
        uniform sampler2D first,
            second;
        vec4 top(sampler2D sampler, float x) { return texture(sampler, vec2(x, 0.75)); }
        vec4 pass_on(float x, in sampler2D buffer) { return top(buffer, x); }";
    on_each_gpu(|stage| {
        let [first, second] =
            [(1, "rg by"), (2, "cw kk")].map(|(unit, it)| ImageBinding::new(&stage.texture(it), unit));
        let values = one("first", first).with("second", second);
        for (color, expected) in [
            ("top(first, 0.25)", "r"),
            ("pass_on(0.75, second)", "w"),
            ("texelFetch(first, ivec2(1, 0), 0)", "y"),
            ("textureLod(second, vec2(0.25, 0.75), 0.0)", "c"),
            ("textureOffset(first, vec2(0.25), ivec2(1, 1))", "g"),
            ("vec4(textureSize(first, 0).x == 2)", "w"),
            ("texel.a > 0.5 ? texture(first, vec2(0.25)) : texel", "b"),
        ] {
            let style = Style::new().effect(&stage.effect(declarations, color)).values(values.clone());
            assert_eq!(stage.letter(Values::new(), &style), expected, "{color}");
        }
    });
}

#[test]
fn the_place_on_the_output_counts_from_its_bottom_left() {
    on_each_gpu(|stage| {
        let (sprite, effect) =
            (stage.sprite("ww ww"), stage.effect("", "vec4(floor(gl_FragCoord.xy), dFdy(uv.y) > 0.0, 1)"));
        assert_eq!(text(&stage.show([2, 2], &sprite, &Style::new().effect(&effect), at(0.0, 0.0))), "gy kr");
    });
}

#[test]
fn helpers_may_be_declared_first_and_defined_later() {
    let source = format!(
        "#version 330 core\n#define HALF 0.5\nfloat twice(float x);\n{HEAD} {{ return vec4(twice(HALF)); }}
        float sum(float a, float b) {{ return a + b; }}\nfloat twice(float x) {{ return sum(x, x); }}"
    );
    on_each_gpu(|stage| {
        let effect = stage.compile(&source).unwrap();
        assert_eq!(stage.letter(Values::new(), &Style::new().effect(&effect)), "w");
    });
}

#[test]
fn constructors_and_functions_mean_what_glsl_says() {
    let declarations = "const float HALF = 0.5; const vec3 GREY = vec3(HALF); const mat2 SAME = mat2(1.0);
        const float BAYER[4] = float[](0.0, 0.5, 0.75, 0.25);
        void swap(inout vec2 pair) { pair = pair.yx; }
        float sum() { float all = 0.0; for (int n = 0; n < BAYER.length(); n++) all += BAYER[n]; return all; }
        vec2 swapped(vec2 pair) { swap(pair); return pair; }
        int chosen(int n) { switch (n) { case 0: return 4; case 1: case 2: n += 4; break; default: n = 0; } return n; }";
    on_each_gpu(|stage| {
        for check in [
            "mat2(texel * vec4(1, 2, 3, 4))[1] == vec2(3, 4) && mat2(texel.r) == SAME",
            "vec3(texel.r > 0.5) == GREY * 2.0 && ivec2(texel.r < 0.5) == ivec2(0)",
            "mod(-texel.r, 3.0) == 2.0 && mod(vec2(5.0, -1.0) * texel.r, 2.0) == vec2(1)",
            "sum() == 1.5 && swapped(vec2(1, 2)) == vec2(2, 1) && chosen(int(texel.r)) == 5",
            "step(0.5, texel.rg) == vec2(1) && smoothstep(0.0, 2.0, texel.r) == 0.5 && all(lessThan(uv, vec2(1)))",
            "mix(vec2(0), vec2(4), texel.r / 4.0) == vec2(1) && clamp(texel * 3.0, 0.0, 2.0) == vec4(2) && atan(0.0, texel.r) == 0.0",
        ] {
            let style = Style::new().effect(&stage.effect(declarations, &format!("vec4({check})")));
            assert_eq!(stage.letter(Values::new(), &style), "w", "{check}");
        }
    });
}

/// Each case is declarations, statements, and what then holds.
#[test]
fn statements_and_declarations_mean_what_glsl_says() {
    let cases = [
        ("", "int i = 0, n = 0; do { i++; if (i > 1) continue; n++; } while (i < 4);", "i == 4 && n == 1"),
        (
            "vec2 mid = mix(vec2(0), vec2(4), 0.5); const float S = 2.0; mat2 twice = mat2(S);",
            "",
            "twice * mid == vec2(4)",
        ),
        (
            "int n = 0; bool count() { n++; return true; }",
            "bool a = texel.r < 0.5 && count(), b = a && count() || texel.r > 0.5 || count();",
            "n == 0 && !a && b && count() && n == 1",
        ),
        (
            "int f(int n) { switch (n) { case 0: { return 1; } case 1: if (n > 0) return 2; else return 3; default: { break; } } return 4; }",
            "",
            "f(int(texel.r)) == 2",
        ),
        (
            "const int FOUR = 4;",
            "ivec2 p = ivec2(texel.rg * vec2(5, 6));",
            "p % 4 == ivec2(1, 2) && p % FOUR == p % ivec2(4)",
        ),
        (
            "const float K[] = float[](0.25, max(0.5, 0.0), 0.25); const vec2[] P = vec2[](vec2(1, 2), vec2(3));",
            "",
            "K[int(texel.r)] == 0.5 && P.length() == 2",
        ),
        (
            "struct L { lowp vec3 c; }; float f(const in vec3 c, mediump float x) { return c.r * x; }",
            "L l = L(texel.rgb);",
            "f(l.c, 2.0) == 2.0",
        ),
        (
            "float g(float); float f(float x) { return g(x); } float g(float x) { return -x; }",
            "",
            "f(texel.r) == -1.0",
        ),
        (
            "const int N = 1;",
            "const int N = 3; float w[N], sum = 1.0; w[2] = 2.0;",
            "w.length() == 3 && w[2] + sum == 3.0",
        ),
        ("uniform float[2] pair;", "", "pair[1] == 7.0"),
        ("uniform float pair[2], one;", "", "pair[0] + one == 7.0"),
        (
            "#define TAP(p) texture(noise, p)\nuniform sampler2D noise; float same(float noise) { return noise; }",
            "float noise = TAP(uv).g + texture(noise, uv).r;",
            "mix(0.0, 1.0, same(noise)) == 1.0",
        ),
    ];
    on_each_gpu(|stage| {
        let noise = ImageBinding::new(&stage.texture("g"), 1);
        let values = one("pair", Literal::array([6.0, 7.0])).with("one", 1.0).with("noise", noise);
        for (declarations, statements, check) in cases {
            let source = format!("{declarations}\n{HEAD} {{ {statements} return vec4({check}); }}");
            let style = Style::new().effect(&stage.compile(&source).unwrap());
            assert_eq!(stage.letter(values.clone(), &style), "w", "{source}");
        }
    });
}

#[test]
fn a_uniform_that_counts_for_nothing_needs_no_value() {
    on_each_gpu(|stage| {
        let effect = stage.effect("uniform float idle, unread, needed;", "texel * needed + idle * 0.0");
        let required = effect.parameters().iter().filter(|it| it.required).map(|it| it.key.as_str());
        assert!(required.eq(["needed"]));
        let style = Style::new().effect(&effect).values(one("needed", 1.0).with("unread", 2.0));
        assert_eq!(stage.letter(Values::new(), &style), "w");
    });
}

#[test]
fn a_mistake_is_placed_at_its_authors_line() {
    on_each_gpu(|stage| {
        for (source, code, line, marked) in [
            (
                format!("// é\nuniform float a;\n{HEAD} {{\n    return texle * a;\n}}"),
                "shader-compile",
                4,
                Some("texle"),
            ),
            (
                format!("uniform sampler2D a,\n  b;\n{HEAD} {{\n\n    return texture(a, uv) * ;\n}}"),
                "shader-compile",
                5,
                None,
            ),
            (
                format!("{HEAD} {{\n    vec3 color = vec2(1.0);\n    return texel;\n}}"),
                "shader-compile",
                2,
                None,
            ),
            (format!("{HEAD} {{\n    return texel;\n"), "shader-compile", 2, None),
            ("\nvec4 effect(vec4 texel) { return texel; }".into(), "shader-compile", 2, Some("effect")),
            (
                format!("\nuniform mat3 m;\n{HEAD} {{ return vec4(m[0], 1); }}"),
                "unsupported-uniform",
                2,
                Some("m"),
            ),
            (format!("\n\nin vec4 extra;\n{HEAD} {{ return extra; }}"), "shader-link", 3, Some("extra")),
        ] {
            let problem = report(stage.compile(&source)).into_iter().next().unwrap();
            let found = place(&problem, &source);
            assert_eq!((found, problem.file()), ((code, line, marked.unwrap_or(found.2)), Some("a.glsl")));
        }
    });
}

#[test]
fn a_case_that_runs_on_is_refused_on_wgpu_at_its_switch() {
    let source = format!(
        "{HEAD} {{\nswitch (int(uv.x)) {{ case 0: texel.r = 0.0; default: texel.g = 0.0; }}\nreturn texel; }}"
    );
    crate::on_wgpu(|stage| assert_eq!(place(&problem(stage.compile(&source)), &source).1, 2));
}

#[test]
fn the_demos_effects_build() {
    on_each_gpu(|stage| {
        for source in [
            include_str!("../../../../graphics/shaders/flash.effect.glsl"),
            include_str!("../../../../graphics/shaders/palette.effect.glsl"),
        ] {
            stage.compile(source).unwrap();
        }
    });
}
