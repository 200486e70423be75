//! Worlds: maps with places, which are listed or found by their names.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::RegexBuilder;
use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::WorldPoint;
use sprigg_source::LimitExceeded;
use sprigg_source::paths::{file_name, folder_of, has_extension, without_extension};
use sprigg_tilemap::{Level, World};

use super::syntax::{Element, Place};
use super::{ImportedMap, Job, TiledKind, map, properties};
use crate::{FormatId, ImportedWorld, codes};

/// Each is tried on every file of the folder.
const MOST_PATTERNS: usize = 256;
const LARGEST_PATTERN: usize = 1 << 16;

pub(super) fn read(job: &mut Job<'_>, file: &str, root: &Element) -> Option<ImportedWorld> {
    job.enter(file);
    let (mut world, mut maps) = (World::default(), BTreeMap::new());
    world.properties = properties::read(job, root, "world");
    // By path: the map's name and bounds, unless it is left out.
    let (mut known, mut names, mut counts) = (BTreeMap::new(), BTreeSet::new(), BTreeMap::new());
    for (path, [x, y], place) in places(job, file, root)? {
        let mut read = None;
        let first = known.entry(path.clone()).or_insert_with(|| {
            read = Some(level(job, &path, place)?);
            read.as_ref().map(|it| (String::new(), it.map.bounds()))
        });
        let Some((map, bounds)) = first else { continue };
        let stem = without_extension(file_name(&path)).replace('#', "_");
        let count = counts.entry(stem.clone()).or_insert(1_u64);
        let mut name = stem.clone();
        while !names.insert(name.clone()) {
            *count += 1;
            name = format!("{stem}-{count}");
        }
        if let Some(read) = read {
            map.clone_from(&name);
            maps.insert(name.clone(), read);
        }
        world.levels.push(Level::new(name, &*map, WorldPoint::new(x as f32, (0.0 - y) as f32), *bounds));
    }
    Some(ImportedWorld::new(world, maps))
}

/// The path of each map, where it lies, and what says so. Those that are listed come first.
fn places<'a>(
    job: &mut Job<'_>,
    file: &str,
    root: &'a Element,
) -> Option<Vec<(String, [f64; 2], &'a Place)>> {
    let (mut places, warning) = (Vec::new(), job.allows_missing_scenery().then_some(codes::MISSING_MAP));
    let pair = |job: &mut Job<'_>, element, keys: [&str; 2], default| {
        keys.map(|key| f64::from(job.signed(element, key).unwrap_or(default)))
    };
    for level in root.all("level") {
        let named =
            level.filled("fileName").or_else(|| job.refuse(&level.place, "this map has no `fileName`"))?;
        let at = pair(job, level, ["x", "y"], 0);
        places.extend(job.locate(file, named, "map", warning, None).map(|path| (path, at, &named.place)));
    }
    if let Some(extra) = root.all("pattern").nth(MOST_PATTERNS) {
        return job.refuse(&extra.place, format!("a world can have {MOST_PATTERNS} patterns at most"));
    }
    let files = root
        .child("pattern")
        .map(|_| job.source.list_folder(folder_of(file), job.limits))
        .unwrap_or_default();
    for pattern in root.all("pattern") {
        let (step, start) = (
            pair(job, pattern, ["multiplierX", "multiplierY"], 1),
            pair(job, pattern, ["offsetX", "offsetY"], 0),
        );
        let regex = match RegexBuilder::new(pattern.string("regexp")).size_limit(LARGEST_PATTERN).build() {
            Err(cause) => Err(cause.to_string()),
            Ok(regex) if regex.captures_len() != 3 => Err("it needs exactly two captures".into()),
            Ok(_) if step.contains(&0.0) => Err("a multiplier is 0".into()),
            Ok(regex) => Ok(regex),
        };
        let place = pattern.place_of("regexp");
        let Ok(regex) =
            regex.map_err(|cause| job.warn(place, format!("this pattern is left out: {cause}"), "mend it"))
        else {
            continue;
        };
        let before = places.len();
        for path in files.iter().filter(|path| *path != file) {
            // A loose pattern also matches a map's exported picture and its backups.
            let Some(found) = regex.captures(file_name(path)).filter(|_| is_map(job, path)) else { continue };
            let number =
                |axis: usize| found.get(axis + 1).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(0);
            places.push((
                path.clone(),
                [0, 1].map(|axis| f64::from(number(axis)) * step[axis] + start[axis]),
                place,
            ));
        }
        if places.len() == before {
            job.warn(place, "this pattern matches no map beside the world", "mend it, or remove it");
        }
        check_count(job, &pattern.place, places.len())?;
    }
    check_count(job, &root.place, places.len()).map(|()| places)
}

fn is_map(job: &Job<'_>, path: &str) -> bool {
    has_extension(path, &["tmx", "tmj", "json", "xml"])
        && job.importer.format_of(path).is_none_or(|format| matches!(format.id().0, "tiled-map" | "json"))
}

fn check_count(job: &mut Job<'_>, place: &Place, maps: usize) -> Option<()> {
    job.within(place, LimitExceeded::check(maps as u64, "maps in a world", "files", job.limits.files))
}

fn level(job: &mut Job<'_>, path: &str, place: &Place) -> Option<ImportedMap> {
    let first_named = job.named_files.len();
    let read = job.apart(|job| {
        let root = job.open(path, TiledKind::Map)?;
        map::read(job, path, &root)
    });
    match read {
        Ok((map, files, warnings)) => {
            job.problems(warnings);
            job.files.extend_from_slice(&files);
            Some(ImportedMap {
                format: FormatId("tiled-map"),
                files,
                named_files: job.named_files[first_named..].into(),
                ..map
            })
        }
        Err(problems) => {
            let cause = problems.iter().find(|it| it.is_error()).map(|it| it.message().to_owned());
            if let Some(cause) = cause.filter(|_| job.allows_missing_scenery()) {
                let message = format!(
                    "{} is left out, as it cannot be read: {cause}",
                    quote(&job.source.display(path))
                );
                job.problem(place.mark(
                    Diagnostic::new(codes::MISSING_MAP, message).with_advice("inspect that map, and mend it"),
                ));
            } else {
                job.problems(problems);
            }
            None
        }
    }
}
