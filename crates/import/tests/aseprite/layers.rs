//! What is drawn, and in what order.

use sprigg_import::{SheetOptions, codes};
use sprigg_pixels::Color;
use sprigg_source::Limits;

use crate::writer::{
    Cel, DOT, Fields, GROUP, HIDDEN, Header, LAYER, Layer, MEMBER, chunk, on, palette, rgba, tile_layer,
    tileset,
};
use crate::{pixels, read, read_with};

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);
const BLUE: Color = Color::rgb(0, 0, 255);
const CLEAR: Color = Color::CLEAR;
const INDEXED: Header = Header { size: [3, 1], depth: 8, transparent: 1, ..DOT };

fn drawn(header: Header, chunks: &[Fields]) -> Vec<Color> {
    pixels(&read(&header.file(&[chunks])).unwrap(), 0)
}

fn choosing(layers: Option<&[&str]>, excluded: &[&str]) -> SheetOptions {
    let (mut options, owned) =
        (SheetOptions::default(), |names: &[&str]| names.iter().map(|&name| name.into()).collect());
    (options.layers, options.exclude_layers) = (layers.map(owned), owned(excluded));
    options
}

#[test]
fn gray_pixels_keep_straight_alpha() {
    let chunks = [LAYER.named("a"), on(0).raw([1, 1], &[200, 9])];
    assert_eq!(drawn(Header { depth: 16, ..DOT }, &chunks), [Color::rgba(200, 200, 200, 9)]);
}

#[test]
fn the_transparent_index_is_a_color_only_on_a_visible_background() {
    let with = |flags| {
        drawn(
            INDEXED,
            &[
                palette(0, &[RED, GREEN, BLUE]),
                Layer { flags, ..LAYER }.named("a"),
                on(0).raw([3, 1], &[0, 1, 2]),
            ],
        )
    };
    assert_eq!(with(1), [RED, CLEAR, BLUE]);
    assert_eq!(with(9), [RED, GREEN, BLUE]);
    assert_eq!(with(8), [CLEAR; 3]);
}

#[test]
fn gray_layers_blend_as_aseprite_exports_them() {
    let with = |blend| {
        let layers = [LAYER.named("a"), Layer { blend, ..LAYER }.named("b")];
        let cels = [on(0).raw([1, 1], &[102, 255]), on(1).raw([1, 1], &[200, 255])];
        drawn(Header { depth: 16, ..DOT }, &[layers, cels].concat())[0].r
    };
    // Hue, saturation, colour and luminosity are normal; addition is exclusion.
    assert_eq!([12, 13, 14, 15].map(with), [200; 4]);
    assert_eq!([1, 11, 16].map(with), [80, 142, 142]);
}

#[test]
fn an_indexed_pixel_replaces_the_one_beneath() {
    let (glass, hole) = (BLUE.with_alpha(9), GREEN.with_alpha(0));
    let with = |layer: Layer, cel: Cel| {
        let imported = read(&Header { size: [5, 1], ..INDEXED }.file(&[&[
            palette(0, &[RED, GREEN, BLUE, glass, hole]),
            LAYER.named("a"),
            layer.named("shadow"),
            on(0).raw([5, 1], &[0; 5]),
            cel.raw([5, 1], &[1, 2, 3, 4, 5]),
        ]]))
        .unwrap();
        assert_eq!(pixels(&imported, 0), [RED, BLUE, glass, hole, RED]);
        imported.warnings
    };
    assert!(with(LAYER, on(1)).is_empty());
    for warnings in [
        with(Layer { opacity: 99, ..LAYER }, on(1)),
        with(Layer { blend: 1, ..LAYER }, on(1)),
        with(LAYER, Cel { opacity: 0, ..on(1) }),
    ] {
        assert_eq!(warnings.codes(), [codes::ODD_ASEPRITE]);
        assert!(warnings.to_string().contains("`shadow`"), "{warnings}");
    }
}

#[test]
fn nothing_goes_beneath_the_background() {
    let layers = [Layer { flags: 9, ..LAYER }.named("sky"), LAYER.named("bird")];
    for (flags, sky, bird) in [(1, 0, -5), (1, 5, 0), (3, 0, -5)] {
        let cels = [Cel { z_index: sky, ..on(0) }.dot(BLUE), Cel { z_index: bird, ..on(1) }.dot(RED)];
        assert_eq!(drawn(Header { flags, ..DOT }, &[layers.clone(), cels].concat()), [RED]);
    }
}

