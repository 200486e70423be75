//! Durations, tags, slices, marks and user data.

use sprigg_grid::Pivot;
use sprigg_import::{SheetOptions, codes};
use sprigg_pixels::Color;
use sprigg_sheet::{CanvasPoint, CanvasRect, FrameIndex, Property, Sheet};
use sprigg_source::Limits;

use crate::writer::{DOT, Fields, HIDDEN, Header, LAYER, chunk, note, on, palette, slice, tags};
use crate::{knight, read, read_with};

fn steps(sheet: &Sheet, clip: &str) -> Vec<u32> {
    sheet.clip(clip).unwrap().timeline().steps().map(|step| step.frame.0).collect()
}

fn marks(sheet: &Sheet) -> Vec<String> {
    sheet.frames().iter().map(|frame| frame.marks.join("+")).collect()
}

#[test]
fn a_frame_with_no_duration_takes_the_headers_speed_and_then_the_default() {
    let with = |milliseconds, speed| {
        let imported = read(&Header { speed, milliseconds, ..DOT }.file(&[&[]])).unwrap();
        (imported.sheet.frames()[0].duration.unwrap().as_millis(), imported.warnings.len())
    };
    assert_eq!([with(30, 70), with(30, 0), with(0, 70), with(0, 0)], [(30, 0), (30, 0), (70, 0), (100, 1)]);
}

#[test]
fn tags_have_directions_repeats_and_their_own_user_data() {
    let all = tags(&[("a", [0, 2], 0, 0), ("b", [0, 2], 1, 1), ("c", [0, 2], 2, 3), ("d", [0, 2], 3, 0)]);
    let chunks = [all, note("first"), chunk(0x2020).longs(&[2]).bytes(&[9, 8, 7, 6])];
    let sheet = read(&DOT.file(&[&chunks, &[], &[]])).unwrap().sheet;
    let cycles = ["a", "b", "c", "d"].map(|name| steps(&sheet, name));
    assert_eq!(cycles, [&[0, 1, 2][..], &[2, 1, 0], &[0, 1, 2, 1], &[2, 1, 0, 1]]);
    let found = ["a", "b", "c"].map(|name| sheet.clip(name).unwrap().tag().unwrap());
    assert_eq!(found.map(|tag| tag.repeat.map(u32::from)), [None, Some(1), Some(3)]);
    assert_eq!(found.map(|tag| tag.data.text.as_deref()), [Some("first"), None, None]);
    assert_eq!(
        found.map(|tag| tag.data.color.unwrap()),
        [[1, 2, 3, 255], [9, 8, 7, 6], [1, 2, 3, 255]].map(Color::from)
    );
}

#[test]
fn slices_have_keys_centers_pivots_and_user_data() {
    let keys: [&[i32]; 2] = [&[1, -1, 2, 3, 4, 1, 1, 1, 2, 5, -6], &[2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]];
    let sheet = read(&DOT.file(&[&[slice("panel", 3, &keys), note("wood")], &[], &[]])).unwrap().sheet;
    let panel = sheet.slice("panel").unwrap();
    let [None, Some(key), None] = [0, 1, 2].map(|frame| panel.key_at(FrameIndex(frame))) else {
        panic!("{panel:?}")
    };
    assert_eq!((key.bounds, key.center), (CanvasRect::new(-1, 2, 3, 4), Some(CanvasRect::new(1, 1, 1, 2))));
    assert_eq!((key.pivot, panel.data().text.as_deref()), (Some(CanvasPoint::new(5, -6)), Some("wood")));
}

#[test]
fn what_aseprite_puts_up_with_is_mended_with_a_warning() {
    let chunks = [
        tags(&[("long", [1, 9], 0, 0), ("gone", [5, 9], 0, 0), ("", [0, 0], 0, 0), ("back", [1, 0], 7, 0)]),
        slice("", 0, &[&[0, 0, 0, 1, 1], &[9, 0, 0, 2, 2]]),
        slice("keyless", 0, &[]),
        on(3).dot(Color::WHITE),
    ];
    let imported = read(&DOT.file(&[&chunks, &[]])).unwrap();
    assert_eq!(imported.warnings.codes(), [codes::ODD_ASEPRITE; 9]);
    let sheet = imported.sheet;
    assert_eq!(["long", "tag-2", "back"].map(|name| steps(&sheet, name)), [&[1][..], &[0], &[0, 1]]);
    assert_eq!((sheet.clips().len(), sheet.slices().len()), (3, 1));
    assert_eq!(sheet.slice("slice-0").unwrap().keys().len(), 1);
}

#[test]
fn cel_text_marks_a_frame_even_from_a_hidden_layer_but_not_an_excluded_one() {
    let dot = |layer| on(layer).dot(Color::WHITE);
    let file = DOT.file(&[
        &[
            LAYER.named("art"),
            note("a layer's"),
            HIDDEN.named("events"),
            dot(0),
            note(" step "),
            dot(1),
            note("dust"),
        ],
        &[dot(0), note("step"), dot(1), note("step")],
        &[dot(0), note(" ")],
    ]);
    assert_eq!(marks(&read(&file).unwrap().sheet), ["step+dust", "step", ""]);
    let mut options = SheetOptions::default();
    options.exclude_layers.push("events".into());
    assert_eq!(marks(&read_with(&file, &options, &Limits::default()).unwrap().sheet), ["step", "step", ""]);
}

