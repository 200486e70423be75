//! Tilesets, each read when a level first needs it.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use sprigg_grid::{CellIndex, Grid, PageIndex, PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::Image;
use sprigg_source::LimitExceeded;
use sprigg_tilemap::{MapError, Property, Tile, TileData, Tileset, TilesetIndex};

use super::Project;
use super::definitions::find;
use super::values::{Uid, name, refuse, size, warn};
use crate::json::{Node, Object};
use crate::{FormatId, ImportedImage, ImportedTileset};

/// One of the project's tilesets.
pub(super) struct Sheet {
    pub(super) uid: Uid,
    pub(super) grid: Grid,
    /// By tile.
    pub(super) opaque: Vec<bool>,
    pub(super) imported: Arc<ImportedTileset>,
    page: PixelSize,
    node: Node,
}

/// One of a map's tilesets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Grid(Uid),
    /// The rectangles other than whole tiles that entities and fields take from one, as a collection.
    Cuttings(Uid),
}

#[derive(Default)]
pub(super) struct Tilesets {
    /// `None` stands for one that has no image, or has failed.
    sheets: BTreeMap<Uid, Option<Rc<Sheet>>>,
    cuttings: BTreeMap<Uid, BTreeMap<[u32; 4], CellIndex>>,
    /// Those of the map that is being read.
    pub(super) slots: Vec<Slot>,
}

impl Tilesets {
    pub(super) fn tile(&mut self, at: &Node, slot: Slot, cell: CellIndex) -> Option<Tile> {
        let index = self.slots.iter().position(|&it| it == slot).unwrap_or(self.slots.len());
        let index = TilesetIndex(index as u16);
        let tile =
            Tile::new(index, cell).or_else(|| refuse(at, MapError::BadTile(index, cell).to_string()))?;
        self.slots.extend((usize::from(index.0) == self.slots.len()).then_some(slot));
        Some(tile)
    }

    /// Once every level has been read.
    pub(super) fn finish(&self) -> Option<BTreeMap<Slot, Arc<ImportedTileset>>> {
        let mut all = BTreeMap::new();
        for sheet in self.sheets.values().flatten() {
            all.insert(Slot::Grid(sheet.uid), sheet.imported.clone());
            let Some(cuttings) = self.cuttings.get(&sheet.uid) else { continue };
            let tiles = cuttings
                .iter()
                .map(|(&[x, y, w, h], &cell)| (cell, PageIndex(0), PixelRect::new(x, y, w, h)));
            let built = Tileset::collection([sheet.page], tiles).and_then(|mut builder| {
                builder.set_name(format!("{}_cuttings", sheet.imported.name));
                builder.build()
            });
            let built = built.map_or_else(|cause| refuse(&sheet.node, cause.to_string()), Some)?;
            let imported = ImportedTileset::new(built, sheet.imported.images.clone());
            let (format, files) = (sheet.imported.format, sheet.imported.files.clone());
            all.insert(Slot::Cuttings(sheet.uid), ImportedTileset { format, files, ..imported }.into());
        }
        Some(all)
    }
}

impl Project<'_, '_> {
    /// The one whose uid `owner` has under `key`. `None` is no problem if it has no image, as the editor's icons have not.
    pub(super) fn sheet(&mut self, owner: &Object, key: &str) -> Option<Rc<Sheet>> {
        let definitions = self.definitions.clone();
        let (uid, definition) = find(&definitions.tilesets, owner, key, "tileset")?;
        if let Some(known) = self.tilesets.sheets.get(&uid) {
            return known.clone();
        }
        let sheet = self.read_sheet(uid, definition).map(Rc::new);
        self.tilesets.sheets.entry(uid).or_insert(sheet).clone()
    }

    /// The tile for any rectangle of a tileset, whose uid `owner` has, and its size.
    pub(super) fn cutting(
        &mut self,
        owner: &Object,
        [x, y, width, height]: [u32; 4],
    ) -> Option<(Tile, PixelSize)> {
        let sheet = self.sheet(owner, "tilesetUid")?;
        let (width, height) =
            (width.min(sheet.page.width.saturating_sub(x)), height.min(sheet.page.height.saturating_sub(y)));
        if width == 0 || height == 0 {
            warn(
                &owner.node,
                "this picture is outside its tileset, so it is left out",
                "choose it again in LDtk",
            );
            return None;
        }
        let rect = PixelRect::new(x, y, width, height);
        let (grid, start) = (sheet.grid, sheet.grid.origin());
        let step = grid.cell_size().width.saturating_add(grid.spacing().width);
        let near = grid.cell(y.saturating_sub(start.y) / step, x.saturating_sub(start.x) / step);
        if let Some(cell) = near.filter(|&cell| grid.cell_rect(cell) == Some(rect)) {
            return Some((self.tilesets.tile(&owner.node, Slot::Grid(sheet.uid), cell)?, rect.size()));
        }
        let cuttings = self.tilesets.cuttings.entry(sheet.uid).or_default();
        let next = CellIndex(cuttings.len() as u32);
        let cell = *cuttings.entry([x, y, width, height]).or_insert(next);
        if cell == next {
            self.spend_pixels(
                &owner.node,
                rect.size().area() + if next.0 == 0 { sheet.page.area() } else { 0 },
            )?;
        }
        Some((self.tilesets.tile(&owner.node, Slot::Cuttings(sheet.uid), cell)?, rect.size()))
    }

