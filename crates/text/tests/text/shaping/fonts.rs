//! Makes variants of DejaVu Sans by replacing its tables.

use std::collections::BTreeMap;

use sprigg_text::{Font, FontCollection};

pub(super) const DEJAVU_BYTES: &[u8] = include_bytes!("../../../fonts/DejaVuSans.ttf");

#[derive(Clone)]
pub(super) struct Variant(pub(super) BTreeMap<[u8; 4], Vec<u8>>);

pub(super) fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

impl Variant {
    pub(super) fn new() -> Self {
        let number = |bytes: &[u8]| u32::from_be_bytes(bytes.try_into().unwrap()) as usize;
        let records = DEJAVU_BYTES[12..].chunks(16).take(DEJAVU_BYTES[5].into());
        let tables = records.map(|it| (&it[..4], &DEJAVU_BYTES[number(&it[8..12])..][..number(&it[12..])]));
        Self(tables.map(|(tag, table)| (tag.try_into().unwrap(), table.to_vec())).collect())
    }

    pub(super) fn without(mut self, tag: &str) -> Self {
        self.0.remove(tag.as_bytes()).unwrap();
        self
    }

    pub(super) fn set(mut self, tag: &str, offset: usize, value: u16) -> Self {
        self.0.get_mut(tag.as_bytes()).unwrap()[offset..][..2].copy_from_slice(&value.to_be_bytes());
        self
    }

    pub(super) fn family(self, family: &str) -> Self {
        self.families(family, family)
    }

    /// Sets the family of four styles, and the wider family that it is part of.
    pub(super) fn families(mut self, narrow: &str, wide: &str) -> Self {
        let [narrow, wide] = [narrow, wide].map(|name| words(&name.encode_utf16().collect::<Vec<_>>()));
        let [first, second] = [narrow.len() as u16, wide.len() as u16];
        let header = words(&[0, 2, 30, 3, 1, 0x409, 1, first, 0, 3, 1, 0x409, 16, second, first]);
        self.0.insert(*b"name", [header, narrow, wide].concat());
        self
    }

    pub(super) fn weight(self, weight: u16) -> Self {
        self.set("OS/2", 4, weight)
    }

    pub(super) fn italic(self) -> Self {
        self.set("OS/2", 62, 1)
    }

    pub(super) fn bold(self) -> Self {
        self.set("OS/2", 62, 1 << 5)
    }

    /// Keeps only some characters.
    pub(super) fn covering(self, characters: &str) -> Self {
        let id = |it: char| super::plain(&it.to_string()).glyphs()[0].id.0;
        self.mapping(characters.chars().map(|it| (it, id(it))))
    }

    pub(super) fn mapping(mut self, glyphs: impl IntoIterator<Item = (char, u32)>) -> Self {
        let glyphs = BTreeMap::from_iter(glyphs);
        let count = glyphs.len() as u32;
        let groups = glyphs.into_iter().flat_map(|(character, id)| [character.into(), character.into(), id]);
        let subtable =
            [12 << 16, 16 + 12 * count, 0, count].into_iter().chain(groups).flat_map(u32::to_be_bytes);
        self.0.insert(*b"cmap", words(&[0, 1, 3, 10, 0, 12]).into_iter().chain(subtable).collect());
        self
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        self.bytes_at(0)
    }

    fn bytes_at(&self, start: usize) -> Vec<u8> {
        let (mut header, mut body) = (words(&[1, 0, self.0.len() as u16, 0, 0, 0]), Vec::new());
        for (tag, table) in &self.0 {
            let offset = start + 12 + 16 * self.0.len() + body.len();
            header.extend(
                [*tag, [0; 4], (offset as u32).to_be_bytes(), (table.len() as u32).to_be_bytes()].concat(),
            );
            body.extend_from_slice(table);
            body.resize(body.len().next_multiple_of(4), 0);
        }
        [header, body].concat()
    }
}

/// A `.ttc` file.
pub(super) fn bundle(faces: &[Variant]) -> Vec<u8> {
    let mut file = [&b"ttcf"[..], &words(&[1, 0, 0, faces.len() as u16]), &vec![0; 4 * faces.len()]].concat();
    for (index, face) in faces.iter().enumerate() {
        let start = file.len();
        file[12 + 4 * index..][..4].copy_from_slice(&(start as u32).to_be_bytes());
        file.extend(face.bytes_at(start));
    }
    file
}

pub(super) fn font_of(faces: &[Variant]) -> Font {
    faces
        .iter()
        .fold(FontCollection::builder(), |all, face| all.bytes(face.bytes(), 0))
        .build()
        .unwrap()
        .into()
}
