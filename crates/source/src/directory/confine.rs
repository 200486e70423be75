//! Follows links one name at a time, so that nothing outside the allowed folders is so much as looked at.

use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::ReadError;

/// As many as Linux follows.
const MOST_LINKS: u32 = 40;

/// Where a root and the folders allowed beside it really are.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    /// The root is the first.
    folders: Vec<PathBuf>,
    /// The folders and links on the way to those, which a path may pass through.
    ways: BTreeSet<PathBuf>,
}

impl Bounds {
    /// The paths are absolute.
    pub(super) fn new(root: &Path, allowed: &[PathBuf]) -> Result<Self, ReadError> {
        let mut ways = BTreeSet::new();
        let mut note = |step: &Path| {
            ways.insert(step.to_owned());
            true
        };
        let given = [root].into_iter().chain(allowed.iter().map(PathBuf::as_path));
        let folders = given.map(|it| Walk::default().along(it, &mut note)).collect::<Result<_, _>>()?;
        Ok(Self { folders, ways })
    }

    /// Where a path leads, with no link left in it. It is absolute or starts from the root, and need not exist.
    pub(super) fn resolve(&self, path: &Path) -> Result<PathBuf, ReadError> {
        let walk = Walk { at: self.folders[0].clone(), links: 0 };
        let real = walk.along(path, &mut |step| self.hold(step) || self.ways.contains(step))?;
        if self.hold(&real) { Ok(real) } else { Err(ReadError::EscapesRoot) }
    }

    /// Whether a path may pass through this folder, though it may not end there.
    pub(super) fn is_only_a_way(&self, folder: &Path) -> bool {
        self.ways.contains(folder) && self.resolve(folder).is_err()
    }

    fn hold(&self, real: &Path) -> bool {
        self.folders.iter().any(|folder| real.starts_with(folder))
    }
}

#[derive(Default)]
struct Walk {
    at: PathBuf,
    links: u32,
}

impl Walk {
    fn along(mut self, path: &Path, may_visit: &mut dyn FnMut(&Path) -> bool) -> Result<PathBuf, ReadError> {
        self.follow(path, may_visit).map(|()| self.at)
    }

    fn follow(&mut self, path: &Path, may_visit: &mut dyn FnMut(&Path) -> bool) -> Result<(), ReadError> {
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = self.at.pop(),
                _ => self.at.push(part),
            }
            if !may_visit(&self.at) {
                return Err(ReadError::EscapesRoot);
            }
            if self.at.is_symlink() {
                self.links += 1;
                if self.links > MOST_LINKS {
                    return Err(io::Error::other("its links go round in a circle, or are too many").into());
                }
                let target = self.at.read_link()?;
                self.at.pop();
                self.follow(&target, may_visit)?;
            }
        }
        Ok(())
    }
}
