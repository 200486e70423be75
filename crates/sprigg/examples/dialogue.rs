//! A dialogue box that types its lines out. Space finishes a line, and then goes on to the next.
//!
//! From the repository's root: `cargo run -p sprigg --example dialogue`.

use std::time::Duration;

use sprigg::prelude::*;

const LINES: [&str; 2] = [
    "The pears are ripe at last. Bring a ladder from the shed, and mind the wasps.",
    "No, the other ladder.",
];
const PER_LETTER: Duration = Duration::from_millis(30);
const VIEW: PixelSize = PixelSize::new(240, 135);

fn main() -> std::process::ExitCode {
    Window::run(&WindowOptions::new("Space goes on").size(PixelSize::new(720, 405)), async |window| {
        let assets = Assets::fetch("graphics", window.backend()).await?;
        let (panel, gardener) = (assets.sprite("ui:panel")?, assets.sprite("island:gardener")?);
        let idle = gardener.sheet().clip_facing("idle", "south")?.timeline().clone();
        let (font, style) =
            (Font::fallback(), TextStyle::new().size(9.0).width(160.0).color(Color::rgb(70, 40, 30)));
        let (mut list, mut line, mut spoken) = (DrawList::new(assets.catalog()), 0, Duration::ZERO);

        Ok(move |window: &mut Window, tick: &Tick| {
            spoken += tick.delta;
            if tick.was_pressed(Key::Space) {
                let whole = PER_LETTER * LINES[line].len() as u32;
                (line, spoken) =
                    if spoken < whole { (line, whole) } else { ((line + 1) % LINES.len(), Duration::ZERO) };
            }

            let camera = Camera::fit_pixels(window.size(), VIEW);
            let corner = camera.anchor(Anchor::BottomCenter) + WorldVector::new(-110.0, 60.0);
            list.begin();
            let mut painter = list.pass(Pass::new(&camera).clear(Color::rgb(127, 184, 90)));
            painter.nine_slice(
                (panel.id(), FrameIndex(0)),
                PixelRect::new(8, 8, 8, 8),
                [220.0, 52.0],
                corner,
            )?;
            painter.sprite(gardener.id(), idle.frame_at(tick.now), corner + WorldVector::new(24.0, -35.0))?;
            // The whole line is laid out, so a word does not jump to the next row as it grows.
            let top_left = Placement::at(corner + WorldVector::new(44.0, -12.0)).anchor(Anchor::TopLeft);
            painter.text(
                LINES[line],
                &font,
                &style,
                top_left.up_to(spoken.div_duration_f32(PER_LETTER) as usize),
            )?;
            window.present(&list)?;
            Ok(())
        })
    })
}
