//! Saves changes to a tree's entries, and takes them back.
//!
//! Nothing waits in memory to be saved. Each change is made to the entry as it is on disk at that moment, so whatever
//! another program has written stays.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use sprigg::assets::{Prepared, PreparedAsset, PreparedSettings};
use sprigg::diagnostic::{Text, quote};
use sprigg::edit::{Edit, Entry, IfTaken, ImportOptions, Incoming};
use sprigg::manifest::{Id, Imports, Namespace, SpriteImport};
use sprigg::sheet::{Property, SheetOptions};
use sprigg::source::{Directory, Limits};

use crate::panel::Outcome;

/// An imports file, which need not exist yet.
struct Listing {
    graphics: Directory,
    folder: String,
}

/// What would take one save back.
struct Swap {
    listing: Listing,
    /// Each id's entry as the save left it, and as it was.
    entries: Vec<(Id, Option<Entry>, Option<Entry>)>,
}

#[derive(Default)]
pub(crate) struct Editor {
    /// `None` for a pack, a lone file or a plain folder.
    tree: Option<Directory>,
    limits: Limits,
    done: Vec<Swap>,
    undone: Vec<Swap>,
    /// The options of the sprite that was last asked for.
    read: Option<(String, Option<Rc<SheetOptions>>)>,
    /// What the user has yet to be told.
    pub(crate) complaint: Option<String>,
    /// An asset that has just been added.
    pub(crate) added: Option<String>,
}

impl Editor {
    pub(crate) fn new(tree: Option<&Directory>, limits: &Limits) -> Self {
        Self { tree: tree.cloned(), limits: limits.clone(), ..Self::default() }
    }

    pub(crate) const fn tree(&self) -> Option<&Directory> {
        self.tree.as_ref()
    }

    pub(crate) fn was_added(&self, id: &str) -> bool {
        self.done
            .iter()
            .flat_map(|swap| &swap.entries)
            .any(|(other, _, before)| *other == id && before.is_none())
    }

    pub(crate) fn forget_entries(&mut self) {
        self.read = None;
    }

    /// What the imports file says of a sprite. `None` if that cannot be changed, or has errors.
    pub(crate) fn options(&mut self, prepared: &Prepared, id: &str) -> Option<Rc<SheetOptions>> {
        let read = || {
            let document = &prepared.asset(id).ok().filter(|_| self.tree.is_some())?.document;
            if !is_imports(document) {
                return Some(Rc::default());
            }
            let text = Text::decode(document, &prepared.file(document).read().ok()?).ok()?;
            Some(Rc::new(Imports::read(&text, &self.limits).0?.sprites.remove(id)?.options))
        };
        if self.read.as_ref().is_none_or(|(known, _)| known != id) {
            self.read = Some((id.into(), read()));
        }
        self.read.as_ref()?.1.clone()
    }

    pub(crate) fn change(&mut self, asset: &PreparedAsset, change: impl FnOnce(&mut SheetOptions)) {
        self.attempt(|editor| {
            let (id, document) = (asset.id.parse::<Id>()?, editor.path_of(&asset.document)?);
            let is_listed = is_imports(&asset.document);
            let mut listing = editor.listing(document.parent().unwrap_or(&document))?;
            listing.folder.truncate(if is_listed { usize::MAX } else { 0 });
            let mut edit = editor.open(&listing)?;
            let before = edit.entry(&id);
            let mut sprite = match before.clone() {
                Some(Entry::Sprite(sprite)) => sprite,
                None if !is_listed => {
                    SpriteImport::new(listing.graphics.relative(&document).unwrap_or_default().parse()?)
                }
                _ => {
                    return Err(format!("{} has been taken out of its imports file", quote(&asset.id)).into());
                }
            };
            let original = sprite.options.clone();
            change(&mut sprite.options);
            if sprite.options != original {
                edit.set_entry(id.clone(), Entry::Sprite(sprite));
                editor.commit(edit, listing, [(id, before)])?;
            }
            Ok(())
        });
    }

    /// Changes the values that the imports file gives an emitter or a light. Says whether that was saved.
    pub(crate) fn tune(
        &mut self,
        tuned: &PreparedSettings,
        change: impl FnOnce(&mut BTreeMap<String, Property>),
    ) -> bool {
        let saved = self.attempt(|editor| {
            let (id, document) = (tuned.id.parse::<Id>()?, editor.path_of(&tuned.document)?);
            let listing = editor.listing(document.parent().unwrap_or(&document))?;
            let mut edit = editor.open(&listing)?;
            let mut entry = edit.entry(&id);
            let Some(Entry::Emitter(own) | Entry::Light(own)) = &mut entry else {
                return Err(format!("{} has been taken out of its imports file", quote(&tuned.id)).into());
            };
            change(&mut own.values);
            let before = entry.and_then(|entry| edit.set_entry(id.clone(), entry));
            editor.commit(edit, listing, [(id, before)])
        });
        saved.is_some()
    }

