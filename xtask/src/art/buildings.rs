//! Houses, the lighthouse, the windmill and the jetty.

use super::canvas::{Canvas, Point, length, wave};
use super::palette::{
    BARK, BLUE, BRICK, CLEAR, CREAM, Color, GOLD, INK, LINEN, MIST, NAVY, OAKWOOD, ORANGE, PEAT, PEBBLE,
    PINEWOOD, RED, SHADOW, SKY, SLATE, STONE, WHITE, YELLOW,
};
use super::sheet::Sprite;

const DOOR: &str = "
    ..MMMMMM..
    .MnNnnNnM.
    MnnNnnNnnM
    MnnMccMnnM
    MnnMcbMnnM
    MnnNMMNnnM
    MnnNnnNnnM
    MnnNnnNyyM
    MnnNnnNYYM
    MnnNnnNnnM
    MNNmNNmNNM
    gggggggggg
    GGGGGGGGGG";

const WINDOW: &str = "
    .mmmmmmm.
    4mwcmccm4
    4mccmcbm4
    4mmmmmmm4
    5mcbmbbm5
    3P3y3r3P3
    NNNNNNNNN
    .mmmmmmm.";

const PORTHOLE: &str = ".MMMM. MwyyyM MyyyYM MyyYYM .MMMM.";
const CHIMNEY: &str = "gggggggg GGGGGGhh .ggGgGh. .GGGGhh. .gGggGh. .GGGGhh. .ggGgGh. .GGGGhh.";

const LANTERN: &str = "
    .......yy.......
    ......rrrR......
    ....rrorrrRR....
    ...rrorrrrrRR...
    ..RRRRRRRRRRRR..
    ....hYyyyyYh....
    ....hyywwyyh....
    ....hyywwyyh....
    hhhhhYyyyyYhhhhh
    h.h.hYYYYYYh.h.h
    gggggggggggggGGG
    .hhhhhhhhhhhhhh.";

pub(super) fn all() -> Vec<Sprite> {
    let house = |roof| (0..6).map(move |frame| cottage(roof, frame));
    vec![
        Sprite::standing("cottage", "A cottage with the kettle on.", 0, house([BRICK, RED, ORANGE]))
            .idling(240)
            .glowing(windows),
        Sprite::standing("blue-cottage", "A slate-roofed cottage.", 0, house([NAVY, BLUE, SKY]))
            .idling(270)
            .glowing(windows),
        Sprite::standing("lighthouse", "A lighthouse.", 15, (0..4).map(lighthouse)).idling(300).glowing(
            |row, color| match (row, color) {
                (9..=14, YELLOW | GOLD | WHITE) => color,
                (_, SKY | BLUE) => ORANGE,
                _ => CLEAR,
            },
        ),
        Sprite::standing("windmill", "A windmill.", 18, (0..6).map(windmill)).idling(170).glowing(
            |row, color| if row > 50 && matches!(color, YELLOW | GOLD | SKY | BLUE) { GOLD } else { CLEAR },
        ),
        Sprite::new("jetty", "Its pivot is at the shore end, so walkers sort over it.", vec![jetty()], 0.0),
    ]
}

fn windows(row: i32, color: Color) -> Color {
    match (row, color) {
        (54..=58, YELLOW | GOLD | WHITE) | (62..=66, SKY | WHITE) => GOLD,
        (62..=66, BLUE) => ORANGE,
        _ => CLEAR,
    }
}

fn cottage([shade, tile, shine]: [Color; 3], frame: i32) -> Canvas {
    let mut house = Canvas::new(50, 46);
    house.paint((4, 26), (42, 20), |x, y| match (x, y) {
        (_, 17..) if (x + 3 * y) % 5 == 0 => SLATE,
        (_, 17..) => STONE,
        (0..=1 | 40.., _) => OAKWOOD,
        (_, ..=4) => LINEN,
        _ => CREAM,
    });
    house.draw((20, 33), DOOR);
    house.draw((8, 33), WINDOW);
    house.draw((33, 33), WINDOW);
    house.paint((0, 5), (50, 24), |x, y| {
        let inset = x.min(49 - x) - (23 - y) / 4;
        match ((x + y / 4 * 3) % 6, y % 4) {
            _ if inset < 0 => CLEAR,
            _ if y == 23 => PEAT,
            _ if y == 0 || (inset == 0 && x < 25) => shine,
            _ if inset == 0 || y == 22 => shade,
            (0, 1 | 2) | (1..=5, 3) => shade,
            (2 | 3, 1) if x + y < 36 => shine,
            _ => tile,
        }
    });
    // The gable over the door.
    house.paint((13, 16), (24, 15), |x, y| match y - (2 * x - 23).abs() / 2 {
        0 | 3 => PEAT,
        1 => shine,
        2 => tile,
        4 => LINEN,
        5.. => CREAM,
        _ => CLEAR,
    });
    house.draw((22, 25), PORTHOLE);
    house.draw((34, 1), CHIMNEY);

    let mut picture = Canvas::new(56, 70);
    picture.rect((5, 62), (48, 8), SHADOW);
    picture.stamp((2, 20), &house.outlined(INK));
    for puff in 0..3 {
        let age = frame + 6 * puff;
        let center = (41 + age * age / 45 + (1.5 * wave(age as f32 / 12.0)) as i32, 19 - age);
        let radius = [2, 3, 3, 4, 3, 2][age as usize / 3];
        picture.ellipse(center, (radius, (radius - 1).max(2)), if age < 11 { WHITE } else { MIST });
    }
    picture
}

