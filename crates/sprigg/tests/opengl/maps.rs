use std::time::Duration;

use sprigg::grid::Grid;
use sprigg::render::MapOptions;
use sprigg::tilemap::{Projection, Tile, TileLayer, Tileset, TilesetIndex};

use crate::rig::*;

/// Red and green tiles of one pixel, and a layer that has them by turns.
pub(crate) fn stripes(
    stage: &mut Stage<'_>,
    material: Option<Material>,
) -> (TileLayer, Projection, [Tiles; 1]) {
    let (size, texture) = (PixelSize::new(1, 1), stage.texture("rg"));
    let tileset = Tileset::builder(Grid::builder(size).columns(2).build().unwrap()).build().unwrap();
    let (mut layer, area) = (TileLayer::new(), MapRect::new(MapCell::new(-40, -40), 80, 80));
    layer.set_area(
        area,
        area.cells().map(|cell| Tile::new(TilesetIndex(0), CellIndex(cell.column as u32 % 2))),
    );
    (
        layer,
        Projection::orthogonal(size).unwrap(),
        [stage.catalog.add_tiles(tileset, [texture], material).unwrap()],
    )
}

#[test]
fn effects_and_materials_shade_a_moved_layer() {
    on_each_gl(|stage| {
        let effect = stage.effect("", "texel.bgra");
        let material =
            stage.shade("uniform sampler2D image;", "texture(image, uv).rbga", recipe([sampler("image")]));
        let options = MapOptions::new(Duration::ZERO).origin([1.0, 0.0].into());
        for (style, material, expected) in
            [(Style::new().effect(&effect), None, "gbg"), (Style::new(), material.ok(), "brb")]
        {
            let (layer, projection, tiles) = stripes(stage, material);
            let picture =
                stage.paint(3, 1, |p| p.styled(&style)?.tile_layer(&layer, projection, &tiles, options));
            assert_eq!(text(&picture), expected);
        }
    });
}
