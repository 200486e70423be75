use sprigg::assets::Prepared;
use sprigg::render::Constraints;
use sprigg::source::{Limits, Memory};
use sprigg::wgpu::{BINDINGS_NAME, bindings};
use sprigg_testing::assert_same_picture;

use crate::rig::*;
use crate::{on_wgpu, place};

/// What `VERTEX` does, with `declarations` on line 7 and `color` on line 8.
fn wgsl(declarations: &str, color: &str) -> String {
    format!(
        "struct Camera {{ projection: mat4x4f, view: mat4x4f, model: mat4x4f, scale: f32, padding: vec3f }}
        @group(1) @binding(4) var<uniform> camera: Camera;
        struct Corner {{ @builtin(position) at: vec4f, @location(0) uv: vec2f }}
        @vertex fn place(@location(0) at: vec3f, @location(1) uv: vec2f) -> Corner {{
            return Corner(camera.projection * camera.view * camera.model * vec4f(at * camera.scale, 1), uv);
        }}
        {declarations}
        @fragment fn shade(corner: Corner) -> @location(0) vec4f {{ return {color}; }}"
    )
}

/// Each parameter is bound to its own key.
fn with_wgsl(source: &str, parameters: &[Parameter]) -> MaterialBuilder {
    let engine = [
        ("projection", "camera.projection"),
        ("view", "camera.view"),
        ("model", "camera.model"),
        ("scale", "camera.scale"),
    ];
    let names = engine.into_iter().chain(parameters.iter().map(|it| (&*it.key, &*it.key)));
    recipe(parameters.to_vec()).binding(BINDINGS_NAME, bindings(&ShaderSource::new("a.wgsl", source), names))
}

const COLOR: &str = "@group(0) @binding(0) var<uniform> color: vec4f;";
const IMAGE: &str =
    "@group(0) @binding(0) var image: texture_2d<f32>; @group(0) @binding(1) var how: sampler;";

#[test]
fn one_material_draws_alike_on_both_with_its_culling_and_depth() {
    let source = wgsl(COLOR, "color");
    on_each_gpu(|stage| {
        let textured = with_wgsl(&wgsl(IMAGE, "textureSample(image, how, corner.uv)"), &[sampler("image")]);
        let textured = stage.shade("uniform sampler2D image;", "texture(image, uv)", textured).unwrap();
        let (sprite, dot) = (stage.sprite("rg by"), stage.sprite("w"));
        assert_eq!(
            text(&stage.show([3, 3], &sprite, &Style::new().material(&textured), at(0.0, 0.0))),
            "... rg. by."
        );

        let mut state = State::new(Blend::Opaque);
        (state.depth, state.depth_write, state.cull) = (Depth::Less, true, Cull::Back);
        let solid = stage
            .shade("uniform vec4 color;", "color", with_wgsl(&source, &[vec4("color")]).state(state))
            .unwrap();
        let mut list = DrawList::new(&stage.catalog);
        let identity = Transform::IDENTITY.to_matrix();
        let mut painter = list.pass(Pass::from_matrices(identity, identity).constraints(Constraints::NONE));
        for (color, z, placement) in [
            (RED, -0.5, at(-1.0, -1.0)),
            (GREEN, 0.5, at(-1.0, -1.0)),
            (GREEN, 0.5, at(0.0, -1.0)),
            (BLUE, -0.9, at(0.0, -1.0)),
            (WHITE, 0.0, at(0.0, 0.0).flip_x(true)),
            (WHITE, -1.1, at(0.0, 0.0)),
        ] {
            let mut model = identity;
            model[14] = z;
            painter
                .styled(&flat(&solid).model(model).values(one("color", color)))
                .unwrap()
                .sprite(dot.id(), FIRST, placement)
                .unwrap();
        }
        assert_eq!(text(&stage.play(&list, PixelSize::new(2, 2)).0), ".. rb");
    });
}

#[test]
fn flags_and_arrays_arrive() {
    let declarations = "@group(0) @binding(0) var<uniform> on: u32; @group(0) @binding(1) var<uniform> colors: array<vec4f, 2>;";
    let parameters = [Parameter::new("on", ParameterType::Bool), vec4("colors").array_of(2)];
    on_wgpu(|stage| {
        let material =
            stage.shade("", "vec4(1)", with_wgsl(&wgsl(declarations, "colors[on]"), &parameters)).unwrap();
        let letters = [false, true].map(|on| {
            stage.letter(
                Values::new(),
                &flat(&material).values(one("on", on).with("colors", Literal::array([RED, BLUE]))),
            )
        });
        assert_eq!(letters, ["r", "b"]);
    });
}

