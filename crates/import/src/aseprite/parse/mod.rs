//! From bytes to a [`Document`]. Nothing is reserved on the word of a count in the file.

mod layers;
mod palette;
mod spans;

use std::collections::BTreeMap;
use std::fmt::Display;

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PixelSize;
use sprigg_sheet::UserData;
use sprigg_source::Limits;

use super::bytes::{Bytes, Chunk, Parsed, Part};
use super::document::{Depth, Document, Frame, Header};
use super::user_data::{self, Properties};
use crate::codes;

const FILE_MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;
/// Linked cels each get a copy of their mark, so its length is bounded.
const LONGEST_MARK: usize = 256;

pub(crate) fn document<'a>(file: &'a [u8], limits: &Limits) -> Parsed<Document<'a>> {
    let mut bytes = Bytes::new(file);
    if file.get(4..6) != Some(&FILE_MAGIC.to_le_bytes()) {
        return Err(stranger(&bytes));
    }
    let header = header(bytes.take(128)?)?;
    limits.check_image(header.size.width, header.size.height)?;
    let mut parser = Parser {
        document: Document {
            header,
            layers: Vec::new(),
            frames: Vec::new(),
            contents: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            data: UserData::default(),
            warnings: Vec::new(),
        },
        frame: Frame::default(),
        owner: Owner::Sprite,
        properties: Properties::default(),
        has_new_palette: false,
        most_warnings: limits.problems_per_file,
    };
    for index in 0..header.frames {
        bytes.enter(Part::Frame(index));
        parser.frame(index, bytes.section(16)?)?;
    }
    Ok(parser.document)
}

fn stranger(bytes: &Bytes<'_>) -> Diagnostic {
    let what = match bytes.rest() {
        [] => "the file is empty",
        [b'A', b'S', b'E', b'F', ..] => "this is a file of Adobe swatches, not an Aseprite sprite",
        text if text.starts_with(b"version https://git-lfs") => {
            return bytes.broken("this is a Git LFS pointer").with_advice("run `git lfs pull`");
        }
        _ => "this does not start as an Aseprite file does",
    };
    bytes.broken(what)
}

pub(super) fn header(mut bytes: Bytes<'_>) -> Parsed<Header> {
    // The file's length is not trusted, or needed: each frame has its own.
    bytes.skip(6)?;
    let place = bytes;
    let (frames, size) = (bytes.u16()?, size(&mut bytes)?);
    if frames == 0 || size.is_empty() {
        return Err(place.broken(format_args!("a sprite cannot be {frames} frames of {size}")));
    }
    let place = bytes;
    let (bits, flags, speed) = (bytes.u16()?, bytes.u32()?, bytes.u16()?);
    bytes.skip(8)?;
    let transparent = bytes.u8()?;
    let depth = match bits {
        8 => Depth::Indexed { transparent },
        16 => Depth::Gray,
        32 => Depth::Rgba,
        _ => return Err(place.broken(format_args!("the colour depth is {bits}, not 8, 16 or 32"))),
    };
    bytes.skip(5)?;
    let [across, down] = bytes.array()?.map(u32::from);
    let common = (1..=across.min(down)).rfind(|factor| across % factor == 0 && down % factor == 0);
    let pixel = common.map_or(PixelSize::new(1, 1), |common| PixelSize::new(across / common, down / common));
    Ok(Header {
        frames,
        size,
        depth,
        layers_have_opacity: flags & 1 != 0,
        groups_blend: flags & 2 != 0,
        speed,
        pixel,
    })
}

fn size(bytes: &mut Bytes<'_>) -> Parsed<PixelSize> {
    Ok(PixelSize::new(bytes.u16()?.into(), bytes.u16()?.into()))
}

/// What the next chunk of user data describes.
#[derive(Clone, Copy)]
enum Owner {
    Nothing,
    Sprite,
    Content(usize),
    /// The tags after it take the chunks that follow.
    Tag(usize),
    Slice(usize),
}

struct Parser<'a> {
    document: Document<'a>,
    /// The frame being read, which is not yet in the document.
    frame: Frame,
    owner: Owner,
    properties: Properties,
    has_new_palette: bool,
    most_warnings: u64,
}

