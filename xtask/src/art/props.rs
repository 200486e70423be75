//! Small things that stand, grow or float about the island.

use super::canvas::Canvas;
use super::palette::{
    BARK, BLUE, CLEAR, FOREST, INK, LAGOON, NAVY, OAKWOOD, ORANGE, PEAT, PEBBLE, PETAL, PINK, RED, ROSE,
    RUST, SHADOW, SKY, WHITE, YELLOW,
};
use super::sheet::Sprite;

const ROCK: &str = "
    ....ggggg.....
    ..gggwwgggG...
    .gggwggggGGG..
    .ggggggGGGGGh.
    GgggGGGGGhGGh.
    GGGGGGGGhGGhhh
    GGGGhGGGGGhhhh
    hGGGGhhhhhhhhh
    .hhhhhhhhhhhh.";

const PEBBLES: &str = ".gwg..... gggGh.... GGGhh..gG .hhh..GGh";
const MUSHROOMS: &str = ".rrwr..... rwrrrr.... RrrwRR.rw. ..Wv..rrrR ..Wv...Wv.";
const STUMP: &str = ".nnnnnn. nWWnnWnn nnWWWnnN NnnnnnNm NNmNNmmm NNmNNmmm Nm.Nm.mm";
const BARREL: &str = ".nnnnnn. nNNNNNNn NnnnnnnN hGGGGhhh NnNnNNmm NnNnNNmm NnNnNNmm hGGGGhhh .NNNmmm.";
const SIGNPOST: &str =
    "...nN..... nnnnnnnnn. nmmnmmmnnn NNNNNNNNN. ...mm..... ...Nm..... ...Nm..... ...Nm.....";
const LOG: &str = ".NNNNNNNNNNNnn. NNnnNNNnnNNnWWn mNNNNmmNNNNnWNn .mmmmmmmmmmmnn.";
const PUMPKIN: &str = "....4... .oo45oo. oyoOooOo ooOoooOO ooOoooOO .OOOOOO.";
const CABBAGE: &str = "..2112.. .321123. 43322334 44333344 .544445.";
const CARROT: &str = ".2..1.2. ..3132.. ...34... ..oooO.. ..oOOO..";

const FENCE: &str = "
    ...Wn......Wn...
    ...nN......nN...
    nnnnNnnnnnnnNnnn
    ...nN......nN...
    ...nN......nN...
    NNNnNNNNNNNnNNNN
    ...Nm......Nm...";

const WELL: &str = "
    ...oooooooooooo...
    ..rrrRrrrRrrrRrr..
    .rRrrrRrrrRrrrRrr.
    rrrrRrrrRrrrRrrrRr
    RRRRRRRRRRRRRRRRRR
    ..mm....v.....mm..
    ..Nm....v.....Nm..
    ..Nm...nnN....Nm..
    ..NmgggNNmggggNm..
    .gNmhhhhhhhhhhNmg.
    .gghBBbbBBBBBBhgg.
    .GggggggggggggggG.
    .GGhGGGGhGGGGhGhh.
    .GGGGGhGGGGhGGhhh.
    ..hhhhhhhhhhhhhh..";

const PARASOL: &str = "
    ..........yy..........
    .......rrwwwwrr.......
    ....wrrrwwwwwwrrrw....
    ..wwrrrrwwwwwwrrrrww..
    .wwrrrrwwwwwwwwrrrrww.
    wwwrrrrwwwwwwwwrrrrwww
    gggRRRRggggggggRRRRggg
    .g..RR...gggg...RR..g.";

const SANDCASTLE: &str = "
    ......mrr...
    ......mrrr..
    ......m.....
    ....a.aa.A..
    ....aaaaAA..
    a.a.aaDaAA.A
    aaaaaaaaAAAA
    aaaaaDDaaAAA
    AAAAADDAADDD";

const FLAMES: &str = "
    ....o..... .......y.. .....o.... ..y.......
    .......... ...r...... .......... ......r...
    ....r..... ...rr..... ......r... .....rr...
    ...rrr.... ...ror.r.. ..r..rr... ....ror...
    ...ror.r.. ..rroorr.. ..rrror... ..r.roor..
    ..rooorr.. ..rooyor.. ..roooor.. ..rroyor..
    .rrooyoor. .rooyyorr. .rooyyoor. .rooyyoor.
    .rooyyyor. .royywyor. .royyyyor. .royywyor.
    .roywwyor. .roywwyor. .roywwyor. .roywwyor.
    ..oywwyo.. ..oywwyo.. ..oywwyo.. ..oywwyo..";
