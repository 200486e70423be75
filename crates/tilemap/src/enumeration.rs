use crate::Property;

/// A list of names that an editor offers for a property.
///
/// ```
/// use sprigg_tilemap::{Enumeration, Property};
///
/// let mut keys = Enumeration::new(["red", "green", "blue"]);
/// assert_eq!(keys.names(&Property::Integer(2)), ["blue"]);
/// keys.is_flags = true;
/// assert_eq!(keys.names(&Property::Integer(5)), ["red", "blue"]);
/// assert_eq!(keys.names(&Property::String("red,gold".into())), ["red", "gold"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enumeration {
    /// The names, in the editor's order.
    pub values: Vec<String>,
    /// Whether a property may hold several at once.
    pub is_flags: bool,
}

impl Enumeration {
    /// One of which a property holds one name.
    pub fn new(values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { values: values.into_iter().map(Into::into).collect(), is_flags: false }
    }

    /// The names that a property stands for, whether it is stored as a number or as text. Text is given even if it is
    /// none of the values.
    pub fn names<'a>(&'a self, property: &'a Property) -> Vec<&'a str> {
        match property {
            Property::String(text) => {
                text.split(|it| it == ',' && self.is_flags).filter(|it| !it.is_empty()).collect()
            }
            Property::Integer(number) => {
                let is_chosen =
                    |at: i128| if self.is_flags { at < 128 && number >> at & 1 == 1 } else { at == *number };
                (0..)
                    .zip(&self.values)
                    .filter(|(at, _)| is_chosen(*at))
                    .map(|(_, name)| name.as_str())
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}
