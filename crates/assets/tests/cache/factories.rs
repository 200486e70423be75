use sprigg_assets::{AssetError, SheetImages, codes};
use sprigg_diagnostic::{Diagnostic, Report, Severity};
use sprigg_grid::{Anchor, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::Sheet;
use sprigg_source::Limits;

use crate::rig::{BAD_SHADE, Rig};

fn red(shade: u8) -> Image {
    Image::filled(PixelSize::new(6, 6), Color::rgb(shade, 0, 0))
}

#[test]
fn extensions_ignore_case_and_a_later_factory_replaces_an_earlier() {
    let mut rig = Rig::new(&[("a.RED", "1")]);
    let first = rig.load("a.RED");
    rig.cache.register(".Red", |_, _, _| Ok(SheetImages::still(red(9), Anchor::Center)?));
    let second = rig.load("b.old.red");
    assert_eq!((rig.shades(&first), rig.shades(&second)), (vec![1], vec![9]));
    assert_eq!(rig.cache.extensions().filter(|known| known.eq_ignore_ascii_case("red")).count(), 1);
}

#[test]
fn legacy_formats_are_left_to_custom_factories() {
    let mut rig = Rig::new(&[]);
    for extension in ["spr", "art", "bam", "mos", "rix", "til", "zar"] {
        let path = format!("old.{extension}");
        let problem = rig.problem(&path, "map");
        assert!(
            problem
                .advice()
                .unwrap()
                .contains("does not read: convert it to PNG, or register a custom factory"),
            "{problem}"
        );
        rig.cache.register(extension, |_, _, _| Ok(SheetImages::still(red(9), Anchor::Center)?));
        rig.cache.forget(&path);
        rig.load(&path);
    }
    assert!(rig.problem("walk.fr3", "map").advice().unwrap().contains("`.fr0`"));
}

#[test]
fn a_factory_must_give_the_images_that_its_sheet_describes() {
    let sheet = || Sheet::from_rects(PixelSize::new(6, 7), [PixelRect::new(0, 0, 6, 6)], Anchor::Center);
    let message = |images| SheetImages::build(sheet(), images).unwrap_err().message().to_owned();
    assert_eq!(message(vec![]), "the sheet needs an image for each page: 1, not 0");
    assert!(message(vec![red(1)]).starts_with("page 0 of the sheet is 6"));
    assert_eq!(
        SheetImages::still(Image::default(), Anchor::Center).unwrap_err().code(),
        codes::INVALID_SPRITE
    );
}

#[test]
fn a_refusal_with_no_reason_still_names_the_file() {
    let mut rig = Rig::new(&[]);
    rig.cache.register("no", |_, _, _| Err(Report::new()));
    assert!(rig.problem("a.no", "map").file().unwrap().ends_with("a.no"));
}

#[test]
fn warnings_are_kept_with_the_prototype() {
    let mut rig = Rig::new(&[]);
    rig.cache.register("odd", |_, _, _| {
        let warning = Diagnostic::new(BAD_SHADE, "dim").with_severity(Severity::Warning);
        Ok(SheetImages::still(red(1), Anchor::Center)?.with_warnings(warning.into()))
    });
    rig.load("a.odd");
    assert_eq!(rig.cache.warnings("a.odd").unwrap().codes(), [BAD_SHADE]);
    rig.cache.clean_up();
    assert!(rig.cache.warnings("a.odd").is_none());
}

#[test]
fn limits_reach_the_factory_and_bound_what_it_gives() {
    let mut rig = Rig::new(&[("long.red", "1     "), ("many.red", "1 2 3"), ("few.red", "1 2")]);
    let mut limits = Limits::default();
    (limits.file_bytes, limits.sheet_pixels) = (5, 72);
    rig.cache = rig.cache.limits(limits);
    rig.load("few.red");
    for (path, limit) in [("long.red", "file_bytes"), ("many.red", "sheet_pixels")] {
        let error: AssetError = rig.try_load(path, "map").unwrap_err();
        assert!(error.to_string().contains(limit), "{error}");
    }
}
