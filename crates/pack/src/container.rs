//! The header, sections and footer, and their checksums. Knows nothing of what a section holds.

use std::fmt;

use crc32fast::Hasher;
use sprigg_diagnostic::Diagnostic;

use crate::wire::Result;
use crate::{Pack, codes};

const HEADER_BYTES: usize = 16;
const END: [u8; 4] = *b"END.";

/// Four bytes that say what a section holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kind([u8; 4]);

impl Kind {
    pub(crate) const POLICY: Self = Self(*b"PLCY");
    pub(crate) const PAGE: Self = Self(*b"PAGE");
    pub(crate) const PROGRAM: Self = Self(*b"PROG");
    pub(crate) const MATERIAL: Self = Self(*b"MATL");
    pub(crate) const SHEET: Self = Self(*b"SHET");
    pub(crate) const TILESET: Self = Self(*b"TILE");
    pub(crate) const MAP: Self = Self(*b"TMAP");
    pub(crate) const FONT_FILE: Self = Self(*b"FDAT");
    pub(crate) const OUTLINE_FONT: Self = Self(*b"OFNT");
    pub(crate) const BITMAP_FONT: Self = Self(*b"BFNT");
    pub(crate) const IMAGE: Self = Self(*b"IMAG");
    pub(crate) const FILE: Self = Self(*b"FILE");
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

pub(crate) struct Section<'a> {
    pub kind: Kind,
    /// Where it starts in the file.
    pub offset: usize,
    pub body: &'a [u8],
}

/// Lays out a file. The footer's checksum takes in each section's, so that none can be moved or swapped.
pub(crate) fn join(sections: &[(Kind, Vec<u8>)]) -> Vec<u8> {
    let mut file = Vec::with_capacity(sections.iter().map(|(_, body)| body.len() + 16).sum::<usize>() + 32);
    file.extend(Pack::MAGIC);
    file.extend(Pack::VERSION.to_le_bytes());
    file.extend((sections.len() as u32).to_le_bytes());
    let mut whole = Hasher::new();
    whole.update(&file);
    for (kind, body) in sections {
        let start = file.len();
        file.extend(kind.0);
        file.extend((body.len() as u64).to_le_bytes());
        file.extend_from_slice(body);
        let checksum = crc32fast::hash(&file[start..]).to_le_bytes();
        whole.update(&checksum);
        file.extend(checksum);
    }
    file.extend(whole.finalize().to_le_bytes());
    file.extend(END);
    file
}

/// The sections of a file, once every byte of it is known to be as it was written.
pub(crate) fn split(file: &[u8]) -> Result<Vec<Section<'_>>> {
    if file.is_empty() || !Pack::MAGIC.starts_with(&file[..file.len().min(Pack::MAGIC.len())]) {
        return Err(Diagnostic::new(codes::NOT_A_PACK, "this is not a sprigg pack")
            .with_advice("make one with `sprigg bake`"));
    }
    let cut_short = || damaged(format!("the pack ends early, after {} bytes", file.len()));
    let rest = &mut file.get(Pack::MAGIC.len()..).unwrap_or_default();
    check_version(u32::from_le_bytes(next(rest).ok_or_else(cut_short)?))?;
    let count = u32::from_le_bytes(next(rest).ok_or_else(cut_short)?);

    let (mut sections, mut whole) = (Vec::new(), Hasher::new());
    whole.update(&file[..HEADER_BYTES]);
    for _ in 0..count {
        let offset = file.len() - rest.len();
        let kind = Kind(next(rest).ok_or_else(cut_short)?);
        let length = next(rest).and_then(|length| usize::try_from(u64::from_le_bytes(length)).ok());
        let body = length.and_then(|length| rest.split_off(..length)).ok_or_else(cut_short)?;
        let covered = &file[offset..file.len() - rest.len()];
        let checksum = next(rest).ok_or_else(cut_short)?;
        if crc32fast::hash(covered).to_le_bytes() != checksum {
            return Err(damaged(format!("the {kind} section at byte {offset} fails its checksum")));
        }
        whole.update(&checksum);
        sections.push(Section { kind, offset, body });
    }
    let footer = next(rest).zip(next(rest)).ok_or_else(cut_short)?;
    if footer != (whole.finalize().to_le_bytes(), END) {
        return Err(damaged("the footer does not match the header and the sections".into()));
    }
    if !rest.is_empty() {
        return Err(damaged(format!(
            "the file goes on after its footer, from byte {}",
            file.len() - rest.len()
        )));
    }
    Ok(sections)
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

fn next<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

fn damaged(message: String) -> Diagnostic {
    Diagnostic::new(codes::DAMAGED_PACK, message).with_advice("copy or bake the pack again")
}

pub(crate) fn unsupported(message: String) -> Diagnostic {
    Diagnostic::new(codes::UNSUPPORTED_PACK, message)
        .with_advice("update sprigg, or bake the pack again with this release")
}
