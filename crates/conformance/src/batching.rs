use sprigg::prelude::*;
use sprigg::render::RenderError;

use crate::stage::{FIRST, Stage, art, at, text};

pub(crate) fn a_hundred_thousand_sprites_from_one_image_take_few_draw_calls(stage: &mut Stage<'_>) {
    let letters = ["r", "g", "b", "y"];
    let strip = stage.strip(&art(&letters.concat()), 4, Anchor::BottomLeft, Sampling::CRISP);
    let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(400, 250)), |p| {
        (0..100_000)
            .try_for_each(|n| p.sprite(strip.id(), FrameIndex(n % 4), at((n % 400) as f32, (n / 400) as f32)))
    });
    assert_eq!(stats.sprites, 100_000);
    assert!(stats.draw_calls <= 25, "{stats:?}");
    assert!(stats.uploaded_bytes / stats.sprites <= 32, "{stats:?}");
    assert!(text(&picture) == vec![letters.concat().repeat(100); 250].join(" "), "every sprite is drawn");
}

pub(crate) fn sheets_on_one_texture_share_a_call_and_order_is_kept_across_textures(stage: &mut Stage<'_>) {
    let texture = stage.backend.create_texture(&art("rr"), Sampling::CRISP).unwrap();
    let [red, also_red] =
        [(); 2].map(|()| stage.catalog.add_image(texture.clone(), Anchor::BottomLeft, None).unwrap());
    let green = stage.image(&art("gg"), Anchor::BottomLeft);
    let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(5, 1)), |p| {
        let mut order = [&red, &also_red, &green, &red].into_iter().zip(0_u8..);
        order.try_for_each(|(sprite, x)| p.sprite(sprite.id(), FIRST, at(x.into(), 0.0)))
    });
    assert_eq!((text(&picture).as_str(), stats.draw_calls), ("rrgrr", 3));
}

pub(crate) fn a_queued_list_keeps_what_it_was_given_while_the_catalog_moves_on(stage: &mut Stage<'_>) {
    let size = PixelSize::new(2, 1);
    let record = move |catalog: &Catalog, sprite: Sprite| {
        let mut list = DrawList::new(catalog);
        list.pass(Pass::new(&Camera::new(size))).sprite(sprite.id(), FIRST, at(0.0, 0.0)).unwrap();
        list
    };
    // The second sprite takes over the first one's slot and its place in the frame table.
    let lists = ["r", "gb"].map(|letters| {
        let (sprite, catalog) = (stage.image(&art(letters), Anchor::BottomLeft), stage.catalog.clone());
        crate::stage::elsewhere(move || record(&catalog, sprite))
    });
    assert_eq!([0, 1, 0].map(|index| text(&stage.play(&lists[index], size).0)), ["r.", "gb", "r."]);
}

pub(crate) fn the_frame_table_is_sent_once_and_survives_growing(stage: &mut Stage<'_>) {
    if !stage.counts_uploads() {
        return;
    }
    let camera = Camera::new(PixelSize::new(2, 1));
    let small = stage.image(&art("r"), Anchor::BottomLeft);
    let mut uploads =
        || stage.paint_through(&camera, |p| p.sprite(small.id(), FIRST, at(0.0, 0.0))).1.uploaded_bytes;
    assert!(uploads() > 32);
    assert_eq!(uploads(), 32);
    let long = stage.strip(&art(&("b".repeat(1499) + "g")), 1500, Anchor::BottomLeft, Sampling::CRISP);
    let picture = stage.paint(2, 1, |p| {
        p.sprite(small.id(), FIRST, at(0.0, 0.0))?;
        p.sprite(long.id(), FrameIndex(1499), at(1.0, 0.0))
    });
    assert_eq!(text(&picture), "rg");
}

pub(crate) fn a_stale_id_or_a_missing_frame_is_an_error_and_draws_nothing(stage: &mut Stage<'_>) {
    let dropped = stage.image(&art("r"), Anchor::BottomLeft).id();
    let tenant = stage.image(&art("g"), Anchor::BottomLeft);
    let picture = stage.paint(1, 1, |p| {
        assert_eq!(p.sprite(dropped, FIRST, at(0.0, 0.0)), Err(RenderError::StaleId));
        let error = p.sprite(tenant.id(), FrameIndex(1), at(0.0, 0.0)).unwrap_err();
        assert_eq!(error.to_string(), "cannot draw frame 1: there are only 1");
        Ok(())
    });
    assert_eq!(text(&picture), ".");
}

pub(crate) fn one_long_call_draws_the_pixels_of_many_short_ones(stage: &mut Stage<'_>) {
    for sampling in [Sampling::CRISP, Sampling::LINEAR] {
        let twins = [(); 2].map(|()| stage.strip(&art("rgbw cy.k"), 2, Anchor::Center, sampling));
        let mut paint = |textures: u16| {
            stage.paint_through(&Camera::new(PixelSize::new(200, 200)), |p| {
                (0..2500_u16).try_for_each(|n| {
                    let placement = at(f32::from(n % 50) * 4.1, f32::from(n / 50) * 3.9)
                        .rotate(Angle::from_degrees(n.into()))
                        .scale(2.5)
                        .tint(Color::WHITE.with_alpha(n as u8));
                    p.sprite(twins[usize::from(n % textures)].id(), FrameIndex((n % 3 % 2).into()), placement)
                })
            })
        };
        let ((long, long_stats), (short, short_stats)) = (paint(1), paint(2));
        assert_eq!((long_stats.draw_calls, short_stats.draw_calls), (1, 2500));
        assert!(long == short, "{sampling:?}");
    }
}
