use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_material::Sampling;
use sprigg_sheet::Sheet;
use sprigg_source::{LimitExceeded, Limits};
use sprigg_tilemap::Tileset;

use crate::container::{self, Kind, Section};
use crate::wire::{Reader, Result, Take, invalid};
use crate::{Asset, Model, Pack, Page, check};

impl Pack {
    /// Reads a whole file, which diagnostics call `name`.
    ///
    /// Every checksum is compared before any record is read. Memory is taken only in proportion to the
    /// bytes that are there, and within `limits`.
    ///
    /// # Errors
    /// With the first problem found. See [`codes`](crate::codes).
    pub fn from_bytes(name: &str, bytes: &[u8], limits: &Limits) -> std::result::Result<Self, Diagnostic> {
        read(bytes, limits).map_err(|problem| problem.in_file(name))
    }
}

fn read(bytes: &[u8], limits: &Limits) -> Result<Pack> {
    let mut file = File {
        input: Reader::new(limits),
        pack: Pack::default(),
        pages: Vec::new(),
        sampling: None,
        plain_bytes: 0,
    };
    for Section { kind, offset, body } in container::split(bytes)? {
        file.input.rest = body;
        file.section(kind).map_err(|problem| {
            let message = format!("in the {kind} section at byte {offset}: {}", problem.message());
            problem.with_message(message)
        })?;
    }
    let missing = || invalid(format!("there is no {} section", Kind::POLICY));
    let pack = Pack { sampling: file.sampling.ok_or_else(missing)?, ..file.pack };
    check::pack(&pack).map(|()| pack)
}

struct File<'a> {
    input: Reader<'a>,
    pack: Pack,
    pages: Vec<Arc<Page>>,
    sampling: Option<Sampling>,
    plain_bytes: u64,
}

impl File<'_> {
    fn section(&mut self, kind: Kind) -> Result<()> {
        let Self { input, pack, pages, sampling, plain_bytes } = self;
        match kind {
            Kind::POLICY if sampling.is_some() => return Err(invalid("there is an earlier one")),
            Kind::POLICY => *sampling = Some(input.take()?),
            Kind::PAGE => pages.push(Arc::new(input.take()?)),
            Kind::PROGRAM => insert(&mut pack.programs, input.take()?, input.take()?)?,
            Kind::MATERIAL => insert(&mut pack.materials, input.take()?, input.take()?)?,
            Kind::SHEET => insert(&mut pack.assets, input.take()?, asset::<Sheet>(input, pages)?)?,
            Kind::TILESET => insert(&mut pack.assets, input.take()?, asset::<Tileset>(input, pages)?)?,
            Kind::IMAGE => insert(&mut pack.images, input.take()?, page(input, pages)?)?,
            Kind::FILE => {
                let (path, length) = input.take()?;
                *plain_bytes = plain_bytes.saturating_add(length);
                let limit = input.limits.file_bytes;
                LimitExceeded::check(*plain_bytes, "bytes of plain files", "file_bytes", limit)?;
                insert(&mut pack.files, path, input.blob(length)?.into())?;
            }
            Kind::CONSUMED => _ = pack.consumed_images.insert(input.take()?),
            _ if kind.is_optional() => return Ok(()),
            _ => return Err(container::unsupported("this release of sprigg does not know that kind".into())),
        }
        if input.rest.is_empty() { Ok(()) } else { Err(invalid("the section goes on after its record")) }
    }
}

fn asset<T: Take + Into<Model>>(input: &mut Reader<'_>, pages: &[Arc<Page>]) -> Result<Asset> {
    let (material, pages) = (input.take()?, input.list_with(|input| page(input, pages))?);
    Ok(Asset { model: input.take::<T>()?.into(), pages, material })
}

fn page(input: &mut Reader<'_>, pages: &[Arc<Page>]) -> Result<Arc<Page>> {
    let number = input.take::<u32>()?;
    pages.get(number as usize).cloned().ok_or_else(|| invalid(format!("no earlier section is page {number}")))
}

fn insert<T>(map: &mut BTreeMap<String, T>, key: String, value: T) -> Result<()> {
    if map.contains_key(&key) {
        return Err(invalid(format!("an earlier section is also called {}", quote(&key))));
    }
    map.insert(key, value);
    Ok(())
}
