//! Trees and bushes, which sway.

use super::canvas::{Canvas, Point, scatter};
use super::palette::{
    BARK, BRICK, CLEAR, Color, FERN, FOREST, GOLD, GRASS, LEAF, LIME, MOSS, OAKWOOD, ORANGE, PEAT, PETAL,
    PINEWOOD, PINK, PLUM, ROSE, RUST, WHITE, YELLOW,
};
use super::sheet::Sprite;

/// An outline, then four tones from shade to sun.
type Ramp = [Color; 5];

const GREEN: Ramp = [FOREST, MOSS, FERN, LEAF, LIME];
const BLOSSOM: Ramp = [PLUM, ROSE, PINK, PETAL, WHITE];
const AMBER: Ramp = [PEAT, RUST, ORANGE, GOLD, YELLOW];

/// How far the upper and the lower leaves lean in each frame.
const SWAY: [Point; 6] = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (-1, 0)];

const TRUNK: &str = "
    .MMMMMM. ..MMMM.. ..MMMM.. ..NmMM.. ..Nmmm.. ..NNmm.. ..NNmm.. .NNmmmm. NNm.mmmm";
const APPLE: &str = "or rR";

pub(super) fn all() -> Vec<Sprite> {
    let tree = |name, description, shadow, draw: &dyn Fn(Point) -> Canvas, frame_ms| {
        Sprite::standing(name, description, shadow, SWAY.map(draw)).idling(frame_ms)
    };
    let apples = [(8, 13), (17, 6), (24, 14), (15, 18), (21, 22)];
    vec![
        tree("oak", "A round tree.", 14, &|sway| broadleaf(GREEN, &[], sway), 420),
        tree("apple-tree", "A round tree in fruit.", 14, &|sway| broadleaf(GREEN, &apples, sway), 460),
        tree("blossom", "A cherry tree in flower.", 14, &|sway| broadleaf(BLOSSOM, &[], sway), 380),
        tree("maple", "A tree that thinks it is autumn.", 14, &|sway| broadleaf(AMBER, &[], sway), 440),
        tree("pine", "A pine.", 11, &pine, 500),
        tree("palm", "A coconut palm that leans east.", 8, &palm, 340),
        tree("palm-west", "A coconut palm that leans west.", 8, &|sway| palm(sway).mirrored(), 360),
        Sprite::standing("bush", "A bush.", 9, [bush(None)]),
        Sprite::standing("rose-bush", "A bush in flower.", 9, [bush(Some("pP Pq"))]),
    ]
}

/// A ball of leaves, built of smaller and brighter discs that climb towards the light.
fn clump(canvas: &mut Canvas, (x, y): Point, radius: i32, tones: &[Color]) {
    for (step, &tone) in (0..).zip(tones) {
        let reach = radius - 1 - step * radius / 4;
        let center = (x - step * 2 / 3, y - step * radius / 6);
        for dy in (-reach..=reach).filter(|dy| dy % 2 == 0) {
            for dx in (-reach..=reach).filter(|dx| (dx + dy + step) % 3 == 0) {
                if dx * dx + dy * dy <= reach * reach + scatter((dx + radius, dy + step), 5) {
                    canvas.ellipse((center.0 + dx, center.1 + dy), (2, if step < 2 { 2 } else { 1 }), tone);
                }
            }
        }
    }
}

fn broadleaf(ramp: Ramp, fruit: &[Point], (upper, lower): Point) -> Canvas {
    let mut crown = Canvas::new(34, 30);
    clump(&mut crown, (17, 21), 8, &ramp[1..3]);
    clump(&mut crown, (25 + lower, 18), 7, &ramp[1..4]);
    clump(&mut crown, (9 + lower, 18), 7, &ramp[1..4]);
    clump(&mut crown, (22 + upper, 11), 7, &ramp[1..]);
    clump(&mut crown, (15 + upper, 11), 10, &ramp[1..]);
    for &(x, y) in fruit {
        crown.draw((x + if y < 16 { upper } else { lower }, y), APPLE);
    }
    let mut tree = Canvas::new(36, 38);
    tree.stamp((13, 27), &Canvas::parse(TRUNK).outlined(PEAT));
    tree.stamp((0, 0), &crown.outlined(ramp[0]));
    tree
}

