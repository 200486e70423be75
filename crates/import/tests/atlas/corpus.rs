//! Real exports, against the counts and pictures that come with them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use sprigg_diagnostic::Report;
use sprigg_grid::Pivot;
use sprigg_import::{FormatId, ImportedSheet, SheetOptions, read_sheet};
use sprigg_pixels::Image;
use sprigg_sheet::{FrameIndex, PageIndex};
use sprigg_source::{Directory, Limits, Source};
use sprigg_testing::{assert_same_picture, corpus};

use crate::fixtures::names;

fn open(folder: &Path, path: &str) -> ImportedSheet {
    let mut options = SheetOptions::default();
    options.allow_missing_images = path.ends_with("fauna.json");
    read_sheet(&Directory::new(folder), path, &options, &Limits::default()).unwrap()
}

type Counts = BTreeMap<String, String>;

/// Each file's "counted" column, by path.
fn counts(folder: &Path) -> BTreeMap<String, Counts> {
    let (mut section, mut files) = ("", BTreeMap::new());
    for line in fs::read_to_string(folder.join("SOURCES.md")).unwrap().lines() {
        section = line.strip_prefix("## ").unwrap_or(section);
        if line.starts_with("| `") {
            let (file, counted) = (line.split('`').nth(1).unwrap(), line.rsplit('`').nth(1).unwrap());
            let pairs = counted.split(' ').map(|pair| pair.split_once('=').unwrap());
            files.insert(
                format!("{section}{file}"),
                pairs.map(|(key, value)| (key.into(), value.into())).collect(),
            );
        }
    }
    files
}

/// One count, for the page of the file that was opened. `None` for what a sheet does not keep.
fn measure(imported: &ImportedSheet, key: &str) -> Option<String> {
    let sheet = &imported.sheet;
    let pictures = sheet.frames().iter().map(|frame| sheet.pictures()[frame.picture.0 as usize]);
    let pictures = pictures.filter(|picture| picture.page() == PageIndex(0));
    let tags = sheet.clips().iter().filter_map(|clip| clip.tag());
    let list = |values: BTreeSet<String>| Some(Vec::from_iter(values).join(","));
    let count = match key {
        "frames" => pictures.count(),
        "trimmed" => pictures.filter(|it| it.content() != it.logical_size().into()).count(),
        "rotated" => pictures.filter(sprigg_sheet::Picture::is_turned).count(),
        "distinct_rects" => pictures.map(|it| it.rect()).collect::<HashSet<_>>().len(),
        "sheet" => return Some(format!("{}x{}", sheet.pages()[0].width, sheet.pages()[0].height)),
        "duration_ms" => sheet.timeline().unwrap().duration().as_millis() as usize,
        "tags" => tags.count(),
        "directions" => return list(tags.map(|tag| tag.order.name().into()).collect()),
        "repeat" => return list(tags.filter_map(|tag| Some(tag.repeat?.to_string())).collect()),
        "slices" => sheet.slices().len(),
        "slice_keys" => sheet.slices().iter().map(|slice| slice.keys().len()).sum(),
        "animations" => sheet.clips().len(),
        "related" => sheet.pages().len() - 1,
        "pages" => sheet.pages().len(),
        "layout" | "layers" | "version" | "scale" | "app" | "pivots" => return None,
        _ => panic!("unknown count {key}"),
    };
    Some(count.to_string())
}

/// Each frame's pivot as a second reader finds it. The counts cannot tell a centred one from none.
fn written_pivots(file: &Path) -> BTreeMap<String, Pivot> {
    let json: serde_json::Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let hashed = json["frames"].as_object().into_iter().flatten().map(|(name, frame)| (name.as_str(), frame));
    let listed =
        json["frames"].as_array().into_iter().flatten().map(|it| (it["filename"].as_str().unwrap(), it));
    let pivots = hashed.chain(listed).filter_map(|(name, frame)| {
        let point = frame.get("pivot").or(frame.get("anchor"))?;
        Some((name.into(), Pivot::new(point["x"].as_f64()? as f32, point["y"].as_f64()? as f32)))
    });
    pivots.collect()
}

