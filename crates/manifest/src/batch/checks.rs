//! The rules that no document can break alone.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_grid::{Grid, PixelSize};
use sprigg_source::{Limits, Source};

use super::folder::Folder;
use super::{Batch, Listed};
use crate::json::Site;
use crate::read::{self, Mention};
use crate::{Id, Index, codes};

impl Batch {
    /// Checks that each texture decodes, and that each grid fits its texture.
    ///
    /// `size_of` is asked once for each of [`textures`](Self::textures), in that order. Its error keeps its
    /// code, label and advice, and is placed where the texture is named.
    pub fn check_images(&self, mut size_of: impl FnMut(&str) -> Result<PixelSize, Diagnostic>) -> Report {
        let mut report = Report::new();
        let mut sizes = BTreeMap::new();
        for (path, sites) in self.texture_sites() {
            match size_of(path) {
                Ok(size) => _ = sizes.insert(path, size),
                Err(cause) => {
                    let written = sites.first().map_or(path, Site::unquoted);
                    let message = format!("cannot load the texture {}: {}", quote(written), cause.message());
                    report.push(at_every(cause.with_message(message), &sites));
                }
            }
        }
        for Listed { outline, textures, .. } in self.listed.iter().map(Arc::as_ref) {
            for entry in &outline.entries {
                if let (Some((grid, site)), Some(texture)) = (&entry.grid, entry.texture)
                    && let Some(&size) = textures[texture].as_deref().and_then(|path| sizes.get(path))
                    && !grid.fits(size)
                {
                    report.push(misfit(grid, site, &outline.textures[texture], size));
                }
            }
        }
        report
    }

    /// Warns of each file that says it is a definition, but that no index lists.
    ///
    /// This is a step of its own because it opens every unlisted JSON file, which loading never does. It
    /// finds nothing after a focused read, or while a mistake in an index leaves the list in doubt.
    pub fn check_unlisted(&self, source: &dyn Source, limits: &Limits) -> Report {
        if !self.is_listing_complete {
            return Report::new();
        }
        let listed: BTreeSet<&String> = self.listed.iter().map(|listed| &listed.path).collect();
        let is_json =
            |file: &str| file.rsplit('.').next().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let unlisted = self.files.iter().filter(|file| is_json(file) && !listed.contains(file));
        let warnings = unlisted.filter_map(|file| {
            let path = Folder::enclosing(source.root(), file)?.express(file)?;
            let text =
                source.read_text(file, limits).ok().filter(|text| read::is_definition(text, limits))?;
            let advice = format!(
                "add {} to the `manifests` of a `{}`",
                quote(&format!("\"{path}\"")),
                Index::FILE_NAME
            );
            let warning = Diagnostic::new(codes::UNLISTED_DEFINITION, "no index lists this definition");
            Some(warning.in_file(text.name()).with_advice(advice))
        });
        warnings.collect()
    }
}

fn misfit(grid: &Grid, site: &Site, texture: &Mention, image: PixelSize) -> Diagnostic {
    let room = |side: u32, origin: u32, cell: u32, gap: u32| {
        (u64::from(side) + u64::from(gap)).saturating_sub(origin.into()) / (u64::from(cell) + u64::from(gap))
    };
    let (origin, cell, spacing) = (grid.origin(), grid.cell_size(), grid.spacing());
    let rows = room(image.height, origin.y, cell.height, spacing.height);
    let columns = room(image.width, origin.x, cell.width, spacing.width);
    let advice = match rows * columns {
        0 => "not even one cell fits: check `origin` and `frame`".to_owned(),
        _ => format!(
            "with this origin, frame and spacing, `rows` can be up to {rows} and `columns` up to {columns}"
        ),
    };
    let name = quote(texture.path.as_str());
    let message = format!("the grid needs an image of {} pixels, but {name} is {image}", grid.extent());
    texture
        .site
        .note(site.problem(codes::GRID_OUTSIDE_IMAGE, message), "the texture is named here")
        .with_advice(advice)
}

/// Each imported sprite's id and file. One whose file is the manifest that defines that id stands in for its sprite.
fn adopted(documents: &[Arc<Listed>], root: &[String]) -> BTreeSet<(Id, String)> {
    let files =
        documents.iter().filter_map(|it| Some((it.imports.as_ref()?, Folder::enclosing(root, &it.path)?)));
    files
        .flat_map(|(imports, folder)| {
            imports.sprites.iter().map(move |(id, it)| (id.clone(), folder.resolve(&it.path)))
        })
        .collect()
}

/// Marks and reports each entry whose id an earlier one has.
pub(super) fn check_ids(documents: &mut [Arc<Listed>], root: &[String], report: &mut Report) {
    let adopted = adopted(documents, root);
    let mut firsts = BTreeMap::<Id, &Site>::new();
    for Listed { path, outline, duplicates, .. } in documents.iter_mut().map(Arc::make_mut) {
        for (position, entry) in outline.entries.iter().enumerate() {
            let Some(id) = outline.id_of(entry) else { continue };
            if entry.import.is_none() && !entry.is_tileset && adopted.contains(&(id.clone(), path.clone())) {
                duplicates.insert(position);
                continue;
            }
            let Some(first) = firsts.get(&id) else {
                firsts.insert(id, &entry.key);
                continue;
            };
            let message = format!("the id {} is defined twice", quote(id.as_str()));
            let problem = entry.key.problem(codes::DUPLICATE_ID, message);
            let advice = "rename one of them: assets of every kind share one set of ids across all documents";
            report.push(first.note(problem, "first defined here").with_advice(advice));
            duplicates.insert(position);
        }
    }
}

/// Places a problem with a file where it is first named, and shows a few of the other places.
pub(super) fn at_every(problem: Diagnostic, sites: &[Site]) -> Diagnostic {
    const MOST_NOTES: usize = 3;
    let Some((first, others)) = sites.split_first() else { return problem };
    let mut problem = first.place(problem);
    if others.len() > MOST_NOTES {
        problem = problem.with_label(format!("the first of {} places that name it", sites.len()));
    }
    others.iter().take(MOST_NOTES).fold(problem, |problem, site| site.note(problem, "also named here"))
}
