use std::time::Duration;

use sprigg_grid::PixelSize;
use sprigg_import::{FormatId, codes};
use sprigg_pixels::{ByteOrder, Color, Coloring, Ink, PixelEncoding, Platform};
use sprigg_sheet::FrameIndex;

use crate::{ID, colors, data, import, picture, read};

const GREEN: Color = Color::rgb(0, 255, 0);

#[test]
fn the_four_by_four_is_white_on_clear_in_either_form_and_byte_order() {
    let art = ".##. #..# #..# .##.".replace(' ', "");
    let pixels: Vec<_> = art.chars().map(|mark| if mark == '#' { "4294967295" } else { "null" }).collect();
    let expected: Vec<_> =
        art.chars().map(|mark| if mark == '#' { Color::WHITE } else { Color::CLEAR }).collect();
    let alone = data(4, 4, "null", &[&pixels.join(", ")]);
    for file in [format!(r#"{{"id":"{ID}","data":{alone}}}"#), format!(r#"{{"data":{alone}}}"#), alone] {
        assert_eq!(import(&*file, |_| ()).unwrap().format, FormatId("pixel-record"));
        assert_eq!(picture(&*file, |_| ()).size(), PixelSize::new(4, 4));
        assert_eq!(colors(&*file, |_| ()), expected);
        assert_eq!(colors(file, |options| options.byte_order = ByteOrder::Abgr), expected);
    }
}

#[test]
fn the_two_by_two_draws_slot_zero() {
    let file = data(2, 2, r#""High-res""#, &["0, 1, 1, 0"]);
    assert_eq!(colors(file, |_| ()), [Color::BLACK, Color::WHITE, Color::WHITE, Color::BLACK]);
}

#[test]
fn green_tells_the_byte_orders_apart() {
    let (file, magenta) = (data(2, 1, "null", &["16711935, 4278255360"]), Color::rgb(255, 0, 255));
    assert_eq!(colors(&*file, |_| ()), [GREEN, Color::CLEAR]);
    assert_eq!(colors(file, |options| options.byte_order = ByteOrder::Abgr), [Color::CLEAR, GREEN]);
    assert_eq!(colors(data(1, 1, "null", &["4278255615"]), |_| ()), [magenta]);
}

#[test]
fn layers_mix_back_to_front_in_straight_alpha() {
    // Half red over opaque blue, over nothing, and under a packed 0.
    let file = data(3, 1, "null", &["65535, null, 4278190208", "4278190208, 4278190208, 0"]);
    let half_red = Color::rgba(255, 0, 0, 128);
    assert_eq!(colors(file, |_| ()), [Color::rgb(128, 0, 127), half_red, half_red]);
}

#[test]
fn the_caller_can_overrule_the_mode() {
    let named = data(1, 1, r#""Any colour""#, &["16711935"]);
    assert_eq!(import(&*named, |_| ()).unwrap_err().codes(), [codes::UNKNOWN_MODE]);
    assert_eq!(colors(named, |options| options.encoding = Some(PixelEncoding::Freeform)), [GREEN]);

    let (unnamed, red) = (data(1, 1, "null", &["8"]), Color::rgb(0xff, 0, 0x4d));
    let indexed = Some(PixelEncoding::Indexed);
    assert_eq!(
        import(&*unnamed, |options| options.encoding = indexed).unwrap_err().codes(),
        [codes::UNKNOWN_MODE]
    );
    let pico = || Platform::built_in("PICO-8");
    assert_eq!(colors(&*unnamed, |options| (options.encoding, options.platform) = (indexed, pico())), [red]);
    assert_eq!(colors(&*unnamed, |options| options.platform_mode = Some("16 colors".into())), [red]);
    assert_eq!(colors(unnamed, |options| options.platform = pico()), [Color::rgba(0, 0, 0, 8)]);
}

#[test]
fn multicolor_pixels_are_twice_as_wide_unless_told() {
    let file = data(12, 21, r#""Multicolour""#, &[&["0, 1, 2, 3"; 63].join(",")]);
    let slots = [Color::BLACK, Color::rgb(0x81, 0x33, 0x38), Color::WHITE, Color::rgb(0x70, 0x6d, 0xeb)];
    let wide = picture(&*file, |_| ());
    assert_eq!(wide.size(), PixelSize::new(24, 21));
    assert!(wide.pixels().enumerate().all(|(index, color)| color == slots[index / 2 % 4]));
    assert_eq!(colors(file, |options| options.ignore_pixel_aspect = true), slots.repeat(63));
}

#[test]
fn a_slot_or_a_palette_recolors() {
    let file = data(2, 1, r#""High-res""#, &["0, 1"]);
    let draw = |platform: &Platform| colors(&*file, |options| options.platform = Some(platform.clone()));
    let mut c64 = Platform::built_in("c64").unwrap();
    c64.set_slot("High-res", Ink(0), None).unwrap();
    c64.set_slot("High-res", Ink(1), Some(5)).unwrap();
    assert_eq!(draw(&c64), [Color::CLEAR, Color::rgb(0x56, 0xac, 0x4d)]);
    c64.set_palette(Platform::built_in("c64-pepto").unwrap().palette().to_vec()).unwrap();
    assert_eq!(draw(&c64), [Color::CLEAR, Color::rgb(0x58, 0x8d, 0x43)]);
    c64.palette_mut()[5] = GREEN;
    assert_eq!(draw(&c64), [Color::CLEAR, GREEN]);
}

#[test]
fn frames_have_their_own_layers_and_the_callers_time() {
    let file = r#"{"w":1,"h":1,"mode":"High-res","frames":[
        {"layers":[{"pixels":[1],"visible":true}]},
        {"layers":[{"pixels":[0],"visible":true},{"pixels":[99],"visible":false}]},
        {"layers":[{"pixels":[1],"visible":false}]}]}"#;
    let sheet = import(file, |_| ()).unwrap();
    let shown = [0, 1, 2].map(|frame| sheet.frame_image(FrameIndex(frame)).unwrap().pixels().next().unwrap());
    assert_eq!(shown, [Color::WHITE, Color::BLACK, Color::CLEAR]);
    assert_eq!(sheet.sheet.frames()[2].duration, Some(Duration::from_millis(100)));
    let slow = Some(Duration::from_millis(250));
    assert_eq!(
        import(file, |options| options.frame_duration = slow).unwrap().sheet.frames()[2].duration,
        slow
    );
}

#[test]
fn a_thumbnail_averages_without_darkening_and_never_grows() {
    let record = read(&data(4, 2, "null", &["0,0,1,null, 1,1,null,null"])).unwrap();
    let coloring = Coloring::indexed([Color::BLACK, GREEN]);
    let thumbnail =
        |width, height| record.drawing().thumbnail(0, &coloring, PixelSize::new(width, height)).unwrap();
    assert_eq!(thumbnail(2, 2).size(), PixelSize::new(2, 1));
    assert!(thumbnail(2, 2).pixels().eq([Color::rgb(0, 128, 0), GREEN.with_alpha(64)]));
    assert_eq!(thumbnail(64, 64), record.drawing().composite(0, &coloring).unwrap());
    assert_eq!(thumbnail(0, 0).size(), PixelSize::new(1, 1));
}

#[test]
fn marks_and_utf_16_are_read() {
    let file = data(1, 1, "null", &["16711935"]).replace(',', ",\r\n\t");
    let marked = format!("\u{feff}{file}");
    assert_eq!(colors(&*marked, |_| ()), [GREEN]);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = marked.encode_utf16().flat_map(order).collect();
        assert_eq!(
            sprigg_import::read_record("a.json", &bytes, &sprigg_source::Limits::default()),
            read(&file)
        );
        assert_eq!(colors(bytes, |_| ()), [GREEN]);
    }
}
