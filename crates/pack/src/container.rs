//! The header, sections and footer, and their checksums. Knows nothing of what a section holds.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Seek, Write};

use crc32fast::Hasher;
use sprigg_diagnostic::Diagnostic;
use sprigg_source::codes::UNREADABLE_FILE;

use crate::wire::Result;
use crate::{Pack, Storage, codes};

/// A section's kind and length.
const HEAD_BYTES: u64 = 12;
/// How much of a section is held at once while its checksum is compared.
const PIECE_BYTES: usize = 1 << 16;
const END: [u8; 4] = *b"END.";

/// Four bytes that say what a section holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kind(pub [u8; 4]);

impl Kind {
    pub(crate) const POLICY: Self = Self(*b"PLCY");
    pub(crate) const PAGE: Self = Self(*b"PAGE");
    pub(crate) const PROGRAM: Self = Self(*b"PROG");
    pub(crate) const MATERIAL: Self = Self(*b"MATL");
    pub(crate) const SHEET: Self = Self(*b"SHET");
    pub(crate) const TILESET: Self = Self(*b"TILE");
    pub(crate) const MAP: Self = Self(*b"TMAP");
    pub(crate) const MAP_EXTRAS: Self = Self(*b"MAPX");
    pub(crate) const WORLD: Self = Self(*b"WRLD");
    pub(crate) const SETTINGS: Self = Self(*b"SETS");
    pub(crate) const LIGHT_MAPS: Self = Self(*b"LMAP");
    pub(crate) const FONT_FILE: Self = Self(*b"FDAT");
    pub(crate) const OUTLINE_FONT: Self = Self(*b"OFNT");
    pub(crate) const BITMAP_FONT: Self = Self(*b"BFNT");
    pub(crate) const IMAGE: Self = Self(*b"IMAG");
    pub(crate) const FILE: Self = Self(*b"FILE");
    pub(crate) const BUNDLE: Self = Self(*b"MANY");
    pub(crate) const CONSUMED: Self = Self(*b"gone");

    /// Whether a reader that does not know it may skip it.
    pub(crate) const fn is_optional(self) -> bool {
        self.0[0].is_ascii_lowercase()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0.escape_ascii())
    }
}

/// Where a section is, and the checksum that it had when the file was opened.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub kind: Kind,
    /// Where it starts in the file.
    pub offset: u64,
    /// Of its body.
    pub length: u64,
    checksum: u32,
}

impl Section {
    /// The start of its body, as far as there is one.
    pub(crate) fn start(self, file: &dyn Storage, most: u64) -> Result<Cow<'_, [u8]>> {
        read(file, self.offset + HEAD_BYTES, self.length.min(most))
    }

    /// Its body. A file may change at any time, so what was not lent from memory is checked again.
    pub(crate) fn body(self, file: &dyn Storage) -> Result<Cow<'_, [u8]>> {
        let body = self.start(file, self.length)?;
        if matches!(body, Cow::Owned(_)) && checksum(self.kind, &body) != self.checksum {
            return Err(changed());
        }
        Ok(body)
    }
}

pub(crate) fn head(kind: Kind, length: u64) -> Vec<u8> {
    [&kind.0[..], &length.to_le_bytes()].concat()
}

fn checksum(kind: Kind, body: &[u8]) -> u32 {
    let mut hasher = Hasher::new();
    hasher.update(&head(kind, body.len() as u64));
    hasher.update(body);
    hasher.finalize()
}

fn header(sections: usize) -> Vec<u8> {
    [&Pack::MAGIC[..], &Pack::VERSION.to_le_bytes(), &(sections as u32).to_le_bytes()].concat()
}

/// Its checksum takes in each section's, so that none can be moved or swapped.
fn footer(checksums: impl ExactSizeIterator<Item = u32>) -> Vec<u8> {
    let mut hasher = Hasher::new();
    hasher.update(&header(checksums.len()));
    checksums.for_each(|checksum| hasher.update(&checksum.to_le_bytes()));
    [hasher.finalize().to_le_bytes(), END].concat()
}

/// Lays out a file, one section at a time.
pub(crate) struct Joiner<W> {
    out: W,
    checksums: Vec<u32>,
}

impl<W: Write + Seek> Joiner<W> {
    pub(crate) fn new(out: W) -> Result<Self> {
        let mut joiner = Self { out, checksums: Vec::new() };
        joiner.write(&header(0)).map(|()| joiner)
    }

