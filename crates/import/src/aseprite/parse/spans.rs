//! Tags and slices: the things that span frames.

use sprigg_diagnostic::quote;
use sprigg_sheet::{CanvasPoint, CanvasRect, FrameIndex, PlayOrder, SliceKey, Tag, UserData};

use super::Parser;
use crate::aseprite::bytes::{Bytes, Parsed};
use crate::aseprite::document::Slice;

impl Parser<'_> {
    pub(super) fn tags(&mut self, mut bytes: Bytes<'_>) -> Parsed<()> {
        let count = bytes.u16()?;
        bytes.skip(8)?;
        for _ in 0..count {
            let place = bytes;
            let frames = FrameIndex(bytes.u16()?.into())..=FrameIndex(bytes.u16()?.into());
            let (direction, repeat) = (bytes.u8()?, bytes.u16()?);
            bytes.skip(6)?;
            let [r, g, b, _] = bytes.array()?;
            let mut tag = Tag::new(bytes.string()?, frames).with_repeat(repeat.into());
            tag.data.color = Some([r, g, b, 255].into());
            match direction {
                0 => {}
                1 => tag.order = PlayOrder::Reverse,
                2 => tag.order = PlayOrder::PingPong,
                3 => tag.order = PlayOrder::PingPongReverse,
                _ => {
                    let name = quote(&tag.name);
                    self.warn(
                        &place,
                        format_args!("tag {name} has unknown direction {direction}, and plays forward"),
                    );
                }
            }
            self.document.tags.push(tag);
        }
        Ok(())
    }
}

pub(super) fn slice(bytes: &mut Bytes<'_>) -> Parsed<Slice> {
    let (count, flags) = (bytes.u32()?, bytes.u32()?);
    bytes.skip(4)?;
    let (name, mut keys) = (bytes.string()?, Vec::new());
    for _ in 0..count {
        let mut key = SliceKey::new(FrameIndex(bytes.u32()?), rect(bytes)?);
        // The flags cover every key. One that lacks a centre has an empty one.
        if flags & 1 != 0 {
            key.center = Some(rect(bytes)?).filter(|center| center.width > 0 && center.height > 0);
        }
        if flags & 2 != 0 {
            key.pivot = Some(CanvasPoint::new(bytes.i32()?, bytes.i32()?));
        }
        keys.push(key);
    }
    Ok(Slice { name, keys, data: UserData::default() })
}

/// Aseprite holds the sides as signed numbers, and takes a negative one for empty.
fn rect(bytes: &mut Bytes<'_>) -> Parsed<CanvasRect> {
    Ok(CanvasRect::new(bytes.i32()?, bytes.i32()?, bytes.i32()?.max(0) as u32, bytes.i32()?.max(0) as u32))
}
