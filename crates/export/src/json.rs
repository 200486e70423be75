//! The forms that custom properties and colours take in JSON.

use std::collections::BTreeMap;

use serde_json::{Map, Number, Value};
use sprigg_pixels::Color;
use sprigg_sheet::Property;

/// A JSON object.
pub type Values = Map<String, Value>;

/// An object with a member for each property.
pub fn values(properties: &BTreeMap<String, Property>) -> Values {
    properties.iter().map(entry).collect()
}

/// `#RRGGBB`, or `#RRGGBBAA` unless it is opaque.
pub fn hex(Color { r, g, b, a }: Color) -> String {
    let alpha = if a == u8::MAX { String::new() } else { format!("{a:02x}") };
    format!("#{r:02x}{g:02x}{b:02x}{alpha}")
}

/// One that does not fit in 64 bits is a string, which loses no digit.
pub fn integer(whole: i128) -> Value {
    Number::from_i128(whole).map_or_else(|| whole.to_string().into(), Value::Number)
}

fn entry((name, property): (&String, &Property)) -> (String, Value) {
    (name.clone(), value(property))
}

fn value(property: &Property) -> Value {
    match property {
        Property::Bool(flag) => (*flag).into(),
        Property::Integer(whole) => integer(*whole),
        Property::Float(number) => (*number).into(),
        Property::String(text) | Property::File(text) => text.as_str().into(),
        Property::Color(color) => hex(*color).into(),
        Property::Object(id) => (*id).into(),
        Property::List(items) => items.iter().map(value).collect(),
        Property::Map(entries) => Value::Object(entries.iter().map(entry).collect()),
        _ => Value::Null,
    }
}
