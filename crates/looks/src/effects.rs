use sprigg_grid::{Angle, WorldPoint, WorldRect, WorldVector};
use sprigg_material::Blend;
use sprigg_pixels::Color;
use sprigg_render::backend::Reach;
use sprigg_render::{Camera, DrawList, Painter, Pass, Placement, RenderError, Style, Target};

use crate::blur::BLUR;
use crate::color_table::GRADE;
use crate::{ColorTable, share};

/// One step of the chain that [`VirtualScreen::show`](crate::VirtualScreen::show) puts the picture through. Lengths are in
/// that screen's pixels, and an amount runs from 0 to 1. At 0 a step costs nothing, so it can stay in the chain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct ScreenEffect<'a> {
    kind: Kind<'a>,
    amount: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind<'a> {
    Fade(Color),
    Wipe(Color, Angle),
    Iris(Color, WorldPoint),
    Blur,
    Bloom { threshold: f32, radius: f32 },
    Grade(&'a ColorTable),
    Custom(&'a Style, [f32; 4]),
}

impl<'a> ScreenEffect<'a> {
    /// The largest radius of a blur or a bloom.
    pub const WIDEST_BLUR: f32 = 64.0;

    /// Fades to a colour.
    pub const fn fade(color: Color, amount: f32) -> Self {
        Self { kind: Kind::Fade(color), amount: share(amount) }
    }

    /// Covers the screen with a colour, behind a straight edge that moves in a direction. At no angle, that is rightward.
    pub const fn wipe(color: Color, direction: Angle, amount: f32) -> Self {
        Self { kind: Kind::Wipe(color, direction), amount: share(amount) }
    }

    /// Covers the screen with a colour, outside a circle that closes on a point of the world.
    pub const fn iris(color: Color, center: WorldPoint, amount: f32) -> Self {
        Self { kind: Kind::Iris(color, center), amount: share(amount) }
    }

    /// Spreads each pixel over a bell of this radius, which is three standard deviations.
    pub const fn blur(radius: f32) -> Self {
        Self { kind: Kind::Blur, amount: share(radius / Self::WIDEST_BLUR) * Self::WIDEST_BLUR }
    }

    /// Adds a blur of whatever has a channel brighter than `threshold`, from 0 to 1. `strength` may pass 1.
    pub const fn bloom(threshold: f32, radius: f32, strength: f32) -> Self {
        Self {
            kind: Kind::Bloom { threshold: share(threshold), radius: Self::blur(radius).amount.max(0.1) },
            amount: strength,
        }
    }

    /// Changes every colour by a table.
    pub const fn grade(table: &'a ColorTable, amount: f32) -> Self {
        Self { kind: Kind::Grade(table), amount: share(amount) }
    }

    /// Draws the picture in a style, such as one with an [effect](sprigg_render::Effect) of your own, which gets `value`.
    pub const fn custom(style: &'a Style, value: [f32; 4]) -> Self {
        Self { kind: Kind::Custom(style, value), amount: 1.0 }
    }

    /// The picture is in the first target, before and after. `camera` drew it.
    pub(crate) fn apply(
        &self,
        list: &mut DrawList,
        targets: &mut [&Target; 2],
        camera: &Camera,
    ) -> Result<(), RenderError> {
        let ([picture, spare], amount) = (*targets, self.amount);
        let whole = Camera::new(picture.size()).visible();
        let corner = WorldPoint::new(0.0, whole.max.y);
        match self.kind {
            _ if amount <= 0.0 || amount.is_nan() => Ok(()),
            Kind::Fade(color) => onto(list, picture, false)
                .fill_rect(whole, color.with_alpha((f32::from(color.a) * amount).round() as u8)),
            Kind::Wipe(color, direction) => {
                let way = WorldVector::from_angle(direction);
                let length = (way.x * whole.max.x).abs() + (way.y * whole.max.y).abs();
                let start = whole.center() - way * (length / 2.0);
                onto(list, picture, false).line(
                    start - way,
                    start + way * (length * amount),
                    whole.size().length(),
                    color,
                )
            }
            Kind::Iris(color, center) => {
                iris(&mut onto(list, picture, false), whole, on_screen(camera, center), color, amount)
            }
            Kind::Blur => {
                blur(&mut onto(list, spare, true), picture, [1.0, 0.0, amount, 0.0], 1.0)?;
                blur(&mut onto(list, picture, true), spare, [0.0, 1.0, amount, 0.0], 1.0)
            }
            Kind::Bloom { threshold, radius } => {
                blur(&mut onto(list, spare, true), picture, [1.0, 0.0, radius, threshold], 1.0)?;
                let light = Style::new().blend(Blend::Additive);
                blur(&mut onto(list, picture, false).styled(&light)?, spare, [0.0, 1.0, radius, 0.0], amount)
            }
            Kind::Grade(table) => {
                targets.reverse();
                let mut painter = onto(list, spare, true);
                let numbers = [painter.share(&table.entries), table.side as f32, amount, 0.0];
                painter.portable(&GRADE, &[numbers], Reach::default()).image(picture, corner)
            }
            Kind::Custom(style, value) => {
                targets.reverse();
                onto(list, spare, true).styled(style)?.image(picture, Placement::at(corner).value(value))
            }
        }
    }
}

/// Draws in a target's own pixels.
pub(crate) fn onto<'l>(list: &'l mut DrawList, target: &Target, clears: bool) -> Painter<'l> {
    let pass = Pass::new(&Camera::new(target.size())).target(target);
    list.pass(if clears { pass.clear(Color::CLEAR) } else { pass })
}

/// In pixels from the bottom left.
pub(crate) fn on_screen(camera: &Camera, point: WorldPoint) -> WorldPoint {
    let at = camera.to_screen(point);
    WorldPoint::new(at.x, camera.viewport.height as f32 - at.y)
}

fn iris(
    painter: &mut Painter<'_>,
    whole: WorldRect,
    center: WorldPoint,
    color: Color,
    amount: f32,
) -> Result<(), RenderError> {
    let open = whole.corners().into_iter().map(|corner| corner.distance(center)).fold(0.0, f32::max);
    let outer = open + 2.0;
    painter.stroke_circle(center, outer, outer - open * (1.0 - amount), color)
}

fn blur(painter: &mut Painter<'_>, from: &Target, taps: [f32; 4], gain: f32) -> Result<(), RenderError> {
    let corner = WorldPoint::new(0.0, from.size().height as f32);
    painter.portable(&BLUR, &[taps, [gain; 4]], Reach::default()).image(from, corner)
}
