//! Custom properties.

use sprigg_diagnostic::quote;
use sprigg_tilemap::{Properties, Property};

use super::syntax::Element;
use super::{Job, values};

/// The properties of `owner`. A later one replaces an earlier of its name.
pub(super) fn read(job: &mut Job<'_>, owner: &Element) -> Properties {
    let named = |property: &Element| (property.string("name").into(), value(job, property));
    owner.listed("properties", "property").map(named).collect()
}

fn value(job: &mut Job<'_>, property: &Element) -> Property {
    // Text of several lines is the element's content.
    let text = property.get("value").or(property.content.as_ref()).map_or("", |scalar| &scalar.value);
    let (kind, word) = (property.string("type"), text.trim());
    let digits = if word.is_empty() { "0" } else { word };
    let value = match kind {
        "" | "string" => Some(Property::String(text.into())),
        "file" => Some(Property::File(text.into())),
        "int" => values::whole(digits).map(Property::Integer),
        "float" => values::number(digits).map(Property::Float),
        "bool" => values::boolean(digits).map(Property::Bool),
        "object" => values::whole(digits).map(Property::Object),
        "color" if word.is_empty() => Some(Property::Color([0; 4].into())),
        "color" => values::color(word).map(Property::Color),
        "class" => Some(Property::Map(read(job, property))),
        "list" => Some(Property::List(property.all("item").map(|item| value(job, item)).collect())),
        _ => None,
    };
    value.unwrap_or_else(|| {
        let message =
            format!("{} cannot be read as type {}, so it is kept as text", quote(text), quote(kind));
        job.warn(property.place_of("value"), message, "set the property again in Tiled");
        Property::String(text.into())
    })
}
