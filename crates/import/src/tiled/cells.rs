//! The cells of a tile layer.

use sprigg_diagnostic::quote;
use sprigg_grid::{MapCell, MapRect};
use sprigg_source::LimitExceeded;
use sprigg_tilemap::{Chunk, TileLayer};

use super::Job;
use super::gids::Stray;
use super::map::Scene;
use super::syntax::Element;

pub(super) fn read(job: &mut Job<'_>, scene: &mut Scene<'_>, layer: &Element) -> Option<TileLayer> {
    let data = layer.child("data")?;
    let encoding = job.encoding(data)?;
    if !scene.encodings.contains(&encoding.name()) {
        scene.encodings.push(encoding.name());
    }
    let whole = area(job, layer, scene.area)?;
    let mut parts = Vec::from_iter(is_plain(data).then_some((data, whole)));
    for chunk in data.all("chunk") {
        parts.push((chunk, area(job, chunk, MapRect::new(whole.origin(), 16, 16))?));
    }

    let (mut tiles, mut strays, mut first_stray) = (TileLayer::new(), 0, None);
    let is_hexagonal = scene.is_hexagonal();
    for (holder, area) in parts {
        // A thin layer takes more room than its cells, so whole chunks count where they are more.
        let (before, chunks) = (job.spent.cells, tiles.chunks().len());
        job.spent.cells = checked_sum(job, holder, before, area.cell_count().max(room(area)))?;
        let gids = job.gids(holder, encoding, usize::try_from(area.cell_count()).unwrap_or(usize::MAX))?;
        let mut last = (0, None);
        let found = gids.iter().zip(area.cells()).map(|(&gid, cell)| {
            if gid != last.0 {
                match scene.tilesets.tile(job, &scene.gids, gid, is_hexagonal) {
                    Ok(tile) => last = (gid, tile),
                    Err(Stray(gid)) => {
                        strays += 1;
                        first_stray.get_or_insert((holder, cell, gid));
                        return None;
                    }
                }
            }
            last.1
        });
        tiles.set_area(area, found);
        let taken = tiles.chunks().len().saturating_sub(chunks) * Chunk::CELLS;
        job.spent.cells = before + area.cell_count().max(taken as u64);
    }
    if let Some((holder, MapCell { column, row }, gid)) = first_stray {
        let others = if strays > 1 { format!(", as are {} more", strays - 1) } else { String::new() };
        let message = format!(
            "no tileset has tile {gid}, so column {column}, row {row} of {} is left empty{others}",
            quote(layer.string("name"))
        );
        job.warn(&holder.place, message, "paint over the cells that Tiled marks as missing");
    }
    Some(tiles)
}

/// Refuses a map whose layers declare too many cells together, before any is unpacked. Gives the count so far.
pub(super) fn check_declared(
    job: &mut Job<'_>,
    parent: &Element,
    map: MapRect,
    mut cells: u64,
) -> Option<u64> {
    let count = |element: &Element, columns: u32, rows: u32| {
        let side = |name, default| u64::from(element.string(name).trim().parse::<u32>().unwrap_or(default));
        side("width", columns) * side("height", rows)
    };
    for group in parent.all("group") {
        cells = check_declared(job, group, map, cells)?;
    }
    for (layer, data) in parent.all("layer").filter_map(|layer| Some((layer, layer.child("data")?))) {
        let whole = is_plain(data).then(|| (data, count(layer, map.columns(), map.rows())));
        for (holder, more) in whole.into_iter().chain(data.all("chunk").map(|it| (it, count(it, 16, 16)))) {
            cells = checked_sum(job, holder, cells, more)?;
        }
    }
    Some(cells)
}

/// Whether a layer's data has cells of its own, and not only in chunks.
fn is_plain(data: &Element) -> bool {
    data.child("tile").is_some() || data.content.as_ref().is_some_and(|text| !text.value.trim().is_empty())
}

/// The rectangle of a layer or a chunk, measured from `outer` and by default as large.
fn area(job: &mut Job<'_>, element: &Element, outer: MapRect) -> Option<MapRect> {
    let [x, y] = ["x", "y"].map(|name| job.signed(element, name).unwrap_or(0));
    let columns = job.unsigned(element, "width").unwrap_or(outer.columns());
    let rows = job.unsigned(element, "height").unwrap_or(outer.rows());
    let area = outer.origin().checked_offset(x, y).map(|origin| MapRect::new(origin, columns, rows));
    area.filter(|area| (area.columns(), area.rows()) == (columns, rows))
        .or_else(|| job.refuse(&element.place, "the cells reach beyond column or row 2147483647"))
}

/// The cells in all the chunks that `area` touches.
fn room(area: MapRect) -> u64 {
    let span = |start: i32, count: u32| {
        (u64::from(start.cast_unsigned() % Chunk::SIDE) + u64::from(count))
            .next_multiple_of(Chunk::SIDE.into())
    };
    span(area.origin().column, area.columns()).saturating_mul(span(area.origin().row, area.rows()))
}

fn checked_sum(job: &mut Job<'_>, holder: &Element, before: u64, cells: u64) -> Option<u64> {
    let total = before.saturating_add(cells);
    job.within(
        &holder.place,
        LimitExceeded::check(total, "cells in a map's layers", "map_cells", job.limits.map_cells),
    )?;
    Some(total)
}
