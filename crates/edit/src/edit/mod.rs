mod steps;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use sprigg_diagnostic::{Diagnostic, Report, Severity};
use sprigg_import::codes::{DROPPED_FRAMES, GRID_REMAINDER};
use sprigg_manifest::{GraphicsPath, Id, Imports, Name, Namespace};
use sprigg_prepare::Loader;
use sprigg_source::{Directory, Limits};

use crate::codes::INVALID_IMPORT;
use crate::disk::{Journal, Lock};
use crate::draft::{Draft, is_list};
use crate::paths::{listed, split};
use crate::stage::{Slot, Stage};
use crate::{Entry, IfTaken, Imported, Incoming, plan};

/// Changes to one tree, which are written together or not at all.
///
/// No other edit of that tree, in any process, can be open meanwhile, so keep one only as long as it takes to
/// plan and commit. Dropping it leaves the tree as it was. A method that fails leaves the edit as it was.
///
/// [The crate's example](crate) imports a file with one, and changes its entry.
#[derive(Debug)]
#[must_use = "nothing is written until `commit`"]
pub struct Edit {
    lock: Lock,
    draft: Draft,
}

/// What [`Edit::commit`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Committed {
    /// The errors that the tree had before, and still has.
    pub old_errors: Report,
}

impl Edit {
    /// Begins an edit, once any other has ended. `tree` is a `graphics` folder, which is made if need be. The
    /// entries are those of the imports file in its `folder`; the empty path is the root.
    ///
    /// If an earlier writer was killed, this first undoes what that one left half done.
    ///
    /// # Errors
    /// If the tree cannot be written, or the imports file has errors.
    pub fn open(tree: &Directory, folder: &str, limits: &Limits) -> Result<Self, Report> {
        let folder = if folder.is_empty() { String::new() } else { shortest(&listed(folder)?) };
        let lock = Lock::take(tree)?;
        let draft = Draft::new(Stage::new(tree, lock.root.clone(), limits), &folder)?;
        Ok(Self { lock, draft })
    }

    /// The imports file, with the changes so far.
    pub const fn imports(&self) -> &Imports {
        &self.draft.imports.value
    }

    /// A copy of one entry, to change and give to [`set_entry`](Self::set_entry).
    pub fn entry(&self, id: &Id) -> Option<Entry> {
        Entry::get(self.imports(), id)
    }

    /// Adds or changes an entry, and gives the one that had its id. It is checked at the commit.
    pub fn set_entry(&mut self, id: Id, entry: Entry) -> Option<Entry> {
        entry.put(&mut self.draft.imports.value, id)
    }

    /// Takes an entry out. Its files stay.
    pub fn remove_entry(&mut self, id: &Id) -> Option<Entry> {
        Entry::take(&mut self.draft.imports.value, id)
    }

    /// Adds a file at this path from the tree's root, unless an equal one is there.
    ///
    /// # Errors
    /// If anything else has that path, in any letter case or composition; if a link on the way leads out of the
    /// tree; or if it is named as an imports file or an index is.
    pub fn add_file(&mut self, path: &GraphicsPath, bytes: impl Into<Vec<u8>>) -> Result<(), Report> {
        let (stage, path, bytes) = (&mut self.draft.stage, shortest(path), bytes.into());
        if is_list(split(&path).1) || path.is_empty() || sprigg_source::is_litter(&path) {
            let message = format!("{} is not a name that a new file may have", stage.shown(&path));
            return Err(Diagnostic::new(INVALID_IMPORT, message).into());
        }
        match stage.slot(&path) {
            Slot::Vacant => Ok(stage.put(&path, bytes.into())?),
            Slot::File if stage.bytes(&path).as_deref() == Some(&bytes) => Ok(()),
            _ => Err(stage.in_the_way(&path).into()),
        }
    }

    /// Gives each incoming asset an id and an entry, and its files a place in the folder named after `namespace`.
    /// `name` is for a single asset; by default each is named after its file.
    ///
    /// # Errors
    /// If an id is taken and `if_taken` does not settle it, or some file can have no place.
    pub fn import(
        &mut self,
        incoming: &Incoming,
        namespace: &Namespace,
        name: Option<&Name>,
        if_taken: IfTaken,
    ) -> Result<Imported, Report> {
        let (draft, imported) =
            plan::import(&self.draft, plan::Request { incoming, namespace, name, if_taken })?;
        self.draft = draft;
        Ok(imported)
    }

    /// Checks the tree as it will be, and writes it.
    ///
    /// # Errors
    /// If the changes would bring the tree an error or a grid that leaves art out, if another program has changed
    /// one of their files, or if they cannot be written. The tree is then as it was.
    pub fn commit(self) -> Result<Committed, Report> {
        let stage = self.draft.staged()?;
        let old_errors = check(&stage)?;
        let (steps, stand_ins) = steps::of(&self.draft, &stage)?;
        if !steps.is_empty() {
            Journal::prepare(&self.lock, &steps, &stand_ins)?.commit()?;
        }
        Ok(Committed { old_errors })
    }
}

fn shortest(path: &GraphicsPath) -> String {
    path.segments().collect::<Vec<_>>().join("/")
}

/// Refuses the faults that the changes would bring. Gives the errors that the tree has without them.
fn check(stage: &Stage) -> Result<Report, Report> {
    let faults = |loader: Loader| -> Report {
        let is_fault =
            |it: &Diagnostic| it.is_error() || [GRID_REMAINDER, DROPPED_FRAMES].contains(&it.code());
        loader.limits(stage.limits.clone()).validate().into_iter().filter(is_fault).collect()
    };
    let after = faults(Loader::new(stage.clone()));
    if after.is_empty() {
        return Ok(after);
    }
    let key = |it: &Diagnostic| (it.file().map(String::from), it.message().to_owned());
    let before: BTreeSet<_> = faults(Loader::new(stage.tree.clone())).iter().map(key).collect();
    let (old, new): (Vec<_>, Vec<_>) = after.into_iter().partition(|it| before.contains(&key(it)));
    if new.is_empty() {
        Ok(old.into_iter().filter(Diagnostic::is_error).collect())
    } else {
        Err(new.into_iter().map(|it| it.with_severity(Severity::Error)).collect())
    }
}
