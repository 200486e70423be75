use std::fs;
use std::path::Path;

use serde_json::json;
use sprigg::assets::Prepared;
use sprigg::grid::PixelSize;
use sprigg::material::Sampling;
use sprigg::pixels::{Color, Image};
use sprigg::sheet::{FrameIndex, Picture};

use crate::tree::Tree;
use crate::{REPOSITORY, contents, run, sprigg};

/// The island's tree baked with `flags`: the summary, the file and what it holds.
fn island(flags: &str) -> (String, Vec<u8>, Prepared) {
    let scratch = tempfile::tempdir().unwrap();
    let mut command = sprigg(scratch.path(), &format!("bake --out out/game.sprigg {flags}"));
    let (summary, err) = run(command.arg(Path::new(REPOSITORY).join("graphics")), 0);
    assert_eq!(err, "");
    let file = scratch.path().join("out/game.sprigg");
    (summary, fs::read(&file).unwrap(), Prepared::open(file).unwrap())
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let [one, two, many] =
        [1, 2, 9].map(|threads| island(&format!("--silhouettes --allow-turn --threads {threads}")).1);
    assert!(one == two && one == many);
}

#[test]
fn by_default_it_is_the_librarys_pack_and_says_what_is_in_it() {
    let (summary, bytes, pack) = island("");
    let scratch = tempfile::tempdir().unwrap();
    let baked = sprigg::assets::bake(Path::new(REPOSITORY).join("graphics"), scratch.path().join("a.sprigg"));
    assert!(bytes == baked.unwrap().bytes());
    let page = &pack.summary().pages[0];
    for words in ["out/game.sprigg (", &page.size.to_string(), "% full", "maps/island-ground.csv"] {
        assert!(summary.contains(words), "{summary}");
    }
}

