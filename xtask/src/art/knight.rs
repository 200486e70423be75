//! A mouse knight, kept in layers as an artist would keep it: with tags, slices and marked footsteps.

use super::aseprite::{Drawing, Frame, Slice, Tag, bounds};
use super::canvas::{Canvas, Point, length};
use super::palette::{BARK, BLUE, CLEAR, GOLD, INK, LEAF, MIST, PEAT, RED, SHADOW, WHITE};

const SIZE: Point = (40, 32);
/// Between the feet, on the ground.
const FEET: Point = (17, 30);

const HEAD: &str = "
    ......rrrr........
    .....rrRRrr.......
    .nnn.R...Y...NN...
    nPPPn..gwgg.NqqN..
    nPpPPngwwgggGqqN..
    nPPPPngwggggGGN...
    nPPPPnggggggGG....
    .nPPnYyyyyyyyYY...
    ..nnnnnnnnnnnn....
    ...Nnnnnnnknnnn...
    ...Nnnnnnnknnnnnqq
    ...NnnnPPnnnWWWWq.
    ....NNnnnnWWWWW...
    ......NNNWWW......";

const BLINK: &str = ".n kk";

const TUNIC: &str = "
    .rrrrrrY.
    Bbbbbbbb.
    Bbbbbywbb
    Bbbbbyybb
    mmmmmmYmm
    BBbbbbbbB";

const CAPES: &str = "
    .....rrr .....rrr ....rrrr
    ....rrrR ...rrrrR rrrrrrrR
    ....rrRR ..rrrrRR .rrrrRRR
    ...rrrRR .rrrrRRR RRRRRRR.
    ...rrRRR ..RRRRR. ..RRR...
    ...RRRR. ........ ........";

const TAILS: &str = "
    .PP...... ......... .........
    P........ PP....... .........
    P........ P........ .........
    P........ P........ PP.......
    .P....... .P....... .PP......
    ..PPPPPPP ..PPPPPPP ...PPPPPP";

