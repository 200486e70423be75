use sprigg_text::{Align, TextDirection, TextStyle};

use super::{lay, plain, shapes, width_of};

/// Capitals stand for Hebrew letters, so that the cases read the same in any editor.
fn hebrew(text: &str) -> String {
    let letter = |it: char| char::from_u32(0x5d0 + it as u32 - 'A' as u32).unwrap();
    text.chars().map(|it| if it.is_ascii_uppercase() { letter(it) } else { it }).collect()
}

/// The characters of each line from left to right.
fn order(text: &str, style: &TextStyle) -> Vec<String> {
    let (layout, characters) = (lay(&hebrew(text), style), text.chars().collect::<Vec<_>>());
    let lines = layout.lines().iter().map(|line| {
        let glyphs = &layout.glyphs()[line.glyphs.clone()];
        assert!(glyphs.is_sorted_by(|a, b| a.position.x < b.position.x));
        glyphs.iter().flat_map(|glyph| &characters[glyph.scalars.clone()]).collect()
    });
    lines.collect()
}

fn directions(text: &str, direction: TextDirection) -> Vec<bool> {
    lay(&hebrew(text), &TextStyle::new().direction(direction))
        .lines()
        .iter()
        .map(|it| it.right_to_left)
        .collect()
}

#[test]
fn mixed_lines_are_in_visual_order() {
    for (text, direction, expected) in [
        ("car means CAR.", TextDirection::Auto, "car means RAC."),
        ("CAR MEANS car.", TextDirection::Auto, ".car SNAEM RAC"),
        ("CAR MEANS car.", TextDirection::LeftToRight, "SNAEM RAC car."),
        ("car means CAR.", TextDirection::RightToLeft, ".RAC car means"),
        ("one two!", TextDirection::RightToLeft, "!one two"),
        ("a ABC 123 DEG b", TextDirection::Auto, "a GED 123 CBA b"),
        ("AB 1.5 CD", TextDirection::Auto, "DC 1.5 BA"),
        ("AB book(s)", TextDirection::Auto, "book(s) BA"),
        ("a \u{202e}bcd\u{202c} e", TextDirection::Auto, "a dcb e"),
        ("a \u{2067}B c!\u{2069} 1", TextDirection::Auto, "a !c B 1"),
        ("a B!\u{200f} c", TextDirection::Auto, "a !B c"),
    ] {
        assert_eq!(order(text, &TextStyle::new().direction(direction)), [expected], "{text:?}");
    }
}

#[test]
fn isolates_past_the_deepest_level_change_nothing() {
    let text = format!("{}A b{} c", "\u{2068}".repeat(300), "\u{2069}".repeat(300));
    assert_eq!(order(&text, &TextStyle::new()), ["A b c"]);
    assert_eq!(order(&"\u{2068}A!\u{2069}b".repeat(200), &TextStyle::new()), ["!Ab".repeat(200)]);
}

#[test]
fn arabic_digits_run_left_to_right_and_glyphs_say_which_way_they_run() {
    let glyphs: Vec<_> =
        plain("من ١٢").glyphs().iter().map(|it| (it.scalars.start, it.right_to_left)).collect();
    assert_eq!(glyphs, [(3, false), (4, false), (2, true), (1, true), (0, true)]);
}

#[test]
fn each_paragraph_follows_its_first_strong_character() {
    assert_eq!(
        directions("12 A b\nb A\n12\n\u{200f}b\n", TextDirection::Auto),
        [true, false, false, true, false]
    );
    assert_eq!(directions("a\n12\n", TextDirection::RightToLeft), [true; 3]);
    assert_eq!(directions("A", TextDirection::LeftToRight), [false]);
}

#[test]
fn a_line_separator_does_not_end_the_paragraph() {
    for end in ["\r", "\n", "\r\n", "\u{85}", "\u{2029}"] {
        assert_eq!(directions(&format!("A{end}b"), TextDirection::Auto), [true, false], "{end:?}");
    }
    assert_eq!(directions("A\u{2028}b", TextDirection::Auto), [true, true]);
    assert_eq!(order("\u{202e}ab\u{2028}cd\nxy", &TextStyle::new()), ["ba", "dc", "xy"]);
}

#[test]
fn lines_are_broken_in_logical_order_and_then_reordered() {
    let style = TextStyle::new().width(width_of(&hebrew("one ABC DEG")) + 1.0);
    assert_eq!(order("one ABC DEG HIJ two", &style), ["one GED CBA", "JIH two"]);
}

#[test]
fn formatting_controls_draw_nothing() {
    let expected = shapes(plain("ho").glyphs());
    for control in "\u{ad}\u{61c}\u{200b}\u{200c}\u{200d}\u{200e}\u{202a}\u{202c}\u{2060}\u{2066}\u{2069}\u{fe0f}\u{feff}".chars() {
        assert_eq!(shapes(plain(&format!("h{control}o")).glyphs()), expected, "{control:?}");
        assert_eq!(plain(&control.to_string()).glyphs(), [], "{control:?}");
    }
    let sources: Vec<_> = plain("\u{feff}x\u{200e}o").glyphs().iter().map(|it| it.bytes.clone()).collect();
    assert_eq!(sources, [3..4, 7..8]);
}

#[test]
fn given_a_width_right_to_left_lines_align_right_unless_they_overflow() {
    let (text, width) = (hebrew("ABC  "), width_of(&hebrew("ABC")));
    let left = |style: TextStyle| lay(&text, &style).glyphs()[0].position.x;
    assert_eq!(left(TextStyle::new()), 0.0);
    assert_eq!(left(TextStyle::new().width(200.0)), 200.0 - width);
    assert_eq!(left(TextStyle::new().width(200.0).align(Align::End)), 0.0);
    let narrow = lay(&text, &TextStyle::new().width(1.0));
    assert_eq!(narrow.lines().iter().map(|it| (it.left, it.overflow)).collect::<Vec<_>>(), [(0.0, true); 3]);
}