#[test]
fn a_material_with_no_wgsl_is_told_what_to_add() {
    on_wgpu(|stage| {
        let problem = problem(stage.shade("", "vec4(1)", recipe([])));
        assert_eq!(
            (problem.code(), problem.message()),
            (codes::WGPU_BINDINGS, "the material has no bindings for wgpu, which needs WGSL")
        );
        assert!(
            problem.to_string().contains(r#""wgpu": { "source": "…", "parameters": { … } }"#),
            "{problem}"
        );
    });
}

#[test]
fn wgsl_is_checked_against_the_parameters() {
    let two = format!("{IMAGE} @group(0) @binding(2) var other: texture_2d<f32>;");
    let both = "textureSample(image, how, corner.uv) * textureSample(other, how, corner.uv)";
    on_wgpu(|stage| {
        for (source, parameters, code) in [
            (wgsl(COLOR, "color"), vec![], codes::UNBOUND_UNIFORM),
            (wgsl(COLOR, "vec4f(1)"), vec![vec4("color")], codes::INACTIVE_UNIFORM),
            (wgsl(COLOR, "color"), vec![vec4("colour")], codes::INACTIVE_UNIFORM),
            (wgsl(COLOR, "color"), vec![Parameter::new("color", ParameterType::Vec3)], codes::UNIFORM_TYPE),
            (wgsl(COLOR, "color"), vec![vec4("color").optional()], codes::OPTIONAL_WITHOUT_DEFAULT),
            (
                wgsl(&COLOR.replace("uniform", "storage"), "color"),
                vec![vec4("color")],
                codes::UNSUPPORTED_UNIFORM,
            ),
            (wgsl(&two, both), vec![sampler("image"), sampler("other")], codes::UNSUPPORTED_UNIFORM),
            (
                wgsl("", "vec4f(1)").replace("@location(1) uv", "@location(2) uv"),
                vec![],
                codes::ATTRIBUTE_MISMATCH,
            ),
            (
                wgsl("", "extra").replace("corner: Corner", "@location(3) extra: vec4f"),
                vec![],
                codes::SHADER_LINK,
            ),
            (wgsl("", "vec4u(1)").replace("(0) vec4f", "(0) vec4u"), vec![], codes::SHADER_LINK),
            (wgsl("", "vec4f(1)").replace("@fragment", "//"), vec![], codes::SHADER_COMPILE),
        ] {
            assert_eq!(
                problem(stage.shade("", "vec4(1)", with_wgsl(&source, &parameters))).code(),
                code,
                "{source}"
            );
        }
        let source = wgsl(COLOR, "colro");
        let problem = problem(stage.shade("", "vec4(1)", with_wgsl(&source, &[])));
        assert_eq!(
            (place(&problem, &source), problem.file()),
            (("shader-compile", 8, "colro"), Some("a.wgsl"))
        );
    });
}

fn demo_shaders() -> Memory {
    Memory::new()
        .with("graphics-manifests.json", br#"{"version": "2.0", "manifests": ["shaders/main.json"]}"#)
        .with("shaders/main.json", include_bytes!("../../../../graphics/shaders/main.json"))
        .with("shaders/main.vert", include_bytes!("../../../../graphics/shaders/main.vert"))
        .with("shaders/main.frag", include_bytes!("../../../../graphics/shaders/main.frag"))
}

#[test]
fn a_trees_wgsl_is_read_and_baked() {
    let tree =
        demo_shaders().with("shaders/main.wgsl", include_bytes!("../../../../graphics/shaders/main.wgsl"));
    let (loader, limits) = (Loader::new(tree), Limits::default());
    let pack = Prepared::from_pack("a", loader.bake().unwrap().bytes(), &limits).unwrap();
    for prepared in [loader.prepare().unwrap(), pack] {
        on_each_gpu(|stage| {
            let (assets, sprite) = (Assets::new(), stage.sprite("rg by"));
            assets.upload(&prepared, stage.backend).unwrap();
            let [plain, shaded] =
                [Style::new(), Style::new().material(&assets.material("main:images").unwrap())]
                    .map(|style| stage.show([5, 5], &sprite, &style.alpha(0.5), at(1.0, 0.0).scale(2.0)));
            assert_same_picture(&shaded, &plain, 1);
        });
    }
}

#[test]
fn wgsl_that_is_missing_troubles_only_wgpu() {
    let prepared = Loader::new(demo_shaders()).prepare().unwrap();
    assert!(
        prepared.warnings().iter().map(|it| it.code().name()).eq(["unread-wgsl"; 2]),
        "{}",
        prepared.warnings()
    );
    on_each_gl(|stage| _ = Assets::new().upload(&prepared, stage.backend).unwrap());
    on_wgpu(|stage| {
        let error = Assets::new().upload(&prepared, stage.backend).unwrap_err().to_string();
        assert!(
            error.contains("`shaders/main.wgsl` has not been read") && error.contains("main.json:35"),
            "{error}"
        );
    });
}
