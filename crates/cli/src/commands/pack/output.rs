//! The files of an atlas: `NAME.json` and `NAME.png`, then `NAME-1.json` and `NAME-1.png`, and so on.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Deserialize;
use sprigg::diagnostic::escape;
use sprigg::source::Limits;

use crate::console;
use crate::files::{self, cannot_write, overwrites};
use crate::input::shown;
use crate::overwrite::Overwrite;

/// What `meta.app` says of an atlas that this command wrote.
pub(super) const APP: &str = "sprigg";

pub(super) struct Output {
    path: PathBuf,
    /// The JSON and the PNG of each page that an earlier run left here.
    earlier: Vec<[PathBuf; 2]>,
}

impl Output {
    pub(super) fn new(path: &Path, limits: &Limits) -> anyhow::Result<Self> {
        let mut output = Self { path: path.into(), earlier: Vec::new() };
        let pages = meta(path, limits).map_or(0, |meta| meta.related_multi_packs.len() + 1);
        let earlier = (0..pages).map(|page| output.files(page));
        output.earlier = earlier.filter(|[json, _]| is_ours(json, limits)).collect();
        ensure!(!path.is_dir(), "{} is a folder, not a file", shown(path));
        Ok(output)
    }

    pub(super) fn shown(&self) -> String {
        escape(&self.path.to_string_lossy()).into_owned()
    }

    pub(super) fn json_name(&self, page: usize) -> String {
        self.name(page, &self.path.extension().unwrap_or_default().to_string_lossy())
    }

    pub(super) fn image_name(&self, page: usize) -> String {
        self.name(page, "png")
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
    ) -> anyhow::Result<Drafts<'_>> {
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
        let stale = stale.into_iter().flatten().map(PathBuf::as_path);
        let stale = stale.filter(|file| !inputs.contains(&resolved(file))).collect();
        Ok(Drafts { output: self, stale, written: Vec::new() })
    }

    fn name(&self, page: usize, extension: &str) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        if page == 0 { format!("{stem}.{extension}") } else { format!("{stem}-{page}.{extension}") }
    }

    fn files(&self, page: usize) -> [PathBuf; 2] {
        [self.json_name(page), self.image_name(page)].map(|name| self.path.with_file_name(name))
    }
}

/// Files under hidden names, none of which takes its place until all are on disk.
pub(super) struct Drafts<'a> {
    output: &'a Output,
    /// Pages of an earlier, larger atlas.
    stale: Vec<&'a Path>,
    /// Each draft, and what it is to become.
    written: Vec<(PathBuf, PathBuf)>,
}

impl Drafts<'_> {
    pub(super) fn add_page(&mut self, image: &[u8], json: &[u8]) -> anyhow::Result<()> {
        for (file, bytes) in self.output.files(self.written.len() / 2).iter().zip([json, image]) {
            let target = resolved(file);
            let name = target.file_name().unwrap_or_default().to_string_lossy();
            let draft = target.with_file_name(format!(".{name}.{}.part", std::process::id()));
            self.written.push((draft.clone(), target));
            File::create(draft)
                .and_then(|mut draft| draft.write_all(bytes).and_then(|()| draft.sync_all()))
                .with_context(|| cannot_write(file))?;
        }
        Ok(())
    }

    /// The first page's JSON goes last, so that it never names a file that is not there.
    pub(super) fn commit(mut self) -> anyhow::Result<()> {
        while let Some((draft, file)) = self.written.last() {
            fs::rename(draft, file).with_context(|| cannot_write(file))?;
            self.written.pop();
        }
        for file in &self.stale {
            // The atlas is whole, and no longer leads here.
            let _ = fs::remove_file(file);
        }
        Ok(())
    }
}

impl Drop for Drafts<'_> {
    fn drop(&mut self) {
        for (draft, _) in &self.written {
            let _ = fs::remove_file(draft);
        }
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
