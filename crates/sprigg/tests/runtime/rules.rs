//! The eight rules of the sprite runtime, one test each.

use std::sync::Arc;
use std::time::Duration;

use sprigg::animation::Shift;
use sprigg::assets::{AssetError, AtlasClassOptions, SheetImages, codes};
use sprigg::pack::{Pack, PackedAsset, Page};
use sprigg::pixels::SilhouetteOptions;
use sprigg::prelude::*;
use sprigg::sheet::{ClipId, DirectionIndex, PlayStatus};
use sprigg::source::{Limits, Memory};

use crate::files::{frm, palette, png, tga, with_dots};
use crate::stage::{FIRST, art, at, on_each_backend, on_soft, text};

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn whole(sprite: &Sprite) -> Player {
    Player::new(sprite.sheet(), ClipId::WHOLE).unwrap()
}

/// Each frame's offset and motion.
fn tables(sprite: &Sprite) -> Vec<[i32; 4]> {
    let sheet = sprite.sheet();
    let row = |frame: &sprigg::sheet::Frame| {
        let offset = frame.offset(sheet.pictures()[frame.picture.0 as usize].logical_size());
        [offset.x, offset.y, frame.motion.x, frame.motion.y]
    };
    sheet.all_frames().iter().map(row).collect()
}

#[test]
fn factory_coverage_every_built_in_format_loads_and_spr_needs_a_custom_factory() {
    let mut files = with_dots(&[("a.fofrm", "count = 2\nfrm_0 = r.png\nfrm_1 = a.tga")])
        .with("a.PNG", png("g"))
        .with("a.tga", tga("b"))
        .with("color.pal", palette())
        .with("a.frm", frm([0, 0], &[(9, [0, 0])]))
        .with("a.spr", png("w"));
    for direction in 0..6 {
        files.insert(&format!("split.fr{direction}"), frm([0, 0], &[(1 + direction, [0, 0])]));
    }
    on_soft(|stage| {
        let mut cache = stage.cache(files);
        let red = |level| Color::rgb(level, 0, 0);
        for (path, expected) in [
            ("a.PNG", vec![Color::rgb(0, 255, 0)]),
            ("a.tga", vec![Color::rgb(0, 0, 255)]),
            ("a.fofrm", vec![red(255), Color::rgb(0, 0, 255)]),
            ("a.frm", vec![red(36)]),
            ("split.fr0", [4, 8, 12, 16, 20, 24].map(red).into()),
        ] {
            let sprite = cache.load(path, "map", stage.backend).unwrap();
            let page = stage.backend.read_texture(&sprite.pages()[0]).unwrap();
            let frames = (0..).map_while(|frame| sprite.sheet().picture(FrameIndex(frame)));
            let colors = frames.map(|picture| picture.extract(&page).get(PixelPoint::ZERO).unwrap());
            assert_eq!(colors.collect::<Vec<_>>(), expected, "{path}");
        }

        let refusal = cache.load("a.spr", "map", stage.backend).unwrap_err();
        assert!(refusal.to_string().contains("custom factory"), "{refusal}");
        cache.register("spr", |_, _, _| Ok(SheetImages::still(art("y"), Anchor::BottomLeft)?));
        cache.forget("a.spr");
        let custom = cache.load("a.spr", "map", stage.backend).unwrap();
        assert_eq!(stage.dot(&custom, FIRST), "y");
    });
}

