//! The second scene. Its sheets are separate files, which the loader packs as it would any game's.

use std::num::NonZeroUsize;

use serde_json::{Map, json};
use sprigg::grid::Grid;
use sprigg::prelude::*;
use sprigg::source::Memory;
use sprigg::text::{BitmapFont, BitmapGlyph};
use sprigg::tilemap::{Projection, Tileset, TilesetIndex};

use crate::game::{Record, Result, TICK, camera, paint, to_world};
use crate::scene::crowd::{
    self, CHARACTERS, Figure, GLYPH_ADVANCE, GLYPH_HEIGHT, GLYPH_WIDTH, LAYERS, MAP_SIDE, SHEETS, TILES,
};
use crate::scene::{CELL, STEPS, TICKS_PER_STEP};

const TILE: PixelSize = PixelSize::new(CELL, CELL);

struct Entity {
    player: Player,
    figure: Figure,
}

/// Each of `PAGES` trees has an atlas of its own.
pub(crate) fn load<const PAGES: u32, const THREADS: usize>(
    backend: &mut dyn Backend,
    count: usize,
) -> Result<(DrawList, Record)> {
    let assets = Assets::new();
    for page in 0..PAGES {
        let files = sheets(page, (page..SHEETS).step_by(PAGES as usize))?;
        // The heap is counted on this thread alone.
        let loader = Loader::new(files).threads(NonZeroUsize::MIN);
        // The peers draw whole cells, and only equal quads give equal pictures when they turn.
        assets.upload(&loader.packing(Packing::new().untrimmed("*")).prepare()?, backend)?;
    }
    let sprites = (0..SHEETS).map(|sheet| assets.sprite(&format!("crowd_{}:sheet_{sheet}", sheet % PAGES)));
    let sprites = sprites.collect::<Result<Vec<_>, _>>()?;
    let mut entities = Vec::with_capacity(count);
    for figure in crowd::figures(count) {
        let sheet = sprites[figure.sheet as usize].sheet();
        let mut player = Player::new(sheet, ("walk", "south"))?;
        player.seek(sheet, TICK * figure.phase);
        entities.push(Entity { player, figure });
    }
    let mut helpers: Vec<_> = (1..THREADS).map(|_| DrawList::new(assets.catalog())).collect();
    let (tiles, layers) = ([tiles(backend, assets.catalog())?], (0..LAYERS).map(layer).collect::<Vec<_>>());
    let projection = Projection::orthogonal(TILE)?;
    let (font, style, lines) = (font()?, TextStyle::new(), crowd::lines());

    let list = DrawList::new(assets.catalog());
    let record: Record = Box::new(move |list, now| {
        let tick = (now.as_millis() / TICK.as_millis()) as u32;
        let mut painter = list.pass(Pass::new(&camera(crowd::scroll(tick))).clear(Color::BLACK));
        for layer in &layers {
            painter.tile_layer(layer, projection, &tiles, now)?;
        }
        let mut painter = list.pass(Pass::new(&camera([0, 0])));
        painter.sorted(SortOrder::Y, |painter| {
            if helpers.is_empty() {
                return march(painter, &sprites, &mut entities);
            }
            let (mut shares, sprites) = (entities.chunks_mut(count.div_ceil(THREADS)), &sprites);
            let own = shares.next().unwrap_or_default();
            std::thread::scope(|threads| {
                for (helper, share) in helpers.iter_mut().zip(shares) {
                    let mut fork = painter.fork(helper);
                    threads.spawn(move || march(&mut fork, sprites, share).expect("the frames exist"));
                }
                march(painter, sprites, own)
            })?;
            helpers.iter().try_for_each(|helper| painter.join(helper))
        })?;
        for (text, [x, y]) in &lines {
            painter.text(text, &font, &style, Placement::at(to_world(*x, *y)).anchor(Anchor::TopLeft))?;
        }
        Ok(())
    });
    Ok((list, record))
}

