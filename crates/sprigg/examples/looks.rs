//! Every look, with no shader, on a virtual screen. The arrows choose the screen's effect, and Space its scaling.
//!
//! `cargo run -p sprigg --example looks`

use sprigg::looks::{ColorTable, Scaling};
use sprigg::prelude::*;
use sprigg::render::{Join, Stroke};
use sprigg::text::{Outline, Shadow, TextLayout, TextSpan};

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const GRAPHICS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
const INK: Color = Color::rgb(0x2b, 0x20, 0x35);
const MEADOW: Color = Color::rgb(0x4f, 0x8f, 0x7a);
const GOLD: Color = Color::rgb(255, 205, 80);
const EMBER: Color = Color::rgb(255, 110, 40);

fn main() -> std::process::ExitCode {
    Window::run(&WindowOptions::new("Looks"), async |window| {
        let assets = Assets::load(GRAPHICS, window.backend())?;
        let (knight, heart, font) =
            (assets.sprite("island:knight")?, assets.sprite("ui:heart")?, Font::fallback());
        let colors = assets.file("knight.aseprite")?.read_palette()?;
        let rival =
            Palette::new(&colors, &colors.iter().map(|it| Color::rgb(it.b, it.g, it.r)).collect::<Vec<_>>())?;
        let dusk = ColorTable::from_fn(|it| Color::rgb(it.r / 2 + 40, it.g / 2, it.b / 4 * 3 + 50));
        let speech = speech(&font, &heart)?;
        let (mut screen, mut list, mut chosen) =
            (VirtualScreen::new(PixelSize::new(320, 180)), DrawList::new(assets.catalog()), 0);

        Ok(move |window: &mut Window, tick: &Tick| {
            let seconds = tick.now.as_secs_f32();
            let pulse = 0.5 + 0.35 * (2.0 * seconds).sin();
            let effects = [
                ("no effect", ScreenEffect::fade(INK, 0.0)),
                ("fade", ScreenEffect::fade(INK, pulse)),
                ("wipe", ScreenEffect::wipe(INK, Angle::from_degrees(20.0), pulse)),
                ("iris", ScreenEffect::iris(INK, WorldPoint::new(160.0, 120.0), pulse)),
                ("blur", ScreenEffect::blur(8.0 * pulse)),
                ("bloom", ScreenEffect::bloom(0.7, 12.0, 2.0 * pulse)),
                ("grade", ScreenEffect::grade(&dusk, 1.0)),
            ];
            for event in &tick.events {
                match event {
                    Event::KeyDown(Key::Right) => chosen = (chosen + 1) % effects.len(),
                    Event::KeyDown(Key::Left) => chosen = (chosen + effects.len() - 1) % effects.len(),
                    Event::KeyDown(Key::Space) if screen.scaling == Scaling::Whole => {
                        screen.scaling = Scaling::Fit;
                    }
                    Event::KeyDown(Key::Space) => screen.scaling = Scaling::Whole,
                    _ => {}
                }
            }

            let (plain, over) = (Look::new(), Blend::StraightAlpha);
            let shade = INK.with_alpha(130);
            let gallery = [
                ("plain", plain, over),
                ("flash", plain.flash(Color::WHITE, pulse), over),
                ("silhouette", plain.silhouette(INK), over),
                ("outline", plain.outline(GOLD, 1), over),
                ("shadow", plain.shadow(shade, [3.0, -2.0]), over),
                ("palette", plain.palette(&rival), over),
                ("hue", plain.hue(Angle::from_degrees(120.0 + 60.0 * seconds)), over),
                ("saturation", plain.saturation(0.0), over),
                ("dissolve", plain.dissolve(pulse).burn(EMBER), over),
                ("multiply", plain, Blend::Multiply),
                ("screen", plain, Blend::Screen),
                (
                    "together",
                    plain
                        .palette(&rival)
                        .outline(Color::WHITE, 2)
                        .shadow(shade, [2.0, -2.0])
                        .flash(EMBER, pulse / 2.0),
                    over,
                ),
            ];
            let place = |index: u8| {
                WorldPoint::new(35.0 + 50.0 * f32::from(index % 6), 146.0 - 50.0 * f32::from(index / 6))
            };

            screen.resize(window.size());
            list.begin();
            let mut world = screen.world(&mut list, MEADOW);
            for (index, (_, look, blend)) in (0..).zip(&gallery) {
                world.styled(&Style::new().blend(*blend))?.look(look).sprite(
                    knight.id(),
                    FrameIndex(0),
                    place(index),
                )?;
            }

            let mut top = screen.show(&mut list, &[effects[chosen].1])?;
            let small = TextStyle::new().size(7.0);
            for (index, (name, ..)) in (0..).zip(&gallery) {
                top.text(
                    name,
                    &font,
                    &small,
                    Placement::at(place(index) - WorldVector::new(0.0, 6.0)).anchor(Anchor::TopCenter),
                )?;
            }
            top.text(
                format!("← {} →", effects[chosen].0),
                &font,
                &small,
                Placement::at([160.0, 3.0]).anchor(Anchor::BottomCenter),
            )?;
            dialogue(&mut top, &font, &speech, seconds)?;
            window.present(&list)?;
            Ok(())
        })
    })
}

