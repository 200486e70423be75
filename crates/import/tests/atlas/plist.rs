use sprigg_diagnostic::Report;
use sprigg_grid::Pivot;
use sprigg_import::{ImportedSheet, codes};
use sprigg_source::Memory;

use crate::fixtures::*;

/// One frame, `x`, with these `key=value`s.
fn atlas(format: u8, fields: &str) -> Result<ImportedSheet, Report> {
    let field = |(key, value): (&str, &str)| {
        let value = if value.starts_with('<') { value.into() } else { format!("<string>{value}</string>") };
        format!("<key>{key}</key>{value}")
    };
    let fields: String = fields.split(' ').filter_map(|it| it.split_once('=')).map(field).collect();
    let xml = format!(
        "<plist><dict><key>frames</key><dict><key>x</key><dict>{fields}</dict></dict>\
         <key>metadata</key><dict><key>format</key><integer>{format}</integer></dict></dict></plist>"
    );
    open(&Memory::new().with("a.png", png(8, 8)).with("a.plist", xml.into_bytes()), "a.plist")
}

#[test]
fn offsets_run_between_centres_with_y_up_in_every_format() {
    let (upright, turned) = (".. 10 20 / .. .. ..", ".. 10 11 / .. .. ..");
    for (format, fields, expected) in [
        (0, "x=1 width=2 height=1 offsetX=0.5 offsetY=0.5 originalWidth=-3 originalHeight=2", upright),
        (1, "frame={{1,0},{2,1}} offset={0.5,0.5} sourceSize={3,2} rotated=<true/>", upright),
        (
            2,
            "frame={{1,0},{2,1}} offset={0.5,0.5} sourceSize={3,2} rotated=<true/> sourceColorRect={",
            turned,
        ),
        (
            3,
            "textureRect={{1,0},{1,2}} spriteSize={2,1} spriteOffset={0.5,0.5} spriteSourceSize={3,2} textureRotated=<true/>",
            turned,
        ),
    ] {
        assert_eq!(places(&atlas(format, fields).unwrap(), "x"), expected, "{format}");
    }
}

#[test]
fn an_alias_shares_its_frames_picture_and_anchor() {
    let fields = "textureRect={{0,0},{4,4}} spriteSourceSize={4,4} anchor={0.25,0} aliases=<array><string>y</string></array>";
    let sheet = atlas(3, fields).unwrap().sheet;
    assert_eq!(
        (names(&sheet), sheet.pictures().len(), sheet.frames()[1].pivot),
        (vec!["x", "y"], 1, Pivot::new(0.25, 1.0))
    );
}

#[test]
fn mistakes_are_named() {
    for (format, fields, words) in [
        (4, "", "format is 4"),
        (2, "", "no `frame`"),
        (2, "frame={1,2}", "4 numbers"),
        (0, "width=-1", "negative"),
    ] {
        assert_refused(atlas(format, fields), codes::MALFORMED_ATLAS, words);
    }
    let sparks = b"<plist><dict><key>emitterType</key><real>0</real></dict></plist>".as_slice();
    assert_refused(
        open(&Memory::new().with("a.plist", sparks), "a.plist"),
        codes::NOT_A_SHEET,
        "particle system",
    );
}
