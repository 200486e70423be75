//! macroquad owns the window and draws. `sprigg-sheet` says which frame shows and where it stands, and
//! `sprigg-autotile` joins up the paths. The gardener walks to wherever you click, laying a path.
//!
//! `cargo run --manifest-path examples/macroquad/Cargo.toml`

use std::error::Error;
use std::time::Duration;

use macroquad::prelude::*;
use sprigg_autotile::{Preset, SelectOptions, TerrainId};
use sprigg_sheet::animation::{Repeat, Step, Timeline};
use sprigg_sheet::grid::{CellMap, Grid, MapCell, MapRect, Pivot, PixelRect, PixelSize};
use sprigg_sheet::{Clip, FrameIndex, Player, Sheet};

const AREA: MapRect = MapRect::new(MapCell::ZERO, 17, 13);
const ZOOM: f32 = 3.0;
const TILE: f32 = 16.0 * ZOOM;
const CELLS_PER_SECOND: f32 = 3.0;
const PATH: TerrainId = TerrainId(1);

#[macroquad::main("sprigg inside macroquad")]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

async fn play() -> Result<(), Box<dyn Error>> {
    let sprites = texture(include_bytes!("../../../graphics/textures/sprites.png"));
    let paths = texture(include_bytes!("../../../graphics/textures/paths.png"));

    let sheet = gardener(PixelSize::new(sprites.width() as u32, sprites.height() as u32))?;
    let mut player = Player::new(&sheet, ("idle", "south"))?;
    let (mut place, mut goal) = (vec2(3.0, 1.0), vec2(12.0, 6.0));

    let path_grid = Grid::builder(PixelSize::new(16, 16)).rows(4).columns(4).build()?;
    let (rule, options) = (Preset::EdgesInOrder.rule(), SelectOptions::new());
    let lanes = |cell: MapCell| matches!((cell.column, cell.row), (1..=15, 10) | (7, 0..=10) | (3, 8..));
    let mut terrain = CellMap::from_fn(AREA, |cell| if lanes(cell) { PATH } else { TerrainId::EMPTY });
    let mut tiles = rule.select_area(&terrain, AREA, options);

    loop {
        if is_mouse_button_down(MouseButton::Left) {
            goal = (Vec2::from(mouse_position()) / TILE).floor();
        }
        let (way, seconds) = (goal - place, get_frame_time());
        let (facing, leg) = match way {
            Vec2 { x: 0.0, y } => (if y < 0.0 { "north" } else { "south" }, vec2(place.x, goal.y)),
            Vec2 { x, .. } => (if x < 0.0 { "west" } else { "east" }, vec2(goal.x, place.y)),
        };
        let step = CELLS_PER_SECOND * seconds;
        place = if place.distance(leg) > step { place + (leg - place).normalize() * step } else { leg };
        player.play(&sheet, (if way == Vec2::ZERO { "idle" } else { "walk" }, facing))?;
        player.advance(&sheet, Duration::from_secs_f32(seconds));

        let underfoot = MapCell::new(place.x.round() as i32, place.y.round() as i32);
        if let Some(ground) = terrain.get_mut(underfoot) {
            *ground = PATH;
            rule.reselect(&mut tiles, &terrain, MapRect::new(underfoot, 1, 1), options);
        }

        clear_background(Color::from_rgba(156, 203, 94, 255));
        for (cell, choice) in tiles.tiles() {
            let rect = path_grid.cell_rect(choice.cell).ok_or("the rule names a tile that is not there")?;
            draw(&paths, rect, vec2(cell.column as f32, cell.row as f32) * TILE);
        }
        if let (Some(frame), Some(picture)) = (sheet.frame(player.frame()), sheet.picture(player.frame())) {
            // These bounds are measured from the pivot with y up, and macroquad's y runs down.
            let bounds = frame.pivot.bounds(picture.logical_size());
            draw(&sprites, picture.rect(), (place + 0.5) * TILE + vec2(bounds.min.x, -bounds.max.y) * ZOOM);
        }
        next_frame().await;
    }
}

/// A row for each facing: two frames at rest, then four on the move.
fn gardener(image: PixelSize) -> Result<Sheet, Box<dyn Error>> {
    let grid = Grid::builder(PixelSize::new(18, 24)).rows(4).columns(6).build()?;
    let mut sheet = Sheet::from_grid(image, grid, Pivot::new(0.5, 0.875));
    for (row, facing) in (0..).zip(["south", "north", "east", "west"]) {
        for (name, columns, millis) in [("idle", 0..2, 480), ("walk", 2..6, 150)] {
            let steps =
                columns.map(|column| Step::new(FrameIndex(row * 6 + column), Duration::from_millis(millis)));
            sheet.add_clip(Clip::new(name, Timeline::new(steps, Repeat::Forever)?).with_facing(facing));
        }
    }
    Ok(sheet.build()?)
}

fn texture(png: &[u8]) -> Texture2D {
    let texture = Texture2D::from_file_with_format(png, None);
    texture.set_filter(FilterMode::Nearest);
    texture
}

fn draw(texture: &Texture2D, rect: PixelRect, top_left: Vec2) {
    let source = Rect::new(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32);
    let params = DrawTextureParams {
        source: Some(source),
        dest_size: Some(source.size() * ZOOM),
        ..Default::default()
    };
    draw_texture_ex(texture, top_left.x.round(), top_left.y.round(), WHITE, params);
}