#[test]
fn a_run_of_linked_cels_is_marked_once_and_again_where_a_tag_starts() {
    let first = [tags(&[("run", [5, 5], 0, 0)]), LAYER.named("a"), on(0).dot(Color::WHITE), note("step")];
    let link = &[on(0).link(0)];
    let sheet = read(&DOT.file(&[&first, link, &[], link, link, link])).unwrap().sheet;
    assert_eq!(marks(&sheet), ["step", "", "", "step", "", "step"]);
}

fn properties(maps: i32) -> Fields {
    chunk(0x2020).longs(&[5]).text("kept").longs(&[0, maps])
}

#[test]
fn properties_keep_their_types() {
    let map = |entries: &[(&str, Property)]| {
        Property::Map(entries.iter().map(|(key, value)| ((*key).into(), value.clone())).collect())
    };
    let (value, int) = (chunk, Property::Integer);
    let cases = [
        (value(1).bytes(&[1]), Property::Bool(true)),
        (value(2).bytes(&[255]), int(-1)),
        (value(3).bytes(&[255]), int(255)),
        (value(4).words(&[-1]), int(-1)),
        (value(5).words(&[-1]), int(65535)),
        (value(6).longs(&[-1]), int(-1)),
        (value(7).longs(&[-1]), int(u32::MAX.into())),
        (value(8).longs(&[-1, -1]), int(-1)),
        (value(9).longs(&[-1, -1]), int(u64::MAX.into())),
        (value(10).longs(&[-0x1_8000]), Property::Float(-1.5)),
        (value(11).bytes(&0.25_f32.to_le_bytes()), Property::Float(0.25)),
        (value(12).bytes(&0.1_f64.to_le_bytes()), Property::Float(0.1)),
        (value(13).text("é"), Property::String("é".into())),
        (value(14).longs(&[1, -2]), map(&[("x", int(1)), ("y", int(-2))])),
        (value(15).longs(&[1, 2]), map(&[("width", int(1)), ("height", int(2))])),
        (
            value(16).longs(&[1, 2, 3, 4]),
            map(&[("x", int(1)), ("y", int(2)), ("width", int(3)), ("height", int(4))]),
        ),
        (value(17).longs(&[2]).words(&[3]).bytes(&[7, 8]), Property::List(vec![int(7), int(8)])),
        (
            value(17).longs(&[2]).words(&[0, 4, 7, 1]).bytes(&[0]),
            Property::List(vec![int(7), Property::Bool(false)]),
        ),
        (value(18).longs(&[1]).text("hp").words(&[4, 3]), map(&[("hp", int(3))])),
        (
            value(19).bytes(&(0..16).collect::<Vec<_>>()),
            Property::String("00010203-0405-0607-0809-0a0b0c0d0e0f".into()),
        ),
    ];
    for (fields, expected) in cases {
        let extension = chunk(0x2008).longs(&[1]).zeros(8).longs(&[7]).bytes(&[2]).zeros(7).text("some/tool");
        let data = properties(2)
            .longs(&[0, 1])
            .text("own")
            .bytes(&fields.0)
            .longs(&[7, 1])
            .text("its")
            .bytes(&fields.0);
        let sheet = read(&DOT.file(&[&[extension, palette(0, &[Color::WHITE]), data]])).unwrap().sheet;
        let all = map(&[("own", expected.clone()), ("some/tool", map(&[("its", expected)]))]);
        assert_eq!(Property::Map(sheet.data().properties.clone()), all);
    }
}

#[test]
fn properties_that_cannot_be_read_cost_only_themselves() {
    let start = || properties(1).longs(&[0, 2]).text("fine").words(&[4, 1]).text("odd");
    let deep = (0..100_000).fold(start().words(&[17]), |fields, _| fields.longs(&[1]).words(&[17]));
    let many = start().words(&[17]).longs(&[1 << 19]).words(&[1]).zeros(1 << 19);
    for (data, cause) in [(start().words(&[99]), "type 99"), (deep, "nested"), (many, "has over")] {
        let imported = read(&DOT.file(&[&[data]])).unwrap();
        assert!(imported.warnings.to_string().contains(cause), "{}", imported.warnings);
        assert_eq!(imported.sheet.data().text.as_deref(), Some("kept"));
        assert!(imported.sheet.data().properties.keys().eq(["fine"]));
    }
}

#[test]
fn the_knight_has_its_clips_footsteps_and_hit_boxes() {
    let imported = read(&knight()).unwrap();
    assert!(imported.warnings.is_empty(), "{}", imported.warnings);
    let sheet = imported.sheet;
    assert!(sheet.clips().iter().map(|clip| (clip.name(), clip.tag().unwrap().repeat.is_some())).eq([
        ("idle", false),
        ("walk", false),
        ("attack", true)
    ]));
    let frames_where = |test: &dyn Fn(u32) -> bool| (0..15).filter(|&frame| test(frame)).collect::<Vec<_>>();
    assert_eq!(frames_where(&|frame| marks(&sheet)[frame as usize] == "footstep"), [4, 7]);
    assert_eq!(
        frames_where(&|frame| sheet.slice("blade").unwrap().key_at(FrameIndex(frame)).is_some()),
        [12, 13]
    );
    assert!(sheet.frames().iter().all(|frame| frame.pivot == Pivot::new(17.0 / 40.0, 30.0 / 32.0)));
    assert_eq!(asefile::AsepriteFile::read(&knight()[..]).unwrap().num_frames(), 15);
}
