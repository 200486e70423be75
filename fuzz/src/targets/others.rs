//! Packs, saved players and terrain.

use std::sync::LazyLock;

use sprigg::assets::Prepared;
use sprigg::autotile::{Terrain, TerrainId};
use sprigg::import::{SheetOptions, read_named_terrain, read_sheet, read_terrain};
use sprigg::pack::Pack;
use sprigg::sheet::{Player, Sheet};
use sprigg::source::Limits;

use crate::exercise::{self, accepted};
use crate::mend;
use crate::tree::{limits, tree};

pub(crate) fn pack(input: &[u8]) -> bool {
    // As it is, for the checks that mending would pass.
    _ = Pack::from_bytes("main.sprigg", input, &limits());
    let file = mend::pack(input);
    let Some(pack) = accepted(Pack::from_bytes("main.sprigg", &file, &limits())) else { return false };
    // Bytes are compared, since a NaN equals nothing.
    let written = pack.to_bytes().expect("what was read should be written");
    let again = Pack::from_bytes("again.sprigg", &written, &Limits::default());
    assert!(again.expect("what was written should be read").to_bytes().unwrap() == written);
    if let Some(prepared) = accepted(Prepared::from_pack("main.sprigg", &file, &limits())) {
        exercise::prepared(&prepared);
    }
    true
}

pub(crate) fn saved_player(input: &[u8]) -> bool {
    static SHEET: LazyLock<Sheet> = LazyLock::new(|| {
        let tree = tree("main.json", include_bytes!("../../seeds/atlas-json/aseprite.json"));
        read_sheet(&tree, "main.json", &SheetOptions::default(), &limits()).unwrap().sheet
    });
    let Ok(saved) = serde_json::from_slice(input) else { return false };
    Player::restore(&SHEET, &saved).map(|mut player| exercise::player(&SHEET, &mut player)).is_ok()
}

pub(crate) fn terrain(input: &[u8]) -> bool {
    let terrains = [(1, "sand"), (2, "deep sea"), (3, "é"), (4, "twin"), (5, "Twin")];
    let terrains = terrains.map(|(id, name)| Terrain::new(TerrainId(id), name));
    accepted(read_terrain("main.csv", input, &limits()));
    let Some(terrain) = accepted(read_named_terrain("main.csv", input, &terrains, &limits())) else {
        return false;
    };
    let line = |row: &[TerrainId]| row.iter().map(|id| id.0.to_string()).collect::<Vec<_>>().join(",");
    let plain = terrain.rows().map(line).collect::<Vec<_>>().join("\n");
    assert_eq!(read_terrain("plain.csv", plain.as_bytes(), &Limits::default()).unwrap(), terrain);
    true
}
