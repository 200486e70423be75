use std::collections::HashMap;

use sprigg_diagnostic::Diagnostic;

use crate::container::{self, Kind};
use crate::wire::{Result, Writer};
use crate::{FontModel, Model, Pack, Page, check};

impl Pack {
    /// The file. It depends on the contents alone: not on the order in which they were added, nor on which
    /// equal pages or font files share an `Arc`.
    ///
    /// # Errors
    /// If an asset does not suit its pages, a page is empty, an id is used twice, or something that is named
    /// is missing.
    pub fn to_bytes(&self) -> std::result::Result<Vec<u8>, Diagnostic> {
        check::pack(self)?;
        let mut file = File::default();
        file.add(Kind::POLICY, |out| out.put(self.sampling))?;
        for program in &self.programs {
            file.add(Kind::PROGRAM, |out| out.put(program))?;
        }
        for material in &self.materials {
            file.add(Kind::MATERIAL, |out| out.put(material))?;
        }
        for (id, asset) in &self.assets {
            let pages = asset.pages.iter().map(|page| file.page(page)).collect::<Result<Vec<_>>>()?;
            let head = (id, &asset.material, pages);
            match &asset.model {
                Model::Sheet(sheet) => file.add(Kind::SHEET, |out| out.put((head, &**sheet))),
                Model::Tileset(tileset) => file.add(Kind::TILESET, |out| out.put((head, &**tileset))),
            }?;
        }
        for (id, font) in &self.fonts {
            match font {
                FontModel::Outline(font) => {
                    let faces = font.faces.iter().map(|face| Ok((file.font_file(&face.file)?, face.index)));
                    let faces = faces.collect::<Result<Vec<_>>>()?;
                    file.add(Kind::OUTLINE_FONT, |out| out.put((id, faces, font.last_resort)))
                }
                FontModel::Bitmap(font) => file.add(Kind::BITMAP_FONT, |out| out.put((id, font))),
            }?;
        }
        for (id, asset) in &self.maps {
            file.add(Kind::MAP, |out| out.put((id, &asset.tilesets, &*asset.map)))?;
        }
        for (path, page) in &self.images {
            let page = file.page(page)?;
            file.add(Kind::IMAGE, |out| out.put((path, page)))?;
        }
        for (path, bytes) in &self.files {
            file.add(Kind::FILE, |out| out.put((path, bytes.len() as u64)).blob(bytes))?;
        }
        for path in &self.consumed_images {
            file.add(Kind::CONSUMED, |out| out.put(path))?;
        }
        Ok(container::join(&file.sections))
    }
}

#[derive(Default)]
struct File<'a> {
    sections: Vec<(Kind, Vec<u8>)>,
    pages: Shared<'a, Page>,
    font_files: Shared<'a, [u8]>,
}

impl<'a> File<'a> {
    fn add(&mut self, kind: Kind, put: impl FnOnce(&mut Writer) -> &mut Writer) -> Result<()> {
        let mut out = Writer::default();
        put(&mut out);
        self.sections.push((kind, out.finish()?));
        Ok(())
    }

    /// A page's number. The page is written just before the first section that needs it.
    fn page(&mut self, page: &'a Page) -> Result<u32> {
        let (number, is_new) = self.pages.number(page, page.image.bytes());
        if is_new {
            check::page(page)?;
            self.add(Kind::PAGE, |out| out.put(page))?;
        }
        Ok(number)
    }

    /// Likewise for the file of an outline font.
    fn font_file(&mut self, bytes: &'a [u8]) -> Result<u32> {
        let (number, is_new) = self.font_files.number(bytes, bytes);
        if is_new {
            self.add(Kind::FONT_FILE, |out| out.put(bytes.len() as u64).blob(bytes))?;
        }
        Ok(number)
    }
}

/// Numbers values that several sections may name, giving equal ones the same.
struct Shared<'a, T: ?Sized> {
    values: Vec<&'a T>,
    /// So that a value that many sections share is looked at once.
    by_address: HashMap<*const T, u32>,
    by_checksum: HashMap<u32, Vec<u32>>,
}

impl<T: ?Sized> Default for Shared<'_, T> {
    fn default() -> Self {
        Self { values: Vec::new(), by_address: HashMap::new(), by_checksum: HashMap::new() }
    }
}

impl<'a, T: PartialEq + ?Sized> Shared<'a, T> {
    /// Its number, and whether that is new. Equal values have equal `bytes`.
    fn number(&mut self, value: &'a T, bytes: &[u8]) -> (u32, bool) {
        let next = self.values.len() as u32;
        let number = *self.by_address.entry(value).or_insert_with(|| {
            let alike = self.by_checksum.entry(crc32fast::hash(bytes)).or_default();
            alike.iter().copied().find(|&number| self.values[number as usize] == value).unwrap_or_else(|| {
                alike.push(next);
                self.values.push(value);
                next
            })
        });
        (number, number == next)
    }
}
