use std::collections::HashMap;
use std::io::{Cursor, Seek, Write};
use std::sync::Arc;

use sprigg_diagnostic::Diagnostic;
use sprigg_material::Mipmaps;

use crate::container::{Joiner, Kind, head};
use crate::records::MapExtras;
use crate::small::{Hints, lzma};
use crate::wire::{Result, Writer};
use crate::{FontModel, Model, Pack, Page, Share, ShareKind, check};

/// A bundle is closed once it has this many bytes.
const BUNDLE_BYTES: usize = 1 << 24;

/// What a pack is made to be good at. Either form draws the same pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackForm {
    /// Baking and loading quickly, from a disk.
    #[default]
    Fast,
    /// Being downloaded: about the size of the source images.
    Small,
}

impl Pack {
    /// The file. It depends on the contents alone: not on the order in which they were added, nor on which
    /// equal pages or font files share an `Arc`.
    ///
    /// # Errors
    /// If an asset does not suit its pages, a page is empty, an id is used twice, something that is named
    /// is missing, or something [deferred](crate::Deferred) cannot be read.
    pub fn to_bytes(&self) -> std::result::Result<Vec<u8>, Diagnostic> {
        let mut bytes = Cursor::new(Vec::new());
        self.write_to(&mut bytes, PackForm::Fast, &|_| None).map(|_| bytes.into_inner())
    }

    /// Writes the file to an empty `out`, holding one page or file at a time. Gives what each part takes.
    ///
    /// For the small form, `jpeg_of` is given the path of each of the [`images`](Self::images). With the feature
    /// `jpeg`, a file that it gives is stored in place of the pixels, if it decodes to exactly those.
    ///
    /// # Errors
    /// As for [`to_bytes`](Self::to_bytes), or if `out` fails. What was written is then of no use.
    pub fn write_to(
        &self,
        out: impl Write + Seek,
        form: PackForm,
        jpeg_of: &dyn Fn(&str) -> Option<Vec<u8>>,
    ) -> std::result::Result<Vec<Share>, Diagnostic> {
        check::pack(self)?;
        let paths: HashMap<_, _> = self.images.iter().map(|(path, page)| (Arc::as_ptr(page), path)).collect();
        let (shares, pages, font_files, bundle, bundled) = Default::default();
        let mut file = File {
            out: Joiner::new(out)?,
            form,
            has_mipmaps: self.sampling.mipmaps != Mipmaps::None,
            jpeg_of: &|page| jpeg_of(paths.get(&std::ptr::from_ref(page))?),
            shares,
            pages,
            font_files,
            bundle,
            bundled,
        };
        file.add(Kind::POLICY, "", |out| out.put(self.sampling))?;
        for program in &self.programs {
            file.add(Kind::PROGRAM, program.0, |out| out.put(program))?;
        }
        for material in &self.materials {
            file.add(Kind::MATERIAL, material.0, |out| out.put(material))?;
        }
        for (id, asset) in &self.assets {
            let pages = asset.pages.iter().map(|page| file.page(page, id)).collect::<Result<Vec<_>>>()?;
            let head = (id, &asset.material, pages);
            match &asset.model {
                Model::Sheet(sheet) => file.add(Kind::SHEET, id, |out| out.put((head, &**sheet))),
                Model::Tileset(tileset) => file.add(Kind::TILESET, id, |out| out.put((head, &**tileset))),
            }?;
        }
        for (id, font) in &self.fonts {
            match font {
                FontModel::Outline(font) => {
                    let faces = font.faces.iter().map(|it| Ok((file.font_file(&it.file, id)?, it.index)));
                    let faces = faces.collect::<Result<Vec<_>>>()?;
                    file.add(Kind::OUTLINE_FONT, id, |out| out.put((id, faces, font.last_resort)))
                }
                FontModel::Bitmap(font) => file.add(Kind::BITMAP_FONT, id, |out| out.put((id, font))),
            }?;
        }
        let mut earlier = None;
        for (id, asset) in &self.maps {
            file.add(Kind::MAP, id, |out| out.put((id, &asset.tilesets, &*asset.map)))?;
            if let Some(extras) = MapExtras::of(&asset.map, earlier.replace((id, &asset.map))) {
                file.add(Kind::MAP_EXTRAS, id, |out| out.put((id, extras)))?;
            }
        }
        for (id, world) in &self.worlds {
            file.add(Kind::WORLD, id, |out| out.put((id, &**world)))?;
        }
        for (id, it) in &self.settings {
            let picture = it.picture.as_ref().map(|page| file.page(page, id)).transpose()?;
            file.add(Kind::SETTINGS, id, |out| out.put((id, it.kind, &*it.values)).put(picture))?;
        }
        for (path, page) in &self.images {
            let page = file.page(page, path)?;
            file.add(Kind::IMAGE, path, |out| out.put((path, page)))?;
        }
        for (path, bytes) in &self.files {
            let bytes = bytes.read()?;
            file.add(Kind::FILE, path, |out| out.put((path, bytes.len() as u64)).blob(&bytes))?;
        }
        for path in &self.consumed_images {
            file.add(Kind::CONSUMED, path, |out| out.put(path))?;
        }
        file.close_bundle()?;
        file.out.finish().map(|()| file.shares)
    }
}