#[test]
fn it_says_what_takes_the_room() {
    let scratch = tempfile::tempdir().unwrap();
    let root = scratch.path().join("graphics");
    fs::create_dir(&root).unwrap();
    fs::write(root.join("graphics-manifests.json"), r#"{"version": "2.0", "manifests": []}"#).unwrap();
    // Neither compresses: 64 x 64 pixels take 16 KiB, and the table 3 KiB.
    let mut state = 1_u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    };
    let sky =
        Image::from_fn(PixelSize::new(64, 64), |_| Color::rgba(random(), random(), random(), random() | 1));
    fs::write(root.join("sky.png"), sprigg::import::encode_png(&sky).unwrap()).unwrap();
    fs::write(root.join("table.txt"), (0..3072).map(|_| b'!' + random() % 90).collect::<Vec<_>>()).unwrap();
    let (said, _) = run(&mut sprigg(scratch.path(), "bake graphics --out a.sprigg"), 0);
    for words in [
        "room: whole images 16.0 KiB, plain files 3.0 KiB, definitions ",
        "largest: sky.png (whole images) 16.0 KiB, table.txt (plain files) 3.0 KiB",
    ] {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn flags_reach_the_pack() {
    let any_picture =
        |pack: &Prepared, id, test: fn(&Picture) -> bool| pack.sheet(id).unwrap().pictures().iter().any(test);
    let is_trimmed = |picture: &Picture| picture.content().size() != picture.logical_size();
    let mask = |pack: &Prepared| pack.sheet("island:knight").unwrap().mask(FrameIndex(0)).cloned();
    let has_mesh = |pack: &Prepared| {
        let sheet = pack.sheet("island:knight").unwrap();
        (0..sheet.frames().len() as u32).any(|frame| sheet.silhouette(FrameIndex(frame)).is_some())
    };
    let has_image = |pack: &Prepared, path| pack.images().any(|(kept, _)| kept == path);
    let has_maps = |pack: &Prepared| pack.files().any(|file| file.path().starts_with("maps/"));

    let plain = island("").2;
    assert!(any_picture(&plain, "island:gardener", is_trimmed) && mask(&plain).is_some() && has_maps(&plain));
    assert!(
        !has_mesh(&plain)
            && !has_image(&plain, "textures/paths.png")
            && !has_image(&plain, "textures/ground.png")
    );

    let small = island("--page-size 96x88 --allow-turn --hit-threshold 255").2;
    let pages = small.summary().pages;
    assert!(pages.len() > 1 && pages.iter().all(|page| PixelSize::new(96, 88).contains(page.size.into())));
    assert!(["island:knight", "island:gardener"].into_iter().any(|id| any_picture(
        &small,
        id,
        Picture::is_turned
    )));
    assert_ne!(mask(&small), mask(&plain));

    let flags = "--silhouettes --no-masks --smooth --untrimmed *:gardener --standalone island:ground \
                 --keep-image textures/paths.png --class *:knight=heroes --exclude maps/*.csv";
    let other = island(flags).2;
    assert!(
        !any_picture(&other, "island:gardener", is_trimmed) && mask(&other).is_none() && !has_maps(&other)
    );
    assert!(
        has_mesh(&other)
            && has_image(&other, "textures/paths.png")
            && has_image(&other, "textures/ground.png")
    );
    assert!(other.summary().pages.iter().any(|page| page.class == "heroes"));
    assert_eq!([plain.sampling(), other.sampling()], [Sampling::CRISP, Sampling::SMOOTH]);
}

#[test]
fn a_failed_bake_changes_nothing() {
    let tree = Tree::new();
    tree.run("bake --out game.sprigg", 0);
    fs::create_dir(tree.folder().join("empty")).unwrap();
    let refuses = |arguments: &str, words: &str| {
        let before = contents(tree.folder());
        let (out, err) = tree.run(&format!("bake {arguments}"), 1);
        assert!(out.is_empty() && err.contains(words), "{arguments}: {err}");
        assert!(contents(tree.folder()) == before, "{arguments}");
    };
    refuses("lost --out game.sprigg", "does not exist");
    refuses("empty --out game.sprigg", "nothing to bake");
    refuses("game.sprigg --out game.sprigg", "is a pack");
    refuses("--page-size 2 --out game.sprigg", "leaves no room");
    refuses("--exclude hero.png --out game.sprigg", "it is excluded");
    refuses("--out graphics/hero.png", "is an input");
    refuses("--out empty", "not a regular file");
    fs::write(tree.file("hero.png"), "no picture").unwrap();
    refuses("--out game.sprigg", "hero.png");
    for arguments in ["", "--out a --threads 0", "--out a --class ui", "--out a --hit-threshold 256"] {
        tree.run(&format!("bake {arguments}"), 2);
    }
}

#[test]
fn a_pattern_that_matches_nothing_is_a_warning() {
    let tree = Tree::new();
    assert!(
        tree.run("bake --standalone game:gound --out a.sprigg", 0).1.contains("did you mean `game:ground`?")
    );
    assert_eq!(tree.json("validate a.sprigg", 0)["ok"], json!(true));
}

/// A limit on the size of files has the system kill it in the middle of writing.
#[cfg(unix)]
#[test]
fn a_killed_bake_leaves_the_earlier_pack_and_does_not_affect_the_next() {
    use std::os::unix::process::ExitStatusExt;

    let tree = Tree::new();
    tree.run("bake --out graphics/game.sprigg", 0);
    let earlier = fs::read(tree.file("game.sprigg")).unwrap();
    let noise = (0..20_000_u64).map(|it| (it.pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8);
    fs::write(tree.file("level.txt"), noise.collect::<Vec<_>>()).unwrap();
    tree.run("bake --out expected.sprigg", 0);

    let script = r#"ulimit -c 0; ulimit -f 8; exec "$0" bake --out graphics/game.sprigg"#;
    let killed = crate::shell(tree.folder(), script).output().unwrap();
    assert!(killed.status.signal().is_some(), "{killed:?}");
    assert!(fs::read(tree.file("game.sprigg")).unwrap() == earlier);

    tree.run("bake --out graphics/game.sprigg", 0);
    assert!(
        fs::read(tree.file("game.sprigg")).unwrap()
            == fs::read(tree.folder().join("expected.sprigg")).unwrap()
    );
}
