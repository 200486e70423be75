//! Numbers that are not finite, or only just, in every draw; and outputs with no pixels.

use std::time::Duration;

use sprigg::grid::Grid;
use sprigg::material::{ShaderSource, Topology};
use sprigg::prelude::*;
use sprigg::render::{Scissor, Vertex};
use sprigg::text::{Outline, Shadow};
use sprigg::tilemap::{
    ImageLayer, Layer, Object, ObjectLayer, ObjectOrder, Orientation, Projection, Shape, Stagger, Tileset,
    TilesetIndex,
};

use crate::blocks::{CRISP, blocks, paged};
use crate::stage::{FIRST, Stage, art, at};

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
/// What these draw is a matter of rounding, but they must come back.
const EXTREME: [f32; 4] = [f32::MAX, -1e20, 1e-30, 0.0];
const SIZE: PixelSize = PixelSize::new(8, 8);
const WHITE: Color = Color::WHITE;

type Drawn = Result<(), RenderError>;

/// One of everything, all of it near 2, 4.
struct Kit {
    catalog: Catalog,
    sprite: Sprite,
    font: Font,
    label: Label,
    maps: Vec<Map>,
    art: MapArt,
}

impl Kit {
    fn new(stage: &mut Stage<'_>) -> Self {
        let (image, cell) = (art("www www www"), PixelSize::new(3, 3));
        let sprite = stage.image(&image, Anchor::Center);
        let tileset = Tileset::builder(Grid::builder(cell).build().unwrap()).build().unwrap();
        let tiles = stage.catalog.add_tiles(tileset.clone(), sprite.pages().to_vec(), None).unwrap();

        let (tile, mut cells) = (Tile::new(TilesetIndex(0), CellIndex(0)).unwrap(), TileLayer::new());
        cells.push(MapCell::new(1, -2), tile);
        let object = Object::new([2.0, 4.0].into(), Shape::Tile { tile, rect: square(0.0, 3.0) });
        let mut sky = ImageLayer::new("sky", cell);
        (sky.repeat_x, sky.repeat_y) = (true, true);
        let squares = Projection::orthogonal(cell).unwrap();
        let slanted = |orientation| Projection::new(orientation, PixelSize::new(4, 4)).unwrap();
        let maps = [
            (squares, Layer::new("plain", cells.clone())),
            (slanted(Orientation::Isometric { rows: 0 }), Layer::new("isometric", cells.clone())),
            (slanted(Orientation::Staggered(Stagger::OddRows)), Layer::new("staggered", cells)),
            (squares, Layer::new("objects", ObjectLayer::new(ObjectOrder::TopDown, [object]))),
            (squares, Layer::new("sky", sky)),
        ];
        let maps = maps.map(|(projection, layer)| {
            let mut map = Map::new(projection);
            map.tilesets.push(tileset.clone().into());
            map.layers.push(layer);
            map
        });
        Self {
            catalog: stage.catalog.clone(),
            font: blocks(),
            label: Label::upload(stage.backend, &paged("L", &CRISP)).unwrap(),
            maps: maps.into(),
            art: MapArt::new([tiles]).with_image("sky", sprite.clone()),
            sprite,
        }
    }

    const fn frame(&self) -> (SpriteId, FrameIndex) {
        (self.sprite.id(), FIRST)
    }
}

fn square(corner: f32, side: f32) -> WorldRect {
    WorldRect::new(corner, corner, side, side)
}

fn triangle(x: f32) -> [Vertex; 3] {
    [[0.0, 0.0], [x, 0.0], [0.0, 3.0]].map(|corner| Vertex::new(corner, WHITE))
}