const WORDS: &str = "One ♥ left, and the bridge is haunted!";
const HAUNTED: usize = WORDS.len() - "haunted!".len();

fn speech(font: &Font, heart: &Sprite) -> Result<TextLayout> {
    let spans = [
        TextSpan::over(4..7).picture(heart.in_text(FrameIndex(0))),
        TextSpan::new(HAUNTED..WORDS.len(), GOLD).size(14.0),
    ];
    Ok(font.layout_spans(WORDS, &spans, &TextStyle::new().size(9.0).width(130.0))?)
}

fn dialogue(
    painter: &mut Painter<'_>,
    font: &Font,
    speech: &TextLayout,
    seconds: f32,
) -> Result<(), RenderError> {
    let (panel, mut smooth) =
        (WorldRect::new(14.0, 18.0, 150.0, 50.0), painter.styled(&Style::new().smooth_edges(true))?);
    smooth.fill_rounded_rect(panel, 8.0, INK)?;
    smooth.stroke_rounded_rect(panel, 8.0, 1.0, GOLD)?;
    let star: [_; 10] = std::array::from_fn(|n| {
        WorldPoint::new(190.0, 43.0)
            + WorldVector::from_angle(Angle::from_degrees(36.0 * n as f32 + 10.0 * seconds))
                * [18.0, 8.0][n % 2]
    });
    smooth.fill_polygon(&star, GOLD)?;
    smooth.stroke_polygon(&star, 1.5, INK)?;
    let trail = [[218.0, 28.0], [226.0, 58.0], [236.0, 34.0], [248.0, 50.0]].map(WorldPoint::from);
    smooth.polyline(&trail, Stroke::new(5.0, Join::Round), Color::WHITE.with_alpha(170))?;

    painter.text_layout_with(
        speech,
        Placement::at(panel.center()).anchor(Anchor::Center),
        |index, glyph| {
            Placement::at([
                0.0,
                if glyph.bytes.start < HAUNTED {
                    0.0
                } else {
                    1.5 * (7.0 * seconds - 0.8 * index as f32).sin()
                },
            ])
        },
    )?;
    let heavy = TextStyle::new()
        .size(22.0)
        .outline(Outline::new(1.5, INK))
        .shadow(Shadow::new(WorldVector::new(1.5, -1.5), EMBER));
    let fading = Color::WHITE.with_alpha((150.0 + 100.0 * seconds.sin()) as u8);
    painter.text("-42", font, &heavy, Placement::at([285.0, 43.0]).tint(fading).anchor(Anchor::Center))
}
