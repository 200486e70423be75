//! The bytes of one FRM file. All numbers are big-endian.

use sprigg_animation::Shift;
use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PixelSize;
use sprigg_source::Limits;

use crate::codes;

pub(super) const DIRECTIONS: usize = 6;

pub(super) struct File<'a> {
    header: &'a [u8; 62],
    body: &'a [u8],
}

/// A frame as it is stored.
pub(super) struct Stored<'a> {
    pub(super) size: PixelSize,
    pub(super) motion: Shift,
    /// Places in the palette, top row first.
    pub(super) indices: &'a [u8],
}

impl<'a> File<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let (header, body) =
            bytes.split_first_chunk().ok_or_else(|| broken("the FRM is cut short in its header"))?;
        Ok(Self { header, body })
    }

    pub(super) const fn rate(&self) -> u16 {
        word(self.header, 0x04)
    }

    pub(super) const fn action_frame(&self) -> u16 {
        word(self.header, 0x06)
    }

    pub(super) const fn frame_count(&self) -> u16 {
        word(self.header, 0x08)
    }

    pub(super) fn offset(&self, slot: usize) -> Shift {
        shift(self.header, 0x0a + 2 * slot, 0x16 + 2 * slot)
    }

    pub(super) fn start(&self, slot: usize) -> usize {
        usize::from(word(self.header, 0x22 + 4 * slot)) << 16
            | usize::from(word(self.header, 0x24 + 4 * slot))
    }

    pub(super) fn frames(
        &self,
        slot: usize,
        count: u16,
        limits: &Limits,
    ) -> Result<Vec<Stored<'a>>, Diagnostic> {
        let mut rest = self.body.get(self.start(slot)..).unwrap_or_default();
        let read = |frame| {
            let cut_short = || broken(format!("the FRM is cut short in frame {frame} of direction {slot}"));
            let (head, after) = rest.split_first_chunk::<12>().ok_or_else(cut_short)?;
            let (size, motion) =
                (PixelSize::new(word(head, 0).into(), word(head, 2).into()), shift(head, 8, 10));
            let (indices, after) = after.split_at_checked(size.area() as usize).ok_or_else(cut_short)?;
            rest = after;
            if size.is_empty() {
                // A picture needs a pixel, so a frame that shows nothing gets a clear one.
                return Ok(Stored { size: PixelSize::new(1, 1), motion, indices: &[0] });
            }
            limits.check_image(size.width, size.height)?;
            Ok(Stored { size, motion, indices })
        };
        (0..count).map(read).collect()
    }
}

pub(super) fn broken(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(codes::BROKEN_FRM, message).with_advice("extract or export it again")
}

const fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_be_bytes([bytes[at], bytes[at + 1]])
}

fn shift(bytes: &[u8], x: usize, y: usize) -> Shift {
    Shift::new(word(bytes, x).cast_signed().into(), word(bytes, y).cast_signed().into())
}
