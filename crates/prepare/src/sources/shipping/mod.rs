//! Which of a tree's files go into its pack.

mod choice;
mod inputs;

use std::fmt;
use std::sync::Arc;

use sprigg_source::{compose_name, is_hidden};

pub(crate) use self::choice::Cargo;
pub(crate) use self::inputs::Inputs;
use super::packing;
use crate::Loader;

type FileFilter = dyn Fn(&str, bool) -> bool + Send + Sync;

/// What the caller has asked for.
#[derive(Clone, Default)]
pub(crate) struct Shipping {
    included: Vec<PathPattern>,
    excluded: Vec<PathPattern>,
    filter: Option<Arc<FileFilter>>,
}

impl Shipping {
    fn includes(&self, path: &str) -> bool {
        self.included.iter().any(|pattern| pattern.covers(path))
    }

    fn excludes(&self, path: &str) -> bool {
        self.excluded.iter().any(|pattern| pattern.covers(path))
    }

    /// Why a file stays behind if no asset needs it, whatever else is asked.
    fn bars(&self, path: &str) -> Option<Omission> {
        (self.excludes(path).then_some(Omission::Excluded)).or(is_hidden(path).then_some(Omission::Hidden))
    }
}

/// The path of a file or folder, in which `*` stands for any text.
#[derive(Clone)]
struct PathPattern(String);

impl PathPattern {
    fn new(written: &str) -> Self {
        let names: Vec<_> = written.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        Self(if names.is_empty() && !written.is_empty() {
            "*".into()
        } else {
            compose_name(&names.join("/"))
        })
    }

    fn covers(&self, path: &str) -> bool {
        let path = compose_name(path);
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        folders.chain([&*path]).any(|part| packing::matches(&self.0, part))
    }
}

impl Loader {
    /// Has a [bake](Self::bake) carry these files too, whatever their kind. Hidden files and other packs never go.
    ///
    /// `pattern` is the path of a file or folder from the tree's root, in which `*` stands for any text. One that
    /// matches nothing gives a warning.
    ///
    /// ```
    /// # let loader = sprigg_prepare::Loader::new(sprigg_source::Memory::new());
    /// let loader = loader.include("sounds").include("*.bin").exclude("sounds/demo.ogg");
    /// ```
    pub fn include(mut self, pattern: &str) -> Self {
        self.shipping.included.push(PathPattern::new(pattern));
        self
    }

    /// Has a [bake](Self::bake) leave out these files, images too, even if they are [included](Self::include).
    ///
    /// An index or imports file that is left out takes its assets with it. It is an error if any other asset needs
    /// one of the files.
    pub fn exclude(mut self, pattern: &str) -> Self {
        self.shipping.excluded.push(PathPattern::new(pattern));
        self
    }

    /// Has the last word on the files that a [bake](Self::bake) carries as they are. `filter` is given each path
    /// from the tree's root, and the answer so far. It is not asked about hidden files, excluded ones or other packs.
    ///
    /// By default a full bake carries the images, shaders, fonts and text data that did not become an asset or a
    /// texture. A focused bake carries none.
    pub fn bake_files(mut self, filter: impl Fn(&str, bool) -> bool + Send + Sync + 'static) -> Self {
        self.shipping.filter = Some(Arc::new(filter));
        self
    }
}

/// A file of a tree that its pack has nothing of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its path from the tree's root.
    pub path: String,
    /// Why it stayed behind.
    pub reason: Omission,
}

/// Why a bake leaves a file out. It displays as a phrase, such as "hidden".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Omission {
    /// It is [excluded](Loader::exclude), or [`Loader::bake_files`] refused it.
    Excluded,
    /// Its name or a folder's starts with a dot, and no asset names it.
    Hidden,
    /// It would go if it were [included](Loader::include).
    NotIncluded,
    /// It is another pack.
    Pack,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Excluded => "excluded",
            Self::Hidden => "hidden",
            Self::NotIncluded => "not asked for",
            Self::Pack => "packs already",
        })
    }
}
