//! Who frees what, when, and what a handle is worth afterwards.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;

use sprigg::render::Target;
use sprigg::window::Headless;

use crate::rig::*;
use crate::watch::live;

/// A handle of every kind.
struct Handles(Texture, Target, Material, Effect);

fn handles(backend: &mut GlBackend) -> Handles {
    let mut stage = Stage::new(backend);
    let target = stage.backend.create_target(PixelSize::new(1, 1), Sampling::CRISP).unwrap();
    Handles(stage.texture("r"), target, stage.textured(), stage.effect("", "texel"))
}

fn counts(context: &Headless) -> [usize; 4] {
    [c"glIsTexture", c"glIsFramebuffer", c"glIsProgram", c"glIsShader"].map(|kind| live(context, kind).len())
}

/// Any call will do.
fn next_call(backend: &mut GlBackend) {
    backend.draw(&DrawList::new(&Catalog::new()), Output::Screen).unwrap();
}

type DeleteTextures = unsafe extern "system" fn(i32, *const u32);

thread_local! {
    static DELETE_TEXTURES: Cell<Option<DeleteTextures>> = const { Cell::new(None) };
    static DELETED: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

/// Deleting a texture twice is no OpenGL error, so the calls themselves are noted.
unsafe extern "system" fn delete_textures(count: i32, names: *const u32) {
    // SAFETY: the arguments are those of `glDeleteTextures`.
    unsafe {
        DELETED.with_borrow_mut(|deleted| deleted.extend(std::slice::from_raw_parts(names, count as usize)));
        DELETE_TEXTURES.get().unwrap()(count, names);
    }
}

fn second_backend(context: &Headless) -> GlBackend {
    // SAFETY: the context is current and outlives the backend, and the stand-in has the real signature.
    unsafe {
        let real =
            std::mem::transmute::<*const c_void, DeleteTextures>(context.function(c"glDeleteTextures"));
        DELETE_TEXTURES.set(Some(real));
        GlBackend::from_loader(|name| {
            if name == c"glDeleteTextures" {
                delete_textures as *const c_void
            } else {
                context.function(name)
            }
        })
        .unwrap()
    }
}

#[test]
fn what_is_dropped_on_another_thread_is_freed_once_at_the_next_call_and_the_rest_at_shutdown() {
    on_each_context(|context| {
        let before = counts(context);
        let mut backend = second_backend(context);
        let (held, kept) = (handles(&mut backend), counts(context));
        let (dropped, all) = (handles(&mut backend), counts(context));
        assert_eq!(all, [kept[0] + 2, kept[1] + 1, kept[2] + 2, kept[3] + 4]);
        DELETED.take();

        std::thread::spawn(move || drop(dropped)).join().unwrap();
        assert_eq!(counts(context), all);
        for deletions in [2, 0] {
            next_call(&mut backend);
            assert_eq!((counts(context), DELETED.take().len()), (kept, deletions));
        }
        backend.shut_down();
        assert_eq!((counts(context), DELETED.take().len()), (before, kept[0] - before[0]));
        assert_eq!(held.0.size(), PixelSize::new(1, 1));
        drop((held, backend));
        assert_eq!(DELETED.take(), [0_u32; 0]);
    });
}

fn assert_all_refused(
    backend: &mut GlBackend,
    Handles(texture, target, material, effect): &Handles,
    own: &Handles,
    error: &RenderError,
) {
    let mut results = vec![
        backend.read_texture(texture).map(drop),
        backend.update_texture(&mut texture.clone(), PixelPoint::new(0, 0), &art("g")),
        backend.reflect(material.program()).map(drop),
        backend.create_material(material.program(), material.recipe()).map(drop),
    ];
    let bound = flat(&own.2).values(one("image", ImageBinding::new(texture, 1)));
    for (output, style, image) in [
        (&own.1, Style::new(), texture),
        (target, Style::new(), &own.0),
        (&own.1, Style::new().material(material), &own.0),
        (&own.1, Style::new().effect(effect), &own.0),
        (&own.1, bound, &own.0),
    ] {
        let mut list = DrawList::new(&Catalog::new());
        list.pass(pass(1, 1).clear(Color::WHITE));
        list.pass(pass(1, 1).target(output)).styled(&style).unwrap().image(image, at(0.0, 1.0)).unwrap();
        results.push(backend.draw(&list, Output::Target(&own.1)).map(drop));
    }
    assert_eq!(results, vec![Err(error.clone()); 9]);
}

#[test]
fn foreign_and_stale_handles_are_errors_and_a_refused_frame_draws_nothing() {
    on_each_context(|context| {
        let foreign = handles(&mut second_backend(context));
        let backend = context.backend();
        let own = handles(backend);
        assert_all_refused(backend, &foreign, &own, &RenderError::ForeignHandle);
        assert_eq!(text(&backend.read_texture(own.1.texture()).unwrap()), ".");
        backend.shut_down();
        assert_all_refused(backend, &own, &own, &RenderError::ShutDown);
        assert_eq!(backend.create_texture(&art("r"), Sampling::CRISP), Err(RenderError::ShutDown));
    });
}

#[test]
fn backends_share_a_context_or_a_thread_without_disturbing_each_other() {
    on_each_context(|context| {
        let take_turns = |one: &mut GlBackend, other: &mut GlBackend| {
            let mut stages = [("rg", Stage::new(one)), ("b.", Stage::new(other))]
                .map(|(letters, mut stage)| (letters, stage.sprite(letters.trim_end_matches('.')), stage));
            for turn in [0, 1, 0, 1] {
                let (letters, sprite, stage) = &mut stages[turn];
                assert_eq!(text(&stage.show([2, 1], sprite, &Style::new(), at(0.0, 0.0))), *letters);
            }
        };
        take_turns(&mut second_backend(context), context.backend());
        take_turns(Headless::with_api(context.api()).unwrap().backend(), context.backend());
    });
}

#[test]
fn a_frame_built_on_another_thread_keeps_all_that_it_draws_with() {
    on_each_gl(|stage| {
        let (sprite, catalog) = (stage.sprite("r"), stage.catalog.clone());
        let styles =
            [Style::new().material(&stage.textured()), Style::new().effect(&stage.effect("", "texel.gbra"))];
        let record = move || {
            let mut list = DrawList::new(&catalog);
            let mut painter = list.pass(pass(2, 1));
            for (x, style) in [0.0, 1.0].into_iter().zip(styles) {
                painter.styled(&style).unwrap().sprite(sprite.id(), FIRST, at(x, 0.0)).unwrap();
            }
            list
        };
        let list = std::thread::spawn(record).join().unwrap();
        assert_eq!(text(&stage.play(&list, PixelSize::new(2, 1)).0), "rb");
    });
}

#[cfg(feature = "glow-0_18")]
#[test]
fn a_glow_context_is_shared_through_an_rc_and_let_go() {
    use std::rc::Rc;

    on_each_context(|context| {
        // SAFETY: the context is current, and outlives both.
        let (mut backend, gl) = unsafe {
            let gl = Rc::new(glow::Context::from_loader_function_cstr(|name| context.function(name)));
            (GlBackend::from_glow_0_18(Rc::clone(&gl)).unwrap(), gl)
        };
        assert_eq!(Stage::new(&mut backend).letter(Values::new(), &Style::new()), "w");
        drop(backend);
        assert_eq!(Rc::strong_count(&gl), 1);
    });
}
