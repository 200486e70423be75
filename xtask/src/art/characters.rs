//! The islanders. Each is three pixel maps (front, back and side) given hands and feet that move.

use super::canvas::Canvas;
use super::json::{member, object, text};
use super::palette::{BARK, BRICK, CLEAR, Color, INK, LEAF, PEAT, RED, SKIN, STONE, WHITE};
use super::sheet::Sprite;

const GARDENER: &str = "
    .....yyyyyy..... .....yyyyyy..... .....yyyyyy.....
    ....yyWWyyyY.... ....yyWWyyyY.... ....yyWWyyyY....
    ....rrrrrrrR.... ....rrrRRrrR.... ...rrrrrrrrR....
    .yyyyyyyyyyyyyY. .yyyyyrYYryyyyY. .yyyyyyyyyyyyyy.
    yyyyyyyyyyyyyyYY yyyyyyyyyyyyyyYY yyyyyyyyyyyyyyyY
    .YYYYYYYYYYYYYY. .YyyyyyyyyyyyYY. .YYYYYYYYYYYYYY.
    ...mmnnnnnnmm... ...YYYYYYYYYY... ...mmmmmnnnnn...
    ...mskssssksm... ...MMMMMMMMMM... ...mmmmsssks....
    ...mskssssksm... ...mmmmmmmmmm... ...mmsmsssks....
    ...mPssssssPm... ...mmmmmmmmmm... ...mmmssPssss...
    ..mm.ssssss.mm.. ..mm.mmmmmm.mm.. ..mm..ssssss....
    ....wbwwwwbw.... ....wbwwwwbw.... .....wwbbww.....
    ...wwybbbbyww... ...wwwbbbbwww... .....bwwwbb.....
    ....bbbBBbbb.... ....bbbbbbbb.... .....bbwwbb.....
    ....bbbbbbbb.... ....bBbbbbBb.... .....bbbbbb.....
    .....BBBBBB..... .....BBBBBB..... .....BBBBBB.....";

const FOX: &str = "
    ..m..........m.. ..m..........m.. .....m...m......
    ..mm........mm.. ..mm........mm.. ....mm..mmm.....
    ..oWo......oWo.. ..ooo......ooo.. ....OOO.oWo.....
    ..oWWooooooWWo.. ..oooooooooooo.. ....OooooWoo....
    ..oooooooooooo.. ..oooooooooooo.. ....ooooooooo...
    ..oookooookooo.. ..oooooooooooo.. ...oooooookoo...
    .wwookooookooww. .woooooooooooow. ...oooooookooook
    ..wwwwwkkwwwww.. ..wOooooooooOw.. ...Owwwwwwwwwww.
    ...wwwwwwwwww... ...OOOOOOOOOO... ww..wwwwwwwww...
    .....444444...ww .....444444..... www..4444444....
    ....o43333Oo.www ....ooowwooo.... wooo43oooww.....
    ....oow34woo.ooo ....oOwwwwOo.... oooo.ooooww.....
    ....oowwwwooOooO ....oOooooOo.... .OooOooooww.....
    .....OOwwOOOOOO. .....OooooO..... ..OOOOOOOOO.....";

const FROG: &str = "
    ...333....333... ...333....333... ........333.....
    ..3www3yy3www3.. ..33333yy33333.. .....yy3www3....
    ..3wkk3yy3kkw3.. ..3444yyyy4443.. ...yyyy3wkk3....
    ..3wkk3333kkw3.. ..yyyyyyyyyyyy.. ..yywyy3wkk33...
    .y333333333333y. .yyywyyyyyyyyyy. ..yyyyY3333333..
    .yPP36333363PPy. .yyyyyyyyyyyyyY. .yyyyyY3PP3333..
    .y311166661113y. .yyyyyyyyyyyyyY. .YyyyyY3316666..
    ..Y1111111111Y.. ..YYyyyyyyyyYY.. ...YYYY111111...
    ...YYYYYYYYYY... ...YYYYYYYYYY... .....YYYYYYY....
    ....yyyymyyy.... ....yyyYYyyy.... .....yyyyyym....
    ....yyyyYyyy.... ....yyyyyyyy.... ....yyyYYyyy....
    ...yyyyymyyyy... ...yyyyyyyyyy... ....yyyyyyym....
    ...YYYYYYYYYY... ...YYYYYYYYYY... ...YYYYYYYYY....";

