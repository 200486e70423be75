//! Whatever is imported, in whatever order, each asset draws as its source does.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_edit::IfTaken::{KeepBoth, Refuse, Replace};
use sprigg_edit::codes::{ID_TAKEN, NAME_CLASH, STRAY_FILE};
use sprigg_edit::import::sheet::{FrameIndex, Property};
use sprigg_edit::import::{
    FontOptions, SheetOptions, TiledOptions, read_font, read_sheet, read_tiled_map, read_tiled_tileset,
};
use sprigg_edit::manifest::Id;
use sprigg_edit::source::{Directory, Limits, Source, fold_name};
use sprigg_prepare::{Loader, Packing};

use crate::{Project, atlas, map, naming, png, tileset};

/// Each folder spells its images' names in its own way.
const FOLDERS: [(&str, [&str; 2]); 3] = [
    ("a", ["tiles.png", "for\u{ea}t.png"]),
    ("b", ["Tiles.png", "fore\u{302}t.png"]),
    ("c/a", ["tiles.png", "for\u{ea}t.png"]),
];

const INPUTS: [&str; 9] = [
    "maps/level.tmx",
    "maps/cave.tmx",
    "tiles.tsx",
    "hero.json",
    "level.json",
    "score.fnt",
    "hero.png",
    "Level.png",
    "run_1.png",
];

/// Draws a folder's art afresh. With so few shades, files of one name are often equal and often not.
fn draw(project: &Project, folder: usize, shades: [u8; 6]) {
    let (folder, [tiles, forest]) = FOLDERS[folder];
    let put = |name: &str, bytes: Vec<u8>| _ = project.put(&format!("{folder}/{name}"), bytes);
    for (name, shade) in
        [tiles, forest, "maps/sky.png", "hero.png", "Level.png", "run_1.png"].into_iter().zip(shades)
    {
        put(name, png(shade));
    }
    put("run_2.png", png(9));
    put("tiles.tsx", tileset(tiles, "").into());
    put("maps/level.tmx", map("../tiles.tsx", &naming("sky.png")).into());
    put("maps/cave.tmx", map("../tiles.tsx", &naming("level.tmx")).into());
    put("hero.json", atlas(forest).into());
    put("level.json", atlas(tiles).into());
    let font =
        format!("common lineHeight=8\npage id=0 file=\"{forest}\"\nchar id=65 width=2 height=2 xadvance=3");
    put("score.fnt", font.into());
}

/// The pixels that a file shows, and those of whatever its property names.
fn look(source: &Directory, path: &str) -> Vec<Vec<u8>> {
    let (limits, tiled) = (Limits::default(), TiledOptions::default());
    match path.rsplit('.').next().unwrap() {
        "tmx" => {
            let read = read_tiled_map(source, path, &tiled, &limits).unwrap();
            let Property::File(named) = &read.map.properties["file"] else { panic!("not a file") };
            let mut all = look(source, &format!("{}/{named}", path.rsplit_once('/').unwrap().0));
            all.push(read.tilesets[0].images[0].image.as_ref().unwrap().bytes().into());
            all
        }
        "tsx" => {
            let read = read_tiled_tileset(source, path, &tiled, &limits).unwrap();
            vec![read.images[0].image.as_ref().unwrap().bytes().into()]
        }
        "fnt" => {
            let read = read_font(source, path, &FontOptions::default(), &limits).unwrap();
            read.font.as_bitmap().unwrap().pages().iter().flatten().map(|page| page.bytes().into()).collect()
        }
        _ => {
            let mut options = SheetOptions::default();
            options.sequence = path.ends_with("run_1.png");
            let read = read_sheet(source, path, &options, &limits).unwrap();
            let frames = 0..read.sheet.frames().len() as u32;
            frames.map(|frame| read.frame_image(FrameIndex(frame)).unwrap().bytes().into()).collect()
        }
    }
}