#[test]
fn layer_uuids_and_precise_bounds_change_nothing() {
    let chunks = [
        tileset(6, 2, [1, 1], &rgba(&[CLEAR, RED])),
        tile_layer("a").bytes(&[7; 16]),
        on(0).tiles([1, 1], 32, &[(1, 0)]),
        chunk(0x2006).longs(&[1, 5 << 16, 5 << 16, 1 << 16, 1 << 16]).zeros(16),
    ];
    assert_eq!(drawn(Header { flags: 5, ..DOT }, &chunks), [RED]);
}

#[test]
fn old_palettes_count_unless_there_is_a_new_one() {
    let old = |kind| chunk(kind).words(&[2]).bytes(&[0, 1, 63, 0, 0]).bytes(&[1, 1, 0, 0, 32]);
    let with = |palettes: &[Fields]| {
        drawn(INDEXED, &[palettes, &[LAYER.named("a"), on(0).raw([3, 1], &[0, 2, 9])]].concat())
    };
    assert_eq!(with(&[old(4)]), [Color::rgb(63, 0, 0), Color::rgb(0, 0, 32), CLEAR]);
    assert_eq!(with(&[old(0x11)]), [RED, Color::rgb(0, 0, 130), CLEAR]);
    assert_eq!(with(&[palette(0, &[GREEN; 3]), old(4)]), [GREEN, GREEN, CLEAR]);
}

#[test]
fn a_linked_cel_has_its_own_place_and_its_own_frames_palette() {
    let imported = read(&INDEXED.file(&[
        &[palette(0, &[RED, GREEN, BLUE]), LAYER.named("a"), on(0).packed([2, 1], &[0, 2])],
        &[palette(2, &[GREEN]), on(0).link(0)],
        &[Cel { at: [1, 0], ..on(0) }.link(1)],
    ]))
    .unwrap();
    let frames = [0, 1, 2].map(|frame| pixels(&imported, frame));
    assert_eq!(frames, [[RED, BLUE, CLEAR], [RED, GREEN, CLEAR], [CLEAR, RED, GREEN]]);
}

#[test]
fn cels_are_cut_at_every_edge() {
    let square = rgba(&[RED, GREEN, BLUE, Color::WHITE]);
    let at = |at| drawn(DOT, &[LAYER.named("a"), Cel { at, ..on(0) }.packed([2, 2], &square)])[0];
    assert_eq!([[0, 0], [-1, 0], [0, -1], [-1, -1]].map(at), [RED, GREEN, BLUE, Color::WHITE]);
    assert_eq!([[1, 0], [0, 1], [-2, 0], [32767, -32768]].map(at), [CLEAR; 4]);
}

#[test]
fn layer_opacity_counts_only_when_the_header_says_so() {
    let chunks = [Layer { opacity: 128, ..LAYER }.named("a"), Cel { opacity: 128, ..on(0) }.dot(RED)];
    assert_eq!(drawn(DOT, &chunks), [RED.with_alpha(64)]);
    assert_eq!(drawn(Header { flags: 0, ..DOT }, &chunks), [RED.with_alpha(128)]);
}

#[test]
fn a_group_blends_as_one_only_when_the_header_says_so() {
    let with = |flags, group: Layer| {
        let layers = [LAYER.named("a"), group.named("g"), MEMBER.named("b"), MEMBER.named("c")];
        drawn(
            Header { flags, ..DOT },
            &[&layers[..], &[on(0).dot(RED), on(2).dot(GREEN), on(3).dot(BLUE)]].concat(),
        )[0]
    };
    assert_eq!(with(1, Layer { opacity: 0, blend: 16, ..GROUP }), BLUE);
    assert_eq!(with(3, Layer { blend: 16, ..GROUP }), Color::rgb(255, 0, 255));
    assert_eq!(with(3, Layer { opacity: 51, ..GROUP }), Color::rgb(204, 0, 51));
}

