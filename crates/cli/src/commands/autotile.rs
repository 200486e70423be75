use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use sprigg::assets::{Assets, Model, Prepared};
use sprigg::autotile::{Border, Failure, Rule, Seed, SelectOptions, Selection, TerrainId};
use sprigg::diagnostic::{did_you_mean, quote};
use sprigg::grid::{CellMap, MapCell, MapRect, Transform, WorldPoint, WorldVector};
use sprigg::import::read_named_terrain;
use sprigg::pixels::Image;
use sprigg::render::{Camera, Pass};
use sprigg::tilemap::Tileset;

use crate::backend::BackendChoice;
use crate::overwrite::Overwrite;
use crate::{console, files, input, limits, picture};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg autotile graphics --asset island:ground --rule ground \\\n    \
                        --terrain graphics/maps/island-ground.csv --seed 7 --out ground.png\n  \
                        sprigg autotile --asset island:paths --rule paths --terrain lanes.csv > tiles.csv")]
pub(crate) struct Autotile {
    /// The graphics tree, or a pack [default: the `graphics` folder that is here, or that holds this one]
    #[arg(default_value_os_t = crate::tree::nearest(), hide_default_value = true)]
    root: PathBuf,
    /// The tileset, as `namespace:name`
    #[arg(long, value_name = "ID")]
    asset: String,
    /// One of the tileset's autotile rules
    #[arg(long, value_name = "NAME")]
    rule: String,
    /// Terrain ids or names, a line for each row: of tile corners for a corner rule, else of cells
    #[arg(long, value_name = "CSV")]
    terrain: PathBuf,
    /// Decides between a tile's variants
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The terrain between unlike cells, for an edge or mixed Wang rule
    #[arg(long, value_enum, default_value_t = BorderChoice::Empty)]
    border: BorderChoice,
    /// The moment of the tile animations to draw, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    time: u64,
    /// Also draw the tiles, at 1:1 on a clear background
    #[arg(long, value_name = "PNG", value_parser = files::png_path())]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    backend: BackendChoice,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum BorderChoice {
    Empty,
    Lowest,
    Highest,
}

impl Autotile {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let tree = input::tree_or_pack(&self.root)?;
        console::report(tree.warnings());
        let rule = self.rule_in(self.tileset_in(&tree)?)?;

        let (name, limits) = (self.terrain.to_string_lossy(), limits::chosen());
        let terrains = if let Rule::Wang(rule) = rule { rule.terrains() } else { &[] };
        let terrain = read_named_terrain(&name, &files::read(&self.terrain, &limits)?, terrains, &limits)?;
        let area = rule.area_of(&terrain);
        ensure!(
            area.cell_count() > 0,
            "{} makes no tile: rule {} reads corners, so it needs at least two rows of two",
            quote(&name),
            quote(&self.rule),
        );
        let border = match self.border {
            BorderChoice::Empty => Border::Empty,
            BorderChoice::Lowest => Border::Lowest,
            BorderChoice::Highest => Border::Highest,
        };
        let selection =
            rule.select_area(&terrain, area, SelectOptions::new().seed(Seed(self.seed)).border(border));
        self.warn_of_undeclared_labels(rule, &terrain);
        self.warn_of_missing_tiles(&selection);

