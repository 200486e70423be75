use std::fs;

use sprigg::grid::PixelSize;

use crate::{has_gl, picture, run, sprigg};

#[test]
fn the_picture_depends_only_on_the_time() {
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
    let folder = tempfile::tempdir().unwrap();
    let (out, err) = run(&mut sprigg(folder.path(), "demo"), 0);
    let written = folder.path().canonicalize().unwrap().join("sprigg-demo.png");
    assert_eq!(out, format!("wrote {}\n", written.display()));
    assert!(err.contains("no display"), "{err}");
    assert_eq!(picture(&written).size(), PixelSize::new(1280, 768));
}

#[test]
fn both_backends_give_the_same_picture() {
    if !has_gl() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let [gl, soft] = ["gl", "soft"].map(|backend| {
        let (_, err) = run(&mut sprigg(folder.path(), &format!("demo --out a.png --backend {backend}")), 0);
        assert!(!err.contains("CPU"), "{err}");
        picture(&folder.path().join("a.png"))
    });
    sprigg_testing::assert_same_picture(&soft, &gl, 1);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_gl_driver_it_falls_back_unless_told_to_use_gl() {
    let folder = tempfile::tempdir().unwrap();
    let without_gl = |arguments, status| {
        let mut command = sprigg(folder.path(), arguments);
        run(command.env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.path().join("none.json")), status).1
    };
    let note = without_gl("demo --out fallback.png", 0);
    assert!(note.starts_with("note: drawing on the CPU: ") && note.lines().count() == 1, "{note}");
    assert_eq!(without_gl("demo --out soft.png --backend soft", 0), "");
    assert!(picture(&folder.path().join("fallback.png")) == picture(&folder.path().join("soft.png")));

    let error = without_gl("demo --out gl.png --backend gl", 1);
    assert!(error.starts_with("error: cannot get an OpenGL context"), "{error}");
    assert!(!folder.path().join("gl.png").exists());
}

#[test]
fn the_night_is_dark_but_for_its_fire() {
    let folder = tempfile::tempdir().unwrap();
    run(&mut sprigg(folder.path(), "demo --night --out night.png"), 0);
    let night = picture(&folder.path().join("night.png"));
    let red = |x, y| night.get(sprigg::grid::PixelPoint::new(x, y)).unwrap().r;
    assert!(red(520, 656) > 200 && red(60, 690) < 90, "both are sand");
}
