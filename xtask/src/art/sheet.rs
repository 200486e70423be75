//! Packs every character and prop on one texture and writes their definitions.

use std::cmp::Reverse;

use super::canvas::{Canvas, Point};
use super::json::{self, member, object, text};
use super::palette::{CLEAR, Color, SHADOW};

const WIDTH: i32 = 512;
/// Rows of a frame below the pivot, which hold the near half of the shadow.
pub(super) const FOOTING: i32 = 3;
/// The pivot of a sprite that states none, as [`json::document`] writes it.
const DEFAULT_PIVOT_Y: f32 = 0.875;

enum Motion {
    Still,
    Idle { frame_ms: u32 },
    Walker,
}

pub(super) struct Sprite {
    name: &'static str,
    description: &'static str,
    frames: Vec<Canvas>,
    columns: usize,
    pivot_y: f32,
    motion: Motion,
    glow: Glow,
}

/// What a pixel of a frame adds at night, by its row and its colour.
type Glow = fn(i32, Color) -> Color;

impl Sprite {
    /// Frames as they are, with the pivot `pivot_y` of the way down their middle.
    pub(super) fn new(
        name: &'static str,
        description: &'static str,
        frames: Vec<Canvas>,
        pivot_y: f32,
    ) -> Self {
        Self {
            name,
            description,
            columns: frames.len(),
            frames,
            pivot_y,
            motion: Motion::Still,
            glow: |_, _| CLEAR,
        }
    }

    /// Stands each picture on a shadow of radius `shadow`, with the pivot at its foot.
    pub(super) fn standing(
        name: &'static str,
        description: &'static str,
        shadow: i32,
        pictures: impl IntoIterator<Item = Canvas>,
    ) -> Self {
        let frames: Vec<_> = pictures.into_iter().map(|picture| stand(&picture, shadow)).collect();
        let height = frames[0].height();
        Self::new(name, description, frames, (height - FOOTING) as f32 / height as f32)
    }

    /// Plays the frames as the clip `idle`.
    pub(super) fn idling(self, frame_ms: u32) -> Self {
        Self { motion: Motion::Idle { frame_ms }, ..self }
    }

    pub(super) fn glowing(self, glow: Glow) -> Self {
        Self { glow, ..self }
    }

    /// Arranges the frames in the four rows of the `walker` profile.
    pub(super) fn walking(self) -> Self {
        Self { motion: Motion::Walker, columns: self.frames.len() / 4, ..self }
    }

    fn frame_size(&self) -> Point {
        (self.frames[0].width(), self.frames[0].height())
    }

    fn rows(&self) -> usize {
        self.frames.len() / self.columns
    }

    fn size(&self) -> Point {
        let (width, height) = self.frame_size();
        (width * self.columns as i32, height * self.rows() as i32)
    }

    fn definition(&self, origin: Point) -> String {
        let mut members = vec![
            text("description", self.description),
            json::grid(origin, self.frame_size(), self.rows(), self.columns),
        ];
        if self.pivot_y != DEFAULT_PIVOT_Y {
            members.push(member("pivot", format!(r#"{{"x": 0.5, "y": {:?}}}"#, self.pivot_y)));
        }
        match self.motion {
            Motion::Still => {}
            Motion::Idle { frame_ms } => {
                let idle = member("idle", object(json::looping(0..self.frames.len(), frame_ms)));
                members.push(member("animations", object([idle])));
            }
            Motion::Walker => members.push(text("animation_profile", "walker")),
        }
        member(self.name, object(members))
    }
}

fn stand(picture: &Canvas, shadow: i32) -> Canvas {
    // These heights, like an even width, put the pivot on a whole pixel with a short decimal.
    let heights = [8, 16, 24, 32, 40, 48, 64, 80, 96];
    let needed = picture.height() + FOOTING - 1;
    let height = heights.into_iter().find(|&height| height >= needed).unwrap_or(needed);
    let half = ((picture.width() + 1) / 2).max(shadow);
    let mut frame = Canvas::new(2 * half, height);
    let (ground, depth) = (height - FOOTING, (shadow / 3 + 1).min(6));
    frame.ellipse((half, ground - (depth - FOOTING).max(0)), (shadow, depth), SHADOW);
    frame.stamp((half - picture.width() / 2, ground + 1 - picture.height()), picture);
    frame
}

/// The texture and its glow map, and the `sprites` member of a document for each group.
pub(super) fn pack<const N: usize>(groups: &[Vec<Sprite>; N]) -> ([Canvas; 2], [String; N]) {
    let mut tallest_first: Vec<_> = groups.iter().flatten().collect();
    tallest_first.sort_by_key(|sprite| Reverse(sprite.size().1));

    // Each shelf is the point at which its next sprite goes.
    let (mut shelves, mut bottom) = (Vec::<Point>::new(), 0);
    let mut origins = std::collections::BTreeMap::new();
    for sprite in &tallest_first {
        let (width, height) = sprite.size();
        let shelf = shelves.iter().position(|shelf| shelf.0 + width <= WIDTH).unwrap_or_else(|| {
            shelves.push((0, bottom));
            bottom += height;
            shelves.len() - 1
        });
        origins.insert(sprite.name, shelves[shelf]);
        shelves[shelf].0 += width;
    }

    let [mut texture, mut glow] = [(); 2].map(|()| Canvas::new(WIDTH, bottom));
    for sprite in tallest_first {
        let ((left, top), (width, height)) = (origins[sprite.name], sprite.frame_size());
        for (index, frame) in sprite.frames.iter().enumerate() {
            let (row, column) = ((index / sprite.columns) as i32, (index % sprite.columns) as i32);
            let at = (left + column * width, top + row * height);
            texture.stamp(at, frame);
            glow.paint(at, (width, height), |x, y| (sprite.glow)(y, frame.get((x, y))));
        }
    }
    let define = |group: &Vec<Sprite>| {
        member("sprites", object(group.iter().map(|sprite| sprite.definition(origins[sprite.name]))))
    };
    ([texture, glow], groups.each_ref().map(define))
}
