use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use sprigg::render::SortOrder;

use crate::rig::*;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

/// Counts each thread's own, so that other tests may run alongside.
struct Counting;

// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_frame_allocates_nothing() {
    on_each_gl(|stage| {
        let (dot, texture) = (stage.sprite("w"), stage.texture("rg by"));
        let effect = stage.effect("uniform float time; uniform vec4 pal[4];", "pal[1] * time * value");
        let material = stage.shade(
            "uniform float time; uniform sampler2D mask;",
            "texture(mask, uv) * time",
            recipe([sampler("mask"), Parameter::new("time", ParameterType::Float)]),
        );
        let styles = [
            Style::new(),
            Style::new().blend(Blend::Additive),
            Style::new().effect(&effect).values(one("pal", Literal::array([RED; 4]))),
            Style::new().material(&material.unwrap()).image_as("mask", 1),
        ];
        let target = stage.backend.create_target(PixelSize::new(8, 8), Sampling::CRISP).unwrap();
        let (mut list, mut values) = (DrawList::new(&stage.catalog), Values::new());
        let counts = [0.0, 1.0, 2.0].map(|time| {
            let before = ALLOCATIONS.get();
            list.begin();
            values.set("time", time);
            let mut painter = list.pass(pass(8, 8).clear(Color::BLACK).values(values.clone()));
            let draw = |p: &mut Painter<'_>| {
                p.image(&texture, at(time, 4.0))?;
                p.fill_circle([4.0, 4.0].into(), 2.0, Color::WHITE)?;
                (0..200).try_for_each(|n| {
                    p.styled(&styles[n % 4])?.sprite(dot.id(), FIRST, at(time, (n % 7) as f32))
                })
            };
            draw(&mut painter).unwrap();
            painter.sorted(SortOrder::Y, draw).unwrap();
            stage.backend.draw(&list, Output::Target(&target)).unwrap();
            ALLOCATIONS.get() - before
        });
        assert!(counts[0] > 0 && counts[1..] == [0, 0], "{counts:?}");
    });
}

#[test]
fn unchanged_text_allocates_nothing() {
    let (font, style) = (Font::fallback(), TextStyle::new().size(12.0).width(60.0).language("en"));
    let layout = font.layout("A layout of my own", &style).unwrap();
    on_gl_and_soft(|stage| {
        let label = Label::upload(stage.backend, &font.prepare("Title", &style).unwrap()).unwrap();
        let target = stage.backend.create_target(PixelSize::new(8, 8), Sampling::CRISP).unwrap();
        let mut list = DrawList::new(&stage.catalog);
        let counts = [0.0, 0.0, 0.3].map(|x| {
            let before = ALLOCATIONS.get();
            list.begin();
            let draw = |p: &mut Painter<'_>| {
                p.text("Zoë, שלום, مرحبا", &font, &style, at(x, 8.0).anchor(Anchor::TopLeft))?;
                p.text_layout(&layout, at(x, 2.0))?;
                p.label(&label, at(x, 4.0))
            };
            let mut painter = list.pass(pass(8, 8));
            draw(&mut painter).unwrap();
            painter.sorted(SortOrder::Y, draw).unwrap();
            stage.backend.draw(&list, Output::Target(&target)).unwrap();
            ALLOCATIONS.get() - before
        });
        assert!(counts[0] > 0 && counts[1..] == [0, 0], "{counts:?}");
    });
}

