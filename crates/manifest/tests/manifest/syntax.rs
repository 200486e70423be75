#![cfg(test)]

use std::fmt::Write;

use proptest::prelude::*;
use sprigg_diagnostic::{Report, Text};
use sprigg_manifest::{Document, Index, codes as c};
use sprigg_source::{Limits, codes::LIMIT_EXCEEDED};

use crate::schema::Kind;
use crate::support::{FULL, assert_only, edited, load, seeded, snapshot, tree};

fn read_index(text: &str) -> (Option<Index>, Report) {
    Index::read(&Text::new("index.json", text), &Limits::default())
}

#[test]
#[rustfmt::skip]
fn each_slip_is_refused_once_with_its_fix() {
    let mut shown = String::new();
    // `^` marks where the problem is.
    for (marked, code, words) in [
        ("{\"version\": \"2.0\", ^// why\n\"manifests\": []}", c::JSON_COMMENT, "remove the comment"),
        (r#"^/* é */ {"version": "2.0", "manifests": []}"#, c::JSON_COMMENT, "remove the comment"),
        (r#"{"version": "2.0", "manifests": []^,}"#, c::TRAILING_COMMA, "remove the comma"),
        (r#"{"version": "2.0", "manifests": ["a.json"^, ]}"#, c::TRAILING_COMMA, "before `]`"),
        (r#"{"version": ^'2.0', "manifests": []}"#, c::JSON_SYNTAX, "write `\"2.0\"`"),
        (r#"{"version": ^“2.0”, "manifests": []}"#, c::JSON_SYNTAX, "write `\"2.0\"`"),
        (r#"{^version: "2.0", "manifests": []}"#, c::JSON_SYNTAX, "write `\"version\"`"),
        (r#"{"version": "2.0"^ "manifests": []}"#, c::JSON_SYNTAX, "comma is missing"),
        (r#"{"manifests": ["a.json"^ "version": "2.0"}"#, c::JSON_SYNTAX, "expected `,` or `]`"),
        (r#"{"version": "2.0", "manifests": ["ui^\main.json"]}"#, c::JSON_SYNTAX, "`ui/main.json`"),
        (r#"{"version": "2.0", "manifests": ["^\ud800.json"]}"#, c::JSON_SYNTAX, "half of a UTF-16 pair"),
        ("{\"version\": \"2.0^\t\", \"manifests\": []}", c::JSON_SYNTAX, "raw tab"),
        ("{\"version\":^\u{a0}\"2.0\", \"manifests\": []}", c::JSON_SYNTAX, "U+00A0"),
        (r#"{"version": "2.0", "manifests": ^True}"#, c::JSON_SYNTAX, "write `true`"),
        (r#"{"version": "2.0", "manifests": ^.5}"#, c::JSON_SYNTAX, "write `0.5`"),
        ("{\"version\": ^\"2.0,\n\"manifests\": []}", c::JSON_SYNTAX, "never closed"),
        ("{\"version\": \"2.0\", \"manifests\": []^\n", c::JSON_SYNTAX, "the file ends"),
        (r#"{"version": "2.0", "manifests": []}^}"#, c::JSON_SYNTAX, "the end of the file"),
        ("{\n^<<<<<<< HEAD", c::JSON_SYNTAX, "merge conflict"),
        ("^", c::JSON_SYNTAX, "empty"),
        ("^[]", c::WRONG_TYPE, "expected an object"),
        (r#"{"version": ^"1.0", "files": []}"#, c::UNSUPPORTED_VERSION, "`1.0`"),
        (r#"{"version": ^2.0, "manifests": []}"#, c::WRONG_TYPE, "with the quotes"),
        (r#"^{"version": "2.0"}"#, c::MISSING_KEY, "`manifests`"),
        (r#"{"version": "2.0", "manifests": [^"ui\\a.json"]}"#, c::INVALID_PATH, "try `ui/a.json`"),
        (r#"{"version": "2.0", ^"manifest": []}"#, c::UNKNOWN_KEY, "did you mean `manifests`"),
        (r#"{"version": "2.0", "manifests": [], ^"asset_class": "shader"}"#, c::UNKNOWN_KEY, "only the definitions"),
        (r#"{"version": "2.0", "manifests": [^"a.png"]}"#, c::INVALID_PATH, "`.json`"),
        (r#"{"version": "2.0", "manifests": [^"ui/graphics-manifests.json"]}"#, c::NESTED_INDEX, "remove"),
        (r#"{"version": "2.0", "manifests": 1, ^"manifests": []}"#, c::OVERRIDDEN_KEY, "the last one counts"),
    ] {
        let (_, report) = read_index(&marked.replace('^', ""));
        assert_only(&report, code, words);
        assert_eq!(report.iter().next().unwrap().span().map(|span| span.start), marked.find('^'), "{report}");
        Kind::Index.agree(&marked.replace('^', ""));
        writeln!(shown, "{report}\n").unwrap();
    }
    snapshot("syntax_and_indexes", &shown);
}

#[test]
fn slips_hide_nothing_after_them() {
    let (index, report) = read_index("// c\n{'version': 2.0, \"manifests\": [\"a.JSON\", \"/b.json\",],}");
    let expected = [
        c::JSON_COMMENT,
        c::JSON_SYNTAX,
        c::WRONG_TYPE,
        c::INVALID_PATH,
        c::TRAILING_COMMA,
        c::TRAILING_COMMA,
    ];
    assert_eq!(report.codes(), expected);
    assert_eq!(index.unwrap().manifests, ["a.JSON"]);
}

#[test]
fn a_repeated_key_is_an_error_only_in_a_listed_definition() {
    let text = FULL.replace("\"rows\": 3,", "\"rows\": 1,\n\"r\\u006fws\": 3,");
    let (_, report) = load(&tree(&*text));
    assert_only(&report, c::REPEATED_KEY, "`rows`");
    let problem = report.iter().next().unwrap();
    assert_eq!(problem.line(), Some(problem.notes()[0].position().line + 1));
    assert_only(&Document::read(&Text::new("a", text), &Limits::default()).1, c::OVERRIDDEN_KEY, "`rows`");

    let twice = edited(&["sprites.twin=0"]).replace("\"twin\"", "\"hero\"");
    assert_eq!(load(&tree(twice)).1.codes(), [c::REPEATED_KEY, c::WRONG_TYPE]);
}

#[test]
fn nesting_values_and_problems_are_bounded() {
    let mut limits = Limits::default();
    let read = |text: &str, limits: &Limits| Index::read(&Text::new("a", text), limits).1;
    assert_only(&read(&"[".repeat(100_000), &limits), LIMIT_EXCEEDED, "`nesting_depth` limit of 64");
    limits.nesting_depth = u64::MAX;
    assert_only(&read(&"{\"a\":".repeat(100_000), &limits), LIMIT_EXCEEDED, "`nesting_depth` limit of 256");

    let numbers = format!("{{\"version\": \"2.0\", \"manifests\": [{}0]}}", "0,".repeat(4999));
    let report = read(&numbers, &limits);
    assert_eq!(report.len(), 1001);
    assert!(report.iter().last().unwrap().message().starts_with("5000 problems"));
    limits.document_values = 10;
    assert_only(&read(&numbers, &limits), LIMIT_EXCEEDED, "`document_values`");
}

fn is_refused_as_json(report: &Report) -> bool {
    report.codes().iter().any(|code| [c::JSON_SYNTAX, c::JSON_COMMENT, c::TRAILING_COMMA].contains(code))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn damaged_text_is_json_exactly_when_serde_json_says_so(
        at in 0..FULL.len(),
        removed in 0..3_usize,
        inserted in r#"[\[\]{}",:\\/'0.\-+eu é“\t]{0,2}"#,
    ) {
        let (start, end) = (FULL.floor_char_boundary(at), FULL.ceil_char_boundary(at + removed));
        let text = format!("{}{inserted}{}", &FULL[..start], &FULL[end..]);
        let (_, report) = load(&tree(&*text));
        let theirs = serde_json::from_str::<serde_json::Value>(&text);
        prop_assert_eq!(is_refused_as_json(&report), theirs.is_err(), "{:?}\n{}", theirs.err(), report);
    }

    #[test]
    fn strings_decode_as_serde_json_does(raw in r#"(é|a|\\[bfnrt/"\\x]|\\u(00e9|d83c|df31|\+123|12)){1,4}"#) {
        let (index, _) = read_index(&format!(r#"{{"version": "2.0", "manifests": [], "$schema": "{raw}"}}"#));
        prop_assert_eq!(index.unwrap().schema, serde_json::from_str(&format!("\"{raw}\"")).ok());
    }
}
