//! Trees to pack, and a scene that shows all of one.

use sprigg::assets::Prepared;
use sprigg::prelude::*;
use sprigg::render::FrameStats;
use sprigg::source::{Directory, Limits, Memory};

use crate::stage::Stage;

pub(crate) fn demo() -> Loader {
    Loader::new(Directory::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics")))
}

/// Three frames of 24 x 24, each a lopsided, soft-edged triangle that keeps two pixels from its frame's edge.
fn strip(number: u32) -> Image {
    Image::from_fn(PixelSize::new(72, 24), |at| {
        let (frame, x, y) = (at.x / 24, at.x % 24, at.y);
        let (left, top) = (2 + (number + frame) % 7, 2 + (number * 3 + frame) % 9);
        let depth = (2 * (20 - frame)).saturating_sub(2 * x + y.saturating_sub(top));
        if x < left || y < top || y > 21 || depth == 0 {
            return Color::CLEAR;
        }
        Color::rgba((x * 10) as u8, (y * 10) as u8, (number * 37) as u8, (depth * 60).min(255) as u8)
    })
}

/// The sprites `namespace:s0` and so on, listed in the order given.
pub(crate) fn sheets(namespace: &str, numbers: impl IntoIterator<Item = u32>) -> Memory {
    let (mut tree, mut entries) = (Memory::new(), Vec::new());
    for number in numbers {
        tree.insert(&format!("{number}.png"), sprigg::import::encode_png(&strip(number)).unwrap());
        let grid = r#""grid": { "frame": { "width": 24, "height": 24 } }"#;
        entries.push(format!(r#""s{number}": {{ "path": "{number}.png", {grid} }}"#));
    }
    let imports =
        format!(r#"{{ "version": 1, "namespace": "{namespace}", "sprites": {{ {} }} }}"#, entries.join(","));
    tree.with("sprigg-imports.json", imports.into_bytes())
        .with("graphics-manifests.json", br#"{ "version": "2.0", "manifests": [] }"#)
}

pub(crate) fn baked(loader: &Loader) -> Prepared {
    Prepared::from_pack("game.sprigg", loader.bake().unwrap().bytes(), &Limits::default()).unwrap()
}

/// Draws up to twelve frames or tiles of each asset over grey, flipped, turned and scaled in turn.
pub(crate) fn scene(stage: &mut Stage<'_>, prepared: &Prepared, style: &Style) -> (Image, FrameStats) {
    let assets = Assets::new();
    assets.upload(prepared, stage.backend).unwrap();
    let mut ids: Vec<_> = prepared.assets().iter().map(|asset| asset.id.as_str()).collect();
    ids.sort_unstable();

    let (size, mut list) = (PixelSize::new(520, 400), DrawList::new(assets.catalog()));
    let mut painter = list.pass(Pass::new(&Camera::new(size)).clear(Color::rgb(90, 90, 90)));
    let mut painter = painter.styled(style).unwrap();
    let mut places = (0_u32..).map(|at| {
        // An eighth of a pixel keeps every pixel's centre off the edges of texels.
        let position = [20.125 + (at % 16 * 32) as f32, 20.125 + (at / 16 % 12 * 32) as f32];
        let turned =
            Placement::at(position).rotate(Angle::from_degrees(if at % 5 == 4 { 90.0 } else { 0.0 }));
        turned.flip_x(at % 2 == 1).flip_y(at % 7 == 3).scale(if at % 11 == 6 { 2.0 } else { 1.0 })
    });
    for id in ids {
        let spread = |count: u32| (0..count).step_by(count.div_ceil(12) as usize);
        if let Ok(sprite) = assets.sprite(id) {
            for (frame, place) in spread(sprite.sheet().frames().len() as u32).zip(&mut places) {
                painter.sprite(sprite.id(), FrameIndex(frame), place).unwrap();
            }
        } else {
            let tiles = assets.tiles(id).unwrap();
            for (cell, place) in spread(tiles.tileset().layout().grid().cell_count()).zip(&mut places) {
                painter.tile(tiles.id(), CellIndex(cell), place).unwrap();
            }
        }
    }
    let (picture, stats) = stage.play(&list, size);
    assert!(picture.pixels().filter(|&pixel| pixel != Color::rgb(90, 90, 90)).count() > 1000);
    (picture, stats)
}