/// A way to hold the sword, and where the paw is in its map.
type Grip = (&'static str, Point);

const RAISED: Grip = (
    "ww........ wwc....... .wwc...... ..wwc..... ...wwc.... ....wwc.y. .....wwyy. ......yY.. .....yYnn. .......nnY",
    (7, 8),
);
const SLANTED: Grip = (
    "........ww .......wwc ......wwc. .....wwc.. ....wwc... .y.wwc.... .yywc..... ..yY...... .nnYY..... Ynn.......",
    (1, 8),
);
const LEVEL: Grip = ("...y......... ...y......... Ynnywwwwwwwww .nnycccccccc. ...Y.........", (1, 2));
const LOWERED: Grip = ("Ynn.y..... .nnyy..... ..yYww.... .yY.cwww.. .....ccwww .......ccw", (1, 0));

#[derive(Clone, Copy)]
struct Pose {
    milliseconds: u16,
    /// How far the body leans forward and sinks.
    shift: Point,
    /// How far the near foot is ahead. The far one is as far behind.
    stride: i32,
    /// How far the near foot and the far foot are off the ground.
    lift: [i32; 2],
    /// How hard the cape and the tail stream, from 0 to 2.
    wind: usize,
    blinks: bool,
    grip: Grip,
    paw: Point,
    /// The rows that the blade's trail crosses.
    trail: Option<(i32, i32)>,
    mark: Option<&'static str>,
}

const REST: Pose = Pose {
    milliseconds: 320,
    shift: (0, 0),
    stride: -2,
    lift: [0, 0],
    wind: 0,
    blinks: false,
    grip: SLANTED,
    paw: (23, 24),
    trail: None,
    mark: None,
};
const WALK: Pose = Pose { milliseconds: 110, wind: 1, ..REST };
const STEP: Pose = Pose { shift: (0, 1), wind: 2, mark: Some("footstep"), ..WALK };
const LUNGE: Pose = Pose { milliseconds: 70, shift: (2, 1), stride: -4, wind: 2, ..REST };

const POSES: [Pose; 15] = [
    // idle
    REST,
    Pose { shift: (0, 1), wind: 1, ..REST },
    REST,
    Pose { milliseconds: 160, shift: (0, 1), blinks: true, ..REST },
    // walk
    Pose { stride: 3, ..STEP },
    Pose { stride: 1, lift: [0, 1], ..WALK },
    Pose { stride: -1, lift: [0, 2], shift: (0, -1), ..WALK },
    Pose { stride: -3, ..STEP },
    Pose { stride: -1, lift: [1, 0], ..WALK },
    Pose { stride: 1, lift: [2, 0], shift: (0, -1), ..WALK },
    // attack
    Pose { milliseconds: 80, shift: (-1, 0), paw: (21, 25), ..REST },
    Pose { milliseconds: 160, shift: (-2, 1), grip: RAISED, paw: (14, 22), blinks: true, ..REST },
    Pose { grip: LEVEL, paw: (24, 22), trail: Some((8, 23)), ..LUNGE },
    Pose { milliseconds: 110, grip: LOWERED, paw: (24, 23), trail: Some((14, 30)), ..LUNGE },
    Pose { milliseconds: 140, shift: (1, 0), wind: 1, grip: LEVEL, paw: (23, 24), ..REST },
];

pub(super) fn drawing() -> Drawing {
    // The blade hurts wherever its trail is, and is hidden again on the frame after.
    let mut blade = Vec::new();
    for (frame, pose) in (0..).zip(POSES).filter(|(_, pose)| pose.trail.is_some()) {
        let mut reach = trail(pose);
        reach.stamp((0, 0), &sword(pose));
        blade.pop();
        blade.extend([(frame, bounds(&reach).unwrap_or_default()), (frame + 1, [0; 4])]);
    }
    let mut body: Vec<_> =
        (0..).zip(POSES).map(|(frame, pose)| (frame, [11 + pose.shift.0, 12, 12, 18])).collect();
    body.dedup_by_key(|(_, bounds)| *bounds);
    let pivot = vec![(0, [FEET.0 - 2, FEET.1 - 2, 4, 4])];
    Drawing {
        size: SIZE,
        layers: &["shadow", "tail and cape", "feet", "body", "trail", "sword"],
        frames: POSES.map(frame).into(),
        tags: vec![
            Tag { name: "idle", frames: 0..=3, repeat: 0, color: BLUE },
            Tag { name: "walk", frames: 4..=9, repeat: 0, color: LEAF },
            Tag { name: "attack", frames: 10..=14, repeat: 1, color: RED },
        ],
        slices: vec![
            Slice { name: "pivot", color: GOLD, pivot: Some((2, 2)), keys: pivot },
            Slice { name: "body", color: BLUE, pivot: None, keys: body },
            Slice { name: "blade", color: RED, pivot: None, keys: blade },
        ],
    }
}

fn frame(pose: Pose) -> Frame {
    let mut shadow = Canvas::new(SIZE.0, SIZE.1);
    shadow.ellipse((FEET.0 + pose.shift.0 / 2, FEET.1), (8, 2), SHADOW);
    let (x, y) = pose.shift;
    let behind = inked(|layer| {
        layer.stamp((4 + x, 22 + y.min(0)), &Canvas::strip(TAILS)[pose.wind]);
        layer.stamp((6 + x, 20 + y), &Canvas::strip(CAPES)[pose.wind]);
    });
    let feet = inked(|layer| {
        for (ahead, lift, color) in [(-pose.stride, pose.lift[1], PEAT), (pose.stride, pose.lift[0], BARK)] {
            layer.rect((FEET.0 - 1 + ahead, 25), (2, 5 - lift), color);
            layer.set((FEET.0 + 1 + ahead, 29 - lift), color);
        }
    });
    let body = inked(|layer| {
        layer.draw((13 + x, 20 + y), TUNIC);
        layer.draw((8 + x, 6 + y), HEAD);
        if pose.blinks {
            layer.draw((17 + x, 15 + y), BLINK);
        }
    });
    let cels = vec![
        (shadow, None),
        (behind, None),
        (feet, pose.mark),
        (body, None),
        (trail(pose), None),
        (sword(pose), None),
    ];
    Frame { milliseconds: pose.milliseconds, cels }
}

fn sword(Pose { grip: (map, held), paw, shift, .. }: Pose) -> Canvas {
    inked(|layer| layer.draw((paw.0 - held.0 + shift.0, paw.1 - held.1 + shift.1), map))
}

/// An arc about the shoulder, which thickens from a point towards the blade.
fn trail(pose: Pose) -> Canvas {
    let (top, bottom) = pose.trail.unwrap_or_default();
    Canvas::from_fn(SIZE.0, SIZE.1, |x, y| {
        let depth = 13.5 - length((x - 25) as f32, (y - 21) as f32);
        let thickness = 0.8 + 0.3 * (y - top) as f32;
        if x < 28 || !(top..bottom).contains(&y) || !(0.0..thickness).contains(&depth) {
            CLEAR
        } else if depth < 0.5 * thickness + 0.5 {
            WHITE
        } else {
            MIST
        }
    })
}

/// A layer with a line around whatever is drawn on it.
fn inked(draw: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut layer = Canvas::new(SIZE.0, SIZE.1);
    draw(&mut layer);
    let outlined = layer.outlined(INK);
    Canvas::from_fn(SIZE.0, SIZE.1, |x, y| outlined.get((x + 1, y + 1)))
}
