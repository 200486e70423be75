//! User data: text, a colour and typed properties.

use std::collections::BTreeMap;
use std::fmt::Write;

use sprigg_sheet::{Property, UserData};

use super::bytes::{Bytes, Parsed};

type Map = BTreeMap<String, Property>;

/// Each level takes stack.
const DEEPEST: usize = 128;
/// In one file. A value can take a hundred times the memory that it took there.
const MOST_VALUES: usize = 1 << 18;

/// The text and the colour, and the properties unread, since most owners have no use for them.
pub(crate) fn read(mut bytes: Bytes<'_>) -> Parsed<(UserData, Option<Bytes<'_>>)> {
    let (flags, mut data) = (bytes.u32()?, UserData::default());
    data.text = (flags & 1 != 0).then(|| bytes.string()).transpose()?;
    data.color = (flags & 2 != 0).then(|| bytes.array::<4>()).transpose()?.map(Into::into);
    Ok((data, (flags & 4 != 0).then_some(bytes)))
}

/// Reads one file's properties.
#[derive(Default)]
pub(crate) struct Properties {
    extensions: BTreeMap<u32, String>,
    values: usize,
}

impl Properties {
    pub(crate) fn learn_extensions(&mut self, mut bytes: Bytes<'_>) -> Parsed<()> {
        let count = bytes.u32()?;
        bytes.skip(8)?;
        for _ in 0..count {
            let id = bytes.u32()?;
            bytes.skip(8)?;
            self.extensions.insert(id, bytes.string()?);
        }
        Ok(())
    }

    /// The artist's own go straight into `map`, and an extension's into a map under its name.
    pub(crate) fn read(&mut self, mut bytes: Bytes<'_>, map: &mut Map) -> Parsed<()> {
        bytes.skip(4)?;
        for _ in 0..bytes.u32()? {
            match bytes.u32()? {
                0 => self.fill(&mut bytes, 0, map)?,
                id => {
                    let name = self.extensions.get(&id).cloned().unwrap_or_else(|| format!("extension-{id}"));
                    self.count(&bytes, 1 + name.len() / 32)?;
                    let mut inner = Map::new();
                    self.fill(&mut bytes, 1, &mut inner)?;
                    map.entry(name).or_insert(Property::Map(inner));
                }
            }
        }
        Ok(())
    }

    fn count(&mut self, place: &Bytes<'_>, values: usize) -> Parsed<()> {
        self.values = self.values.saturating_add(values);
        if self.values > MOST_VALUES {
            return Err(place.broken(format_args!("the file has over {MOST_VALUES} properties")));
        }
        Ok(())
    }

    fn fill(&mut self, bytes: &mut Bytes<'_>, depth: usize, map: &mut Map) -> Parsed<()> {
        for _ in 0..bytes.u32()? {
            let (name, kind) = (bytes.string()?, bytes.u16()?);
            map.insert(name, self.value(bytes, kind, depth)?);
        }
        Ok(())
    }

    fn value(&mut self, bytes: &mut Bytes<'_>, kind: u16, depth: usize) -> Parsed<Property> {
        self.count(bytes, 1)?;
        if depth > DEEPEST {
            return Err(bytes.broken(format_args!("properties are nested over {DEEPEST} deep")));
        }
        match kind {
            0x11 => {
                let (count, shared_kind, mut list) = (bytes.u32()?, bytes.u16()?, Vec::new());
                for _ in 0..count {
                    let kind = if shared_kind == 0 { bytes.u16()? } else { shared_kind };
                    list.push(self.value(bytes, kind, depth + 1)?);
                }
                Ok(Property::List(list))
            }
            0x12 => {
                let mut map = Map::new();
                self.fill(bytes, depth + 1, &mut map).map(|()| Property::Map(map))
            }
            _ => leaf(bytes, kind),
        }
    }
}

fn leaf(bytes: &mut Bytes<'_>, kind: u16) -> Parsed<Property> {
    Ok(match kind {
        0x01 => Property::Bool(bytes.u8()? != 0),
        0x02 => Property::Integer(bytes.i8()?.into()),
        0x03 => Property::Integer(bytes.u8()?.into()),
        0x04 => Property::Integer(bytes.i16()?.into()),
        0x05 => Property::Integer(bytes.u16()?.into()),
        0x06 => Property::Integer(bytes.i32()?.into()),
        0x07 => Property::Integer(bytes.u32()?.into()),
        0x08 => Property::Integer(bytes.i64()?.into()),
        0x09 => Property::Integer(bytes.u64()?.into()),
        0x0a => Property::Float(f64::from(bytes.i32()?) / 65536.0),
        0x0b => Property::Float(bytes.f32()?.into()),
        0x0c => Property::Float(bytes.f64()?),
        0x0d => Property::String(bytes.string()?),
        0x0e => fields(bytes, &["x", "y"])?,
        0x0f => fields(bytes, &["width", "height"])?,
        0x10 => fields(bytes, &["x", "y", "width", "height"])?,
        0x13 => Property::String(uuid(bytes.array()?)),
        _ => return Err(bytes.broken(format_args!("property type {kind} is unknown"))),
    })
}

fn fields(bytes: &mut Bytes<'_>, names: &[&str]) -> Parsed<Property> {
    let fields = names.iter().map(|&name| Ok((name.into(), Property::Integer(bytes.i32()?.into()))));
    fields.collect::<Parsed<_>>().map(Property::Map)
}

fn uuid(bytes: [u8; 16]) -> String {
    bytes.iter().enumerate().fold(String::new(), |mut text, (at, byte)| {
        let _ = write!(text, "{}{byte:02x}", if [4, 6, 8, 10].contains(&at) { "-" } else { "" });
        text
    })
}