fn look_in_tree(project: &Project, ids: impl Iterator<Item = Id>) -> BTreeMap<Id, Vec<Vec<u8>>> {
    let tree = Loader::new(project.tree()).packing(Packing::off()).prepare().unwrap();
    let edit = project.edit();
    let look = |id: &Id| match edit.entry(id) {
        Some(entry) => look(&project.tree(), entry.path().unwrap().as_str()),
        None => tree.pages(tree.asset(id.as_str()).unwrap()).map(|page| page.bytes().into()).collect(),
    };
    ids.map(|id| (id.clone(), look(&id))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_asset_draws_as_its_source_did(
        art in prop::array::uniform3(prop::array::uniform6(0..2_u8)),
        commands in vec((vec((0..3_usize, 0..INPUTS.len()), 1..8), 0..4_usize, 0..3_usize), 1..6),
    ) {
        let (project, mut expected, mut art) = (Project::new(), BTreeMap::new(), art);
        let outside = Directory::new(project.path(""));
        for (inputs, policy, repainted) in commands {
            art[repainted][inputs[0].1 % 6] ^= 1;
            (0..3).for_each(|folder| draw(&project, folder, art[folder]));
            let given: BTreeSet<_> = inputs.iter().map(|&(folder, input)| format!("{}/{}", FOLDERS[folder].0, INPUTS[input])).collect();
            let files = inputs.iter().map(|&(folder, input)| format!("{0}/{1}", FOLDERS[folder].0, INPUTS[input]));
            let files = files.map(|it| if it.ends_with("run_1.png") { format!("{it} {}", it.replace('1', "2")) } else { it });
            let (files, if_taken) = (files.collect::<Vec<_>>().join(" "), [KeepBoth, KeepBoth, Refuse, Replace][policy]);
            match project.try_import(&files, if_taken) {
                Ok(imported) => {
                    let ids: BTreeSet<_> = imported.assets.iter().map(|asset| &asset.id).collect();
                    prop_assert_eq!(ids.len(), given.len());
                    for asset in &imported.assets {
                        let look = look(&outside, &outside.relative(&asset.file).unwrap());
                        let old = expected.insert(asset.id.clone(), look.clone());
                        prop_assert!(if_taken == Replace || old.is_none_or(|old| old == look), "{} was replaced", asset.id);
                    }
                    let before = project.files();
                    project.try_import(&files, Refuse).unwrap();
                    prop_assert!(project.files() == before, "importing {} again changed the tree", files);
                }
                Err(problems) => {
                    prop_assert!(if_taken != KeepBoth && problems.iter().all(|it| it.code() == ID_TAKEN), "{}", problems);
                    continue;
                }
            }
            prop_assert!(look_in_tree(&project, expected.keys().cloned()) == expected);
            let paths = project.tree().list(&Limits::default(), &mut sprigg_edit::diagnostic::Report::new());
            prop_assert_eq!(paths.iter().map(|path| fold_name(path)).collect::<BTreeSet<_>>().len(), paths.len());
        }
    }
}

#[test]
fn equal_files_are_shared_and_different_ones_are_not() {
    let project = Project::new();
    for (folder, shade) in [("a", 1), ("b", 1), ("c", 2)] {
        project
            .put(&format!("{folder}/x.png"), png(shade))
            .put(&format!("{folder}/{folder}.json"), atlas("x.png"));
    }
    assert_eq!(project.import("a/x.png b/x.png c/x.png", Refuse), "x x_2 x_3");
    assert_eq!(project.import("c/x.png", Refuse), "x_3");
    for file in ["a/a.json", "b/b.json", "c/c.json"] {
        project.import(file, Refuse);
    }
    assert_eq!(project.copies(), "a/a.json a/b.json a/x.png c/c.json c/x.png x.png x_3.png");
}

#[test]
#[cfg_attr(windows, ignore = "the disk cannot hold such a name")]
fn a_name_that_another_system_would_confuse_is_not_used() {
    let project = Project::new();
    project.put("graphics/N/HERO.PNG", png(1)).put("hero.png", png(2)).put("aux.png", png(3));
    project.put(
        "sprigg-imports.json",
        r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}, "meta": {"image": "aux.png"}}"#,
    );
    assert_eq!(project.import("hero.png aux.png", Refuse), "aux hero");
    assert_eq!([project.path_of("hero"), project.path_of("aux")], ["N/hero_2.png", "N/aux_2.png"]);
    assert_eq!(project.try_import("sprigg-imports.json", Refuse).unwrap_err().codes(), [NAME_CLASH]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the disk cannot hold both files")]
fn one_asset_with_two_files_of_one_name_is_refused_unless_they_are_equal() {
    let project = Project::new();
    project.put("m.tmx", map("t.tsx", r#"<imagelayer><image source="T.png"/></imagelayer>"#));
    project.put("t.tsx", tileset("t.png", "")).put("t.png", png(1)).put("T.png", png(2));
    let problems = project.try_import("m.tmx", Refuse).unwrap_err();
    assert!(problems.codes() == [NAME_CLASH] && problems.to_string().contains("Windows"), "{problems}");
    project.put("T.png", png(1)).import("m.tmx", Refuse);
    assert_eq!(project.copies(), "m/m.tmx m/t.png m/t.tsx");
}

#[test]
fn a_new_file_never_joins_an_asset_that_is_there() {
    let project = Project::new();
    let list = r#"{"version": 1, "sprites": {"n:run": {"path": "n/run_1.png", "sequence": true}}}"#;
    project
        .put("graphics/sprigg-imports.json", list)
        .put("graphics/n/run_1.png", png(1))
        .put("run_2.png", png(2));
    project.import("run_2.png", Refuse);
    assert_eq!(project.copies(), "run_1.png run_2/run_2.png");

    project.put("graphics/a_1.png", png(1)).put("graphics/a_2.png", png(1)).put("graphics/a_3.png", png(1));
    assert_eq!(
        project.try_import("graphics/a_1.png graphics/a_2.png", Refuse).unwrap_err().codes(),
        [STRAY_FILE]
    );
}

#[test]
fn a_path_that_climbs_and_comes_back_finds_its_own_file() {
    let project = Project::new();
    project.put("art/t.png", png(1)).put("art/hero.json", atlas("../art/t.png"));
    project.put("graphics/n/art/t.png", png(2)).import("art/hero.json", Refuse);
    assert_eq!(project.copies(), "art/t.png hero/art/hero.json hero/art/t.png");
}