#[test]
fn looks_a_screen_smooth_shapes_and_fading_text_allocate_nothing() {
    let (font, style) = (
        Font::fallback(),
        TextStyle::new().size(12.0).outline(sprigg::text::Outline::new(1.0, Color::BLACK)),
    );
    let palettes: Vec<_> =
        (0..10_000_u32).map(|n| Palette::new(&[Color::WHITE], &[n.to_le_bytes().into()]).unwrap()).collect();
    let (layout, table) = (font.layout("wavy", &style).unwrap(), sprigg::looks::ColorTable::from_fn(|it| it));
    let star = [[0.0, 0.0], [4.0, 2.0], [8.0, 0.0], [4.0, 8.0]].map(WorldPoint::from);
    on_gl_and_soft(|stage| {
        let (dot, output) = (
            stage.sprite("w"),
            stage.backend.create_target(PixelSize::new(20, 20), Sampling::CRISP).unwrap(),
        );
        let (mut screen, mut list) =
            (VirtualScreen::new(PixelSize::new(8, 8)), DrawList::new(&stage.catalog));
        let counts = [0.1, 0.2, 0.3, 0.4].map(|time: f32| {
            let before = ALLOCATIONS.get();
            list.begin();
            screen.resize(output.size());
            let mut world = screen.world(&mut list, Color::BLACK);
            for (n, palette) in (0_u32..).zip(&palettes) {
                let look = Look::new()
                    .flash(Color::WHITE, time + n as f32 / 2e4)
                    .palette(palette)
                    .outline((!n).to_le_bytes().into(), 1);
                world.look(&look).sprite(dot.id(), FIRST, at((n % 100) as f32, (n / 100) as f32)).unwrap();
            }
            let mut top = screen
                .show(&mut list, &[ScreenEffect::bloom(0.5, 2.0, time), ScreenEffect::grade(&table, time)])
                .unwrap();
            top.text("12", &font, &style, at(0.0, time).tint(Color::WHITE.with_alpha((time * 255.0) as u8)))
                .unwrap();
            top.text_layout_with(&layout, at(0.0, 0.0), |_, _| at(0.0, time)).unwrap();
            let mut smooth = top.styled(&Style::new().smooth_edges(true)).unwrap();
            smooth
                .fill_polygon(&star, Color::WHITE)
                .and_then(|()| smooth.polyline(&star, 1.0, Color::WHITE))
                .unwrap();
            // The sprites; bloom's two, the grade and the screen; the faded text's two, the other, and the shapes.
            assert_eq!(stage.backend.draw(&list, Output::Target(&output)).unwrap().draw_calls, 1 + 4 + 4);
            ALLOCATIONS.get() - before
        });
        assert!(counts[0] > 0 && counts[1..] == [0; 3], "{counts:?}");
    });
}

#[test]
fn lights_and_particles_allocate_nothing() {
    let walls = sprigg::grid::Walls::new(PixelSize::new(4, 4), |cell| (cell.column + cell.row * 3) % 7 == 0);
    let mut lighting = Lighting::new();
    for n in 0..200_u8 {
        lighting.add(&Light::point(Color::WHITE, 9.0), WorldPoint::new((n % 20).into(), (n / 10).into()));
    }
    on_gl_and_soft(|stage| {
        let output = stage.backend.create_target(PixelSize::new(20, 20), Sampling::CRISP).unwrap();
        let mut all = sprigg::particles::Preset::NAMED
            .map(|(_, preset)| Particles::new(preset.emitter(), WorldPoint::new(9.0, 9.0), 1).unwrap());
        let mut list = DrawList::new(&stage.catalog);
        let counts = [(); 30].map(|()| {
            let before = ALLOCATIONS.get();
            list.begin();
            let drawn = list.pass(pass(20, 20)).lit(&lighting, &walls, |painter| {
                all.iter_mut().try_for_each(|particles| {
                    particles.advance_among(std::time::Duration::from_millis(200), &walls);
                    painter.particles(particles, None)
                })
            });
            drawn.and_then(|()| stage.backend.draw(&list, Output::Target(&output))).unwrap();
            ALLOCATIONS.get() - before
        });
        assert!(counts[0] > 0 && counts[15..] == [0; 15], "{counts:?}");
    });
}

#[test]
fn zoomed_text_comes_to_rest_even_if_its_sharpest_glyphs_overfill_the_cache() {
    let (font, catalog) = (Font::fallback(), Catalog::new());
    catalog.set_glyph_cache(sprigg::text::GlyphCache::with_limits(256, 1).unwrap());
    let mut list = DrawList::new(&catalog);
    let counts = [(); 14].map(|()| {
        let before = ALLOCATIONS.get();
        list.begin();
        let mut painter = list.pass(pass(8, 8));
        for (words, scale) in [
            ("AB", 8.0),
            ("CD", 8.0),
            ("EG", 8.0),
            ("HK", 8.0),
            ("10", 1.0),
            ("10", 1.0),
            ("10", 2.0),
            ("10", 2.0),
        ] {
            painter.text(words, &font, &TextStyle::new().size(16.0), at(0.0, 0.0).scale(scale)).unwrap();
        }
        ALLOCATIONS.get() - before
    });
    assert!(counts[2] > 0 && counts[11..] == [0; 3], "{counts:?}");
}

