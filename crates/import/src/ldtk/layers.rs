//! A level's layers.

use std::collections::HashSet;

use sprigg_autotile::TerrainId;
use sprigg_diagnostic::quote;
use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect, WorldVector};
use sprigg_tilemap::{
    Chunk, GridLayer, GridRules, Layer, LayerContent, Map, ObjectId, ObjectLayer, ObjectOrder, Piece,
    Property, TileLayer,
};

use super::Project;
use super::definitions::{LayerDefinition, find};
use super::levels::Scene;
use super::tiles::Lattice;
use super::tilesets::Slot;
use super::values::{Uid, fraction, measure, refuse, warn};
use crate::json::{Node, Object};

impl Project<'_, '_> {
    /// `entities` are its own.
    pub(super) fn layer(
        &mut self,
        it: &Object,
        entities: &[(ObjectId, Object)],
        scene: &Scene,
    ) -> Option<Layer> {
        let definitions = self.definitions.clone();
        let (uid, definition) = find(&definitions.layers, it, "layerDefUid", "layer")?;
        let (kind, side) = (it.need("__type")?, it.need("__gridSize")?);
        let mut grid =
            GridLayer::new(side.unsigned()?).map_or_else(|cause| refuse(side, cause.to_string()), Some)?;
        let mut layer = Layer::new(&definition.name, TileLayer::new());
        let [x, y] = ["__pxTotalOffsetX", "__pxTotalOffsetY"].map(|key| it.or(key, 0.0, measure));
        (layer.id, layer.class, layer.offset) = (uid.0, kind.string()?, WorldVector::new(x, 0.0 - y));
        (layer.opacity, layer.visible) =
            (it.or("__opacity", 1.0, fraction), it.or("visible", true, Node::boolean));
        (layer.parallax, layer.parallax_scale) = (definition.parallax, definition.parallax_scale);
        layer.content = match layer.class.as_str() {
            "Entities" => {
                layer.properties.insert("__cell_size".into(), Property::Integer(grid.side().into()));
                let objects = entities.iter().filter_map(|(id, it)| self.entity(it, *id));
                ObjectLayer::new(ObjectOrder::Listed, objects).into()
            }
            "Tiles" => {
                let pieces = self.saved(it, None, definition, &mut grid, scene).unwrap_or_default();
                self.hand_placed(it, pieces, grid, &layer, &scene.map)?
            }
            "IntGrid" | "AutoLayer" => {
                if layer.class == "IntGrid" {
                    self.copy(&it.node, definition.legend.len())?;
                    (grid.values, grid.legend) = (Some(self.values(it)?), definition.legend.clone());
                }
                let pieces = self.saved(it, Some(uid), definition, &mut grid, scene);
                grid.pieces.extend(pieces.into_iter().flatten());
                grid.into()
            }
            _ => return kind.expected("`Tiles`, `IntGrid`, `AutoLayer` or `Entities`"),
        };
        Some(layer)
    }

    fn values(&mut self, it: &Object) -> Option<CellMap<TerrainId>> {
        let area =
            MapRect::new(MapCell::ZERO, it.need("__cWid")?.unsigned()?, it.need("__cHei")?.unsigned()?);
        self.spend_map_cells(&it.node, area.cell_count())?;
        if let Some(list) = it.get("intGridCsv") {
            let values = list.cells("a whole number", |it| it.whole().map(TerrainId))?;
            let count = values.len();
            return CellMap::from_vec(area, values).ok().or_else(|| {
                refuse(
                    list,
                    format!(
                        "a grid of {} x {} needs {} values, not {count}",
                        area.columns(),
                        area.rows(),
                        area.cell_count()
                    ),
                )
            });
        }
        self.spend_bare_cells(&it.node, area.cell_count())?;
        let mut values = vec![TerrainId::EMPTY; area.cell_count() as usize];
        it.need("intGrid")?.cells("`coordId` and `v`", |it| {
            let (at, value) = (it.member("coordId")?.whole()?, it.member("v")?.json.parse::<i32>().ok()?);
            values
                .get_mut(at as usize)
                .into_iter()
                .for_each(|held| held.0 = 1_u32.saturating_add_signed(value));
            Some(())
        })?;
        CellMap::from_vec(area, values).ok()
    }

