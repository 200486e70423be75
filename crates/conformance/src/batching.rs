use sprigg::prelude::*;
use sprigg::render::{RenderError, Scissor};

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

pub(crate) fn sheets_share_a_call_and_order_is_kept_across_textures(stage: &mut Stage<'_>) {
    let texture = stage.backend.create_texture(&art("rr"), Sampling::CRISP).unwrap();
    let [red, also_red] =
        [(); 2].map(|()| stage.catalog.add_image(texture.clone(), Anchor::BottomLeft, None).unwrap());
    let green = stage.image(&art("gg"), Anchor::BottomLeft);
    let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(5, 1)), |p| {
        let mut order = [&red, &also_red, &green, &red].into_iter().zip(0_u8..);
        order.try_for_each(|(sprite, x)| p.sprite(sprite.id(), FIRST, at(x.into(), 0.0)))
    });
    assert_eq!((text(&picture).as_str(), stats.draw_calls), ("rrgrr", 1));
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
        let mut paint = |textures: u16, calls: u16| {
            stage.paint_through(&Camera::new(PixelSize::new(200, 200)), |p| {
                (0..2500_u16).try_for_each(|n| {
                    let placement = at(f32::from(n % 50) * 4.1, f32::from(n / 50) * 3.9)
                        .rotate(Angle::from_degrees(n.into()))
                        .scale(2.5)
                        .tint(Color::WHITE.with_alpha(n as u8));
                    // A scissor that allows everything keeps neighbours apart.
                    let all = Scissor::new([0.0; 2], [1.0; 2], [1.0; 2])?;
                    let (twin, frame) =
                        (twins[usize::from(n % textures)].id(), FrameIndex((n % 3 % 2).into()));
                    if n % calls == 0 {
                        p.sprite(twin, frame, placement)
                    } else {
                        p.scissored(all).sprite(twin, frame, placement)
                    }
                })
            })
        };
        let [long, paged, short] = [paint(1, 1), paint(2, 1), paint(2, 2)];
        assert_eq!([long.1, paged.1, short.1].map(|stats| stats.draw_calls), [1, 1, 2500]);
        assert!(long.0 == short.0 && paged.0 == short.0, "{sampling:?}");
    }
}

pub(crate) fn sorted_art_on_eight_pages_of_any_sizes_is_one_call(stage: &mut Stage<'_>) {
    // Each page has another size, with its letter last.
    let letters = ["r", "g", "b", "y", "c", "w", "k", "g", "r"];
    let page = |n: usize| art(&vec![".".repeat(n) + letters[n]; 1 + n % 3].join(" "));
    let sprites: Vec<_> =
        (0..9).map(|n| stage.strip(&page(n), n as u32 + 1, Anchor::TopLeft, Sampling::CRISP)).collect();
    let smooth = stage.strip(&art("w"), 1, Anchor::TopLeft, Sampling::LINEAR);
    for (pages, has_smooth, calls) in [(8, false, 1), (9, false, 3), (8, true, 2)] {
        let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(2 * pages, 1)), |p| {
            p.sorted(SortOrder::Y, |p| {
                (0..2 * pages).try_for_each(|x| {
                    p.sprite(
                        sprites[(x % pages) as usize].id(),
                        FrameIndex(x % pages),
                        at(x as f32, 1.0 + x as f32 / 100.0),
                    )
                })
            })?;
            if has_smooth { p.sprite(smooth.id(), FIRST, at(0.0, 1.0).tint(Color::CLEAR)) } else { Ok(()) }
        });
        assert_eq!((text(&picture), stats.draw_calls), (letters[..pages as usize].concat().repeat(2), calls));
    }
}

pub(crate) fn what_is_culled_is_not_missed_at_the_edges(stage: &mut Stage<'_>) {
    let sprite = stage.strip(&art("rgbw cy.k"), 2, Anchor::BottomRight, Sampling::CRISP);
    let placement = |n: u16| {
        at(f32::from(n % 40) * 3.0 - 30.0, f32::from(n / 40) * 3.0 - 30.0)
            .scale_xy(f32::from(n % 7) - 3.0, f32::from(n % 5) - 2.0)
    };
    let mut layer = SpriteLayer::new(&stage.catalog);
    (0..1600).for_each(|n| _ = layer.insert(&sprite, FrameIndex((n % 2).into()), placement(n)).unwrap());
    let singly = |p: &mut Painter<'_>| {
        (0..1600).try_for_each(|n| p.sprite(sprite.id(), FrameIndex((n % 2).into()), placement(n)))
    };
    let (mut wide, mut narrow) = (Camera::new(PixelSize::new(160, 160)), Camera::new(PixelSize::new(20, 20)));
    (wide.center, narrow.center) = (WorldPoint::new(30.0, 30.0), WorldPoint::new(30.0, 30.0));
    let (whole, stats) = stage.paint_through(&wide, singly);
    let middle =
        Image::from_fn(narrow.viewport, |at| whole.get(PixelPoint::new(at.x + 70, at.y + 70)).unwrap());
    assert_eq!(stats.culled, 0);
    for (picture, stats) in [
        stage.paint_through(&narrow, singly),
        stage.paint_through(&narrow, |p| p.sprite_layer(&layer, std::time::Duration::ZERO)),
    ] {
        assert_eq!((text(&picture), stats.sprites), (text(&middle), 1600));
        assert!(stats.culled > 1300, "{stats:?}");
    }
}

pub(crate) fn forks_draw_what_one_painter_does(stage: &mut Stage<'_>) {
    let sprites = ["rg bw", "cy wk"].map(|letters| stage.image(&art(letters), Anchor::BottomLeft));
    let (texture, faded) =
        (stage.backend.create_texture(&art("yc"), Sampling::CRISP).unwrap(), Style::new().alpha(0.5));
    let draw = |p: &mut Painter<'_>, part: std::ops::Range<u16>| {
        part.into_iter().try_for_each(|n| {
            let (x, y, id) = (f32::from(n * 7 % 11), f32::from(n * 5 % 9), sprites[usize::from(n % 2)].id());
            match n % 7 {
                0 => p.fill_rect(WorldRect::new(x, y, 2.0, 1.0), Color::WHITE),
                1 => p.cropped((id, FIRST), PixelRect::new(u32::from(n % 3 % 2), 0, 1, 2), at(x, y)),
                2 => p.image(&texture, at(x, y)),
                3 => p.styled(&faded)?.sprite(id, FIRST, at(x, y)),
                4 => p.sort_layer(1).sprite(id, FIRST, at(x, y)),
                _ => p.sprite(id, FIRST, at(x, y)),
            }
        })
    };
    let mut helpers = [(); 2].map(|()| DrawList::new(&stage.catalog));
    let mut shared = |p: &mut Painter<'_>| {
        draw(&mut p.fork(&mut helpers[0]), 20..40)
            .and_then(|()| draw(&mut p.fork(&mut helpers[1]), 40..60))?;
        draw(p, 0..20).and_then(|()| helpers.iter().try_for_each(|helper| p.join(helper)))
    };
    assert_eq!(stage.paint(12, 10, &mut shared), stage.paint(12, 10, |p| draw(p, 0..60)));
    assert_eq!(
        stage.paint(12, 10, |p| p.sorted(SortOrder::Y, shared)),
        stage.paint(12, 10, |p| p.sorted(SortOrder::Y, |p| draw(p, 0..60)))
    );
}
