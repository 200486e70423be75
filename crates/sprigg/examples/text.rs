//! Text three ways: strings that change every frame, a layout with a coloured word that types itself
//! out, and a prepared title. Give it a name to greet, in any script.
//!
//! `cargo run -p sprigg --example text -- Zoë`

use std::error::Error;
use std::time::Instant;

use sprigg::prelude::*;
use sprigg::text::{Outline, Shadow, TextSpan};

const GOLD: Color = Color::rgb(255, 205, 80);
const BYTES_PER_SECOND: f32 = 30.0;

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).unwrap_or_else(|| "Zoë".into());
    let mut window = Window::open(&WindowOptions::new("Text"))?;
    let font = Font::fallback();

    let large = TextStyle::new().size(64.0).color(GOLD).outline(Outline::new(3.0, Color::BLACK));
    let title = Label::upload(window.backend(), &font.prepare("The Orchard", &large)?)?;

    let speech = format!("{name}! The pears are ripe at last. Bring a ladder, and mind the wasps.");
    let shadow = Shadow::new(WorldVector::new(2.0, -2.0), Color::BLACK);
    let spoken = TextStyle::new().size(24.0).width(420.0).shadow(shadow);
    let layout = font.layout_spans(&speech, &[TextSpan::new(0..name.len(), GOLD)], &spoken)?;

    let small = TextStyle::new().size(16.0);
    let (mut list, start) = (DrawList::new(&Catalog::new()), Instant::now());
    while !window.poll().any(|event| event == Event::Close) {
        let (camera, seconds) = (Camera::new(window.size()), start.elapsed().as_secs_f32());
        let middle = camera.anchor(Anchor::Center);
        list.begin();
        let mut painter = list.pass(Pass::new(&camera).clear(Color::rgb(50, 90, 70)));

        let swaying = Placement::at(middle + WorldVector::new(0.0, 70.0))
            .rotate(Angle::from_degrees(3.0 * seconds.sin()));
        painter.label(&title, swaying.anchor(Anchor::Center))?;

        let typed = (seconds * BYTES_PER_SECOND) as usize % (speech.len() + 60);
        painter.text_layout(&layout, Placement::at(middle).anchor(Anchor::TopCenter).up_to(typed))?;

        let corner = Placement::at(camera.anchor(Anchor::TopLeft) + WorldVector::new(8.0, -8.0));
        painter.text(format!("{seconds:.2} s"), &font, &small, corner.anchor(Anchor::TopLeft))?;
        window.present(&list)?;
    }
    Ok(())
}
