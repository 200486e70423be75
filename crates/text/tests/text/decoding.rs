use proptest::prelude::*;
use sprigg_text::decode;

/// Each scalar with its offset and length. A substitute shows as `?`.
fn records(bytes: &[u8]) -> Vec<(char, usize, usize)> {
    let scalars = decode(bytes).inspect(|it| assert!(!it.substituted || it.value == '\u{fffd}'));
    scalars.map(|it| (if it.substituted { '?' } else { it.value }, it.offset, it.length)).collect()
}

#[test]
fn scalars_keep_their_places() {
    assert_eq!(records("aé€😀".as_bytes()), [('a', 0, 1), ('é', 1, 2), ('€', 3, 3), ('😀', 6, 4)]);
    assert_eq!(records(b""), []);
}

#[test]
fn each_maximal_subpart_is_one_substitute() {
    assert_eq!(records(b"\xE1\x80\x41"), [('?', 0, 2), ('A', 2, 1)]);
    assert_eq!(records(b"\xED\xA0\x80"), [('?', 0, 1), ('?', 1, 1), ('?', 2, 1)]);
    assert_eq!(records(b"\xC0\xAF"), [('?', 0, 1), ('?', 1, 1)]);
    assert_eq!(records(b"\xF4\x90\x80"), [('?', 0, 1), ('?', 1, 1), ('?', 2, 1)]);
    assert_eq!(records(b"a\xF0\x9F\x98"), [('a', 0, 1), ('?', 1, 3)]);
}

#[test]
fn unusual_scalars_pass_through_unchanged() {
    let text = "\0\u{feff}\u{fffd}\u{ffff}e\u{301}";
    assert_eq!(records(text.as_bytes()).iter().map(|record| record.0).collect::<String>(), text);
}

#[test]
fn nothing_is_remembered_between_calls() {
    assert_eq!(records(b"\xC3"), [('?', 0, 1)]);
    assert_eq!(records(b"\xA9"), [('?', 0, 1)]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn records_tile_the_input_and_match_lossy_decoding(bytes: Vec<u8>) {
        prop_assert_eq!(decode(&bytes).map(|it| it.value).collect::<String>(), String::from_utf8_lossy(&bytes));
        let end = decode(&bytes).try_fold(0, |at, it| (it.offset == at).then_some(at + it.length));
        prop_assert_eq!(end, Some(bytes.len()));
    }
}