#[test]
fn decode_only_a_whole_and_intact_container_becomes_a_sprite() {
    let image = art("rg");
    let rects = [0, 1].map(|x| PixelRect::new(x, 0, 1, 1));
    let mut sheet = Sheet::from_rects(image.size(), rects, Anchor::BottomLeft);
    sheet.set_direction_count(2);
    let mut pack = Pack::default();
    pack.assets
        .insert("game:a".into(), PackedAsset::new(sheet.build().unwrap(), [Arc::new(Page::whole(image))]));
    let bytes = pack.to_bytes().unwrap();

    let read = |bytes: &[u8]| Pack::from_bytes("game.sprigg", bytes, &Limits::default());
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        assert!(read(&changed).is_err() && read(&bytes[..at]).is_err(), "at byte {at}");
    }
    assert!(read(&[&bytes[..], &[0]].concat()).is_err());
    assert_eq!(read(&png("r")).unwrap_err().code(), sprigg::pack::codes::NOT_A_PACK);

    on_each_backend(|stage| {
        let mut cache = stage.cache(Memory::new());
        cache.mount(read(&bytes).unwrap());
        let sprite = cache.load("game:a", "map", stage.backend).unwrap();
        let frames = [0, 1].map(|way| sprite.sheet().in_direction(FIRST, DirectionIndex(way)));
        assert_eq!(frames.map(|frame| stage.dot(&sprite, frame)), ["r", "g"]);
    });
}

#[test]
fn static_frame_applies_its_offset_and_keeps_its_motion_as_data() {
    let descriptor = "offs_x = 1\noffs_y = -1\nfrm = pair.png\nnext_x_0 = -2\nnext_y_0 = 1";
    on_each_backend(|stage| {
        let mut cache = stage.cache(with_dots(&[("still.fofrm", descriptor)]).with("pair.png", png("rg")));
        let still = cache.load("still.fofrm", "map", stage.backend).unwrap();
        let mut player = whole(&still);
        assert_eq!(
            (player.advance(still.sheet(), ms(999)).count(), tables(&still)),
            (0, vec![[1, -1, -2, 1]])
        );
        // With the root at (2, 3) and y down, the top left is (2 - 2 / 2 + 1, 3 - 1 - 1).
        assert_eq!(stage.show(&still, player.frame(), [2.0, 0.0], [4, 3]), ".... ..rg ....");
    });
}

#[test]
fn sprite_sheet_has_directions_prewarm_normalized_time_looping_and_reverse() {
    let section = |way| {
        let [a, b, c] = if way == 4 { ["y", "c", "w"] } else { ["r", "g", "b"] };
        format!("[dir_{way}]\nfrm_0 = {a}.png\nfrm_1 = {b}.png\nfrm_2 = {c}.png\n")
    };
    let run = format!("fps = 10\ncount = 3\n{}", (0..6).map(section).collect::<String>());
    let files =
        with_dots(&[("run.fofrm", &run), ("held.fofrm", "fps = 0\ncount = 2\nfrm_0 = r.png\nfrm_1 = g.png")]);
    on_soft(|stage| {
        let (mut cache, mut options) = (stage.cache(files), sprigg::import::SheetOptions::default());
        (options.state, options.action) = (Some("armed".into()), Some("run".into()));
        cache.register_built_in("fofrm", options);
        let run = cache.load("run.fofrm", "map", stage.backend).unwrap();
        let (sheet, mut player, mut seen) = (run.sheet(), whole(&run), String::new());
        let mut look = |player: &Player| seen += &stage.dot(&run, player.frame());
        player.advance(sheet, ms(150));
        look(&player);
        player.set_direction(sheet, DirectionIndex(4));
        look(&player);
        player.advance(sheet, ms(150));
        look(&player);
        player.set_reversed(sheet, true);
        player.advance(sheet, ms(50));
        look(&player);
        player.set_reversed(sheet, false);
        player.set_progress(sheet, 0.5);
        look(&player);
        player.set_looping(sheet, Some(false));
        player.advance(sheet, ms(999));
        look(&player);
        assert_eq!(
            (seen.as_str(), player.status(sheet), sheet.direction_count()),
            ("gcywcw", PlayStatus::Finished, 6)
        );

        let starts = (0..20).map(|seed| {
            let mut player = whole(&run);
            player.prewarm(sheet, seed);
            player.frame().0
        });
        assert_eq!(starts.collect::<std::collections::BTreeSet<_>>(), [0, 1, 2].into());

        let copy = cache.load("run.fofrm", "map", stage.backend).unwrap();
        assert_eq!((whole(&copy).frame(), whole(&copy).direction()), (FIRST, DirectionIndex(0)));
        assert_eq!((copy.sheet().state(), copy.sheet().action()), (Some("armed"), Some("run")));

        let held = cache.load("held.fofrm", "map", stage.backend).unwrap();
        let mut player = whole(&held);
        player.set_direction(held.sheet(), DirectionIndex(5));
        player.advance(held.sheet(), ms(150));
        assert_eq!((player.frame(), player.status(held.sheet())), (FIRST, PlayStatus::Held));
    });
}

