//! Emitters and lights, with every value that they end up with.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use sprigg::diagnostic::Report;
use sprigg::manifest::Batch;
use sprigg::pack::{PackedSettings, SettingsKind};
use sprigg::sheet::Property;
use sprigg::source::{Directory, Source};

use super::item::{Details, Item};

#[derive(Serialize)]
pub(super) struct SettingsDetails {
    values: BTreeMap<String, Value>,
    /// The size of the picture that a light shines through.
    picture: Option<[u32; 2]>,
}

impl SettingsDetails {
    pub(super) fn summary(&self, keys: [&str; 3]) -> String {
        keys.map(|key| format!("{key} {}", self.values.get(key).map(shown).unwrap_or_default())).join(", ")
    }

    pub(super) fn facts(&self) -> impl Iterator<Item = (&str, Option<String>)> {
        let values = self
            .values
            .iter()
            .map(|(key, value)| (key.as_str(), Some(shown(value)).filter(|it| !it.is_empty())));
        values.chain([("picture", self.picture.map(|[width, height]| format!("{width} x {height}")))])
    }
}

fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn json(property: &Property) -> Value {
    match property {
        Property::Bool(it) => (*it).into(),
        Property::Integer(it) => (*it as i64).into(),
        Property::Float(it) => (*it).into(),
        Property::String(it) => it.as_str().into(),
        Property::List(all) => all.iter().map(json).collect(),
        Property::Map(all) => all.iter().map(|(key, it)| (key, json(it))).collect(),
        _ => Value::Null,
    }
}

pub(super) fn describe(settings: &PackedSettings) -> Details {
    let values = settings.values.iter().map(|(key, value)| (key.clone(), json(value))).collect();
    let details = SettingsDetails {
        values,
        picture: settings.picture.as_ref().map(|page| super::drawable::pair(page.size())),
    };
    if settings.kind == SettingsKind::Light { Details::Light(details) } else { Details::Emitter(details) }
}

pub(super) fn entries(batch: &Batch, source: &Directory, report: &mut Report) -> Vec<Item> {
    let loader = crate::limits::loader(source.clone());
    let items = loader.read_settings(batch).filter_map(|(entry, read)| {
        let read = read.map_err(|problems| report.extend(problems)).ok()?;
        let (document, description) = (source.display(entry.document), entry.written.description.clone());
        Some(Item { id: Some(read.id), document, description, details: describe(&read.settings) })
    });
    items.collect()
}
