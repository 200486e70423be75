//! Living inside someone else's OpenGL program.

use glow::{HasContext, PixelPackData};
use sprigg::render::{Constraints, Scissor};

use crate::rig::*;
use crate::stage::on_each_watched;

const PIXEL_STORE: [u32; 8] = [
    glow::UNPACK_ALIGNMENT,
    glow::UNPACK_ROW_LENGTH,
    glow::UNPACK_SKIP_ROWS,
    glow::UNPACK_SKIP_PIXELS,
    glow::PACK_ALIGNMENT,
    glow::PACK_ROW_LENGTH,
    glow::PACK_SKIP_ROWS,
    glow::PACK_SKIP_PIXELS,
];
const SWITCHES: [u32; 9] = [
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
    glow::RASTERIZER_DISCARD,
    glow::POLYGON_OFFSET_FILL,
    glow::SAMPLE_COVERAGE,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
];
const CORE_SWITCHES: [u32; 5] = [
    glow::COLOR_LOGIC_OP,
    glow::DEPTH_CLAMP,
    glow::FRAMEBUFFER_SRGB,
    glow::POLYGON_SMOOTH,
    glow::CLIP_DISTANCE0,
];
const BINDINGS: [u32; 8] = [
    glow::CURRENT_PROGRAM,
    glow::VERTEX_ARRAY_BINDING,
    glow::ARRAY_BUFFER_BINDING,
    glow::PIXEL_PACK_BUFFER_BINDING,
    glow::PIXEL_UNPACK_BUFFER_BINDING,
    glow::ACTIVE_TEXTURE,
    glow::TEXTURE_BINDING_2D,
    glow::SAMPLER_BINDING,
];
const DRAWING: [u32; 16] = [
    glow::DRAW_FRAMEBUFFER_BINDING,
    glow::READ_FRAMEBUFFER_BINDING,
    glow::RENDERBUFFER_BINDING,
    glow::DITHER,
    glow::BLEND_SRC_RGB,
    glow::BLEND_SRC_ALPHA,
    glow::BLEND_DST_RGB,
    glow::BLEND_DST_ALPHA,
    glow::BLEND_EQUATION_RGB,
    glow::BLEND_EQUATION_ALPHA,
    glow::DEPTH_FUNC,
    glow::DEPTH_RANGE,
    glow::DEPTH_WRITEMASK,
    glow::COLOR_WRITEMASK,
    glow::CULL_FACE_MODE,
    glow::FRONT_FACE,
];

/// A host program with objects of its own. Its context stays current for as long as it lives.
struct Host<'a> {
    gl: &'a glow::Context,
    program: glow::Program,
    array: glow::VertexArray,
    buffer: glow::Buffer,
    texture: glow::Texture,
    sampler: glow::Sampler,
    renderbuffer: glow::Renderbuffer,
    /// Five pixels by two.
    framebuffer: glow::Framebuffer,
}

impl<'a> Host<'a> {
    fn new(gl: &'a glow::Context) -> Self {
        let version = if gl.version().is_embedded { "300 es" } else { "330" };
        // SAFETY: the context is current.
        unsafe {
            let program = gl.create_program().unwrap();
            for (kind, body) in [(glow::VERTEX_SHADER, "gl_Position = vec4(0);"), (glow::FRAGMENT_SHADER, "")]
            {
                let shader = gl.create_shader(kind).unwrap();
                gl.shader_source(shader, &format!("#version {version}\nvoid main() {{ {body} }}"));
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(program);
            let (framebuffer, renderbuffer) =
                (gl.create_framebuffer().unwrap(), gl.create_renderbuffer().unwrap());
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(renderbuffer));
            gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, 5, 2);
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::RENDERBUFFER,
                Some(renderbuffer),
            );
            let (array, buffer) = (gl.create_vertex_array().unwrap(), gl.create_buffer().unwrap());
            let (texture, sampler) = (gl.create_texture().unwrap(), gl.create_sampler().unwrap());
            Self { gl, program, array, buffer, texture, sampler, renderbuffer, framebuffer }
        }
    }

    fn leave_a_mess(&self) {
        let gl = self.gl;
        // SAFETY: only sets state.
        unsafe {
            gl.use_program(Some(self.program));
            gl.bind_vertex_array(Some(self.array));
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(self.renderbuffer));
            for point in [glow::ARRAY_BUFFER, glow::PIXEL_PACK_BUFFER, glow::PIXEL_UNPACK_BUFFER] {
                gl.bind_buffer(point, Some(self.buffer));
            }
            for unit in [0, 31, 2, 9] {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
                gl.bind_sampler(unit, Some(self.sampler));
            }
            for name in PIXEL_STORE {
                gl.pixel_store_i32(name, 8);
            }
            for name in SWITCHES {
                gl.enable(name);
            }
            gl.disable(glow::DITHER);
            gl.viewport(1, 1, 1, 1);
            gl.scissor(0, 0, 0, 0);
            gl.blend_func(glow::ZERO, glow::DST_COLOR);
            gl.blend_equation(glow::FUNC_REVERSE_SUBTRACT);
            gl.color_mask(false, true, false, false);
            gl.clear_color(1.0, 0.0, 1.0, 1.0);
            gl.clear_depth(0.0);
            gl.stencil_func(glow::NEVER, 0, 0);
            gl.depth_func(glow::NEVER);
            gl.depth_mask(false);
            gl.depth_range(1.0, 1.0);
            gl.polygon_offset(0.0, 1e9);
            gl.cull_face(glow::FRONT_AND_BACK);
            gl.front_face(glow::CW);
            if !gl.version().is_embedded {
                for name in CORE_SWITCHES {
                    gl.enable(name);
                }
                gl.polygon_mode(glow::FRONT_AND_BACK, glow::POINT);
                gl.pixel_store_i32(glow::UNPACK_SWAP_BYTES, 1);
                gl.pixel_store_i32(glow::PACK_SWAP_BYTES, 1);
            }
        }
    }

    fn screen(&self) -> String {
        let mut image = Image::filled(PixelSize::new(5, 2), Color::CLEAR);
        let pixels = PixelPackData::Slice(Some(image.bytes_mut()));
        // SAFETY: the backend leaves its screen bound, and rows tightly packed.
        unsafe { self.gl.read_pixels(0, 0, 5, 2, glow::RGBA, glow::UNSIGNED_BYTE, pixels) };
        image.flip_rows();
        text(&image)
    }
}