    /// Adds an entry under the first of `name`, `name-2` and so on that is free.
    pub(crate) fn add(&mut self, name: &str, entry: Entry, prepared: &Prepared) {
        self.attempt(|editor| {
            let (listing, mut edit, namespace) = editor.open_first(prepared)?;
            let mut ids = (1..=u32::MAX).map(|count| {
                if count == 1 { format!("{namespace}:{name}") } else { format!("{namespace}:{name}-{count}") }
                    .parse::<Id>()
            });
            let id = ids
                .find(|id| {
                    id.as_ref()
                        .is_ok_and(|id| prepared.kind_of(id.as_str()).is_none() && edit.entry(id).is_none())
                })
                .ok_or("every name is taken")??;
            edit.set_entry(id.clone(), entry);
            editor.commit(edit, listing, [(id.clone(), None)])?;
            editor.added = Some(id.to_string());
            Ok(())
        });
    }

    /// The imports file that new assets go in, and their namespace.
    fn open_first(&self, prepared: &Prepared) -> Outcome<(Listing, Edit, Namespace)> {
        let root = self.path_of("")?;
        let listing = self.listing(&Some(root.join("graphics")).filter(|it| it.is_dir()).unwrap_or(root))?;
        let edit = self.open(&listing)?;
        let usual = prepared.assets().first().and_then(|it| it.id.split_once(':')).map_or("game", |it| it.0);
        let namespace = edit.imports().namespace.clone().map_or_else(|| usual.parse(), Ok)?;
        Ok((listing, edit, namespace))
    }

    /// Adds files to the tree, as `sprigg import --keep-both` would.
    pub(crate) fn import(&mut self, files: &[PathBuf], prepared: &Prepared) {
        self.attempt(|editor| {
            let incoming = Incoming::read(files, &ImportOptions::default(), &editor.limits)?;
            let (listing, mut edit, namespace) = editor.open_first(prepared)?;
            let imported = edit.import(&incoming, &namespace, None, IfTaken::KeepBoth)?;
            let new = imported
                .assets
                .iter()
                .filter(|it| prepared.ids().all(|(id, _)| it.id != id))
                .map(|it| (it.id.clone(), None));
            editor.commit(edit, listing, new)?;
            editor.added = imported.assets.first().map(|it| it.id.to_string());
            let outside: Vec<_> =
                imported.outside.iter().map(|file| quote(&file.to_string_lossy())).collect();
            editor.complaint = (!outside.is_empty())
                .then(|| format!("These came along from other folders: {}", outside.join(", ")));
            Ok(())
        });
    }

    /// Whether there is anything to undo, and to redo.
    pub(crate) const fn history(&self) -> [bool; 2] {
        [!self.done.is_empty(), !self.undone.is_empty()]
    }

    pub(crate) fn undo(&mut self) {
        let swapped = self.done.pop().and_then(|swap| self.swap(swap));
        self.undone.extend(swapped);
    }

    pub(crate) fn redo(&mut self) {
        let swapped = self.undone.pop().and_then(|swap| self.swap(swap));
        self.done.extend(swapped);
    }

    /// Gives what would take it back again.
    fn swap(&mut self, mut swap: Swap) -> Option<Swap> {
        self.attempt(|editor| {
            let mut edit = editor.open(&swap.listing)?;
            for (id, now, wanted) in &mut swap.entries {
                let found = match wanted.clone() {
                    Some(entry) => edit.set_entry(id.clone(), entry),
                    None => edit.remove_entry(id),
                };
                if found != *now {
                    return Err(
                        format!("{} has been changed elsewhere since then", quote(id.as_str())).into()
                    );
                }
                std::mem::swap(now, wanted);
            }
            edit.commit()?;
            Ok(swap)
        })
    }

    fn commit(
        &mut self,
        edit: Edit,
        listing: Listing,
        before: impl IntoIterator<Item = (Id, Option<Entry>)>,
    ) -> Outcome {
        let entries = before.into_iter().map(|(id, before)| (id.clone(), edit.entry(&id), before));
        let entries: Vec<_> = entries.filter(|(_, now, before)| now != before).collect();
        edit.commit()?;
        if !entries.is_empty() {
            self.done.push(Swap { listing, entries });
            self.undone.clear();
        }
        Ok(())
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Option<T> {
        self.forget_entries();
        let explain = |cause: Box<dyn std::error::Error>| {
            let first = cause
                .downcast_ref::<sprigg::diagnostic::Report>()
                .and_then(|all| all.iter().find(|it| it.is_error()));
            format!(
                "Nothing was changed: {}",
                first.map_or_else(|| cause.to_string(), |it| it.message().into())
            )
        };
        work(self).map_err(|cause| self.complaint = Some(explain(cause))).ok()
    }

    fn open(&self, listing: &Listing) -> Outcome<Edit> {
        Ok(Edit::open(&listing.graphics, &listing.folder, &self.limits)?)
    }

    fn path_of(&self, path: &str) -> Outcome<PathBuf> {
        Ok(self.tree.as_ref().ok_or("this is not a tree")?.path_of(path))
    }

    /// The one in a folder on disk. Its paths start from the nearest `graphics` folder, wherever the viewer was opened.
    fn listing(&self, folder: &Path) -> Outcome<Listing> {
        let tree = self.tree.as_ref().ok_or("this is not a tree")?;
        let other =
            folder.ancestors().find(|it| it.ends_with("graphics")).filter(|it| **it != tree.path_of(""));
        let graphics = other.map_or_else(|| tree.clone(), Directory::new);
        Ok(Listing { folder: graphics.relative(folder).ok_or("its path is not Unicode")?, graphics })
    }
}

fn is_imports(document: &str) -> bool {
    Path::new(document).ends_with(Imports::FILE_NAME)
}