#[test]
fn frame_offset_and_motion_are_separate_tables_that_a_sequence_owns() {
    let descriptor = "count = 2\noffs_x = 1\nfrm_0 = r.png\nfrm_1 = g.png\nnext_x_0 = 5\nnext_y_1 = 6";
    on_each_backend(|stage| {
        let files = with_dots(&[("a.fofrm", descriptor), ("b.fofrm", "frm = b.png")]);
        let mut cache = stage.cache(files);
        let [a, b] = ["a.fofrm", "b.fofrm"].map(|path| cache.load(path, "map", stage.backend).unwrap());
        let sequence = cache.splice(&[(&a, FrameIndex(1)..=FrameIndex(1)), (&b, FIRST..=FIRST)], |sheet| {
            sheet.frames_mut()[0].set_offset(PixelSize::new(1, 1), Shift::new(2, 0));
            sheet.frames_mut()[1].motion = Shift::new(1, 0);
        });
        let sequence = sequence.unwrap();
        assert_eq!(tables(&sequence), [[2, 0, 0, 6], [0, 0, 1, 0]]);
        assert_eq!((tables(&a), tables(&b)), (vec![[1, 0, 5, 0], [1, 0, 0, 6]], vec![[0; 4]]));
        assert_eq!((&sequence.pages()[0], cache.page_count()), (&a.pages()[0], 1));

        // Only the offset places a picture. Motion adds up, for the game to use.
        let shown = [(&a, 0), (&sequence, 0), (&sequence, 1)]
            .map(|(sprite, frame)| stage.show(sprite, FrameIndex(frame), [0.0, 0.0], [3, 1]));
        assert_eq!(shown, [".r.", "..g", "b.."]);
        assert_eq!(
            a.sheet().gait(ClipId::WHOLE, DirectionIndex(0)).unwrap().reached(1),
            Some(Shift::new(5, 6))
        );
    });
}

