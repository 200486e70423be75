//! Changing a tree's sprites with the pointer and the keys alone.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Key, Modifiers, PointerButton};
use sprigg::assets::{Assets, Loader, Prepared};
use sprigg::grid::{Pivot, Transform, WorldRect};
use sprigg::pixels::Color;
use sprigg::sheet::{FrameIndex, PlayEvent, Player, Sheet};
use sprigg::soft::SoftBackend;
use sprigg::source::{Directory, Limits};
use sprigg_testing::png;

use super::sprite::{COLORS, IMPORTS, flag_tree, strip};
use super::{Driver, graphics, tree};
use crate::Viewer;
use crate::bridge::Input;

fn open(root: &Path) -> Driver {
    Driver::new(Viewer::new(root), Box::new(SoftBackend::new()))
}

fn drag(viewer: &mut Driver, from: [f32; 2], to: [f32; 2]) {
    viewer.drag(PointerButton::Primary, viewer.to_screen(from[0], from[1]), viewer.to_screen(to[0], to[1]));
    viewer.saved();
}

fn undo(viewer: &mut Driver, more: Modifiers) {
    viewer.send([true, false].map(|pressed| Input::stroke(Key::Z, pressed, Modifiers::COMMAND | more)));
}

fn listed(root: &Path) -> String {
    fs::read_to_string(root.join("sprigg-imports.json")).unwrap()
}

fn sheet(root: &Path, id: &str) -> Sheet {
    Assets::load(root, &mut SoftBackend::new()).unwrap().sprite(id).unwrap().sheet().clone()
}

fn steps(sheet: &Sheet, clip: &str) -> Vec<(u32, u128)> {
    sheet.clip(clip).unwrap().timeline().steps().map(|it| (it.frame.0, it.duration.as_millis())).collect()
}

#[test]
fn a_bare_png_becomes_a_character_that_a_running_game_takes_up_and_a_pack_holds() {
    let (folder, root) = tree(&[("sprigg-imports.json", br#"{ "version": 1 }"#)]);
    let (assets, mut backend, file) = (Assets::new(), SoftBackend::new(), folder.path().join("Hero.png"));
    let mut game = assets.watch(&root, &mut backend).unwrap();
    fs::write(
        &file,
        png(48, 32, |x, y| if (3..13).contains(&(x % 16)) && y % 16 > 1 { COLORS[0] } else { Color::CLEAR }),
    )
    .unwrap();

    let mut viewer = open(&root);
    viewer.drop_file(&file);
    viewer.reload_until("Use frames of 16 x 16");
    drag(&mut viewer, [0.2, -0.3], [15.8, -16.2]);
    assert!(!viewer.shows("Use frames of"));

    viewer.click("Clips");
    for (name, frames) in [("idle", &[0][..]), ("punch", &[4, 5]), ("walk", &[1, 3, 2])] {
        viewer.enter("New clip", name);
        for frame in frames {
            viewer.click_at(viewer.to_screen((frame % 3 * 16 + 8) as f32, (frame / 3 * -16 - 8) as f32));
            viewer.saved();
        }
        if name == "punch" {
            viewer.click("Plays once");
            viewer.saved();
        }
    }
    viewer.enter("100", "80");
    viewer.saved();

    viewer.click("Pivots");
    viewer.click("all frames");
    drag(&mut viewer, [0.0, 0.0], [0.2, -7.8]);
    viewer.click("Marks");
    viewer.key(Key::End);
    viewer.enter("New mark", "footstep");
    viewer.saved();

    viewer.click("Boxes");
    viewer.click("punch");
    viewer.enter("New box", "hit");
    viewer.click("this clip");
    drag(&mut viewer, [0.0, 6.0], [4.0, 10.0]);
    viewer.click("this frame");
    viewer.key(Key::ArrowRight);
    drag(&mut viewer, [2.0, 8.0], [5.0, 8.0]);
    drag(&mut viewer, [7.0, 8.0], [8.0, 8.0]);

    let hit = |sheet: &Sheet, frame| sheet.slice_bounds("hit", FrameIndex(frame), Transform::IDENTITY);
    let (start, boxes) = (
        Instant::now(),
        [None, Some(WorldRect::new(0.0, 6.0, 4.0, 4.0)), Some(WorldRect::new(3.0, 6.0, 5.0, 4.0))],
    );
    while assets.sprite("game:hero").ok().is_none_or(|it| hit(it.sheet(), 5) != boxes[2]) {
        assert!(start.elapsed() < Duration::from_secs(30), "{}", listed(&root));
        game.wait(Duration::from_millis(100));
        game.apply(&assets, &mut backend).unwrap();
    }
    let pack = Loader::new(Directory::new(&root)).bake().unwrap();
    let baked = Assets::new();
    baked
        .upload(&Prepared::from_pack("it", pack.bytes(), &Limits::default()).unwrap(), &mut backend)
        .unwrap();
    for sprite in [assets, baked].map(|assets| assets.sprite("game:hero").unwrap()) {
        let sheet = sprite.sheet();
        let expected = [vec![(0, 100)], vec![(4, 100), (5, 100)], vec![(1, 80), (3, 80), (2, 80)]];
        assert_eq!(["idle", "punch", "walk"].map(|clip| steps(sheet, clip)), expected);
        assert!(
            sheet.clip("punch").unwrap().plays().is_some()
                && sheet.frames().iter().all(|it| it.pivot == Pivot::new(0.5, 1.0))
        );
        assert_eq!([0, 4, 5].map(|frame| hit(sheet, frame)), boxes);
        let mut player = Player::new(sheet, "walk").unwrap();
        let mut is_heard = |millis| {
            player.advance(sheet, Duration::from_millis(millis)).any(|it| it == PlayEvent::Mark("footstep"))
        };
        assert_eq!([is_heard(159), is_heard(1)], [false, true]);
    }
}

#[test]
fn a_save_keeps_the_authors_text_and_is_undone_and_redone() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(&root, "t:flag");
    viewer.click("Marks");
    viewer.enter("New mark", "flap");
    viewer.saved();
    let marked = listed(&root);
    let (start, end) = IMPORTS.split_once(r#""repeat": 1 } }"#).unwrap();
    assert!(marked.starts_with(start) && marked.ends_with(end) && marked.contains("flap"), "{marked}");
    undo(&mut viewer, Modifiers::NONE);
    assert_eq!(listed(&root), IMPORTS);
    undo(&mut viewer, Modifiers::SHIFT);
    assert_eq!(listed(&root), marked);
}

#[test]
fn a_change_from_outside_outlasts_a_save_and_an_undo() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(&root, "t:flag");
    viewer.click("Marks");
    fs::write(root.join("sprigg-imports.json"), IMPORTS.replace("once", "twice")).unwrap();
    viewer.enter("New mark", "flap");
    let theirs = listed(&root).replace("twice", "thrice");
    assert!(theirs.contains("thrice") && theirs.contains("flap"));

    fs::write(root.join("sprigg-imports.json"), &theirs).unwrap();
    undo(&mut viewer, Modifiers::NONE);
    viewer.assert_shows("has been changed elsewhere");
    assert_eq!(listed(&root), theirs);
}

#[test]
fn a_change_that_would_break_the_tree_is_refused_and_explained() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(&root, "t:flag");
    viewer.click("Frames");
    viewer.click("Leave it whole");
    viewer.assert_shows("Nothing was changed");
    assert_eq!(listed(&root), IMPORTS);
}

#[test]
fn a_tags_steps_are_timed_moved_and_mirrored() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(&root, "t:flag");
    viewer.click("Clips");
    let row = |viewer: &Driver, frame| viewer.find(&format!("Frame {frame}")).center().y;
    let column = |viewer: &Driver, text| viewer.find(text).center().x;
    for (text, frame) in [("×", 0), ("Earlier", 2)] {
        viewer.click_at(egui::pos2(column(&viewer, text), row(&viewer, frame)));
        viewer.saved();
    }
    viewer.click_at(egui::pos2(column(&viewer, "Earlier") - 55.0, row(&viewer, 1)));
    viewer.type_text("250");
    viewer.key(Key::Enter);
    viewer.saved();
    assert_eq!(steps(&sheet(&root, "t:flag"), "fly"), [(2, 100), (1, 250)]);

    viewer.click("Mirror to left");
    viewer.saved();
    viewer.click("left");
    viewer.assert_shows("mirrors another");
    assert_eq!(
        sheet(&root, "t:flag").clip_facing("fly", "left").unwrap().timeline().duration().as_millis(),
        350
    );
}

