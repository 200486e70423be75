//! A character straight from an Aseprite file: its tags are the clips, a slice is the sword's hit
//! box, and text on two cels gives the footsteps. Arrows walk, and Space attacks.
//!
//! `cargo run -p sprigg --example aseprite`

use std::error::Error;
use std::time::{Duration, Instant};

use sprigg::prelude::*;
use sprigg::sheet::{ClipId, PlayStatus};

const GRAPHICS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
const AREA: PixelSize = PixelSize::new(160, 90);
const GROUND: f32 = 28.0;
const PIXELS_PER_SECOND: f32 = 40.0;
const DUST_LASTS: Duration = Duration::from_millis(600);
const ATTACK: ClipId = ClipId::new("attack", None);
const BARREL: WorldRect = WorldRect::new(108.0, GROUND, 12.0, 14.0);

fn main() -> Result<(), Box<dyn Error>> {
    let mut window = Window::open(&WindowOptions::new("Arrows walk, Space attacks"))?;
    let assets = Assets::load(GRAPHICS, window.backend())?;
    let (knight, barrel) = (assets.sprite("island:knight")?, assets.sprite("island:barrel")?);
    let sheet = knight.sheet();

    let mut player = Player::new(sheet, "idle")?;
    let (mut feet, mut faces_left) = (WorldPoint::new(50.0, GROUND), false);
    let mut dust: Vec<(WorldPoint, Instant)> = Vec::new();
    let (mut list, mut previous) = (DrawList::new(assets.catalog()), Instant::now());
    while !window.poll().any(|event| event == Event::Close) {
        let now = Instant::now();
        let delta = now - std::mem::replace(&mut previous, now);

        let way = f32::from(window.is_key_down(Key::Right)) - f32::from(window.is_key_down(Key::Left));
        if player.clip() != ATTACK || player.status(sheet) == PlayStatus::Finished {
            if window.is_key_down(Key::Space) {
                player = Player::new(sheet, ATTACK)?;
            } else {
                // Asking for what is already playing does not restart it.
                player.play(sheet, if way == 0.0 { "idle" } else { "walk" })?;
                feet.x = (feet.x + way * PIXELS_PER_SECOND * delta.as_secs_f32()).clamp(10.0, 150.0);
                faces_left = way < 0.0 || (faces_left && way == 0.0);
            }
        }
        let footsteps = player.advance(sheet, delta).filter(|&event| event == PlayEvent::Mark("footstep"));
        dust.extend(footsteps.map(|_| (feet, now)));
        dust.retain(|&(_, born)| now - born < DUST_LASTS);

        // The same placement draws the knight and finds the blade, so the two flip together.
        let placement = Placement::at(feet).flip_x(faces_left);
        let blade = sheet.slice_bounds("blade", player.frame(), placement);
        let tint = if blade.is_some_and(|blade| blade.overlaps(BARREL)) {
            Color::rgb(255, 110, 110)
        } else {
            Color::WHITE
        };

        list.begin();
        let camera = Camera::fit_pixels(window.size(), AREA);
        let mut painter = list.pass(Pass::new(&camera).clear(Color::rgb(156, 203, 94)));
        for &(at, born) in &dust {
            let age = (now - born).div_duration_f32(DUST_LASTS);
            painter.fill_circle(at, 1.5 + 3.0 * age, Color::WHITE.with_alpha((200.0 * (1.0 - age)) as u8))?;
        }
        painter.sprite(barrel.id(), FrameIndex(0), Placement::at([BARREL.center().x, GROUND]).tint(tint))?;
        painter.sprite(knight.id(), player.frame(), placement)?;
        if let Some(blade) = blade {
            painter.stroke_rect(blade, 0.5, Color::rgb(255, 40, 40))?;
        }
        window.present(&list)?;
    }
    Ok(())
}
