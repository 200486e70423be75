//! Particles that a backend works out, against the same ones drawn as sprites.

use std::time::Duration;

use sprigg::grid::Grid;
use sprigg::particles::{Area, Burst, Dot, Preset, Spread, Walls};
use sprigg::prelude::*;
use sprigg::sheet::Tag;

use crate::compare::assert_same_picture;
use crate::stage::{FIRST, Stage, art, at, text};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Four white squares a second that go right by two pixels each, and live as long.
fn beads() -> Emitter {
    let mut emitter = Emitter::default();
    (emitter.rate, emitter.speed, emitter.direction, emitter.colors) =
        (4.0, 8.0.into(), 0.0.into(), vec![Color::WHITE]);
    emitter
}

pub(crate) fn a_stream_is_where_arithmetic_puts_it_and_sorts_among_sprites(stage: &mut Stage<'_>) {
    let mut particles = Particles::new(beads(), WorldPoint::new(0.5, 1.5), 0).unwrap();
    particles.advance(ms(5125));
    let (picture, stats) =
        stage.paint_through(&Camera::new(PixelSize::new(9, 2)), |p| p.particles(&particles, None));
    assert_eq!((text(&picture).as_str(), stats.draw_calls, stats.sprites), (".w.w.w.w. .........", 1, 4));

    let bar = stage.image(&art("rrr rrr rrr"), Anchor::Center);
    let sorted = stage.paint(9, 2, |p| {
        p.sorted(SortOrder::Y, |p| {
            p.sprite(bar.id(), FIRST, at(2.5, 0.5))?;
            p.particles(&particles, None)?;
            p.sprite(bar.id(), FIRST, at(6.5, 2.5))
        })
    });
    assert_eq!(text(&sorted), ".rrr.wrw. .rrr.....");
}

pub(crate) fn a_clip_plays_over_each_life_and_otherwise_chance_picks_a_frame(stage: &mut Stage<'_>) {
    let mut sheet = Sheet::from_grid(
        PixelSize::new(3, 1),
        Grid::builder(PixelSize::new(1, 1)).columns(3).build().unwrap(),
        Anchor::Center,
    );
    sheet.fill_durations(ms(40));
    sheet.add_tag(Tag::new("cool", FrameIndex(1)..=FrameIndex(2)));
    let texture = stage.backend.create_texture(&art("rgb"), Sampling::CRISP).unwrap();
    let (sprite, mut emitter) =
        (stage.catalog.add_sprite(sheet.build().unwrap(), [texture], None).unwrap(), beads());
    (emitter.sprite, emitter.clip, emitter.warm_up) = ("a:b".into(), "cool".into(), ms(1125));
    let mut particles = Particles::new(emitter.clone(), WorldPoint::new(0.5, 0.5), 0).unwrap();
    assert_eq!(text(&stage.paint(8, 1, |p| p.particles(&particles, Some(&sprite)))), ".g.g.b.b");

    (emitter.clip, emitter.rate, emitter.speed) = (String::new(), 64.0, 64.0.into());
    particles.set_emitter(emitter).unwrap();
    let letters = particles.iter().map(|it| ['r', 'g', 'b'][(it.chance * 3.0) as usize]).collect::<Vec<_>>();
    assert_eq!(
        text(&stage.paint(64, 1, |p| p.particles(&particles, Some(&sprite)))),
        letters.iter().rev().collect::<String>()
    );
    assert!(
        DrawList::new(&stage.catalog)
            .pass(Pass::new(&Camera::new(PixelSize::new(1, 1))))
            .particles(&particles, None)
            .is_err()
    );
}

pub(crate) fn every_setting_gives_the_picture_of_the_same_particles_drawn_one_by_one(stage: &mut Stage<'_>) {
    let floor = Walls::new(PixelSize::new(8, 8), |cell| cell.row >= -2);
    for (seed, (name, preset)) in (0..).zip(Preset::NAMED) {
        // A glow has no edge, at which a thousandth of a pixel could decide.
        let mut emitter = preset.emitter();
        (emitter.dot, emitter.scale, emitter.rate) =
            (Dot::Glow, Spread::new(8.0, 14.0), 9.0 / emitter.life.max);
        (emitter.area, emitter.extent, emitter.outward) =
            (Area::NAMED[seed as usize % 3].1, WorldVector::new(30.0, 12.0), seed % 2 == 0);
        (emitter.spin, emitter.bursts) =
            (Spread::new(-200.0, 300.0), vec![Burst { at: emitter.warm_up + ms(700), count: 4 }]);
        let mut particles = Particles::new(emitter, WorldPoint::new(30.0, 40.0), seed).unwrap();
        for step in 0..9_u8 {
            particles.position += WorldVector::new(4.0, f32::from(step % 3));
            particles.advance_among(ms(100), &floor);
        }
        println!("{name}");
        let [together, singly] = [false, true].map(|is_singly| {
            stage.paint_through(&Camera::new(PixelSize::new(96, 96)), |p| {
                p.fill_rect(WorldRect::new(0.0, 0.0, 96.0, 96.0), Color::rgb(20, 30, 50))?;
                // An empty look changes nothing, but has each particle recorded by itself.
                if is_singly {
                    p.look(&Look::new()).particles(&particles, None)
                } else {
                    p.particles(&particles, None)
                }
            })
        });
        assert!(together.0.pixels().filter(|it| *it != Color::rgb(20, 30, 50)).count() > 50);
        assert_same_picture(&together.0, &singly.0, 2);
    }
}
