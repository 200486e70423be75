//! A map, apart from its layers.

use std::collections::BTreeMap;

use sprigg_diagnostic::quote;
use sprigg_grid::{MapCell, MapRect, WorldPoint};
use sprigg_tilemap::{Map, Orientation, Projection, RenderOrder, Stagger};

use super::gids::{Gids, Tilesets};
use super::syntax::Element;
use super::{ImportedImage, ImportedMap, Job, cells, layers, properties};

/// What a map's layers share while they are read.
pub(super) struct Scene<'a> {
    pub(super) file: &'a str,
    pub(super) projection: Projection,
    /// The size of a layer that states none.
    pub(super) area: MapRect,
    pub(super) tilesets: Tilesets,
    pub(super) gids: Gids,
    /// How each template numbers its tiles, by its path.
    pub(super) template_gids: BTreeMap<String, Gids>,
    pub(super) images: BTreeMap<String, ImportedImage>,
    pub(super) encodings: Vec<&'static str>,
}

impl Scene<'_> {
    pub(super) fn is_hexagonal(&self) -> bool {
        matches!(self.projection.orientation(), Orientation::Hexagonal { .. })
    }
}

/// Its files and warnings are left in the job.
pub(super) fn read(job: &mut Job<'_>, file: &str, root: &Element) -> Option<ImportedMap> {
    job.enter(file);
    let is_infinite = job.switch(root, "infinite", false);
    let [columns, rows] = ["width", "height"].map(|name| {
        if is_infinite { job.unsigned(root, name).or(Some(0)) } else { job.required(root, name) }
    });
    let projection = projection(job, root, rows.unwrap_or(0))?;
    let area = MapRect::new(MapCell::ZERO, columns?, rows?);
    cells::check_declared(job, root, area, 0)?;
    let mut tilesets = Tilesets::default();
    let gids = tilesets.list(job, file, root)?;
    let (template_gids, images, encodings) = Default::default();
    let mut scene = Scene { file, projection, area, tilesets, gids, template_gids, images, encodings };

    let mut map = Map::new(projection);
    map.area = (!is_infinite).then_some(area);
    map.background = job.color(root, "backgroundcolor");
    map.parallax_origin = WorldPoint::new(
        job.float(root, "parallaxoriginx", 0.0),
        0.0 - job.float(root, "parallaxoriginy", 0.0),
    );
    map.class = root.string("class").into();
    map.properties = properties::read(job, root, "map");
    map.layers = layers::read(job, &mut scene, root);
    map.enums = job.enums();
    scene.tilesets.warn_of_unused(job);

    Some(ImportedMap {
        stated_area: area,
        first_gids: scene.gids.firsts(&scene.tilesets.loaded),
        images: scene.images,
        encodings: scene.encodings,
        ..ImportedMap::new(map, scene.tilesets.loaded)
    })
}

fn projection(job: &mut Job<'_>, map: &Element, rows: u32) -> Option<Projection> {
    let orientation = match map.string("orientation").trim() {
        "" | "orthogonal" => Orientation::Orthogonal(order(job, map)),
        "oblique" => Orientation::Oblique {
            order: order(job, map),
            skew: ["skewx", "skewy"].map(|name| job.signed(map, name).unwrap_or(0)),
        },
        "isometric" => Orientation::Isometric { rows },
        "staggered" => Orientation::Staggered(stagger(job, map)),
        "hexagonal" => Orientation::Hexagonal {
            stagger: stagger(job, map),
            side: job.unsigned(map, "hexsidelength").unwrap_or(0),
        },
        other => {
            let message = format!(
                "the orientation {} is not orthogonal, oblique, isometric, staggered or hexagonal",
                quote(other)
            );
            return job.refuse(map.place_of("orientation"), message);
        }
    };
    let size = job.tile_size(map)?;
    Projection::new(orientation, size).ok().or_else(|| {
        job.refuse(
            map.place_of("tilewidth"),
            format!("cells of {size} are too large, too small or too skewed to lay out"),
        )
    })
}

fn order(job: &mut Job<'_>, map: &Element) -> RenderOrder {
    let orders = [
        ("right-down", RenderOrder::RightDown),
        ("right-up", RenderOrder::RightUp),
        ("left-down", RenderOrder::LeftDown),
        ("left-up", RenderOrder::LeftUp),
    ];
    job.choice(map, "renderorder", &orders).unwrap_or_default()
}

fn stagger(job: &mut Job<'_>, map: &Element) -> Stagger {
    let is_columns = job.choice(map, "staggeraxis", &[("x", true), ("y", false)]) == Some(true);
    let is_even = job.choice(map, "staggerindex", &[("even", true), ("odd", false)]) == Some(true);
    match (is_columns, is_even) {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    }
}
