//! The art as it was last loaded, and what is wrong with it now.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use sprigg::assets::{AssetError, Assets, Prepared, Reload, SourceFile, WatchOptions, Watcher};
use sprigg::diagnostic::{Diagnostic, Report};
use sprigg::manifest::{Imports, Index};
use sprigg::render::{Backend, RenderError};
use sprigg::source::{Directory, Limits, Source};

use crate::editor::Editor;
use crate::panels::EFFECT_ENDING;

pub(crate) struct Library {
    watcher: Watcher,
    assets: Assets,
    /// By path. A watcher builds no effects, since no asset names one.
    effect_problems: BTreeMap<String, Vec<Diagnostic>>,
    problems: Report,
    /// How many loads have been taken in.
    revision: u64,
}

impl Library {
    pub(crate) fn open(path: &Path, options: WatchOptions) -> Result<Self, AssetError> {
        // An effect is no asset, so it is seen as one of its folder's files.
        let folder = path.parent().filter(|_| path.to_string_lossy().ends_with(EFFECT_ENDING));
        let options = if is_plain_folder(path) { options.loose_files() } else { options };
        let path = folder.map_or(path, |folder| if folder == "" { Path::new(".") } else { folder });
        Ok(Self {
            watcher: Watcher::open_with(path, options)?,
            assets: Assets::new(),
            effect_problems: BTreeMap::new(),
            problems: Report::new(),
            revision: 0,
        })
    }

    pub(crate) fn poll(
        &mut self,
        patience: Duration,
        backend: &mut dyn Backend,
    ) -> Result<Option<Reload>, AssetError> {
        self.watcher.wait(patience);
        let Some(reload) = self.watcher.apply(&self.assets, backend)? else { return Ok(None) };
        self.revision += 1;
        let mut known = std::mem::take(&mut self.effect_problems);
        for file in self.watcher.prepared().files().filter(|file| file.path().ends_with(EFFECT_ENDING)) {
            let kept =
                known.remove(file.path()).filter(|_| reload.files().iter().all(|saved| saved != file.path()));
            self.effect_problems
                .insert(file.path().into(), kept.unwrap_or_else(|| check_effect(&file, backend)));
        }
        let all = self.watcher.diagnostics().iter().chain(self.effect_problems.values().flatten());
        self.problems = all.cloned().collect();
        Ok(Some(reload))
    }

    pub(crate) fn editor(&self) -> Editor {
        Editor::new(self.watcher.tree(), &self.prepared().limits)
    }

    pub(crate) const fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The last good version of each asset.
    pub(crate) const fn prepared(&self) -> &Prepared {
        self.watcher.prepared()
    }

    pub(crate) const fn problems(&self) -> &Report {
        &self.problems
    }

    /// It is 0 until the first load is in.
    pub(crate) const fn revision(&self) -> u64 {
        self.revision
    }
}

/// Whether it neither is in a `graphics` folder nor holds a tree's lists.
fn is_plain_folder(path: &Path) -> bool {
    let folder = Directory::new(path);
    let is_list = |file: &String| {
        [Imports::FILE_NAME, Index::FILE_NAME].iter().any(|name| Path::new(file).ends_with(name))
    };
    path.is_dir()
        && !folder.path_of("").ancestors().any(|above| above.ends_with("graphics"))
        && !folder.list(&Limits::default(), &mut Report::new()).iter().any(is_list)
}

/// A backend that runs no shaders finds no fault in one.
fn check_effect(file: &SourceFile, backend: &mut dyn Backend) -> Vec<Diagnostic> {
    match file.read_shader().map(|source| backend.create_effect(&source)) {
        Ok(Err(RenderError::Shader(error))) => {
            error.problems().iter().map(|it| it.diagnostic.clone()).collect()
        }
        Ok(_) => Vec::new(),
        Err(problem) => vec![problem],
    }
}
