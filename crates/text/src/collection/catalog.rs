//! Finds a family among the fonts in some directories.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use read_fonts::model::name::Names;
use read_fonts::tables::head::MacStyle;
use read_fonts::tables::os2::{Os2, SelectionFlags};
use read_fonts::types::{NameId, Tag};
use read_fonts::{CollectionRef, FontData, FontRead, TableDirectory, TableProvider};

use super::Face;
use super::builder::load;
use super::face::name;
use crate::discovery::{find_font_files, is_named, system_font_directories};

const AUTOMATIC: [&str; 6] =
    ["Arial", "Segoe UI", "Helvetica", "Noto Sans", "DejaVu Sans", "Liberation Sans"];

/// Holds a list of 255 tables, or of 1,000 faces.
const HEADER_BYTES: u32 = 4096;
const MAX_TABLE_BYTES: u32 = 1 << 20;

/// Where to look. `None` stands for the usual directories.
#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    pub(super) application: Option<Vec<PathBuf>>,
    pub(super) system: Option<Vec<PathBuf>>,
    pub(super) automatic: bool,
}

/// The application's and the system's faces, each listed when it is first needed.
pub(super) struct Catalogs<'a> {
    search: &'a Search,
    application: OnceCell<Vec<Entry>>,
    system: OnceCell<Vec<Entry>>,
}

impl<'a> Catalogs<'a> {
    pub(super) const fn new(search: &'a Search) -> Self {
        Self { search, application: OnceCell::new(), system: OnceCell::new() }
    }

    pub(super) fn named(&self, name: &str) -> Option<Face> {
        self.choose(name).map(|(_, face)| face)
    }

    pub(super) fn system_family(&self, family: &str) -> Option<Face> {
        best(self.system(), |entry| entry.is_of(family)).map(|(_, face)| face)
    }

    pub(super) fn automatic(&self) -> impl Iterator<Item = Face> {
        let chosen = AUTOMATIC.iter().filter(|_| self.search.automatic).filter_map(|name| self.choose(name));
        chosen.filter(|(entry, _)| !entry.heavy).map(|(_, face)| face)
    }

    fn choose(&self, name: &str) -> Option<(&Entry, Face)> {
        best(self.application(), |entry| entry.is_of(name) || is_named(&entry.path, name))
            .or_else(|| best(self.system(), |entry| entry.is_of(name)))
    }

    fn application(&self) -> &[Entry] {
        let directories = || self.search.application.clone().unwrap_or_else(|| vec!["assets".into()]);
        self.application.get_or_init(|| list(directories()))
    }

    fn system(&self) -> &[Entry] {
        self.system.get_or_init(|| list(self.search.system.clone().unwrap_or_else(system_font_directories)))
    }
}

/// One face of a file. The fields' order is the order of preference.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    heavy: bool,
    slanted: bool,
    distance_from_regular: u16,
    path: PathBuf,
    index: u32,
    families: [Option<String>; 2],
}

impl Entry {
    fn is_of(&self, family: &str) -> bool {
        self.families.iter().flatten().any(|name| name.eq_ignore_ascii_case(family))
    }

    fn read(file: &File, path: &Path, index: u32, offset: u32) -> Option<Self> {
        let tables = &Tables::read(file, offset)?;
        let (os2, names) = (tables.os2().ok(), Names::from_sfnt(&tables));
        let style = tables.head().ok()?.mac_style();
        let flags = os2.as_ref().map_or(SelectionFlags::empty(), Os2::fs_selection);
        let bold = style.contains(MacStyle::BOLD) || flags.contains(SelectionFlags::BOLD);
        let weight = os2.as_ref().map_or(if bold { 700 } else { 400 }, Os2::us_weight_class);
        // Arial Narrow calls its wider family Arial, but is not what anyone means by that.
        let usual_width = os2.is_none_or(|os2| os2.us_width_class() == 5);
        let wider_family = name(names, NameId::TYPOGRAPHIC_FAMILY_NAME).filter(|_| usual_width);
        Some(Self {
            heavy: bold || weight > 500,
            slanted: style.contains(MacStyle::ITALIC)
                || flags.intersects(SelectionFlags::ITALIC | SelectionFlags::OBLIQUE),
            distance_from_regular: weight.abs_diff(400),
            path: path.into(),
            index,
            families: [name(names, NameId::FAMILY_NAME), wider_family],
        })
    }
}

/// The first wanted face that loads.
fn best(entries: &[Entry], wanted: impl Fn(&Entry) -> bool) -> Option<(&Entry, Face)> {
    let mut wanted = entries.iter().filter(|entry| wanted(entry));
    wanted.find_map(|entry| Some((entry, load(&entry.path, entry.index).ok()??)))
}

fn list(directories: Vec<PathBuf>) -> Vec<Entry> {
    let mut entries = Vec::new();
    for path in find_font_files(directories) {
        let Ok(file) = File::open(&path) else { continue };
        let faces = (0..).zip(face_offsets(&file).unwrap_or_default());
        entries.extend(faces.filter_map(|(index, offset)| Entry::read(&file, &path, index, offset)));
    }
    entries.sort();
    entries
}

fn face_offsets(file: &File) -> Option<Vec<u32>> {
    let header = read_at(file, 0, HEADER_BYTES)?;
    let Ok(collection) = CollectionRef::new(&header) else { return Some(vec![0]) };
    let offsets = header.get(12..)?.as_chunks().0.iter().take(collection.len() as usize);
    Some(offsets.map(|&bytes| u32::from_be_bytes(bytes)).collect())
}

/// The few tables that describe a face. A system's fonts can fill a gigabyte, so no more is read.
struct Tables(Vec<(Tag, Vec<u8>)>);

impl Tables {
    const WANTED: [Tag; 3] = [Tag::new(b"name"), Tag::new(b"OS/2"), Tag::new(b"head")];

    fn read(file: &File, offset: u32) -> Option<Self> {
        let header = read_at(file, offset, HEADER_BYTES)?;
        let records = TableDirectory::read(FontData::new(&header)).ok()?.table_records();
        let tables = Self::WANTED.into_iter().filter_map(|tag| {
            let record = records.iter().find(|record| record.tag() == tag)?;
            Some((tag, read_at(file, record.offset(), record.length().min(MAX_TABLE_BYTES))?))
        });
        Some(Self(tables.collect()))
    }
}

impl<'a> TableProvider<'a> for &'a Tables {
    fn data_for_tag(&self, tag: Tag) -> Option<FontData<'a>> {
        self.0.iter().find(|table| table.0 == tag).map(|table| FontData::new(&table.1))
    }
}

fn read_at(mut file: &File, offset: u32, most: u32) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most as usize);
    file.seek(SeekFrom::Start(offset.into())).ok()?;
    file.take(most.into()).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
