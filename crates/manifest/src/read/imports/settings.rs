use std::collections::BTreeMap;

use super::Entry;
use super::notes::property;
use crate::SettingsImport;
use crate::json::{Field, Read, every};

const WIDEST_BEVEL: u32 = 256;

pub(super) fn emitter(field: Field<'_>, entry: &mut Entry<'_>) -> Read<SettingsImport> {
    settings(field, entry, false)
}

pub(super) fn light(field: Field<'_>, entry: &mut Entry<'_>) -> Read<SettingsImport> {
    settings(field, entry, true)
}

fn settings(field: Field<'_>, entry: &mut Entry<'_>, has_picture: bool) -> Read<SettingsImport> {
    let mut read = SettingsImport::default();
    let members = field.pairs()?.map(|(key, value)| {
        let key = key.key()?;
        entry.import.options.insert(key.into(), value.site());
        match key {
            "description" => read.description = Some(value.owned_string()?),
            "picture" if has_picture => read.picture = Some(entry.file("picture", value)?),
            _ => _ = read.values.insert(key.into(), property(value)?),
        }
        Ok(())
    });
    every(members).map(|_| read)
}

pub(super) fn bevels(field: Field<'_>) -> Read<BTreeMap<String, u32>> {
    let members =
        field.pairs()?.map(|(key, value)| Ok((key.owned_string()?, value.integer(0..=WIDEST_BEVEL)?)));
    every(members).map(BTreeMap::from_iter)
}