struct File<'a, W> {
    out: Joiner<W>,
    form: PackForm,
    has_mipmaps: bool,
    jpeg_of: &'a dyn Fn(&Page) -> Option<Vec<u8>>,
    /// In the small form, the sections that wait to be compressed together, and which of the shares they are.
    bundle: Vec<u8>,
    bundled: Vec<usize>,
    /// One for each section, and for each member of a bundle.
    shares: Vec<Share>,
    pages: Shared<'a, Page>,
    font_files: Shared<'a, [u8]>,
}

impl<'a, W: Write + Seek> File<'a, W> {
    fn add(&mut self, kind: Kind, name: &str, put: impl FnOnce(&mut Writer) -> &mut Writer) -> Result<()> {
        let mut out = Writer::new(self.form);
        put(&mut out);
        let body = out.finish()?;
        let bytes = if self.form == PackForm::Small && kind != Kind::PAGE {
            self.bundle.extend(head(kind, body.len() as u64).iter().chain(&body));
            self.bundled.push(self.shares.len());
            body.len() as u64
        } else {
            self.out.add(kind, &body)?
        };
        let kind = match kind {
            Kind::PAGE => ShareKind::WholeImage,
            Kind::FONT_FILE | Kind::OUTLINE_FONT | Kind::BITMAP_FONT => ShareKind::Font,
            Kind::MAP | Kind::MAP_EXTRAS | Kind::WORLD => ShareKind::Map,
            Kind::FILE => ShareKind::PlainFile,
            _ => ShareKind::Definition,
        };
        self.shares.push(Share { kind, name: name.into(), other_users: 0, bytes });
        if self.bundle.len() < BUNDLE_BYTES { Ok(()) } else { self.close_bundle() }
    }

    /// Its members share its bytes in proportion to their own.
    fn close_bundle(&mut self) -> Result<()> {
        let (plain, members) = (std::mem::take(&mut self.bundle), std::mem::take(&mut self.bundled));
        if members.is_empty() {
            return Ok(());
        }
        let body = [&(plain.len() as u64).to_le_bytes(), &*lzma::compress(&plain, 1)].concat();
        let mut stored_left = self.out.add(Kind::BUNDLE, &body)?;
        let mut plain_left: u64 = members.iter().map(|&at| self.shares[at].bytes).sum();
        for at in members {
            let bytes = &mut self.shares[at].bytes;
            let part = (u128::from(*bytes) * u128::from(stored_left) / u128::from(plain_left.max(1))) as u64;
            (plain_left, stored_left, *bytes) = (plain_left - *bytes, stored_left - part, part);
        }
        Ok(())
    }

