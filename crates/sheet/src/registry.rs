use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{PageBinding, PageIndex, Sheet, SheetError};

/// A sheet in one [`Registry`]. Ids are never reused, and hold for one run only: save names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SheetId(u64);

/// Sheets by name and by id, for a program that keeps its own, such as a server or another engine.
///
/// ```
/// # use sprigg_grid::{Anchor, PixelRect, PixelSize};
/// # use sprigg_sheet::{Registry, Sheet};
/// # let sheet = || Sheet::from_rects(PixelSize::new(8, 8), [PixelRect::new(0, 0, 8, 8)], Anchor::Center).build().unwrap();
/// let mut sheets = Registry::new();
/// let old = sheets.register("hero", sheet());
///
/// // The same file, saved again: everything that holds the id sees the new frames.
/// assert_eq!(sheets.replace("hero", sheet()), Some(old));
///
/// // Another sheet under the same name: whatever holds the old id keeps the old sheet.
/// let new = sheets.register("hero", sheet());
/// assert_ne!(new, old);
/// assert_eq!(sheets.find("hero"), Some(new));
/// assert!(sheets.get(old).is_some());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Registry {
    sheets: BTreeMap<SheetId, (String, Arc<Sheet>)>,
    names: BTreeMap<String, SheetId>,
    revision: u64,
}

impl Registry {
    /// An empty registry.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sheet under a new id. If the name was taken, it now finds this sheet, and the old id
    /// still finds the old one.
    pub fn register(&mut self, name: impl Into<String>, sheet: impl Into<Arc<Sheet>>) -> SheetId {
        self.revision += 1;
        let (name, id) = (name.into(), SheetId(self.revision));
        self.names.insert(name.clone(), id);
        self.sheets.insert(id, (name, sheet.into()));
        id
    }

    /// Swaps the sheet that has this name for another, and gives its id, which stays. Gives `None`
    /// and changes nothing if no sheet has the name.
    ///
    /// Anything may differ, clips and slices included. The old sheet's [bindings](Sheet::bind) carry
    /// over to pages that the new one leaves unbound.
    pub fn replace(&mut self, name: &str, mut sheet: Sheet) -> Option<SheetId> {
        let id = self.find(name)?;
        let (_, live) = self.sheets.get_mut(&id)?;
        for (new, old) in sheet.bindings.iter_mut().zip(&live.bindings) {
            *new = new.or(*old);
        }
        *live = Arc::new(sheet);
        self.revision += 1;
        Some(id)
    }

    /// [Binds](Sheet::bind) a page of a registered sheet.
    ///
    /// # Errors
    /// If the id is unknown, or its sheet has no such page.
    pub fn bind(&mut self, id: SheetId, page: PageIndex, binding: PageBinding) -> Result<(), SheetError> {
        let (_, live) = self.sheets.get_mut(&id).ok_or(SheetError::Unregistered)?;
        Arc::make_mut(live).bind(page, binding).inspect(|()| self.revision += 1)
    }

    /// Takes a sheet out. Its name is then free, unless a later sheet has it.
    pub fn remove(&mut self, id: SheetId) -> Option<Arc<Sheet>> {
        let (name, sheet) = self.sheets.remove(&id)?;
        if self.find(&name) == Some(id) {
            self.names.remove(&name);
        }
        self.revision += 1;
        Some(sheet)
    }

    /// The sheet with this id.
    pub fn get(&self, id: SheetId) -> Option<&Arc<Sheet>> {
        self.sheets.get(&id).map(|(_, sheet)| sheet)
    }

    /// The id of the sheet last registered under this name.
    pub fn find(&self, name: &str) -> Option<SheetId> {
        self.names.get(name).copied()
    }

    /// The name under which an id was registered.
    pub fn name(&self, id: SheetId) -> Option<&str> {
        self.sheets.get(&id).map(|(name, _)| name.as_str())
    }

    /// Every sheet, in the order registered.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (SheetId, &Arc<Sheet>)> {
        self.sheets.iter().map(|(&id, (_, sheet))| (id, sheet))
    }

    /// Rises with every change. Whatever copies from the sheets can compare this with what it was.
    pub const fn revision(&self) -> u64 {
        self.revision
    }
}