#[test]
fn z_index_counts_every_layer_and_wins_ties() {
    let with = |below, above| {
        let cels = [Cel { z_index: below, ..on(0) }.dot(RED), Cel { z_index: above, ..on(2) }.dot(BLUE)];
        drawn(DOT, &[&[LAYER.named("a"), HIDDEN.named("b"), LAYER.named("c")][..], &cels].concat())[0]
    };
    assert_eq!([with(1, 0), with(2, 0), with(0, -1), with(0, -2)], [BLUE, RED, BLUE, RED]);
}

#[test]
fn z_index_stays_inside_a_group_that_blends_as_one() {
    let chunks = [
        GROUP.named("g"),
        MEMBER.named("a"),
        LAYER.named("b"),
        Cel { z_index: 9, ..on(1) }.dot(RED),
        on(2).dot(BLUE),
    ];
    assert_eq!([1, 3].map(|flags| drawn(Header { flags, ..DOT }, &chunks)[0]), [RED, BLUE]);
}

#[test]
fn reference_layers_and_unknown_chunks_are_passed_over() {
    let layers = [LAYER.named("a"), Layer { flags: 65, ..LAYER }.named("photo"), chunk(0x7777).zeros(9)];
    assert_eq!(drawn(DOT, &[&layers[..], &[on(0).dot(RED), on(1).dot(BLUE)]].concat()), [RED]);
}

#[test]
fn tiles_flip_every_way_at_every_cell_width() {
    let tiles = [[9; 8], [1, 255, 2, 255, 3, 255, 4, 255]].concat();
    let expected = [
        [1, 2, 3, 4],
        [1, 3, 2, 4],
        [3, 4, 1, 2],
        [2, 4, 1, 3],
        [2, 1, 4, 3],
        [3, 1, 4, 2],
        [4, 3, 2, 1],
        [4, 2, 3, 1],
    ];
    for bits in [8, 16, 32] {
        let with = |flags, cell| {
            let chunks =
                [tileset(flags, 2, [2, 2], &tiles), tile_layer("a"), on(0).tiles([1, 1], bits, &[cell])];
            drawn(Header { size: [2, 2], depth: 16, ..DOT }, &chunks)
                .iter()
                .map(|color| color.r)
                .collect::<Vec<_>>()
        };
        for (flips, expected) in (0..).zip(expected) {
            assert_eq!(with(6, (1, flips)), expected, "flips {flips:03b}");
        }
        // The empty tile, one past the end, and the two in a file from before 0 was the empty tile.
        assert_eq!(
            [with(6, (0, 0)), with(6, (2, 0)), with(2, (-1, 7)), with(2, (0, 0))],
            [[0; 4], [0; 4], [0; 4], [9; 4]]
        );
    }
}

#[test]
fn an_external_tileset_is_an_error_unless_it_is_also_embedded_or_not_drawn() {
    let file = |flags| {
        DOT.file(&[&[
            tileset(flags, 2, [1, 1], &rgba(&[CLEAR, RED])),
            tile_layer("wall"),
            on(0).tiles([1, 1], 32, &[(1, 0)]),
        ]])
    };
    let report = read(&file(5)).unwrap_err();
    assert_eq!(report.codes(), [codes::UNSUPPORTED_ASEPRITE]);
    assert!(
        ["wall", "bricks", "another file"].iter().all(|word| report.to_string().contains(word)),
        "{report}"
    );
    assert_eq!(pixels(&read(&file(7)).unwrap(), 0), [RED]);
    assert_eq!(
        pixels(&read_with(&file(5), &choosing(None, &["wall"]), &Limits::default()).unwrap(), 0),
        [CLEAR]
    );
}

/// Four layers in two groups, each with a column of its own.
fn wardrobe() -> Vec<u8> {
    let cels = (0..).zip([1, 2, 4, 5]).map(|(x, layer)| Cel { at: [x, 0], ..on(layer) }.dot(RED));
    let mut chunks = vec![
        GROUP.named("summer"),
        MEMBER.named("hat"),
        Layer { flags: 0, ..MEMBER }.named("sandals"),
        Layer { flags: 0, ..GROUP }.named("winter"),
        MEMBER.named("hat"),
        MEMBER.named("scarf"),
    ];
    chunks.extend(cels);
    Header { size: [4, 1], ..DOT }.file(&[&chunks])
}

