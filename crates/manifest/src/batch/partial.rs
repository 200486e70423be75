//! Working on a few of a batch's documents, at a cost that hardly depends on the rest.

use std::sync::Arc;

use sprigg_diagnostic::Report;
use sprigg_source::Source;

use super::{Batch, Listed};
use crate::codes;
use crate::read::{self, Budget, EntryOutline, Outline};

impl Batch {
    /// The same batch with only the definitions and imports files whose paths `keep` accepts. Nothing is
    /// checked again, so they may refer to what is left out.
    #[must_use]
    #[doc(hidden)]
    pub fn select(&self, mut keep: impl FnMut(&str) -> bool) -> Self {
        let kept: Vec<_> = (0..self.listed.len()).filter(|&at| keep(&self.listed[at].path)).collect();
        let shaders = self.shaders.iter().filter_map(|(id, (document, position))| {
            let document = kept.binary_search(document).ok()?;
            Some((id.clone(), (document, *position)))
        });
        Self {
            files: self.files.clone(),
            indexes: self.indexes.clone(),
            listed: kept.iter().map(|&at| self.listed[at].clone()).collect(),
            shaders: shaders.collect(),
            limits: self.limits.clone(),
            is_listing_complete: false,
        }
    }

    /// The batch after one document of sprites and tilesets, or one imports file, has been edited. Only that
    /// file is opened, and only it counts towards the limits.
    ///
    /// Gives `None`, which calls for a whole new read, unless the file is free of problems and has the ids,
    /// files and materials that it had. Then no check that spans documents can come out differently.
    #[doc(hidden)]
    pub fn reread(&self, source: &dyn Source, path: &str) -> Option<Self> {
        let position = self.listed.iter().position(|listed| listed.path == path)?;
        let (old, text) = (&self.listed[position], source.read_text(path, &self.limits).ok()?);
        let (mut report, mut new) = (Report::new(), Listed::default());
        if old.imports.is_some() {
            new.imports = Some(read::imports(&text, &self.limits, &mut new.outline, &mut report).ok()?);
        } else {
            old.document.as_ref()?.as_sprites()?;
            (new.document, new.outline) =
                read::definition(&text, codes::REPEATED_KEY, &mut Budget::new(&self.limits), &mut report);
            new.document.as_ref()?.as_sprites()?;
        }
        (report.is_empty() && has_same_links(&old.outline, &new.outline)).then(|| {
            let mut batch = self.clone();
            batch.listed[position] = Arc::new(Listed {
                path: path.into(),
                imported: old.imported.clone(),
                textures: old.textures.clone(),
                duplicates: old.duplicates.clone(),
                ..new
            });
            batch
        })
    }
}

fn has_same_links(old: &Outline, new: &Outline) -> bool {
    let links = |outline: &Outline, entry: &EntryOutline| {
        let files = entry.import.iter().flat_map(|import| &import.files).map(|(_, file)| file.path.clone());
        (outline.id_of(entry), entry.texture, entry.material, files.collect::<Vec<_>>())
    };
    old.entries.iter().map(|it| links(old, it)).eq(new.entries.iter().map(|it| links(new, it)))
        && old.textures.iter().map(|it| &it.path).eq(new.textures.iter().map(|it| &it.path))
        && old.materials.iter().map(|it| &it.id).eq(new.materials.iter().map(|it| &it.id))
}