fn bush(flower: Option<&str>) -> Canvas {
    let mut bush = Canvas::new(18, 12);
    clump(&mut bush, (12, 8), 4, &GREEN[1..4]);
    clump(&mut bush, (7, 7), 6, &GREEN[1..]);
    if let Some(flower) = flower {
        for at in [(3, 6), (8, 3), (9, 8), (13, 6)] {
            bush.draw(at, flower);
        }
    }
    bush.outlined(FOREST)
}

fn pine((upper, lower): Point) -> Canvas {
    let mut needles = Canvas::new(26, 36);
    for (top, height, spread, lean) in
        [(20, 15, 12, 0), (13, 14, 10, 0), (6, 13, 8, lower), (0, 11, 5, upper)]
    {
        let tier = |x: i32, y: i32| {
            let across = (2 * x - 25).abs() / 2;
            let hem = height - 1 - across * 3 / spread - [0, 1, 2, 1][across as usize % 4];
            (across * (height - 3) <= (y + 1) * spread && across <= spread && y <= hem).then_some(hem - y)
        };
        let under = needles.clone();
        needles.paint((lean, top), (26, height + 2), |x, y| match tier(x, y) {
            Some(0..=1) if x < 11 => GRASS,
            Some(0..=2) if x < 14 => LEAF,
            Some(0..=2) => FERN,
            Some(_) if x + y % 2 < 14 => FERN,
            Some(_) => MOSS,
            None if y > 3 && tier(x, y - 1).is_some() && under.get((x + lean, y + top)) != CLEAR => FOREST,
            None => CLEAR,
        });
    }
    let mut tree = Canvas::new(28, 42);
    tree.stamp((11, 34), &Canvas::parse("MMMM MMMM mmMM Nmmm Nmmm NNmm").outlined(PEAT));
    tree.stamp((0, 0), &needles.outlined(FOREST));
    tree
}

fn palm((upper, lower): Point) -> Canvas {
    let mut trunk = Canvas::new(42, 29);
    for y in 0..29 {
        let left = 19 + (28 - y) * (28 - y) / 150;
        trunk.paint((left, y), (4, 1), |x, _| match (x, y % 4) {
            (3, 0) => BARK,
            (3, _) | (_, 0) => OAKWOOD,
            _ => PINEWOOD,
        });
    }
    // A frond is thrown from the crown and falls as it goes: its reach, its rise and its fall.
    let fronds = [(-9, 20, 11), (8, 21, 12), (-15, 11, 12), (14, 11, 12), (-11, 2, 12), (10, 1, 12)];
    let mut tree = Canvas::new(44, 43);
    tree.stamp((0, 12), &trunk.outlined(PEAT));
    let mut crown = Canvas::new(42, 28);
    for (reach, rise, fall) in fronds {
        let spine = |step: i32| {
            let drift = if rise > 12 { upper } else { 0 };
            let droop = fall + if rise > 12 { 0 } else { lower + upper };
            (25 + (reach + drift) * step / 16, 12 + (droop * step * step / 16 - rise * step) / 16)
        };
        for step in 0..=16 {
            let (x, y) = spine(step);
            let hang = 1 + step * (18 - step) / 30 + (x & 1);
            crown.paint((x, y), (1, hang + 1), |_, y| if y == hang { MOSS } else { FERN });
        }
        for step in 0..=16 {
            let (x, y) = spine(step);
            crown.paint((x, y), (1, 2), |_, y| if y == 0 && (3..12).contains(&step) { LIME } else { LEAF });
        }
    }
    tree.stamp((0, 0), &crown.outlined(FOREST));
    for at in [(22, 15), (26, 16)] {
        tree.stamp(at, &Canvas::parse("nN NR").recolored(&[(BRICK, BARK)]).outlined(PEAT));
    }
    tree
}
