//! Reflection itself, and each rule that a material must meet against it.

use crate::rig::*;

#[test]
fn reflection_lists_arrays_structs_blocks_and_attributes() {
    on_each_context(|context| {
        let declarations =
            "struct Light { vec4 color; float weights[2]; }; uniform Light lights[2]; uniform vec4 pal[3];
            uniform Shared { vec4 fog; }; uniform mat3 turn; uniform float unread; uniform int n;";
        let color = "lights[n].color * lights[n].weights[n] + pal[n] + fog + turn[0].xyzz + uv.xyxy";
        let vertex = VERTEX.replace("uv = in_Texcoord", "uv = in_Texcoord + float(gl_VertexID)");
        let program = Stage::new(context.backend()).link(&vertex, &fragment(declarations, color)).unwrap();
        let reflection = context.backend().reflect(&program).unwrap();
        let uniforms =
            reflection.uniforms().iter().map(|u| (&*u.name, u.ty.to_string(), u.array, u.block.as_deref()));
        let expected = [
            ("fog", "vec4", None, Some("Shared")),
            ("lights[0].color", "vec4", None, None),
            ("lights[0].weights", "float", Some(2), None),
            ("lights[1].color", "vec4", None, None),
            ("lights[1].weights", "float", Some(2), None),
            ("model", "mat4", None, None),
            ("n", "int", None, None),
            ("pal", "vec4", Some(3), None),
            ("projection", "mat4", None, None),
            ("scale", "float", None, None),
            ("turn", "mat3", None, None),
            ("view", "mat4", None, None),
        ];
        assert_eq!(
            uniforms.collect::<Vec<_>>(),
            expected.map(|(name, ty, array, block)| (name, ty.into(), array, block))
        );
        let attributes: Vec<_> =
            reflection.attributes().iter().map(|a| format!("{} {} {}", a.location, a.ty, a.name)).collect();
        assert_eq!(attributes, ["0 vec3 in_Position", "1 vec2 in_Texcoord"]);
        assert_eq!(reflection.uniform("scale[0]"), None);
    });
}

#[test]
fn required_parameter_must_be_active() {
    on_each_gl(|stage| {
        for (declarations, color, advice) in [
            ("uniform vec4 color;", "vec4(1)", "never read"),
            ("// uniform vec4 color;", "vec4(1)", "declare and use it"),
            ("uniform vec4 colour;", "colour", "did you mean `colour`?"),
        ] {
            let problem = problem(stage.shade(declarations, color, recipe([vec4("color")])));
            assert_eq!(problem.code(), codes::INACTIVE_UNIFORM);
            assert!(problem.advice().unwrap().contains(advice));
        }
    });
}

#[test]
fn optional_parameter_may_be_inactive_but_if_active_and_custom_needs_its_own_default() {
    on_each_gl(|stage| {
        let optional = || [vec4("color").optional(), Parameter::engine("alpha", Semantic::Alpha).optional()];
        let inactive = stage.shade("", "vec4(1)", recipe(optional())).unwrap();
        assert_eq!(stage.letter(Values::new(), &flat(&inactive)), "w");

        let (declarations, color) = ("uniform vec4 color; uniform float alpha;", "color * alpha");
        for recipe in [recipe(optional()), recipe(optional()).default_value("color", RED)] {
            assert_eq!(
                problem(stage.shade(declarations, color, recipe)).code(),
                codes::OPTIONAL_WITHOUT_DEFAULT
            );
        }
        let [bare, alpha] = optional();
        let active = stage.shade(declarations, color, recipe([bare.with_default(GREEN), alpha])).unwrap();
        assert_eq!(stage.letter(Values::new(), &flat(&active).values(one("color", RED))), "r");
        assert_eq!(stage.letter(Values::new(), &flat(&active)), "g");
    });
}

#[test]
fn active_uniform_must_belong_to_a_parameter_of_exactly_its_type() {
    on_each_gl(|stage| {
        let (unsupported, int) = (codes::UNSUPPORTED_UNIFORM, Parameter::new("x", ParameterType::Int));
        for (declaration, color, parameter, code, words) in [
            ("uniform vec4 x;", "x", None, codes::UNBOUND_UNIFORM, "`vec4 x`"),
            ("uniform vec4 world;", "world", None, codes::UNBOUND_UNIFORM, "`vec4 world`"),
            (
                "uniform bool x;",
                "vec4(x)",
                Some(int),
                codes::UNIFORM_TYPE,
                "`x` is `int`, but it is bound to `bool x`",
            ),
            ("uniform vec4 x;", "x", Some(vec4("x").array_of(1)), codes::UNIFORM_TYPE, "`vec4[1]`"),
            ("uniform vec4 x[3];", "x[2]", Some(vec4("x").array_of(2)), codes::UNIFORM_TYPE, "`vec4[3] x`"),
            ("uniform vec4 x[3];", "x[2]", Some(vec4("x")), unsupported, "the array `vec4[3] x`"),
            ("uniform vec4 x[1];", "x[0]", Some(vec4("x")), unsupported, "the array `vec4[1] x`"),
            ("uniform B { vec4 x; };", "x", Some(vec4("x")), unsupported, "block `B`"),
            ("uniform B { vec4 w, x; } b;", "b.x", None, unsupported, "block `B`"),
            ("uniform ivec2 x;", "vec4(x, x)", None, unsupported, "`ivec2 x`"),
            ("uniform sampler2D x[2];", "texture(x[1], uv)", None, unsupported, "array of samplers"),
        ] {
            let vertex = VERTEX.replace("uv = in_Texcoord", "vec2 world = in_Texcoord; uv = world");
            let report = report(stage.build(&vertex, &fragment(declaration, color), recipe(parameter)));
            assert!(report.codes().iter().all(|&found| found == code));
            let problem = report.iter().last().unwrap();
            assert!(problem.message().contains(words));
            assert_eq!((problem.notes()[0].file(), problem.notes()[0].position().line), ("a.frag", 4));
        }
    });
}

