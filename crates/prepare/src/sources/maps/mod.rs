//! Worlds, maps and tilesets, in any format.

pub(crate) mod parts;
pub(crate) mod read;

use sprigg_diagnostic::Report;
use sprigg_manifest::Batch;
use sprigg_source::LimitExceeded;

use self::parts::Parts;
use self::read::Reader;
use crate::sources::decoder::Decoder;
use crate::sources::imports::locate;

/// Reads the listed tilesets, maps and worlds.
pub(crate) fn read_listed(
    decoder: &Decoder<'_>,
    batch: &Batch,
    report: &mut Report,
) -> Result<Parts, LimitExceeded> {
    let (reader, pool) = (Reader::new(decoder), &decoder.pool);
    // In order of id, so that what maps share has the same name however the tree lists them.
    let (mut tilesets, mut maps): (Vec<_>, Vec<_>) =
        (batch.imported_tilesets().collect(), batch.imported_maps().collect());
    tilesets.sort_by_key(|entry| entry.id);
    maps.sort_by_key(|entry| entry.id);
    let read_tilesets =
        pool.map(&tilesets, |entry| (reader.tileset(entry.path), pool.finished(entry.path)).0)?;
    let read_maps = pool.map(&maps, |entry| (reader.entry(entry.path), pool.finished(entry.path)).0)?;

    let mut parts = Parts::default();
    for (entry, read) in tilesets.iter().zip(read_tilesets) {
        let problems = read.map(|read| parts.add_tileset(entry.id.as_str(), entry.document, &read));
        report.extend(locate(entry, problems.unwrap_or_else(|errors| errors)));
    }
    for (entry, read) in maps.iter().zip(read_maps) {
        let problems = read.and_then(|read| parts.add_entry(entry.id.as_str(), entry.document, read));
        report.extend(locate(entry, problems.unwrap_or_else(|errors| errors)));
    }
    Ok(parts)
}
