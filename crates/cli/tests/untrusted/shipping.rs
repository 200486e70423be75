//! A pack holds what was meant to ship, and the bake accounts for the rest.

use sprigg::assets::Prepared;

use crate::formats::{EXPORTS, MANIFEST, imports, png, put_named};
use crate::{Folder, Verdicts};

/// Bakes the tree. Gives what the command said, and the pack's ids and paths.
fn bake(folder: &Folder, flags: &str) -> (String, Vec<String>) {
    let run = folder.run(&format!("bake graphics --out g.sprigg {flags}"));
    assert_eq!(run.status, Some(0), "{}", run.said);
    let pack = Prepared::open(folder.place("g.sprigg")).unwrap();
    let ids = pack.assets().iter().map(|asset| asset.id.clone());
    let images = pack.images().map(|(path, _)| path.to_owned());
    (run.said, ids.chain(images).chain(pack.files().map(|file| file.path().into())).collect())
}

#[test]
fn drafts_working_files_and_papers_stay_behind_and_are_named() {
    let folder = Folder::copy_of("hidden-png");
    let (said, held) = bake(&folder, "--exclude wip");
    assert_eq!(held, ["g:hero"]);
    for line in [
        "left out 2 files, excluded: wip/plan.txt, wip/secret_boss.png",
        "left out 2 files, hidden: .drafts/ending.png, .hidden.png",
        "left out 12 files, not asked for with `--include`: game.tiled-project, ",
        "invoice.pdf",
    ] {
        assert!(said.contains(line), "{line}: {said}");
    }
    let bytes = std::fs::read(folder.place("g.sprigg")).unwrap();
    assert!(!bytes.windows(6).any(|word| word == b"secret" || word == b"drafts"));
}

#[test]
fn paths_folders_and_patterns_choose_files_but_never_hidden_ones() {
    let folder = Folder::copy_of("hidden-png");
    for (flags, expected) in [
        ("", "g:hero wip/secret_boss.png wip/plan.txt"),
        ("--exclude graphics/wip/", "g:hero"),
        ("--exclude ./wip/secret_boss.png", "g:hero wip/plan.txt"),
        ("--exclude *boss* --exclude *.txt --include *.pdf", "g:hero invoice.pdf"),
        ("--include wip --include .drafts --include .hidden.png --exclude wip", "g:hero"),
    ] {
        assert_eq!(bake(&folder, flags).1.join(" "), expected, "{flags}");
    }
}

#[test]
fn a_path_that_matches_nothing_is_a_warning() {
    let folder = Folder::copy_of("hidden-png");
    for flag in ["exclude", "include"] {
        let (said, _) = bake(&folder, &format!("--{flag} wipp"));
        let words = format!("warning[unmatched-pattern]: there is nothing to {flag}: `wipp`");
        assert!(said.contains(&words) && said.contains("did you mean `wip`?"), "{said}");
    }
}

#[test]
fn a_folder_is_excluded_however_its_accents_are_stored() {
    let folder = Folder::copy_of("hidden-png");
    folder.put("graphics/e\u{301}bauches/end.png", png());
    assert_eq!(bake(&folder, "--exclude wip --exclude \u{e9}bauches").1, ["g:hero"]);
}

#[test]
fn a_file_that_an_asset_needs_cannot_be_excluded_but_may_be_hidden() {
    let mut verdicts = Verdicts::default();
    for format in EXPORTS.into_iter().chain([MANIFEST]) {
        let folder = format.tree(&format!(".art/{}", format.named));
        put_named(&folder, "graphics/.art");
        for excluded in [".art", format.file] {
            let run = folder.run(&format!("bake --exclude {excluded} --out g.sprigg"));
            verdicts.expect(&format!("{excluded} of {}", format.file), &run, 1, "error[excluded-file]");
        }
        verdicts.expect(format.file, &folder.run("bake --out g.sprigg"), 0, "");
    }
    let folder = Folder::new();
    folder.put("graphics/sprigg-imports.json", imports("sprites", r#"{"path": "s1.png", "sequence": true}"#));
    let run = folder.put("graphics/s1.png", png()).put("graphics/s2.png", png());
    verdicts.expect("a frame", &run.run("bake --exclude s2.png --out g.sprigg"), 1, "error[excluded-file]");
    verdicts.finish();
}

#[test]
fn an_imports_file_that_stays_behind_takes_its_assets_along() {
    let folder = Folder::copy_of("hidden-png");
    folder.put("graphics/wip/sprigg-imports.json", imports("sprites", "\"wip/secret_boss.png\""));
    let hidden = imports("sprites", "\".drafts/ending.png\"").replace("t:a", "t:b");
    let (said, held) = bake(folder.put("graphics/.drafts/sprigg-imports.json", hidden), "--exclude wip");
    assert_eq!(held, ["g:hero"]);
    assert_eq!(said.matches("warning[not-shipped]").count(), 1, "{said}");
}

#[test]
fn an_image_that_a_property_names_is_kept_whole_though_it_is_art_too() {
    let folder = Folder::new();
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><imagelayer><image source="a.png"/></imagelayer>
        <properties><property name="sky" type="file" value="a.png"/></properties></map>"#;
    folder.put("graphics/sprigg-imports.json", imports("maps", "\"a.tmx\""));
    folder.put("graphics/a.tmx", map).put("graphics/a.png", png());
    assert_eq!(bake(&folder, "").1, ["t:a#image", "a.png"]);
}

#[test]
fn a_file_that_a_property_names_ships_or_is_missed_aloud() {
    let folder = Folder::new();
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><properties>
        <property name="sky" type="file" value="../.art/sky.png"/>
        <property name="music" type="file" value="theme.ogg"/></properties></map>"#;
    folder.put("graphics/sprigg-imports.json", imports("maps", "\"maps/a.tmx\""));
    folder.put("graphics/maps/a.tmx", map).put("graphics/maps/theme.ogg", "la");
    folder.put("graphics/.art/sky.png", png()).put("graphics/.art/draft.png", png());

    let (said, held) = bake(&folder, "");
    assert_eq!(held, [".art/sky.png"]);
    assert!(said.contains("warning[not-shipped]: a property names `graphics/maps/theme.ogg`"), "{said}");
    for (flags, count) in [("--include *.ogg", 2), ("--exclude *.ogg", 1)] {
        let (said, held) = bake(&folder, flags);
        assert!(held.len() == count && !said.contains("warning"), "{said}");
    }
    let refused = folder.run("bake graphics --out g.sprigg --exclude .art");
    assert!(refused.status == Some(1) && refused.said.contains("error[excluded-file]"), "{}", refused.said);
}
