//! A tileset, in a file of its own or in a map.

use std::collections::BTreeMap;

use sprigg_grid::{Anchor, CellIndex, PixelSize, Transform, WorldPoint, WorldVector};
use sprigg_tilemap::{Orientation, Projection, Properties, TileAlignment, TileData, Tileset, TilesetBuilder};

use super::pictures::{Pictures, Tiles};
use super::syntax::Element;
use super::{ImportedTileset, Job, TiledKind, animation, objects, properties, wang};

const ALIGNMENTS: [(&str, Option<Anchor>); 10] = [
    ("unspecified", None),
    ("topleft", Some(Anchor::TopLeft)),
    ("top", Some(Anchor::TopCenter)),
    ("topright", Some(Anchor::TopRight)),
    ("left", Some(Anchor::CenterLeft)),
    ("center", Some(Anchor::Center)),
    ("right", Some(Anchor::CenterRight)),
    ("bottomleft", Some(Anchor::BottomLeft)),
    ("bottom", Some(Anchor::BottomCenter)),
    ("bottomright", Some(Anchor::BottomRight)),
];

pub(super) fn read_file(job: &mut Job<'_>, path: &str) -> Option<ImportedTileset> {
    let root = job.open(path, TiledKind::Tileset)?;
    Some(ImportedTileset { path: Some(path.into()), ..read(job, path, &root)? })
}

/// Reads a `tileset` element of `file`. Its files and warnings are left in the job.
pub(super) fn read(job: &mut Job<'_>, file: &str, element: &Element) -> Option<ImportedTileset> {
    job.enter(file);
    let pictures = Pictures::read(job, file, element)?;
    let mut builder = match &pictures.tiles {
        Tiles::Grid(grid) => Tileset::builder(*grid),
        Tiles::Collection { pages, places } => {
            let places = places.iter().map(|(&cell, &(page, rect))| (cell, page, rect));
            match Tileset::collection(pages.iter().copied(), places) {
                Ok(builder) => builder,
                Err(error) => return job.refuse(&element.place, error.to_string()),
            }
        }
    };
    builder.set_name(element.string("name"));
    builder.set_class(element.string("class"));
    builder.set_properties(properties::read(job, element, "tileset"));
    builder.set_alignment(alignment(job, element));
    let mut bequests = BTreeMap::new();
    let probabilities = tiles(job, element, &pictures, &mut builder, &mut bequests);
    let mut wang_sets = Vec::new();
    for (set, rule) in
        (wang::Sets { tileset: element, pictures: &pictures, probabilities: &probabilities }).read(job)
    {
        builder.add_rule(&set.rule, rule);
        wang_sets.push(set);
    }
    match builder.build() {
        Ok(tileset) => Some(ImportedTileset {
            format: crate::FormatId("tiled-tileset"),
            wang_sets,
            bequests,
            probabilities: probabilities.into_iter().collect(),
            ..ImportedTileset::new(tileset, pictures.images)
        }),
        Err(error) => job.refuse(&element.place, error.to_string()),
    }
}

fn alignment(job: &mut Job<'_>, tileset: &Element) -> TileAlignment {
    let mut alignment = TileAlignment::default();
    if let Some(offset) = tileset.child("tileoffset") {
        alignment.offset = WorldVector::new(job.float(offset, "x", 0.0), 0.0 - job.float(offset, "y", 0.0));
    }
    alignment.object_anchor = job.choice(tileset, "objectalignment", &ALIGNMENTS).flatten();
    alignment.fit_cell =
        job.choice(tileset, "tilerendersize", &[("tile", false), ("grid", true)]) == Some(true);
    let modes = [("stretch", false), ("preserve-aspect-fit", true)];
    alignment.keep_aspect = job.choice(tileset, "fillmode", &modes) == Some(true);
    alignment
}

/// Adds what the `tile` elements say, and gives their probabilities.
fn tiles(
    job: &mut Job<'_>,
    tileset: &Element,
    pictures: &Pictures,
    builder: &mut TilesetBuilder,
    bequests: &mut BTreeMap<CellIndex, (Properties, u64)>,
) -> BTreeMap<CellIndex, f64> {
    let (mut data, mut animations, mut probabilities) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    let diamond = diamond(job, tileset);
    for tile in tileset.all("tile") {
        let cell = CellIndex(job.unsigned(tile, "id").unwrap_or(0));
        let Some(size) = pictures.size_of(cell) else {
            let message = format!("tile {cell} has no picture, so what is said of it is left out");
            job.warn(tile.place_of("id"), message, "restore the image, or remove the tile in Tiled");
            continue;
        };
        // Old JSON says things of one tile in several places.
        let data: &mut TileData = data.entry(cell).or_default();
        if !tile.class().is_empty() {
            data.class = tile.class().into();
        }
        // Before Tiled 1.1, the group of its collision shapes could have properties.
        for owner in tile.all("objectgroup").chain([tile]).filter(|it| it.child("properties").is_some()) {
            let (own, weight) = bequests.entry(cell).or_default();
            own.extend(properties::own(job, owner));
            *weight += owner.all("properties").map(Element::weight).sum::<u64>();
        }
        // An isometric tileset's shapes lie on a diamond at the picture's bottom left.
        let ground = diamond.map_or(Transform::IDENTITY, |diamond| {
            let drop = diamond.cell_size().height as f32 - size.height as f32;
            Transform::translation(WorldPoint::new(0.0, drop)) * diamond.ground()
        });
        for shape in tile.listed("objectgroup", "object") {
            data.collision.push(objects::collision(job, shape, &ground));
        }
        probabilities.extend(job.number(tile, "probability").map(|probability| (cell, probability.max(0.0))));
        animations.extend(animation::read(job, tile, cell, pictures).map(|animation| (cell, animation)));
    }
    for (cell, mut data) in data {
        let own = bequests.get(&cell).map(|it| it.0.clone()).unwrap_or_default();
        data.properties = properties::with_defaults(job, own, &data.class, "tile", &tileset.place);
        builder.set_tile_data(cell, data);
    }
    for animation in animations.into_values() {
        builder.add_animation(animation);
    }
    probabilities
}

/// One cell of the tileset's `grid`, if that is isometric.
fn diamond(job: &mut Job<'_>, tileset: &Element) -> Option<Projection> {
    let grid = tileset.child("grid").filter(|grid| grid.string("orientation") == "isometric")?;
    let size = PixelSize::new(job.unsigned(grid, "width")?, job.unsigned(grid, "height")?);
    Projection::new(Orientation::Isometric { rows: 1 }, size).ok()
}
