//! What text costs a backend, and how long its pages last.

use sprigg::prelude::*;
use sprigg::text::GlyphCache;

use crate::blocks::{CRISP, blocks, paged};
use crate::stage::{Stage, at, text};

fn pass(width: u32, height: u32) -> Pass {
    Pass::new(&Camera::new(PixelSize::new(width, height)))
}

pub(crate) fn ten_thousand_glyphs_on_a_page_are_one_call(stage: &mut Stage<'_>) {
    let (font, style, line) = (Font::fallback(), TextStyle::new().size(10.0), "0123456789".repeat(10));
    let prepared = blocks().prepare("LI".repeat(5000), &CRISP).unwrap();
    let camera = Camera::new(PixelSize::new(32, 32));
    let label = Label::upload(stage.backend, &prepared).unwrap();
    let lines = |p: &mut Painter<'_>| {
        (0..100).try_for_each(|n| p.text(&line, &font, &style, at(0.0, n as f32 * 12.0)))
    };
    for (_, stats) in [
        stage.paint_through(&camera, lines),
        stage.paint_through(&camera, |p| p.sorted(SortOrder::Y, lines)),
        stage.paint_through(&camera, |p| p.label(&label, at(0.0, 0.0))),
    ] {
        assert_eq!((stats.sprites, stats.draw_calls), (10_000, 1));
    }
}

pub(crate) fn a_list_keeps_its_text_after_everything_else_is_dropped(stage: &mut Stage<'_>) {
    let label = Label::upload(stage.backend, &paged("LI", &CRISP)).unwrap();
    let list = crate::stage::elsewhere(move || {
        let catalog = Catalog::new();
        let mut list = DrawList::new(&catalog);
        let mut painter = list.pass(pass(7, 2));
        painter.label(&label, at(0.0, 0.0)).unwrap();
        painter.text("c", &blocks(), &CRISP, at(5.0, 0.0)).unwrap();
        catalog.set_glyph_cache(GlyphCache::new());
        list
    });
    assert_eq!(text(&stage.play(&list, PixelSize::new(7, 2)).0), "w..w... ww.w.rg");
}

pub(crate) fn queued_lists_keep_glyphs_that_are_evicted_later(stage: &mut Stage<'_>) {
    // There is room for one glyph, so each evicts the last.
    stage.catalog.set_glyph_cache(GlyphCache::with_limits(4, 1).unwrap());
    let font = blocks();
    let lists = [["L", "c"], ["I", "L"], ["c", "I"]].map(|[left, right]| {
        let mut list = DrawList::new(&stage.catalog);
        let mut painter = list.pass(pass(4, 2));
        painter.text(left, &font, &CRISP, at(0.0, 0.0)).unwrap();
        painter.text(right, &font, &CRISP, at(2.0, 0.0)).unwrap();
        list
    });
    for (index, expected) in [(2, "..w. rgw."), (0, "w... wwrg"), (1, "w.w. w.ww"), (0, "w... wwrg")] {
        assert_eq!(text(&stage.play(&lists[index], PixelSize::new(4, 2)).0), expected);
    }
}

pub(crate) fn only_new_glyphs_are_sent_again(stage: &mut Stage<'_>) {
    if !stage.counts_uploads() {
        return;
    }
    let (font, camera) = (blocks(), Camera::new(PixelSize::new(4, 2)));
    let [first, again, other, other_again] = ["L", "L", "c", "c"].map(|string| {
        let (picture, stats) = stage.paint_through(&camera, |p| p.text(string, &font, &CRISP, at(0.0, 0.0)));
        assert_eq!(text(&picture), if string == "L" { "w... ww.." } else { ".... rg.." });
        stats.uploaded_bytes
    });
    // A whole page, and then 2 by 1 texels with their border.
    assert_eq!([first - again, other - again, other_again - again], [1024 * 1024 * 4, 4 * 3 * 4, 0]);
}

/// These need no backend of the caller's.
#[cfg(test)]
mod tests {
    use sprigg::render::backend::Recorder;
    use sprigg::soft::SoftBackend;
    use sprigg::text::TextError;

    use super::*;
    use crate::compare::assert_same_picture;

    #[test]
    fn whitespace_and_failures_record_nothing() {
        let (mut backend, font) = (Recorder::new(), Font::fallback());
        let mut list = DrawList::new(&Catalog::new());
        let mut painter = list.pass(pass(8, 8));
        for blank in ["", " \t\r\n "] {
            painter.text(blank, &font, &TextStyle::new(), at(0.0, 0.0)).unwrap();
            let label =
                Label::upload(&mut backend, &font.prepare(blank, &TextStyle::new()).unwrap()).unwrap();
            painter.label(&label, at(0.0, 0.0)).unwrap();
        }
        let mut sized = |size| painter.text(".W", &font, &TextStyle::new().size(size), at(0.0, 0.0));
        assert!(matches!(sized(0.0), Err(RenderError::Text(TextError::BadOption { option: "size", .. }))));
        assert!(matches!(sized(2000.0), Err(RenderError::Text(TextError::GlyphTooLarge { .. }))));
        let undone = painter.group(|p| {
            p.text("a", &font, &TextStyle::new(), at(0.0, 0.0)).and(Err::<(), _>(RenderError::NotFinite))
        });
        assert_eq!(undone, Err(RenderError::NotFinite));
        assert_eq!(backend.draw(&list, Output::Screen).unwrap().draw_calls, 0);
        assert_eq!(backend.texture_count(), 0);
    }

    #[test]
    fn a_small_cache_shows_what_a_label_does_and_lets_old_pages_go() {
        let (font, catalog, size) = (Font::fallback(), Catalog::new(), PixelSize::new(96, 32));
        catalog.set_glyph_cache(GlyphCache::with_limits(64, 2).unwrap());
        let (mut soft, mut recorder, mut list) =
            (SoftBackend::new(), Recorder::new(), DrawList::new(&catalog));
        for frame in 0..120 {
            let (string, style) =
                ((frame % 30 * 7919).to_string(), TextStyle::new().size(14.0 + (frame % 6) as f32));
            let label = Label::upload(&mut soft, &font.prepare(&string, &style).unwrap()).unwrap();
            list.begin();
            list.pass(pass(96, 32)).label(&label, at(2.0, 8.0)).unwrap();
            let expected = soft.picture(&list, size).unwrap();

            list.begin();
            list.pass(pass(96, 32)).text(&string, &font, &style, at(2.0, 8.0)).unwrap();
            assert_same_picture(&soft.picture(&list, size).unwrap(), &expected, 1);
            recorder.draw(&list, Output::Screen).unwrap();
            assert!(recorder.texture_count() <= 2);
        }
    }

    #[test]
    fn a_label_belongs_to_its_backend() {
        let label = Label::upload(&mut Recorder::new(), &paged("L", &CRISP)).unwrap();
        let mut list = DrawList::new(&Catalog::new());
        list.pass(pass(4, 4)).label(&label, at(0.0, 0.0)).unwrap();
        assert_eq!(Recorder::new().draw(&list, Output::Screen), Err(RenderError::ForeignHandle));
    }
}