impl Drop for Host<'_> {
    fn drop(&mut self) {
        // SAFETY: the names are never used again.
        unsafe {
            self.gl.use_program(None);
            self.gl.delete_program(self.program);
            self.gl.delete_vertex_array(self.array);
            self.gl.delete_buffer(self.buffer);
            self.gl.delete_texture(self.texture);
            self.gl.delete_sampler(self.sampler);
            self.gl.delete_framebuffer(self.framebuffer);
            self.gl.delete_renderbuffer(self.renderbuffer);
        }
    }
}

fn query(gl: &glow::Context, names: &[u32]) -> Vec<(String, [f32; 4])> {
    let ask = |&name: &u32| {
        let mut values = [0.0; 4];
        // SAFETY: none of the names asked for has more than four values.
        unsafe { gl.get_parameter_f32_slice(name, &mut values) };
        (format!("{name:#x}"), values)
    };
    names.iter().map(ask).collect()
}

const SCENE: &str = "gbycw rgkkk";

/// Makes and records one of everything, and calls `between` ahead of each call to the backend.
fn scene(stage: &mut Stage<'_>, between: &dyn Fn()) -> DrawList {
    let mut fixed = State::default();
    (fixed.cull, fixed.depth, fixed.depth_write) = (Cull::Back, Depth::Less, true);
    between();
    let mut patched = stage.texture("kbk kkk");
    let _forces_a_copy = patched.clone();
    between();
    stage.backend.update_texture(&mut patched, PixelPoint::new(0, 0), &art("g r")).unwrap();
    between();
    assert_eq!(text(&stage.backend.read_texture(&patched).unwrap()), "gbk rkk");
    between();
    let (dot, material) =
        (stage.strip(&art("w"), 1, Anchor::BottomLeft, Sampling::SMOOTH), stage.solid(fixed));
    between();
    let effect = stage.effect("uniform sampler2D other;", "texture(other, uv) + value");
    between();
    let target = stage.backend.create_target(PixelSize::new(1, 1), Sampling::CRISP).unwrap();

    let mut list = DrawList::new(&stage.catalog);
    let mut record = || -> Result<(), RenderError> {
        list.pass(pass(1, 1).target(&target)).sprite(
            dot.id(),
            FIRST,
            at(0.0, 0.0).tint(Color::rgb(0, 255, 0)),
        )?;
        let mut p = list.pass(pass(5, 2).clear(Color::BLACK).constraints(Constraints::NONE));
        p.image(&patched, at(0.0, 2.0))?;
        p.image(&target, at(1.0, 1.0))?;
        let style = Style::new().effect(&effect).values(one("other", ImageBinding::new(target.texture(), 2)));
        p.styled(&style)?.sprite(dot.id(), FIRST, at(2.0, 1.0).value(RED))?;
        p.fill_rect(WorldRect::new(3.0, 1.0, 1.0, 1.0), Color::rgb(0, 255, 255))?;
        let style = flat(&material).values(one("color", WHITE));
        let corner = Scissor::new([4.0, 0.0], [5.0, 1.0], [5.0, 2.0])?;
        p.scissored(corner).styled(&style)?.sprite(dot.id(), FIRST, at(0.0, 0.0).scale(5.0))
    };
    record().unwrap();
    list
}

