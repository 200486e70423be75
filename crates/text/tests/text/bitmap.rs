//! Bitmap fonts under BMFont's rules, and their builder.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sprigg_grid::{PageIndex, PixelRect, PixelSize, WorldRect, WorldVector};
use sprigg_pixels::{Color, Image};
use sprigg_text::{
    Align, Bank, BitmapFont, BitmapFontBuilder, BitmapGlyph, BitmapRules, Font, TextError, TextLayout,
    TextStyle,
};

const CELL: PixelRect = PixelRect::new(0, 0, 8, 9);

/// Every glyph advances 10, but a space 4.
fn builder() -> BitmapFontBuilder {
    let mut builder = BitmapFont::builder(12.0, 14.0);
    builder.set_base(11.0);
    let page = builder.add_page(Image::filled(PixelSize::new(8, 9), Color::WHITE));
    for character in "AVab-?\u{301}\u{1}日本。".chars() {
        builder.add_glyph(BitmapGlyph::new(character, 10.0).with_picture(
            page,
            CELL,
            WorldVector::new(1.0, 9.0),
        ));
    }
    builder.add_glyph(BitmapGlyph::new(' ', 4.0));
    builder.add_kerning('A', 'V', -2.0);
    builder.set_name("Blocks");
    builder
}

fn font() -> Font {
    builder().build().unwrap().into()
}

fn pens(layout: &TextLayout) -> Vec<f32> {
    layout.glyphs().iter().map(|glyph| glyph.position.x).collect()
}

fn wrapped(text: &str, width: f32) -> Vec<&str> {
    let layout = font().layout(text, &TextStyle::new().width(width)).unwrap();
    layout.lines().iter().map(|line| &text[line.bytes.clone()]).collect()
}

#[test]
fn kerning_pairs_are_ordered_and_signed() {
    let layout = font().layout("AVA", &TextStyle::new()).unwrap();
    assert_eq!(pens(&layout), [0.0, 8.0, 18.0]);
    assert!(layout.glyphs().iter().map(|glyph| glyph.advance).eq([8.0, 10.0, 10.0]));
}

#[test]
fn measuring_wrapping_and_drawing_agree() {
    assert_eq!(font().measure("AVA", &TextStyle::new()).unwrap(), WorldVector::new(28.0, 14.0));
    assert_eq!((wrapped("AVA", 28.0), wrapped("AVA", 27.9)), (vec!["AVA"], vec!["AV", "A"]));
    let prepared = font().prepare("AVA", &TextStyle::new()).unwrap();
    let bounds: Vec<_> = prepared.quads().iter().map(|quad| quad.bounds).collect();
    assert_eq!(bounds, [1.0, 9.0, 19.0].map(|left| WorldRect::new(left, 0.0, 8.0, 9.0)));
}

#[test]
fn no_kerning_crosses_a_break() {
    let layout = font().layout("AV", &TextStyle::new().width(10.0)).unwrap();
    assert!(layout.lines().iter().map(|line| line.width).eq([10.0, 10.0]));
}

#[test]
fn lines_break_where_a_reader_expects() {
    for (text, width, lines) in [
        ("aaa bbb", 30.0, &["aaa ", "bbb"][..]),
        ("aaa   \tbbb  ", 30.0, &["aaa   \t", "bbb  "]),
        ("a b aaaaaaa b", 30.0, &["a b ", "aaa", "aaa", "a b"]),
        ("aa-bb -a", 40.0, &["aa-", "bb ", "-a"]),
        ("a a\u{A0}b", 30.0, &["a ", "a\u{A0}b"]),
        ("a\u{200B}bbb", 30.0, &["a\u{200B}", "bbb"]),
        ("aa\u{301}", 20.0, &["a", "a\u{301}"]),
        ("a 日本日。", 44.0, &["a 日本", "日。"]),
        ("a\rb\r\na\nb\u{85}a\u{2028}b\u{2029}", 99.0, &["a", "b", "a", "b", "a", "b", ""]),
        ("a\u{B}b\u{C}a", 99.0, &["a", "b", "a"]),
        ("a\u{2003}bb\u{3000}a", 32.0, &["a\u{2003}", "bb\u{3000}", "a"]),
        ("a a\u{2007}b", 30.0, &["a ", "a\u{2007}b"]),
        ("", 1.0, &[""]),
    ] {
        assert_eq!(wrapped(text, width), lines);
    }
}