type Placed = fn(&Kit, &mut Painter<'_>, Placement) -> Drawn;

/// Every draw that takes a placement.
const PLACED: [(&str, Placed); 11] = [
    ("sprite", |kit, p, at| p.sprite(kit.sprite.id(), FIRST, at)),
    ("tile", |kit, p, at| p.tile(kit.art.tiles()[0].id(), CellIndex(0), at)),
    ("image", |kit, p, at| p.image(&kit.sprite.pages()[0], at)),
    ("cropped", |kit, p, at| p.cropped(kit.frame(), PixelRect::new(1, 1, 2, 2), at)),
    ("nine_slice", |kit, p, at| p.nine_slice(kit.frame(), PixelRect::new(1, 1, 1, 1), [5.0, 5.0], at)),
    ("tiled", |kit, p, at| p.tiled(kit.frame(), [5.0, 5.0], at)),
    ("mesh", |_, p, at| p.mesh(Topology::Triangles, &triangle(3.0), None, at)),
    ("text", |kit, p, at| p.text("L", &kit.font, &CRISP, at)),
    ("layout", |kit, p, at| p.text_layout(&kit.font.layout("L", &CRISP)?, at.anchor(Anchor::Center))),
    ("label", |kit, p, at| p.label(&kit.label, at)),
    ("sprite_layer", |kit, p, at| {
        let mut layer = SpriteLayer::new(&kit.catalog);
        layer.insert(&kit.sprite, FIRST, at)?;
        p.sprite_layer(&layer, Duration::ZERO)
    }),
];

type Place = fn(f32) -> Placement;

/// Each part of a placement. All draw something with 2.
const PLACEMENTS: [(&str, Place); 6] = [
    ("x", |n| at(n, 4.0)),
    ("y", |n| at(2.0, n)),
    ("x scale", |n| at(2.0, 4.0).scale_xy(n, 1.0)),
    ("y scale", |n| at(2.0, 4.0).scale_xy(1.0, n)),
    ("turn", |n| at(2.0, 4.0).rotate(Angle::from_radians(n))),
    ("origin", |n| at(4.0, 4.0).about(WorldPoint::new(n, 0.0))),
];

type Numbered = fn(&Kit, &mut Painter<'_>, f32) -> Drawn;

/// Every other number that places or sizes a draw. All draw something with 2.
const NUMBERED: [(&str, Numbered); 19] = [
    ("line start", |_, p, n| p.line([n, 1.0].into(), [6.0, 6.0].into(), 2.0, WHITE)),
    ("line end", |_, p, n| p.line([6.0, 6.0].into(), [1.0, n].into(), 2.0, WHITE)),
    ("line width", |_, p, n| p.line([1.0, 1.0].into(), [6.0, 6.0].into(), n, WHITE)),
    ("rectangle", |_, p, n| p.fill_rect(WorldRect::new(n, 1.0, 3.0, 3.0), WHITE)),
    ("rectangle width", |_, p, n| p.fill_rect(WorldRect::new(1.0, 1.0, n, 3.0), WHITE)),
    ("frame", |_, p, n| p.stroke_rect(WorldRect::new(1.0, n, 5.0, 5.0), 1.0, WHITE)),
    ("frame height", |_, p, n| p.stroke_rect(WorldRect::new(1.0, 1.0, 5.0, n), 1.0, WHITE)),
    ("disc", |_, p, n| p.fill_circle([n, 4.0].into(), 3.0, WHITE)),
    ("disc radius", |_, p, n| p.fill_circle([4.0, 4.0].into(), n, WHITE)),
    ("ring radius", |_, p, n| p.stroke_circle([4.0, 4.0].into(), n, 1.0, WHITE)),
    ("vertex", |_, p, n| p.mesh(Topology::Triangles, &triangle(n), None, at(2.0, 4.0))),
    ("vertex depth", |_, p, n| {
        let mut corners = triangle(3.0);
        corners[1].position[2] = 2.0 - n;
        p.mesh(Topology::Triangles, &corners, None, at(2.0, 4.0))
    }),
    ("tiled size", |kit, p, n| p.tiled(kit.frame(), [n, 3.0], at(2.0, 4.0))),
    ("panel size", |kit, p, n| p.nine_slice(kit.frame(), PixelRect::new(1, 1, 1, 1), [3.0, n], at(2.0, 4.0))),
    ("text size", |kit, p, n| p.text("L", &kit.font, &CRISP.size(n), at(2.0, 4.0))),
    ("text spacing", |kit, p, n| p.text("L\nL", &kit.font, &CRISP.line_spacing(n), at(2.0, 4.0))),
    ("text anchor", |kit, p, n| p.label(&kit.label, at(7.0, 4.0).anchor(Pivot::new(n, 0.0)))),
    ("text outline", |kit, p, n| {
        p.text("L", &kit.font, &CRISP.outline(Outline::new(n, WHITE)), at(2.0, 4.0))
    }),
    ("text shadow", |kit, p, n| {
        p.text("L", &kit.font, &CRISP.shadow(Shadow::new([n, 0.0].into(), WHITE)), at(2.0, 4.0))
    }),
];

/// Every kind of draw at once, with ordinary numbers.
fn everything(kit: &Kit, p: &mut Painter<'_>) -> Drawn {
    // One refusal must not hide what the others would draw.
    let mut results = Vec::from(PLACED.map(|(_, draw)| draw(kit, p, at(2.0, 4.0))));
    results.extend(NUMBERED.map(|(_, draw)| draw(kit, p, 2.0)));
    results.extend(kit.maps.iter().map(|map| p.map(map, &kit.art, Duration::ZERO)));
    results.into_iter().collect()
}

/// Checks that `record` draws with 2 and not with what is not finite, and survives the extremes.
/// It may refuse, but may not spoil what comes later in the list.
fn check(
    stage: &mut Stage<'_>,
    name: &str,
    faults: &mut Vec<String>,
    record: impl Fn(&mut DrawList, f32) -> Drawn,
) {
    const WITNESS: Color = Color::rgb(255, 0, 0);
    for number in [2.0].into_iter().chain(NOT_FINITE).chain(EXTREME) {
        let mut list = DrawList::new(&stage.catalog);
        let recorded = record(&mut list, number);
        list.pass(plain()).fill_rect(square(7.0, 1.0), WITNESS).unwrap();
        let picture = stage.play(&list, SIZE).0;
        let drew = picture.pixels().any(|pixel| pixel != Color::CLEAR && pixel != WITNESS);
        let is_right = match number {
            2.0 => drew && recorded.is_ok(),
            _ => !drew || number.is_finite(),
        };
        if !is_right || picture.get(PixelPoint::new(7, 0)) != Some(WITNESS) {
            faults.push(format!("{name} = {number}: {recorded:?}, drew: {drew}"));
        }
    }
}

fn plain() -> Pass {
    Pass::new(&Camera::new(SIZE))
}

fn with_kit(stage: &mut Stage<'_>, test: impl Fn(&mut Stage<'_>, &Kit, &mut Vec<String>)) {
    let (kit, mut faults) = (Kit::new(stage), Vec::new());
    test(stage, &kit, &mut faults);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

pub(crate) fn a_placement_that_is_not_finite_draws_nothing(stage: &mut Stage<'_>) {
    with_kit(stage, |stage, kit, faults| {
        for (name, draw) in PLACED {
            for (part, place) in PLACEMENTS {
                check(stage, &format!("{name} {part}"), faults, |list, n| {
                    let mut p = list.pass(plain());
                    draw(kit, &mut p, place(n)).and(p.sorted(SortOrder::Y, |p| draw(kit, p, place(n))))
                });
            }
        }
    });
}

pub(crate) fn an_effect_draws_nothing_at_a_placement_that_is_not_finite(stage: &mut Stage<'_>) {
    with_kit(stage, |stage, kit, faults| {
        let code = "vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) { return vec4(1); }";
        let Ok(effect) = stage.backend.create_effect(&ShaderSource::new("white.glsl", code)) else {
            return assert!(!stage.backend.has_shaders());
        };
        for (name, draw) in PLACED.into_iter().filter(|(name, _)| *name != "mesh") {
            for (part, place) in PLACEMENTS {
                check(stage, &format!("{name} {part}"), faults, |list, n| {
                    draw(kit, &mut list.pass(plain()).styled(&Style::new().effect(&effect))?, place(n))
                });
            }
        }
    });
}

pub(crate) fn a_shape_or_size_that_is_not_finite_draws_nothing(stage: &mut Stage<'_>) {
    with_kit(stage, |stage, kit, faults| {
        for (name, draw) in NUMBERED {
            check(stage, name, faults, |list, n| draw(kit, &mut list.pass(plain()), n));
        }
    });
}

pub(crate) fn a_stroke_of_no_known_width_draws_nothing_and_an_endless_one_fills(stage: &mut Stage<'_>) {
    for (width, fills) in [(f32::NAN, false), (f32::NEG_INFINITY, false), (f32::INFINITY, true)] {
        let frame = stage.paint(8, 8, |p| p.stroke_rect(square(1.0, 6.0), width, WHITE));
        let ring = stage.paint(8, 8, |p| p.stroke_circle([4.0, 4.0].into(), 3.0, width, WHITE));
        let color = if fills { WHITE } else { Color::CLEAR };
        assert_eq!(frame, stage.paint(8, 8, |p| p.fill_rect(square(1.0, 6.0), color)), "{width}");
        assert_eq!(ring, stage.paint(8, 8, |p| p.fill_circle([4.0, 4.0].into(), 3.0, color)), "{width}");
    }
}

pub(crate) fn a_mesh_keeps_the_triangles_whose_corners_are_finite(stage: &mut Stage<'_>) {
    let mut paint =
        |corners: &[Vertex]| stage.paint(8, 8, |p| p.mesh(Topology::Triangles, corners, None, at(2.0, 4.0)));
    let sound = paint(&triangle(3.0));
    assert!(sound.pixels().any(|pixel| pixel == WHITE));
    for number in NOT_FINITE {
        assert_eq!(paint(&[triangle(number), triangle(3.0)].concat()), sound, "{number}");
    }
}

pub(crate) fn a_map_that_lies_nowhere_draws_nothing(stage: &mut Stage<'_>) {
    /// Changes a map, and gives its origin.
    type Change = fn(&mut Map, f32) -> [f32; 2];
    let changes: [(&str, Change); 5] = [
        ("origin x", |_, n| [n - 2.0, 0.0]),
        ("origin y", |_, n| [0.0, n - 2.0]),
        ("offset", |map, n| {
            map.layers[0].offset.x = n - 2.0;
            [0.0; 2]
        }),
        ("parallax", |map, n| {
            map.layers[0].parallax[1] = n - 1.0;
            [0.0; 2]
        }),
        ("parallax origin", |map, n| {
            map.parallax_origin.x = n;
            [0.0; 2]
        }),
    ];
    with_kit(stage, |stage, kit, faults| {
        for map in &kit.maps {
            for (part, change) in changes {
                check(stage, &format!("{} {part}", map.layers[0].name), faults, |list, n| {
                    let mut map = map.clone();
                    let options = MapOptions::new(Duration::ZERO).origin(change(&mut map, n).into());
                    let mut p = list.pass(plain());
                    let unsorted = p.map(&map, &kit.art, options);
                    unsorted.and(p.sorted(SortOrder::Y, |p| p.map(&map, &kit.art, options)))
                });
            }
        }
    });
}

pub(crate) fn a_camera_style_or_clip_that_is_not_finite_draws_nothing(stage: &mut Stage<'_>) {
    type Change = fn(&mut Camera, f32);
    let cameras: [(&str, Change); 6] = [
        ("center x", |camera, n| camera.center.x = n),
        ("center y", |camera, n| camera.center.y = n),
        ("zoom", |camera, n| camera.zoom = n),
        ("rotation", |camera, n| camera.rotation = Angle::from_radians(n)),
        ("whole zoom", |camera, n| (camera.pixel_perfect, camera.zoom) = (true, n)),
        ("scale factor", |camera, n| *camera = Camera::screen(SIZE, n)),
    ];
    let with = |mut matrix: [f32; 16], index: usize, number: f32| {
        matrix[index] += (number - 2.0) / 8.0;
        matrix
    };
    with_kit(stage, |stage, kit, faults| {
        let camera = Camera::new(SIZE);
        for (name, change) in cameras {
            check(stage, name, faults, |list, n| {
                let mut camera = Camera::new(SIZE);
                change(&mut camera, n);
                everything(kit, &mut list.pass(Pass::new(&camera)))
            });
        }
        for index in [0, 1, 3, 5, 12, 13, 14, 15] {
            check(stage, &format!("projection {index}"), faults, |list, n| {
                let pass = Pass::from_matrices(with(camera.projection(), index, n), camera.view());
                everything(kit, &mut list.pass(pass))
            });
            check(stage, &format!("model {index}"), faults, |list, n| {
                let style = Style::new().model(with(Transform::IDENTITY.to_matrix(), index, n));
                everything(kit, &mut list.pass(plain()).styled(&style)?)
            });
        }
        check(stage, "style scale", faults, |list, n| {
            everything(kit, &mut list.pass(plain()).styled(&Style::new().scale(n))?)
        });
        check(stage, "clip", faults, |list, n| {
            everything(kit, &mut list.pass(plain()).scissored(Scissor::new([n, 0.0], [8.0; 2], [8.0; 2])?))
        });
        check(stage, "camera's clip", faults, |list, n| {
            everything(
                kit,
                &mut list.pass(plain()).scissored(camera.scissor(WorldRect::new(1.0, 1.0, n, 6.0))?),
            )
        });
    });
}

pub(crate) fn a_sorting_height_that_is_not_finite_loses_no_draw(stage: &mut Stage<'_>) {
    with_kit(stage, |stage, kit, _| {
        // Enough for the sort that crowds take.
        let (_, stats) = stage.paint_through(&Camera::new(SIZE), |p| {
            p.sorted(SortOrder::Y, |p| {
                let mut heights = NOT_FINITE.into_iter().chain(EXTREME).cycle().take(700);
                heights.try_for_each(|y| p.sort_y(y).sprite(kit.sprite.id(), FIRST, at(2.0, 4.0)))
            })
        });
        assert_eq!(stats.sprites, 700);
    });
}

pub(crate) fn an_output_with_no_pixels_is_refused(stage: &mut Stage<'_>) {
    const EMPTY: [PixelSize; 3] = [PixelSize::new(0, 0), PixelSize::new(0, 8), PixelSize::new(8, 0)];
    let lists = |stage: &mut Stage<'_>| {
        let kit = Kit::new(stage);
        EMPTY.map(|size| {
            let mut list = DrawList::new(&stage.catalog);
            for camera in [Camera::new(size), Camera::screen(size, 2.0), Camera::fit_pixels(size, size)] {
                let mut p = list.pass(Pass::new(&camera).clear(WHITE));
                everything(&kit, &mut p.scissored(camera.scissor(square(0.0, 5.0)).unwrap())).unwrap();
            }
            (size, list)
        })
    };
    let too_wide = PixelSize::new(stage.backend.max_texture_side() + 1, 1);
    for (size, list) in lists(stage) {
        for size in [size, too_wide, PixelSize::new(u32::MAX, u32::MAX)] {
            let refusal = stage.backend.picture(&list, size);
            assert!(matches!(refusal, Err(RenderError::BadTextureSize { .. })), "{size}");
        }
        assert_eq!(stage.backend.picture(&list, SIZE), Ok(Image::filled(SIZE, WHITE)));
    }
}
