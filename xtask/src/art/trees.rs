//! Trees and bushes, which sway.

use super::canvas::{Canvas, Point, scatter};
use super::palette::{
    BARK, CLEAR, Color, FERN, FOREST, GOLD, GRASS, LEAF, LIME, MOSS, OAKWOOD, ORANGE, PEAT, PETAL, PINEWOOD,
    PINK, PLUM, ROSE, RUST, WHITE, YELLOW,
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
const APPLE: &str = "prr rrR .RR";

pub(super) fn all() -> Vec<Sprite> {
    let tree = |name, description, shadow, draw: &dyn Fn(Point) -> Canvas, frame_ms| {
        Sprite::standing(name, description, shadow, SWAY.map(draw)).idling(frame_ms)
    };
    let apples = [(8, 13), (17, 6), (24, 14), (14, 19), (23, 21)];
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

/// A ball of leaves: a disc of the first tone, then smaller and brighter ones that climb towards the light.
fn clump(canvas: &mut Canvas, (x, y): Point, radius: i32, tones: &[Color]) {
    canvas.ellipse((x, y), (radius, radius), tones[0]);
    for (step, &tone) in (1..).zip(&tones[1..]) {
        let size = (radius - step, radius + 1 - 2 * step);
        let center = (x - step / 2, y - step);
        canvas.ellipse(center, size, tone);
        // Leaf tips hang from the disc's lower rim.
        for dx in (1 - size.0..size.0 - 1).step_by(3) {
            let rim = size.1 - dx * dx * size.1 / (size.0 * size.0 * 3 / 2);
            canvas.rect((center.0 + dx, center.1 + rim - 1), (1 + scatter((dx, radius), 2), 2), tone);
        }
    }
}

fn broadleaf(ramp: Ramp, fruit: &[Point], (upper, lower): Point) -> Canvas {
    let (shaded, lit, sunny) = (&ramp[1..3], &ramp[1..4], &ramp[2..]);
    let mut crown = Canvas::new(34, 30);
    clump(&mut crown, (22, 23), 6, shaded);
    clump(&mut crown, (12, 23), 6, shaded);
    clump(&mut crown, (27 + lower, 18), 6, shaded);
    clump(&mut crown, (7 + lower, 18), 6, lit);
    clump(&mut crown, (17 + lower, 18), 7, lit);
    clump(&mut crown, (24 + upper, 11), 7, lit);
    clump(&mut crown, (10 + upper, 11), 7, sunny);
    clump(&mut crown, (17 + upper, 7), 7, sunny);
    for (x, y, tone) in [(16, 4, 3), (19, 6, 3), (8, 9, 3), (24, 8, 4), (15, 16, 4), (27, 16, 3), (11, 23, 3)]
    {
        crown.rect((x + if y < 16 { upper } else { lower }, y), (2, 1), ramp[tone]);
    }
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
    clump(&mut bush, (13, 8), 5, &GREEN[1..4]);
    clump(&mut bush, (7, 7), 7, &GREEN[1..]);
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
        tree.stamp(at, &Canvas::parse("nN Nm").outlined(PEAT));
    }
    tree
}
