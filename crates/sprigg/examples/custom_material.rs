//! Three ways to shade: a palette swap and a hit flash as effects, which keep sprites instanced, and
//! a rippling reflection as a material with its own program.
//!
//! `cargo run -p sprigg --example custom_material`

use std::error::Error;
use std::time::Instant;

use sprigg::material::{
    MaterialRecipe, Parameter, ParameterType, ProgramRecipe, Semantic, ShaderSource, Topology, VertexLayout,
};
use sprigg::prelude::*;

const GRAPHICS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
const AREA: PixelSize = PixelSize::new(160, 90);
const SHORE: f32 = 40.0;

const RIPPLE: &str = "#version 330 core
uniform sampler2D u_image;
uniform float u_time;
in vec2 v_uv;
out vec4 o_color;

void main() {
    float sway = sin(v_uv.y * 70.0 + u_time * 4.0) * 0.008;
    o_color = vec4(mix(texture(u_image, v_uv + vec2(sway, 0.0)).rgb, vec3(0.22, 0.56, 0.73), 0.55), 1.0);
}";

/// The gardener's overalls and hat, light and dark, and then three other outfits.
const OUTFITS: [[u32; 4]; 4] = [
    [0x64_95_d6, 0x44_63_a8, 0xff_de_73, 0xeb_ac_48],
    [0xe8_60_4c, 0xa8_3c_3c, 0xff_fa_f0, 0xd8_cc_c0],
    [0x5c_b8_5c, 0x38_80_4c, 0xf9_ad_c0, 0xd8_78_98],
    [0xa0_78_d0, 0x70_50_a0, 0x88_d8_e0, 0x50_a0_b8],
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut window = Window::open(&WindowOptions::new("Materials and effects"))?;
    let backend = window.backend();
    let assets = Assets::load(GRAPHICS, backend)?;
    let gardener = assets.sprite("island:gardener")?;
    let walk = gardener.sheet().clip_facing("walk", "south")?.timeline();

    let flash =
        Style::new().effect(&backend.create_effect(&assets.file("flash.effect.glsl")?.read_shader()?)?);
    let palettes = Image::from_fn(PixelSize::new(4, 4), |at| {
        let [_, r, g, b] = OUTFITS[at.y as usize][at.x as usize].to_be_bytes();
        Color::rgb(r, g, b)
    });
    let palettes = ImageBinding::new(&backend.create_texture(&palettes, Sampling::CRISP)?, 1);
    let dressed = Style::new()
        .effect(&backend.create_effect(&assets.file("palette.effect.glsl")?.read_shader()?)?)
        .values(Values::new().with("palettes", palettes));
    let water = Style::new().material(&ripple(backend, &assets)?);
    let land = backend.create_target(AREA, Sampling::CRISP)?;

    let (mut list, start) = (DrawList::new(assets.catalog()), Instant::now());
    while !window.poll().any(|event| event == Event::Close) {
        let (frame, seconds) = (walk.frame_at(start.elapsed()), start.elapsed().as_secs_f32());
        list.begin();

        // The land goes into a small target, so that the water can draw it again.
        let mut painter =
            list.pass(Pass::new(&Camera::new(AREA)).target(&land).clear(Color::rgb(156, 203, 94)));
        for outfit in [0.0, 1.0, 2.0, 3.0] {
            let placement = Placement::at([28.0 + outfit * 24.0, SHORE + 4.0]).value([outfit, 0.0, 0.0, 0.0]);
            painter.styled(&dressed)?.sprite(gardener.id(), frame, placement)?;
        }
        let struck = Placement::at([132.0, SHORE + 4.0]).value([1.0, 1.0, 1.0, 1.0 - seconds.fract()]);
        painter.styled(&flash)?.sprite(gardener.id(), frame, struck)?;

        let camera = Camera::fit_pixels(window.size(), AREA);
        list.pass(Pass::new(&camera).clear(Color::BLACK)).image(&land, Placement::at([0.0, 90.0]))?;

        let mut painter = list.pass(Pass::new(&camera).values(Values::new().with("time", seconds)));
        let mirrored = Placement::at([0.0, 2.0 * SHORE - 90.0]).flip_y(true);
        let pond = camera.scissor(WorldRect::new(0.0, 0.0, 160.0, SHORE))?;
        painter.scissored(pond).styled(&water)?.image(&land, mirrored)?;

        window.present(&list)?;
    }
    Ok(())
}

/// A material built in code. `graphics/shaders/main.json` shows how a manifest says the same.
fn ripple(backend: &mut dyn Backend, assets: &Assets) -> Result<Material, Box<dyn Error>> {
    let stages =
        ProgramRecipe::new(assets.file("main.vert")?.read_shader()?, ShaderSource::new("ripple", RIPPLE));
    let uniforms = [
        ("projection", "u_projection"),
        ("view", "u_view"),
        ("model", "u_model"),
        ("scale", "u_scale"),
        ("image", "u_image"),
        ("time", "u_time"),
    ];
    let recipe = MaterialRecipe::builder(VertexLayout::PositionUv, Topology::TriangleStrip)
        .parameter(Parameter::engine("projection", Semantic::Projection))
        .parameter(Parameter::engine("view", Semantic::View))
        .parameter(Parameter::engine("model", Semantic::Model))
        .parameter(Parameter::engine("scale", Semantic::Scale))
        .parameter(Parameter::new("image", ParameterType::Sampler2d))
        .parameter(Parameter::new("time", ParameterType::Float))
        .binding(sprigg::gl::BINDINGS_NAME, sprigg::gl::bindings(uniforms))
        .build()?;
    let program = backend.create_program(&stages)?;
    Ok(backend.create_material(&program, &recipe)?)
}
