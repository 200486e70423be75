//! A line of light text on a dark plate, which reads the same in a light viewer and a dark one.

use sprigg::pixels::Color;
use sprigg::text::{Font, PreparedText, TextDirection, TextError, TextLayout, TextSpan, TextStyle};

use super::canvas::{Area, Canvas};

const PLATE: Color = Color::rgb(44, 48, 60);
pub(super) const BRIGHT: Color = Color::rgb(250, 250, 250);
pub(super) const MUTED: Color = Color::rgb(172, 181, 200);
pub(super) const ACCENT: Color = Color::rgb(255, 210, 110);

/// At scale 1: the em size, the plate's height, its baseline, and its margin on each side.
const SIZE: f32 = 11.0;
const HEIGHT: i64 = 14;
const BASELINE: i64 = 11;
const SIDE: i64 = 2;

/// A part of a label: its text, the most characters of it to show, and its colour.
pub(super) type Part<'a> = (&'a str, usize, Color);

/// Makes labels of one size.
pub(super) struct Labeller {
    font: Font,
    scale: i64,
}

impl Labeller {
    pub(super) fn new(scale: i64) -> Self {
        Self { font: Font::fallback(), scale }
    }

    pub(super) fn label(&self, parts: &[Part<'_>]) -> Result<Label, TextError> {
        let (mut text, mut spans) = (String::new(), Vec::new());
        for &(part, longest, color) in parts.iter().filter(|(part, ..)| !part.is_empty()) {
            let start = text.len();
            // Isolated, a right-to-left name does not pull its neighbours into its own order.
            text.extend([
                if start > 0 { " \u{2009}\u{2068}" } else { "\u{2068}" },
                &shortened(part, longest),
                "\u{2069}",
            ]);
            spans.push(TextSpan::new(start..text.len(), color));
        }
        let style = TextStyle::new().size(SIZE * self.scale as f32).direction(TextDirection::LeftToRight);
        Ok(Label { layout: self.font.layout_spans(text, &spans, &style)?, scale: self.scale })
    }
}

/// The text on one line, with its middle left out if it has more than `longest` characters.
fn shortened(text: &str, longest: usize) -> String {
    let on_one_line =
        |it: char| if it.is_control() || matches!(it, '\u{2028}' | '\u{2029}') { ' ' } else { it };
    let mut characters: Vec<_> = text.chars().map(on_one_line).collect();
    if characters.len() > longest {
        // Frames' names differ at the end, as in `hero/walk_0012.png`.
        let head = longest / 3;
        characters.splice(head..characters.len() - (longest - head - 1), ['…']);
    }
    characters.into_iter().collect()
}

pub(super) struct Label {
    layout: TextLayout,
    scale: i64,
}

impl Label {
    pub(super) fn width(&self) -> i64 {
        self.layout.size().x.ceil() as i64 + 2 * SIDE * self.scale
    }

    pub(super) const fn height(&self) -> i64 {
        HEIGHT * self.scale
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, x: i64, y: i64) -> Result<(), TextError> {
        let (scale, width, height) = (self.scale, self.width(), self.height());
        // Two rectangles leave the corners round.
        canvas.fill(Area::new(x + scale, y, width - 2 * scale, height), PLATE);
        canvas.fill(Area::new(x, y + scale, width, height - 2 * scale), PLATE);
        let (image, origin) = PreparedText::new(self.layout.clone())?.to_image()?;
        canvas.image(
            x + SIDE * scale - i64::from(origin.x),
            y + BASELINE * scale - i64::from(origin.y),
            &image,
            1,
        );
        Ok(())
    }
}
