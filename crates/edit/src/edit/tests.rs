//! A writer that is killed leaves the disk as some step did, so each step's disk is copied and looked at.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use sprigg_import::encode_png;
use sprigg_import::grid::PixelSize;
use sprigg_import::pixels::{Color, Image};
use sprigg_prepare::Packing;

use super::*;
use crate::ImportOptions;

type Disk = BTreeMap<PathBuf, Option<Vec<u8>>>;

/// Every file and folder.
fn disk(root: &Path) -> Disk {
    let (mut all, mut folders) = (Disk::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            all.insert(path.strip_prefix(root).unwrap().into(), fs::read(&path).ok());
            folders.extend(path.is_dir().then_some(path));
        }
    }
    all
}

fn restore(disk: &Disk) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("graphics");
    fs::create_dir(&root).unwrap();
    for (path, bytes) in disk {
        bytes
            .as_ref()
            .map_or_else(|| fs::create_dir(root.join(path)), |it| fs::write(root.join(path), it))
            .unwrap();
    }
    (folder, root)
}

/// The images of each asset, once the tree has loaded.
fn pictures(root: &Path) -> Vec<Vec<Image>> {
    let tree = Loader::new(Directory::new(root)).packing(Packing::off()).prepare().unwrap();
    tree.assets().iter().map(|asset| tree.pages(asset).cloned().collect()).collect()
}

/// Art in which no file of one `side` goes with those of another.
fn draw(folder: &Path, side: u32, frames: u32) {
    let png = encode_png(&Image::filled(PixelSize::new(side, side), Color::rgb(side as u8, 0, 0))).unwrap();
    let set = |image| {
        format!(r#"<tileset tilewidth="{side}" tileheight="{side}"><image source="{image}"/></tileset>"#)
    };
    let atlas =
        format!(r#"{{"frames": {{"a": {{"frame": {{"x": 0, "y": 0, "w": {side}, "h": {side}}}}}}}}}"#);
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="tiles.tsx"/><layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    for (name, text) in [
        ("hero.json", &*atlas),
        ("one.tmx", map),
        ("tiles.tsx", &set("tiles.png")),
        ("rock.tsx", &set("rock.png")),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let frames = (0..frames).map(|frame| format!("run_{frame}"));
    for name in frames.chain(["hero", "tiles", "rock", "coin"].map(String::from)) {
        fs::write(folder.join(name + ".png"), &png).unwrap();
    }
}

fn plan(art: &Path, root: &Path, files: &str) -> Edit {
    let files: Vec<_> = files.split(' ').map(|name| art.join(name)).collect();
    let incoming = Incoming::read(&files, &ImportOptions::default(), &Limits::default()).unwrap();
    let mut edit = open(root);
    edit.import(&incoming, &"n".parse().unwrap(), None, IfTaken::Replace).unwrap();
    edit
}

fn open(root: &Path) -> Edit {
    Edit::open(&Directory::new(root), "", &Limits::default()).unwrap()
}

/// The disk before an import of newer art, and then before its first step and after each one.
fn moments(first: &str, second: &str) -> (Disk, Vec<Disk>) {
    let (art, root) = restore(&Disk::new());
    draw(art.path(), 8, 3);
    plan(art.path(), &root, first).commit().unwrap();
    let old = disk(&root);
    draw(art.path(), 4, 2);
    let edit = plan(art.path(), &root, second);
    let (steps, stand_ins) = steps::of(&edit.draft, &edit.draft.staged().unwrap()).unwrap();
    let journal = Journal::prepare(&edit.lock, &steps, &stand_ins).unwrap();
    let mut moments = vec![disk(&root)];
    for step in 0..steps.len() {
        journal.take(step).unwrap();
        moments.push(disk(&root));
    }
    (old, moments)
}

#[test]
#[cfg_attr(windows, ignore = "a locked file cannot be read")]
fn a_kill_at_any_step_leaves_the_old_tree_or_the_new() {
    for (first, second) in [
        ("coin.png", "hero.json one.tmx"),
        ("coin.png", "coin.png"),
        ("hero.json one.tmx coin.png", "hero.json one.tmx coin.png run_0.png"),
        ("run_0.png run_1.png run_2.png", "run_0.png run_1.png"),
        ("coin.png", "rock.tsx"),
        ("rock.tsx", "rock.tsx"),
    ] {
        let (old, mut moments) = moments(first, second);
        let (before, (_keep, last)) = (pictures(&restore(&old).1), restore(&moments.pop().unwrap()));
        let after = pictures(&last);
        assert_ne!(before, after, "{second}");
        drop(open(&last));
        assert_eq!(pictures(&last), after, "{second}");
        assert!(!disk(&last).keys().any(|path| path.to_string_lossy().contains('~')));
        for (step, moment) in moments.iter().enumerate() {
            let (_keep, root) = restore(moment);
            assert_eq!(pictures(&root), before, "{second}, step {step}");
            drop(open(&root));
            assert!(disk(&root) == old, "{second}, step {step}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "a locked file cannot be read")]
fn with_both_lists_changing_each_asset_is_whole() {
    let (old, moments) = moments("rock.tsx hero.json", "rock.tsx hero.json tiles.tsx coin.png");
    for moment in &moments[..moments.len() - 1] {
        let (_keep, root) = restore(moment);
        assert!(pictures(&root).len() >= 2);
        drop(open(&root));
        assert!(disk(&root) == old);
    }
}

#[test]
#[cfg_attr(windows, ignore = "a locked file cannot be read")]
fn what_was_written_after_a_kill_survives_the_next_writer() {
    let (old, moments) = moments("hero.json", "hero.json");
    let (_keep, root) = restore(&moments[2]);
    let list = root.join(Imports::FILE_NAME);
    let text = fs::read_to_string(&list).unwrap();
    fs::write(&list, text.replace(r#""version""#, r#""$schema": "mine", "version""#)).unwrap();
    assert_eq!(open(&root).imports().schema.as_deref(), Some("mine"));
    assert_eq!(pictures(&root), pictures(&restore(&old).1));
}

#[test]
fn a_step_that_fails_undoes_the_others() {
    let (art, root) = restore(&Disk::new());
    draw(art.path(), 8, 0);
    plan(art.path(), &root, "hero.json").commit().unwrap();
    let old = disk(&root);
    draw(art.path(), 4, 0);
    let edit = plan(art.path(), &root, "hero.json one.tmx");
    let (steps, stand_ins) = steps::of(&edit.draft, &edit.draft.staged().unwrap()).unwrap();
    let journal = Journal::prepare(&edit.lock, &steps, &stand_ins).unwrap();
    fs::remove_dir(root.join("n/one")).unwrap();
    assert!(journal.commit().unwrap_err().message().contains("one.tmx"));
    drop(edit);
    assert!(disk(&root) == old);
}
