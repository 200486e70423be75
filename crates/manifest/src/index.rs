use sprigg_diagnostic::{Report, Text};
use sprigg_source::Limits;

use crate::{GraphicsPath, read, write};

/// A `graphics-manifests.json`: the list of definitions to load.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Index {
    /// `$schema`, a hint for editors. It is never opened.
    pub schema: Option<String>,
    /// The definitions, in file order. One may be listed several times.
    pub manifests: Vec<GraphicsPath>,
}

impl Index {
    /// The exact name that makes a file an index.
    pub const FILE_NAME: &str = "graphics-manifests.json";

    /// Reads an index on its own, without looking for the files that it lists.
    ///
    /// If the report has errors, the index is missing or lacks the broken paths.
    pub fn read(text: &Text, limits: &Limits) -> (Option<Self>, Report) {
        let mut report = Report::new();
        let index = read::index(text, limits, &mut report).ok().map(|(index, _)| index);
        (index, report)
    }

    /// The text of its file, which reads back equal.
    ///
    /// # Errors
    ///
    /// If that would not be a valid index: `schema` is empty, or a path names an index or is not of a `.json`
    /// file.
    pub fn to_json(&self) -> Result<String, Report> {
        let json = write::index(self);
        let (_, report) = Self::read(&Text::new(Self::FILE_NAME, json.as_str()), &Limits::default());
        if report.has_errors() { Err(report) } else { Ok(json) }
    }
}
