#![cfg(test)]

use serde_json::Value;
use sprigg_animation::{Repeat, Timeline};
use sprigg_autotile::{Direction, Rule};
use sprigg_grid::{CellIndex, Pivot, PixelRect};

use crate::support::{
    FULL, INDEX, SHADERS, edited, index_of, load, pointers, read, snapshot, tree, utf16, valid,
};

fn steps(timeline: &Timeline<CellIndex>) -> Vec<(u32, u128)> {
    timeline.steps().map(|step| (step.frame.0, step.duration.as_millis())).collect()
}

#[test]
fn entries_inherit_what_they_do_not_state() {
    let document = valid(FULL);
    let effective: Vec<_> = document
        .assets()
        .map(|asset| format!("{} {} {}", asset.id(), asset.texture(), asset.shader().unwrap()))
        .collect();
    assert_eq!(
        effective,
        [
            "my.game-1:hero textures/Börg (1).png main:images",
            "my.game-1:ground ./textures//ground.png fx:ripple"
        ]
    );
    assert!(
        document
            .assets()
            .map(sprigg_manifest::Asset::pivot)
            .eq([Pivot::new(0.5, 1.0), Pivot::new(0.0, 0.25)])
    );
    let own = valid(&edited(&["HERO.pivot={\"x\":0.75,\"y\":0}"]));
    assert_eq!(own.assets().next().unwrap().pivot(), Pivot::new(0.75, 0.0));

    let hero = &document.sprites()["hero"].entry;
    assert_eq!((&hero.texture, hero.pivot), (&None, None));
    assert_eq!(hero.grid.cell_rect(hero.orientations["prone"]), Some(PixelRect::new(20, 58, 16, 24)));
    assert!(hero.views["arms"].view.cells().eq([6, 7, 10, 11].map(CellIndex)));
}

#[test]
fn a_profile_expands_beside_a_clip_of_the_same_name() {
    let document = valid(FULL);
    let clips: Vec<_> = document.assets().flat_map(sprigg_manifest::Asset::clips).collect();
    assert!(clips.iter().all(|clip| clip.name == "walk"));
    let found = clips.iter().map(|clip| {
        (
            clip.facing.map(AsRef::<str>::as_ref),
            clip.description,
            steps(&clip.timeline),
            clip.timeline.repeat(),
        )
    });
    let expected = [
        (None, None, vec![(11, 50), (5, 70)], Repeat::Once),
        (Some("north"), Some("Plods."), vec![(11, 120), (8, 120)], Repeat::Forever),
        (Some("south"), Some("Plods."), vec![(7, 120), (4, 120)], Repeat::Forever),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn rules_keep_their_details() {
    let document = valid(FULL);
    let ground = &document.tilesets()["ground"];
    assert_eq!(ground.animations["foam"].target, CellIndex(6));
    let (Rule::Wang(coast), Rule::Bitmask(fence)) =
        (&ground.autotiles["coast"].rule, &ground.autotiles["fence"].rule)
    else {
        panic!("wrong families")
    };
    let terrains = coast.terrains().iter().map(|it| (it.color, it.probability, it.representative));
    assert!(
        terrains
            .eq([(Some([255, 204, 0, 255]), 2.0, Some(CellIndex(3))), (Some([0, 0, 255, 128]), 1.0, None)])
    );
    assert!(coast.tiles().iter().map(|tile| tile.weight).eq([0.5, 1.0]));
    assert_eq!(coast.tiles()[1].signature, [0, 1, 0, 2, 0, 2, 0, 0].into());
    assert_eq!(fence.bit_order(), [Direction::West, Direction::East]);
    assert!(fence.cases().eq([(0, CellIndex(8)), (3, CellIndex(9))]));
}

#[test]
fn durations_that_overflow_are_shortened_but_remembered() {
    let frame = format!("{{\"cell\":{{\"index\":0}},\"duration_ms\":{}}}", i64::MAX);
    let document =
        valid(&edited(&[&format!("HERO.animations.walk.frames=[{frame},{frame},{frame},{frame}]")]));
    let clip = &document.sprites()["hero"].animations["walk"];
    let most = i64::MAX as u128;
    assert_eq!(steps(clip.timeline()), [(0, most), (0, most - 1), (0, 1), (0, 1)]);
    assert!(clip.frames().iter().all(|step| step.duration.as_millis() == most));
}

/// `Debug`'s long form, with whatever fits on one line put there.
fn outline(value: &impl std::fmt::Debug) -> String {
    let (mut lines, mut opened) = (Vec::<String>::new(), Vec::new());
    for line in format!("{value:#?}").replace("    ", "  ").lines() {
        lines.push(line.to_owned());
        if line.ends_with(['(', '[', '{']) {
            opened.push(lines.len());
        } else if line.trim_start().starts_with([')', ']', '}']) {
            let inside = opened.pop().unwrap();
            let joined =
                lines[inside..].iter().fold(lines[inside - 1].clone(), |all, it| all + " " + it.trim());
            let tidied = [("( ", "("), ("[ ", "["), (", )", ")"), (", ]", "]"), (", }", " }")];
            let joined = tidied.iter().fold(joined, |it, (loose, tight)| it.replace(loose, tight));
            if joined.len() <= 150 {
                lines.splice(inside - 1.., [joined]);
            }
        }
    }
    lines.join("\n")
}

#[test]
fn the_valid_fixtures_have_these_values() {
    snapshot("sprite_values", &outline(&read(FULL)));
    snapshot("shader_values", &outline(&read(SHADERS)));
}

#[test]
fn layout_and_encoding_change_nothing() {
    let index = String::from_utf8(index_of(&["a.json"])).unwrap();
    let (expected, _) = load(&tree(FULL));
    for (path, text) in [("a.json", FULL), ("shaders/fx.json", SHADERS), (INDEX, &index)] {
        let minified = serde_json::from_str::<Value>(text).unwrap().to_string();
        let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let wide = [utf16(&windows, u16::to_le_bytes), utf16(&windows, u16::to_be_bytes)];
        for bytes in [minified.into_bytes(), windows.into_bytes()].into_iter().chain(wide) {
            let (batch, report) = load(&tree(FULL).with(path, bytes));
            assert!(report.is_empty() && batch.documents().eq(expected.documents()), "{report}");
        }
    }
}

/// Reading skips whatever depends on a broken value, so it must never skip without having said why.
#[test]
fn nothing_is_dropped_without_an_error() {
    for (file, text) in [("a.json", FULL), ("shaders/fx.json", SHADERS)] {
        let full: Value = serde_json::from_str(text).unwrap();
        for pointer in &pointers(&full) {
            for raw in ["null", "7", "\"x\"", "\"\"", "[]", "{}"] {
                let mut document = full.clone();
                *document.pointer_mut(pointer).unwrap() = serde_json::from_str(raw).unwrap();
                let (batch, report) = load(&tree(FULL).with(file, document.to_string().into_bytes()));
                let counts = (batch.entries().count(), batch.programs().count(), batch.materials().count());
                assert!(report.has_errors() || counts == (2, 2, 3), "{pointer} = {raw}");
                let is_payload = pointer.matches('/').count() > 4 && pointer.contains("bindings");
                if !is_payload && (["null", "\"\""].contains(&raw) || (raw == "[]" && text == FULL)) {
                    assert_eq!(report.len(), 1, "{pointer} = {raw}\n{report}");
                }
            }
        }
    }
}
