use std::collections::BTreeMap;

use sprigg_sheet::Property;

use crate::GraphicsPath;

/// One of the `emitters` or the `lights` of [`Imports`](crate::Imports), which is written in the file itself. Its values are
/// checked when a tree is loaded.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SettingsImport {
    /// Words for people.
    pub description: Option<String>,
    /// For a light: the image that it shines through.
    pub picture: Option<GraphicsPath>,
    /// Every other key that it has.
    pub values: BTreeMap<String, Property>,
}
