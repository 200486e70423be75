use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::PixelSize;
use sprigg_material::Sampling;
use sprigg_sheet::Sheet;
use sprigg_source::{LimitExceeded, Limits};
use sprigg_tilemap::{Map, Tileset};

use crate::container::{self, Kind, Section};
use crate::wire::{Reader, Result, Take, invalid};
use crate::{FontFace, FontModel, Model, OutlineFont, Pack, PackedAsset, PackedMap, Page, check};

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
        font_files: Vec::new(),
        sampling: None,
        font_bytes: 0,
        plain_bytes: 0,
    };
    let sections = container::split(bytes)?;
    check_pages(&sections, limits)?;
    for Section { kind, offset, body } in sections {
        file.input.rest = body;
        file.section(kind).map_err(|problem| {
            let message = format!("in the {kind} section at byte {offset}: {}", problem.message());
            problem.with_message(message)
        })?;
    }
    let missing = || invalid(format!("there is no {} section", Kind::POLICY));
    let mut pack = Pack { sampling: file.sampling.ok_or_else(missing)?, ..file.pack };
    for (id, asset) in &mut pack.maps {
        let tilesets = asset.tilesets.iter().map(|name| check::tileset(&pack.assets, id, name).cloned());
        Arc::make_mut(&mut asset.map).tilesets = tilesets.collect::<Result<_>>()?;
    }
    check::pack(&pack).map(|()| pack)
}

/// Refuses pages that are too large together before any is unpacked. Each one's own faults are found later.
fn check_pages(sections: &[Section<'_>], limits: &Limits) -> Result<()> {
    let (mut input, mut pixels) = (Reader::new(limits), 0_u64);
    for section in sections.iter().filter(|section| section.kind == Kind::PAGE) {
        input.rest = section.body;
        let size =
            input.take::<PixelSize>().ok().filter(|it| limits.check_image(it.width, it.height).is_ok());
        pixels = pixels.saturating_add(size.map_or(0, PixelSize::area));
    }
    Ok(LimitExceeded::check(pixels, "pixels in one load", "total_pixels", limits.total_pixels)?)
}

struct File<'a> {
    input: Reader<'a>,
    pack: Pack,
    pages: Vec<Arc<Page>>,
    font_files: Vec<Arc<[u8]>>,
    sampling: Option<Sampling>,
    font_bytes: u64,
    plain_bytes: u64,
}

impl File<'_> {
    fn section(&mut self, kind: Kind) -> Result<()> {
        let Self { input, pack, pages, font_files, sampling, font_bytes, plain_bytes } = self;
        match kind {
            Kind::POLICY if sampling.is_some() => return Err(invalid("there is an earlier one")),
            Kind::POLICY => *sampling = Some(input.take()?),
            Kind::PAGE => pages.push(Arc::new(input.take()?)),
            Kind::PROGRAM => insert(&mut pack.programs, input.take()?, input.take()?)?,
            Kind::MATERIAL => insert(&mut pack.materials, input.take()?, input.take()?)?,
            Kind::SHEET => insert(&mut pack.assets, input.take()?, asset::<Sheet>(input, pages)?)?,
            Kind::TILESET => insert(&mut pack.assets, input.take()?, asset::<Tileset>(input, pages)?)?,
            Kind::MAP => {
                let (id, tilesets, map) = input.take::<(_, _, Map)>()?;
                insert(&mut pack.maps, id, PackedMap { map: map.into(), tilesets })?;
            }
            Kind::FONT_FILE => font_files.push(whole_file(input, font_bytes, "bytes of font files")?),
            Kind::OUTLINE_FONT => insert(&mut pack.fonts, input.take()?, outline_font(input, font_files)?)?,
            Kind::BITMAP_FONT => insert(&mut pack.fonts, input.take()?, FontModel::Bitmap(input.take()?))?,
            Kind::IMAGE => insert(&mut pack.images, input.take()?, page(input, pages)?)?,
            Kind::FILE => {
                insert(
                    &mut pack.files,
                    input.take()?,
                    whole_file(input, plain_bytes, "bytes of plain files")?,
                )?;
            }
            Kind::CONSUMED => _ = pack.consumed_images.insert(input.take()?),
            _ if kind.is_optional() => return Ok(()),
            _ => return Err(container::unsupported("this release of sprigg does not know that kind".into())),
        }
        if input.rest.is_empty() { Ok(()) } else { Err(invalid("the section goes on after its record")) }
    }
}

fn asset<T: Take + Into<Model>>(input: &mut Reader<'_>, pages: &[Arc<Page>]) -> Result<PackedAsset> {
    let (material, pages) = (input.take()?, input.list_with(|input| page(input, pages))?);
    Ok(PackedAsset { model: input.take::<T>()?.into(), pages, material })
}

fn outline_font(input: &mut Reader<'_>, files: &[Arc<[u8]>]) -> Result<FontModel> {
    let faces =
        input.list_with(|input| Ok(FontFace::new(earlier(input, files, "font file")?, input.take()?)))?;
    Ok(FontModel::Outline(OutlineFont { faces, last_resort: input.take()? }))
}

fn page(input: &mut Reader<'_>, pages: &[Arc<Page>]) -> Result<Arc<Page>> {
    earlier(input, pages, "page")
}

fn earlier<T: Clone>(input: &mut Reader<'_>, all: &[T], noun: &str) -> Result<T> {
    let number = input.take::<u32>()?;
    all.get(number as usize).cloned().ok_or_else(|| invalid(format!("no earlier section is {noun} {number}")))
}

/// Files of a sort are limited together, since each may expand many times over.
fn whole_file(input: &mut Reader<'_>, total: &mut u64, what: &'static str) -> Result<Arc<[u8]>> {
    let length = input.take()?;
    *total = total.saturating_add(length);
    LimitExceeded::check(*total, what, "file_bytes", input.limits.file_bytes)?;
    input.blob(length).map(Arc::from)
}

fn insert<T>(map: &mut BTreeMap<String, T>, key: String, value: T) -> Result<()> {
    if map.contains_key(&key) {
        return Err(invalid(format!("an earlier section is also called {}", quote(&key))));
    }
    map.insert(key, value);
    Ok(())
}
