//! What a descriptor says, whichever way it is encoded.

use std::collections::BTreeMap;

use sprigg_diagnostic::{Diagnostic, Span, Text};
use sprigg_grid::{PixelRect, PixelSize};

use super::channels::Channels;
use super::charset::Charset;
use crate::codes;

/// The id of the glyph that stands for any that a font lacks. Text spells it -1.
pub(super) const INVALID_GLYPH: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Descriptor {
    /// What places are spans of. A binary file has none, and its places are its bytes.
    pub(super) text: Option<Text>,
    pub(super) face: String,
    /// Negative where it was matched to the characters' height and not the line's.
    pub(super) size: f32,
    pub(super) charset: Charset,
    pub(super) line_height: Option<(f32, Span)>,
    pub(super) base: Option<f32>,
    pub(super) page_size: Option<PixelSize>,
    pub(super) channels: Channels,
    pub(super) pages: BTreeMap<u32, Page>,
    /// By id, so that the later of two wins.
    pub(super) glyphs: BTreeMap<u32, Char>,
    pub(super) kerning: BTreeMap<(u32, u32), f32>,
}

pub(super) struct Page {
    pub(super) file: String,
    pub(super) place: Span,
}

pub(super) struct Char {
    pub(super) rect: PixelRect,
    /// From the pen at the top of the line to the picture's top left corner, with y down.
    pub(super) offset: [f32; 2],
    pub(super) advance: f32,
    pub(super) page: u32,
    /// The mask of channels that hold it.
    pub(super) channel: u8,
    pub(super) place: Span,
}

impl Descriptor {
    /// Exporters that know no size write 0 or 1.
    pub(super) fn set_page_size(&mut self, [width, height]: [u32; 2]) {
        self.page_size = (width.min(height) > 1).then(|| PixelSize::new(width, height));
    }

    pub(super) fn locate(&self, problem: Diagnostic, place: &Span) -> Diagnostic {
        if let Some(text) = &self.text {
            return problem.at(text, place.clone());
        }
        let message = format!("{} (at byte {})", problem.message(), place.start);
        problem.with_message(message)
    }

    pub(super) fn invalid(&self, place: &Span, message: impl Into<String>) -> Diagnostic {
        self.locate(Diagnostic::new(codes::INVALID_FONT, message), place)
    }

    pub(super) fn odd(&self, place: &Span, message: impl Into<String>) -> Diagnostic {
        self.locate(Diagnostic::new(codes::ODD_FONT, message), place)
    }

    /// The character that an id means, if any.
    pub(super) fn character(&self, id: u32) -> Option<char> {
        if id == INVALID_GLYPH { Some(char::REPLACEMENT_CHARACTER) } else { self.charset.character(id) }
    }
}