#[test]
fn spaces_that_the_font_lacks_are_gaps_of_their_usual_width() {
    for (spaces, width) in [
        ("\u{2001}\u{2003}\u{3000}", 12.0),
        ("\u{2000}\u{2002}", 6.0),
        ("\u{A0}\u{1680}\u{2004}\u{2007}\u{2008}\u{202F}", 4.0),
        ("\u{2005}\u{2009}\u{205F}", 3.0),
        ("\u{2006}", 2.0),
        ("\u{200A}", 1.0),
    ] {
        for space in spaces.chars() {
            let layout = font().layout(format!("a{space}b"), &TextStyle::new()).unwrap();
            let gap = &layout.glyphs()[1];
            assert_eq!((gap.id.0, gap.advance, gap.missing), (32, width, false), "{space:?}");
        }
    }
}

#[test]
fn default_ignorables_draw_nothing_and_keep_the_kerning() {
    for unseen in "\u{34F}\u{115F}\u{17B4}\u{180E}\u{3164}\u{FFA0}\u{1D173}\u{E0067}\u{E0100}".chars() {
        let layout = font().layout(format!("A{unseen}V"), &TextStyle::new()).unwrap();
        assert_eq!(pens(&layout), [0.0, 8.0], "{unseen:?}");
    }
}

#[test]
fn one_very_long_word_fills_every_line_and_does_not_drift() {
    let word = "a".repeat(150_000);
    assert_eq!(wrapped(&word, 30.0), vec!["aaa"; 50_000]);
    assert_eq!(font().measure(&word, &TextStyle::new().size(4.0)).unwrap().x, 500_000.0);
}

#[test]
fn a_glyph_wider_than_the_line_overflows_alone() {
    let layout = font().layout("a b", &TextStyle::new().width(5.0)).unwrap();
    assert!(layout.lines().iter().map(|line| (line.width, line.overflow)).eq([(10.0, true); 2]));
}

#[test]
fn size_scales_and_lines_are_aligned_and_spaced() {
    let style = TextStyle::new().size(24.0).width(100.0).align(Align::Right).line_spacing(1.5);
    let layout = font().layout("AV \na\tb", &style).unwrap();
    assert_eq!(pens(&layout), [64.0, 80.0, 28.0, 48.0, 80.0]);
    assert_eq!((layout.lines()[1].baseline, layout.ascent(), layout.descent()), (-42.0, 22.0, 6.0));
    let prepared = font().prepare("A", &TextStyle::new().size(24.0)).unwrap();
    assert_eq!(prepared.quads()[0].bounds, WorldRect::new(2.0, 0.0, 16.0, 18.0));
}

#[test]
fn what_the_font_lacks_is_marked_and_keeps_its_place_in_the_text() {
    let layout = font().layout(b"\xEF\xBB\xBF\xC3\xA9\0\x01\xE1\x80?", &TextStyle::new()).unwrap();
    let glyphs = layout.glyphs().iter().map(|it| (it.id.0, it.bytes.clone(), it.scalars.start, it.missing));
    assert!(glyphs.eq([
        (63, 3..5, 1, true),
        (1, 6..7, 3, false),
        (63, 7..9, 4, true),
        (63, 9..10, 5, false)
    ]));

    let mut digits = BitmapFont::builder(8.0, 8.0);
    digits.add_glyph(BitmapGlyph::new('1', 5.0));
    let prepared = Font::from(digits.build().unwrap()).prepare("1x 1", &TextStyle::new()).unwrap();
    assert_eq!((pens(prepared.layout()), prepared.quads().len()), (vec![0.0, 5.0, 7.0, 9.0], 0));
}

