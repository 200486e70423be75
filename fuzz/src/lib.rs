//! A fuzz target for each of sprigg's parsers. `docs/contributing.md` says how to run them.
//!
//! A target reads its input under small limits, shows every problem, and uses whatever loads. It panics if a law
//! is broken.

mod exercise;
mod mend;
pub mod mutate;
mod targets;
mod tree;

use targets::{fonts, glsl, manifests, others, sheets, tiled};

/// Says whether the input was accepted.
pub type Target = fn(&[u8]) -> bool;

/// Each target, by the name of its folder in `seeds`.
pub const TARGETS: &[(&str, Target)] = &[
    ("aseprite", sheets::aseprite),
    ("atlas-json", sheets::atlas_json),
    ("bmfont-binary", fonts::bmfont),
    ("bmfont-text", fonts::bmfont),
    ("bmfont-xml", fonts::bmfont),
    ("fofrm", sheets::fofrm),
    ("frm", sheets::frm),
    ("glsl", glsl::read),
    ("imports", manifests::imports),
    ("index", manifests::index),
    ("ldtk", tiled::project),
    ("libgdx", sheets::libgdx),
    ("manifest", manifests::document),
    ("pack", others::pack),
    ("platform", sheets::platform),
    ("plist", sheets::plist),
    ("record", sheets::record),
    ("saved-player", others::saved_player),
    ("sparrow", sheets::sparrow),
    ("terrain", others::terrain),
    ("tiled-json", tiled::read),
    ("tiled-project", tiled::read),
    ("tiled-world", tiled::world),
    ("tiled-xml", tiled::read),
    ("two-bank-font", fonts::two_bank),
    ("webp", sheets::webp),
];

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::TARGETS;

    /// A seed that is refused would leave most of its parser out of reach.
    #[test]
    fn every_target_has_seeds_and_accepts_them() {
        let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds");
        assert_eq!(fs::read_dir(&seeds).unwrap().count(), TARGETS.len());
        for (name, target) in TARGETS {
            for seed in fs::read_dir(seeds.join(name)).unwrap().map(|entry| entry.unwrap().path()) {
                assert!(target(&fs::read(&seed).unwrap()), "{} is refused", seed.display());
            }
        }
    }
}
