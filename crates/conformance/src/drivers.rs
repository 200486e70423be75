//! What OpenGL leaves to its drivers must not show: their subpixel bits, their rounding and their anisotropy.

use std::time::Duration;

use sprigg::grid::Grid;
use sprigg::material::{Anisotropy, Topology};
use sprigg::prelude::*;
use sprigg::render::Vertex;
use sprigg::tilemap::{Projection, Tileset, TilesetIndex};

use crate::compare::assert_same_picture;
use crate::stage::{FIRST, Stage, art, at, text};

pub(crate) fn a_sprite_or_a_mesh_on_half_pixels_keeps_every_texel_even_on_a_wide_page(stage: &mut Stage<'_>) {
    const WHOLE: &str = "rgb. ycw. krg. ....";
    let mut page = Image::filled(PixelSize::new(2046, 3), Color::WHITE);
    page.paste(PixelPoint::new(2040, 0), &art("rgb ycw krg"));
    let sprite = stage.strip(&page, 682, Anchor::BottomLeft, Sampling::CRISP);
    assert_eq!(text(&stage.paint(4, 4, |p| p.sprite(sprite.id(), FrameIndex(680), at(0.5, 0.5)))), WHOLE);

    let texture = stage.backend.create_texture(&page, Sampling::CRISP).unwrap();
    let corners = [[0.0, 0.0], [3.0, 0.0], [0.0, 3.0], [3.0, 3.0]]
        .map(|[x, y]| Vertex::new([x, y], Color::WHITE).with_uv((2040.0 + x) / 2046.0, y / 3.0));
    let mesh = stage.paint(4, 4, |p| p.mesh(Topology::TriangleStrip, &corners, Some(&texture), at(0.5, 0.5)));
    assert_eq!(text(&mesh), WHOLE);
}

pub(crate) fn anisotropy_never_blurs_nearest_filters(stage: &mut Stage<'_>) {
    let mut sampling = Sampling::CRISP;
    sampling.anisotropy = Anisotropy::MaximumSupported;
    let sprite = stage.strip(&art("rg by cw kr"), 1, Anchor::BottomLeft, sampling);
    let picture = stage.paint(8, 4, |p| p.sprite(sprite.id(), FIRST, at(0.0, 0.0).scale_xy(4.0, 1.0)));
    assert_eq!(text(&picture), "rrrrgggg bbbbyyyy ccccwwww kkkkrrrr");
}

pub(crate) fn a_sprite_and_a_tile_on_one_cell_cover_the_same_pixels_at_any_distance(stage: &mut Stage<'_>) {
    let (cell, image) = (PixelSize::new(16, 16), Image::filled(PixelSize::new(16, 16), Color::WHITE));
    let projection = Projection::orthogonal(cell).unwrap();
    let sprite = stage.image(&image, Anchor::TopLeft);
    let texture = stage.backend.create_texture(&image, Sampling::CRISP).unwrap();
    let tileset = Tileset::builder(Grid::builder(cell).build().unwrap()).build().unwrap();
    let tiles = [stage.catalog.add_tiles(tileset, [texture], None).unwrap()];
    for (cells, zoom) in [(3, 1.7), (5000, 1.7), (60_000, 1.7), (-60_000, 0.9), (500_000, 2.3)] {
        let (mut layer, corner) =
            (TileLayer::new(), WorldPoint::new(cells as f32 * 16.0, cells as f32 * -16.0));
        layer.push(MapCell::new(cells, cells), Tile::new(TilesetIndex(0), CellIndex(0)).unwrap());
        for frame in 0..100_u8 {
            let (mut camera, pan) = (Camera::new(PixelSize::new(64, 64)), 0.05 * f32::from(frame));
            (camera.center, camera.zoom) = (corner + WorldVector::new(6.0 + pan, -6.0 - pan), zoom);
            let tile =
                stage.paint_through(&camera, |p| p.tile_layer(&layer, projection, &tiles, Duration::ZERO)).0;
            let sprite = stage.paint_through(&camera, |p| p.sprite(sprite.id(), FIRST, corner)).0;
            assert!(tile.pixels().any(|color| color.a > 0));
            assert!(tile == sprite, "{cells} cells out, frame {frame}");
        }
    }
}

pub(crate) fn a_turned_sprite_keeps_its_shape_far_from_the_origin(stage: &mut Stage<'_>) {
    let image = Image::from_fn(PixelSize::new(9, 7), |at| Color::rgb(at.x as u8 * 28, at.y as u8 * 36, 0));
    let sprite = stage.image(&image, Anchor::Center);
    let [near, far] = [0.0, 1_000_000.0].map(|distance| {
        let mut camera = Camera::new(PixelSize::new(48, 48));
        (camera.center, camera.zoom) = (WorldPoint::new(distance, -distance), 4.0);
        let placement = Placement::at(camera.center).rotate(Angle::from_degrees(27.0));
        stage.paint_through(&camera, |p| p.sprite(sprite.id(), FIRST, placement)).0
    });
    assert_same_picture(&far, &near, 0);
}
