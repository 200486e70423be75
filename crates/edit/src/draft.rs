//! All that an edit has planned: its files, and the lists of its folder.

use std::collections::BTreeSet;

use sprigg_diagnostic::{Diagnostic, Report, Text};
use sprigg_manifest::{Id, Imports, Index, Namespace};
use sprigg_source::{Limits, ReadError, Source};

use crate::codes::CHANGED_MEANWHILE;
use crate::paths::join;
use crate::splice::splice;
use crate::stage::Stage;

/// A file that lists others.
pub(crate) trait Listing: Clone + Default + PartialEq {
    const NAME: &str;
    fn parse(text: &Text, limits: &Limits) -> (Option<Self>, Report);
    fn json(&self) -> Result<String, Report>;
    fn namespace(&self) -> Option<&str>;
}

impl Listing for Imports {
    const NAME: &str = Self::FILE_NAME;

    fn parse(text: &Text, limits: &Limits) -> (Option<Self>, Report) {
        Self::read(text, limits)
    }

    fn json(&self) -> Result<String, Report> {
        self.to_json()
    }

    fn namespace(&self) -> Option<&str> {
        self.namespace.as_ref().map(Namespace::as_str)
    }
}

impl Listing for Index {
    const NAME: &str = Self::FILE_NAME;

    fn parse(text: &Text, limits: &Limits) -> (Option<Self>, Report) {
        Self::read(text, limits)
    }

    fn json(&self) -> Result<String, Report> {
        self.to_json()
    }

    fn namespace(&self) -> Option<&str> {
        None
    }
}

#[derive(Clone, Debug)]
pub(crate) struct List<T> {
    pub(crate) path: String,
    pub(crate) value: T,
    /// What the file says, if there is one, and its bytes.
    on_disk: Option<(T, Vec<u8>)>,
}

impl<T: Listing> List<T> {
    /// One with errors is refused, since what its broken entries use cannot be known.
    pub(crate) fn read(stage: &Stage, folder: &str) -> Result<Self, Report> {
        let path = join(folder, T::NAME);
        let bytes = match stage.tree.read(&path, &stage.limits) {
            Ok(bytes) => bytes.into_owned(),
            Err(ReadError::NotFound) => return Ok(Self { path, value: T::default(), on_disk: None }),
            Err(error) => return Err(error.into_diagnostic(&stage.display(&path)).into()),
        };
        match T::parse(&Text::decode(stage.display(&path), &bytes)?, &stage.limits) {
            (Some(value), report) if !report.has_errors() => {
                Ok(Self { path, on_disk: Some((value.clone(), bytes)), value })
            }
            (_, report) => Err(report),
        }
    }

    pub(crate) fn original(&self) -> Option<&T> {
        self.on_disk.as_ref().map(|(value, _)| value)
    }

    /// The file as it would be if it said `value`.
    pub(crate) fn bytes_for(&self, value: &T) -> Result<Vec<u8>, Report> {
        let Some((before, bytes)) = &self.on_disk else { return Ok(value.json()?.into_bytes()) };
        if before == value {
            return Ok(bytes.clone());
        }
        let (written, after) = (Text::decode(T::NAME, bytes)?, value.json()?);
        let text = splice(written.as_str(), &before.json()?, &after, value.namespace()).unwrap_or(after);
        // Decoding has made every line end in a line feed alone.
        Ok(if bytes.contains(&b'\r') { text.replace('\n', "\r\n") } else { text }.into_bytes())
    }

    fn stage(&self, stage: &mut Stage) -> Result<(), Report> {
        let is_changed = self.original().map_or(self.value != T::default(), |old| *old != self.value);
        if is_changed || stage.change(&self.path).is_some() {
            stage.put(&self.path, self.bytes_for(&self.value)?.into())?;
            let replaced = stage.change(&self.path).and_then(|step| step.old.as_deref());
            if replaced != self.on_disk.as_ref().map(|(_, bytes)| &**bytes) {
                let message = format!("{} has changed meanwhile", stage.shown(&self.path));
                return Err(Diagnostic::new(CHANGED_MEANWHILE, message).with_advice("try again").into());
            }
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) stage: Stage,
    /// The tree's folder that holds the lists, and the namespaces' folders.
    pub(crate) folder: String,
    pub(crate) imports: List<Imports>,
    /// It is read only when a manifest comes or goes.
    index: Option<List<Index>>,
    /// The manifests that are written.
    pub(crate) manifests: BTreeSet<String>,
    /// The assets whose files may have been written over.
    pub(crate) replaced: BTreeSet<Id>,
}

impl Draft {
    pub(crate) fn new(mut stage: Stage, folder: &str) -> Result<Self, Report> {
        let folder = stage.spell(folder);
        let (imports, manifests, replaced) = (List::read(&stage, &folder)?, BTreeSet::new(), BTreeSet::new());
        Ok(Self { stage, folder, imports, index: None, manifests, replaced })
    }

    pub(crate) fn index(&mut self) -> Result<&mut Index, Report> {
        let index = self.index.take().map_or_else(|| List::read(&self.stage, &self.folder), Ok)?;
        Ok(&mut self.index.insert(index).value)
    }

    /// The tree as it will be, with its lists.
    pub(crate) fn staged(&self) -> Result<Stage, Report> {
        let mut stage = self.stage.clone();
        self.imports.stage(&mut stage)?;
        self.index.iter().try_for_each(|index| index.stage(&mut stage))?;
        Ok(stage)
    }
}

/// Whether a load would take a file of this name for a list, on any system.
pub(crate) fn is_list(name: &str) -> bool {
    [Imports::FILE_NAME, Index::FILE_NAME].iter().any(|list| list.eq_ignore_ascii_case(name))
}