const HEARTH: &str =
    "..gG.MMMM.gG.. gG.MMMMMMMM.gG GhNNmMOOMmNNGh .gGmNNmmNNmgG. .GhgG.gG.gGGh. ...Gh.Gh.Gh...";

const FLOWERS: &str = "
    .....P...... ......P.....
    ....PyP..... .....PyP....
    .P...q....P. .P....q...P.
    PyP..4...PyP PyP..4...PyP
    .q..34....q. .q..34....q.
    .4...43..34. .4...43..34.
    343.......43 343.......43";

const SUNFLOWER: &str = "
    ..yyy... ...yyy..
    .yYmYy.. ..yYmYy.
    yymMmyy. .yymMmyy
    .yYmYy.. ..yYmYy.
    ..yyy... ...yyy..
    ...4.... ...4....
    33.4.33. 33.4.33.
    .33433.. .33433..
    ...4.... ...4....
    ...4.... ...4....";

const REEDS: &str = "
    ...m..... ....m....
    ...m...m. ....m...m
    m..m...m. .m..m...m
    m..4...m. .m.4...m.
    4..4..4.. 4..4..4..
    .4.4.34.. .4.4.34..
    .43434.3. .43434.3.
    ..54545.. ..54545..";

const LILY: &str = "..3p3..... .3pyp3.... 333P..3... .44433.... ......333. ......44.4";

const BOAT: &str = "
    ..............mrrr............
    ..............mrrrrr..........
    ..............m...............
    .............wmw..............
    ............wwmww.............
    ...........wwwmwww............
    ..........wwwwmWww............
    .........wwwwwmWwww...........
    ........wwwwwwmWwwww..........
    .......rrrrrrRmWwwww..........
    ......rrrrrrrRmWwwwww.........
    .....wwwwwwwwWmWwwwww.........
    .....wwwwwwwwWmWwwwwww........
    ....rrrrrrrrrRmWwwwwwww.......
    ...rrrrrrrrrrRmWwwwwwww.......
    ...wwwwwwwwwWWmWWwwwwwww......
    ..WWWWWWWWWWWWm.WWWWWWWWW.....
    ..NNNNNNNNNNNNm...............
    ..............m............nnn
    nnnnnnnnnnnnnnmnnnnnnnnnnnnnn.
    nmmmmNNmmmmmmmmmmmNNmmmmmnnnb.
    bnnnnnnnnnnnnnnnnnnnnnnnnnbb..
    .bbbbbbbbbbbbbbbbbbbbbbbbbbB..
    .Bwwwwwwwwwwwwwwwwwwwwwwwwg...
    ..BBBBBBBBBBBBBBBBBBBBBBBB....";

const BUOY: &str = "..yy.. ..rR.. .rrrR. .wwwg. .wwwg. rrrrRR";

