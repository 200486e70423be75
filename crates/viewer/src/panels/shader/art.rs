//! The pictures that a shader is tried on.

use egui::{ComboBox, Ui};
use sprigg::assets::{Model, Prepared};
use sprigg::grid::{PixelPoint, PixelSize};
use sprigg::pixels::{Color, Image};

pub(super) const CARD_SIZE: PixelSize = PixelSize::new(64, 64);
const CARD: &str = "test card";

/// A disc of many colours and a grey ramp, on clear ground. The notch is at the top right.
pub(super) fn test_card() -> Image {
    Image::from_fn(CARD_SIZE, |PixelPoint { x, y }| {
        let is_in_disc = (x as f32 - 31.5).hypot(y as f32 - 25.5) < 22.0 && !(x >= 38 && y < 20);
        let ramp = |at: u32| (at.saturating_sub(8) * 255 / 47).min(255) as u8;
        match (x, y) {
            (8..56, 52..60) => Color::rgb(ramp(x), ramp(x), ramp(x)),
            _ if is_in_disc => {
                Color::rgb(ramp(x), 255 - ramp(y + 6), if (x / 8 + y / 8) % 2 == 0 { 90 } else { 170 })
            }
            _ => Color::CLEAR,
        }
    })
}

pub(super) fn sprites(prepared: &Prepared) -> impl Iterator<Item = &str> {
    let sprites = prepared.assets().iter().filter(|asset| matches!(asset.model, Model::Sheet(_)));
    sprites.map(|asset| asset.id.as_str())
}

/// `None` is the test card.
pub(super) fn choose<'a>(
    ui: &mut Ui,
    salt: &str,
    choice: &mut Option<String>,
    all: impl Iterator<Item = &'a str>,
) {
    let menu = ComboBox::from_id_salt(salt).width(ui.available_width()).truncate();
    menu.selected_text(choice.as_deref().unwrap_or(CARD)).show_ui(ui, |ui| {
        ui.selectable_value(choice, None, CARD);
        for name in all {
            ui.selectable_value(choice, Some(name.to_owned()), name);
        }
    });
}