#[test]
fn active_attribute_must_match_by_name_location_and_type() {
    on_each_gl(|stage| {
        let shows_uv = fragment("", "vec4(uv, 0, 1)");
        let colored = VERTEX
            .replace("out vec2", "layout(location = 2) in vec4 in_Color; out vec2")
            .replace("= in_Texcoord", "= in_Color.rg");
        for (vertex, advice) in [
            (VERTEX.replace("in_Texcoord", "st"), "rename it"),
            (VERTEX.replace("location = 1", "location = 3"), "`layout(location = 1) in vec2 in_Texcoord;`"),
            (
                VERTEX.replace("vec2 in_T", "vec3 in_T").replace("= in_Texcoord", "= in_Texcoord.xy"),
                "in vec2 in_Texcoord",
            ),
            (colored, "position3_uv2_color4"),
        ] {
            let problem = problem(stage.build(&vertex, &shows_uv, recipe([])));
            assert_eq!((problem.code(), problem.notes()[0].file()), (codes::ATTRIBUTE_MISMATCH, "a.vert"));
            assert!(problem.advice().unwrap().contains(advice));
        }
        let unused = VERTEX.replace("= in_Texcoord", "= vec2(1, 0)");
        let material = stage.build(&unused, &shows_uv, recipe([])).unwrap();
        assert_eq!(stage.letter(Values::new(), &flat(&material)), "r");
    });
}

#[test]
fn attributes_with_the_usual_names_need_no_layout() {
    on_each_gl(|stage| {
        let vertex = VERTEX.replace("layout(location = 0) in vec3 in_Position;", "").replace(
            "layout(location = 1) in vec2 in_Texcoord;",
            "in vec2 in_Texcoord; in vec3 in_Position;",
        );
        let material = stage.build(&vertex, &fragment("", "vec4(uv, 0, 1)"), recipe([])).unwrap();
        assert_near(first(&stage.dot(Values::new(), &flat(&material)).unwrap()), [128, 128, 0, 255]);
    });
}

#[test]
fn the_verdict_on_a_material_does_not_depend_on_what_the_optimiser_drops() {
    on_each_gl(|stage| {
        for idle in ["vec4(1) + x * 0.0", "vec4(1); vec4 unread = x"] {
            for bound in [None, Some(vec4("x").with_default(RED))] {
                let material = stage.shade("uniform vec4 x;", idle, recipe(bound)).unwrap();
                assert_eq!(stage.letter(Values::new(), &flat(&material)), "w");
            }
            let effect = stage.effect("uniform vec4 x;", "texel + x * 0.0");
            assert_eq!(stage.letter(Values::new(), &Style::new().effect(&effect)), "w");
        }
        for folded in ["vec4(1) + (x - x)", "false ? x : vec4(1)"] {
            let unbound = problem(stage.shade("uniform vec4 x;", folded, recipe([])));
            assert_eq!(unbound.code(), codes::UNBOUND_UNIFORM);
            let material =
                stage.shade("uniform vec4 x;", folded, recipe([vec4("x").with_default(RED)])).unwrap();
            assert_eq!(stage.letter(Values::new(), &flat(&material)), "w");
        }
        let short = recipe([vec4("x").array_of(2)]);
        assert!(stage.shade("uniform vec4 x[8];", "x[0] + x[1]", short).is_ok());

        let colored = VERTEX
            .replace("out vec2", "layout(location = 2) in vec4 in_Color; out vec4 tint; out vec2")
            .replace("uv = in", "tint = in_Color; uv = in");
        let material = stage.build(&colored, &fragment("", "vec4(1)"), recipe([])).unwrap();
        assert_eq!(stage.letter(Values::new(), &flat(&material)), "w");
    });
}

#[test]
fn a_material_with_nearest_filters_is_crisp_with_the_default_anisotropy() {
    let mut sampling = Sampling::SMOOTH;
    (sampling.minification, sampling.magnification, sampling.mipmaps) =
        (Filter::Nearest, Filter::Nearest, Mipmaps::None);
    on_each_gl(|stage| {
        let (style, sprite) = (
            Style::new().material(&stage.textured()),
            stage.strip(&art("rg"), 1, Anchor::BottomLeft, sampling),
        );
        assert_eq!(text(&stage.show([8, 1], &sprite, &style, at(0.0, 0.0).scale_xy(4.0, 1.0))), "rrrrgggg");
    });
}
