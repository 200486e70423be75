//! Real contexts, and real windows where there is a display.
#![cfg(test)]

use std::thread;

use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};
use sprigg_render::{Backend, Camera, Catalog, DrawList, Pass};
use sprigg_testing::gl;
use sprigg_window::{BackendChoice, GlApi, Headless};

const SIZE: PixelSize = PixelSize::new(8, 4);

fn filled(color: Color) -> DrawList {
    let mut list = DrawList::new(&Catalog::new());
    list.pass(Pass::new(&Camera::new(SIZE)).clear(color));
    list
}

fn assert_draws(backend: &mut dyn Backend, red: u8) {
    let color = Color::rgb(red, 20, 30);
    assert_eq!(backend.picture(&filled(color), SIZE).unwrap(), Image::filled(SIZE, color));
}

#[test]
fn contexts_of_both_kinds_take_turns_on_one_thread() {
    let Some(mut core) = gl(Headless::with_api(GlApi::Core)) else { return };
    let Some(es) = gl(Headless::with_api(GlApi::Es)) else { return };
    assert!(!es.function(c"glClear").is_null());
    let mut es = es.into_backend();
    assert_draws(core.backend(), 1);
    assert_draws(&mut es, 2);
    drop(core);
    assert_draws(&mut es, 3);
}

#[test]
fn threads_make_and_drop_contexts_without_disturbing_each_other() {
    let Some(mut lasting) = gl(Headless::new()) else { return };
    thread::scope(|scope| {
        for red in 0..6 {
            scope.spawn(move || (0..2).for_each(|_| assert_draws(Headless::new().unwrap().backend(), red)));
        }
    });
    assert_draws(lasting.backend(), 9);
}

#[test]
fn each_choice_gives_the_backend_that_it_names() {
    let (mut soft, chosen) = sprigg_window::headless(BackendChoice::Soft).unwrap();
    assert_eq!((soft.has_shaders(), chosen.is_gl(), chosen.why_not_gl()), (false, false, None));
    assert_draws(&mut *soft, 1);

    let (mut automatic, chosen) = sprigg_window::headless(BackendChoice::Auto).unwrap();
    assert_eq!(chosen.why_not_gl(), sprigg_window::headless(BackendChoice::Gl).err().as_ref());
    assert_eq!(chosen.is_gl(), chosen.why_not_gl().is_none());
    assert_draws(&mut *automatic, 2);
}
