//! Decoding, positions and rendering, through the public API.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_diagnostic::{Diagnostic, Position, Report, Text, codes::INVALID_ENCODING};

sprigg_diagnostic::codes! {
    /// Wrong.
    WRONG = Error "wrong";
    /// Odd.
    ODD = Warning "odd";
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for ending in ["\n", "\r\n", "\r"] {
        let plain = text.replace('\n', ending);
        let marked = format!("\u{FEFF}{plain}");
        all.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        all.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        all.extend([plain.into_bytes(), marked.into_bytes()]);
    }
    all
}

#[test]
fn every_way_of_saving_gives_the_same_text() {
    for original in ["", "1", "{\n\n\"Börg 🌱\": 1\n}\n", "名前 = hero\n"] {
        for bytes in encodings(original) {
            assert_eq!(Text::decode("a", &bytes).unwrap().as_str(), original, "{bytes:?}");
        }
    }
}

#[test]
fn undecodable_bytes_are_located() {
    let cases: [(&[u8], _); 3] =
        [(b"{\r\n \"B\xF6rg\"", (2, 4)), (b"\xFF\xFEa\0\n\0\x00\xD8b\0", (2, 1)), (b"\xFF\xFEa\0b", (1, 2))];
    for (bytes, (line, column)) in cases {
        let problem = Text::decode("a", bytes).unwrap_err();
        assert_eq!(
            (problem.code(), problem.line(), problem.column()),
            (INVALID_ENCODING, Some(line), Some(column))
        );
    }
}

#[test]
fn a_report_reads_like_rustc() {
    let (first, second) = (Text::new("a.json", "{\"hero\": 1}"), Text::new("b.json", "{\n\t\"hero\": 2\n}"));
    let mut report = Report::from(
        Diagnostic::new(WRONG, "`hero` is defined twice")
            .at(&second, 3..9)
            .with_label("again here")
            .with_path("$.hero")
            .with_note(&first, 1..7, "first defined here")
            .with_advice("rename one"),
    );
    report.push(Diagnostic::new(ODD, "nothing lists this").in_file("c.json").with_advice("list it"));
    let expected = r#"error[wrong]: `hero` is defined twice
 --> b.json:2:2
  |
2 |     "hero": 2
  |     ^^^^^^ again here
  |
  = at: $.hero
  = help: rename one
note: first defined here
 --> a.json:1:2
  |
1 | {"hero": 1}
  |  ^^^^^^

warning[odd]: nothing lists this
--> c.json
 = help: list it

1 error and 1 warning"#;
    assert_eq!(report.to_string(), expected, "\n{report}");
    assert_eq!(format!("{report:?}"), expected);
    assert!(report.styled().to_string().contains("\x1b["));
    assert_eq!(report.codes(), ALL);
}

#[test]
fn a_minified_line_gives_a_short_excerpt_and_the_true_column() {
    let text = Text::new("a", format!("{0}HERE{0}", "é".repeat(1 << 19)));
    for length in [4, 1 << 20] {
        let shown = Diagnostic::new(WRONG, "m").at(&text, 1 << 20..(1 << 20) + length).to_string();
        assert!(shown.contains("a:1:524289") && shown.contains("éHEREé") && shown.len() < 500, "{shown}");
    }
}

#[test]
fn a_diagnostic_is_one_pointer() {
    assert_eq!(size_of::<Result<(), Diagnostic>>(), size_of::<usize>());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn positions_equal_a_plain_count(content in "[aé🌱\n]{0,900}", offset in 0..2000_usize) {
        let ahead = &content[..content.floor_char_boundary(offset)];
        let column = ahead.rsplit('\n').next().unwrap().chars().count() + 1;
        let expected = Position { line: ahead.matches('\n').count() + 1, column };
        prop_assert_eq!(Text::new("a", content).position(offset), expected);
    }

    #[test]
    fn any_text_and_span_render_without_control_characters(
        content in "[a 名\u{301}\u{200d}🌱\n\r\t\x00\x1b\u{9b}\u{202e}]{0,200}",
        start in 0..300_usize,
        end in 0..300_usize,
    ) {
        let text = Text::new(&*content, &*content);
        let shown = Diagnostic::new(WRONG, &*content)
            .at(&text, start..end)
            .with_label(&*content)
            .with_path(&*content)
            .with_note(&text, end..usize::MAX, &*content)
            .with_advice(&*content)
            .to_string();
        let is_raw = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        prop_assert!(!shown.contains(is_raw));
    }
}
