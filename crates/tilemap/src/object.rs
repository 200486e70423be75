use sprigg_grid::{Anchor, Angle, Transform, WorldPoint, WorldRect};
use sprigg_pixels::Color;

use crate::{ObjectPicture, Properties, Tile, area};

/// The number by which [`Property::Object`](crate::Property::Object) names an object. 0 is for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u32);

/// Something placed freely: in an [`ObjectLayer`](crate::ObjectLayer), or on a tile as a collision shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its number in its map.
    pub id: ObjectId,
    /// Its name, which may be empty or shared.
    pub name: String,
    /// What kind of thing it is to the game.
    pub class: String,
    /// Where its own origin lies in its layer, or in its tile's space.
    /// [`Layer::position_of`](crate::Layer::position_of) says where that is on the map.
    pub position: WorldPoint,
    /// Anticlockwise, about its position.
    pub rotation: Angle,
    /// Applied to the shape before the rotation. Shapes that lie on the ground of an isometric map
    /// have the axes of [`Projection::ground`](crate::Projection::ground) here.
    pub skew: Transform,
    /// Its outline, about its own origin, with y up.
    pub shape: Shape,
    /// What it shows, besides the picture that a [`Shape::Tile`] is.
    pub picture: Option<ObjectPicture>,
    /// From 0 for unseen to 1. It multiplies its layer's.
    pub opacity: f32,
    /// Whether it is drawn. Queries find it either way.
    pub visible: bool,
    /// Custom values.
    pub properties: Properties,
}

/// An [`Object`]'s outline, in the object's own space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// The origin.
    Point,
    /// A rectangle.
    Rectangle(WorldRect),
    /// The ellipse that fills a rectangle.
    Ellipse(WorldRect),
    /// A rectangle whose shorter sides are half circles.
    Capsule(WorldRect),
    /// A closed outline.
    Polygon(Vec<WorldPoint>),
    /// An open line.
    Polyline(Vec<WorldPoint>),
    /// A tile's picture.
    Tile {
        /// The tile.
        tile: Tile,
        /// What the picture fills. See [`Projection::object_rect`](crate::Projection::object_rect).
        rect: WorldRect,
    },
    /// Words in a box.
    Text {
        /// The words and their style.
        text: Box<ObjectText>,
        /// The box.
        rect: WorldRect,
    },
}

/// What a [`Shape::Text`] says, and how its author wanted it to look.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate switch in the editor")]
pub struct ObjectText {
    /// The words.
    pub text: String,
    /// The font's family.
    pub family: String,
    /// The font's size in pixels.
    pub size: f32,
    /// The colour.
    pub color: Color,
    /// Where in the box the words sit.
    pub align: Anchor,
    /// Whether lines are spread to both sides of the box.
    pub justify: bool,
    /// Whether lines break at the side of the box.
    pub wrap: bool,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it is underlined.
    pub underline: bool,
    /// Whether it is struck out.
    pub strikeout: bool,
    /// Whether pairs of letters are kerned.
    pub kerning: bool,
}

impl ObjectText {
    /// Black, kerned, 16-pixel sans-serif at the top left.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            family: "sans-serif".into(),
            size: 16.0,
            color: Color::BLACK,
            align: Anchor::TopLeft,
            justify: false,
            wrap: false,
            bold: false,
            italic: false,
            underline: false,
            strikeout: false,
            kerning: true,
        }
    }
}

impl Object {
    /// A visible, unturned object with no id, name or class.
    pub fn new(position: WorldPoint, shape: Shape) -> Self {
        Self {
            id: ObjectId::default(),
            name: String::new(),
            class: String::new(),
            position,
            rotation: Angle::ZERO,
            skew: Transform::IDENTITY,
            shape,
            picture: None,
            opacity: 1.0,
            visible: true,
            properties: Properties::new(),
        }
    }

    /// From its own space to its layer's, or its tile's.
    pub fn transform(&self) -> Transform {
        Transform { origin: self.position, ..Transform::rotation(self.rotation) } * self.skew
    }

    /// The upright rectangle around it, in its layer or its tile.
    pub fn bounds(&self) -> WorldRect {
        self.shape.bounds(&self.transform())
    }
}

impl Shape {
    /// Its kind as a word, such as `rectangle`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Rectangle(_) => "rectangle",
            Self::Ellipse(_) => "ellipse",
            Self::Capsule(_) => "capsule",
            Self::Polygon(_) => "polygon",
            Self::Polyline(_) => "polyline",
            Self::Tile { .. } => "tile",
            Self::Text { .. } => "text",
        }
    }

    /// The least upright rectangle around the shape once `transform` has moved it.
    pub fn bounds(&self, transform: &Transform) -> WorldRect {
        let point = |at| WorldRect { min: at, max: at };
        match self {
            Self::Point => point(transform.origin),
            Self::Rectangle(rect) | Self::Tile { rect, .. } | Self::Text { rect, .. } => {
                transform.bounds(*rect)
            }
            Self::Ellipse(rect) => {
                let radii = rect.size() / 2.0;
                let (a, b) = (transform.x_axis * radii.x, transform.y_axis * radii.y);
                area::grown(point(transform.point(rect.center())), a.x.hypot(b.x), a.y.hypot(b.y))
            }
            Self::Capsule(rect) => {
                let radius = rect.size().x.min(rect.size().y) / 2.0;
                let (a, b) = (transform.x_axis * radius, transform.y_axis * radius);
                area::grown(
                    transform.bounds(area::grown(*rect, -radius, -radius)),
                    a.x.hypot(b.x),
                    a.y.hypot(b.y),
                )
            }
            Self::Polygon(points) | Self::Polyline(points) => {
                area::around(points.iter().map(|&at| transform.point(at))).unwrap_or(point(transform.origin))
            }
        }
    }
}
