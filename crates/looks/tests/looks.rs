//! What is refused, and what needs no picture to check. The conformance suite has the pictures.
#![cfg(test)]

use sprigg_grid::{Angle, PixelSize, WorldPoint, WorldRect};
use sprigg_looks::{
    ColorTable, Look, LookError, Looks, Palette, Resolution, Scaling, ScreenEffect, VirtualScreen,
};
use sprigg_material::{Sampling, ShaderSource};
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::Recorder;
use sprigg_render::{Backend, Camera, Catalog, DrawList, Output, Pass, RenderError, ScreenPoint, Style};

const RED: Color = Color::rgb(255, 0, 0);

#[test]
fn palettes_and_tables_that_make_no_sense_are_refused() {
    assert_eq!(Palette::new(&[RED], &[]), Err(LookError::UnequalPalettes(1, 0)));
    assert_eq!(Palette::new(&[RED; 2], &[Color::BLACK, Color::WHITE]), Err(LookError::TwoReplacements(RED)));
    assert_eq!(Palette::new(&[RED; 2], &[Color::BLACK, RED]), Palette::new(&[RED], &[Color::BLACK]));
    let image = |width, height| Image::filled(PixelSize::new(width, height), RED);
    assert_eq!(Palette::rows(&image(4, 1)), Err(LookError::NoReplacements(PixelSize::new(4, 1))));
    let is_table = [(256, 16), (16, 256), (512, 512), (256, 15), (1, 1), (0, 0)]
        .map(|(x, y)| ColorTable::from_image(&image(x, y)).is_ok());
    assert_eq!(is_table, [true, true, true, false, false, false]);
}

#[test]
fn a_look_refuses_what_it_cannot_shade() {
    let (mut backend, mut list) = (Recorder::new(), DrawList::new(&Catalog::new()));
    let texture = backend.create_texture(&Image::filled(PixelSize::new(1, 1), RED), Sampling::CRISP).unwrap();
    let effect = Style::new().effect(&backend.create_effect(&ShaderSource::new("a", "")).unwrap());
    let mut painter = list.pass(Pass::new(&Camera::new(texture.size())));
    let mut painter = painter.look(&Look::new());
    assert!(matches!(
        painter.fill_rect(WorldRect::new(0.0, 0.0, 1.0, 1.0), RED),
        Err(RenderError::BadGeometry(_))
    ));
    assert!(matches!(
        painter.styled(&effect).unwrap().image(&texture, WorldPoint::ZERO),
        Err(RenderError::Constraint(_))
    ));
}

#[test]
fn any_window_gets_a_picture_and_maps_the_pointer_both_ways() {
    let (mut backend, mut list, size) =
        (Recorder::new(), DrawList::new(&Catalog::new()), PixelSize::new(320, 180));
    let output = backend.create_target(size, Sampling::CRISP).unwrap();
    let wild = [
        ScreenEffect::blur(f32::NAN),
        ScreenEffect::bloom(9.0, f32::INFINITY, 1.0),
        ScreenEffect::wipe(RED, Angle::ZERO, -1.0),
    ];
    for resolution in
        [size.into(), Resolution::Widening(size), Resolution::Window, PixelSize::default().into()]
    {
        for scaling in [Scaling::Whole, Scaling::Fit] {
            let mut screen = VirtualScreen::new(resolution).scaling(scaling);
            for (width, height) in [(0, 0), (1, 900), (3000, 1), (100, 100), (1366, 768), (3440, 1440)] {
                screen.resize(PixelSize::new(width, height));
                list.begin();
                screen.world(&mut list, RED);
                screen.show(&mut list, &wild).unwrap();
                backend.draw(&list, Output::Target(&output)).unwrap();
                let point = ScreenPoint::new(width as f32 / 2.0, height as f32 / 2.0);
                if let Some(world) = screen.to_world(point) {
                    let back = screen.interface().to_screen(screen.to_interface(world));
                    assert!((back.x - point.x).hypot(back.y - point.y) < 0.01, "{screen:?}");
                } else {
                    assert!(width.min(height) <= 1, "{screen:?}");
                }
            }
        }
    }
}