#[test]
fn atlas_frames_get_a_border_and_a_hit_mask_and_only_whole_draws_use_the_mesh() {
    // A solid corner, and in the far one a pixel too faint for the mask or for this mesh.
    let corner = Image::from_fn(PixelSize::new(32, 32), |at| match (at.x, at.y) {
        (31, 31) => Color::WHITE.with_alpha(127),
        (x, y) if x + y < 16 => Color::rgb(255, 0, 0),
        _ => Color::CLEAR,
    });
    on_each_backend(|stage| {
        let (mut meshed, mut tracing) = (AtlasClassOptions::default(), SilhouetteOptions::default());
        tracing.threshold = 127;
        meshed.silhouettes = Some(tracing);
        let mut keen = AtlasClassOptions::default();
        keen.hit_threshold = Some(126);
        let files = Memory::new().with("a.png", png("rg by"));
        let files = files.with("corner.png", sprigg::import::encode_png(&corner).unwrap());
        let mut cache = stage.cache(files).class("meshed", meshed).class("keen", keen);

        let a = cache.load("a.png", "map", stage.backend).unwrap();
        let rect = a.sheet().picture(FIRST).unwrap().rect();
        let page = stage.backend.read_texture(&a.pages()[0]).unwrap();
        assert_eq!(
            text(&page.crop(PixelRect::new(rect.x - 1, rect.y - 1, 4, 4)).unwrap()),
            "rrgg rrgg bbyy bbyy"
        );

        let [meshed, keen] =
            ["meshed", "keen"].map(|class| cache.load("corner.png", class, stage.backend).unwrap());
        let (middle, faint) = (at(16.0, 16.0), PixelPoint::new(31, 31));
        let hits = |sprite: &Sprite| {
            [[0.5, 31.5], [16.0, 16.0], [31.5, 0.5]]
                .map(|point| sprite.sheet().hit(FIRST, middle, point.into()))
        };
        assert_eq!([hits(&meshed), hits(&keen)], [[true, false, false], [true, false, true]]);

        let mut quad = stage.paint(32, 32, |painter| painter.sprite(keen.id(), FIRST, middle));
        let all = PixelRect::new(0, 0, 32, 32);
        assert_eq!(stage.paint(32, 32, |painter| painter.cropped((meshed.id(), FIRST), all, middle)), quad);
        assert_eq!(quad.get(faint).unwrap().a, 127);
        quad.set(faint, Color::CLEAR);
        assert_eq!(stage.paint(32, 32, |painter| painter.sprite(meshed.id(), FIRST, middle)), quad);
    });
}

#[test]
fn cache_is_keyed_by_path_and_class_and_no_load_can_change_another() {
    on_soft(|stage| {
        let mut cache = stage.cache(with_dots(&[("a.fofrm", "count = 2\nfrm_0 = r.png\nfrm_1 = g.png")]));
        let first = cache.load("a.fofrm", "map", stage.backend).unwrap();
        let mut player = whole(&first);
        player.advance(first.sheet(), ms(100));
        let edited = cache.copy(&first, |frames| frames[0].motion = Shift::new(3, 0)).unwrap();

        let second = cache.load("./a.fofrm", "map", stage.backend).unwrap();
        assert_eq!(
            [stage.dot(&first, player.frame()), stage.dot(&second, whole(&second).frame())],
            ["g", "r"]
        );
        assert_eq!([tables(&edited)[0], tables(&second)[0]], [[0, 0, 3, 0], [0; 4]]);
        for sprite in [&second, &edited] {
            assert_eq!(
                (sprite.pages(), sprite.sheet().pictures()),
                (first.pages(), first.sheet().pictures())
            );
        }
        assert_ne!(cache.load("a.fofrm", "interface", stage.backend).unwrap().pages(), first.pages());
    });
}

#[test]
fn missing_cache_keeps_failures_through_clean_up_until_forgotten_or_invalidated() {
    on_soft(|stage| {
        let mut cache =
            stage.cache(Memory::new().with("bare", png("r")).with("torn.png", png("r")[..40].to_vec()));
        let failures = [
            ("gone.png", sprigg::source::codes::FILE_NOT_FOUND),
            ("bare", codes::NO_FACTORY),
            ("a.unknown", codes::NO_FACTORY),
            ("torn.png", sprigg::import::codes::BROKEN_IMAGE),
        ];
        let mut patch = Pack::default();
        patch.images.extend(failures.map(|(path, _)| (path.into(), Arc::new(Page::whole(art("g"))))));
        for class in ["map", "interface"] {
            for (path, code) in failures {
                let refusal = cache.load(path, class, stage.backend).unwrap_err();
                assert!(
                    matches!(&refusal, AssetError::Invalid(report) if report.codes() == [code]),
                    "{refusal}"
                );
            }
            // From here on every path could load, were it tried.
            cache.mount(patch.clone());
            cache.clean_up();
        }
        cache.forget("gone.png");
        cache.invalidate("torn.png");
        assert_eq!(
            failures.map(|(path, _)| cache.load(path, "map", stage.backend).is_ok()),
            [true, false, false, true]
        );
    });
}
