//! The loop, in a real window where there is a display.

use std::fs;
use std::time::{Duration, Instant};

use sprigg::grid::PixelSize;
use sprigg::pixels::Color;
use sprigg::window::{BackendChoice, Window, WindowErrorKind, WindowOptions};

use super::sprite::{COLORS, flag_tree, strip};
use crate::Viewer;
use crate::windowed::{Turn, Windowed};

/// Turns the loop until `is_done`, which is given each turn.
#[track_caller]
fn turn_until(viewer: &mut Windowed, mut is_done: impl FnMut(&mut Windowed, Turn) -> bool) {
    let start = Instant::now();
    loop {
        let turn = viewer.turn().unwrap();
        if is_done(viewer, turn) {
            return;
        }
        assert!(start.elapsed() < Duration::from_mins(1), "it never happened");
    }
}

fn shows(viewer: &mut Windowed, color: Color) -> bool {
    let size = viewer.window.size();
    viewer.window.backend().picture(viewer.session.list(), size).unwrap().pixels().any(|pixel| pixel == color)
}

/// One test, because all windows must share a thread.
#[test]
fn a_window_draws_then_rests_and_wakes_for_a_save() {
    for backend in [BackendChoice::Soft, BackendChoice::Gl] {
        let options = WindowOptions::new("viewer").size(PixelSize::new(800, 480)).backend(backend);
        let window = match Window::open(&options) {
            Err(cause) if cause.kind() == WindowErrorKind::NoDisplay => return sprigg_testing::skip(cause),
            opened => sprigg_testing::gl(opened),
        };
        let (Some(window), (_folder, root)) = (window, flag_tree()) else { return };
        let mut viewer = Windowed::start(Viewer::new(&root).select("t:still"), window).unwrap();
        turn_until(&mut viewer, |viewer, turn| turn == Turn::Drew && shows(viewer, COLORS[2]));

        let mut rests = 0;
        turn_until(&mut viewer, |_, turn| {
            rests = if turn == Turn::Rested { rests + 1 } else { 0 };
            rests == 10
        });

        let gold = Color::rgb(210, 160, 0);
        fs::write(root.join("flag.png"), strip([gold; 3])).unwrap();
        turn_until(&mut viewer, |viewer, turn| turn == Turn::Drew && shows(viewer, gold));
    }
}