        if let Some(out) = &self.out {
            files::check_not_among(
                out,
                [input::files_of(&self.root, &tree), vec![self.terrain.clone()]].concat(),
            )?;
            self.overwrite.check(out)?;
            files::write_png(out, &self.draw(&tree, &selection)?)?;
        }
        console::results(|out| write_cells(out, &selection))
    }

    fn tileset_in<'a>(&self, tree: &'a Prepared) -> anyhow::Result<&'a Tileset> {
        tree.tileset(&self.asset).map_err(|cause| {
            let has_rules = |model: &Model| matches!(model, Model::Tileset(set) if set.rules().len() > 0);
            let usable = tree.assets().iter().filter(|asset| has_rules(&asset.model));
            match console::some_of(usable.map(|asset| quote(asset.id.as_str()))).as_str() {
                "" => anyhow!("{cause} (no tileset in this tree has autotile rules)"),
                usable => anyhow!("{cause} (tilesets with rules: {usable})"),
            }
        })
    }

    fn rule_in<'a>(&self, tileset: &'a Tileset) -> anyhow::Result<&'a Rule> {
        tileset.rule(&self.rule).ok_or_else(|| {
            let names = || tileset.rules().map(|(name, _)| name);
            let meant =
                did_you_mean(&self.rule, names()).map(|name| format!("; did you mean {}?", quote(name)));
            let known = console::some_of(names().map(quote));
            anyhow!(
                "{} has no rule {}{} (its rules: {})",
                quote(&self.asset),
                quote(&self.rule),
                meant.unwrap_or_default(),
                if known.is_empty() { "none" } else { &known },
            )
        })
    }

    fn warn_of_undeclared_labels(&self, rule: &Rule, terrain: &CellMap<TerrainId>) {
        let Rule::Wang(rule) = rule else { return };
        let undeclared =
            || terrain.iter().filter(|&(_, &label)| label != TerrainId::EMPTY && !rule.knows(label));
        let Some((first, _)) = undeclared().next() else { return };
        console::warning(&format!(
            "rule {} does not declare terrain {}, first used at {}; it declares {}",
            quote(&self.rule),
            console::some_of(undeclared().map(|(_, label)| label).collect::<BTreeSet<_>>()),
            place(first),
            console::some_of(rule.terrains().iter().map(|it| format!("{} ({})", it.id, it.name))),
        ));
    }

    fn warn_of_missing_tiles(&self, selection: &Selection) {
        // The other failures come from undeclared labels, which have their own warning.
        let mut missing = selection.failures().filter(|(_, why)| matches!(why, Failure::MissingRule(_)));
        let Some((first, why)) = missing.next() else { return };
        console::warning(&format!(
            "rule {} leaves {} of {} tiles as -1; at {}, {why}",
            quote(&self.rule),
            missing.count() + 1,
            selection.area().cell_count(),
            place(first),
        ));
    }

    fn draw(&self, tree: &Prepared, selection: &Selection) -> anyhow::Result<Image> {
        let tile = tree.tileset(&self.asset)?.tile_size();
        let width = u64::from(selection.area().columns()) * u64::from(tile.width);
        let height = u64::from(selection.area().rows()) * u64::from(tile.height);
        let size = picture::checked_size(width, height, "draw a part of the terrain, or leave out --out")?;
        let (mut backend, assets) = (self.backend.headless()?, Assets::new());
        assets.upload(tree, &mut *backend)?;
        let tiles = assets.tiles(&self.asset)?;
        let from_middle = WorldPoint::ZERO - tiles.tileset().pivot().bounds(tile).center();

        Ok(picture::draw(&mut *backend, assets.catalog(), size, |list, piece| {
            // Cells are counted from the piece's own corner, so that floats stay exact however large the map.
            let (column, row) = ((piece.x / tile.width) as i32, (piece.y / tile.height) as i32);
            let nearby =
                MapRect::new(MapCell::ZERO, piece.width / tile.width + 2, piece.height / tile.height + 2);
            let mut cells = nearby
                .cells()
                .filter_map(|cell| Some((cell, selection.tile(cell.checked_offset(column, row)?)?)));
            let corner = WorldPoint::new(
                -((piece.x % tile.width) as f32),
                (piece.height + piece.y % tile.height) as f32,
            );
            let mut painter = list.pass(Pass::new(&Camera::new(piece.size())));
            cells.try_for_each(|(cell, choice)| {
                // The tile is drawn around the origin, so that it flips in its place.
                let half = WorldVector::new(tile.width as f32, -(tile.height as f32)) / 2.0;
                let steps = WorldVector::new(
                    half.x * (2 * cell.column + 1) as f32,
                    half.y * (2 * cell.row + 1) as f32,
                );
                let placement = Transform::translation(corner + steps)
                    * choice.flip.to_transform()
                    * Transform::translation(WorldPoint::ZERO + from_middle);
                let shown = tiles.tileset().frame_at(choice.cell, Duration::from_millis(self.time));
                painter.tile(tiles.id(), shown.unwrap_or(choice.cell), placement)
            })
        })?)
    }
}

/// A cell, counted from 1. A title or an empty row of the file is no row of the terrain.
fn place(cell: MapCell) -> String {
    format!("row {}, column {} of the terrain", cell.row + 1, cell.column + 1)
}

fn write_cells(out: &mut dyn Write, selection: &Selection) -> io::Result<()> {
    let last_column = selection.area().columns() as i32 - 1;
    selection.area().cells().try_for_each(|cell| {
        let index = selection.tile(cell).map_or(-1, |tile| i64::from(tile.cell.0));
        write!(out, "{index}{}", if cell.column == last_column { '\n' } else { ',' })
    })
}
