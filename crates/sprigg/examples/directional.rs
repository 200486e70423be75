//! A character with eight directions whose frames are chosen by distance, so that its feet do not
//! slide. It follows the pointer, or else walks a loop. The crowd marks time, each from its own
//! frame, and whoever is under the pointer turns gold.
//!
//! `cargo run -p sprigg --example directional`

use std::error::Error;
use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use sprigg::animation::{Shift, Walk};
use sprigg::assets::{SheetImages, SpriteCache};
use sprigg::diagnostic::Report;
use sprigg::prelude::*;
use sprigg::sheet::{ClipId, DirectionIndex, Frame, Picture};
use sprigg::source::Memory;

const AREA: PixelSize = PixelSize::new(256, 144);
const PIXELS_PER_SECOND: f32 = 24.0;
const LOOP: [[f32; 2]; 8] =
    [[158., 38.], [174., 54.], [174., 70.], [158., 86.], [98., 86.], [82., 70.], [82., 54.], [98., 38.]];

/// What one frame covers in each direction, clockwise from north-east, with y down.
const STEPS: [[i32; 2]; 8] = [[1, -1], [2, 0], [1, 1], [0, 2], [-1, 1], [-2, 0], [-1, -1], [0, -2]];
/// How many steps ahead of the body a foot is. While it is planted, it falls back by one each frame.
const FOOT_AHEAD: [i32; 8] = [2, 1, 0, -1, -2, -1, 0, 1];
const CANVAS: PixelSize = PixelSize::new(32, 40);
const ROOT: Shift = Shift::new(16, 32);

/// One frame, as discs from back to front.
fn figure([x, y]: [i32; 2], frame: usize) -> Image {
    let mut discs = Vec::new();
    for (side, phase) in [(1, frame), (-1, (frame + 4) % 8)] {
        let (ahead, lift) = (FOOT_AHEAD[phase], if phase > 4 { 2 } else { 0 });
        discs.push(([x * ahead - y * side, y * ahead + x * side / 2 - lift], 2, Color::rgb(70, 48, 44)));
    }
    discs.push(([0, -7], 6, Color::rgb(226, 232, 240)));
    let beak = ([x.signum() * (3 + x.abs()), y - 14], 2, Color::rgb(240, 130, 40));
    let head = ([0, -15], 5, Color::WHITE);
    discs.extend(if y < 0 { [beak, head] } else { [head, beak] });
    if y >= 0 {
        discs.extend([1, -1].map(|side| ([3 * x / 2 + y * side, -17], 1, Color::BLACK)));
    }
    Image::from_fn(CANVAS, |at| {
        let (x, y) = (at.x.cast_signed() - ROOT.x, at.y.cast_signed() - ROOT.y);
        let top =
            discs.iter().rfind(|([left, down], size, _)| (x - left).pow(2) + (y - down).pow(2) < size * size);
        top.map_or(Color::CLEAR, |&(.., color)| color)
    })
}

/// What a `.fofrm` or `.frm` file would give.
fn duck() -> Result<SheetImages, Report> {
    let (mut sheet, mut pages) = (Sheet::builder(), Vec::new());
    sheet.set_direction_count(8);
    for step in STEPS {
        for index in 0..FOOT_AHEAD.len() {
            pages.push(figure(step, index));
            let page = sheet.add_page(CANVAS);
            let mut frame = Frame::new(sheet.add_picture(Picture::new(page, CANVAS.into())), Anchor::Center);
            // The offset places the picture on its root. The motion is the ground that the frame covers.
            frame.set_offset(CANVAS, Shift::new(0, CANVAS.height.cast_signed() - ROOT.y));
            frame.motion = Shift::new(step[0], step[1]);
            sheet.add_frame(frame.with_duration(Duration::from_millis(110)));
        }
    }
    Ok(SheetImages::build(sheet, pages)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut window = Window::open(&WindowOptions::new("The blue duck follows the pointer"))?;
    let mut cache = SpriteCache::new(Memory::new(), &Catalog::new());
    cache.register("made", |_, _, _| duck());
    let duck = cache.load("duck.made", "map", window.backend())?;
    let sheet = duck.sheet();
    let gaits = (0..sheet.direction_count()).map(|way| sheet.gait(ClipId::WHOLE, DirectionIndex(way)));
    let gaits = gaits.collect::<Result<Vec<_>, _>>()?;

    let mut crowd = Vec::new();
    for number in 0..16_u8 {
        let (sin, cos) = (f32::from(number) / 16.0 * TAU).sin_cos();
        let mut player = Player::new(sheet, ClipId::WHOLE)?;
        player.prewarm(sheet, number.into());
        crowd.push((WorldPoint::new((128.0 + 112.0 * cos).round(), (62.0 + 54.0 * sin).round()), player));
    }

    // The game owns the position. A walk only says what to draw, and how far from there.
    let start = WorldPoint::from(LOOP[7]);
    let (mut position, mut corner) = (start, 0);
    let (mut walk, mut direction) = (Walk::new(), DirectionIndex(1));
    let (mut list, mut before) = (DrawList::new(cache.catalog()), Instant::now());
    while !window.poll().any(|event| event == Event::Close) {
        let now = Instant::now();
        let delta = now - std::mem::replace(&mut before, now);
        let camera = Camera::fit_pixels(window.size(), AREA);
        let aim = window.pointer().map(|point| camera.to_world(point));

        let way = aim.unwrap_or(LOOP[corner].into()) - position;
        let distance = way.x.hypot(way.y);
        if distance > if aim.is_some() { 24.0 } else { 1.0 } {
            // Turning only when well off course keeps it on one of its eight lines, without dithering.
            let stride = |direction: DirectionIndex| gaits[usize::from(direction.0)].stride().to_world();
            let unit = |vector: WorldVector| vector * vector.x.hypot(vector.y).recip();
            let (ahead, wanted) = (unit(stride(direction)), unit(way));
            if ahead.x * wanted.x + ahead.y * wanted.y < 0.85 {
                direction = sheet.direction_towards(way).unwrap_or(direction);
            }
            position += unit(stride(direction)) * (PIXELS_PER_SECOND * delta.as_secs_f32()).min(distance);
        } else if aim.is_none() {
            corner = (corner + 1) % LOOP.len();
        }
        let moved = Shift::from_world(position - start);
        let footing = walk.step(&gaits[usize::from(direction.0)], moved);

        let mut figures =
            vec![(start + (moved + footing.offset).to_world::<WorldVector>(), footing.frame, true)];
        for (at, player) in &mut crowd {
            player.set_direction(sheet, sheet.direction_towards(position - *at).unwrap_or_default());
            player.advance(sheet, delta);
            figures.push((*at, player.frame(), false));
        }
        figures.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
        // The last one drawn is the one on top.
        let picked =
            aim.and_then(|point| figures.iter().rposition(|&(at, frame, _)| sheet.hit(frame, at, point)));

        list.begin();
        let mut painter = list.pass(Pass::new(&camera).clear(Color::rgb(120, 176, 96)));
        for (index, &(at, frame, is_walker)) in figures.iter().enumerate() {
            let tint = match (picked == Some(index), is_walker) {
                (true, _) => Color::rgb(255, 214, 70),
                (false, true) => Color::rgb(150, 200, 255),
                (false, false) => Color::WHITE,
            };
            painter.sprite(duck.id(), frame, Placement::at(at).tint(tint))?;
        }
        window.present(&list)?;
    }
    Ok(())
}
