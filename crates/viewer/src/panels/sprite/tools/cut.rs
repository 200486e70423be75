//! Cutting an image into frames, over the whole of it.

use egui::Ui;
use sprigg::grid::{Grid, PixelRect, PixelSize, WorldPoint, WorldRect};
use sprigg::import::{Detected, FormatId, counted_grid, decode_image};
use sprigg::material::Sampling;
use sprigg::pixels::Image;
use sprigg::render::Texture;
use sprigg::sheet::{GridOptions, SheetOptions};

use crate::canvas::{Canvas, Drag, ink};
use crate::panel::{Outcome, Subject};
use crate::widgets::{count, hint, number};

struct Source {
    revision: u64,
    image: Image,
    texture: Texture,
    detected: Option<Detected>,
}

#[derive(Default)]
pub(in super::super) struct Cut {
    source: Option<Source>,
    drag: Option<Drag>,
}

impl Cut {
    pub(in super::super) fn suits(subject: &mut Subject<'_>) -> bool {
        subject.prepared.asset(subject.id).is_ok_and(|asset| asset.format == Some(FormatId::IMAGE))
            && subject.options().is_some_and(|options| !options.sequence)
    }

    /// The atlas has only what the frames hold, so the file is read again.
    fn source(&mut self, subject: &mut Subject<'_>) -> Outcome<&Source> {
        let source = if let Some(source) = self.source.take_if(|it| it.revision == subject.revision) {
            source
        } else {
            let file = subject
                .prepared
                .file(subject.prepared.asset(subject.id)?.files.first().ok_or("It has no file.")?);
            let image = decode_image(file.path(), &file.read()?, &subject.prepared.limits)?;
            let texture = subject.backend.create_texture(&image, Sampling::CRISP)?;
            Source { revision: subject.revision, texture, detected: Detected::of(&image), image }
        };
        Ok(self.source.insert(source))
    }

    pub(super) fn controls(
        &mut self,
        ui: &mut Ui,
        subject: &mut Subject<'_>,
        options: &SheetOptions,
    ) -> Outcome {
        let Source { image, detected, .. } = self.source(subject)?;
        hint(ui, "Drag over one frame to cut the image into equal ones.");
        let offer = match detected {
            Some(Detected::Grid(grid)) if options.grid != Some(*grid) => {
                Some(format!("Use frames of {}", grid.frame))
            }
            Some(Detected::Regions(all)) if options.regions != *all => {
                Some(format!("Use its {}", count(all.len(), "separate sprite")))
            }
            _ => None,
        };
        if let Some(detected) =
            detected.as_ref().filter(|_| offer.is_some_and(|offer| ui.button(offer).clicked()))
        {
            subject.change(|options| detected.clone().apply(options));
        }
        let (mut grid, size) = (options.grid.unwrap_or(GridOptions::new(image.size())), image.size());
        let fields = [
            ("Width", &mut grid.frame.width, 1..=size.width),
            ("Height", &mut grid.frame.height, 1..=size.height),
            ("Margin", &mut grid.margin, 0..=size.width),
            ("Spacing", &mut grid.spacing, 0..=size.width),
        ];
        let mut is_changed = false;
        egui::Grid::new("grid").show(ui, |ui| {
            for (at, (name, value, range)) in fields.into_iter().enumerate() {
                ui.weak(name);
                is_changed |= number(ui, name, value, range, "");
                if at % 2 == 1 {
                    ui.end_row();
                }
            }
        });
        if is_changed {
            subject.change(|options| Detected::Grid(counted_grid(image, grid)).apply(options));
        }
        if (options.grid.is_some() || !options.regions.is_empty()) && ui.button("Leave it whole").clicked() {
            subject.change(|options| Detected::Regions(Vec::new()).apply(options));
        }
        Ok(())
    }

    pub(in super::super) fn bounds(&self) -> Option<WorldRect> {
        self.source.as_ref().map(|source| placed(source.image.size().into()))
    }

    pub(in super::super) fn canvas(&mut self, canvas: &mut Canvas<'_>, subject: &mut Subject<'_>) -> Outcome {
        let (drag, options) = (canvas.drag(&mut self.drag), subject.options().unwrap_or_default());
        let Source { image, texture, detected, .. } = self.source(subject)?;
        canvas.painter.image(texture, WorldPoint::ZERO)?;
        let dragged = drag.and_then(|drag| {
            let corner = |at: WorldPoint| placed(image.size().into()).nearest(at).round();
            let (rect, spacing) = (
                WorldRect::between(corner(drag.from), corner(drag.to)),
                options.grid.map_or(0, |it| it.spacing),
            );
            let mut grid = GridOptions::new(PixelSize::new(rect.size().x as u32, rect.size().y as u32));
            let (across, down) = (grid.frame.width + spacing, grid.frame.height + spacing);
            (grid.frame.area() > 1).then_some(())?;
            (grid.margin, grid.spacing) =
                ((rect.min.x as u32 % across).min(-rect.max.y as u32 % down), spacing);
            // A hand is seldom exact.
            if let Some(Detected::Grid(seen)) = detected
                && seen
                    .frame
                    .width
                    .abs_diff(grid.frame.width)
                    .max(seen.frame.height.abs_diff(grid.frame.height))
                    <= 2
            {
                grid = *seen;
            }
            canvas.status = format!("Frames of {}", grid.frame);
            Some(grid)
        });
        let cells = dragged.or(options.grid).and_then(|it| {
            let grid = Grid::builder(it.frame)
                .spacing(it.spacing, it.spacing)
                .fill(image.size(), it.margin)
                .build()
                .ok()?;
            Some(
                grid.rects()
                    .take(it.count.map_or(MOST_SHOWN, |count| count as usize).min(MOST_SHOWN))
                    .collect(),
            )
        });
        for (at, rect) in cells.as_ref().unwrap_or(&options.regions).iter().map(|it| placed(*it)).enumerate()
        {
            canvas.outline(rect, ink::BLUE);
            canvas.number(rect, at);
        }
        if let Some(grid) = dragged.filter(|_| drag.is_some_and(|it| it.is_done)) {
            subject.change(|options| Detected::Grid(counted_grid(image, grid)).apply(options));
        }
        Ok(())
    }
}

/// A drag starts with tiny cells, which would slow each frame.
const MOST_SHOWN: usize = 4096;

fn placed(rect: PixelRect) -> WorldRect {
    WorldRect::new(rect.x as f32, -(rect.bottom() as f32), rect.width as f32, rect.height as f32)
}
