//! Descriptions for people to read.

use std::io::{self, Write};

use sprigg::diagnostic::escape;

use super::annotations::{Data, Key};
use super::drawable::{Frame, Grid, Shared, SheetDetails, Steps, only};
use super::item::{Details, Item, Pack, Tree};
use super::shader::MaterialDetails;
use crate::console::{count, some_of, table};

pub(super) fn tree(out: &mut dyn Write, tree: &Tree) -> io::Result<()> {
    let documents = count(tree.documents.len(), "document");
    writeln!(out, "{}: {} in {documents}", escape(&tree.path), kinds(&tree.assets))?;
    for items in tree.assets.chunk_by(|a, b| a.document == b.document) {
        section(out, &items[0].document, items.iter().map(row))?;
    }
    Ok(())
}

pub(super) fn pack(out: &mut dyn Write, pack: &Pack) -> io::Result<()> {
    let percent = |share: f64| format!("{:.0}% full", share * 100.0);
    let occupancy = pack.occupancy.map(|share| format!(", {}", percent(share))).unwrap_or_default();
    let pages = count(pack.pages.len(), "atlas page");
    writeln!(out, "{}: a pack of {}; {pages}{occupancy}", escape(&pack.path), kinds(&pack.assets))?;
    section(out, "assets", pack.assets.iter().map(row))?;
    let pages = pack.pages.iter().map(|page| {
        [
            page.class.clone(),
            size(page.size),
            count(page.pictures as usize, "picture"),
            percent(page.occupancy),
        ]
    });
    section(out, "atlas pages", pages)?;
    section(out, "images", pack.images.iter().map(|image| [image.path.clone(), size(image.size)]))?;
    section(out, "files", pack.files.iter().map(|file| [file.clone()]))
}

fn kinds(assets: &[Item]) -> String {
    let number = |kind| assets.iter().filter(|item| item.details.kind() == kind).count();
    match counts(
        ["sheet", "tileset", "map", "world", "font", "emitter", "light", "program", "material"]
            .map(|kind| (number(kind), kind)),
    ) {
        kinds if kinds.is_empty() => "no assets".into(),
        kinds => kinds.join(", "),
    }
}

fn row(item: &Item) -> [String; 3] {
    [item.name().into(), item.details.kind().into(), summary(&item.details)]
}

pub(super) fn item(out: &mut dyn Write, item: &Item) -> io::Result<()> {
    writeln!(out, "{} ({}): {}", escape(item.name()), item.details.kind(), escape(&summary(&item.details)))?;
    let document = item.id.is_some().then(|| item.document.clone());
    let mut facts = vec![("description", item.description.clone()), ("document", document)];
    if let Details::Sheet(sheet) = &item.details
        && !sheet.files.is_empty()
    {
        facts.extend([("format", Some(sheet.format.into())), ("files", Some(some_of(&sheet.files)))]);
    }
    if let Details::Sheet(sheet) = &item.details {
        facts.extend([
            ("state", sheet.state.clone()),
            ("action", sheet.action.clone()),
            ("data", sheet.data.as_ref().map(Data::to_string).filter(|data| !data.is_empty())),
        ]);
    }
    match &item.details {
        Details::Sheet(sheet) => facts.extend(shared_facts(&sheet.shared)),
        Details::Tileset(tileset) => {
            facts.extend(tileset.facts().into_iter().chain(shared_facts(&tileset.shared)));
        }
        Details::Map(map) => facts.extend(map.facts()),
        Details::World(world) => facts.extend(world.facts()),
        Details::Font(font) => facts.extend(font.facts()),
        Details::Emitter(settings) | Details::Light(settings) => facts.extend(settings.facts()),
        Details::Program(program) => {
            facts.extend([
                ("vertex", Some(program.vertex.clone())),
                ("fragment", Some(program.fragment.clone())),
            ]);
        }
        Details::Material(MaterialDetails { vertex_layout, topology, state, .. }) => facts.extend([
            ("vertices", Some(format!("{vertex_layout}, as {topology}"))),
            ("blend", Some(state.blend.into())),
            ("depth", Some(format!("{}{}", state.depth, if state.depth_write { ", written" } else { "" }))),
            ("cull", Some(state.cull.into())),
        ]),
    }
    table(out, facts.into_iter().filter_map(|(name, value)| Some([name.into(), value?])))?;
    match &item.details {
        Details::Sheet(details) => sheet(out, details),
        Details::Tileset(details) => details.sections(out),
        Details::Map(details) => details.sections(out),
        Details::World(details) => details.sections(out),
        Details::Font(details) => details.sections(out),
        Details::Program(_) | Details::Emitter(_) | Details::Light(_) => Ok(()),
        Details::Material(details) => material(out, details),
    }
}

