//! Chooses the tiles for a plan of walls, and again after an edit. The sheet is sixteen characters.
//!
//! `cargo run -p sprigg-autotile --example autotile_alone`

use std::error::Error;

use sprigg_autotile::grid::{CellMap, MapCell, MapRect};
use sprigg_autotile::{Preset, SelectOptions, Selection, TerrainId};

/// Each at the sum of the sides that it joins: north 1, east 2, south 4 and west 8.
const SHEET: [char; 16] = ['·', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

const PLAN: [&str; 5] =
    ["###############", "#    #   #    #", "#  # ######## #", "#    #   #    #", "######  #######"];

fn main() -> Result<(), Box<dyn Error>> {
    let rows = PLAN.map(|row| row.chars().map(|mark| TerrainId((mark == '#').into())));
    let mut terrain = CellMap::from_rows(rows)?;

    let (walls, options) = (Preset::EdgesInOrder.rule(), SelectOptions::new());
    let mut tiles = walls.select_area(&terrain, walls.area_of(&terrain), options);
    print(&tiles);

    let door = MapCell::new(5, 2);
    *terrain.get_mut(door).ok_or("the door is outside the plan")? = TerrainId::EMPTY;
    let changed = walls.reselect(&mut tiles, &terrain, MapRect::new(door, 1, 1), options);
    println!("\nAfter knocking a door through, {} cells are chosen again:", changed.cell_count());
    print(&tiles);
    Ok(())
}

fn print(tiles: &Selection) {
    let picture =
        CellMap::from_fn(tiles.area(), |cell| tiles.tile(cell).map_or(' ', |it| SHEET[it.cell.0 as usize]));
    for row in picture.rows() {
        println!("{}", String::from_iter(row));
    }
}
