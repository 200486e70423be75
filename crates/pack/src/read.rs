use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::PixelSize;
use sprigg_material::Sampling;
use sprigg_sheet::Sheet;
use sprigg_source::{LimitExceeded, Limits};
use sprigg_tilemap::{Map, Tileset};

use crate::ahead::{self, Unpacked};
use crate::container::{self, Kind, Section};
use crate::records::{MapExtras, PageRecord};
use crate::small::lzma;
use crate::wire::{Reader, Result, Spent, Take, invalid};
use crate::{
    Deferred, FontFace, FontModel, Model, OutlineFont, Pack, PackedAsset, PackedMap, PackedSettings, Page,
    Storage, check,
};

impl Pack {
    /// Reads a whole file, which diagnostics call `name`.
    ///
    /// Every checksum is compared before any record is read. Memory is taken only in proportion to the
    /// bytes that are there, and within `limits`. Pages and plain files beyond [`Limits::resident_bytes`] are
    /// checked too, but are kept as they were stored, and unpacked whenever they are wanted.
    ///
    /// # Errors
    /// With the first problem found. See [`codes`](crate::codes).
    pub fn from_bytes(name: &str, bytes: &[u8], limits: &Limits) -> std::result::Result<Self, Diagnostic> {
        read(name, &bytes, None, limits).map_err(|problem| problem.in_file(name))
    }

    /// Like [`from_bytes`](Self::from_bytes), but pages and plain files beyond [`Limits::resident_bytes`] stay
    /// in `storage`. Each is compared with its checksum again whenever it is read, so a file that has changed
    /// gives an error, and never other pixels.
    ///
    /// # Errors
    /// With the first problem found. See [`codes`](crate::codes).
    pub fn open(
        name: &str,
        storage: &Arc<dyn Storage>,
        limits: &Limits,
    ) -> std::result::Result<Self, Diagnostic> {
        read(name, &**storage, Some(storage), limits).map_err(|problem| problem.in_file(name))
    }
}

/// `lasting` is `bytes`, if they outlive the call.
fn read(
    name: &str,
    bytes: &dyn Storage,
    lasting: Option<&Arc<dyn Storage>>,
    limits: &Limits,
) -> Result<Pack> {
    LimitExceeded::check(bytes.size(), "bytes in a pack", "pack_bytes", limits.pack_bytes)?;
    let sections = container::split(bytes)?;
    let ahead = ahead::unpack(&sections, &page_bytes(&sections, bytes, limits)?, bytes, limits);
    let mut file = File {
        origin: Arc::new(Origin { name: name.into(), storage: lasting.cloned(), limits: limits.clone() }),
        pack: Pack::default(),
        pages: Vec::new(),
        font_files: Vec::new(),
        sampling: None,
        font_bytes: 0,
        plain_bytes: 0,
        bundled_bytes: 0,
        room: limits.resident_bytes,
    };
    let mut spent = Spent::default();
    for (section, ahead) in sections.into_iter().zip(ahead) {
        let body = section.body(bytes)?;
        let mut input = Reader::new(&body, limits);
        input.spent = spent;
        let unpacked =
            ahead.into_inner().filter(|&(_, cost)| input.spend(cost)).map(|(unpacked, _)| unpacked);
        file.section(section.kind, Some(section), unpacked, &mut input).map_err(|problem| {
            let Section { kind, offset, .. } = section;
            let message = format!("in the {kind} section at byte {offset}: {}", problem.message());
            problem.with_message(message)
        })?;
        spent = input.spent;
    }
    let missing = || invalid(format!("there is no {} section", Kind::POLICY));
    let mut pack = Pack { sampling: file.sampling.ok_or_else(missing)?, ..file.pack };
    for (id, asset) in &mut pack.maps {
        let tilesets = asset.tilesets.iter().map(|name| check::tileset(&pack.assets, id, name).cloned());
        Arc::make_mut(&mut asset.map).tilesets = tilesets.collect::<Result<_>>()?;
    }
    check::pack(&pack).map(|()| pack)
}

