//! Targets, and images made, changed and read back at run time.

use sprigg::prelude::*;

use crate::compare::assert_same_picture;
use crate::stage::{FIRST, Stage, art, at, text};

pub(crate) fn a_small_target_scales_up_by_a_whole_number_and_is_centered(stage: &mut Stage<'_>) {
    let (sprite, window) = (stage.image(&art("rg by"), Anchor::BottomLeft), PixelSize::new(7, 5));
    let small = stage.backend.create_target(PixelSize::new(2, 2), Sampling::CRISP).unwrap();
    let mut list = DrawList::new(&stage.catalog);
    list.pass(Pass::new(&Camera::new(small.size())).target(&small))
        .sprite(sprite.id(), FIRST, at(0.0, 0.0))
        .unwrap();
    list.pass(Pass::new(&Camera::fit_pixels(window, small.size())).clear(Color::BLACK))
        .image(&small, at(0.0, 2.0))
        .unwrap();
    assert_eq!(text(&stage.play(&list, window).0), "kkrrggk kkrrggk kkbbyyk kkbbyyk kkkkkkk");
}

pub(crate) fn drawing_through_a_target_equals_drawing_directly(stage: &mut Stage<'_>) {
    let size = PixelSize::new(16, 1);
    let ramp =
        stage.image(&Image::from_fn(size, |at| Color::rgba(255, 90, 10, at.x as u8 * 17)), Anchor::TopLeft);
    let (pass, placement) =
        (Pass::new(&Camera::new(size)), at(0.0, 1.0).tint(Color::rgba(200, 255, 255, 150)));
    let target = stage.backend.create_target(size, Sampling::CRISP).unwrap();
    for style in [Blend::StraightAlpha, Blend::Additive].map(|blend| Style::new().blend(blend)) {
        let [mut direct, mut indirect] = [(); 2].map(|()| DrawList::new(&stage.catalog));
        let (screen, aside) =
            (pass.clone().clear(Color::rgb(0, 80, 160)), pass.clone().clear(Color::CLEAR).target(&target));
        direct.pass(screen.clone()).styled(&style).unwrap().sprite(ramp.id(), FIRST, placement).unwrap();
        indirect.pass(aside).styled(&style).unwrap().sprite(ramp.id(), FIRST, at(0.0, 1.0)).unwrap();
        indirect.pass(screen).image(&target, placement).unwrap();
        assert_same_picture(&stage.play(&indirect, size).0, &stage.play(&direct, size).0, 2);
    }
}

pub(crate) fn light_in_a_clear_target_hides_nothing(stage: &mut Stage<'_>) {
    let size = PixelSize::new(1, 1);
    let (target, pass) =
        (stage.backend.create_target(size, Sampling::CRISP).unwrap(), Pass::new(&Camera::new(size)));
    let (mut list, light) = (DrawList::new(&stage.catalog), Style::new().blend(Blend::Additive));
    let all = WorldRect::new(0.0, 0.0, 1.0, 1.0);
    list.pass(pass.clone().target(&target))
        .styled(&light)
        .unwrap()
        .fill_rect(all, Color::rgb(64, 32, 0))
        .unwrap();
    list.pass(pass.clear(Color::rgb(0, 0, 200))).image(&target, at(0.0, 1.0)).unwrap();
    assert_eq!(stage.play(&list, size).0, Image::filled(size, Color::rgb(64, 32, 200)));
    assert_eq!(
        stage.backend.read_texture(target.texture()).unwrap(),
        Image::filled(size, Color::rgba(255, 128, 0, 64))
    );
}

pub(crate) fn a_target_keeps_its_picture_between_frames_and_may_not_read_itself(stage: &mut Stage<'_>) {
    let size = PixelSize::new(2, 1);
    let target = stage.backend.create_target(size, Sampling::CRISP).unwrap();
    let (mut list, pass) = (DrawList::new(&stage.catalog), Pass::new(&Camera::new(size)));
    for (x, color) in [(0.0, Color::WHITE), (1.0, Color::BLACK)] {
        list.begin();
        list.pass(pass.clone()).fill_rect(WorldRect::new(x, 0.0, 1.0, 1.0), color).unwrap();
        stage.backend.draw(&list, Output::Target(&target)).unwrap();
    }
    list.pass(pass.clear(Color::CLEAR)).image(&target, at(0.0, 1.0)).unwrap();
    assert_eq!(stage.backend.draw(&list, Output::Target(&target)), Err(RenderError::Feedback));
    assert_eq!(text(&stage.backend.read_texture(target.texture()).unwrap()), "wk");
}

pub(crate) fn an_update_is_in_place_unless_something_holds_the_old_pixels(stage: &mut Stage<'_>) {
    let size = PixelSize::new(3, 3);
    let mut texture = stage.backend.create_texture(&art("rrr rrr rrr"), Sampling::CRISP).unwrap();
    let before = format!("{texture:?}");
    stage.backend.update_texture(&mut texture, PixelPoint::new(1, 0), &art("gb yc")).unwrap();
    assert_eq!(format!("{texture:?}"), before);

    let mut queued = DrawList::new(&stage.catalog);
    queued.pass(Pass::new(&Camera::new(size))).image(&texture, at(0.0, 3.0)).unwrap();
    stage.backend.update_texture(&mut texture, PixelPoint::new(0, 2), &art("w.")).unwrap();
    assert_eq!(text(&stage.play(&queued, size).0), "rgb ryc rrr");
    assert_eq!(text(&stage.backend.read_texture(&texture).unwrap()), "rgb ryc w.r");

    let error = stage.backend.update_texture(&mut texture, PixelPoint::new(2, 0), &art("ww")).unwrap_err();
    assert_eq!(error.to_string(), "cannot update 2 x 1 at 2, 0 of a texture of 3 x 3");
}

pub(crate) fn an_empty_or_oversized_texture_is_refused(stage: &mut Stage<'_>) {
    let too_wide = Image::filled(PixelSize::new(stage.backend.max_texture_side() + 1, 1), Color::WHITE);
    for image in [Image::default(), too_wide] {
        assert!(matches!(
            stage.backend.create_texture(&image, Sampling::CRISP),
            Err(RenderError::BadTextureSize { .. })
        ));
        assert!(matches!(
            stage.backend.create_target(image.size(), Sampling::CRISP),
            Err(RenderError::BadTextureSize { .. })
        ));
    }
}
