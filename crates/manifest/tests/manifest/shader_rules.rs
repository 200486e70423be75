//! Each rule of a shader document, broken alone, gives one problem in the right place.
#![cfg(test)]

use sprigg_manifest::codes as c;

use crate::support::{Case, FULL, SHADERS, check_cases, edit, load, tree};

fn check(name: &str, cases: &[Case]) {
    check_cases(name, "shaders/fx.json", SHADERS, cases);
}

#[test]
#[rustfmt::skip]
fn the_root_and_programs() {
    check("shader_root", &[
        ("asset_class", c::MISSING_KEY, "$", "`asset_class`"),
        ("asset_class=\"shaders\"", c::INVALID_VALUE, "", "did you mean `shader`"),
        ("version=\"1.0\"", c::UNSUPPORTED_VERSION, "", "`1.0`"),
        ("namespace=\"FX\"", c::INVALID_NAME, "", "try `fx`"),
        ("programs", c::MISSING_KEY, "$", "`programs`"),
        ("materials={}", c::WRONG_TYPE, "", "an array"),
        ("programs=[] & materials=[]", c::EMPTY_VALUE, "programs", "a program or a material"),
        ("description=\"x\"", c::UNKNOWN_KEY, "", "nothing in a shader document"),
        ("programs[0].name=\"Wavy\"", c::INVALID_NAME, "", "try `wavy`"),
        ("programs[0].stages.fragment", c::MISSING_KEY, "programs[0].stages", "`fragment`"),
        ("programs[0].stages.fragment>frag", c::UNKNOWN_KEY, "programs[0].stages.frag", "`fragment`"),
        ("programs[0].stages.geometry=\"a.geom\"", c::UNKNOWN_KEY, "", "exactly two stages"),
        ("programs[0].stages.vertex=\"../flat.vert\"", c::INVALID_PATH, "", "`..`"),
        ("PANEL.name=\"wavy\"", c::DUPLICATE_ID, "", "`wavy`"),
        ("PANEL.name=\"ripple\"", c::DUPLICATE_ID, "", "`ripple`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn materials() {
    check("materials", &[
        ("RIPPLE.program=\"wavy\"", c::INVALID_NAME, "", "namespace:name"),
        ("RIPPLE.vertex_layout=\"position2_uv2\"", c::INVALID_VALUE, "", "`position3_uv2`"),
        ("RIPPLE.topology=\"quads\"", c::INVALID_VALUE, "", "`triangles` or `triangle_strip`"),
        ("RIPPLE.parameters", c::MISSING_KEY, "RIPPLE", "`parameters`"),
        ("RIPPLE.bindings", c::MISSING_KEY, "RIPPLE", "`bindings`"),
        ("RIPPLE.bindings.opengl=null", c::WRONG_TYPE, "", "an object"),
        ("RIPPLE.bindings.other={\"a\": 1, \"a\": 2}", c::REPEATED_KEY, "RIPPLE.bindings.other.a", "`a`"),
        ("RIPPLE.texture=\"a.png\"", c::UNKNOWN_KEY, "", "names no image"),
        ("RIPPLE.state.blend=\"multiply\"", c::INVALID_VALUE, "", "`additive`"),
        ("RIPPLE.state.depth=\"less-equal\"", c::INVALID_VALUE, "", "did you mean `less_equal`"),
        ("RIPPLE.state.depth", c::DEPTH_WRITE_WITHOUT_TEST, "RIPPLE.state.depth_write", "set `depth`"),
        ("RIPPLE.state.cull=true", c::WRONG_TYPE, "", "`front`"),
        ("RIPPLE.sampling.image.wrap_u=\"clamp\"", c::INVALID_VALUE, "", "`clamp_to_edge`"),
        ("RIPPLE.sampling.image.filter=\"nearest\"", c::UNKNOWN_KEY, "", "`minification`"),
        ("RIPPLE.sampling.image.anisotropy=16", c::WRONG_TYPE, "", "`maximum_supported`"),
        ("RIPPLE.sampling.image>imgae", c::UNKNOWN_PARAMETER, "RIPPLE.sampling.imgae", "did you mean `image`"),
        ("RIPPLE.sampling.speed={}", c::NOT_A_SAMPLER, "", "`float`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn parameters_and_literals() {
    check("parameters", &[
        ("RIPPLE.parameters[3].key=\"\"", c::EMPTY_VALUE, "", "empty"),
        ("RIPPLE.parameters[3].key=\"image\"", c::REPEATED_VALUE, "", "`image`"),
        ("RIPPLE.parameters[2].type=\"sampler2D\"", c::INVALID_VALUE, "", "did you mean `sampler2d`"),
        ("RIPPLE.parameters[1].required=\"false\"", c::WRONG_TYPE, "", "remove the quotes"),
        ("RIPPLE.parameters[1].semantic=\"time\"", c::INVALID_VALUE, "", "`custom`"),
        ("RIPPLE.parameters[0].type=\"vec4\"", c::SEMANTIC_TYPE, "", "`mat4`"),
        ("RIPPLE.parameters[1].type=\"int\"", c::SEMANTIC_TYPE, "", "`float`"),
        ("RIPPLE.parameters[3].semantic=\"alpha\"", c::REPEATED_VALUE, "", "`alpha`"),
        ("RIPPLE.parameters[1].default=1", c::FORBIDDEN_DEFAULT, "", "`alpha`"),
        ("RIPPLE.parameters[2].default=\"a.png\"", c::FORBIDDEN_DEFAULT, "", "`sampler2d`"),
        ("RIPPLE.parameters[3].default=1e300", c::OUT_OF_RANGE, "", "3.4e38"),
        ("PANEL.parameters[0].default=2147483648", c::OUT_OF_RANGE, "", "2147483647"),
        ("PANEL.parameters[0].default=1.0", c::NOT_AN_INTEGER, "", "write `1`"),
        ("PANEL.parameters[1].default=-1", c::OUT_OF_RANGE, "", "at least 0"),
        ("PANEL.parameters[2].default=1", c::WRONG_TYPE, "", "`true` or `false`"),
        ("PANEL.parameters[3].default=1", c::WRONG_TYPE, "", "2 numbers"),
        ("PANEL.parameters[5].default=[[1, 0], [0, 1]]", c::WRONG_LENGTH, "", "column by column"),
        ("RIPPLE.defaults.speed=true", c::WRONG_TYPE, "", "a number"),
        ("RIPPLE.defaults.Tint colour=[1, 1, 1]", c::WRONG_LENGTH, "RIPPLE.defaults[\"Tint colour\"]", "has 3"),
        ("RIPPLE.defaults.glow=1", c::UNKNOWN_PARAMETER, "", "`speed`"),
        ("RIPPLE.defaults.fade=1", c::FORBIDDEN_DEFAULT, "", "`alpha`"),
        ("RIPPLE.defaults.image=0", c::FORBIDDEN_DEFAULT, "", "`sampler2d`"),
    ]);
}

#[test]
fn mistakes_in_one_material_hide_neither_each_other_nor_the_batch_checks() {
    let text = edit(
        SHADERS,
        &[
            "RIPPLE.state.blend=\"add\"",
            "RIPPLE.parameters[4].required=0",
            "RIPPLE.defaults.Tint colour=[1]",
            "RIPPLE.topology=\"triangles\"",
            "RIPPLE.program=\"fx:wave\"",
        ],
    );
    let (batch, report) = load(&tree(FULL).with("shaders/fx.json", text.into_bytes()));
    let expected =
        [c::WRONG_LENGTH, c::WRONG_TYPE, c::INVALID_VALUE, c::UNKNOWN_PROGRAM, c::UNSUITABLE_MATERIAL];
    assert_eq!(report.codes(), expected, "{report}");
    assert!(batch.materials().map(|it| it.id.as_str()).eq(["main:images", "fx:panel"]));
}
