//! Follows links one name at a time, so that nothing outside a root is so much as looked at.

use std::io;
use std::path::{Component, Path, PathBuf};

use crate::ReadError;

/// As many as Linux follows.
const MOST_LINKS: u32 = 40;

/// Where `path` leads from `root`, with no link left in it. It need not exist.
pub(crate) fn resolve(root: &Path, path: &Path) -> Result<PathBuf, ReadError> {
    let root = root.canonicalize()?;
    let mut walk = Walk { at: root.clone(), root, links: 0 };
    walk.follow(path)?;
    if walk.at.starts_with(&walk.root) { Ok(walk.at) } else { Err(ReadError::EscapesRoot) }
}

struct Walk {
    root: PathBuf,
    at: PathBuf,
    links: u32,
}

impl Walk {
    fn follow(&mut self, path: &Path) -> Result<(), ReadError> {
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = self.at.pop(),
                _ => self.at.push(part),
            }
            // The folders above the root are known to be no links, so a path may pass through them and come back.
            if self.root.starts_with(&self.at) {
                continue;
            }
            if !self.at.starts_with(&self.root) {
                return Err(ReadError::EscapesRoot);
            }
            if self.at.is_symlink() {
                self.links += 1;
                if self.links > MOST_LINKS {
                    return Err(io::Error::other("its links go round in a circle, or are too many").into());
                }
                let target = self.at.read_link()?;
                self.at.pop();
                self.follow(&target)?;
            }
        }
        Ok(())
    }
}