    /// Its saved tiles, if it has a tileset. With the uid of a layer that may have rules, `grid` is given those.
    fn saved(
        &mut self,
        it: &Object,
        auto_layer: Option<Uid>,
        definition: &LayerDefinition,
        grid: &mut GridLayer,
        scene: &Scene,
    ) -> Option<Vec<Piece>> {
        let (named, list) = (
            it.get("__tilesetDefUid")?,
            it.get(if auto_layer.is_some() { "autoLayerTiles" } else { "gridTiles" }),
        );
        let Some(sheet) = self.sheet(it, "__tilesetDefUid") else {
            let is_bare = self.definitions.tilesets.get(&Uid(named.unsigned()?))?.get("relPath").is_none();
            if is_bare && list?.source().contains('{') {
                let message = format!(
                    "the layer {} has no tiles, as its tileset has no image",
                    quote(&definition.name)
                );
                warn(named, message, "give it a tileset of your own: the editor's icons may not be shipped");
            }
            return None;
        };
        let tileset = self.tilesets.tile(named, Slot::Grid(sheet.uid), CellIndex(0))?.tileset();
        let rules = auto_layer.and_then(|uid| self.rules(uid, &sheet, grid.side()));
        if let Some(rules) = &rules {
            let name_of = |uid: Option<Uid>| Some(self.definitions.layers.get(&uid?)?.name.clone());
            let mut own = GridRules::new(rules.set.clone(), tileset);
            own.source = name_of(definition.source).filter(|_| grid.values.is_none());
            own.blocker = name_of(definition.blocker);
            own.options.seed = it.or("seed", 0, Node::signed).cast_unsigned();
            own.options.groups = it.list("optionalRules").iter().filter_map(Node::unsigned).collect();
            own.options.biomes = definition.biome_field.and_then(|uid| scene.words.get(&uid).cloned());
            self.copy(named, own.options.biomes.as_ref().map_or(0, Vec::len))?;
            grid.rules = Some(own);
        }
        let (side, columns, pivot) = (grid.side(), it.or("__cWid", 0, Node::unsigned), definition.tile_pivot);
        let pieces = Lattice { sheet: &sheet, tileset, side, columns, pivot, rules: rules.as_deref() }
            .pieces(list?)?;
        self.spend_map_cells(list?, pieces.len() as u64 * size_of::<Piece>() as u64 / 4)?;
        Some(pieces)
    }

    /// A plain layer of tiles if that draws the same, as it is far quicker.
    fn hand_placed(
        &mut self,
        it: &Object,
        pieces: Vec<Piece>,
        mut grid: GridLayer,
        layer: &Layer,
        map: &Map,
    ) -> Option<LayerContent> {
        let (sheet, bounds) =
            (it.get("__tilesetDefUid").and_then(|_| self.sheet(it, "__tilesetDefUid")), map.bounds());
        let is_plain = |piece: &Piece| {
            let own = map.projection.cell_bounds(piece.cell);
            let is_inside = [own.min, own.max].map(|corner| corner + layer.offset).iter().all(|at| {
                (bounds.min.x..=bounds.max.x).contains(&at.x) && (bounds.min.y..=bounds.max.y).contains(&at.y)
            });
            is_inside
                && piece.opacity == 1.0
                && sheet.as_ref().and_then(|it| grid.rect_of(piece, &it.imported.tileset)) == Some(own)
        };
        if grid.projection() != map.projection || !pieces.iter().all(is_plain) {
            grid.pieces.extend(pieces);
            return Some(grid.into());
        }
        let chunks: HashSet<_> = pieces.iter().map(|piece| Chunk::origin_of(piece.cell)).collect();
        self.spend_map_cells(&it.node, (chunks.len() * Chunk::CELLS) as u64)?;
        Some(pieces.into_iter().map(|piece| (piece.cell, piece.tile)).collect::<TileLayer>().into())
    }
}
