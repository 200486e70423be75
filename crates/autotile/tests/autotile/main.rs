//! The selector against the manifest 2.0 vectors, and whole areas against single tiles.
#![cfg(test)]

mod any_patterns;
mod area;
mod bitmask;
mod patterns;
mod plain_loop;
mod purity;
mod sets;
mod wang;

use sprigg_autotile::{Direction, Failure, Rule, Sample, SelectOptions, Site, TerrainId};

/// Selects with one character for each direction, clockwise from north: a digit is a known
/// terrain, `o` is outside and `?` is unknown. Also gives the sites that were asked for.
fn trace(rule: &Rule, options: SelectOptions, around: &str) -> (Result<u32, Failure>, Vec<Site>) {
    let mut asked = Vec::new();
    let chosen = rule.select(options, |site| {
        asked.push(site);
        match around.as_bytes()[site.direction as usize] {
            b'o' => Sample::Outside,
            b'?' => Sample::Unknown,
            digit => Sample::Known(TerrainId((digit - b'0').into())),
        }
    });
    (chosen.map(|choice| choice.cell.0), asked)
}

fn select(rule: &Rule, options: SelectOptions, around: &str) -> Result<u32, Failure> {
    trace(rule, options, around).0
}

fn directions(sites: &[Site]) -> Vec<Direction> {
    sites.iter().map(|site| site.direction).collect()
}
