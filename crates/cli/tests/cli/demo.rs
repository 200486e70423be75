use std::fs;

use sprigg::grid::PixelSize;

use crate::{has_gl, picture, run, sprigg};

#[test]
fn the_picture_depends_only_on_the_time() {
    if !has_gl() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let at = |time: u32| {
        run(&mut sprigg(folder.path(), &format!("demo --out island.png --time {time}")), 0);
        fs::read(folder.path().join("island.png")).unwrap()
    };
    let early = at(4000);
    assert!(early == at(4000) && early != at(4500));

    let island = picture(&folder.path().join("island.png"));
    assert_eq!(island.size(), PixelSize::new(1280, 768));
    assert!(
        island.pixels().all(|pixel| pixel.a == 255 && pixel.r | pixel.g | pixel.b != 0),
        "the ground has a gap"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_writes_a_picture_and_says_where() {
    if !has_gl() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (out, err) = run(&mut sprigg(folder.path(), "demo"), 0);
    let written = folder.path().canonicalize().unwrap().join("sprigg-demo.png");
    assert_eq!(out, format!("wrote {}\n", written.display()));
    assert!(err.contains("no display"), "{err}");
    assert_eq!(picture(&written).size(), PixelSize::new(1280, 768));
}
