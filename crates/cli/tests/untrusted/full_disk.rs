//! A disk that fills up gives an error, and leaves every file as it was.

use sprigg::grid::PixelSize;
use sprigg::import::encode_png;
use sprigg::pixels::Image;

use crate::formats::png;
use crate::{Folder, Verdicts};

/// A line that lets no file grow beyond so many blocks of 512 bytes. Without the signal, a write just fails.
fn room_for(blocks: u32) -> String {
    format!("trap '' XFSZ; ulimit -f {blocks}; exec")
}

/// A picture whose file takes 16 KiB.
fn noise() -> Vec<u8> {
    let bytes: Vec<u8> =
        (0..64 * 64_u32).flat_map(|at| crc32fast::hash(&at.pow(2).to_le_bytes()).to_le_bytes()).collect();
    encode_png(&Image::from_bytes(PixelSize::new(64, 64), bytes).unwrap()).unwrap()
}

#[test]
fn no_command_leaves_half_a_file() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    folder.run("new .");
    folder.run("import graphics/maps/ground.tsx --namespace game");
    folder.put("field.csv", "1,1\n1,2\n").put("noise.png", noise());
    for (blocks, arguments) in [
        (1, "new other"),
        (1, "import noise.png --namespace game"),
        (1, "frames noise.png --out frames"),
        (1, "preview noise.png --out sheet.png"),
        (1, "preview noise.png --out clip.gif"),
        (1, "preview noise.png --out clip.apng"),
        (0, "autotile --asset game:ground --rule ground --terrain field.csv --backend soft --out tiles.png"),
        (1, "render graphics --backend soft --out map.png"),
        (1, "text Overflowing --size 48 --backend soft --out text.png"),
        (1, "pack noise.png --out atlas.json"),
        (1, "bake --out game.sprigg"),
        (0, "ids --out ids.rs"),
        (1, "demo --backend soft --out demo.png"),
        (1, "view noise.png --backend soft --out view.png"),
    ] {
        let (before, run) = (folder.contents(), folder.run_after(&room_for(blocks), arguments));
        verdicts.expect(arguments, &run, 1, "cannot write");
        verdicts.check(&format!("{arguments} left a file"), &run, folder.contents() == before);
    }
    verdicts.finish();
}

#[test]
fn an_earlier_output_outlives_a_failed_run() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    folder.put("graphics/graphics-manifests.json", r#"{"version": "2.0", "manifests": []}"#);
    for arguments in
        ["frames graphics/a.png --out frames", "preview graphics/a.png --out a.png", "bake --out a.sprigg"]
    {
        verdicts.expect(arguments, &folder.put("graphics/a.png", png()).run(arguments), 0, "");
        let before = folder.put("graphics/a.png", noise()).contents();
        let run = folder.run_after(&room_for(1), arguments);
        verdicts.check(arguments, &run, run.status == Some(1) && folder.contents() == before);
    }
    verdicts.finish();
}

#[test]
fn an_atlas_is_replaced_whole_or_not_at_all() {
    const PACK: &str = "pack art --page-size 72 --out out/atlas.json";
    let plain = |level| {
        encode_png(&Image::from_bytes(PixelSize::new(64, 64), vec![level; 64 * 64 * 4]).unwrap()).unwrap()
    };
    // Whichever page is too large, those that fit must not take their places.
    for large in ["art/a.png", "art/b.png"] {
        let folder = Folder::new();
        let run = folder.put("art/a.png", plain(10)).put("art/b.png", plain(20)).run(PACK);
        assert!(folder.place("out/atlas-1.png").exists(), "{run:?}");
        let before =
            folder.put("art/a.png", plain(30)).put("art/b.png", plain(40)).put(large, noise()).contents();
        let run = folder.run_after(&room_for(8), PACK);
        assert!(
            run.status == Some(1) && run.said.contains("cannot write") && folder.contents() == before,
            "{run:?}"
        );
    }
}