/// Paints a round tower that widens from `top` to `foot` pixels either side of the canvas's middle.
fn tower(canvas: &mut Canvas, from: i32, (top, foot): Point, tones: impl Fn(i32) -> [Color; 2]) {
    let (middle, height) = (canvas.width() / 2, canvas.height() - from);
    canvas.paint((0, from), (2 * middle, height), |x, y| {
        let (half, across) = (top + (foot - top) * y / (height - 4), (2 * (x - middle) + 1).abs() / 2);
        // Level lines curve up at the sides, as they do on a cylinder seen from above.
        let level = y + 3 * across * across / (half * half);
        let shaded = x - middle >= half / 2 || y < 2;
        if across < half && level < height { tones(level)[usize::from(shaded)] } else { CLEAR }
    });
}

fn lighthouse(frame: usize) -> Canvas {
    let mut body = Canvas::new(24, 56);
    tower(&mut body, 12, (6, 11), |level| match level {
        40.. => [STONE, SLATE],
        _ if level / 8 % 2 == 0 => [WHITE, PEBBLE],
        _ => [RED, BRICK],
    });
    body.draw((4, 0), LANTERN);
    body.draw((10, 28), ".BB. BcbB BbbB BBBB");
    body.draw((9, 47), ".MMMM. MnNnNM MnNnNM MnNnNM MnNnyM MnNnNM MnNnNM MNmNmM gggggg");
    let mut picture = body.outlined(INK);
    picture.rect((10, 6), (6, 3), if frame == 3 { GOLD } else { YELLOW });
    picture.rect((10 + 2 * frame as i32, 6), (if frame == 3 { 0 } else { 2 }, 3), WHITE);
    picture
}

fn windmill(frame: usize) -> Canvas {
    // The sines of 0 to 90 degrees, in steps of 15.
    const SINES: [f32; 7] = [0.0, 0.259, 0.5, 0.707, 0.866, 0.966, 1.0];
    let mut body = Canvas::new(32, 46);
    tower(&mut body, 13, (9, 14), |level| if level >= 28 { [STONE, SLATE] } else { [CREAM, LINEN] });
    body.paint((4, 0), (24, 14), |x, y| match length((x as f32 - 11.5) * 1.15, y as f32 - 13.5) {
        13.6.. => CLEAR,
        _ if x > 16 || y % 4 == 1 => BRICK,
        _ => RED,
    });
    body.draw((11, 33), DOOR);
    body.draw((13, 22), PORTHOLE);

    let turn = (frame + 2) % 6;
    let (sin, cos) = (SINES[turn], SINES[6 - turn]);
    let sails = Canvas::from_fn(52, 52, |x, y| {
        let (dx, dy) = (x as f32 - 25.5, y as f32 - 25.5);
        let (u, v) = (dx * cos + dy * sin, dy * cos - dx * sin);
        let sail = |(along, across): (f32, f32)| match (along, across) {
            (0.0..24.5, -1.0..1.0) => Some(OAKWOOD),
            (8.0..24.5, 1.0..7.0) if along % 5.5 < 1.1 => Some(LINEN),
            (8.0..24.5, 1.0..7.0) => Some(WHITE),
            _ => None,
        };
        [(u, v), (v, -u), (-u, -v), (-v, u)].into_iter().find_map(sail).unwrap_or(CLEAR)
    });
    let mut picture = Canvas::new(54, 64);
    picture.stamp((10, 16), &body.outlined(INK));
    picture.stamp((0, 0), &sails.outlined(PEAT));
    picture.draw((25, 25), ".MM. MyYM MYYM .MM.");
    picture
}

fn jetty() -> Canvas {
    let deck = Canvas::from_fn(18, 46, |x, y| match (x, y % 4) {
        _ if y >= 44 => BARK,
        (_, 3) | (2 | 15, 1) => OAKWOOD,
        _ => PINEWOOD,
    });
    let post = Canvas::parse("WWn nnN NNm NNm NNm Nmm").outlined(PEAT);
    let mut jetty = Canvas::new(28, 56);
    jetty.rect((6, 4), (21, 48), SHADOW);
    jetty.stamp((4, 0), &deck.outlined(PEAT));
    for x in [2, 21] {
        jetty.draw((x - 1, 47), "w.....w ww...ww .wwwww.");
        for y in [5, 23, 41] {
            jetty.stamp((x, y), &post);
        }
    }
    jetty
}
