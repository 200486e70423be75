//! What every record must have, and what a hidden layer is left out of.

use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Coloring, LayerAt};

use crate::{ID, data, read, summary};

#[test]
fn an_id_is_32_hexadecimal_digits() {
    let with = |id: &str| read(&format!(r#"{{"id":"{id}","data":{}}}"#, data(1, 1, "null", &["0"])));
    assert!(with(ID).is_ok());
    for id in [&ID[1..], &format!("{ID}0"), &ID.replace('a', "g"), ""] {
        assert_eq!(summary(&with(id).unwrap_err()), ["$.id malformed-json"], "{id}");
    }
}

#[test]
fn a_drawing_has_a_frame_and_whole_sides() {
    for (file, path) in [
        (r#"{"w":1,"h":1,"frames":[]}"#.to_owned(), "$.frames"),
        (data(1, 1, "null", &["0"]).replace(r#""w":1"#, r#""w":1.5"#), "$.w"),
    ] {
        assert_eq!(summary(&read(&file).unwrap_err()), [format!("{path} malformed-json")]);
    }
}

#[test]
fn a_thumbnail_leaves_out_a_hidden_layer() {
    let mut record = read(&data(2, 1, "null", &["0,0", "1,1"])).unwrap();
    let (coloring, drawing) = (Coloring::indexed([Color::BLACK, Color::WHITE]), record.drawing_mut());
    for (visible, color) in [(false, Color::BLACK), (true, Color::WHITE)] {
        drawing.set_visible(LayerAt::new(0, 1), visible).unwrap();
        assert!(drawing.thumbnail(0, &coloring, PixelSize::new(1, 1)).unwrap().pixels().eq([color]));
    }
}