#[test]
fn a_steady_frame_of_a_map_allocates_nothing() {
    on_each_gl(|stage| {
        let (layer, projection, tiles) = crate::maps::stripes(stage, None);
        let target = stage.backend.create_target(PixelSize::new(8, 8), Sampling::CRISP).unwrap();
        let mut list = DrawList::new(&stage.catalog);
        let counts = [0, 1, 2, 3].map(|seconds| {
            let (before, time) = (ALLOCATIONS.get(), std::time::Duration::from_secs(seconds));
            list.begin();
            let mut painter = list.pass(pass(8, 8));
            painter.tile_layer(&layer, projection, &tiles, time).unwrap();
            painter.sorted(SortOrder::Y, |p| p.tile_layer(&layer, projection, &tiles, time)).unwrap();
            let stats = stage.backend.draw(&list, Output::Target(&target)).unwrap();
            assert!(stats.chunks > 0 && stats.sprites > 0);
            ALLOCATIONS.get() - before
        });
        assert_eq!(counts[2..], [0, 0]);
    });
}

#[test]
fn a_sprite_layer_allocates_nothing_while_it_plays_or_moves() {
    on_each_gl(|stage| {
        let (dot, mut layer) = (stage.sprite("w"), SpriteLayer::new(&stage.catalog));
        let ids: Vec<_> = (0..3000).map(|_| layer.insert(&dot, FIRST, at(0.0, 0.0)).unwrap()).collect();
        let target = stage.backend.create_target(PixelSize::new(8, 8), Sampling::CRISP).unwrap();
        let mut list = DrawList::new(&stage.catalog);
        let counts = [0, 0, 5].map(|x: u8| {
            let before = ALLOCATIONS.get();
            list.begin();
            layer.set_placement(ids[1500], at(x.into(), 0.0)).unwrap();
            list.pass(pass(8, 8)).sprite_layer(&layer, std::time::Duration::from_secs(x.into())).unwrap();
            stage.backend.draw(&list, Output::Target(&target)).unwrap();
            ALLOCATIONS.get() - before
        });
        assert!(counts[0] > 0 && counts[1..] == [0, 0], "{counts:?}");
    });
}

/// wgpu allocates for itself, so it has a test of its own.
fn on_gl_and_soft(test: impl Fn(&mut Stage<'_>)) {
    crate::stage::on_soft(&test);
    on_each_gl(test);
}

#[test]
#[cfg(feature = "ldtk")]
fn a_steady_frame_of_stacked_and_offset_tiles_allocates_nothing() {
    let files = sprigg::source::Memory::new()
        .with("a.ldtk", include_bytes!("../../examples/dig/graphics/burrow.ldtk").as_slice())
        .with("burrow.png", include_bytes!("../../examples/dig/graphics/burrow.png").as_slice());
    let prepared = Loader::new(files).prepare_file("a.ldtk").unwrap();
    on_each_gl(|stage| {
        let assets = Assets::new();
        assets.upload(&prepared, stage.backend).unwrap();
        let ((mut map, art), mut list) =
            (assets.map("a.ldtk#Meadow").unwrap(), DrawList::new(assets.catalog()));
        // So that some tiles are cut.
        map.size = Some(PixelSize::new(100, 150));
        let target = stage.backend.create_target(PixelSize::new(160, 90), Sampling::CRISP).unwrap();
        let mut camera = Camera::new(PixelSize::new(160, 90));
        let counts = [0.0, 60.0, 0.0, 0.0, 1.0, 60.0].map(|x| {
            let before = ALLOCATIONS.get();
            camera.center = [80.0 + x, -120.0].into();
            list.begin();
            let mut painter = list.pass(Pass::new(&camera));
            painter.map(&map, &art, MapOptions::new(std::time::Duration::ZERO).objects(x < 60.0)).unwrap();
            assert!(stage.backend.draw(&list, Output::Target(&target)).unwrap().sprites > 10);
            ALLOCATIONS.get() - before
        });
        assert!(counts[0] > 0 && counts[3..] == [0, 0, 0], "{counts:?}");
    });
}