    /// Gives the bytes that the section takes.
    pub(crate) fn add(&mut self, kind: Kind, body: &[u8]) -> Result<u64> {
        let checksum = checksum(kind, body);
        self.checksums.push(checksum);
        let parts = [&head(kind, body.len() as u64), body, &checksum.to_le_bytes()];
        parts.into_iter().map(|part| self.write(part).map(|()| part.len() as u64)).sum()
    }

    /// Only now is it known how many sections there are, since equal pages are stored once.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.write(&footer(self.checksums.iter().copied()))?;
        self.out.rewind().map_err(unwritable)?;
        self.write(&header(self.checksums.len()))?;
        self.out.flush().map_err(unwritable)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.out.write_all(bytes).map_err(unwritable)
    }
}

/// The sections of a file, once every byte of it is known to be as it was written.
pub(crate) fn split(file: &dyn Storage) -> Result<Vec<Section>> {
    let (size, magic) = (file.size(), Pack::MAGIC.len() as u64);
    if size == 0 || !Pack::MAGIC.starts_with(&read(file, 0, size.min(magic))?) {
        return Err(Diagnostic::new(codes::NOT_A_PACK, "this is not a sprigg pack")
            .with_advice("make one with `sprigg bake`"));
    }
    let mut rest = Rest { file, at: magic.min(size) };
    check_version(u32::from_le_bytes(rest.next()?))?;
    let mut sections = Vec::new();
    for _ in 0..u32::from_le_bytes(rest.next()?) {
        let (offset, kind, length) = (rest.at, Kind(rest.next()?), u64::from_le_bytes(rest.next()?));
        let (start, mut hasher) = (rest.skip(length)?, Hasher::new());
        hasher.update(&head(kind, length));
        for at in (start..rest.at).step_by(PIECE_BYTES) {
            hasher.update(&read(file, at, (rest.at - at).min(PIECE_BYTES as u64))?);
        }
        let checksum = u32::from_le_bytes(rest.next()?);
        if hasher.finalize() != checksum {
            return Err(damaged(format!("the {kind} section at byte {offset} fails its checksum")));
        }
        sections.push(Section { kind, offset, length, checksum });
    }
    if rest.next::<8>()? != *footer(sections.iter().map(|section| section.checksum)) {
        return Err(damaged("the footer does not match the header and the sections".into()));
    }
    if rest.at < size {
        return Err(damaged(format!("the file goes on after its footer, from byte {}", rest.at)));
    }
    Ok(sections)
}

/// What is left of a file.
struct Rest<'a> {
    file: &'a dyn Storage,
    at: u64,
}

impl Rest<'_> {
    /// Gives where those bytes start.
    fn skip(&mut self, length: u64) -> Result<u64> {
        let (start, size) = (self.at, self.file.size());
        let end = start.checked_add(length).filter(|&end| end <= size);
        self.at = end.ok_or_else(|| damaged(format!("the pack ends early, after {size} bytes")))?;
        Ok(start)
    }

    fn next<const N: usize>(&mut self) -> Result<[u8; N]> {
        let start = self.skip(N as u64)?;
        read(self.file, start, N as u64)?[..].try_into().map_err(|_| changed())
    }
}

/// For bytes that the file had when it was opened.
fn read(file: &dyn Storage, offset: u64, length: u64) -> Result<Cow<'_, [u8]>> {
    let length = usize::try_from(length).map_err(|_| io::ErrorKind::OutOfMemory.into());
    length.and_then(|length| file.read(offset, length)).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => changed(),
        _ => Diagnostic::new(UNREADABLE_FILE, format!("cannot read the pack: {cause}")),
    })
}

fn check_version(version: u32) -> Result<()> {
    match version {
        Pack::VERSION => Ok(()),
        0 => Err(damaged("the pack gives its version as 0".into())),
        _ => Err(unsupported(format!(
            "the pack is of version {version}, but this release of sprigg reads only version {}",
            Pack::VERSION
        ))),
    }
}

fn changed() -> Diagnostic {
    Diagnostic::new(codes::DAMAGED_PACK, "the pack has been written over since it was opened")
        .with_advice("open it again; to replace a pack that is in use, rename a new file over it")
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
fn unwritable(cause: io::Error) -> Diagnostic {
    Diagnostic::new(codes::CANNOT_STORE, format!("cannot write the pack: {cause}"))
}

fn damaged(message: String) -> Diagnostic {
    Diagnostic::new(codes::DAMAGED_PACK, message).with_advice("copy or bake the pack again")
}

pub(crate) fn unsupported(message: String) -> Diagnostic {
    Diagnostic::new(codes::UNSUPPORTED_PACK, message)
        .with_advice("update sprigg, or bake the pack again with this release")
}