/// What each section takes unpacked, if it is a page. Pages that are too large together are refused before any is unpacked.
/// Each one's own faults are found later.
fn page_bytes(sections: &[Section], bytes: &dyn Storage, limits: &Limits) -> Result<Vec<u64>> {
    let mut pixels = vec![0; sections.len()];
    for (section, pixels) in
        sections.iter().zip(&mut pixels).filter(|(section, _)| section.kind == Kind::PAGE)
    {
        let size = Reader::new(&section.start(bytes, 8)?, limits).take::<PixelSize>().ok();
        *pixels =
            size.filter(|it| limits.check_image(it.width, it.height).is_ok()).map_or(0, PixelSize::area);
    }
    let total = pixels.iter().copied().fold(0, u64::saturating_add);
    LimitExceeded::check(total, "pixels in one load", "total_pixels", limits.total_pixels)?;
    Ok(pixels.into_iter().map(|pixels| pixels.saturating_mul(4)).collect())
}

/// What reading a section again takes.
struct Origin {
    name: String,
    storage: Option<Arc<dyn Storage>>,
    limits: Limits,
}

impl Origin {
    /// Gives what reads a sound section whenever it is wanted.
    fn defer<T>(
        self: &Arc<Self>,
        section: Section,
        body: &[u8],
        take: fn(&mut Reader<'_>) -> Result<T>,
    ) -> impl Fn() -> Result<T> + use<T> {
        let (origin, copy) = (self.clone(), if self.storage.is_some() { Vec::new() } else { body.to_vec() });
        move || {
            let body = origin.storage.as_ref().map_or(Ok(Cow::Borrowed(&*copy)), |it| section.body(&**it));
            let value = body.and_then(|body| take(&mut Reader::new(&body, &origin.limits)));
            value.map_err(|problem| problem.in_file(&origin.name))
        }
    }
}

struct File {
    origin: Arc<Origin>,
    pack: Pack,
    pages: Vec<Arc<Page>>,
    font_files: Vec<Arc<[u8]>>,
    sampling: Option<Sampling>,
    font_bytes: u64,
    plain_bytes: u64,
    bundled_bytes: u64,
    /// How many more bytes of pages and plain files may stay in memory.
    room: u64,
}

impl File {
    fn bundle(&mut self, input: &mut Reader<'_>) -> Result<()> {
        let (length, limits) = (input.take()?, input.limits);
        self.bundled_bytes = self.bundled_bytes.saturating_add(length);
        LimitExceeded::check(length, "bytes in a bundle", "file_bytes", limits.file_bytes)?;
        LimitExceeded::check(
            self.bundled_bytes,
            "bytes in a pack's bundles",
            "pack_bytes",
            limits.pack_bytes,
        )?;
        let bytes = lzma::expand(std::mem::take(&mut input.rest), length)?;
        let mut members = Reader::new(&bytes, limits);
        while !members.rest.is_empty() {
            let (kind, length) = members.take()?;
            let mut member = Reader::new(members.bytes(length)?, limits);
            member.spent = input.spent;
            self.section(Kind(kind), None, None, &mut member)?;
            input.spent = member.spent;
        }
        Ok(())
    }

