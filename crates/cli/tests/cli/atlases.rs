//! The atlases that are not JSON, as files and from packs.

use std::fs;
use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};
use sprigg::grid::PixelRect;
use sprigg::pixels::{Color, Image};
use sprigg_testing::assert_same_picture;

use crate::{baked_alone, contents, fault, picture, run, sprigg};

/// The frames of a file, and of the pack that it is imported into.
fn frames(file: &Path) -> [Vec<Image>; 2] {
    let folder = baked_alone(file);
    [(file, "a"), (Path::new("it.sprigg"), "b")].map(|(path, out)| {
        run(sprigg(folder.path(), &format!("frames --out {out}")).arg(path), 0);
        let out = folder.path().join(out);
        contents(&out).keys().map(|name| picture(&out.join(name))).collect()
    })
}

/// A text drawn with a font's file, and with the pack that it is imported into.
fn written(font: &Path) -> [Image; 2] {
    let folder = baked_alone(font);
    run(sprigg(folder.path(), "text A1g --backend soft --out a.png --font").arg(font), 0);
    run(&mut sprigg(folder.path(), "text A1g --backend soft --out b.png --font it.sprigg --asset g:it"), 0);
    ["a.png", "b.png"].map(|name| picture(&folder.path().join(name)))
}

#[test]
fn each_small_atlas_gives_its_parts_of_the_page() {
    for (file, parts) in [
        ("libgdx-atlas/a.atlas", &[(0, 8), (8, 8), (16, 16)][..]),
        ("sparrow-xml/a.xml", &[(0, 8), (8, 8)]),
        ("plist-atlas/a.plist", &[(0, 8)]),
    ] {
        let page = picture(&fault(file).with_file_name("t.png"));
        let expected: Vec<_> =
            parts.iter().map(|&(x, width)| page.crop(PixelRect::new(x, 0, width, 8)).unwrap()).collect();
        assert_eq!(frames(&fault(file)), [expected.clone(), expected], "{file}");
    }
}

#[test]
fn a_font_is_drawn_from_its_region() {
    let glyph = picture(&fault("libgdx-atlas/t.png")).crop(PixelRect::new(16, 0, 8, 8)).unwrap();
    for drawn in written(&fault("libgdx-atlas/hud.fnt")) {
        assert_same_picture(
            &drawn.crop(drawn.visible_bounds(drawn.size().into()).unwrap()).unwrap(),
            &glyph,
            0,
        );
    }
}

/// As the corpus's notes define it.
fn digest(frames: Vec<Image>, is_premultiplied: bool) -> String {
    let hash = |bytes: &[u8]| format!("{:x}", Sha256::digest(bytes))[..16].to_owned();
    let of_frame = |mut frame: Image| {
        frame.map_pixels(if is_premultiplied { Color::premultiply } else { std::convert::identity });
        hash(&[format!("{}x{}", frame.size().width, frame.size().height).as_bytes(), frame.bytes()].concat())
    };
    let mut hashes: Vec<_> = frames.into_iter().map(of_frame).collect();
    hashes.sort();
    hash(hashes.join("\n").as_bytes())
}

/// Checks each atlas that a folder's notes list, and gives how many there are.
fn check_listed(top: &Path) -> usize {
    let (mut folder, mut count) = (top.to_owned(), 0);
    for line in fs::read_to_string(top.join("SOURCES.md")).unwrap().lines() {
        folder = line.strip_prefix("## ").map_or(folder, |heading| top.join(heading));
        let Some(counts) = line.split('`').find(|part| part.starts_with("frames=")) else { continue };
        let file = folder.join(line.split('`').nth(1).unwrap());
        let stated =
            |key| counts.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('=')).unwrap_or("0");
        assert_eq!(
            frames(&file).map(|it| digest(it, line.contains("pma:true"))),
            [stated("digest"); 2],
            "{line}"
        );

        let found: Value = serde_json::from_str(&run(sprigg(top, "inspect --json").arg(&file), 0).0).unwrap();
        let all = |key: &str| found[key].as_array().unwrap().iter();
        let turned = all("frames").filter(|frame| frame["turned"] == true).count();
        let counted = [all("frames").count(), turned, all("slices").count()].map(|it| it.to_string());
        assert_eq!(counted, ["frames", "rotated", "splits"].map(stated), "{line}");
        count += 1;
    }
    count
}

#[test]
fn every_atlas_of_the_corpus_gives_its_digest() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    for (folder, count) in [("libgdx", 7), ("sparrow", 5), ("plist", 6)] {
        assert_eq!(check_listed(&corpus.join(folder)), count);
    }
}

#[test]
fn a_skins_fonts_draw_as_they_did_before_they_were_packed() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    for font in ["font-export.fnt", "font-title-export.fnt"] {
        let [raw, skin] =
            ["raw", "skin"].map(|it| written(&corpus.join("libgdx/plain-james").join(it).join(font)));
        for drawn in &skin {
            assert_same_picture(drawn, &raw[0], 0);
        }
    }
}
