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

/// One test, because all windows must share a thread.
#[cfg(feature = "window")]
#[test]
fn windows_open_side_by_side_and_again_beside_a_headless_context() {
    use sprigg_window::{Window, WindowErrorKind, WindowOptions};

    let options = WindowOptions::new("zero\0byte").size(PixelSize::new(160, 120)).vsync(false);
    let mut first = match Window::open(&options) {
        Err(cause) if cause.kind() == WindowErrorKind::NoDisplay => return sprigg_testing::skip(cause),
        opened => match gl(opened) {
            Some(window) => window,
            None => return,
        },
    };
    let Some(mut headless) = gl(Headless::new()) else { return };
    for (red, choice) in [(1, BackendChoice::Gl), (2, BackendChoice::Soft), (3, BackendChoice::Gl)] {
        let mut second = Window::open(&options.clone().backend(choice)).unwrap();
        assert_eq!(second.chosen_backend().is_gl(), choice == BackendChoice::Gl);
        for window in [&mut first, &mut second] {
            window.poll().for_each(drop);
            assert!(!window.size().is_empty());
            window.present(&filled(Color::WHITE)).unwrap();
            assert_draws(headless.backend(), red);
            assert_draws(window.backend(), red);
        }
        let empty = options.clone().backend(choice).size(PixelSize::new(0, 0));
        let mut smallest = Window::open(&empty).unwrap();
        assert!(!smallest.size().is_empty());
        smallest.present(&filled(Color::WHITE)).unwrap();
    }
}
