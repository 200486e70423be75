use std::collections::BTreeMap;

use sprigg_pixels::Color;

/// What an artist attached to a tag, a slice or a sheet. It means nothing to sprigg.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UserData {
    /// Free text.
    pub text: Option<String>,
    /// Its colour in the editor.
    pub color: Option<Color>,
    /// Values by name.
    pub properties: BTreeMap<String, Property>,
}

/// One of [`UserData::properties`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Integer(i128),
    /// Any other number.
    Float(f64),
    /// Text.
    String(String),
    /// Values in order.
    List(Vec<Property>),
    /// Values by name. A point, a size and a rectangle have `x`, `y`, `width` and `height`.
    Map(BTreeMap<String, Property>),
    /// A colour.
    Color(Color),
    /// A file's path, as its author wrote it.
    File(String),
    /// The id of an object in the same map, or 0 for none.
    Object(u32),
    /// An item of a list that was left empty.
    Null,
}
