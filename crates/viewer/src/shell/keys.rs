//! The card that lists the keys.

use egui::{Grid, Id, Modal, RichText, Ui};

use crate::canvas::ink;
use crate::widgets::section;

const GROUPS: [(&str, &[(&str, &str)]); 3] = [
    (
        "Anywhere",
        &[
            ("Up, Down", "Choose an asset"),
            ("/", "Search; Enter opens, Escape clears"),
            ("P", "Show or hide the problems"),
            ("Ctrl+Z", "Undo; with Shift, redo"),
            ("F1 or ?", "Show this card"),
            ("Ctrl+Q", "Close the viewer"),
        ],
    ),
    (
        "Canvas",
        &[
            ("Drag", "Pan; with the middle button where the left paints"),
            ("Wheel, + and -", "Zoom"),
            ("F", "Fit"),
            ("1", "Actual size"),
            ("B", "Change the background"),
        ],
    ),
    (
        "Sprites",
        &[
            ("Space", "Play or pause"),
            ("Left, Right", "Step"),
            ("Home, End", "First or last step"),
            ("[ and ]", "Previous or next clip"),
            ("D", "Next facing or direction"),
            ("V", "One frame, every direction or the whole sheet"),
        ],
    ),
];

/// Says whether it stays open.
pub(super) fn show(ui: &Ui) -> bool {
    let frame = egui::Frame::popup(ui.style()).inner_margin(18);
    let card = Modal::new(Id::unique("keys")).frame(frame).show(ui.ctx(), |ui| {
        ui.heading("Keys");
        for (title, keys) in GROUPS {
            section(ui, title);
            Grid::new(title).min_col_width(96.0).min_row_height(16.0).show(ui, |ui| {
                for &(key, action) in keys {
                    ui.label(RichText::new(key).color(ink::BLUE));
                    ui.label(action);
                    ui.end_row();
                }
            });
        }
        ui.add_space(10.0);
        ui.weak("Each checkbox has its key beside it.");
    });
    !card.should_close()
}
