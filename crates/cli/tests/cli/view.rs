use std::fs;
use std::path::Path;

use sprigg::grid::PixelSize;
use sprigg::pixels::{Color, Image};

use crate::{REPOSITORY, has_gl, picture, run, sprigg};

#[test]
fn a_tree_looks_alike_on_both_backends() {
    if !has_gl() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let [gl, soft] = ["gl", "soft"].map(|backend| {
        let out = folder.path().join(format!("{backend}.png"));
        let mut command =
            sprigg(Path::new(REPOSITORY), &format!("view --asset fox --backend {backend} --out"));
        run(command.arg(&out), 0);
        picture(&out)
    });
    assert_eq!(gl.size(), PixelSize::new(1280, 800));
    let differs =
        |(a, b): &(Color, Color)| a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) > 4;
    // Edges that pass through pixels' centres may fall either way.
    assert!(gl.pixels().zip(soft.pixels()).filter(differs).count() < 500);
}

#[test]
fn one_image_is_cut_by_the_flags_and_a_pack_opens_too() {
    let (folder, colors) = (tempfile::tempdir().unwrap(), [Color::rgb(200, 0, 0), Color::rgb(0, 0, 200)]);
    let strip = Image::from_fn(PixelSize::new(16, 8), |at| colors[at.x as usize / 8]);
    fs::write(folder.path().join("run.png"), sprigg::import::encode_png(&strip).unwrap()).unwrap();
    // Whether each is 8 x 8 at the largest fit, and not only in a thumbnail.
    let on_canvas = |arguments: &str| {
        run(&mut sprigg(folder.path(), &format!("view {arguments} --backend soft --out seen.png")), 0);
        let seen = picture(&folder.path().join("seen.png"));
        colors.map(|color| seen.pixels().filter(|pixel| *pixel == color).count() >= 128 * 128)
    };
    assert_eq!(on_canvas("run.png"), [true, true]);
    assert_eq!(on_canvas("run.png --grid 8x8"), [true, false]);
    run(&mut sprigg(folder.path(), "import run.png --into graphics --namespace game"), 0);
    run(&mut sprigg(folder.path(), "bake graphics --out game.sprigg"), 0);
    assert_eq!(on_canvas("game.sprigg --asset game:run"), [true, true]);
}

#[test]
fn what_cannot_be_viewed_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.png"), "not a picture").unwrap();
    for (arguments, expected) in [
        ("view", "no `graphics` folder"),
        ("view absent.png", "absent.png"),
        ("view bad.png --out a.png --backend soft", "bad.png"),
        ("view bad.png --out bad.png --force", "is an input"),
        #[cfg(target_os = "linux")]
        ("view bad.png", "`--out PNG`"),
    ] {
        let (_, err) = run(&mut sprigg(folder.path(), arguments), 1);
        assert!(err.contains(expected), "{arguments}: {err}");
    }
    assert!(run(&mut sprigg(folder.path(), "view . --grid 8x8"), 2).1.contains("`--grid` is for images"));
    let mut misspelt = sprigg(Path::new(REPOSITORY), "view --asset island:gardner --backend soft --out");
    assert!(run(misspelt.arg(folder.path().join("a.png")), 1).1.contains("did you mean `island:gardener`?"));
    assert!(!folder.path().join("a.png").exists());
}

#[test]
fn the_known_assets_are_each_named_once_and_no_page_is() {
    let folder = tempfile::tempdir().unwrap();
    run(&mut sprigg(folder.path(), "new ."), 0);
    let (_, err) = run(&mut sprigg(folder.path(), "view --asset fx --backend soft --out a.png"), 1);
    assert!(err.matches("`game:meadow#ground`").count() == 1 && !err.contains("page"), "{err}");
}