    fn read_sheet(&mut self, uid: Uid, it: &Object) -> Option<Sheet> {
        let (named, stated) = (it.get("relPath")?, size(it)?);
        let grid = self.grid_of(it, stated)?;
        let room = grid.extent();
        let path = self.locate(named, Some(stated), self.job.allows_missing());
        let image = match &path {
            Some(path) => self.image(named, path, stated, room)?,
            None => ImportedImage { path: None, color_key: None, image: None },
        };
        let noted =
            it.get("cachedPixelData").and_then(Node::object).and_then(|it| it.get("opaqueTiles")?.string());
        let opaque = match (noted, &image.image) {
            (Some(noted), _) => noted.bytes().map(|digit| digit == b'1').collect(),
            (None, Some(image)) => grid.rects().map(|rect| is_opaque(image, stated, rect)).collect(),
            (None, None) => Vec::new(),
        };
        let mut builder = Tileset::builder(grid);
        builder.set_name(name(it.need("identifier")?)?);
        for (cell, data) in tile_data(it).into_iter().filter(|(cell, _)| grid.contains(*cell)) {
            builder.set_tile_data(cell, data);
        }
        let tileset = builder.build().map_or_else(|cause| refuse(&it.node, cause.to_string()), Some)?;
        let page = image.image.as_ref().map_or(room, Image::size);
        let (format, files) = (FormatId("ldtk"), Vec::from_iter(path));
        let imported = ImportedTileset { format, files, ..ImportedTileset::new(tileset, vec![image]) }.into();
        Some(Sheet { uid, grid, opaque, imported, page, node: it.node.clone() })
    }

    /// Ids count in the image as it was when the project was saved. The last column and row may overhang that.
    fn grid_of(&mut self, it: &Object, stated: PixelSize) -> Option<Grid> {
        let node = it.need("tileGridSize")?;
        let side =
            node.unsigned().and_then(|side| if side > 0 { Some(side) } else { node.expected("a size") })?;
        let [padding, spacing] = ["padding", "spacing"].map(|key| it.or(key, 0, Node::unsigned));
        let step = side.saturating_add(spacing);
        let [columns, rows] = [stated.width, stated.height]
            .map(|length| length.saturating_sub(padding.saturating_mul(2)).div_ceil(step).max(1));
        let cells = u64::from(columns) * u64::from(rows);
        node.within(LimitExceeded::check(
            cells,
            "tiles in a tileset",
            "grid_cells",
            self.job.limits.grid_cells,
        ))?;
        self.spend_bare_cells(node, cells)?;
        let grid = Grid::builder(PixelSize::new(side, side)).origin(PixelPoint::new(padding, padding));
        let grid = grid.spacing(spacing, spacing).columns(columns).rows(rows).build();
        let grid = grid.map_or_else(|cause| refuse(node, cause.to_string()), Some)?;
        Some(grid)
    }
}

/// As the editor judges it, which takes a tile that overhangs to be so.
fn is_opaque(image: &Image, stated: PixelSize, tile: PixelRect) -> bool {
    let is_solid =
        |x, y| image.get(PixelPoint::new(tile.x + x, tile.y + y)).is_some_and(|color| color.a == u8::MAX);
    !stated.contains(tile) || (0..tile.height).all(|y| (0..tile.width).all(|x| is_solid(x, y)))
}

fn tile_data(tileset: &Object) -> BTreeMap<CellIndex, TileData> {
    let mut all = BTreeMap::<_, TileData>::new();
    for tag in tileset.objects("enumTags") {
        let value = tag.or("enumValueId", String::new(), name);
        for cell in tag.list("tileIds").iter().filter_map(Node::unsigned) {
            let properties = &mut all.entry(CellIndex(cell)).or_default().properties;
            if let Property::List(tags) =
                properties.entry("tags".into()).or_insert(Property::List(Vec::new()))
            {
                tags.push(Property::String(value.clone()));
            }
        }
    }
    for it in tileset.objects("customData") {
        let (cell, data) =
            (CellIndex(it.or("tileId", 0, Node::unsigned)), it.or("data", String::new(), Node::string));
        all.entry(cell).or_default().properties.insert("data".into(), Property::String(data));
    }
    all
}
