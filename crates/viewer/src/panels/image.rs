//! An image of the tree that no asset is cut from, which a game finds by its path.

use std::collections::BTreeSet;

use egui::{Key, Ui};
use sprigg::assets::Prepared;
use sprigg::grid::{PixelPoint, WorldPoint, WorldRect, WorldVector};
use sprigg::pixels::{Color, Image};

use crate::canvas::Canvas;
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::{facts, section, toggle};

pub(crate) const KIND: Kind = Kind { heading: "Images", ids, open: || Box::new(ImagePanel { grid: false }) };

fn ids(prepared: &Prepared) -> Vec<String> {
    let taken: BTreeSet<_> =
        prepared.assets().iter().flat_map(|asset| &asset.files).map(String::as_str).collect();
    prepared
        .image_sizes()
        .map(|(path, _)| path)
        .filter(|path| !taken.contains(path))
        .map(String::from)
        .collect()
}

fn image<'a>(subject: &Subject<'a>) -> Outcome<&'a Image> {
    Ok(subject.prepared.images().find(|(path, _)| *path == subject.id).ok_or("It is gone.")?.1)
}

struct ImagePanel {
    grid: bool,
}

impl Panel for ImagePanel {
    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
        facts(ui, [("Size", image(subject)?.size().to_string())]);
        ui.weak("No asset is cut from this image.");
        if let Some(file) = subject.editor.tree().map(|tree| tree.path_of(subject.id))
            && ui.button("Make a sprite").clicked()
        {
            subject.editor.import(&[file], subject.prepared);
        }
        section(ui, "Show");
        toggle(ui, &mut self.grid, "Grid", Key::G);
        Ok(())
    }

    fn bounds(&self, subject: &Subject<'_>) -> Outcome<WorldRect> {
        let size = image(subject)?.size();
        Ok(WorldRect::new(0.0, -(size.height as f32), size.width as f32, size.height as f32))
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, subject: &mut Subject<'_>) -> Outcome {
        let bounds = self.bounds(subject)?;
        canvas.painter.image(&subject.assets.texture(subject.id)?, WorldPoint::ZERO)?;
        if self.grid {
            canvas.grid(bounds, WorldVector::new(1.0, 1.0));
        }
        if let Some(pointer) = canvas.pointer.filter(|pointer| bounds.contains(pointer.at)) {
            let (x, y) = (pointer.at.x as u32, -pointer.at.y as u32);
            canvas.status = match image(subject)?.get(PixelPoint::new(x, y)) {
                Some(Color { r, g, b, a: alpha @ 1.. }) => {
                    format!("Pixel {x}, {y}: #{r:02x}{g:02x}{b:02x}{alpha:02x}")
                }
                _ => format!("Pixel {x}, {y}: clear"),
            };
        }
        Ok(())
    }
}