const RABBIT: &str = "
    ....ww....ww.... ....ww....ww.... ....gg.ww.......
    ...wPw....wPw... ...www....www... ....ggwPww......
    ...wPw....wPw... ...www....www... ....ggwPPw......
    ...wPw....wPw... ...wwg....gww... .....ggwPw......
    ....ww....ww.... ....wg....gw.... ......gwww......
    ....wwwwwwww.... ....wwwwwwww.... .....wwwwwww....
    ...wwwwwwwwww... ...wwwwwwwwww... ....wwwwwwwww...
    ...wwkwwwwkww... ...wwwwwwwwww... ....wwwwwwkww...
    ..wwwkwwwwkwww.. ..wwwwwwwwwwww.. ....wwwwwwkwwq..
    ..wPPwwqqwwPPw.. ..gwwwwwwwwwwg.. ....gwwwPPwwww..
    ...gwwwwwwwwg... ...gggggggggg... .....ggwwwwwg...
    .....RRRRRR..... .....RRRRRR..... ......RRRRR.....
    ....rrrWWrrr.... ....rrrrrrrr.... .....rrrrrW.....
    ....rrWWWWrr.... ....rrrwwrrr.... ...wwrrrrrWW....
    ...rrrWWWWrrr... ...rrrwwwwrrr... ...wgrrrrrWW....
    ...RRRRRRRRRR... ...RRRRggRRRR... ....RRRRRRRR....";

/// How a frame differs from standing still.
#[derive(Clone, Copy)]
struct Pose {
    /// Pixels by which the body sinks.
    dip: i32,
    /// Which foot leads: -1, 0 or 1.
    stride: i32,
}

/// Two frames of `idle`, then four of `walk`.
const POSES: [Pose; 6] = [
    Pose { dip: 0, stride: 0 },
    Pose { dip: 1, stride: 0 },
    Pose { dip: 1, stride: 1 },
    Pose { dip: 0, stride: 0 },
    Pose { dip: 1, stride: -1 },
    Pose { dip: 0, stride: 0 },
];

/// The `animation_profiles` member that describes every character's grid.
pub(super) fn profiles() -> String {
    let clips = [
        member("idle", r#"{"row_offset": 0, "columns": [0, 1], "frame_duration_ms": 480, "loop": true}"#),
        member(
            "walk",
            r#"{"row_offset": 0, "columns": [2, 3, 4, 5], "frame_duration_ms": 150, "loop": true}"#,
        ),
    ];
    let walker = [
        text("description", "A row for each facing: two frames at rest, then four on the move."),
        member("facings", r#"{"south": 0, "north": 1, "east": 2, "west": 3}"#),
        member("clips", object(clips)),
    ];
    member("animation_profiles", object([member("walker", object(walker))]))
}

pub(super) fn all() -> Vec<Sprite> {
    vec![
        character("gardener", "A gardener in a straw hat.", GARDENER, [SKIN, BARK, PEAT]),
        character("fox", "A fox in a green scarf.", FOX, [BARK, BARK, PEAT]),
        character("frog", "A frog in a raincoat, hoping for rain.", FROG, [LEAF, RED, BRICK]),
        character("rabbit", "A rabbit in an apron.", RABBIT, [WHITE, WHITE, STONE]),
    ]
}

fn character(
    name: &'static str,
    description: &'static str,
    maps: &str,
    [hands, feet, far_foot]: [Color; 3],
) -> Sprite {
    let views = Canvas::strip(maps);
    let figure = |view: usize, Pose { dip, stride }| {
        let body = &views[view];
        let mut figure = Canvas::new(16, 20);
        let hips = 17 + dip;
        if view == 2 {
            for (lead, color) in [(-stride, far_foot), (stride, feet)] {
                figure.rect((7 + 2 * lead - i32::from(lead < 0), 17), (2, 3), color);
                figure.set((9 + 2 * lead, 19), if lead < 0 { CLEAR } else { color });
            }
            figure.stamp((0, hips - body.height()), body);
            figure.rect((7 - 2 * stride, hips - 2), (2, 1), hands);
        } else {
            figure.stamp((0, hips - body.height()), body);
            for (foot, hand, lead) in [(5, 3, stride), (9, 12, -stride)] {
                figure.rect((foot, hips), (2, 3 - dip - i32::from(lead < 0)), feet);
                figure.rect((hand, hips - 3 - lead), (1, 2), hands);
            }
        }
        figure.outlined(INK)
    };
    let row = |view| POSES.map(|pose| figure(view, pose));
    let rows = [row(0), row(1), row(2), row(2).map(|frame| frame.mirrored())];
    Sprite::standing(name, description, 6, rows.into_iter().flatten()).walking()
}
