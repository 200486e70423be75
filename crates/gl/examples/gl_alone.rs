//! Draws sprites, some through a shader, on an OpenGL context that the program makes itself. The
//! result goes to a PNG.
//!
//! `cargo run -p sprigg-gl --example gl_alone -- picture.png`

#![expect(unsafe_code, reason = "the program makes its own context")]

use std::error::Error;

use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::GlDisplay;
use sprigg_gl::GlBackend;
use sprigg_gl::grid::{Anchor, Angle, PixelSize};
use sprigg_gl::material::{Sampling, ShaderSource};
use sprigg_gl::pixels::{Color, Image};
use sprigg_gl::render::sheet::FrameIndex;
use sprigg_gl::render::{Backend, Camera, Catalog, DrawList, Pass, Placement, Style};

const SIZE: PixelSize = PixelSize::new(480, 270);

const RAINBOW: &str = "vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {
    return texel * vec4(0.6 + 0.4 * cos(value.x + 2.0 * uv.y + vec3(0.0, 2.1, 4.2)), 1.0);
}";

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of the PNG to write")?;
    let context = context()?;
    let display = context.display();
    // SAFETY: the context is current, and outlives the backend.
    let mut backend = unsafe { GlBackend::from_loader(|name| display.get_proc_address(name)) }?;

    let gem = Image::from_fn(PixelSize::new(15, 15), |at| match at.x.abs_diff(7) + at.y.abs_diff(7) {
        0..=5 if at.x < 7 => Color::WHITE,
        0..=5 => Color::rgb(200, 200, 200),
        6..=7 => Color::rgb(120, 120, 120),
        _ => Color::CLEAR,
    });
    let catalog = Catalog::new();
    let gem = catalog.add_image(backend.create_texture(&gem, Sampling::CRISP)?, Anchor::Center, None)?;
    let rainbow = Style::new().effect(&backend.create_effect(&ShaderSource::new("rainbow", RAINBOW))?);

    let (mut list, camera) = (DrawList::new(&catalog), Camera::new(SIZE));
    let mut painter = list.pass(Pass::new(&camera).clear(Color::rgb(34, 32, 52)));
    painter.sprite(gem.id(), FrameIndex(0), Placement::at(camera.center).scale(6.0))?;
    let mut painter = painter.styled(&rainbow)?;
    for step in 0..12_u8 {
        let turn = Angle::from_degrees(30.0 * f32::from(step));
        let (sin, cos) = turn.radians().sin_cos();
        let placement = Placement::at([240.0 + 190.0 * cos, 135.0 + 100.0 * sin]).rotate(turn).scale(3.0);
        painter.sprite(gem.id(), FrameIndex(0), placement.value([turn.radians(), 0.0, 0.0, 0.0]))?;
    }

    // With a window, this would be `set_screen_size`, `draw` to `Output::Screen`, and a swap of buffers.
    let picture = backend.picture(&list, SIZE)?;
    Ok(image::save_buffer(path, picture.bytes(), SIZE.width, SIZE.height, image::ColorType::Rgba8)?)
}

/// A current context with no window. Yours may come from SDL or GLFW instead.
#[cfg(not(target_vendor = "apple"))]
fn context() -> Result<PossiblyCurrentContext, Box<dyn Error>> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::context::{ContextApi, ContextAttributesBuilder, Version};

    let device = Device::query_devices()?.next().ok_or("EGL has no device")?;
    let wanted = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
    let core = ContextAttributesBuilder::new().with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))));
    // SAFETY: no native display or window is passed, so there is no handle that could dangle.
    let context = unsafe {
        let display = Display::with_device(&device, None)?;
        let config = display.find_configs(wanted)?.next().ok_or("EGL has no configuration")?;
        display.create_context(&config, &core.build(None))?
    };
    Ok(PossiblyCurrentContext::Egl(context.make_current_surfaceless()?))
}

#[cfg(target_vendor = "apple")]
fn context() -> Result<PossiblyCurrentContext, Box<dyn Error>> {
    Err("this example gets its context from EGL, which macOS lacks".into())
}
