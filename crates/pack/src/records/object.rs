use sprigg_grid::{Anchor, Angle, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg_pixels::Color;
use sprigg_tilemap::{Object, ObjectId, ObjectLayer, ObjectOrder, ObjectText, Shape, Tile};

use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid, numbered, unknown};

numbered! {
    Anchor "anchor" [
        TopLeft, TopCenter, TopRight, CenterLeft, Center, CenterRight, BottomLeft, BottomCenter, BottomRight
    ];
    ObjectOrder "object order" [TopDown, Listed];
}

fields! {
    Color { r, g, b, a };
    WorldRect { min, max };
    Transform { x_axis, y_axis, origin };
    ObjectId { 0 } = Self(0);
    Object { id, name, class, position, rotation, skew, shape, visible, properties } =
        Self::new(WorldPoint::ZERO, Shape::Point);
    ObjectText { text, family, size, color, align, justify, wrap, bold, italic, underline, strikeout, kerning } =
        Self::new("");
}

/// A number that geometry will be done with.
pub(super) struct Finite(pub f32);

impl Put for Finite {
    fn put(&self, out: &mut Writer) {
        if self.0.is_finite() {
            out.put(self.0)
        } else {
            out.refuse("a measure that is not finite")
        };
    }
}

impl Take for Finite {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let number = input.take::<f32>()?;
        if number.is_finite() { Ok(Self(number)) } else { Err(invalid("a measure is not finite")) }
    }
}

macro_rules! planar {
    ($($type:ty),+) => {$(
        impl Put for $type {
            fn put(&self, out: &mut Writer) {
                out.put((Finite(self.x), Finite(self.y)));
            }
        }

        impl Take for $type {
            fn take(input: &mut Reader<'_>) -> Result<Self> {
                input.take().map(|(Finite(x), Finite(y))| Self::new(x, y))
            }
        }
    )+};
}

planar!(WorldPoint, WorldVector);

impl Put for Angle {
    fn put(&self, out: &mut Writer) {
        out.put(Finite(self.radians()));
    }
}

impl Take for Angle {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        input.take().map(|Finite(radians)| Self::from_radians(radians))
    }
}

impl Put for Tile {
    fn put(&self, out: &mut Writer) {
        out.put(self.to_bits());
    }
}

impl Take for Tile {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        tile(input.take()?)
    }
}

pub(super) fn tile(bits: u32) -> Result<Tile> {
    Tile::from_bits(bits).ok_or_else(|| invalid(format!("the tile {bits:#010x} names no tileset")))
}

impl Put for Shape {
    fn put(&self, out: &mut Writer) {
        match self {
            Self::Point => out.put(0_u8),
            Self::Rectangle(rect) => out.put((1_u8, rect)),
            Self::Ellipse(rect) => out.put((2_u8, rect)),
            Self::Polygon(points) => out.put((3_u8, points)),
            Self::Polyline(points) => out.put((4_u8, points)),
            Self::Tile { tile, rect } => out.put((5_u8, tile, rect)),
            Self::Text { text, rect } => out.put((6_u8, &**text, rect)),
            Self::Capsule(rect) => out.put((7_u8, rect)),
            _ => out.refuse("this kind of shape"),
        };
    }
}

impl Take for Shape {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        match input.take()? {
            0 => Ok(Self::Point),
            1 => input.take().map(Self::Rectangle),
            2 => input.take().map(Self::Ellipse),
            3 => input.take().map(Self::Polygon),
            4 => input.take().map(Self::Polyline),
            5 => input.take().map(|(tile, rect)| Self::Tile { tile, rect }),
            6 => input.take().map(|(text, rect)| Self::Text { text: Box::new(text), rect }),
            7 => input.take().map(Self::Capsule),
            other => Err(unknown("shape", other)),
        }
    }
}

impl Put for ObjectLayer {
    fn put(&self, out: &mut Writer) {
        out.put(self.order()).list(self.objects());
    }
}

impl Take for ObjectLayer {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        input.take::<(_, Vec<_>)>().map(|(order, objects)| Self::new(order, objects))
    }
}
