//! Properties as Rust's own types.

use std::collections::BTreeMap;
use std::fmt;

use sprigg_pixels::Color;

use crate::Property;

/// Typed getters for the properties of a map, a layer, an object, a tile or a sheet.
///
/// ```
/// use std::collections::BTreeMap;
/// use sprigg_sheet::{Property, PropertyValues};
///
/// let properties = BTreeMap::from([("hp".into(), Property::Integer(300))]);
/// assert_eq!(properties.value::<f32>("hp")?, 300.0);
/// assert_eq!(properties.value_or("flies", false)?, false);
/// let said = properties.value::<u8>("hp").unwrap_err().to_string();
/// assert_eq!(said, r#"the property "hp" is Integer(300), which is not a u8"#);
/// # Ok::<(), sprigg_sheet::PropertyError>(())
/// ```
pub trait PropertyValues {
    /// The value of one.
    ///
    /// # Errors
    /// If it is missing, or is not a `T`.
    fn value<'a, T: FromProperty<'a>>(&'a self, name: &str) -> Result<T, PropertyError>;

    /// The value of one that may be missing.
    ///
    /// # Errors
    /// If it is there, and is not a `T`.
    fn value_or<'a, T: FromProperty<'a>>(&'a self, name: &str, default: T) -> Result<T, PropertyError>;

    /// Reads them all into a type of your own. An enum takes a text, and a colour is four bytes.
    ///
    /// ```
    /// # use std::collections::BTreeMap;
    /// # use sprigg_sheet::{Property, PropertyValues};
    /// #[derive(serde::Deserialize, Debug, PartialEq)]
    /// enum Key { Red, Gold }
    /// #[derive(serde::Deserialize, Debug, PartialEq)]
    /// struct Door { key: Key, delay: f32, sign: Option<String> }
    ///
    /// let properties = BTreeMap::from([("key".into(), Property::String("Gold".into())), ("delay".into(), Property::Integer(2))]);
    /// assert_eq!(properties.read::<Door>()?, Door { key: Key::Gold, delay: 2.0, sign: None });
    /// # Ok::<(), sprigg_sheet::PropertyError>(())
    /// ```
    ///
    /// # Errors
    /// If one is missing or of the wrong type. The message names it.
    #[cfg(feature = "serde")]
    fn read<'a, T: serde::Deserialize<'a>>(&'a self) -> Result<T, PropertyError>;
}

impl PropertyValues for BTreeMap<String, Property> {
    fn value<'a, T: FromProperty<'a>>(&'a self, name: &str) -> Result<T, PropertyError> {
        let property =
            self.get(name).ok_or_else(|| PropertyError(format!("there is no property {name:?}")))?;
        T::from_property(property).ok_or_else(|| {
            PropertyError(format!("the property {name:?} is {property:?}, which is not {}", T::NOUN))
        })
    }

    fn value_or<'a, T: FromProperty<'a>>(&'a self, name: &str, default: T) -> Result<T, PropertyError> {
        if self.contains_key(name) { self.value(name) } else { Ok(default) }
    }

    #[cfg(feature = "serde")]
    fn read<'a, T: serde::Deserialize<'a>>(&'a self) -> Result<T, PropertyError> {
        T::deserialize(serde::de::value::MapAccessDeserializer::new(crate::deserialize::Members::new(self)))
    }
}

/// What a [`Property`] can be taken as. A whole number also serves as a float, and a file's path as text.
pub trait FromProperty<'a>: Sized {
    /// What a message calls it, such as "a colour".
    const NOUN: &'static str;

    /// `None` if it is of another kind, or out of range.
    fn from_property(property: &'a Property) -> Option<Self>;
}

macro_rules! from_property {
    ($($type:ty, $noun:expr, { $($pattern:pat => $value:expr),+ })+) => {$(
        impl<'a> FromProperty<'a> for $type {
            const NOUN: &'static str = $noun;

            fn from_property(property: &'a Property) -> Option<Self> {
                match property {
                    $($pattern => $value,)+
                    _ => None,
                }
            }
        }
    )+};
}

macro_rules! whole {
    ($($type:ty: $noun:literal),+) => {
        from_property!($($type, $noun, { Property::Integer(it) => (*it).try_into().ok(), Property::Object(it) => i128::from(*it).try_into().ok() })+);
    };
}

whole!(u8: "a u8", u16: "a u16", u32: "a u32", u64: "a u64", usize: "a usize", i32: "an i32", i64: "an i64");
from_property! {
    bool, "true or false", { Property::Bool(it) => Some(*it) }
    f32, "a number", { Property::Float(it) => Some(*it as f32), Property::Integer(it) => Some(*it as f32) }
    f64, "a number", { Property::Float(it) => Some(*it), Property::Integer(it) => Some(*it as f64) }
    &'a str, "text", { Property::String(it) | Property::File(it) => Some(it) }
    Color, "a colour", { Property::Color(it) => Some(*it) }
    &'a [Property], "a list", { Property::List(it) => Some(it) }
    &'a BTreeMap<String, Property>, "a map", { Property::Map(it) => Some(it) }
}

/// Why a property cannot be had as the type that was asked for.
#[derive(Clone, PartialEq, Eq)]
pub struct PropertyError(pub(crate) String);

impl fmt::Display for PropertyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for PropertyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for PropertyError {}
