//! Compile and link errors lead to the author's own file, line and word.

use crate::rig::*;

const EFFECT: &str = "vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {\n    return texel;\n}\n";

/// The line of the first problem, and the text that it points at.
fn place<'a>(report: &Report, file: &str, source: &'a str) -> Option<(usize, &'a str)> {
    let problem = report.iter().next().unwrap();
    assert_eq!(problem.file(), Some(file));
    Some((problem.line()?, &source[problem.span()?]))
}

#[test]
fn a_programs_mistakes_are_placed_under_every_version() {
    on_each_gl(|stage| {
        for version in ["#version 330 core", "#version 300 es", "// none"] {
            for (body, expected) in [
                ("void main() {\n  /* tint */ c = tint;\n}", Some((4, "tint"))),
                ("void main() {\n  c = mix(c, 1);\n}", Some((4, "mix"))),
                (
                    "void main() {\n  c = vec4(1)\n  c = vec4(1, 1, 1, 1);\n}",
                    Some((5, "c = vec4(1, 1, 1, 1);")),
                ),
                ("void main() {\n  c = vec4(1);\n\n", Some((4, "c = vec4(1);"))),
                ("void main() {\n  c = vec4(−1);\n}", Some((4, "−"))),
                ("void main() { c = vec4(1); }\n\0", Some((4, "\0"))),
                ("#error no\nvoid main() {}", Some((3, "#error no"))),
                ("in vec3 uv;\nvoid main() { c = uv.xyzz; }", Some((3, "uv"))),
                ("in vec4 lost;\nvoid main() { c = lost; }", Some((3, "lost"))),
                ("uniform vec4 scale;\nvoid main() { c = scale; }", Some((3, "scale"))),
                ("void mian() {}", None),
            ] {
                let source = format!("{version}\nout highp vec4 c;\n{body}");
                assert_eq!(place(&report(stage.link(VERTEX, &source)), "a.frag", &source), expected);
            }
        }
    });
}

#[test]
fn both_stages_are_reported_at_once() {
    on_each_gl(|stage| {
        let vertex = VERTEX.replace("* scale", "* size");
        let both = report(stage.link(&vertex, " // nothing\n"));
        assert_eq!(both.codes(), [codes::SHADER_COMPILE, codes::EMPTY_SHADER]);
        assert_eq!(place(&both, "a.vert", &vertex), Some((9, "size")));
        assert_eq!(problem(stage.link("uniform float x;", &fragment("", "vec4(1)"))).file(), Some("a.vert"));
        let future = "// a\n#version 990\nvoid main() {}";
        assert_eq!(place(&report(stage.link(VERTEX, future)), "a.frag", future), Some((2, "#version 990")));
    });
}

#[test]
fn an_effects_mistakes_are_placed_in_its_own_file() {
    on_each_gl(|stage| {
        let after = |line: &str| format!("// An effect.\n{line}\n{EFFECT}");
        for (source, expected, words) in [
            (String::new(), None, "no code"),
            (EFFECT.replace("effect", "efect"), None, "no function `effect`"),
            (EFFECT.replace(", vec4 value", ""), Some((1, "effect")), "define it as `vec4 effect("),
            (
                EFFECT.replace("vec4 effect", "vec3 effect").replace("texel;", "texel.rgb;"),
                Some((1, "effect")),
                "define it as",
            ),
            (EFFECT.replace("texel;", "texle;"), Some((2, "texle")), "`texle`"),
            (EFFECT.replace("texel;", "texel"), Some((3, "}")), "a `;` may be missing"),
            (EFFECT.replace('}', ""), Some((2, "return texel;")), "never closed"),
            (after("#version 450"), Some((2, "#version 450")), "cannot choose its version"),
            (after("#extension GL_NO_such : require"), Some((2, "GL_NO_such")), "GL_NO_such"),
            (after("void main() {}"), Some((2, "main")), "has no `main`"),
            (after("uniform float sprigg_time;"), Some((2, "sprigg_time")), "rename it"),
            (after("vec4 texel_at(vec2 p) { return p.xyxy; }"), Some((2, "texel_at")), "`texel_at`"),
            (after("float\u{a0}x;"), Some((2, "\u{a0}")), "U+00A0"),
            (
                after("uniform mat3 world;").replace("texel;", "world[0].xyzz;"),
                Some((2, "world")),
                "`mat3 world`",
            ),
            (
                after("in vec4 position;").replace("texel;", "position;"),
                Some((2, "position")),
                "no inputs of its own",
            ),
        ] {
            let report = report(stage.compile(&source));
            assert_eq!(place(&report, "a.glsl", &source), expected);
            let rendered = report.to_string();
            assert!(rendered.contains(words) && !rendered.contains("built-in"), "{words}");
        }
    });
}

#[test]
fn es_says_how_to_do_without_implicit_conversions() {
    on_each_context(|context| {
        let is_es = context.api() == sprigg::window::GlApi::Es;
        for color in ["texel * 2;", "max(texel, 2.0 * 1);"] {
            let result = Stage::new(context.backend()).compile(&EFFECT.replace("texel;", color));
            assert_eq!(result.is_err(), is_es);
            assert!(!is_es || report(result).to_string().contains("write `2.0`"));
        }
    });
}

#[test]
fn sources_as_people_save_them_compile() {
    on_each_gl(|stage| {
        for opening in [
            "\u{feff}#version 330 core\r\n",
            "// Café — 日本語 \\\n\n#version 300 es\nprecision mediump float;\n",
            "/* main() and sprigg_x\n#version 100 */\n",
            "#version 330\n#extension GL_NO_such : enable\n",
            "#ifndef GL_NO_such\n#extension GL_NO_such : warn\n#endif\n",
        ] {
            let effect = stage.compile(&format!("{opening}{EFFECT}")).unwrap();
            assert_eq!(stage.letter(Values::new(), &Style::new().effect(&effect)), "w");
            let source = format!("{opening}out vec4 c; void main() {{ c = vec4(0, 1, 0, 1); }} // end");
            let material = stage.build(VERTEX, &source, recipe([])).unwrap();
            assert_eq!(stage.letter(Values::new(), &flat(&material)), "g");
        }
    });
}
