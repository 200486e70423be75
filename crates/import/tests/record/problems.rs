use sprigg_import::{codes, read_record};
use sprigg_source::Limits;

use crate::{ID, data, import, read, summary};

#[test]
fn the_abridged_example_is_refused_for_its_length() {
    let file =
        format!(r#"{{"id":"{ID}","data":{}}}"#, data(24, 21, r#""High-res""#, &["null, null, 1, 1, null"]));
    for report in [read(&file).unwrap_err(), import(file, |_| ()).unwrap_err()] {
        assert_eq!(summary(&report), ["$.data.frames[0].layers[0].pixels wrong-pixel-count"]);
        assert_eq!(
            report.iter().next().unwrap().message(),
            "frame 0, layer 0 has 5 pixels, but 24 x 21 needs 504"
        );
    }
}

#[test]
fn every_problem_is_placed_in_one_pass() {
    let file = r#" {"id": "é", "data": {
"w": 2, "h": 1, "mode": 7, "h": 1,
"frames": [
{"layers": []},
{"layers": [{"pixels": [-1, 4294967296, 0.5], "visible": 1}, {"pixels": ["1", [1]]}]},
3]}}"#;
    let report = read(file).unwrap_err();
    let found: Vec<_> =
        report.iter().map(|it| (it.line().unwrap(), it.column().unwrap(), it.path().unwrap())).collect();
    let expected = [
        (1, 9, "$.id"),
        (2, 25, "$.data.mode"),
        (2, 28, "$.data.h"),
        (4, 12, "$.data.frames[0].layers"),
        (5, 24, "$.data.frames[1].layers[0].pixels"),
        (5, 25, "$.data.frames[1].layers[0].pixels[0]"),
        (5, 29, "$.data.frames[1].layers[0].pixels[1]"),
        (5, 41, "$.data.frames[1].layers[0].pixels[2]"),
        (5, 58, "$.data.frames[1].layers[0].visible"),
        (5, 62, "$.data.frames[1].layers[1]"),
        (5, 74, "$.data.frames[1].layers[1].pixels[0]"),
        (5, 79, "$.data.frames[1].layers[1].pixels[1]"),
        (6, 1, "$.data.frames[2]"),
    ];
    assert_eq!(found, expected, "{report}");
}

#[test]
fn sides_are_from_1_to_256() {
    assert!(read(&data(256, 1, "null", &[&["0"; 256].join(",")])).is_ok());
    let report = read(&data(257, 0, "null", &["0"])).unwrap_err();
    assert_eq!(summary(&report), ["$.w malformed-json", "$.h malformed-json"]);
}

#[test]
fn a_slot_out_of_range_loads_and_fails_when_drawn() {
    let file = data(2, 2, r#""High-res""#, &["0,0,0,0", "0,1,\n2,1"]);
    assert!(read(&file).is_ok());
    let report = import(file, |_| ()).unwrap_err();
    assert_eq!(summary(&report), ["$.frames[0].layers[1].pixels[2] unknown-slot"]);
    let problem = report.iter().next().unwrap();
    assert_eq!(problem.message(), "pixel (0, 1) of frame 0, layer 1 is on slot 2, but the last slot is 1");
    assert_eq!(
        (problem.file(), problem.line(), problem.column()),
        (Some("graphics/a.json"), Some(2), Some(1))
    );
}

#[test]
fn a_mistyped_mode_gets_a_suggestion() {
    let report = import(data(1, 1, r#""Hihg-res""#, &["0"]), |_| ()).unwrap_err();
    assert_eq!(summary(&report), ["$.mode unknown-mode"]);
    assert_eq!(report.iter().next().unwrap().advice(), Some("did you mean `High-res`?"));
}

#[test]
fn a_meta_record_is_not_a_drawing() {
    let report = read(&format!(r#"{{"id":"{ID}","name":"Ship"}}"#)).unwrap_err();
    assert_eq!(report.iter().next().unwrap().message(), "`data` is missing");
}

#[test]
fn every_truncation_is_one_syntax_error() {
    let file = data(2, 1, r#""High-res""#, &["0, null"]);
    for end in 0..file.len() {
        assert_eq!(read(&file[..end]).unwrap_err().codes(), [codes::MALFORMED_JSON]);
    }
}

#[test]
fn limits_stop_the_reading() {
    let refuse = |file: &str, set: fn(&mut Limits)| {
        let mut limits = Limits::default();
        set(&mut limits);
        read_record("a.json", file.as_bytes(), &limits).unwrap_err()
    };
    let sets: [fn(&mut Limits); 4] = [
        |it| it.sheet_pixels = 3,
        |it| it.sheet_frames = 0,
        |it| it.document_values = 5,
        |it| it.file_bytes = 9,
    ];
    for set in sets {
        assert_eq!(
            refuse(&data(2, 1, "null", &["0,0", "0,0"]), set).codes(),
            [sprigg_source::codes::LIMIT_EXCEEDED]
        );
    }
    assert_eq!(
        refuse(&data(99, 1, "null", &[&["-1"; 99].join(",")]), |it| it.problems_per_file = 5).len(),
        5
    );
}
