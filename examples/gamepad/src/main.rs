//! The left stick moves a disc, and the bottom button turns it gold.
//!
//! `cargo run --manifest-path examples/gamepad/Cargo.toml`. On Debian it needs `libudev-dev`.

use gilrs::{Axis, Button, Gilrs};
use sprigg::prelude::*;

const UNITS_PER_SECOND: f32 = 300.0;

fn main() -> std::process::ExitCode {
    Window::run(&WindowOptions::new("The left stick moves"), async |_| {
        let mut pads = Gilrs::new()?;
        let (mut list, mut place) = (DrawList::new(&Catalog::new()), WorldPoint::ZERO);

        Ok(move |window: &mut Window, tick: &Tick| {
            // A pad's state changes only as its events are taken.
            while pads.next_event().is_some() {}
            let mut color = Color::WHITE;
            if let Some((_, pad)) = pads.gamepads().next() {
                // Up is positive, on the stick as in the world.
                let stick = WorldVector::new(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY));
                place += stick * UNITS_PER_SECOND * tick.delta.as_secs_f32();
                if pad.is_pressed(Button::South) {
                    color = Color::rgb(255, 205, 80);
                }
            }

            let mut camera = Camera::new(window.size());
            camera.center = WorldPoint::ZERO;
            let radius = 24.0 + 2.0 * (4.0 * tick.now.as_secs_f32()).sin();
            list.begin();
            let mut painter = list.pass(Pass::new(&camera).clear(Color::rgb(30, 36, 72)));
            painter.styled(&Style::new().smooth_edges(true))?.fill_circle(place, radius, color)?;
            window.present(&list)?;
            Ok(())
        })
    })
}
