//! Retained sprite layers.

pub(crate) mod clock;
pub(crate) mod edits;
pub(crate) mod pictures;
pub(crate) mod replacing;

use std::time::Duration;

use sprigg::grid::Grid;
use sprigg::prelude::*;
use sprigg::render::FrameStats;
use sprigg::sheet::{SheetBuilder, Tag};

use crate::stage::{Stage, art, text};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Frames of one pixel, side by side.
fn dots(count: u32) -> SheetBuilder {
    let grid = Grid::builder(PixelSize::new(1, 1)).columns(count).build().unwrap();
    Sheet::from_grid(PixelSize::new(count, 1), grid, Anchor::BottomLeft)
}

fn tag(name: &str, first: u32, last: u32) -> Tag {
    Tag::new(name, FrameIndex(first)..=FrameIndex(last))
}

fn play(sprite: &Sprite, clip: &str) -> Playback {
    Playback::new(sprite.sheet(), clip).unwrap()
}

impl Stage<'_> {
    fn page(&mut self, letters: &str) -> Texture {
        self.backend.create_texture(&art(letters), Sampling::CRISP).unwrap()
    }

    /// A frame for each letter, and a clip `all` that shows each for 100 ms.
    fn dots(&mut self, letters: &str) -> Sprite {
        let (mut sheet, page) = (dots(letters.len() as u32), self.page(letters));
        sheet.add_tag(tag("all", 0, letters.len() as u32 - 1));
        self.catalog.add_sprite(sheet.build().unwrap(), [page], None).unwrap()
    }

    fn row(&mut self, width: u32, layer: &SpriteLayer, now: u64) -> (String, FrameStats) {
        let camera = Camera::new(PixelSize::new(width, 1));
        let (picture, stats) = self.paint_through(&camera, |p| p.sprite_layer(layer, ms(now)));
        (text(&picture), stats)
    }
}
