//! The second scene, in the modes `crowd` and `crowd-big`.
//!
//! Figures, tiles and glyphs share one atlas, so nothing breaks a batch.

mod harness;
#[expect(dead_code, reason = "each program draws one of the scenes")]
#[path = "../../../../crates/sprigg/examples/bench_scene/scene/mod.rs"]
mod scene;

use macroquad::prelude::*;

use crate::harness::{configuration, from_cell, paint};
use crate::scene::crowd::{self, GLYPH_ADVANCE, GLYPH_HEIGHT, GLYPH_WIDTH, LAYERS, MAP_SIDE, SHEETS, TILES};
use crate::scene::{CELL, HEIGHT, STEPS, TICKS_PER_STEP, WIDTH};

const COLUMNS: u32 = 64;
const ROWS: u32 = 32;
const FIRST_TILE: u32 = SHEETS * STEPS;
const FIRST_GLYPH: u32 = FIRST_TILE + TILES;
/// sprigg breaks ties between texels by drawing this far up and left, which shows in turned sprites.
const NUDGE: f32 = 1.0 / 64.0;

#[macroquad::main(configuration)]
async fn main() {
    harness::run(load).await;
}

fn load(count: usize) -> impl FnMut(u32) {
    let atlas = paint(COLUMNS * CELL, ROWS * CELL, texel);
    let layer =
        |number| (0..MAP_SIDE * MAP_SIDE).map(move |at| crowd::tile(number, at % MAP_SIDE, at / MAP_SIDE));
    let layers: Vec<Vec<_>> = (0..LAYERS).map(|number| layer(number).collect()).collect();
    let mut figures: Vec<_> = crowd::figures(count).collect();
    let (lines, mut order) = (crowd::lines(), Vec::with_capacity(count));
    move |tick| {
        for layer in &layers {
            draw_tiles(&atlas, layer, crowd::scroll(tick));
        }

        // A positive float's bits sort as it does, and plain integers are the quickest thing to sort.
        order.clear();
        order.extend(figures.iter_mut().zip(0_u64..).map(|(figure, index)| {
            figure.step();
            u64::from(figure.body.y.to_bits()) << 32 | index
        }));
        order.sort_unstable();
        for &key in &order {
            let figure = &figures[key as u32 as usize];
            let cell = figure.sheet * STEPS + (tick + figure.phase) / TICKS_PER_STEP % STEPS;
            let ([red, green, blue], half) = (figure.tint, CELL as f32 / 2.0 + NUDGE);
            let parameters = DrawTextureParams { rotation: figure.angle, ..from_cell(cell, COLUMNS) };
            let tint = Color::from_rgba(red, green, blue, 255);
            draw_texture_ex(&atlas, figure.body.x - half, figure.body.y - half, tint, parameters);
        }

        for (text, corner) in &lines {
            draw_glyphs(&atlas, text, *corner);
        }
    }
}

fn texel(x: u32, y: u32) -> [u8; 4] {
    let (cell, x, y) = (y / CELL * COLUMNS + x / CELL, x % CELL, y % CELL);
    match cell {
        ..FIRST_TILE => crowd::figure_texel(cell / STEPS, cell % STEPS, x, y),
        FIRST_TILE..FIRST_GLYPH => crowd::tile_texel(cell - FIRST_TILE, x, y),
        _ => crowd::glyph_texel((cell - FIRST_GLYPH) as u8, x, y),
    }
}

/// Draws only the tiles in view.
fn draw_tiles(atlas: &Texture2D, layer: &[Option<u32>], [left, top]: [u32; 2]) {
    for row in top / CELL..(top + HEIGHT).div_ceil(CELL) {
        for column in left / CELL..(left + WIDTH).div_ceil(CELL) {
            if let Some(tile) = layer[(row * MAP_SIDE + column) as usize] {
                let (x, y) = ((column * CELL) as f32 - left as f32, (row * CELL) as f32 - top as f32);
                draw_texture_ex(atlas, x, y, WHITE, from_cell(FIRST_TILE + tile, COLUMNS));
            }
        }
    }
}

fn draw_glyphs(atlas: &Texture2D, text: &str, [mut x, y]: [f32; 2]) {
    for character in text.bytes() {
        let mut parameters = from_cell(FIRST_GLYPH + u32::from(character), COLUMNS);
        parameters.source =
            parameters.source.map(|cell| Rect { w: GLYPH_WIDTH as f32, h: GLYPH_HEIGHT as f32, ..cell });
        draw_texture_ex(atlas, x, y, WHITE, parameters);
        x += GLYPH_ADVANCE;
    }
}
