//! Spans with fonts, sizes and pictures of their own.

use proptest::prelude::*;
use sprigg_grid::{PixelSize, WorldRect};
use sprigg_text::{BitmapFont, BitmapGlyph, Font, InlinePicture, TextLayout, TextSpan, TextStyle};

use super::{DEJAVU, lay, line_texts, plain, seeded, shapes, width_of};

fn icon() -> InlinePicture {
    InlinePicture::new(PixelSize::new(20, 60), "coin")
}

fn digits() -> Font {
    let mut builder = BitmapFont::builder(8.0, 10.0);
    for digit in '0'..='9' {
        builder.add_glyph(BitmapGlyph::new(digit, 6.0));
    }
    builder.add_kerning('1', '2', -1.0);
    builder.build().unwrap().into()
}

fn spanned(text: &str, spans: &[TextSpan]) -> TextLayout {
    DEJAVU.layout_spans(text, spans, &TextStyle::new()).unwrap()
}

#[test]
fn a_larger_span_is_shaped_at_its_size_and_makes_room_on_its_line_alone() {
    let (layout, large) =
        (spanned("a\nb AV\nc", &[TextSpan::over(4..6).size(64.0)]), lay("AV", &TextStyle::new().size(64.0)));
    assert_eq!(shapes(&layout.glyphs()[3..5]), shapes(large.glyphs()));
    assert_eq!(layout.font_of(&layout.glyphs()[3]), (&*DEJAVU, 64.0));
    let (usual, baselines) =
        (plain(""), layout.lines().iter().map(|line| -line.baseline).collect::<Vec<_>>());
    assert_eq!(baselines, [0.0, usual.descent() + large.ascent(), usual.line_height() + large.line_height()]);
    assert_eq!(spanned("AV", &[TextSpan::over(0..1).size(64.0)]).bounds().max.y, large.ascent());
}

#[test]
fn spans_that_change_nothing_keep_the_kerning() {
    let spans = [TextSpan::over(0..1).size(32.0), TextSpan::over(2..9).font(&DEJAVU)];
    assert_eq!(shapes(spanned("AVA", &spans).glyphs()), shapes(plain("AVA").glyphs()));
    assert!(DEJAVU.layout_spans("A", &[TextSpan::over(0..1).size(-1.0)], &TextStyle::new()).is_err());
}

#[test]
fn fonts_of_either_kind_mix() {
    let digits = digits();
    let layout = spanned("x123x", &[TextSpan::over(1..4).font(&digits), TextSpan::over(3..4).size(16.0)]);
    assert_eq!(shapes(&layout.glyphs()[1..4]), [(0x31, 5.0), (0x32, 6.0), (0x33, 12.0)]);
    let layout = digits.layout_spans("1x", &[TextSpan::over(1..2).font(&DEJAVU)], &TextStyle::new()).unwrap();
    assert_eq!(layout.size().x, 6.0 + width_of("x") / 4.0);
}

#[test]
fn a_picture_stands_for_all_its_characters_and_wraps_like_a_word() {
    let spans = [TextSpan::over(2..5).picture(icon()), TextSpan::over(5..6).picture(icon().with_height(30))];
    for font in [DEJAVU.clone(), digits()] {
        let layout = font.layout_spans("1 [\n]*", &spans, &TextStyle::new().width(31.0)).unwrap();
        assert_eq!(line_texts("1 [\n]*", &layout), ["1 ", "[\n]*"]);
        let [(glyph, picture, first), (_, _, second)] = layout.pictures().collect::<Vec<_>>()[..] else {
            panic!("two pictures")
        };
        assert_eq!((layout.glyphs()[glyph].bytes.clone(), picture.content()), (2..5, Some(&"coin")));
        assert_eq!(
            (first.size(), second),
            ([20.0, 60.0].into(), WorldRect::new(20.0, first.min.y + 15.0, 10.0, 30.0))
        );
        assert!(first.max.y <= 0.5 - layout.descent() && first.min.y >= layout.bounds().min.y - 0.5);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_spans_give_lines_that_fit_and_do_not_overlap(
        text in "[ab1 \u{301}é\n\tשל\u{200d}😀]{0,24}",
        spans in prop::collection::vec((0..30_usize, 0..30_usize, 0..4), 0..5),
        is_bitmap: bool,
    ) {
        let digits = digits();
        let spans: Vec<_> = spans.into_iter().map(|(start, end, kind)| match (TextSpan::over(start..end), kind) {
            (span, 0) => span.size(50.0),
            (span, 1) => span.font(&digits),
            (span, 2) => span.font(&DEJAVU),
            (span, _) => span.picture(icon()),
        }).collect();
        let layout = if is_bitmap { &digits } else { &DEJAVU }.layout_spans(&text, &spans, &TextStyle::new().width(90.0)).unwrap();
        prop_assert!(layout.lines().iter().all(|line| line.overflow || line.width <= 90.0));
        prop_assert!(layout.lines().windows(2).all(|it| it[0].baseline - it[0].descent >= it[1].baseline + it[1].ascent - 0.01));
        prop_assert!(sprigg_text::PreparedText::new(layout).is_ok());
    }
}
