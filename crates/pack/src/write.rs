use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::Diagnostic;

use crate::container::{self, Kind};
use crate::wire::{Result, Writer};
use crate::{Model, Pack, Page, check};

impl Pack {
    /// The file. It depends on the contents alone: not on the order in which they were added, nor on which
    /// equal pages share an `Arc`.
    ///
    /// # Errors
    /// If an asset does not suit its pages, a page is empty, or a material or program that is named is missing.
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
    pages: Vec<&'a Page>,
    /// So that a page that many assets share is looked at once.
    by_address: BTreeMap<*const Page, u32>,
    by_checksum: BTreeMap<u32, Vec<u32>>,
}

impl<'a> File<'a> {
    fn add(&mut self, kind: Kind, put: impl FnOnce(&mut Writer) -> &mut Writer) -> Result<()> {
        let mut out = Writer::default();
        put(&mut out);
        self.sections.push((kind, out.finish()?));
        Ok(())
    }

    /// A page's number. The page is written just before the first section that needs it.
    fn page(&mut self, page: &'a Arc<Page>) -> Result<u32> {
        if let Some(&number) = self.by_address.get(&Arc::as_ptr(page)) {
            return Ok(number);
        }
        let alike = self.by_checksum.entry(crc32fast::hash(page.image.bytes())).or_default();
        let equal = alike.iter().copied().find(|&number| *self.pages[number as usize] == **page);
        let number = equal.unwrap_or(self.pages.len() as u32);
        if equal.is_none() {
            check::page(page)?;
            alike.push(number);
            self.pages.push(page);
            self.add(Kind::PAGE, |out| out.put(&**page))?;
        }
        self.by_address.insert(Arc::as_ptr(page), number);
        Ok(number)
    }
}
