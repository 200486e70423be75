use sprigg_grid::PixelSize;
use sprigg_import::{PixelRecord, RecordId};
use sprigg_pixels::{Drawing, Ink, LayerAt};

use crate::{ID, data, read};

const ANNOTATED: &str = r#"{
  "meta": {"z":1,  "a":[1E+2, -0.0]},
  "id": "0123456789abcdef0123456789ABCDEF",
  "data": {
    "w": 2,
    "big": 123456789012345678901234567890,
    "h": 2,
    "mode": null,
    "frames": [
      {
        "layers": [
          {
            "n\u0061me": "sky ] \" \ud800",
            "pixels": [
              null, 0,
              4294967295, 1
            ],
            "visible": false,
            "z": 1,
            "a": 1e999,
            "z": 2
          }
        ],
        "hold": 0.10
      }
    ]
  },
  "w": true
}
"#;

#[test]
fn unknown_fields_keep_their_place_and_text() {
    let record = read(ANNOTATED).unwrap();
    assert_eq!(record.to_json(), ANNOTATED);
    assert_eq!(record.id().unwrap().as_str(), ID);
    let layer = &record.drawing().frames()[0].layers[0];
    assert_eq!(layer.pixels, [None, Some(Ink(0)), Some(Ink(u32::MAX)), Some(Ink(1))]);
    assert_eq!([layer.extra.get("z"), layer.extra.get("pixels")], [Some("2"), None]);
}

#[test]
fn unknown_fields_follow_their_frame_and_layer() {
    let layer = |name| format!(r#"{{"name":{name},"pixels":[0],"visible":true}}"#);
    let frames =
        format!(r#"{{"hold":1,"layers":[{}]}},{{"hold":2,"layers":[{},{}]}}"#, layer(3), layer(4), layer(5));
    let mut record = read(&format!(r#"{{"w":1,"h":1,"frames":[{frames}]}}"#)).unwrap();
    let drawing = record.drawing_mut();
    drawing.move_frame(1, 0).unwrap();
    drawing.move_layer(LayerAt::new(0, 0), 1).unwrap();
    drawing.duplicate_layer(LayerAt::new(0, 0)).unwrap();
    drawing.remove_frame(1).unwrap();
    drawing.resize(PixelSize::new(2, 2)).unwrap();
    let again = read(&record.to_json()).unwrap();
    let [frame] = again.drawing().frames() else { panic!("one frame should be left") };
    assert_eq!(frame.extra.get("hold"), Some("2"));
    assert!(frame.layers.iter().map(|layer| layer.extra.get("name").unwrap()).eq(["5", "5", "4"]));
}

#[test]
fn a_mode_stays_missing_null_or_as_written() {
    let null = data(1, 1, "null", &["0"]);
    assert!(read(&null).unwrap().to_json().contains(r#""mode": null"#));
    assert!(!read(&null.replace(r#""mode":null,"#, "")).unwrap().to_json().contains("mode"));
    assert!(
        read(&data(1, 1, r#""multiColor""#, &["0"])).unwrap().to_json().contains(r#""mode": "multiColor""#)
    );
}

#[test]
fn whole_numbers_may_be_spelt_as_floats() {
    assert_eq!(
        read(&data(2, 1, "null", &["1.0, 4.294967295e9"])),
        Ok(read(&data(2, 1, "null", &["1, 4294967295"])).unwrap())
    );
}

#[test]
fn a_deep_unknown_field_takes_no_stack() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    let file = data(1, 1, &format!(r#"null,"deep":{deep}"#), &["0"]);
    assert!(read(&file).unwrap().to_json().contains(&deep));
}

#[test]
fn a_new_record_gains_its_wrapper_with_an_id() {
    let mut record = PixelRecord::new(Drawing::new(PixelSize::new(1, 1)).unwrap());
    assert!(record.to_json().starts_with("{\n  \"w\": 1,"));
    record.set_id(RecordId::new(ID).unwrap());
    assert!(record.to_json().starts_with(&format!("{{\n  \"id\": \"{ID}\",\n  \"data\": {{")));
}