#[test]
fn hostile_state_before_every_call_changes_no_picture() {
    on_each_watched(|context, gl| {
        let host = Host::new(gl);
        for between in [&(|| ()) as &dyn Fn(), &|| host.leave_a_mess()] {
            let mut stage = Stage::new(context.backend());
            let list = scene(&mut stage, between);
            let target = stage.backend.create_target(PixelSize::new(5, 2), Sampling::CRISP).unwrap();
            between();
            stage.backend.draw(&list, Output::Target(&target)).unwrap();
            between();
            assert_eq!(text(&stage.backend.read_texture(target.texture()).unwrap()), SCENE);
        }
    });
}

#[test]
fn a_backend_started_in_a_mess_draws_to_the_hosts_framebuffer() {
    on_each_watched(|context, gl| {
        let host = Host::new(gl);
        host.leave_a_mess();
        // SAFETY: the context is current, and outlives the backend.
        let mut backend = unsafe { GlBackend::from_loader(|name| context.function(name)) }.unwrap();
        let list = scene(&mut Stage::new(&mut backend), &|| ());
        assert_eq!(backend.draw(&list, Output::Screen), Err(RenderError::NoScreen));
        backend.set_screen_size(PixelSize::new(5, 2));
        backend.set_screen_framebuffer(Some(host.framebuffer.0));
        host.leave_a_mess();
        backend.draw(&list, Output::Screen).unwrap();
        assert_eq!(host.screen(), SCENE);
        assert!(
            query(gl, &[glow::VIEWPORT, glow::SCISSOR_BOX])
                .iter()
                .all(|(_, rect)| *rect == [0.0, 0.0, 5.0, 2.0])
        );
    });
}

#[test]
fn state_is_left_as_documented() {
    on_each_watched(|context, gl| {
        let is_core = !gl.version().is_embedded;
        let (mut always, mut drawing) =
            ([BINDINGS, PIXEL_STORE].concat(), [&DRAWING[..], &SWITCHES].concat());
        always.extend([glow::UNPACK_SWAP_BYTES, glow::PACK_SWAP_BYTES].iter().filter(|_| is_core));
        drawing.extend(CORE_SWITCHES.iter().chain(&[glow::POLYGON_MODE]).filter(|_| is_core));
        let never = [glow::COLOR_CLEAR_VALUE, glow::DEPTH_CLEAR_VALUE, glow::STENCIL_FUNC];
        let fresh = (query(gl, &always), query(gl, &drawing));
        assert!(fresh.0[..5].iter().all(|(_, value)| *value == [0.0; 4]));

        let (host, mut stage) = (Host::new(gl), Stage::new(context.backend()));
        let list = scene(&mut stage, &|| ());
        let (mut texture, kept) = (stage.texture("r"), [&drawing[..], &[glow::VIEWPORT]].concat());
        let _forces_a_copy = texture.clone();
        host.leave_a_mess();
        let messy = (query(gl, &kept), query(gl, &never));
        let _made = (stage.texture("r"), stage.textured(), stage.effect("", "texel"));
        stage.backend.update_texture(&mut texture, PixelPoint::new(0, 0), &art("g")).unwrap();
        stage.backend.read_texture(&texture).unwrap();
        assert_eq!((&query(gl, &always), &query(gl, &kept)), (&fresh.0, &messy.0));

        let target = stage.backend.create_target(PixelSize::new(5, 2), Sampling::CRISP).unwrap();
        host.leave_a_mess();
        let untouched = (query(gl, &always), query(gl, &drawing));
        assert_eq!(stage.backend.draw(&list, Output::Screen), Err(RenderError::NoScreen));
        assert_eq!((query(gl, &always), query(gl, &drawing)), untouched, "a refusal never reaches OpenGL");
        for (list, was_drawn) in [(&list, true), (&DrawList::new(&Catalog::new()), false)] {
            host.leave_a_mess();
            stage.backend.draw(list, Output::Target(&target)).unwrap();
            assert_eq!((query(gl, &always), query(gl, &drawing)), fresh);
            assert_eq!(query(gl, &never), messy.1);
            for (unit, is_cleared) in [(31, true), (2, was_drawn), (9, false)] {
                // SAFETY: only sets state.
                unsafe { gl.active_texture(glow::TEXTURE0 + unit) };
                assert!(query(gl, &BINDINGS[6..]).iter().all(|(_, name)| (name[0] == 0.0) == is_cleared));
            }
        }
    });
}
