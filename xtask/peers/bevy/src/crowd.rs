//! The second scene. Its figures share one atlas, its layers are tilemap chunks, and each glyph is a sprite that stands still.

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::sprite::Anchor;
use bevy::sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData};

use crate::scene::crowd::{
    self, Figure, GLYPH_ADVANCE, GLYPH_HEIGHT, GLYPH_WIDTH, LAYERS, MAP_SIDE, SHEETS, TILES,
};
use crate::scene::{CELL, STEPS};
use crate::{Mover, Tick, atlas, paint, place, show};

/// sprigg breaks ties between texels by drawing this far up and left, which shows in turned sprites.
const NUDGE: f32 = 1.0 / 64.0;

pub(crate) fn spawn(world: &mut World, count: usize) {
    let mut tiles = paint(UVec3::new(CELL, CELL, TILES), |x, y| crowd::tile_texel(y / CELL, x, y % CELL));
    // Bevy's tilemaps write what they sample, whatever the camera's compositing space.
    tiles.texture_descriptor.format = TextureFormat::Rgba8Unorm;
    let tileset = world.resource_mut::<Assets<Image>>().add(tiles);
    for layer in 0..LAYERS {
        let tile = |at| {
            crowd::tile(layer, at % MAP_SIDE, MAP_SIDE - 1 - at / MAP_SIDE)
                .map(|tile| TileData::from_tileset_index(tile as u16))
        };
        let (chunk_size, tile_display_size) = (UVec2::splat(MAP_SIDE), UVec2::splat(CELL));
        world.spawn((
            TilemapChunk {
                chunk_size,
                tile_display_size,
                tileset: tileset.clone(),
                alpha_mode: AlphaMode2d::Blend,
            },
            TilemapChunkTileData((0..MAP_SIDE * MAP_SIDE).map(tile).collect()),
            place(0.0, 0.0, layer as f32 - 10.0),
        ));
    }

    let texel = |x, y| crowd::figure_texel(y / CELL, x / CELL, x % CELL, y % CELL);
    let sprite = atlas(world, UVec2::splat(CELL), UVec2::new(STEPS, SHEETS), texel);
    world.spawn_batch(crowd::figures(count).map(|figure| {
        let [red, green, blue] = figure.tint;
        (Sprite { color: Color::srgb_u8(red, green, blue), ..sprite.clone() }, Mover(figure))
    }));

    let texel = |x, y| crowd::glyph_texel((x / GLYPH_WIDTH) as u8, x % GLYPH_WIDTH, y);
    let mut glyph = atlas(world, UVec2::new(GLYPH_WIDTH, GLYPH_HEIGHT), UVec2::new(128, 1), texel);
    for (text, [x, y]) in crowd::lines() {
        for (index, character) in text.bytes().enumerate() {
            glyph.texture_atlas.iter_mut().for_each(|atlas| atlas.index = character.into());
            world.spawn((glyph.clone(), Anchor::TOP_LEFT, place(x + index as f32 * GLYPH_ADVANCE, y, 900.0)));
        }
    }
}

pub(crate) fn march(tick: Res<Tick>, mut figures: Query<(&mut Mover<Figure>, &mut Transform, &mut Sprite)>) {
    figures.par_iter_mut().for_each(|(mut mover, mut transform, mut sprite)| {
        let figure = &mut mover.0;
        figure.step();
        *transform = place(figure.body.x - NUDGE, figure.body.y - NUDGE, figure.body.y)
            .with_rotation(Quat::from_rotation_z(-figure.angle));
        show(&mut sprite, figure.sheet, tick.number + figure.phase);
    });
}

pub(crate) fn scroll(tick: Res<Tick>, mut layers: Query<&mut Transform, With<TilemapChunk>>) {
    let [x, y] = crowd::scroll(tick.number).map(|edge| (MAP_SIDE * CELL / 2) as f32 - edge as f32);
    layers.iter_mut().for_each(|mut transform| *transform = place(x, y, transform.translation.z));
}
