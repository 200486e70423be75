//! Choosing the files that a pack carries as they are, and accounting for the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use sprigg_diagnostic::{Diagnostic, Report, did_you_mean, quote};
use sprigg_import::IMAGE_EXTENSIONS;
use sprigg_pack::Pack;
use sprigg_source::Source;
use sprigg_source::codes::EXCLUDED_FILE;
use sprigg_source::paths::{has_extension, shortest};

use super::inputs::is_list;
use super::{Inputs, LeftOut, Omission, PathPattern};
use crate::{Prepared, codes};

/// Images, shaders, fonts and text data.
fn is_read_by_games(path: &str) -> bool {
    const OTHERS: &str = "qoi comp frag fs fsh geom glsl hlsl vert vs vsh wgsl fnt otc otf ttc ttf \
        csv ftl ini json po ron toml tsv txt xml yaml yml";
    has_extension(path, IMAGE_EXTENSIONS) || OTHERS.split(' ').any(|other| has_extension(path, &[other]))
}

pub(crate) struct Cargo {
    pub(crate) plain_files: Vec<String>,
    pub(crate) left_out: Vec<LeftOut>,
    /// The tree's, and then those of the choice.
    pub(crate) warnings: Report,
}

impl Inputs {
    /// `prepared` was read from this source.
    pub(crate) fn choose(&self, prepared: &Prepared) -> Result<Cargo, Report> {
        let (files, baked_in) = (self.scanned.lock(), self.baked_in(prepared));
        let mut cargo =
            Cargo { plain_files: Vec::new(), left_out: Vec::new(), warnings: prepared.warnings.clone() };
        cargo.warnings.extend(self.unmatched(&files));
        let named = self.named(prepared);
        for path in files.iter() {
            let (is_baked_in, document) = (baked_in.contains(path), named.get(path));
            match self.omission(path, is_baked_in, document.is_some()) {
                None => cargo.plain_files.push(path.clone()),
                Some(_) if is_baked_in || self.files.lock().contains(path) => {}
                Some(reason) => {
                    if reason == Omission::Hidden && self.is_full && is_list(path) {
                        let warning = Diagnostic::new(
                            codes::NOT_SHIPPED,
                            "this is hidden, so its assets are not in the pack",
                        )
                        .with_advice("move it to a folder whose name starts with no dot, or exclude it");
                        cargo.warnings.push(warning.in_file(self.display(path)));
                    }
                    cargo.warnings.extend(document.and_then(|document| self.missed(path, reason, document)));
                    cargo.left_out.push(LeftOut { path: path.clone(), reason });
                }
            }
        }
        if cargo.warnings.has_errors() { Err(cargo.warnings) } else { Ok(cargo) }
    }

    /// The files that became assets or textures.
    fn baked_in(&self, prepared: &Prepared) -> BTreeSet<String> {
        let batch = &prepared.batch;
        (batch.indexes().map(|(path, _)| path))
            .chain(batch.documents().map(|(path, _)| path))
            .chain(batch.import_files().map(|(path, _)| path))
            .chain(prepared.assets.iter().flat_map(|asset| &asset.files).map(String::as_str))
            .chain(prepared.maps.iter().flat_map(|map| &map.files).map(String::as_str))
            .chain(prepared.worlds.iter().flat_map(|world| &world.files).map(String::as_str))
            .chain(prepared.fonts.iter().flat_map(|font| &font.files).map(String::as_str))
            .chain(prepared.images.keys().chain(&prepared.consumed).map(String::as_str))
            .map(|path| shortest(self.root(), path))
            .collect()
    }

    /// The files that properties name, each with the document of one asset that does.
    fn named<'a>(&self, prepared: &'a Prepared) -> BTreeMap<String, &'a str> {
        let assets = prepared.assets.iter().map(|asset| (&asset.named_files, &asset.files));
        let worlds = prepared.worlds.iter().map(|world| (&world.named_files, &world.files));
        let all = assets.chain(worlds).chain(prepared.maps.iter().map(|map| (&map.named_files, &map.files)));
        all.flat_map(|(named, files)| named.iter().map(move |path| (path, files)))
            .filter_map(|(path, files)| {
                let found = self.find(path, &prepared.limits)?;
                Some((shortest(self.root(), &found), files.first()?.as_str()))
            })
            .collect()
    }

    /// What to say of leaving out a file that a property in the document `document` names.
    fn missed(&self, path: &str, reason: Omission, document: &str) -> Option<Diagnostic> {
        let (code, cause, advice) = match reason {
            Omission::Excluded if is_read_by_games(path) && self.shipping.excludes(path) => {
                (EXCLUDED_FILE, "is excluded", "stop excluding it, or clear the property")
            }
            Omission::NotIncluded => (
                codes::NOT_SHIPPED,
                "is not of a kind that a pack carries unasked",
                "include it; or exclude it, if the game ships it some other way",
            ),
            _ => return None,
        };
        let message = format!("a property names {}, which {cause}", quote(&self.display(path)));
        Some(Diagnostic::new(code, message).with_advice(advice).in_file(self.display(document)))
    }

    /// Why a file is not carried as it is. One that an asset names may be hidden, and goes even in a focused bake.
    fn omission(&self, path: &str, is_baked_in: bool, is_named: bool) -> Option<Omission> {
        let bar = self.shipping.bars(path).filter(|&reason| !(is_named && reason == Omission::Hidden));
        if let Some(reason) = bar.or(has_extension(path, &[Pack::EXTENSION]).then_some(Omission::Pack)) {
            return Some(reason);
        }
        let is_usual = (self.is_full || is_named) && is_read_by_games(path);
        let so_far = !is_baked_in && (is_usual || self.shipping.includes(path));
        let goes = self.shipping.filter.as_ref().map_or(so_far, |filter| filter(path, so_far));
        (!goes).then_some(if so_far { Omission::Excluded } else { Omission::NotIncluded })
    }

    fn unmatched<'a>(&'a self, files: &'a [String]) -> impl Iterator<Item = Diagnostic> + 'a {
        let options = [("include", &self.shipping.included), ("exclude", &self.shipping.excluded)];
        let patterns = options.into_iter().flat_map(|(verb, all)| all.iter().map(move |it| (verb, it)));
        let unmatched = patterns.filter(|(_, pattern)| !files.iter().any(|file| pattern.covers(file)));
        unmatched.map(|(verb, PathPattern(pattern))| {
            let paths = files.iter().flat_map(|file| Path::new(file).ancestors().filter_map(Path::to_str));
            let advice = did_you_mean(pattern, paths).map_or_else(
                || format!("paths start from {}", quote(&self.display(""))),
                |meant| format!("did you mean {}?", quote(meant)),
            );
            let message = format!("there is nothing to {verb}: {} matches no file", quote(pattern));
            Diagnostic::new(codes::UNMATCHED_PATTERN, message).with_advice(advice)
        })
    }
}
