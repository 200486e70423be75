use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_import::{PixelRecord, read_platform, read_record};
use sprigg_pixels::{DrawingError, DrawingFrame, DrawingLayer, Ink, LayerAt};
use sprigg_source::Limits;

use crate::platforms::example;
use crate::{ID, colors, import, read};

/// An object of the fields given, and a few unknown ones.
fn annotated(object: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    let values = select(vec![json!(null), json!(-1.5), json!("a \"},\\"), json!([[], {"w": 1}]), json!({})]);
    (object, vec((select(vec!["a", "id", "m\n", "zé"]), values), 0..3)).prop_map(|(mut object, unknown)| {
        for (key, value) in unknown {
            object.as_object_mut().unwrap().entry(key).or_insert(value);
        }
        object
    })
}

fn record() -> impl Strategy<Value = Value> {
    let data = (1..5_usize, 1..5_usize).prop_flat_map(|(width, height)| {
        let pixel = prop_oneof![Just(None), (0..3_u32).prop_map(Some), any::<u32>().prop_map(Some)];
        let layer = (vec(pixel, width * height), any::<bool>());
        let layer =
            annotated(layer.prop_map(|(pixels, visible)| json!({"pixels": pixels, "visible": visible})));
        let frame = annotated(vec(layer, 1..4).prop_map(|layers| json!({"layers": layers})));
        let mode = select(vec![None, Some(json!(null)), Some(json!("High-res")), Some(json!("\"\u{1b}"))]);
        annotated((vec(frame, 1..4), mode).prop_map(move |(frames, mode)| {
            let mut data = json!({"w": width, "h": height, "frames": frames});
            data.as_object_mut().unwrap().extend(mode.map(|mode| ("mode".into(), mode)));
            data
        }))
    });
    prop_oneof![data.clone(), annotated(data.prop_map(|data| json!({"id": ID, "data": data})))]
}

fn edit(record: &mut PixelRecord, [kind, a, b, c]: [usize; 4]) -> Result<(), DrawingError> {
    let (at, size) = (LayerAt::new(a, b), record.drawing().size());
    let drawing = record.drawing_mut();
    match kind {
        0 => drawing.set_pixel(at, PixelPoint::new(c as u32, b as u32), (c > 0).then_some(Ink(a as u32))),
        1 => drawing.set_visible(at, c > 1),
        2 => drawing.resize(PixelSize::new(a as u32 * 2, b as u32 + 1)),
        3 => drawing.insert_frame(a, DrawingFrame::blank(size)),
        4 => drawing.remove_frame(a).map(drop),
        5 => drawing.move_frame(a, b),
        6 => drawing.duplicate_frame(a),
        7 => drawing.insert_layer(at, DrawingLayer::blank(size)),
        8 => drawing.remove_layer(at).map(drop),
        9 => drawing.move_layer(at, c),
        10 => drawing.duplicate_layer(at),
        _ => {
            record.set_mode((a > 1).then_some("Multicolour"));
            Ok(())
        }
    }
}

/// Source-over as the W3C's compositing specification gives it, dividing by alpha at each step.
fn reference(stack: impl Iterator<Item = [u8; 4]>) -> [f64; 4] {
    stack.fold([0.0; 4], |below, top| {
        let (above, behind) = (f64::from(top[3]) / 255.0, below[3] / 255.0);
        let alpha = above + behind * (1.0 - above);
        let mix = |at: usize| (f64::from(top[at]) * above + below[at] * behind * (1.0 - above)) / alpha;
        if alpha == 0.0 { [0.0; 4] } else { [mix(0), mix(1), mix(2), alpha * 255.0] }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_record_survives_a_round_trip(json in record()) {
        let record = read(&json.to_string()).unwrap();
        let written = record.to_json();
        prop_assert_eq!(serde_json::from_str::<Value>(&written).unwrap(), json);
        let again = read(&written).unwrap();
        prop_assert_eq!(again.to_json(), written);
        prop_assert_eq!(again, record);
    }

    #[test]
    fn an_edited_record_survives_a_round_trip(
        json in record(),
        edits in vec([0..12_usize, 0..4, 0..4, 0..4], 0..16),
    ) {
        let mut record = read(&json.to_string()).unwrap();
        for step in edits {
            let before = record.clone();
            if edit(&mut record, step).is_err() {
                prop_assert_eq!(&record, &before);
            }
        }
        prop_assert_eq!(read(&record.to_json()).unwrap(), record);
    }

    #[test]
    fn compositing_rounds_the_exact_result(
        stack in vec((any::<[u8; 3]>(), prop_oneof![0..3_u8, any::<u8>(), Just(255)], any::<bool>()), 1..12),
    ) {
        let stack: Vec<_> = stack.into_iter().map(|([r, g, b], a, visible)| ([r, g, b, a], visible)).collect();
        let layers: Vec<_> = stack
            .iter()
            .map(|&(color, visible)| json!({"pixels": [u32::from_be_bytes(color)], "visible": visible}))
            .collect();
        let file = json!({"w": 1, "h": 1, "frames": [{"layers": layers}]}).to_string();
        let found = <[u8; 4]>::from(colors(file, |_| ())[0]);
        let exact = reference(stack.iter().filter(|layer| layer.1).map(|layer| layer.0));
        let is_rounded = found.iter().zip(exact).all(|(&found, exact)| (f64::from(found) - exact).abs() < 0.501);
        prop_assert!(is_rounded, "{:?} against {:?}", found, exact);
    }

    #[test]
    fn damage_is_explained_or_harmless(
        json in record(),
        damage in vec((any::<Index>(), 0..3_usize, select(b"0123456789 -.e\"\\,:[]{}\0\xff".to_vec())), 1..3),
    ) {
        let damaged = |text: &str| {
            let mut bytes = text.as_bytes().to_vec();
            for &(at, removed, byte) in &damage {
                let at = at.index(bytes.len() - 2);
                bytes.splice(at..at + removed, [byte]);
            }
            bytes
        };
        let (bytes, limits) = (damaged(&json.to_string()), Limits::default());
        let record = read_record("a.json", &bytes, &limits);
        if let Ok(record) = &record {
            prop_assert_eq!(&read(&record.to_json()).unwrap(), record);
        }
        let pack = read_platform("pack.json", &damaged(example(1)), &limits);
        for report in [record.err(), pack.err(), import(bytes, |_| ()).err()].into_iter().flatten() {
            prop_assert!(report.has_errors() && report.to_string().contains(".json"), "{}", report);
        }
    }
}