    /// A member of a bundle has no `place` of its own to be read from again, so it stays in memory.
    fn section(
        &mut self,
        kind: Kind,
        place: Option<Section>,
        unpacked: Option<Unpacked>,
        input: &mut Reader<'_>,
    ) -> Result<()> {
        let Self { origin, pack, pages, font_files, sampling, font_bytes, plain_bytes, room, .. } = self;
        let (body, limits) = (input.rest, input.limits);
        let mut set_aside =
            |bytes: u64| place.filter(|_| room.checked_sub(bytes).map(|left| *room = left).is_none());
        match kind {
            Kind::BUNDLE | Kind::PAGE if place.is_none() => {
                return Err(invalid(format!("a bundle cannot hold a {kind} section")));
            }
            Kind::BUNDLE => self.bundle(input)?,
            Kind::POLICY if sampling.is_some() => return Err(invalid("there is an earlier one")),
            Kind::POLICY => *sampling = Some(input.take()?),
            Kind::PAGE => {
                let (size, atlas, image) = if let Some(Unpacked::Page(size, atlas, image)) = unpacked {
                    input.rest = &[];
                    (size, atlas, image)
                } else {
                    input.take().map(|PageRecord(image, atlas)| (image.size(), atlas, Some(image)))?
                };
                let again = |input: &mut Reader<'_>| input.take().map(|PageRecord(image, _)| image);
                let mut page = match set_aside(4 * size.area()) {
                    Some(section) => Page::deferred(size, origin.defer(section, body, again)),
                    None => Page::whole(image.map_or_else(|| again(&mut Reader::new(body, limits)), Ok)?),
                };
                page.atlas = atlas;
                pages.push(Arc::new(page));
            }
            Kind::PROGRAM => insert(&mut pack.programs, input.take()?, input.take()?)?,
            Kind::MATERIAL => insert(&mut pack.materials, input.take()?, input.take()?)?,
            Kind::SHEET => insert(&mut pack.assets, input.take()?, asset::<Sheet>(input, pages, unpacked)?)?,
            Kind::TILESET => insert(&mut pack.assets, input.take()?, asset::<Tileset>(input, pages, None)?)?,
            Kind::MAP => {
                let (id, tilesets, map) = input.take::<(_, _, Map)>()?;
                insert(&mut pack.maps, id, PackedMap { map: map.into(), tilesets })?;
            }
            Kind::MAP_EXTRAS => {
                let (id, extras) = input.take::<(String, MapExtras)>()?;
                extras.add_to(&id, &mut pack.maps)?;
            }
            Kind::WORLD => insert(&mut pack.worlds, input.take()?, Arc::new(input.take()?))?,
            Kind::SETTINGS => insert(&mut pack.settings, input.take()?, settings(input, pages)?)?,
            Kind::LIGHT_MAPS => light_maps(input, pages)?,
            Kind::FONT_FILE => {
                let length = input.take()?;
                *font_bytes = font_bytes.saturating_add(length);
                LimitExceeded::check(*font_bytes, "bytes of font files", "file_bytes", limits.file_bytes)?;
                font_files.push(input.blob(length)?.into());
            }
            Kind::OUTLINE_FONT => insert(&mut pack.fonts, input.take()?, outline_font(input, font_files)?)?,
            Kind::BITMAP_FONT => insert(&mut pack.fonts, input.take()?, FontModel::Bitmap(input.take()?))?,
            Kind::IMAGE => insert(&mut pack.images, input.take()?, page(input, pages)?)?,
            Kind::FILE => {
                let (path, length) = input.take()?;
                *plain_bytes = plain_bytes.saturating_add(length);
                LimitExceeded::check(*plain_bytes, "bytes of plain files", "file_bytes", limits.file_bytes)?;
                let bytes = input.blob(length)?;
                let again =
                    |input: &mut Reader<'_>| input.take::<(String, _)>().and_then(|it| input.blob(it.1));
                let file = match set_aside(bytes.len() as u64) {
                    Some(section) => Deferred::new(origin.defer(section, body, again)),
                    None => bytes.into(),
                };
                insert(&mut pack.files, path, file)?;
            }
            Kind::CONSUMED => _ = pack.consumed_images.insert(input.take()?),
            _ if kind.is_optional() => return Ok(()),
            _ => return Err(container::unsupported("this release of sprigg does not know that kind".into())),
        }
        if input.rest.is_empty() { Ok(()) } else { Err(invalid("the section goes on after its record")) }
    }
}

fn asset<T: Take + Into<Model>>(
    input: &mut Reader<'_>,
    pages: &[Arc<Page>],
    unpacked: Option<Unpacked>,
) -> Result<PackedAsset> {
    let (material, pages) = (input.take()?, input.list_with(|input| page(input, pages))?);
    let model = if let Some(Unpacked::Sheet(sheet)) = unpacked {
        input.rest = &[];
        Model::Sheet(sheet.into())
    } else {
        input.take::<T>()?.into()
    };
    Ok(PackedAsset { model, pages, material })
}

fn settings(input: &mut Reader<'_>, pages: &[Arc<Page>]) -> Result<PackedSettings> {
    let settings = PackedSettings::new(input.take()?, input.take()?);
    Ok(PackedSettings { picture: optional_page(input, pages)?, ..settings })
}

fn light_maps(input: &mut Reader<'_>, pages: &mut [Arc<Page>]) -> Result<()> {
    let (number, maps) = (input.take::<u32>()?, [optional_page(input, pages)?, optional_page(input, pages)?]);
    let page = pages.get_mut(number as usize).and_then(Arc::get_mut);
    let page = page.ok_or_else(|| invalid(format!("page {number} is missing, or is in use already")))?;
    page.light_maps = maps;
    check::light_maps(page)
}

fn optional_page(input: &mut Reader<'_>, pages: &[Arc<Page>]) -> Result<Option<Arc<Page>>> {
    input.take::<bool>()?.then(|| page(input, pages)).transpose()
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

fn insert<T>(map: &mut BTreeMap<String, T>, key: String, value: T) -> Result<()> {
    if map.contains_key(&key) {
        return Err(invalid(format!("an earlier section is also called {}", quote(&key))));
    }
    map.insert(key, value);
    Ok(())
}