#[test]
fn every_export_gives_its_counts() {
    let Some(corpus) = corpus() else { return };
    for (name, format) in
        [("aseprite-json", FormatId("aseprite-json")), ("texturepacker", FormatId("packer-json"))]
    {
        let folder = corpus.join(name);
        let counts = counts(&folder);
        let mut files = Directory::new(&folder).list(&Limits::default(), &mut Report::new());
        files.retain(|file| Path::new(file).extension().is_some_and(|it| it == "json"));
        assert!(!files.is_empty() && files.iter().eq(counts.keys()), "{files:?}");
        for (path, expected) in &counts {
            let imported = open(&folder, path);
            let sheet = &imported.sheet;
            assert_eq!(imported.format, format, "{path}");
            for (key, value) in expected {
                assert_eq!(measure(&imported, key).as_ref().unwrap_or(value), value, "{key} of {path}");
            }
            let linked = imported.files.iter().filter_map(|file| counts.get(file));
            assert_eq!(
                sheet.frames().len(),
                linked.map(|it| it["frames"].parse::<usize>().unwrap()).sum::<usize>(),
                "{path}"
            );
            let pivots = written_pivots(&folder.join(path));
            assert_eq!(pivots.len(), expected.get("pivots").map_or(0, |it| it.parse().unwrap()), "{path}");
            for (name, frame) in names(sheet).into_iter().zip(sheet.frames()) {
                assert_eq!(frame.pivot, pivots.get(name).copied().unwrap_or_default(), "{name} of {path}");
            }
        }
    }
}

fn named(imported: &ImportedSheet, name: &str) -> Image {
    imported.frame_image(imported.sheet.frame_named(name).unwrap()).unwrap()
}

#[test]
fn turned_and_trimmed_frames_equal_the_plain_multipack() {
    let Some(corpus) = corpus() else { return };
    let folder = corpus.join("texturepacker/pixijs");
    let packed = open(&folder, "building1@2x.json");
    for plain in ["building1-0.json", "building1-1.json"].map(|path| open(&folder, path)) {
        assert_eq!((plain.sheet.frames().len(), plain.sheet.clips().len()), (5, 1));
        for name in names(&plain.sheet) {
            assert_same_picture(&named(&packed, name), &named(&plain, name), 0);
        }
    }
}

#[test]
fn trimmed_frames_equal_the_original_sprites() {
    let Some(corpus) = corpus() else { return };
    let folder = corpus.join("texturepacker/melonjs-platformer");
    let packed = open(&folder, "texture.json");
    let originals = Directory::new(&folder).list(&Limits::default(), &mut Report::new());
    assert_eq!(packed.sheet.frames().len(), 18);
    for name in names(&packed.sheet) {
        let original = originals.iter().find(|path| path.ends_with(name)).unwrap();
        assert_same_picture(
            &named(&packed, name),
            &open(&folder, original).frame_image(FrameIndex(0)).unwrap(),
            0,
        );
    }
}

#[test]
fn numbered_frames_play_in_order_with_no_options() {
    let Some(corpus) = corpus() else { return };
    let played = |path, clip| {
        let sheet = open(&corpus.join("texturepacker"), path).sheet;
        let steps = sheet.clip(clip).unwrap().timeline().steps();
        steps.map(|step| names(&sheet)[step.frame.0 as usize].to_owned()).collect::<Vec<_>>()
    };
    let walk: Vec<_> = (1..=11).map(|at| format!("walk{at:04}.png")).collect();
    assert_eq!(played("melonjs-free-tex-packer/texture.json", "walk"), walk);
    for clip in ["run-down", "run-side", "run-up"] {
        let expected: Vec<_> = (1..=8).map(|at| format!("{clip}-{at}.png")).collect();
        assert_eq!(played("ourcade/fauna.json", clip), expected);
    }
}