#[test]
fn layers_are_chosen_and_excluded_by_name_or_path() {
    let shown = |layers, excluded| {
        let imported = read_with(&wardrobe(), &choosing(layers, excluded), &Limits::default()).unwrap();
        pixels(&imported, 0).iter().map(|&color| if color == RED { '#' } else { '.' }).collect::<String>()
    };
    assert_eq!(shown(None, &[]), "#...");
    assert_eq!(shown(None, &["summer"]), "....");
    assert_eq!(shown(Some(&["hat"]), &[]), "#.#.");
    assert_eq!(shown(Some(&["summer"]), &[]), "#...");
    assert_eq!(shown(Some(&["winter/hat", "sandals"]), &[]), ".##.");
    assert_eq!(shown(Some(&["winter"]), &["hat"]), "...#");
    assert_eq!(shown(Some(&["hat"]), &["summer"]), "..#.");
}

#[test]
fn an_unknown_layer_gets_a_suggestion() {
    let options = choosing(Some(&["scarff", "winter/hatt"]), &["zzzzzz"]);
    let report = read_with(&wardrobe(), &options, &Limits::default()).unwrap_err();
    assert_eq!(report.codes(), [codes::UNKNOWN_LAYER; 3]);
    for (problem, words) in report.iter().zip([
        ["did you mean", "scarf"],
        ["did you mean", "winter/hat"],
        ["layers are", "sandals"],
    ]) {
        assert!(words.iter().all(|word| problem.advice().unwrap().contains(word)), "{problem}");
    }
}

#[test]
fn pixels_that_are_not_square_are_repeated_and_slices_follow() {
    let slice = chunk(0x2022).longs(&[1, 2, 0]).text("hit").longs(&[0, 1, 0, 1, 1, 1, 1]);
    let cel = on(0).packed([2, 1], &rgba(&[RED, GREEN]));
    let mut file = Header { size: [2, 1], ..DOT }.file(&[&[LAYER.named("a"), cel, slice]]);
    // The ratio of 4:2 follows the number of colours.
    file[34..36].copy_from_slice(&[4, 2]);
    let wide = read(&file).unwrap();
    assert_eq!((pixels(&wide, 0), wide.warnings.len()), (vec![RED, RED, GREEN, GREEN], 0));
    let key = wide.sheet.slices()[0].keys()[0];
    assert_eq!((key.bounds.x, key.bounds.width, key.bounds.height), (2, 2, 1));
    assert_eq!(key.pivot.map(|at| [at.x, at.y]), Some([2, 1]));
    let mut options = SheetOptions::default();
    options.ignore_pixel_aspect = true;
    assert_eq!(pixels(&read_with(&file, &options, &Limits::default()).unwrap(), 0), [RED, GREEN]);
}

#[test]
fn as_an_image_it_is_the_visible_layers_of_its_first_frame() {
    let first = [
        LAYER.named("a"),
        HIDDEN.named("b"),
        on(0).packed([2, 1], &[255, 0, 0, 255, 0, 0, 255, 255]),
        on(1).dot(GREEN),
    ];
    let file = Header { size: [2, 1], ..DOT }.file(&[&first, &[on(0).dot(GREEN)]]);
    let limits = Limits::default();
    let image = sprigg_import::decode_image("a.png", &file, &limits).unwrap();
    assert_eq!(image.pixels().collect::<Vec<_>>(), [RED, BLUE]);
    assert_eq!(sprigg_import::measure_image("a.png", &file, &limits).unwrap().frames, 2);

    let mut options = SheetOptions::default();
    options.grid = Some(sprigg_import::GridOptions::new(sprigg_grid::PixelSize::new(1, 1)));
    let file = Header { size: [2, 1], ..DOT }.file(&[&first]);
    let cut = sprigg_import::read_sheet(
        &sprigg_source::Memory::new().with("a.ase", file),
        "a.ase",
        &options,
        &limits,
    )
    .unwrap();
    assert_eq!(cut.frame_image(sprigg_sheet::FrameIndex(1)).unwrap().pixels().collect::<Vec<_>>(), [BLUE]);
}
