use sprigg_grid::Pivot;
use sprigg_import::{ImportedSheet, codes};
use sprigg_source::Memory;

use crate::fixtures::*;

fn files(frames: &str) -> Memory {
    let xml = format!(
        r#"<?xml version="1.0" encoding="UTF-16"?><TextureAtlas imagePath="a.png">{frames}</TextureAtlas>"#
    );
    Memory::new().with("a.png", png(8, 8)).with("hero.xml", xml.into_bytes())
}

fn atlas(frames: &[&str]) -> ImportedSheet {
    let frames: Vec<_> = frames.iter().map(|frame| format!("<SubTexture {frame}/>")).collect();
    open(&files(&frames.concat()), "hero.xml").unwrap()
}

#[test]
fn frames_come_upright_on_their_canvas() {
    for (attributes, expected) in [
        ("x='1.5' width='2' height='3' rotated='true'", "20 21 22 / 10 11 12"),
        ("x='1' width='2' height='3' rotated='true' flipX='true'", "22 21 20 / 12 11 10"),
        (
            "x='1' width='2' height='1' frameX='-1' frameY='-1' frameWidth='3' frameHeight='2'",
            ".. .. .. / .. 10 20",
        ),
        (
            "x='1' width='2' height='1' frameX='-1' frameWidth='3' frameHeight='2' flipX='true' flipY='true'",
            ".. .. .. / 20 10 ..",
        ),
        ("x='1' width='2' height='1' frameX='-5' frameWidth='3'", "10 20"),
        ("frameWidth='2' frameHeight='1'", ".. .."),
    ] {
        assert_eq!(places(&atlas(&[&format!("name='x' {attributes}")]), "x"), expected, "{attributes}");
    }
}

#[test]
fn what_hangs_outside_its_canvas_keeps_its_place() {
    let read = atlas(&["name='x' width='2' height='1' frameX='1' frameWidth='3' frameHeight='1'"]);
    assert_eq!(
        (places(&read, "x").as_str(), read.sheet.frames()[0].pivot),
        ("00 10 .. ..", Pivot::new(0.625, 0.5))
    );
}

#[test]
fn numbered_names_make_a_clip_and_share_a_pivot() {
    let names = ["name='run10.png' pivotX='1'", "name='run9.png'", "name='idle1.png'"];
    let read =
        atlas(&names.map(|name| format!("{name} width='4' height='4'")).each_ref().map(String::as_str));
    assert_eq!((read.sheet.clips().len(), played(&read.sheet, "run", 2)), (1, vec![1, 0]));
    let pivots: Vec<_> = read.sheet.frames().iter().map(|frame| frame.pivot).collect();
    assert_eq!(pivots, [Pivot::new(0.25, 0.0), Pivot::new(0.25, 0.0), Pivot::new(0.5, 0.5)]);
}

#[test]
fn the_image_named_like_the_atlas_beats_the_one_that_it_names() {
    let files = files("<SubTexture name='x' width='1' height='1'/>").with("hero.png", png(2, 2));
    assert_eq!(open(&files, "hero.xml").unwrap().files, ["hero.xml", "hero.png"]);
}

#[test]
fn mistakes_are_named() {
    for (frame, words) in [
        ("<SubTexture/>", "no `name`"),
        ("<SubTexture name='x' y='-1'/>", "`y` should be"),
        ("", "no frames"),
    ] {
        assert_refused(open(&files(frame), "hero.xml"), codes::MALFORMED_ATLAS, words);
    }
}

#[test]
fn a_symbol_whose_name_ends_in_a_digit_is_a_clip_of_its_own() {
    let names =
        ["hit10000", "hit10001", "hit20000", "hit20001", "run00009", "run00010", "fly_9999", "fly_10000"];
    let frames = names.map(|name| format!("name='{name}' width='1' height='1'"));
    let sheet = atlas(&frames.each_ref().map(String::as_str)).sheet;
    let mut clips: Vec<_> =
        sheet.clips().iter().map(|clip| (clip.name(), clip.timeline().steps().count())).collect();
    clips.sort_unstable();
    assert_eq!(clips, [("fly", 2), ("hit1", 2), ("hit2", 2), ("run", 2)]);
}