#[test]
fn a_font_is_rebuilt_equal_from_what_it_shows() {
    for font in [builder().build().unwrap(), BitmapFont::two_bank(None, &[9; 256]).unwrap()] {
        let mut copy = BitmapFont::builder(font.size(), font.line_height());
        copy.set_name(font.name());
        copy.set_base(font.base());
        copy.set_rules(font.rules());
        for page in font.pages() {
            copy.add_page(page.clone());
        }
        for &glyph in font.glyphs().iter().rev() {
            copy.add_glyph(glyph);
        }
        for &(first, second, amount) in font.kerning_pairs() {
            copy.add_kerning(first, second, amount);
        }
        assert_eq!(copy.build().unwrap(), font);
    }
}

#[test]
fn the_builder_refuses_what_could_not_be_used() {
    let refusal = |change: &dyn Fn(&mut BitmapFontBuilder)| {
        let mut builder = builder();
        change(&mut builder);
        builder.build().unwrap_err().to_string()
    };
    let (z, corner) = (BitmapGlyph::new('z', 1.0), WorldVector::new(0.0, 0.0));
    for (message, words) in [
        (BitmapFont::builder(0.0, 1.0).build().unwrap_err().to_string(), "its size is 0"),
        (BitmapFont::builder(1.0, -1.0).build().unwrap_err().to_string(), "its line height is -1"),
        (refusal(&|it| it.set_base(f32::NAN)), "its base is NaN"),
        (refusal(&|it| it.add_kerning('a', 'b', 1e9)), "kerning of 'a' and 'b'"),
        (refusal(&|it| it.add_glyph(BitmapGlyph::new('z', f32::INFINITY))), "advance of 'z'"),
        (refusal(&|it| it.add_glyph(z.with_picture(PageIndex(1), CELL, corner))), "on page 1"),
        (
            refusal(&|it| {
                it.add_glyph(z.with_picture(PageIndex(0), PixelRect::new(u32::MAX, 0, 2, 2), corner));
            }),
            "outside",
        ),
        (refusal(&|it| it.add_glyph(z.with_bank(Bank::Alternate))), "alternate bank"),
        (refusal(&|it| it.set_rules(BitmapRules::Ascii)), "not printable ASCII"),
    ] {
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_glyph_larger_than_a_page_is_an_error() {
    let layout = font().layout("A", &TextStyle::new()).unwrap();
    let error = sprigg_text::PreparedText::with_page_limit(layout, 8).unwrap_err();
    assert!(matches!(error, TextError::GlyphTooLarge { page_side: 8, .. }), "{error}");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn lines_cover_the_text_fit_and_are_full(text in "[AVab ]{0,40}", width in 1.0..90.0_f32, size in 3.0..30.0_f32) {
        let (font, style) = (font(), TextStyle::new().size(size));
        let measure = |text: &str| font.measure(text, &style).unwrap().x;
        let layout = font.layout(&text, &style.clone().width(width)).unwrap();
        let mut end = 0;
        for line in layout.lines() {
            prop_assert_eq!(line.bytes.start, end);
            end = line.bytes.end;
            prop_assert_eq!(line.width, measure(&text[line.bytes.clone()]));
            prop_assert!(line.width <= width || line.overflow && line.glyphs.len() == 1);
            let next_word = text[end..].find(' ').map_or(text.len(), |at| end + at);
            prop_assert!(end == text.len() || measure(&text[line.bytes.start..next_word]) > width);
        }
        prop_assert_eq!(end, text.len());
    }

    #[test]
    fn any_bytes_give_ranges_in_order_within_their_lines(text in prop::collection::vec(any::<u8>(), 0..60), width in 1.0..90.0_f32) {
        for font in [font(), BitmapFont::two_bank(None, &[9; 256]).unwrap().into()] {
            let layout = font.layout(&text, &TextStyle::new().width(width)).unwrap();
            prop_assert!(layout.glyphs().is_sorted_by(|a, b| a.bytes.end <= b.bytes.start));
            prop_assert_eq!(layout.lines().last().unwrap().scalars.end, sprigg_text::decode(&text).count());
            for line in layout.lines() {
                for glyph in &layout.glyphs()[line.glyphs.clone()] {
                    prop_assert!(line.bytes.start <= glyph.bytes.start && glyph.bytes.end <= line.bytes.end);
                    prop_assert!(line.scalars.contains(&glyph.scalars.start));
                }
            }
        }
    }
}
