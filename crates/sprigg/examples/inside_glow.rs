//! sprigg as a guest in a glow program. The host owns the context and the framebuffer, and draws
//! both before and after sprigg does. The result goes to a PNG.
//!
//! `cargo run -p sprigg --features glow-0_18 --example inside_glow -- picture.png`

#![expect(unsafe_code, reason = "the host calls OpenGL")]

use std::error::Error;
use std::rc::Rc;

use sprigg::gl::GlBackend;
use sprigg::gl::glow_0_18::{self as glow, HasContext};
use sprigg::prelude::*;
use sprigg::window::{GlApi, Headless};

const GRAPHICS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
const SIZE: PixelSize = PixelSize::new(480, 270);

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of the PNG to write")?;

    // Your program has its own context, from glutin, SDL or GLFW. This one needs no display.
    let context = Headless::with_api(GlApi::Core)?;
    context.make_current()?;
    // SAFETY: the context is current, and stays so until everything below has been dropped.
    let gl = Rc::new(unsafe { glow::Context::from_loader_function_cstr(|name| context.function(name)) });
    let host = Host::new(gl.clone())?;

    // SAFETY: as above, and the host leaves sprigg's objects alone.
    let mut backend = unsafe { GlBackend::from_glow_0_18(gl) }?;
    backend.set_screen_size(SIZE);
    backend.set_screen_framebuffer(Some(host.framebuffer.0));

    let assets = Assets::load(GRAPHICS, &mut backend)?;
    let mut list = DrawList::new(assets.catalog());
    // No `clear`, so the sprites go over what the host has drawn.
    let mut painter = list.pass(Pass::new(&Camera::fit_pixels(SIZE, PixelSize::new(160, 90))));
    for (id, x) in [("island:cottage", 45.0), ("island:gardener", 90.0), ("island:fox", 115.0)] {
        painter.sprite(assets.sprite(id)?.id(), FrameIndex(0), Placement::at([x, 10.0]))?;
    }

    host.gradient(1.0, [0.99, 0.85, 0.65, 0.35, 0.6, 0.9]);
    backend.draw(&list, Output::Screen)?;
    host.gradient(0.12, [0.3, 0.55, 0.25, 0.6, 0.8, 0.37]);

    Ok(std::fs::write(path, sprigg::import::encode_png(&host.read())?)?)
}

/// The existing program, which knows nothing of sprigg. Its objects go with the context.
struct Host {
    gl: Rc<glow::Context>,
    framebuffer: glow::Framebuffer,
    program: glow::Program,
    vertex_array: glow::VertexArray,
}

const VERTEX: &str = "#version 330 core
uniform float height;
uniform vec3 colors[2];
out vec3 color;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(corner * vec2(2.0, 2.0 * height) - 1.0, 0.0, 1.0);
    color = colors[gl_VertexID >> 1];
}";

const FRAGMENT: &str = "#version 330 core
in vec3 color;
out vec4 result;
void main() { result = vec4(color, 1.0); }";

impl Host {
    fn new(gl: Rc<glow::Context>) -> Result<Self, String> {
        // SAFETY: the context is current, and each name was just made by it.
        unsafe {
            let (framebuffer, color) = (gl.create_framebuffer()?, Some(gl.create_renderbuffer()?));
            gl.bind_renderbuffer(glow::RENDERBUFFER, color);
            gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, SIZE.width as i32, SIZE.height as i32);
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::RENDERBUFFER,
                color,
            );
            let program = gl.create_program()?;
            for (stage, source) in [(glow::VERTEX_SHADER, VERTEX), (glow::FRAGMENT_SHADER, FRAGMENT)] {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program));
            }
            Ok(Self { vertex_array: gl.create_vertex_array()?, gl, framebuffer, program })
        }
    }

    /// Fills a fraction of the picture from the bottom, going from one colour up to another.
    fn gradient(&self, height: f32, colors: [f32; 6]) {
        let gl = &self.gl;
        // SAFETY: the context is current, and the program reads no attribute.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, SIZE.width as i32, SIZE.height as i32);
            gl.use_program(Some(self.program));
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.uniform_1_f32(gl.get_uniform_location(self.program, "height").as_ref(), height);
            gl.uniform_3_f32_slice(gl.get_uniform_location(self.program, "colors").as_ref(), &colors);
            gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        }
    }

    fn read(&self) -> Image {
        let mut picture = Image::filled(SIZE, Color::CLEAR);
        // SAFETY: the context is current, and the image has four bytes for each pixel.
        unsafe {
            let pixels = glow::PixelPackData::Slice(Some(picture.bytes_mut()));
            self.gl.read_pixels(
                0,
                0,
                SIZE.width as i32,
                SIZE.height as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                pixels,
            );
        }
        picture.flip_rows();
        picture
    }
}
