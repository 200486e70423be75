//! Little-endian fields, read with enough context for a problem to say where it is.

use std::fmt::Display;

use sprigg_diagnostic::{Code, Diagnostic};

use crate::codes;

pub(crate) type Parsed<T> = Result<T, Diagnostic>;

/// The part of a file that some bytes belong to.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Header,
    Frame(u16),
    Chunk { frame: u16, kind: Chunk },
}

/// A chunk's type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Chunk(pub(super) u16);

impl Chunk {
    pub(crate) const OLD_PALETTE: Self = Self(0x0004);
    pub(crate) const SIX_BIT_PALETTE: Self = Self(0x0011);
    pub(crate) const LAYER: Self = Self(0x2004);
    pub(crate) const CEL: Self = Self(0x2005);
    pub(crate) const EXTERNAL_FILES: Self = Self(0x2008);
    pub(crate) const TAGS: Self = Self(0x2018);
    pub(crate) const PALETTE: Self = Self(0x2019);
    pub(crate) const USER_DATA: Self = Self(0x2020);
    pub(crate) const OLD_SLICES: Self = Self(0x2021);
    pub(crate) const SLICE: Self = Self(0x2022);
    pub(crate) const TILESET: Self = Self(0x2023);

    fn name(self) -> String {
        let name = match self {
            Self::OLD_PALETTE | Self::SIX_BIT_PALETTE | Self::PALETTE => "palette",
            Self::LAYER => "layer",
            Self::CEL => "cel",
            Self::EXTERNAL_FILES => "external files",
            Self::TAGS => "tags",
            Self::USER_DATA => "user data",
            Self::OLD_SLICES | Self::SLICE => "slice",
            Self::TILESET => "tileset",
            Self(other) => return format!("chunk {other:#06x}"),
        };
        format!("{name} chunk")
    }
}

/// What is left to read of one part of a file.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<'a> {
    rest: &'a [u8],
    offset: usize,
    part: Part,
}

macro_rules! numbers {
    ($($number:ident)*) => {$(
        pub(crate) fn $number(&mut self) -> Parsed<$number> {
            self.array().map($number::from_le_bytes)
        }
    )*};
}

impl<'a> Bytes<'a> {
    pub(crate) const fn new(file: &'a [u8]) -> Self {
        Self { rest: file, offset: 0, part: Part::Header }
    }

    numbers!(u8 i8 u16 i16 u32 i32 u64 i64 f32 f64);

    pub(crate) const fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(crate) const fn enter(&mut self, part: Part) {
        self.part = part;
    }

    /// Splits off the next `length` bytes.
    pub(crate) fn take(&mut self, length: usize) -> Parsed<Self> {
        let Some((taken, rest)) = self.rest.split_at_checked(length) else {
            let left = self.rest.len();
            return Err(self.broken(format_args!("cut short, with {left} of the next {length} bytes")));
        };
        let taken = Self { rest: taken, ..*self };
        (self.rest, self.offset) = (rest, self.offset + length);
        Ok(taken)
    }

    /// Splits off a frame or a chunk. Each opens with its length, which counts its heading.
    pub(crate) fn section(&mut self, heading: usize) -> Parsed<Self> {
        let length = { *self }.u32()? as usize;
        if length < heading {
            return Err(self.broken(format_args!("a length of {length} leaves no room for its own heading")));
        }
        let mut section = self.take(length)?;
        section.skip(4).map(|()| section)
    }

    pub(crate) fn skip(&mut self, length: usize) -> Parsed<()> {
        self.take(length).map(drop)
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        self.take(N).map(|taken| std::array::from_fn(|at| taken.rest[at]))
    }

    /// Old versions wrote names in the system's own encoding, so bad UTF-8 is no reason to refuse a file.
    pub(crate) fn string(&mut self) -> Parsed<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?.rest).into_owned())
    }

    pub(crate) fn broken(&self, cause: impl Display) -> Diagnostic {
        self.problem(codes::BROKEN_ASEPRITE, cause)
    }

    pub(crate) fn problem(&self, code: Code, cause: impl Display) -> Diagnostic {
        let part = match self.part {
            Part::Header => "header".into(),
            Part::Frame(frame) => format!("frame {frame}"),
            Part::Chunk { frame, kind } => format!("frame {frame}, {}", kind.name()),
        };
        Diagnostic::new(code, format!("at byte {} ({part}): {cause}", self.offset))
    }
}