pub(super) fn all() -> Vec<Sprite> {
    let still = |name, description, shadow, map, line| {
        Sprite::standing(name, description, shadow, [Canvas::parse(map).outlined(line)])
    };
    let flowers = |name, description, swaps: &[_]| {
        let frames = Canvas::strip(FLOWERS).into_iter().map(|frame| frame.recolored(swaps));
        Sprite::standing(name, description, 0, frames).idling(620)
    };
    let sunflower = Canvas::strip(SUNFLOWER).into_iter().map(|frame| frame.outlined(BARK));
    vec![
        still("rock", "A boulder.", 9, ROCK, INK),
        still("pebbles", "Two small stones.", 0, PEBBLES, INK),
        still("mushrooms", "Toadstools.", 0, MUSHROOMS, PEAT),
        still("stump", "A tree stump.", 6, STUMP, PEAT),
        still("log", "A log to sit on.", 9, LOG, PEAT),
        still("barrel", "A barrel.", 6, BARREL, PEAT),
        still("signpost", "A signpost.", 4, SIGNPOST, PEAT),
        still("fence", "A length of fence; they join at 16 px.", 0, FENCE, PEAT),
        still("well", "A well.", 11, WELL, INK),
        still("sandcastle", "A sandcastle.", 8, SANDCASTLE, OAKWOOD),
        Sprite::new("garden", "A vegetable bed, with its pivot at the back.", vec![garden()], 0.0),
        Sprite::standing("parasol", "A parasol and a towel.", 0, [parasol()]),
        Sprite::standing("lily", "Lily pads.", 0, [Canvas::parse(LILY)]),
        flowers("pink-flowers", "Pink flowers.", &[(PINK, PETAL)]),
        flowers("blue-flowers", "Blue flowers.", &[(PINK, BLUE), (ROSE, NAVY), (YELLOW, WHITE)]),
        flowers("red-flowers", "Poppies.", &[(PINK, RED), (ROSE, RED)]),
        Sprite::standing("sunflower", "A sunflower.", 4, sunflower).idling(700),
        Sprite::standing("reeds", "Bulrushes.", 0, Canvas::strip(REEDS)).idling(660),
        Sprite::standing("campfire", "A campfire.", 9, Canvas::strip(FLAMES).iter().map(campfire))
            .idling(130)
            .glowing(
                |_, color| if matches!(color, RED | ORANGE | RUST | YELLOW | WHITE) { color } else { CLEAR },
            ),
        Sprite::standing("boat", "A sailing boat at anchor.", 0, afloat(BOAT, [0, 0, 1, 1])).idling(420),
        Sprite::standing("buoy", "A buoy.", 0, afloat(BUOY, [1, 0, 0, 1]))
            .idling(380)
            .glowing(|_, color| if color == YELLOW { color } else { CLEAR }),
        Sprite::standing("sea-rock", "A rock in the surf.", 0, afloat(ROCK, [0; 4])).idling(400),
    ]
}

fn campfire(flames: &Canvas) -> Canvas {
    let mut fire = Canvas::new(16, 16);
    fire.stamp((0, 8), &Canvas::parse(HEARTH).outlined(INK));
    fire.stamp((3, 2), flames);
    fire
}

fn parasol() -> Canvas {
    let mut picture = Canvas::new(32, 30);
    picture.ellipse((13, 26), (11, 3), SHADOW);
    picture.paint((15, 23), (16, 7), |x, y| match (x / 2 % 2, y) {
        (0, 6) => NAVY,
        (0, _) => BLUE,
        (_, 6) => SKY,
        _ => WHITE,
    });
    picture.paint((11, 9), (2, 18), |x, _| if x == 0 { PEBBLE } else { PEAT });
    picture.stamp((0, 2), &Canvas::parse(PARASOL).outlined(INK));
    picture
}

fn garden() -> Canvas {
    let soil = Canvas::from_fn(46, 30, |x, y| match y % 10 {
        _ if x.min(45 - x) + y.min(29 - y) < 2 => CLEAR,
        8 | 9 => BARK,
        _ if (x * 7 + y * 11) % 23 == 0 => BARK,
        _ => OAKWOOD,
    });
    let mut bed = soil.outlined(BARK);
    for (row, (crop, line)) in (0..).zip([(CABBAGE, FOREST), (CARROT, PEAT), (PUMPKIN, PEAT)]) {
        for column in 0..4 {
            bed.stamp((3 + 11 * column, 2 + 10 * row), &Canvas::parse(crop).outlined(line));
        }
    }
    bed
}

/// Floats a pixel map in a ring of foam, sunk by each of `dips` in turn.
pub(super) fn afloat(map: &str, dips: [i32; 4]) -> Vec<Canvas> {
    let body = Canvas::parse(map).outlined(INK);
    let (half, waterline) = (body.width() / 2, body.height() - 1);
    let frame = |(dip, spread): (i32, i32)| {
        let mut picture = Canvas::new(2 * half + 8, waterline + 3);
        picture.ellipse((half + 4, waterline - 1), (half + 1 + spread, 3 + spread / 2), LAGOON);
        picture.ellipse((half + 4, waterline - 1), (half + spread.min(1), 2), WHITE);
        picture.paint((4, dip), (body.width(), waterline - dip), |x, y| body.get((x, y)));
        picture
    };
    dips.into_iter().zip([0, 1, 2, 1]).map(frame).collect()
}
