//! The tiles that the editor saved.

use sprigg_grid::{CellIndex, MapCell, TileFlip};
use sprigg_tilemap::{Piece, Tile, TilesetIndex};

use super::rules::Rules;
use super::tilesets::Sheet;
use super::values::warn;
use crate::json::{Node, Value};

/// How a layer's tiles lie.
pub(super) struct Lattice<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) tileset: TilesetIndex,
    pub(super) side: u32,
    pub(super) columns: u32,
    /// Where in its cell a hand-placed tile of another size lies.
    pub(super) pivot: [f64; 2],
    /// If they were chosen.
    pub(super) rules: Option<&'a Rules>,
}

struct Saved {
    place: [i32; 2],
    id: u32,
    flip: TileFlip,
    opacity: f32,
    /// The rule, if there was one, and then the cell.
    origin: [Option<u32>; 2],
}

impl Saved {
    fn read(tile: Value<'_>) -> Option<Self> {
        let (mut place, mut id, mut flip, mut opacity, mut origin) = (None, None, 0, 1.0, [None; 3]);
        for (key, value) in tile.members()? {
            match key.json {
                "\"px\"" => {
                    let mut numbers =
                        value.items()?.map(|it| it.json.parse::<f64>().ok().map(|it| it as i32));
                    place = Some([numbers.next()??, numbers.next()??]);
                }
                "\"t\"" => id = Some(value.whole()?),
                "\"f\"" => flip = value.whole()?,
                "\"a\"" => opacity = value.json.parse::<f32>().ok()?.clamp(0.0, 1.0),
                "\"d\"" => origin.iter_mut().zip(value.items()?).for_each(|(slot, it)| *slot = it.whole()),
                _ => {}
            }
        }
        // The oldest files have the id only here.
        let id = id.or(origin[2]).or(origin[1])?;
        let flip = TileFlip::new(flip & 1 != 0, flip & 2 != 0, false);
        Some(Self { place: place?, id, flip, opacity, origin: [origin[0], origin[1]] })
    }
}

impl Lattice<'_> {
    /// From the back to the front. `side` is not 0.
    pub(super) fn pieces(&self, list: &Node) -> Option<Vec<Piece>> {
        let saved = list.cells("a tile, with `px` and `t`", Saved::read)?;
        let (side, mut rank, count) = (self.side.cast_signed(), 0, saved.len());
        let spare = f64::from(self.side) - f64::from(self.sheet.grid.cell_size().width);
        let piece = |it: Saved| {
            let tile =
                Tile::new(self.tileset, CellIndex(it.id)).filter(|it| self.sheet.grid.contains(it.cell()))?;
            let (mut cell, mut shift) = (it.place.map(|at| at.div_euclid(side)), [0; 2]);
            if let (Some(rules), [Some(rule), Some(matched)]) = (self.rules, it.origin) {
                cell = [matched % self.columns.max(1), matched / self.columns.max(1)].map(u32::cast_signed);
                // A rule that has since been moved or deleted leaves its tiles where they were in the list.
                rank = rules.ranks.get(&rule).map_or(rank, |&own| own.max(rank));
            } else {
                let flips = [it.flip.horizontal(), it.flip.vertical()];
                shift =
                    [0, 1].map(|axis| (self.pivot[axis] * if flips[axis] { -spare } else { spare }) as i32);
            }
            let mut piece = Piece::new(MapCell::new(cell[0], cell[1]), tile.with_flip(it.flip));
            piece.offset = [0, 1]
                .map(|n| it.place[n].saturating_sub(cell[n].saturating_mul(side)).saturating_add(shift[n]));
            (piece.opacity, piece.rank) = (it.opacity, rank);
            Some(piece)
        };
        let pieces: Vec<_> = saved.into_iter().filter_map(piece).collect();
        if pieces.len() < count {
            let message =
                format!("{} of these tiles are not in their tileset, and are left out", count - pieces.len());
            warn(list, message, "open the level in LDtk, and save it");
        }
        Some(pieces)
    }
}
