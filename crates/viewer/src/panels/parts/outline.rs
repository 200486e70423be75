//! Drawing outlines.

use egui::Color32;
use sprigg::tilemap::Outline;

use crate::canvas::{Canvas, ink};

/// A hairline, for shapes that come in crowds.
pub(crate) fn trace_shape(canvas: &Canvas<'_>, outline: &Outline, color: Color32) {
    if outline.corners().len() == 1 {
        return mark_shape(canvas, outline, color);
    }
    outline.sides().for_each(|(from, to)| canvas.line(from, to, color));
}

/// With a dark edge, since art comes in every colour.
pub(crate) fn mark_shape(canvas: &Canvas<'_>, outline: &Outline, color: Color32) {
    if let [point] = outline.corners()[..] {
        canvas.marks.circle(canvas.to_ui(point), 4.0, color, (1.0, ink::SHADOW));
        return;
    }
    for stroke in [(3.0, ink::SHADOW.gamma_multiply(0.6)), (1.5, color)] {
        for (from, to) in outline.sides() {
            canvas.marks.line_segment([canvas.to_ui(from), canvas.to_ui(to)], stroke);
        }
    }
}
