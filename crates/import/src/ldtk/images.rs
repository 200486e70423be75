//! The files that a project names. Every path starts from the project's own folder.

use sprigg_diagnostic::quote;
use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Color, Image};

use super::Project;
use super::values::{refuse, warn};
use crate::json::Node;
use crate::{ImportedImage, decode_as_stored, locate, measure_image};

impl Project<'_, '_> {
    /// The path of an image. If it is not where `named` says, it must be of its stated `size`.
    pub(super) fn locate(
        &self,
        named: &Node,
        size: Option<PixelSize>,
        may_be_missing: bool,
    ) -> Option<String> {
        let (path, problem) =
            self.job.search(size).page(self.job.path, Some(&named.string()?), &[], may_be_missing);
        if let Some(problem) = problem {
            named.report(problem);
        }
        path
    }

    /// It was of the `stated` size, and is made at least as large as `room`. It has its path only while it has that file's pixels.
    pub(super) fn image(
        &mut self,
        named: &Node,
        path: &str,
        stated: PixelSize,
        room: PixelSize,
    ) -> Option<ImportedImage> {
        let (bytes, name, limits) = (self.job.read(path)?, self.job.source.display(path), self.job.limits);
        let header = self.job.check(measure_image(&name, &bytes, limits))?;
        // The frames of an Aseprite file make a square sheet.
        let count = if crate::picture::format::is_aseprite(&bytes) { header.frames.max(1) } else { 1 };
        let (columns, own) = ((count - 1).isqrt() + 1, header.stored_size);
        let size = PixelSize::new(
            own.width.saturating_mul(columns).max(room.width),
            own.height.saturating_mul(count.div_ceil(columns)).max(room.height),
        );
        if size.area() > own.area().saturating_mul(16 * u64::from(count)).max(1 << 20) {
            return refuse(named, format!("this image is {own}, far from the {room} that its tiles need"));
        }
        named.within(limits.check_image(size.width, size.height))?;
        self.spend_pixels(named, size.area())?;
        if count == 1 && !own.contains(stated.into()) {
            let message =
                format!("the image was {stated} and is now {own}, so the tiles beyond it are clear");
            warn(named, message, "open the project in LDtk, and save it");
        }
        let frames = match count {
            #[cfg(feature = "aseprite")]
            2.. => crate::aseprite::frames(&bytes, limits, count).map_err(|it| it.in_file(&name)),
            _ => decode_as_stored(&name, &bytes, limits).map(|image| vec![image]),
        };
        let mut frames = self.job.check(frames)?;
        self.job.problems(header.dropped_frames(&name).filter(|_| count == 1).into_iter().collect());
        if size == own {
            return Some(ImportedImage { path: Some(path.into()), ..frames.pop()?.into() });
        }
        let mut sheet = Image::filled(size, Color::CLEAR);
        for (at, frame) in (0..).zip(&frames) {
            sheet.paste(PixelPoint::new(at % columns * own.width, at / columns * own.height), frame);
        }
        Some(sheet.into())
    }

    pub(super) fn links(&self) -> Vec<String> {
        let find = |path: &str| self.job.source.find(path, self.job.limits);
        let images = self.definitions.tilesets.values().filter_map(|it| it.get("relPath"));
        let others = images.chain(&self.definitions.enum_sources).filter_map(Node::string);
        let mut found: Vec<_> =
            others.filter_map(|named| find(locate::at_path(self.job.path, &named).first()?)).collect();
        for (path, field) in &self.named_files {
            found.extend(find(path).or_else(|| {
                let is_outside = locate::escapes(self.job.source, path);
                let why = if is_outside {
                    "it is outside the folders that may be read"
                } else {
                    "there is no such file"
                };
                warn(
                    field,
                    format!("this field's {} is left behind, as {why}", quote(path)),
                    "choose the file again in LDtk",
                );
                None
            }));
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
