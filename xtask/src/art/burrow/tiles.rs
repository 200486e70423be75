//! The burrow's tileset: one row of ground, and one of what lies on it.

use crate::art::canvas::{Canvas, scatter};
use crate::art::palette::{
    BARK, BRICK, CLAY, CLEAR, Color, FERN, GRASS, INK, LEAF, LIME, LINEN, MOSS, OAKWOOD, PEAT, RED, SLATE,
    STONE,
};

pub(super) const SIDE: i32 = 16;
pub(super) const COLUMNS: u32 = 12;

/// Each stands for its id.
#[derive(Clone, Copy)]
pub(super) enum Tile {
    Earth,
    Gravel,
    Bones,
    Rock,
    Cracked,
    Brick,
    Wall,
    Turf,
    Side,
    Underside,
    Shade,
    Roots,
    Tuft,
    Flower,
    BushLeft,
    BushRight,
    Toadstool,
    Gem,
    /// Only for the editor to show.
    Mole,
}

const MOLE: &str = "
    .....yyyy..... .....yyyy..... .....yyyy.....
    ....yyyyyww... ....yyyyyww... ....yyyyyww...
    ...YYYYYYww... ...YYYYYYww... ...YYYYYYww...
    ...hhhhhhhh... ...hhhhhhhh... ...hhhhhhhh...
    ..hhhhhGkGhh.. ..hhhhhGkGhh.. ..hhhhhhGhhh..
    ..hhhhhhhhhPPq ..hhhhhhhhhPPq ..hhhhhhhhhPPq
    ..hhhhhhhGGG.. ..hhhhhhhGGG.. ..hhhhhhhGGG..
    ..hhhhhGGGG... ..hhhhhGGGG... ..hhhhhGGGG...
    P.hhhPPPGGG... ..hhhhhPPPG... P.hhhPPPGGG...
    .PhhhPPGGGG... PPhhhhhPPGG... .PhhhPPGGGG...
    ..hhhhhGGG.... ..hhhhhGGG.... ..hhhhhGGG....
    ...PP..PP..... ..PP....PPP... ...PP..PP.....";

/// Standing, in mid step, and blinking.
pub(super) fn mole() -> Canvas {
    let mut sheet = Canvas::new(3 * SIDE, SIDE);
    for (at, pose) in (0..).zip(Canvas::strip(MOLE)) {
        sheet.stamp((at * SIDE, 3), &pose.outlined(INK));
    }
    sheet
}

pub(super) fn sheet() -> Canvas {
    let speckled = |base, specks: [Color; 2], rarity, salt| {
        Canvas::from_fn(SIDE, SIDE, |x, y| {
            *specks.get(scatter((x / 2 + salt, y), rarity) as usize).unwrap_or(&base)
        })
    };
    let over = |mut ground: Canvas, at, picture: &Canvas| {
        ground.stamp(at, picture);
        ground
    };
    let lined = |map: &str| Canvas::parse(map).outlined(INK);
    let (earth, clear) = (|salt| speckled(OAKWOOD, [CLAY, BARK], 30, salt), || Canvas::new(SIDE, SIDE));
    let rock = Canvas::from_fn(SIDE, SIDE, |x, y| match ((x + y / 8 * 5) % SIDE, y % 8) {
        (0, _) | (_, 7) => INK,
        (1, _) | (_, 0) => STONE,
        _ => SLATE,
    });
    let brick = Canvas::from_fn(SIDE, SIDE, |x, y| match ((x + y / 4 * 4) % 8, y % 4) {
        (7, _) | (_, 3) => LINEN,
        (_, 0) => RED,
        _ => BRICK,
    });
    let turf = Canvas::from_fn(SIDE, SIDE, |x, y| match (y, y - scatter((x / 2, 1), 3)) {
        (0, _) => LIME,
        (_, ..3) => GRASS,
        (_, 3) => FERN,
        (_, 4) => BARK,
        _ => CLEAR,
    });
    let rim = |along: i32, depth: i32| {
        [PEAT, BARK].get((depth - scatter((along / 3, 2), 2)).max(0) as usize).copied().unwrap_or(CLEAR)
    };
    let mut bush = Canvas::new(2 * SIDE, SIDE);
    for (center, radii, color) in [
        ((16, 15), (14, 9), MOSS),
        ((11, 12), (8, 8), FERN),
        ((21, 13), (7, 6), FERN),
        ((10, 9), (4, 3), LEAF),
    ] {
        bush.ellipse(center, radii, color);
    }
    let tiles = [
        earth(0),
        over(earth(9), (3, 4), &Canvas::parse("gG...... GGh..... ........ .....gG. .....Gh. ..G.....")),
        over(earth(20), (4, 6), &Canvas::parse("WW....WW .WWWWWW. vv....vv")),
        rock.clone(),
        over(rock, (6, 1), &Canvas::parse("..k .k. .k. k..")),
        brick,
        speckled(PEAT, [BARK, INK], 24, 40),
        turf,
        Canvas::from_fn(SIDE, SIDE, |x, y| rim(y, x)),
        Canvas::from_fn(SIDE, SIDE, |x, y| rim(x, SIDE - 1 - y)),
        Canvas::from_fn(SIDE, SIDE, |x, y| if y < 4 || (y < 7 && (x + y) % 2 == 0) { INK } else { CLEAR }),
        over(clear(), (5, 0), &Canvas::parse("D...D. D...DD .D...D .D.... .D.... D.....")),
        over(clear(), (5, 12), &Canvas::parse("..1... 2.2..1 .22.2. .3333.")),
        over(clear(), (6, 9), &Canvas::parse(".w. wyw .w. .4. .43 34. .4.")),
        over(clear(), (0, 0), &bush),
        over(clear(), (-SIDE, 0), &bush),
        over(clear(), (4, 10), &lined(".rwrr. rrrrwR ..Wv.. ..Wv.. ..Wv..")),
        over(clear(), (3, 4), &lined("..wllt.. .wllltT. lllltTTu .ttTTTu. ..tTTu.. ...Tu...")),
        over(clear(), (0, 0), &mole()),
    ];
    let mut sheet = Canvas::new(SIDE * COLUMNS as i32, 2 * SIDE);
    for (at, tile) in (0..).zip(&tiles) {
        sheet.stamp((at % COLUMNS as i32 * SIDE, at / COLUMNS as i32 * SIDE), tile);
    }
    sheet
}
