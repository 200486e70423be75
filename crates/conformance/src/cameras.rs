use sprigg::prelude::*;

use crate::stage::{FIRST, Stage, art, at, text};

pub(crate) fn a_pixel_perfect_camera_only_ever_slides_the_picture(stage: &mut Stage<'_>) {
    let tile = stage.image(&art("rgb ycw"), Anchor::BottomLeft);
    let colors = art("rgb ycw");
    let mut camera = Camera::fit_pixels(PixelSize::new(31, 22), PixelSize::new(10, 6));
    camera.zoom += 0.7;
    for step in 0..50_u8 {
        camera.center = WorldPoint::new(1000.0 + f32::from(step) * 0.137, f32::from(step) * -0.25);
        let (picture, _) =
            stage.paint_through(&camera, |p| p.tiled((tile.id(), FIRST), [60.0, 60.0], at(975.0, -30.0)));
        let corner = camera.to_screen(WorldPoint::new(975.0, 30.0));
        assert_eq!((corner.x.fract(), corner.y.fract()), (0.0, 0.0));
        let texel = |pixel: u32, start: f32, count| (pixel as f32 - start) as u32 / 3 % count;
        let expected = Image::from_fn(picture.size(), |at| {
            colors.get(PixelPoint::new(texel(at.x, corner.x, 3), texel(at.y, corner.y, 2))).unwrap()
        });
        assert_eq!(text(&picture), text(&expected), "{camera:?}");

        let middle = camera.to_world(ScreenPoint::new(15.5, 11.0));
        assert!((middle - camera.center).length() < 0.25, "the view is within half a pixel of its centre");
    }
}

pub(crate) fn screen_space_drawing_and_its_clips_follow_the_displays_scale(stage: &mut Stage<'_>) {
    let icon = stage.image(&art("rg"), Anchor::TopLeft);
    for (scale, expected) in [(1.0, "rg.. .... .... w..."), (2.0, "rrgg rrgg ww.. ww..")] {
        let camera = Camera::screen(PixelSize::new(4, 4), scale);
        let (picture, _) = stage.paint_through(&camera, |p| {
            p.sprite(icon.id(), FIRST, camera.anchor(Anchor::TopLeft))?;
            p.scissored(camera.scissor(WorldRect::new(0.0, 0.0, 1.0, 1.0))?)
                .fill_rect(camera.visible(), Color::WHITE)
        });
        assert_eq!(text(&picture), expected);
    }
}
