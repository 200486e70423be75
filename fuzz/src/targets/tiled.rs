//! Tiled's maps, tilesets and templates. Content tells XML from JSON, so their targets differ only in their seeds.

use sprigg::import::{TiledKind, TiledOptions, read_tiled_map, read_tiled_tileset};

use crate::exercise::{self, accepted};
use crate::tree::{is_sampled, limits, tree};

pub(crate) fn read(input: &[u8]) -> bool {
    let (tree, mut options) = (tree("main.tmx", input), TiledOptions::default());
    options.allow_missing_files = input.len() % 2 == 1;
    let kind = if TiledKind::detect(input) == Some(TiledKind::Tileset) {
        let Some(imported) = accepted(read_tiled_tileset(&tree, "main.tmx", &options, &limits())) else {
            return false;
        };
        exercise::report(&imported.warnings);
        exercise::tileset(&imported.tileset);
        "tilesets"
    } else {
        let Some(imported) = accepted(read_tiled_map(&tree, "main.tmx", &options, &limits())) else {
            return false;
        };
        exercise::report(&imported.warnings);
        exercise::map(&imported.map);
        "maps"
    };
    if is_sampled(input) {
        exercise::import(tree, kind, "main.tmx");
    }
    true
}
