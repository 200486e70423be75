//! The files of an atlas: `NAME.json` and `NAME.png`, then `NAME-1.json` and `NAME-1.png`, and so on.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Deserialize;
use sprigg::diagnostic::escape;
use sprigg::export::{APP, PageNames};
use sprigg::source::Limits;

use super::drafts::Drafts;
use crate::console;
use crate::files::{self, cannot_write, overwrites};
use crate::input::shown;
use crate::overwrite::Overwrite;

pub(super) struct Output {
    path: PathBuf,
    pub(super) names: PageNames,
    /// The JSON and the PNG of each page that an earlier run left here.
    earlier: Vec<[PathBuf; 2]>,
}

impl Output {
    pub(super) fn new(path: &Path, limits: &Limits) -> anyhow::Result<Self> {
        let [stem, first] = [path.file_stem(), path.file_name()]
            .map(|part| part.unwrap_or_default().to_string_lossy().into_owned());
        let mut output = Self { path: path.into(), names: PageNames { stem, first }, earlier: Vec::new() };
        let pages = meta(path, limits).map_or(0, |meta| meta.related_multi_packs.len() + 1);
        // A run that was killed may have left a page with no JSON, or pages that the first no longer leads to.
        let files = (0..usize::MAX).map(|page| (page, output.files(page)));
        let is_left = |files: &[PathBuf; 2]| {
            meta(&files[0], limits).is_some_and(|meta| meta.related_multi_packs.contains(&output.names.first))
        };
        let earlier =
            files.take_while(|(page, files)| *page < pages || is_left(files)).map(|(_, files)| files);
        output.earlier = earlier.filter(|[json, _]| !json.exists() || is_ours(json, limits)).collect();
        ensure!(!path.is_dir(), "{} is a folder, not a file", shown(path));
        Ok(output)
    }

    pub(super) fn shown(&self) -> String {
        escape(&self.path.to_string_lossy()).into_owned()
    }

    pub(super) fn earlier(&self) -> impl Iterator<Item = &Path> {
        self.earlier.iter().flatten().map(PathBuf::as_path)
    }

    /// Checks that so many pages can be written without harm to `inputs`, whose links have been followed.
    /// Unless forced, the same goes for any other file that is not from an earlier run.
    pub(super) fn begin(
        &self,
        pages: usize,
        inputs: &BTreeSet<PathBuf>,
        overwrite: &Overwrite,
    ) -> anyhow::Result<Drafts> {
        let files: BTreeSet<_> = (0..pages).flat_map(|page| self.files(page)).collect();
        for file in &files {
            ensure!(!inputs.contains(&resolved(file)), overwrites(file));
            ensure!(file.is_file() || !file.exists(), "{}: it is not a file", cannot_write(file));
        }
        for file in &files {
            let is_earlier = || self.earlier().any(|ours| ours == file);
            overwrite.check_unless(file, "a page of an earlier atlas here", is_earlier)?;
        }
        for [json, image] in (0..pages).map(|page| self.files(page)) {
            overwrite.check_outside_trees(&json)?;
            overwrite.check(&image)?;
        }
        let folder = self.path.parent().unwrap_or(&self.path);
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", shown(folder)))?;
        let unneeded = self.earlier.iter().filter(|[json, _]| !files.contains(json));
        let (stale, kept): (Vec<_>, Vec<_>) = unneeded.partition(|[_, image]| overwrite.is_disposable(image));
        for [_, image] in kept {
            console::warning(&format!(
                "{} is no longer a page of the atlas, but is kept, since it has been changed or a graphics tree holds it",
                shown(image)
            ));
        }
        let stale = stale.into_iter().flatten().cloned();
        let stale = stale.filter(|file| !inputs.contains(&resolved(file))).collect();
        Ok(Drafts::new(&self.path, self.names.clone(), stale))
    }

    fn files(&self, page: usize) -> [PathBuf; 2] {
        [self.names.json(page), self.names.image(page)].map(|name| self.path.with_file_name(name))
    }
}

#[derive(Deserialize)]
struct Meta {
    app: String,
    #[serde(default)]
    related_multi_packs: Vec<String>,
}

pub(super) fn is_ours(json: &Path, limits: &Limits) -> bool {
    meta(json, limits).is_some()
}

/// `None` unless this command wrote the file.
fn meta(json: &Path, limits: &Limits) -> Option<Meta> {
    #[derive(Deserialize)]
    struct Export {
        meta: Meta,
    }
    let bytes = json.is_file().then(|| files::read(json, limits))?.ok()?;
    serde_json::from_slice::<Export>(&bytes).ok().map(|export| export.meta).filter(|meta| meta.app == APP)
}

/// With links followed, if it exists.
pub(super) fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}
