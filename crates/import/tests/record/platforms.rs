use sprigg_diagnostic::Report;
use sprigg_grid::PixelSize;
use sprigg_import::read_platform;
use sprigg_pixels::{Color, Ink, PixelAspect, Platform, PlatformError};
use sprigg_source::Limits;

use crate::{colors, data, read, summary};

const MANUAL: &str = include_str!("../../../../docs/formats/pixel-records.md");

/// The manual's examples: a record, then a pack.
pub(crate) fn example(index: usize) -> &'static str {
    MANUAL.split("```json").nth(index + 1).unwrap().split("```").next().unwrap()
}

fn pack(json: &str) -> Result<Platform, Report> {
    read_platform("pack.json", json.as_bytes(), &Limits::default())
}

#[test]
fn palettes_have_their_published_values() {
    let expected = [
        (
            "c64",
            "000000 FFFFFF 813338 75CEC8 8E3C97 56AC4D 2E2C9B EDF171",
            "8E5029 553800 C46C71 4A4A4A 7B7B7B A9FF9F 706DEB B2B2B2",
        ),
        (
            "c64-pepto",
            "000000 FFFFFF 68372B 70A4B2 6F3D86 588D43 352879 B8C76F",
            "6F4F25 433900 9A6759 444444 6C6C6C 9AD284 6C5EB5 959595",
        ),
        (
            "zx-spectrum",
            "000000 0000D7 D70000 D700D7 00D700 00D7D7 D7D700 D7D7D7",
            "000000 0000FF FF0000 FF00FF 00FF00 00FFFF FFFF00 FFFFFF",
        ),
        ("game-boy", "9BBC0F 8BAC0F", "306230 0F380F"),
        ("game-boy-gray", "FFFFFF AAAAAA", "555555 000000"),
        (
            "pico-8",
            "000000 1D2B53 7E2553 008751 AB5236 5F574F C2C3C7 FFF1E8",
            "FF004D FFA300 FFEC27 00E436 29ADFF 83769C FF77A8 FFCCAA",
        ),
    ];
    assert_eq!(Platform::built_ins().count(), expected.len());
    for (platform, (name, low, high)) in Platform::built_ins().zip(expected) {
        let hex: Vec<_> =
            platform.palette().iter().map(|it| format!("{:02X}{:02X}{:02X}", it.r, it.g, it.b)).collect();
        assert_eq!((platform.name(), hex.join(" ")), (name, format!("{low} {high}")));
        assert!(platform.palette().iter().all(|color| color.a == 255));
        assert_eq!(Platform::new(name, platform.palette().to_vec(), platform.modes().to_vec()), Ok(platform));
    }
}

#[test]
fn modes_have_their_machines_shapes() {
    for (platform, mode, width, height, aspect, slots) in [
        ("c64", "High-res", 24, 21, PixelAspect::SQUARE, 2),
        ("C64", "multicolor", 12, 21, PixelAspect::WIDE, 4),
        ("ZX Spectrum", "Ink and paper", 8, 8, PixelAspect::SQUARE, 2),
        ("Game Boy", "8 x 8", 8, 8, PixelAspect::SQUARE, 4),
        ("game-boy-grey", "8x16", 8, 16, PixelAspect::SQUARE, 4),
        ("pico8", "16 colours", 8, 8, PixelAspect::SQUARE, 16),
    ] {
        let mode = Platform::built_in(platform).unwrap().mode(mode).unwrap().clone();
        assert_eq!(
            (mode.size, mode.pixel_aspect, mode.slots.len()),
            (PixelSize::new(width, height), aspect, slots)
        );
    }
}

#[test]
fn a_slot_never_points_past_the_palette() {
    let mut c64 = Platform::built_in("c64").unwrap();
    assert_eq!(c64.set_palette(vec![Color::BLACK; 4]), Err(PlatformError::UnknownColor(14)));
    assert_eq!(c64.set_slot("High-res", Ink(1), Some(16)), Err(PlatformError::UnknownColor(16)));
    assert_eq!(c64.set_slot("High-res", Ink(2), Some(0)), Err(PlatformError::UnknownSlot(Ink(2))));
    assert_eq!(Some(c64), Platform::built_in("c64"));
}

#[test]
fn the_manuals_examples_work() {
    assert_eq!(read(example(0)).unwrap().mode(), Some("High-res"));
    let ink = Color::rgb(0x43, 0x52, 0x3d);
    let shown =
        colors(data(3, 1, r#""Wide""#, &["0, 1, 2"]), |options| options.platform = pack(example(1)).ok());
    assert_eq!(shown, [[Color::CLEAR; 2], [ink; 2], [ink.with_alpha(128); 2]].concat());
}

#[test]
fn a_packs_problems_are_found_in_one_pass() {
    let file = r##"{"version": "1.0", "name": "", "colors": ["#+12345", "#000000"], "modes": [
        {"name": "A", "size": [8], "slots": [2], "pixel_apsect": [1, 1]},
        {"name": "A", "size": [8, 8], "slots": [], "pixel_aspect": [0, 1]}]}"##;
    let expected = [
        "$.name malformed-json",
        "$.colors[0] malformed-json",
        "$.modes[0].size malformed-json",
        "$.modes[0].slots[0] invalid-platform",
        "$.modes[0] malformed-json",
        "$.modes[1].name invalid-platform",
        "$.modes[1].slots malformed-json",
        "$.modes[1].pixel_aspect[0] malformed-json",
    ];
    let report = pack(file).unwrap_err();
    assert_eq!(summary(&report), expected);
    assert!(report.to_string().contains("did you mean `pixel_aspect`?"));
    assert_eq!(summary(&pack(&file.replace("1.0", "2.0")).unwrap_err()), ["$.version malformed-json"]);
}

#[test]
fn the_schema_agrees_with_the_reader() {
    let schema = serde_json::from_str(include_str!("../../../../schemas/platform.schema.json")).unwrap();
    let schema = jsonschema::validator_for(&schema).unwrap();
    for (from, to, valid) in [
        (r#""version""#, r#""$schema": "p.json", "version""#, true),
        (r#""pixel_aspect": [2, 1],"#, "", true),
        ("[8, 16]", "[256, 1.0]", true),
        ("c7f0d8", "C7F0D8", true),
        (r#""version": "1.0","#, "", false),
        (r#""1.0""#, "1.0", false),
        ("Pocket LCD", "", false),
        ("#c7f0d8", "#c7f", false),
        ("[8, 16]", "[257, 1]", false),
        ("[2, 1]", "[9, 1]", false),
        ("[2, 1]", "[2, 1, 1]", false),
        ("[null, 1, 2]", "[]", false),
        ("[null, 1, 2]", "[-1]", false),
        ("pixel_aspect", "aspect", false),
    ] {
        let file = example(1).replace(from, to);
        assert_ne!(file, example(1));
        assert_eq!(
            [pack(&file).is_ok(), schema.is_valid(&serde_json::from_str(&file).unwrap())],
            [valid; 2],
            "{file}"
        );
    }
}
