use std::collections::HashMap;

use sprigg_autotile::{Terrain, TerrainId};
use sprigg_diagnostic::{did_you_mean, quote};

/// Turns what is written in a cell into a terrain.
pub(super) struct Labels<'a> {
    terrains: &'a [Terrain],
    /// By name in lower case. `None` where terrains share it.
    named: HashMap<String, Option<TerrainId>>,
}

impl<'a> Labels<'a> {
    pub(super) fn new(terrains: &'a [Terrain]) -> Self {
        let mut named = HashMap::new();
        for terrain in terrains.iter().filter(|terrain| !terrain.name.trim().is_empty()) {
            named
                .entry(terrain.name.trim().to_lowercase())
                .and_modify(|id| *id = None)
                .or_insert(Some(terrain.id));
        }
        Self { terrains, named }
    }

    pub(super) fn get(&self, written: &str) -> Option<TerrainId> {
        let bare = bare(written);
        whole_number(bare).map(TerrainId).or_else(|| *self.named.get(&bare.to_lowercase())?)
    }

    /// What is wrong with a value that [`get`](Self::get) refused, and what to do.
    pub(super) fn complaint(&self, written: &str, place: &str) -> (String, String) {
        let (bare, shown) = (bare(written), quote(written));
        let numbers = format!("write a whole number up to {}, or 0 for no terrain", u32::MAX);
        if bare.is_empty() {
            (format!("{place} has no value"), "write 0 where there is no terrain".into())
        } else if self.named.is_empty() {
            (format!("{shown} at {place} is not a terrain id"), numbers)
        } else if self.named.contains_key(&bare.to_lowercase()) {
            (
                format!("{shown} at {place} is the name of several terrains"),
                "write the id of the one you mean".into(),
            )
        } else {
            let meant = did_you_mean(bare, self.terrains.iter().map(|terrain| terrain.name.as_str()));
            let advice = meant.map_or(numbers, |name| format!("did you mean {}?", quote(name)));
            (format!("{shown} at {place} is not the id or the name of a terrain"), advice)
        }
    }
}

/// Without blanks or quotes around it.
pub(super) fn bare(written: &str) -> &str {
    let written = written.trim();
    written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(written).trim()
}

/// Programs that hold a table as floating point write `1.0`, `1,0` or `1.0e+00`.
fn whole_number(bare: &str) -> Option<u32> {
    bare.parse().ok().or_else(|| {
        // `1,000` could as well be a thousand.
        let decimal_comma = bare.split_once(',').filter(|(_, fraction)| ["0", "00"].contains(fraction));
        let number: f64 = decimal_comma.map_or(bare, |(whole, _)| whole).parse().ok()?;
        u32::try_from(number as i64).ok().filter(|_| number.fract() == 0.0)
    })
}