fn shared_facts(shared: &Shared) -> [(&'static str, Option<String>); 4] {
    [
        ("texture", shared.texture.clone()),
        ("material", shared.material.clone()),
        ("grid", shared.grid.as_ref().map(grid)),
        ("pivot", shared.pivot.map(|[x, y]| format!("{x}, {y}"))),
    ]
}

fn summary(details: &Details) -> String {
    let sized = |cells: String, size: Option<[u32; 2]>| match size {
        Some([width, height]) => format!("{cells} of {width} x {height}"),
        None => cells,
    };
    let (first, rest) = match details {
        Details::Sheet(it) => (
            sized(count(it.frames.len(), "frame"), only(it.frames.iter().map(|frame| frame.size))),
            counts([
                (if it.directions > 1 { it.directions.into() } else { 0 }, "direction"),
                (it.clips.len(), "clip"),
                (it.slices.len(), "slice"),
                (it.shared.views.len(), "view"),
            ]),
        ),
        Details::Tileset(it) => return it.summary().join(", "),
        Details::World(it) => return it.summary(),
        Details::Map(it) => return it.summary().join(", "),
        Details::Font(it) => return it.summary().join(", "),
        Details::Emitter(it) => return it.summary(["rate", "life", "blend"]),
        Details::Light(it) => return it.summary(["kind", "color", "radius"]),
        Details::Program(it) => (it.vertex.clone(), vec![it.fragment.clone()]),
        Details::Material(it) => {
            (format!("program {}", it.program), counts([(it.parameters.len(), "parameter")]))
        }
    };
    [vec![first], rest].concat().join(", ")
}

fn sheet(out: &mut dyn Write, sheet: &SheetDetails) -> io::Result<()> {
    let clips = sheet.clips.iter().map(|clip| {
        let [frames, timing] = steps(&clip.steps, clip.repeat);
        let order = clip.order.filter(|&order| order != "forward").unwrap_or_default();
        let remark = clip.description.clone().or(clip.data.as_ref().map(Data::to_string));
        [
            clip.name.clone(),
            optional(clip.facing.as_ref()),
            frames,
            timing,
            order.into(),
            remark.unwrap_or_default(),
        ]
    });
    section(out, "clips", clips)?;
    let slices = sheet.slices.iter().flat_map(|slice| {
        let mut about = [slice.name.clone(), slice.data.as_ref().map(Data::to_string).unwrap_or_default()];
        let keys = slice.keys.iter().map(|it| (format!("from frame {}", it.frame), key(it)));
        let keys = keys.chain(slice.keys.is_empty().then(|| ("no keys".into(), String::new())));
        keys.map(move |(frame, key)| {
            let [name, data] = std::mem::take(&mut about);
            [name, frame, key, data]
        })
    });
    section(out, "slices", slices.collect::<Vec<_>>().into_iter())?;
    if sheet.pages.iter().any(|page| page.path.is_some() || page.missing) {
        let pages = sheet.pages.iter().enumerate().map(|(number, page)| {
            let place = page.path.clone().or(page.missing.then(|| "missing".into()));
            [number.to_string(), size(page.size), place.unwrap_or_default()]
        });
        section(out, "pages", pages)?;
    }
    if sheet
        .frames
        .iter()
        .any(|frame| frame.duration_ms.is_some() || frame.name.is_some() || !frame.marks.is_empty())
    {
        section(out, "frames", frames(sheet).into_iter())?;
    }
    if let (Some(offsets), Some(motions)) = (&sheet.offsets, &sheet.motions) {
        let rows = offsets.iter().zip(motions).enumerate().map(|(number, (offsets, motions))| {
            [number.to_string(), format!("offset {}", shifts(offsets)), format!("motion {}", shifts(motions))]
        });
        section(out, "directions", rows)?;
    }
    layout(out, &sheet.shared)
}

/// A row for each run of frames of which the same is to be said.
fn frames(sheet: &SheetDetails) -> Vec<[String; 6]> {
    let facts = |frame: &Frame| {
        let stored = [
            (sheet.pages.len() > 1 && sheet.pages[0].path.is_some()).then(|| format!("page {}", frame.page)),
            frame.turned.then(|| "turned".into()),
            frame.trim.map(|[x, y, width, height]| format!("trimmed to {width} x {height} at {x}, {y}")),
            (sheet.shared.pivot.is_none() && sheet.offsets.is_none())
                .then(|| format!("pivot {:.3}, {:.3}", frame.pivot[0], frame.pivot[1])),
        ];
        [
            optional(frame.name.as_ref()),
            size(frame.size),
            frame.duration_ms.map(|millis| format!("{millis} ms")).unwrap_or_default(),
            stored.into_iter().flatten().collect::<Vec<_>>().join("; "),
            if frame.marks.is_empty() { String::new() } else { format!("marks {}", frame.marks.join(", ")) },
        ]
    };
    let facts: Vec<_> = sheet.frames.iter().map(facts).enumerate().collect();
    let rows = facts.chunk_by(|a, b| a.1 == b.1).map(|run| {
        let (first, [name, size, time, stored, marks]) = run[0].clone();
        let span =
            if run.len() > 1 { format!("{first}-{}", first + run.len() - 1) } else { first.to_string() };
        [span, name, size, time, stored, marks]
    });
    rows.collect()
}

/// One for each frame, or one for all if they agree.
fn shifts(shifts: &[[i32; 2]]) -> String {
    let shown = |&[x, y]: &[i32; 2]| format!("({x}, {y})");
    only(shifts.iter()).map_or_else(|| some_of(shifts.iter().map(shown)), shown)
}

fn key(key: &Key) -> String {
    let rect = |[x, y, width, height]: [i64; 4]| format!("{width} x {height} at {x}, {y}");
    let parts = [
        Some(if key.bounds[2..].contains(&0) { "hidden".into() } else { rect(key.bounds) }),
        key.center.map(|center| format!("centre {}", rect(center))),
        key.pivot.map(|[x, y]| format!("pivot {x}, {y}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

pub(super) fn size([width, height]: [u32; 2]) -> String {
    format!("{width} x {height}")
}

pub(super) fn layout(out: &mut dyn Write, shared: &Shared) -> io::Result<()> {
    let views = shared.views.iter().map(|view| {
        let cells = shape(view.rows, view.columns);
        let place = format!("from row {}, column {}", view.row, view.column);
        [view.name.clone(), cells, place, optional(view.description.as_ref())]
    });
    section(out, "views", views)?;
    section(
        out,
        "orientations",
        shared.orientations.iter().map(|it| [it.name.clone(), format!("cell {}", it.cell)]),
    )
}

fn material(out: &mut dyn Write, material: &MaterialDetails) -> io::Result<()> {
    let parameters = material.parameters.iter().map(|it| {
        let need = if it.required { "required" } else { "optional" };
        let value = match (it.semantic, &it.default) {
            ("custom", None) => String::new(),
            ("custom", Some(default)) => format!("default {default}"),
            (semantic, _) => format!("the engine's {semantic}"),
        };
        [it.key.clone(), it.kind.clone(), need.into(), value]
    });
    section(out, "parameters", parameters)?;
    let sampling = material.sampling.iter().map(|(key, settings)| {
        [key.clone(), some_of(settings.iter().map(|(name, value)| format!("{name} {value}")))]
    });
    section(out, "sampling", sampling)?;
    section(out, "bindings", material.bindings.iter().map(|(name, value)| [name.clone(), value.to_string()]))
}

fn grid(grid: &Grid) -> String {
    let Grid { origin: [x, y], cell_size: [width, height], spacing: [across, down], rows, columns } = *grid;
    format!(
        "{}; cells of {width} x {height}; origin {x}, {y}; spacing {across}, {down}",
        shape(rows, columns)
    )
}

fn shape(rows: u32, columns: u32) -> String {
    format!("{}, {}", count(rows as usize, "row"), count(columns as usize, "column"))
}

pub(super) fn steps(steps: &Steps, plays: Option<u32>) -> [String; 2] {
    let durations = match only(steps.durations_ms.iter()) {
        Some(each) => format!("{each} ms each"),
        None => format!("{} ms", some_of(&steps.durations_ms)),
    };
    let end = match plays {
        _ if steps.loops => "looping".into(),
        Some(plays @ 2..) => format!("{plays} times"),
        _ => "once".into(),
    };
    [format!("frames {}", some_of(&steps.frames)), format!("{durations}, {end}")]
}

pub(super) fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

fn optional(text: Option<&String>) -> String {
    text.cloned().unwrap_or_default()
}

pub(super) fn counts<const N: usize>(numbers: [(usize, &str); N]) -> Vec<String> {
    numbers.into_iter().filter(|&(number, _)| number > 0).map(|(number, noun)| count(number, noun)).collect()
}

/// A table under a heading, or nothing if there are no rows.
pub(super) fn section<const N: usize>(
    out: &mut dyn Write,
    heading: &str,
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> io::Result<()> {
    if rows.len() > 0 {
        writeln!(out, "\n{}", escape(heading))?;
    }
    table(out, rows)
}
