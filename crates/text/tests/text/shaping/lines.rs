use sprigg_text::{Align, Bank, TextError, TextStyle};

use super::fonts::{Variant, font_of};
use super::{DEJAVU, lay, line_texts, plain, shapes, width_of};

/// DejaVu Sans reaches 1901 of its 2048 units up and 483 down, with no gap.
const LINE_HEIGHT: f32 = (1901.0 + 483.0) / 2048.0 * 32.0;

#[test]
fn the_size_is_the_em_and_is_32_by_default() {
    // An em dash is one em wide.
    assert_eq!(width_of("—"), 32.0);
    assert_eq!(lay("—", &TextStyle::new().size(10.5)).size().x, 10.5);
}

#[test]
fn bad_options_are_errors() {
    let new = TextStyle::new;
    let sizes = [0.0, -1.0, 1e9, f32::NAN, f32::INFINITY].map(|it| ("size", new().size(it)));
    let widths = [0.0, -1.0, f32::NAN, f32::INFINITY].map(|it| ("width", new().width(it)));
    let languages = ["", "en_GB", "en--x", "é"].map(|it| ("language", new().language(it)));
    let bank = [("bank", new().bank(Bank::Alternate))];
    for (name, style) in sizes.into_iter().chain(widths).chain(languages).chain(bank) {
        let result = DEJAVU.layout("", &style);
        assert!(matches!(result, Err(TextError::BadOption { option, .. }) if option == name), "{style:?}");
    }
    for size in [f32::MIN_POSITIVE, TextStyle::MAX_SIZE] {
        assert_eq!(lay("a b", &new().size(size).width(f32::MAX)).glyphs().len(), 3);
    }
}

#[test]
fn glyphs_and_lines_keep_their_sources() {
    let layout = DEJAVU.layout(b"\xC3\xA9fi q\xCC\xA3\r\n\xE1\x80z", &TextStyle::new()).unwrap();
    let glyphs: Vec<_> = layout.glyphs().iter().map(|it| (it.bytes.clone(), it.scalars.clone())).collect();
    let expected = [
        (0..2, 0..1),
        (2..4, 1..3),
        (4..5, 3..4),
        (5..8, 4..6),
        (5..8, 4..6),
        (10..12, 8..9),
        (12..13, 9..10),
    ];
    assert_eq!(glyphs, expected);
    let lines: Vec<_> =
        layout.lines().iter().map(|it| [&it.bytes, &it.scalars, &it.glyphs].map(Clone::clone)).collect();
    assert_eq!(lines, [[0..8, 0..6, 0..5], [10..13, 8..10, 5..7]]);
    assert_eq!(layout.glyphs()[5].id, plain("\u{fffd}").glyphs()[0].id);
}

#[test]
fn pairs_are_kerned() {
    assert!(width_of("AV") < width_of("A") + width_of("V"));
}

#[test]
fn baselines_fall_by_the_line_height() {
    for spacing in [1.0, 1.5] {
        let layout = lay("a\nb\nc", &TextStyle::new().line_spacing(spacing));
        let expected = [0.0, -LINE_HEIGHT * spacing, -2.0 * LINE_HEIGHT * spacing];
        assert_eq!(layout.lines().iter().map(|line| line.baseline).collect::<Vec<_>>(), expected);
        assert_eq!(layout.glyphs().iter().map(|glyph| glyph.position.y).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_line_height_is_the_largest_of_all_faces_used_or_not() {
    let height = |ascent| {
        let font = font_of(&[Variant::new(), Variant::new().set("hhea", 4, ascent)]);
        font.layout("a", &TextStyle::new()).unwrap().line_height()
    };
    assert_eq!(height(4096 - 483), 64.0);
    assert_eq!(height(100), LINE_HEIGHT);
}

#[test]
fn empty_text_has_a_line_and_a_final_break_adds_one() {
    assert_eq!(line_texts("", &plain("")), [""]);
    for end in ["\r", "\n", "\r\n", "\u{85}", "\u{2028}", "\u{2029}"] {
        let text = format!("a{end}{end}b{end}");
        let layout = plain(&text);
        assert_eq!(line_texts(&text, &layout), ["a", "", "b", ""], "{end:?}");
        assert_eq!((layout.glyphs().len(), layout.lines()[3].bytes.start), (2, text.len()));
    }
    assert_eq!(plain("\n\r").lines().len(), 3);
}

#[test]
fn a_tab_is_four_spaces() {
    let layout = plain("\tab\tc");
    assert_eq!(shapes(layout.glyphs()), shapes(plain("    ab    c").glyphs()));
    assert!(layout.glyphs()[6..10].iter().all(|glyph| glyph.bytes == (3..4) && glyph.scalars == (3..4)));
}

#[test]
fn spaces_at_the_end_have_no_width_but_stay_in_the_line() {
    let text = "ab \t \n \t\nab \u{200e} ";
    let layout = plain(text);
    assert_eq!(line_texts(text, &layout), ["ab \t ", " \t", "ab \u{200e} "]);
    let widths: Vec<_> = layout.lines().iter().map(|line| line.width).collect();
    assert_eq!(widths, [width_of("ab"), 0.0, width_of("ab")]);
    assert!(width_of("ab\u{a0}") > width_of("ab"));
}

#[test]
fn lines_align_in_the_width_or_the_longest_line() {
    for (align, share) in [(Align::Start, 0.0), (Align::Center, 0.5), (Align::End, 1.0), (Align::Right, 1.0)]
    {
        let lefts = |style: TextStyle| {
            let layout = lay("— \n———", &style.align(align));
            [0, 1].map(|glyph| layout.glyphs()[glyph].position.x)
        };
        assert_eq!(lefts(TextStyle::new()), [64.0 * share, 0.0]);
        assert_eq!(lefts(TextStyle::new().width(100.0)), [68.0 * share, 4.0 * share]);
    }
}

#[test]
fn nothing_carries_over_between_texts_or_threads() {
    let (text, style) = ("Zoë: مرحبا بكم 12", TextStyle::new().width(90.0));
    let first = lay(text, &style);
    std::thread::scope(|scope| {
        for other in ["\u{202e}שלום\n", &"long ".repeat(1000), ""] {
            let (style, first, other) = (&style, &first, other.to_owned());
            scope.spawn(move || {
                lay(&other, &style.clone().language("ur").size(9.0));
                assert_eq!(&lay(text, style), first);
            });
        }
    });
}
