//! Files that Aseprite wrote, against the pictures and the JSON that it exported from them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use sprigg_grid::PixelPoint;
use sprigg_import::{ImportedSheet, decode_image};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::{FrameIndex, Sheet};
use sprigg_source::Limits;

type Counts = BTreeMap<String, String>;

/// Each file in a folder's `SOURCES.md`, with its "counted" column.
fn listed(folder: &Path) -> Vec<(PathBuf, Counts)> {
    let (mut section, mut files) = (folder.to_owned(), Vec::new());
    for line in fs::read_to_string(folder.join("SOURCES.md")).unwrap().lines() {
        if let Some(heading) = line.strip_prefix("## ") {
            section = folder.join(heading);
        } else if line.starts_with("| `") {
            let quoted: Vec<_> = line.split('`').collect();
            let counts = quoted[quoted.len() - 2].split(' ').map(|pair| pair.split_once('=').unwrap());
            files.push((
                section.join(quoted[1]),
                counts.map(|(key, value)| (key.into(), value.into())).collect(),
            ));
        }
    }
    files
}

fn open(path: &Path) -> ImportedSheet {
    crate::read(&fs::read(path).unwrap()).unwrap_or_else(|report| panic!("{}: {report}", path.display()))
}

fn picture(path: &Path) -> Image {
    decode_image("reference", &fs::read(path).unwrap(), &Limits::default()).unwrap()
}

/// Exact, but for the colour of clear pixels.
fn differences(ours: &Image, theirs: &Image) -> usize {
    assert_eq!(ours.size(), theirs.size());
    ours.pixels().zip(theirs.pixels()).filter(|(a, b)| a != b && (a.a, b.a) != (0, 0)).count()
}

fn check_counts(path: &Path, sheet: &Sheet, counts: &Counts) {
    let set = |items: BTreeSet<String>| Vec::from_iter(items).join(",");
    let tags = || sheet.clips().iter().map(|clip| clip.tag().unwrap());
    let size = sheet.pictures()[0].logical_size();
    let found = [
        ("frames", sheet.frames().len().to_string()),
        (
            "duration_ms",
            sheet.frames().iter().map(|frame| frame.duration.unwrap().as_millis()).sum::<u128>().to_string(),
        ),
        ("tags", tags().count().to_string()),
        ("directions", set(tags().map(|tag| tag.order.name().into()).collect())),
        ("repeat", set(tags().filter_map(|tag| Some(tag.repeat?.to_string())).collect())),
        ("slices", sheet.slices().len().to_string()),
    ];
    for (key, value) in found {
        assert_eq!(value, counts.get(key).map_or("", String::as_str), "{key} of {}", path.display());
    }
    let keys: usize = sheet.slices().iter().map(|slice| slice.keys().len()).sum();
    assert_eq!(keys, counts.get("slice_keys").map_or(0, |keys| keys.parse().unwrap()), "{}", path.display());
    if let Some(expected) = counts.get("size") {
        assert_eq!(&format!("{}x{}", size.width, size.height), expected, "{}", path.display());
    }
}

#[test]
fn native_files_match_their_counts_and_reference_pictures() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let (files, mut wrong) = (listed(&corpus.join("aseprite")), Vec::new());
    assert!(files.len() >= 35);
    for (path, counts) in files {
        let (imported, stem) = (open(&path), path.file_stem().unwrap().to_str().unwrap());
        assert!(imported.warnings.is_empty(), "{stem}: {}", imported.warnings);
        check_counts(&path, &imported.sheet, &counts);
        for frame in 0..imported.sheet.frames().len() as u32 {
            let names = [
                format!("reference/{stem}@{frame}.png"),
                format!("{stem}{}.png", frame + 1),
                format!("{stem}.png"),
            ];
            let reference =
                names.iter().map(|name| path.with_file_name(name)).find(|path| path.exists()).unwrap();
            match differences(&imported.frame_image(FrameIndex(frame)).unwrap(), &picture(&reference)) {
                0 => {}
                count => wrong.push(format!("{stem}, frame {frame}: {count} pixels")),
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn native_files_match_the_exports_beside_them() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let mut compared = 0;
    for (export, counts) in listed(&corpus.join("aseprite-json")) {
        let stem = export.file_name().unwrap().to_str().unwrap().split('.').next().unwrap();
        let beside = |extension: &str| export.with_file_name(format!("{stem}.{extension}"));
        let Some(path) = ["aseprite", "ase"].map(beside).into_iter().find(|path| path.exists()) else {
            continue;
        };
        let (imported, page) = (open(&path), picture(&beside("png")));
        check_counts(&path, &imported.sheet, &counts);
        let json: Value = serde_json::from_slice(&fs::read(&export).unwrap()).unwrap();
        let number = |value: &Value| value.as_u64().unwrap() as u32;
        for (index, entry) in (0..).map(FrameIndex).zip(entries(&json["frames"])) {
            let (rect, trim, ours) =
                (&entry["frame"], &entry["spriteSourceSize"], imported.frame_image(index).unwrap());
            assert_eq!(ours.size().width, number(&entry["sourceSize"]["w"]), "{stem}");
            assert_eq!(ours.size().height, number(&entry["sourceSize"]["h"]), "{stem}");
            let theirs = Image::from_fn(ours.size(), |at| {
                let along = |at: u32, axis, side| {
                    let within = at.checked_sub(number(&trim[axis])).filter(|&at| at < number(&rect[side]));
                    within.map(|at| at + number(&rect[axis]))
                };
                let on_page = along(at.x, "x", "w").zip(along(at.y, "y", "h"));
                on_page.map_or(Color::CLEAR, |(x, y)| page.get(PixelPoint::new(x, y)).unwrap())
            });
            assert_eq!(differences(&ours, &theirs), 0, "{stem}, frame {index}");
            let duration = imported.sheet.frame(index).unwrap().duration.unwrap();
            assert_eq!(duration.as_millis(), number(&entry["duration"]).into(), "{stem}, frame {index}");
        }
        let list = |key: &str| json["meta"][key].as_array().into_iter().flatten();
        for (clip, theirs) in imported.sheet.clips().iter().zip(list("frameTags")) {
            let frames = FrameIndex(number(&theirs["from"]))..=FrameIndex(number(&theirs["to"]));
            assert_eq!(
                (clip.name(), &clip.tag().unwrap().frames),
                (theirs["name"].as_str().unwrap(), &frames)
            );
        }
        for theirs in list("slices") {
            let ours = imported.sheet.slice(theirs["name"].as_str().unwrap()).unwrap().keys()[0].bounds;
            let bounds = ["x", "y", "w", "h"].map(|field| number(&theirs["keys"][0]["bounds"][field]));
            assert_eq!([ours.x as u32, ours.y as u32, ours.width, ours.height], bounds);
        }
        compared += 1;
    }
    assert!(compared >= 8);
}

/// An export's frames in order. Parsing sorts an object's keys as text, so shorter ones are put first again.
fn entries(frames: &Value) -> Vec<&Value> {
    let Some(named) = frames.as_object() else { return frames.as_array().unwrap().iter().collect() };
    let mut named = Vec::from_iter(named);
    named.sort_by_key(|(name, _)| (name.len(), *name));
    named.into_iter().map(|(_, entry)| entry).collect()
}
