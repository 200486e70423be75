//! The incoming assets that have files in common, and so belong in one folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::incoming::{FileIndex, Form, Incoming};

pub(super) struct Group {
    /// The highest folder that any of their paths passes through.
    pub(super) top: PathBuf,
    /// The first file that two maps or tilesets have in common.
    pub(super) shared: Option<FileIndex>,
}

pub(super) struct Groups {
    /// For each asset, an earlier one of its group, or itself if it is the first.
    leaders: Vec<usize>,
    by_leader: HashMap<usize, Group>,
}

impl Groups {
    pub(super) fn new(Incoming { assets, files, .. }: &Incoming) -> Self {
        let mut groups = Self { leaders: (0..assets.len()).collect(), by_leader: HashMap::new() };
        let (mut users, mut members) = (HashMap::new(), Vec::new());
        for (at, asset) in assets.iter().enumerate().filter(|(_, it)| !matches!(it.form, Form::Manifest(_))) {
            let mut shared = None;
            // A sequence takes every frame in its folder, so it shares that with nothing.
            let own = files.closure(if asset.form.is_sequence() { &[] } else { &asset.files }, |file| {
                let first = *users.entry(file).or_insert(at);
                if first != at {
                    groups.unite(first, at);
                    shared.get_or_insert(file);
                }
                first == at
            });
            if own.len() != 1 || shared.is_some() {
                let top = own.iter().fold(&*asset.top, |top, &file| common(top, &files[file].top));
                members.push((
                    at,
                    top,
                    shared.filter(|_| matches!(asset.form, Form::Map | Form::Tileset { .. })),
                ));
            }
        }
        for at in 0..assets.len() {
            groups.leaders[at] = groups.leaders[groups.leaders[at]];
        }
        for (at, top, shared) in members {
            let group = groups
                .by_leader
                .entry(groups.leaders[at])
                .or_insert_with(|| Group { top: top.into(), shared });
            (group.top, group.shared) = (common(&group.top, top).into(), group.shared.or(shared));
        }
        groups
    }

    /// An asset's group and that group's number, unless it is one file that has to do with no other.
    pub(super) fn of(&self, asset: usize) -> Option<(usize, &Group)> {
        let leader = self.leaders[asset];
        Some((leader, self.by_leader.get(&leader)?))
    }

    fn unite(&mut self, a: usize, b: usize) {
        let [a, b] = [a, b].map(|mut at| {
            while self.leaders[at] != at {
                self.leaders[at] = self.leaders[self.leaders[at]];
                at = self.leaders[at];
            }
            at
        });
        self.leaders[a.max(b)] = a.min(b);
    }
}

/// The deepest folder that holds both.
fn common<'a>(a: &'a Path, b: &Path) -> &'a Path {
    a.ancestors().find(|above| b.starts_with(above)).unwrap_or(a)
}