#[test]
fn an_image_of_the_tree_and_a_manifests_sprite_and_layers_are_edited_too() {
    let (_folder, root) = tree(&[]);
    let source = Prepared::open(graphics()).unwrap();
    for path in sprigg::source::Source::list(
        &Directory::new(graphics()),
        &source.limits,
        &mut sprigg::diagnostic::Report::new(),
    ) {
        fs::create_dir_all(root.join(&path).parent().unwrap()).unwrap();
        fs::copy(graphics().join(&path), root.join(&path)).unwrap();
    }
    fs::write(root.join("plate.png"), strip(COLORS)).unwrap();
    let mut viewer = Driver::open(&root, "plate.png");
    viewer.click("Make a sprite");
    viewer.reload_until("Drag over one frame");
    viewer.click("Boxes");
    viewer.click("Nine-slice borders");
    viewer.saved();
    assert!(sheet(&root, "island:plate").slice("borders").is_some());

    let mut viewer = Driver::open(&root, "island:gardener");
    viewer.click("Marks");
    viewer.enter("New mark", "hum");
    viewer.saved();
    assert!(sheet(&root, "island:gardener").frames().iter().any(|frame| frame.marks == ["hum"]));

    let mut viewer = Driver::open(&root, "island:knight");
    let (layer, _) = source.asset("island:knight").unwrap().layers.iter().rfind(|it| it.1).unwrap();
    viewer.click(layer);
    viewer.saved();
    assert!(
        Prepared::open(&root)
            .unwrap()
            .asset("island:knight")
            .unwrap()
            .layers
            .contains(&(layer.clone(), false))
    );
}

#[test]
fn a_plain_folder_shows_each_file_and_is_searched_by_frame() {
    let folder = tempfile::tempdir().unwrap();
    let frame = |name, x| format!(r#""{name}": {{ "frame": {{ "x": {x}, "y": 0, "w": 8, "h": 8 }} }}"#);
    let atlas = format!(
        r#"{{ "meta": {{ "image": "page.png" }}, "frames": {{ {}, {} }} }}"#,
        frame("Coin", 0),
        frame("Key", 8)
    );
    let files = [
        ("items.json", atlas.into_bytes()),
        ("page.png", strip(COLORS)),
        ("sky.png", strip(COLORS)),
        ("torn.png", vec![1]),
        ("save.json", b"{}".into()),
    ];
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let (_tree, root) = flag_tree();
    let mut viewer = open(&root);
    viewer.drop_file(folder.path());
    viewer.reload_until("sky.png");
    assert!(viewer.shows("1 warning") && !viewer.shows("save.json") && !viewer.shows("EDIT"));

    viewer.key(Key::Slash);
    viewer.type_text("key");
    assert!(viewer.shows("items.json") && !viewer.shows("sky.png") && viewer.shows("FRAME 1"));
}
