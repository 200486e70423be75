use std::collections::BTreeSet;

use egui::{Key, PointerButton, vec2};
use sprigg::grid::{PixelPoint, PixelSize};
use sprigg::pixels::Color;
use sprigg::soft::SoftBackend;
use sprigg::window::Headless;

use super::sprite::{COLORS, flag_tree};
use super::{CANVAS, Driver, graphics};
use crate::panels::KINDS;
use crate::{Viewer, ViewerError};

#[test]
fn a_search_narrows_the_list_and_enter_opens_the_first_match() {
    let mut viewer = Driver::open(graphics(), "island:fox");
    viewer.key(Key::Slash);
    viewer.type_text("SPRITE gard");
    // Letters in the field are not shortcuts.
    viewer.key(Key::B);
    viewer.assert_shows("Grey background");
    assert!(viewer.shows("island:gardener") && !viewer.shows("island:frog"));
    viewer.key(Key::Enter);
    assert!(!viewer.shows("island:fox"));
    viewer.key(Key::Escape);
    viewer.assert_shows("island:frog");
    viewer.key(Key::Slash);
    viewer.type_text("no such thing");
    viewer.assert_shows("Nothing matches");
    viewer.click("Tilesets");
    viewer.assert_shows("island:ground");
}

#[test]
fn the_canvas_zooms_about_the_pointer_pans_and_fits_again() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(root, "t:flag");
    let fitted = viewer.extent_of(COLORS[0]).unwrap();
    viewer.wheel(fitted.min, -2.0);
    let halved = viewer.extent_of(COLORS[0]).unwrap();
    assert_eq!(halved.size(), fitted.size() / 2.0);
    assert!(halved.min.distance(fitted.min) <= 1.5, "{halved} and {fitted}");
    viewer.assert_shows("800%");

    viewer.drag(PointerButton::Primary, CANVAS.center(), CANVAS.center() + vec2(40.0, -24.0));
    assert_eq!(viewer.extent_of(COLORS[0]), Some(halved.translate(vec2(40.0, -24.0))));
    viewer.key(Key::Num1);
    assert_eq!(viewer.extent_of(COLORS[0]).unwrap().size(), vec2(4.0, 8.0));
    viewer.click("Fit");
    assert_eq!(viewer.extent_of(COLORS[0]), Some(fitted));
}

#[test]
fn keys_change_the_background_and_list_themselves() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(root, "t:flag");
    viewer.key(Key::B);
    viewer.click("Light background");
    assert_eq!(viewer.extent_of(Color::WHITE), Some(CANVAS));
    viewer.key(Key::F1);
    viewer.assert_shows("Choose an asset");
    viewer.key(Key::Escape);
    assert!(!viewer.shows("Choose an asset"));
}

#[test]
fn the_arrow_walks_through_every_asset_and_each_draws() {
    let Some(gl) = sprigg_testing::gl(Headless::new()) else { return };
    let prepared = sprigg::assets::Prepared::open(graphics()).unwrap();
    let mut viewer = Driver::new(Viewer::new(graphics()), Box::new(gl.into_backend()));
    for (at, id) in KINDS.iter().flat_map(|kind| (kind.ids)(&prepared).into_iter().enumerate()) {
        let listed_and_open = viewer.texts().iter().filter(|text| **text == id).count() >= 2;
        assert!(listed_and_open && viewer.complaint().is_none(), "{id}: {:?}", viewer.texts());
        if at == 0 {
            let picture = viewer.picture();
            let across = |y| (CANVAS.min.x as u32..CANVAS.max.x as u32).map(move |x| PixelPoint::new(x, y));
            let colors = (200..500).step_by(10).flat_map(across).filter_map(|at| picture.get(at));
            let colors: BTreeSet<_> = colors.map(|it| [it.r, it.g, it.b]).collect();
            assert!(colors.len() > 2, "{id} shows only the background");
        }
        viewer.key(Key::ArrowDown);
    }
}

#[test]
fn any_size_of_window_draws() {
    let (_folder, root) = flag_tree();
    for (width, height) in [(1, 1), (300, 40), (420, 300)] {
        let size = PixelSize::new(width, height);
        let picture = Viewer::new(&root).picture(&mut SoftBackend::new(), size).unwrap();
        assert!(picture.size() == size && picture.pixels().all(|pixel| pixel.a == 255));
    }
}

#[test]
fn an_unknown_asset_is_refused_with_the_known_ones() {
    let (_folder, root) = flag_tree();
    let outcome = Viewer::new(root).select("t:flog").picture(&mut SoftBackend::new(), PixelSize::new(8, 8));
    assert!(
        matches!(outcome, Err(ViewerError::UnknownAsset { known, .. }) if known.contains(&"t:flag".into()))
    );
}
