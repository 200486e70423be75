//! Making and tuning emitters and lights with the pointer and the keys alone.

use std::fs;

use egui::{PointerButton, vec2};
use sprigg::assets::Prepared;
use sprigg::grid::PixelPoint;
use sprigg::particles::Preset;
use sprigg::pixels::Color;

use super::{Driver, graphics, tree};

const IMPORTS: &str = r##"{ "version": 1, "namespace": "t",
  "lights": { "lamp": {"color":"#FF0000",   "radius": 30} } }"##;

fn floor_at(viewer: &mut Driver, x: f32, y: f32) -> Color {
    let at = viewer.to_screen(x, y);
    viewer.picture().get(PixelPoint::new(at.x as u32, at.y as u32)).unwrap()
}

#[test]
fn a_light_changes_as_its_number_is_dragged_and_only_that_number_is_saved() {
    let (_folder, root) = tree(&[("sprigg-imports.json", IMPORTS.as_bytes())]);
    let (mut viewer, listed) =
        (Driver::open(&root, "t:lamp"), || fs::read_to_string(root.join("sprigg-imports.json")).unwrap());
    assert!(floor_at(&mut viewer, 0.0, -8.0).r > 150 && floor_at(&mut viewer, 0.0, -45.0).r < 20);

    let number = viewer.find("30.0").center();
    let button = |pos, pressed| egui::Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: egui::Modifiers::NONE,
    };
    viewer.send([
        egui::Event::PointerMoved(number),
        button(number, true),
        egui::Event::PointerMoved(number + vec2(150.0, 0.0)),
    ]);
    assert!(floor_at(&mut viewer, 0.0, -45.0).r > 40 && listed() == IMPORTS);
    viewer.send([button(number + vec2(150.0, 0.0), false)]);
    viewer.saved();
    let radius = Prepared::open(&root).unwrap().light("t:lamp").unwrap().radius;
    assert_eq!(listed(), IMPORTS.replace("30", &radius.to_string()));
    viewer.click("Undo");
    assert_eq!(listed(), IMPORTS);
}

#[test]
fn a_new_emitter_takes_a_preset_and_a_change_and_a_mistake_is_not_saved() {
    let (_folder, root) = tree(&[("sprigg-imports.json", IMPORTS.as_bytes())]);
    let (mut viewer, saved) =
        (Driver::open(&root, "t:lamp"), || Prepared::open(&root).unwrap().emitter("t:emitter").unwrap());
    viewer.click("New emitter");
    viewer.reload_until("START AGAIN FROM");
    viewer.click("fire");
    viewer.saved();
    viewer.enter("70.0", "12");
    viewer.saved();
    let mut expected = Preset::Fire.emitter();
    expected.rate = 12.0;
    assert_eq!(saved(), expected);

    viewer.click_at(viewer.find("clip").center() + vec2(100.0, 0.0));
    viewer.type_text("spin");
    viewer.key(egui::Key::Enter);
    viewer.assert_shows("there is no `sprite` to play it");
    assert_eq!(saved(), expected);
}

#[test]
fn a_map_is_lit_by_its_own_lights_and_a_light_is_shown_in_its_map() {
    let mut viewer = Driver::open(graphics(), "island:cove");
    let day = floor_at(&mut viewer, 200.0, -150.0);
    viewer.click("Lit");
    let (night, by_the_fire) = (floor_at(&mut viewer, 230.0, -30.0), floor_at(&mut viewer, 160.0, -190.0));
    assert!(night.g < day.g / 2 && by_the_fire.r > 200, "{day:?} {night:?} {by_the_fire:?}");
    let mut viewer = Driver::open(graphics(), "island:beacon");
    assert!(floor_at(&mut viewer, 160.0, -190.0).r > 200 && viewer.shows("Without its map"));
}