fn march(painter: &mut Painter<'_>, sprites: &[Sprite], entities: &mut [Entity]) -> Result<(), RenderError> {
    // A game's time step is not known when it is compiled.
    let delta = std::hint::black_box(TICK);
    for Entity { player, figure } in entities {
        let (sprite, [red, green, blue]) = (&sprites[figure.sheet as usize], figure.tint);
        figure.step();
        player.advance(sprite.sheet(), delta);
        let placement = Placement::at(to_world(figure.body.x, figure.body.y))
            .rotate(Angle::from_radians(-figure.angle))
            .tint(Color::rgb(red, green, blue));
        painter.sprite(sprite.id(), player.frame(), placement)?;
    }
    Ok(())
}

/// A tree with a PNG for each sheet.
fn sheets(tree: u32, sheets: impl Iterator<Item = u32>) -> Result<Memory> {
    let (mut files, mut sprites) = (Memory::new(), Map::new());
    let grid = json!({
        "origin": { "x": 0, "y": 0 }, "frame": { "width": CELL, "height": CELL }, "spacing": { "x": 0, "y": 0 },
        "rows": 1, "columns": STEPS, "cell_order": "row-major",
    });
    for sheet in sheets {
        let image = paint(CELL * STEPS, CELL, |x, y| crowd::figure_texel(sheet, x / CELL, x % CELL, y));
        let file = format!("{sheet}.png");
        files.insert(&file, sprigg::import::encode_png(&image)?);
        sprites.insert(
            format!("sheet_{sheet}"),
            json!({ "texture": file, "grid": grid, "animation_profile": "walker" }),
        );
    }
    let walk = json!({
        "row_offset": 0, "columns": (0..STEPS).collect::<Vec<_>>(), "loop": true,
        "frame_duration_ms": (TICK * TICKS_PER_STEP).as_millis() as u32,
    });
    let art = json!({
        "$schema": "schema.json", "asset_class": "sprite-tileset", "version": "2.0", "namespace": format!("crowd_{tree}"),
        "defaults": { "sprite": { "pivot": { "x": 0.5, "y": 0.5 } }, "tileset": { "pivot": { "x": 0, "y": 0 } } },
        "animation_profiles": { "walker": { "facings": { "south": 0 }, "clips": { "walk": walk } } },
        "sprites": sprites,
    });
    let index = json!({ "version": "2.0", "manifests": ["art.json"] });
    Ok(files
        .with("art.json", art.to_string().into_bytes())
        .with("graphics-manifests.json", index.to_string().into_bytes()))
}

fn tiles(backend: &mut dyn Backend, catalog: &Catalog) -> Result<Tiles> {
    let side = TILES.isqrt();
    let image = paint(side * CELL, side * CELL, |x, y| {
        crowd::tile_texel(y / CELL * side + x / CELL, x % CELL, y % CELL)
    });
    let tileset = Tileset::builder(Grid::builder(TILE).columns(side).rows(side).build()?).build()?;
    Ok(catalog.add_tiles(tileset, [backend.create_texture(&image, Sampling::CRISP)?], None)?)
}

fn layer(number: u32) -> TileLayer {
    let tile = |at| Tile::new(TilesetIndex(0), CellIndex(crowd::tile(number, at % MAP_SIDE, at / MAP_SIDE)?));
    let mut layer = TileLayer::new();
    layer.set_area(MapRect::new(MapCell::ZERO, MAP_SIDE, MAP_SIDE), (0..MAP_SIDE * MAP_SIDE).map(tile));
    layer
}

fn font() -> Result<Font> {
    let height = GLYPH_HEIGHT as f32;
    let mut font = BitmapFont::builder(height, height);
    let image = paint(128 * GLYPH_WIDTH, GLYPH_HEIGHT, |x, y| {
        crowd::glyph_texel((x / GLYPH_WIDTH) as u8, x % GLYPH_WIDTH, y)
    });
    font.set_base(height);
    let page = font.add_page(image);
    for character in CHARACTERS {
        let rect = PixelRect::new(u32::from(character) * GLYPH_WIDTH, 0, GLYPH_WIDTH, GLYPH_HEIGHT);
        font.add_glyph(BitmapGlyph::new(character.into(), GLYPH_ADVANCE).with_picture(
            page,
            rect,
            WorldVector::new(0.0, height),
        ));
    }
    Ok(font.build()?.into())
}
