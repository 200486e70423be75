//! A line of light text on a dark plate, which reads the same in a light viewer and a dark one.

use sprigg::pixels::Color;

use super::canvas::{Area, Canvas};
use super::font;

const PLATE: Color = Color::rgb(44, 48, 60);
pub(super) const BRIGHT: Color = Color::rgb(250, 250, 250);
pub(super) const MUTED: Color = Color::rgb(172, 181, 200);
pub(super) const ACCENT: Color = Color::rgb(255, 210, 110);

/// The plate beside the text, above it, and between two runs of it.
const SIDE: i64 = 2;
const TOP: i64 = 2;
const GAP: i64 = 5;

pub(super) struct Label {
    runs: Vec<(String, Color)>,
    scale: i64,
}

impl Label {
    pub(super) const fn new(scale: i64) -> Self {
        Self { runs: Vec::new(), scale }
    }

    /// Adds text, of which the middle is left out if it has more than `longest` characters.
    pub(super) fn with(mut self, text: &str, longest: usize, color: Color) -> Self {
        let text = if text.chars().nth(longest).is_some() {
            // Frames' names differ at the end, as in `hero/walk_0012.png`.
            let head = longest / 3;
            let tail: Vec<_> = text.chars().rev().take(longest - head - 2).collect();
            text.chars().take(head).chain("..".chars()).chain(tail.into_iter().rev()).collect()
        } else {
            text.to_owned()
        };
        self.runs.extend((!text.is_empty()).then_some((text, color)));
        self
    }

    pub(super) fn width(&self) -> i64 {
        let text: i64 = self.runs.iter().map(|(text, _)| font::width(text) + GAP).sum();
        ((text - GAP).max(0) + 2 * SIDE) * self.scale
    }

    pub(super) const fn height(&self) -> i64 {
        (TOP + font::HEIGHT + 1) * self.scale
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, x: i64, y: i64) {
        let (scale, width, height) = (self.scale, self.width(), self.height());
        // Two rectangles leave the corners round.
        canvas.fill(Area::new(x + scale, y, width - 2 * scale, height), PLATE);
        canvas.fill(Area::new(x, y + scale, width, height - 2 * scale), PLATE);
        let mut left = SIDE;
        for (text, color) in &self.runs {
            font::plot(text, |column, row| {
                canvas.fill(
                    Area::new(x + (left + column) * scale, y + (TOP + row) * scale, scale, scale),
                    *color,
                );
            });
            left += font::width(text) + GAP;
        }
    }
}
