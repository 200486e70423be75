//! Sets text, and draws its glyphs with a renderer of its own, whose pixels are the terminal's cells.
//!
//! `cargo run -p sprigg-text --example text_alone -- "Any words you like"`

use std::error::Error;

use sprigg_text::grid::{PixelPoint, PixelSize};
use sprigg_text::pixels::{Color, Image};
use sprigg_text::{Align, Font, PreparedText, TextStyle};

const COLUMNS: u32 = 78;

fn main() -> Result<(), Box<dyn Error>> {
    let words = std::env::args().nth(1).unwrap_or_else(|| "Hello, Zoë שלום".into());
    let style = TextStyle::new().size(14.0).width(COLUMNS as f32).align(Align::Center).smooth(false);
    let text = Font::fallback().prepare(&words, &style)?;

    for line in text.layout().lines() {
        println!(
            "{:?}: {} glyphs, {:.0} pixels wide",
            &words[line.bytes.clone()],
            line.glyphs.len(),
            line.width
        );
    }

    // A cell is about twice as tall as it is wide, so it shows two pixels.
    let screen = draw(&text);
    let is_inked = |x, y| screen.get(PixelPoint::new(x, y)).is_some_and(|pixel| pixel.a > 127);
    for y in (0..screen.size().height).step_by(2) {
        let cell = |x| [[' ', '▄'], ['▀', '█']][usize::from(is_inked(x, y))][usize::from(is_inked(x, y + 1))];
        println!("{}", (0..COLUMNS).map(cell).collect::<String>().trim_end());
    }
    Ok(())
}

/// All that a renderer has to do: copy each quad's texels from its page to its place.
fn draw(text: &PreparedText) -> Image {
    let bounds = text.layout().bounds();
    let size = PixelSize::new(COLUMNS, bounds.size().y.ceil() as u32);
    let mut screen = Image::filled(size, Color::CLEAR);
    for quad in text.quads() {
        let (page, texels) = (&text.pages()[quad.page.0 as usize], quad.texels);
        // A layout's y runs up from the first baseline, and an image's down from its top.
        let (left, top) = (quad.bounds.min.x as u32, (bounds.max.y - quad.bounds.max.y) as u32);
        for (x, y) in (0..texels.height).flat_map(|y| (0..texels.width).map(move |x| (x, y))) {
            if let Some(texel) = page.get(PixelPoint::new(texels.x + x, texels.y + y)).filter(|it| it.a > 0) {
                screen.set(PixelPoint::new(left + x, top + y), texel);
            }
        }
    }
    screen
}
