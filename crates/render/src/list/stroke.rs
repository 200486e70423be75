//! Joined lines, as a run of cross-sections.

use std::f32::consts::{FRAC_PI_2, TAU};

use sprigg_grid::{Angle, WorldVector};

use super::contours::{Dot, Sketch, left_of, mitre};

/// How a path is drawn. A bare width converts to one with mitred corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// Half lies on each side of the path.
    pub width: f32,
    /// The outside of its corners.
    pub join: Join,
}

/// The outside of a [`Stroke`]'s corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// Pointed, unless the point would reach over two widths from the path: that is bevelled. Ends are cut square.
    #[default]
    Miter,
    /// Cut straight across, as the ends are.
    Bevel,
    /// Round, and so are the ends.
    Round,
}

impl Stroke {
    /// One of this width, with such corners.
    pub const fn new(width: f32, join: Join) -> Self {
        Self { width, join }
    }
}

impl From<f32> for Stroke {
    fn from(width: f32) -> Self {
        Self::new(width, Join::Miter)
    }
}

/// In half widths, as in SVG.
const LONGEST_MITRE: f32 = 4.0;

struct Pen<'a> {
    sketch: &'a mut Sketch,
    stroke: Stroke,
    first: Option<[Dot; 4]>,
    last: Option<[Dot; 4]>,
}

impl Sketch {
    pub(super) fn stroke_path(&mut self, stroke: Stroke, is_closed: bool) {
        let path = std::mem::take(&mut self.path);
        let mut pen = Pen { sketch: self, stroke, first: None, last: None };
        let is_closed = is_closed && path.len() > 2;
        for (index, &here) in
            path.iter().enumerate().filter(|_| stroke.width > 0.0 && stroke.width.is_finite())
        {
            let before = (is_closed || index > 0).then(|| here - path[(index + path.len() - 1) % path.len()]);
            let after = (is_closed || index + 1 < path.len()).then(|| path[(index + 1) % path.len()] - here);
            match (before, after) {
                (Some(before), Some(after)) => pen.corner(here, before, after),
                (None, Some(after)) => pen.end(here, after, -1.0),
                (Some(before), None) => pen.end(here, before, 1.0),
                (None, None) if stroke.join == Join::Round => {
                    pen.end(here, WorldVector::new(1.0, 0.0), -1.0);
                    pen.end(here, WorldVector::new(1.0, 0.0), 1.0);
                }
                (None, None) => {}
            }
        }
        if let (Some(last), Some(first), true) = (pen.last, pen.first, is_closed) {
            self.join(&last, &first);
        }
        self.path = path;
    }
}

impl Pen<'_> {
    /// Goes on to a cross-section whose sides lie these ways from a point, in half widths.
    fn section(&mut self, at: WorldVector, [left, right]: [WorldVector; 2], fade: f32) {
        let [outer, inner, ..] = self.sketch.profile(self.stroke.width);
        let dot = |way: WorldVector, (inset, opacity): (f32, f32)| {
            (at + way * (self.stroke.width / 2.0 - inset), opacity * fade)
        };
        let section = [dot(right, outer), dot(right, inner), dot(left, inner), dot(left, outer)];
        self.first.get_or_insert(section);
        if let Some(last) = self.last.replace(section) {
            self.sketch.join(&last, &section);
        }
    }

    fn steps_in(&self, radians: f32) -> usize {
        (self.sketch.sides_of_circle(self.stroke.width / 2.0) as f32 * radians.abs() / TAU).ceil().max(1.0)
            as usize
    }

    /// `outward` is -1 at the start, and 1 at the end.
    fn end(&mut self, at: WorldVector, along: WorldVector, outward: f32) {
        let (side, is_round, feather) =
            (left_of(along), self.stroke.join == Join::Round, self.sketch.feather);
        let tip = along.normalized() * outward;
        let steps = if is_round { self.steps_in(FRAC_PI_2) } else { usize::from(feather > 0.0) };
        for step in 0..=steps {
            let share = if outward < 0.0 { steps - step } else { step } as f32 / steps.max(1) as f32;
            if is_round {
                let (sin, cos) = (share * FRAC_PI_2).sin_cos();
                self.section(at, [tip * sin + side * cos, tip * sin - side * cos], 1.0);
            } else {
                self.section(at + tip * (feather * (2.0 * share - 1.0)), [side, -side], 1.0 - share);
            }
        }
    }

    fn corner(&mut self, at: WorldVector, before: WorldVector, after: WorldVector) {
        let turn = before.cross(after).atan2(before.dot(after));
        let (inward, side) = (1.0_f32.copysign(turn), left_of(before));
        let meeting = mitre([side, left_of(after)]) * inward;
        // Where the inner edges would meet beyond a short piece's end, the pieces overlap instead.
        let setback = (turn / 2.0).tan().abs() * self.stroke.width / 2.0;
        let inner = Some(meeting).filter(|_| setback <= before.length().min(after.length()));
        let is_pointed = self.stroke.join == Join::Miter && (turn / 2.0).cos() * LONGEST_MITRE >= 1.0;
        let steps =
            if self.stroke.join == Join::Round { self.steps_in(turn) } else { 1 + usize::from(is_pointed) };
        for step in 0..=steps {
            let normal = side.rotated(Angle::from_radians(turn * step as f32 / steps as f32)) * inward;
            let is_middle = step > 0 && step < steps;
            let outer = if is_pointed && is_middle { -meeting } else { -normal };
            let mut sides = [inner.unwrap_or(if is_middle { WorldVector::ZERO } else { normal }), outer];
            if inward < 0.0 {
                sides.reverse();
            }
            self.section(at, sides, 1.0);
        }
    }
}
