//! Palette chunks, as changes to the 256 entries that a pixel can name.

use sprigg_pixels::Color;

use crate::aseprite::bytes::{Bytes, Parsed};

pub(super) fn new(mut bytes: Bytes<'_>, changes: &mut Vec<(u8, Color)>) -> Parsed<()> {
    bytes.skip(4)?;
    let entries = bytes.u32()?..=bytes.u32()?;
    bytes.skip(8)?;
    for index in entries {
        let (is_named, color) = (bytes.u16()? & 1 != 0, Color::from(bytes.array()?));
        if is_named {
            bytes.string()?;
        }
        changes.extend(u8::try_from(index).map(|index| (index, color)));
    }
    Ok(())
}

pub(super) fn old(mut bytes: Bytes<'_>, six_bit: bool, changes: &mut Vec<(u8, Color)>) -> Parsed<()> {
    let widen = |channel: u8| if six_bit { (channel << 2) | ((channel & 63) >> 4) } else { channel };
    let mut index = 0;
    for _ in 0..bytes.u16()? {
        let [skipped, count] = bytes.array()?.map(u32::from);
        index += skipped;
        for _ in 0..if count == 0 { 256 } else { count } {
            let [r, g, b] = bytes.array()?.map(widen);
            changes.extend(u8::try_from(index).map(|index| (index, Color::rgb(r, g, b))));
            index += 1;
        }
    }
    Ok(())
}