impl<'a> Parser<'a> {
    fn frame(&mut self, frame: u16, mut bytes: Bytes<'a>) -> Parsed<()> {
        let place = bytes;
        if bytes.u16()? != FRAME_MAGIC {
            return Err(place.broken("no frame starts here"));
        }
        let old_count = bytes.u16()?;
        self.frame.milliseconds = bytes.u16()?;
        bytes.skip(2)?;
        let count = match (old_count, bytes.u32()?) {
            (0 | u16::MAX, count @ 1..) => count,
            _ => old_count.into(),
        };
        for _ in 0..count {
            bytes.enter(Part::Frame(frame));
            let mut heading = bytes;
            let kind = heading.skip(4).and_then(|()| heading.u16()).map(Chunk)?;
            bytes.enter(Part::Chunk { frame, kind });
            let mut chunk = bytes.section(6)?;
            chunk.skip(2)?;
            self.chunk(kind, chunk)?;
        }
        self.document.frames.push(std::mem::take(&mut self.frame));
        Ok(())
    }

    fn chunk(&mut self, kind: Chunk, mut bytes: Bytes<'a>) -> Parsed<()> {
        match kind {
            Chunk::PALETTE => {
                self.has_new_palette = true;
                palette::new(bytes, &mut self.frame.colors)?;
            }
            Chunk::OLD_PALETTE | Chunk::SIX_BIT_PALETTE if !self.has_new_palette => {
                palette::old(bytes, kind == Chunk::SIX_BIT_PALETTE, &mut self.frame.colors)?;
            }
            Chunk::LAYER => self.owner = self.layer(bytes).map(|()| Owner::Nothing)?,
            Chunk::CEL => self.owner = self.cel(bytes)?.map_or(Owner::Nothing, Owner::Content),
            Chunk::TILESET => self.owner = self.tileset(bytes).map(|()| Owner::Nothing)?,
            Chunk::TAGS => {
                self.owner = Owner::Tag(self.document.tags.len());
                self.tags(bytes)?;
            }
            Chunk::SLICE => {
                self.owner = Owner::Slice(self.document.slices.len());
                self.document.slices.push(spans::slice(&mut bytes)?);
            }
            Chunk::OLD_SLICES => {
                self.owner = Owner::Nothing;
                let count = bytes.u32()?;
                bytes.skip(8)?;
                for _ in 0..count {
                    self.document.slices.push(spans::slice(&mut bytes)?);
                }
            }
            Chunk::EXTERNAL_FILES => self.properties.learn_extensions(bytes)?,
            Chunk::USER_DATA => self.user_data(bytes)?,
            _ => {}
        }
        Ok(())
    }

    fn user_data(&mut self, bytes: Bytes<'a>) -> Parsed<()> {
        let (mut data, properties) = user_data::read(bytes)?;
        let slot = match std::mem::replace(&mut self.owner, Owner::Nothing) {
            Owner::Nothing => return Ok(()),
            Owner::Content(index) => {
                match data.text.as_deref().map(str::trim).unwrap_or_default() {
                    "" => {}
                    text if text.len() > LONGEST_MARK => {
                        self.warn(
                            &bytes,
                            format_args!("a cel's text is over {LONGEST_MARK} bytes, so is not a mark"),
                        );
                    }
                    text => self.document.contents[index].mark = Some(text.into()),
                }
                return Ok(());
            }
            Owner::Sprite => &mut self.document.data,
            Owner::Slice(index) => &mut self.document.slices[index].data,
            Owner::Tag(index) => {
                let Some(tag) = self.document.tags.get_mut(index) else { return Ok(()) };
                self.owner = Owner::Tag(index + 1);
                data.color = data.color.or(tag.data.color);
                &mut tag.data
            }
        };
        *slot = data;
        if let Some(Err(problem)) = properties.map(|bytes| self.properties.read(bytes, &mut slot.properties))
        {
            let message = format!("{}; the remaining properties are left out", problem.message());
            self.keep(Diagnostic::new(codes::ODD_ASEPRITE, message));
        }
        Ok(())
    }

    fn warn(&mut self, place: &Bytes<'_>, cause: impl Display) {
        self.keep(place.problem(codes::ODD_ASEPRITE, cause));
    }

    fn keep(&mut self, warning: Diagnostic) {
        if (self.document.warnings.len() as u64) < self.most_warnings {
            self.document.warnings.push(warning);
        }
    }
}
