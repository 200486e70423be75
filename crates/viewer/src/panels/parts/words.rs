//! Objects and custom properties, as text.

use egui::Ui;
use sprigg::tilemap::{Object, Properties, Property};

use crate::widgets::facts;

/// `door (Exit)`, or the kind of shape if the author gave it neither name nor class.
pub(crate) fn object_title(object: &Object) -> String {
    match (object.name.as_str(), object.class.as_str()) {
        ("", "") => object.shape.name().into(),
        (word, "") | ("", word) => word.into(),
        (name, class) => format!("{name} ({class})"),
    }
}

pub(crate) fn properties(ui: &mut Ui, properties: &Properties) {
    facts(ui, properties.iter().map(|(name, value)| (name.as_str(), written(value))));
}

fn written(value: &Property) -> String {
    match value {
        Property::Bool(value) => value.to_string(),
        Property::Integer(value) => value.to_string(),
        Property::Float(value) => value.to_string(),
        Property::String(text) => format!("“{text}”"),
        Property::File(path) => path.clone(),
        Property::Color(color) => {
            format!("#{:08x}", u32::from_be_bytes([color.r, color.g, color.b, color.a]))
        }
        Property::Null => "nothing".into(),
        Property::Object(0) => "no object".into(),
        Property::Object(id) => format!("object {id}"),
        Property::List(values) => format!("[{}]", values.iter().map(written).collect::<Vec<_>>().join(", ")),
        Property::Map(members) => {
            let members: Vec<_> =
                members.iter().map(|(name, value)| format!("{name}: {}", written(value))).collect();
            format!("{{{}}}", members.join(", "))
        }
        other => format!("{other:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_properties_read_on_one_line() {
        let loot = Property::List(vec![Property::String("key".into()), Property::Integer(3)]);
        let members = [
            ("glow", Property::Color([255, 0, 16, 128].into())),
            ("loot", loot),
            ("next", Property::Object(7)),
        ];
        let chest = Property::Map(members.map(|(name, value)| (name.to_owned(), value)).into());
        assert_eq!(written(&chest), "{glow: #ff001080, loot: [“key”, 3], next: object 7}");
    }
}
