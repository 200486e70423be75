use proptest::prelude::*;
use sprigg_grid::{PageIndex, PixelPoint, WorldVector};
use sprigg_pixels::{Color, Image};
use sprigg_text::{
    Font, GlyphCache, GlyphLease, GlyphQuad, Outline, PreparedText, Shadow, TextError, TextStyle,
};

use super::{BLUE, RED, block, cell, cells, font_of, seeded};

/// Letters that each fill a row of a 16-texel page, so that it holds four.
fn bars() -> Font {
    font_of((1..=26).map(|alpha| block(14, 2, Color::WHITE.with_alpha(alpha))))
}

fn one_small_page() -> GlyphCache {
    GlyphCache::with_limits(16, 1).expect("valid limits")
}

fn lease(cache: &mut GlyphCache, font: &Font, text: &str) -> Result<GlyphLease, TextError> {
    cache.lease(&font.layout(text, &TextStyle::new())?, &mut Vec::new())
}

/// Keeps textures as a backend would, knowing only what the cache reports.
fn upload(cache: &mut GlyphCache, textures: &mut Vec<Image>) {
    for change in cache.take_changes() {
        let index = change.page.0 as usize;
        textures.resize(textures.len().max(index + 1), Image::filled(change.image.size(), RED));
        let texels = change.image.crop(change.area).expect("a change within its page");
        textures[index].paste(change.area.origin(), &texels);
    }
}

fn read(quads: &[GlyphQuad], textures: &[Image]) -> Vec<Image> {
    quads.iter().map(|quad| cell(quad, &textures[quad.page.0 as usize])).collect()
}

#[test]
fn the_cache_draws_what_prepared_text_does() {
    let (mut cache, mut textures) = (GlyphCache::new(), Vec::new());
    let shadow = Shadow::new(WorldVector::new(2.0, -2.0), BLUE);
    let style = TextStyle::new().outline(Outline::new(1.5, RED)).shadow(shadow);
    for style in [style.clone().size(11.0), style.clone(), style.smooth(false)] {
        let (layout, mut quads) = (Font::fallback().layout("Zoë שלום 123", &style).unwrap(), Vec::new());
        cache.quads(&layout, &mut quads).unwrap();
        upload(&mut cache, &mut textures);
        let prepared = PreparedText::new(layout).unwrap();
        assert_eq!(read(&quads, &textures), cells(&prepared));
        let look = |quad: &GlyphQuad| (quad.bounds, quad.color, quad.glyph, quad.layer);
        assert!(quads.iter().map(look).eq(prepared.quads().iter().map(look)));
    }
    assert_eq!(cache.pages().len(), 1);
}

#[test]
fn known_glyphs_cost_no_allocation_and_no_change() {
    let (mut cache, mut quads) = (GlyphCache::new(), Vec::new());
    let layout = Font::fallback().layout("60 frames a second", &TextStyle::new()).unwrap();
    let lease = cache.lease(&layout, &mut quads).unwrap();
    assert!(cache.take_changes().count() > 0);
    let counts = allocation_counter::measure(|| {
        cache.begin_frame();
        quads.clear();
        cache.quads(&layout, &mut quads).unwrap();
        assert!(cache.renew(&lease));
        assert_eq!(cache.take_changes().count(), 0);
    });
    assert_eq!(counts.count_total, 0);
}

#[test]
fn the_least_recently_used_glyph_goes_and_the_generation_says_so() {
    let (mut cache, font) = (one_small_page(), bars());
    let leases = ["a", "b", "c", "d"].map(|text| lease(&mut cache, &font, text).unwrap());
    cache.begin_frame();
    assert!([0, 2, 3].into_iter().all(|index| cache.renew(&leases[index])));
    assert_eq!([0, 1].map(|page| cache.generation(PageIndex(page))), [Some(0), None]);
    for _ in 0..2 {
        cache.begin_frame();
        assert!([0, 2, 3].into_iter().all(|index| cache.renew(&leases[index])));
    }
    cache.begin_frame();
    lease(&mut cache, &font, "e").unwrap();
    assert!(cache.take_changes().all(|change| change.generation == 1));
    assert_eq!(leases.map(|lease| cache.renew(&lease)), [true, false, true, true]);
}

#[test]
fn a_frame_that_overfills_the_cache_loses_nothing_and_the_next_recovers() {
    let (mut cache, font, mut quads) = (one_small_page(), bars(), Vec::new());
    let kept = cache.lease(&font.layout("ab", &TextStyle::new()).unwrap(), &mut quads).unwrap();
    let error = cache.quads(&font.layout("cde", &TextStyle::new()).unwrap(), &mut quads).unwrap_err();
    assert!(matches!(error, TextError::CacheFull { pages: 1, page_side: 16, .. }), "{error}");
    assert!(quads.len() == 2 && cache.renew(&kept));
    cache.begin_frame();
    assert!(lease(&mut cache, &font, "cde").is_ok());
}

#[test]
fn short_rows_merge_to_make_room_for_a_tall_glyph() {
    let mut cache = one_small_page();
    lease(&mut cache, &bars(), "abcd").unwrap();
    cache.begin_frame();
    lease(&mut cache, &font_of([block(14, 14, BLUE)]), "a").unwrap();
    assert_eq!(cache.page(PageIndex(0)).unwrap().get(PixelPoint::new(14, 14)), Some(BLUE));
    let error = lease(&mut cache, &font_of([block(15, 1, BLUE)]), "a").unwrap_err();
    assert!(matches!(error, TextError::GlyphTooLarge { page_side: 16, .. }), "{error}");
}

