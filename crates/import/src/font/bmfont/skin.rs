//! A libGDX skin packs a font's pages into its atlas, as regions named like the font's file.

use sprigg_pixels::Image;
use sprigg_source::paths::{file_name, folder_of, without_extension};

use crate::{ImportedSheet, Job, Probe, SheetOptions};

/// An atlas beside the font that has a region of its name.
pub(super) struct Skin {
    atlas: ImportedSheet,
    region: String,
}

impl Skin {
    pub(super) fn beside(job: &mut Job<'_>) -> Option<Self> {
        let (source, limits, region) = (job.source, job.limits, without_extension(file_name(job.path)));
        let has_region = |path: &String| {
            let bytes = source.read(path, limits).unwrap_or_default();
            Probe::new(path, &bytes).text().lines().any(|line| line.trim() == region)
        };
        let atlases = ["atlas", "pack"]
            .into_iter()
            .flat_map(|end| source.list_ending(folder_of(job.path), end, limits));
        let path = atlases.into_iter().find(has_region)?;
        let atlas =
            job.read_part(&path, &SheetOptions::default()).map_err(|report| job.problems(report)).ok()?;
        Some(Self { atlas, region: region.into() })
    }

    /// Glyphs are measured on the untrimmed region.
    pub(super) fn page(&self, id: u32) -> Option<Image> {
        let numbered = self.atlas.sheet.frame_named(&format!("{}_{id}", self.region));
        self.atlas
            .frame_image(numbered.or_else(|| self.atlas.sheet.frame_named(&self.region).filter(|_| id == 0))?)
    }
}