    /// A page's number. The page is written just before the first section that needs it.
    fn page(&mut self, page: &'a Page, user: &str) -> Result<u32> {
        if let Some(known) = self.pages.at_address(page) {
            return Ok(self.use_again(known));
        }
        check::page(page.size(), page.atlas.as_ref())?;
        check::light_maps(page)?;
        let [normals, glow] =
            page.light_maps.each_ref().map(|map| map.as_ref().map(|map| self.page(map, user)).transpose());
        let (maps, image) = ([normals?, glow?], page.read()?);
        let is_equal = |other: &Page| {
            Ok(other.atlas == page.atlas && other.light_maps == page.light_maps && other.read()? == image)
        };
        let section = self.shares.len();
        let place = self.pages.add(page, image.bytes(), section, is_equal)?;
        if place.section != section {
            return Ok(self.use_again(place));
        }
        let original = (self.form == PackForm::Small).then(|| (self.jpeg_of)(page)).flatten();
        // With no mipmaps, a clear pixel of an atlas mixes only with its neighbours.
        let hints = Hints {
            has_loose_spread: page.atlas.is_some() && !self.has_mipmaps,
            original: original.as_deref(),
        };
        self.add(Kind::PAGE, user, |out| out.put((image.size(), &page.atlas)).pixels(&image, hints))?;
        if page.atlas.is_some() {
            self.shares[section].kind = ShareKind::AtlasPage;
        }
        if maps != [None; 2] {
            self.add(Kind::LIGHT_MAPS, user, |out| out.put((place.number, maps)))?;
        }
        Ok(place.number)
    }

    /// Likewise for the file of an outline font.
    fn font_file(&mut self, bytes: &'a [u8], user: &str) -> Result<u32> {
        if let Some(known) = self.font_files.at_address(bytes) {
            return Ok(self.use_again(known));
        }
        let section = self.shares.len();
        let place = self.font_files.add(bytes, bytes, section, |other| Ok(other == bytes))?;
        if place.section != section {
            return Ok(self.use_again(place));
        }
        self.add(Kind::FONT_FILE, user, |out| out.put(bytes.len() as u64).blob(bytes))?;
        Ok(place.number)
    }

    fn use_again(&mut self, place: Place) -> u32 {
        self.shares[place.section].other_users += 1;
        place.number
    }
}

/// Numbers values that several sections may name, giving equal ones the same.
struct Shared<'a, T: ?Sized> {
    count: u32,
    /// So that a value that many sections share is looked at once.
    by_address: HashMap<*const T, Place>,
    by_checksum: HashMap<u32, Vec<(&'a T, Place)>>,
}

#[derive(Clone, Copy)]
struct Place {
    number: u32,
    section: usize,
}

impl<T: ?Sized> Default for Shared<'_, T> {
    fn default() -> Self {
        Self { count: 0, by_address: HashMap::new(), by_checksum: HashMap::new() }
    }
}

impl<'a, T: ?Sized> Shared<'a, T> {
    fn at_address(&self, value: *const T) -> Option<Place> {
        self.by_address.get(&value).copied()
    }

    /// The place of an equal value, or else a new one in `section`. Equal values have equal `bytes`.
    fn add(
        &mut self,
        value: &'a T,
        bytes: &[u8],
        section: usize,
        is_equal: impl Fn(&T) -> Result<bool>,
    ) -> Result<Place> {
        let alike = self.by_checksum.entry(crc32fast::hash(bytes)).or_default();
        let equal =
            alike.iter().find_map(|&(other, at)| is_equal(other).map(|it| it.then_some(at)).transpose());
        let place = equal.transpose()?.unwrap_or_else(|| {
            let place = Place { number: self.count, section };
            alike.push((value, place));
            self.count += 1;
            place
        });
        self.by_address.insert(value, place);
        Ok(place)
    }
}
