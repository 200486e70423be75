//! Tiled's files, and LDtk's. Content tells XML from JSON, and a Tiled project comes with a map, so those targets differ only in their seeds.

use sprigg::import::{
    Formats, Imported, Importer, Missing, TiledKind, TiledOptions, read_tiled_map, read_tiled_tileset,
};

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

pub(crate) fn world(input: &[u8]) -> bool {
    levels("main.world", input)
}

pub(crate) fn project(input: &[u8]) -> bool {
    levels("main.ldtk", input)
}

fn levels(main: &str, input: &[u8]) -> bool {
    let (tree, missing) =
        (tree(main, input), if input.len() % 2 == 1 { Missing::Scenery } else { Missing::Nothing });
    let read = Importer::new(&Formats::new(), &tree, &limits()).missing(missing).open(main);
    let Some(Imported::World(read)) = accepted(read) else { return false };
    exercise::report(&read.warnings);
    for level in read.world.levels.iter().take(4) {
        exercise::map(&read.maps[&level.map].map);
        assert!(
            read.world
                .neighbors(level)
                .all(|other| read.world.neighbors(other).any(|it| it.name == level.name))
        );
    }
    if is_sampled(input) {
        exercise::import(tree, "maps", main);
    }
    true
}