#[test]
fn labels_that_stay_on_every_page_leave_room_for_text_that_changes() {
    let (mut cache, font, mut labels) = (GlyphCache::with_limits(16, 2).unwrap(), bars(), Vec::new());
    for (frame, letter) in ('c'..='z').enumerate() {
        cache.begin_frame();
        assert!(labels.iter().all(|label| cache.renew(label)));
        if let 0 | 4 = frame {
            labels.push(lease(&mut cache, &font, ["a", "b"][frame / 4]).unwrap());
        }
        lease(&mut cache, &font, &letter.to_string()).unwrap();
    }
    assert!([0, 1].into_iter().all(|page| cache.generation(PageIndex(page)) > Some(0)));
}

#[test]
fn a_lease_holds_only_in_its_own_cache() {
    let (mut one, mut other, font) = (one_small_page(), one_small_page(), bars());
    let first = lease(&mut one, &font, "a").unwrap();
    assert!(!other.renew(&first));
    lease(&mut other, &font, "b").unwrap();
    assert!(!other.renew(&first));
}

#[test]
fn limits_are_checked() {
    for (side, pages) in [(3, 1), (4097, 1), (64, 0), (64, 257)] {
        assert!(matches!(GlyphCache::with_limits(side, pages), Err(TextError::BadOption { .. })));
    }
}

#[test]
fn a_new_font_never_gets_a_dropped_fonts_glyphs() {
    let mut cache = GlyphCache::with_limits(64, 1).unwrap();
    for alpha in 1..50 {
        let (color, mut quads) = (Color::WHITE.with_alpha(alpha), Vec::new());
        let layout = font_of([block(1, 1, color)]).layout("a", &TextStyle::new()).unwrap();
        cache.quads(&layout, &mut quads).unwrap();
        assert_eq!(cache.page(quads[0].page).unwrap().get(quads[0].texels.origin()), Some(color));
    }
}

#[test]
fn memory_is_steady_while_text_sizes_and_fonts_keep_changing() {
    let (mut cache, mut quads, fallback) =
        (GlyphCache::with_limits(128, 2).unwrap(), Vec::new(), Font::fallback());
    let mut run = |frames: std::ops::Range<u32>| {
        for frame in frames {
            cache.begin_frame();
            quads.clear();
            let style = TextStyle::new().size(33.0 + (frame * 37 % 1009) as f32 / 100.0);
            cache.quads(&fallback.layout(format!("{} .", frame % 10), &style).unwrap(), &mut quads).unwrap();
            let passing = font_of([block(3, 3, RED), block(40, 40, Color::CLEAR)]);
            cache.quads(&passing.layout("ab", &TextStyle::new()).unwrap(), &mut quads).unwrap();
        }
    };
    run(0..1100);
    // The table of blank glyphs fills and empties, so a few hundred bytes a font may come and go.
    let growth = allocation_counter::measure(|| run(1100..4200)).bytes_current;
    assert!(growth < 200_000, "{growth} bytes");
    assert!(cache.generation(PageIndex(0)) > Some(10));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn quads_always_read_their_own_glyphs(
        sizes in prop::collection::vec((1..20u32, 1..20u32), 26),
        frames in prop::collection::vec(prop::collection::vec(("[a-z]{1,3}", any::<bool>()), 0..3), 40),
    ) {
        let font = font_of(sizes.iter().zip(1..).map(|(&(w, h), red)| block(w, h, Color::rgb(red, 0, 0))));
        let [mut cache, mut twin] = [(); 2].map(|()| GlyphCache::with_limits(40, 2).unwrap());
        let (mut textures, mut kept) = (Vec::new(), Vec::<(GlyphLease, GlyphLease, Vec<_>, Vec<_>)>::new());
        let mut earlier: Vec<(GlyphQuad, Option<u64>, Image)> = Vec::new();
        for texts in frames {
            cache.begin_frame();
            twin.begin_frame();
            let mut drawn = Vec::new();
            for (text, reuses) in texts {
                if reuses && let Some((lease, twins, quads, expected)) = kept.pop() {
                    let holds = cache.renew(&lease);
                    prop_assert_eq!(twin.renew(&twins), holds);
                    drawn.extend(holds.then_some((quads, expected)));
                }
                let (layout, mut quads) = (font.layout(text, &TextStyle::new()).unwrap(), Vec::new());
                if let (Ok(lease), Ok(twins)) = (cache.lease(&layout, &mut quads), twin.lease(&layout, &mut Vec::new())) {
                    let expected = cells(&PreparedText::new(layout).unwrap());
                    kept.push((lease, twins, quads.clone(), expected.clone()));
                    drawn.push((quads, expected));
                }
            }
            upload(&mut cache, &mut textures);
            prop_assert!(cache.pages().len() <= 2 && cache.pages().eq(twin.pages()));
            for (quads, expected) in drawn {
                prop_assert_eq!(&read(&quads, &textures), &expected);
                earlier.extend(quads.into_iter().zip(expected).map(|(it, cell)| (it, cache.generation(it.page), cell)));
            }
            // Draws that are still queued are safe for as long as their page keeps its generation.
            earlier.retain(|(quad, generation, _)| cache.generation(quad.page) == *generation);
            prop_assert!(earlier.iter().all(|(it, _, was)| cell(it, &textures[it.page.0 as usize]) == *was));
        }
    }
}
