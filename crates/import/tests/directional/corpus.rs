//! Real descriptors, with stand-ins for the images that they name.

use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};
use sprigg_source::Memory;

use crate::fixtures::{frm, millis, motions, offsets, open, palette, png, shown, tga};

#[test]
fn real_descriptors_give_their_frames_times_and_offsets() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    for (name, frames, total, offset) in [
        ("Beacon", 6, 750, (-48, -112)),
        ("Boat", 1, 100, (-222, 115)),
        ("Hummer", 12, 750, (35, 80)),
        ("WantedSign", 1, 100, (0, 0)),
        ("combat", 5, 500, (0, 0)),
        ("elevrf", 1, 100, (21, -98)),
        ("kotw_flag", 15, 0, (0, 0)),
        ("radio_strl", 1, 0, (-5, 0)),
    ] {
        if name == "Beacon" && !cfg!(feature = "tga") {
            sprigg_testing::skip("Beacon needs the feature `tga`");
            continue;
        }
        let text = std::fs::read_to_string(corpus.join(format!("fofrm/{name}.fofrm"))).unwrap();
        let mut tree = Memory::new().with("a.fofrm", text.clone().into_bytes()).with("color.pal", palette());
        for (number, line) in (1..).zip(text.lines().filter(|line| line.starts_with("frm"))) {
            let path = line.split_once('=').unwrap().1.trim();
            let stand_in = match path.rsplit('.').next().unwrap() {
                "frm" => frm(0, &[&[number]]),
                "tga" => {
                    tga(&Image::filled(PixelSize::new(5, 7), Color::rgb(number * 4, 0, 0)), false, 32, 8, b"")
                }
                _ => png(number),
            };
            tree.insert(path, stand_in);
        }
        let imported = open(&tree, "a.fofrm").unwrap();
        assert!(imported.warnings.is_empty(), "{name}: {}", imported.warnings);
        assert_eq!(shown(&imported), (1..=frames).collect::<Vec<_>>(), "{name}");
        assert_eq!(millis(&imported).iter().sum::<u128>(), total, "{name}");
        assert_eq!(imported.sheet.timeline().is_none(), total == 0, "{name}");
        assert_eq!(offsets(&imported), vec![offset; frames.into()], "{name}");
        if name == "Beacon" {
            assert_eq!(motions(&imported), [(1, 0), (1, -1), (0, 0), (-1, 0), (-1, 1), (0, 0)]);
        }
    }
}
