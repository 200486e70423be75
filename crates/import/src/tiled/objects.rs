//! Objects, in layers and as the collision shapes of tiles.

use sprigg_grid::{Anchor, Angle, CellIndex, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg_tilemap::{Object, ObjectId, ObjectLayer, ObjectOrder, ObjectText, Shape};

use super::gids::Stray;
use super::map::Scene;
use super::syntax::Element;
use super::templates::{self, Template};
use super::{ImportedTileset, Job, properties, values};

const SHAPES: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

/// An object's element, over that of its template.
#[derive(Clone, Copy)]
struct Parts<'a> {
    own: &'a Element,
    template: Option<&'a Template>,
}

impl<'a> Parts<'a> {
    /// Whichever has this attribute.
    fn with(self, name: &str) -> &'a Element {
        self.inherited().filter(|_| self.own.filled(name).is_none()).unwrap_or(self.own)
    }

    fn inherited(self) -> Option<&'a Element> {
        self.template.map(|template| &template.object)
    }

    fn size(self, job: &mut Job<'_>) -> WorldVector {
        let mut size_of =
            |element| WorldVector::from(["width", "height"].map(|name| job.float(element, name, 0.0)));
        let own = size_of(self.own);
        // Tiled takes both sides from one or the other.
        self.inherited().filter(|_| own.x <= 0.0 || own.y <= 0.0).map_or(own, size_of)
    }

    fn shape(self) -> Option<&'a Element> {
        let children = [self.own].into_iter().chain(self.inherited()).flat_map(|object| &object.children);
        children.into_iter().find(|child| SHAPES.contains(&&*child.name))
    }
}

pub(super) fn layer(job: &mut Job<'_>, scene: &mut Scene<'_>, layer: &Element) -> ObjectLayer {
    let orders = [("topdown", ObjectOrder::TopDown), ("index", ObjectOrder::Listed)];
    let order = job.choice(layer, "draworder", &orders).unwrap_or_default();
    ObjectLayer::new(order, layer.all("object").map(|object| in_map(job, scene, object)))
}

/// A shape on a tile. `ground` is the plane on which it is measured.
pub(super) fn collision(job: &mut Job<'_>, own: &Element, ground: &Transform) -> Object {
    let template = templates::of(job, own, true);
    let object = object(job, Parts { own, template: template.as_deref() }, ground);
    with_defaults(job, object, own)
}

fn in_map(job: &mut Job<'_>, scene: &mut Scene<'_>, own: &Element) -> Object {
    let template = templates::of(job, own, job.allows_missing());
    let parts = Parts { own, template: template.as_deref() };
    let mut object = object(job, parts, &scene.projection.ground());
    object.opacity = job.float(parts.with("opacity"), "opacity", 1.0).clamp(0.0, 1.0);
    show_tile(job, scene, parts, &mut object);
    with_defaults(job, object, own)
}

fn with_defaults(job: &mut Job<'_>, mut object: Object, own: &Element) -> Object {
    object.properties =
        properties::with_defaults(job, object.properties, &object.class, "object", &own.place);
    object
}

/// Makes it a tile object, if it or its template names a tile.
fn show_tile(job: &mut Job<'_>, scene: &mut Scene<'_>, parts: Parts<'_>, object: &mut Object) -> Option<()> {
    let mut gid_of =
        |element| job.parsed(element, "gid", "a tile's global id", values::gid).filter(|&gid| gid != 0);
    let (is_hexagonal, own) = (scene.is_hexagonal(), gid_of(parts.own));
    let (flagged, holder, gids) = if let Some(gid) = own {
        (gid, parts.own, &scene.gids)
    } else {
        let Template { path, root, object, .. } = parts.template?;
        let gid = gid_of(object)?;
        let list = || scene.tilesets.list(job, path, root).unwrap_or_default();
        (gid, object, &*scene.template_gids.entry(path.clone()).or_insert_with(list))
    };
    let size = parts.size(job);
    match scene.tilesets.tile(job, gids, flagged, is_hexagonal) {
        Ok(tile) => {
            let (tile, read) =
                tile.map(|tile| (tile, &scene.tilesets.loaded[usize::from(tile.tileset().0)]))?;
            // A side of 0, as in old files, is the tile's own. A negative one mirrors the object about its position.
            let natural = read.tileset.size_of(tile.cell()).unwrap_or_default();
            let or_own = |stated: f32, natural: u32| if stated == 0.0 { natural as f32 } else { stated };
            let [width, height] = [or_own(size.x, natural.width), or_own(size.y, natural.height)];
            let size = WorldVector::new(width.abs(), height.abs());
            let rect = scene.projection.object_rect(&read.tileset, tile, Some(size)).unwrap_or_default();
            check_finite(job, parts, &[rect.min, rect.max]);
            (object.shape, object.skew) =
                (Shape::Tile { tile, rect }, Transform::scale(width.signum(), height.signum()));
            inherit(job, object, parts.own, read, tile.cell())
        }
        Err(Stray(gid)) => {
            let message = format!("no tileset has tile {gid}, so the object is a plain rectangle");
            job.warn(holder.place_of("gid"), message, "give the object another tile in Tiled");
            (object.shape, object.skew) = (Shape::Rectangle(spanning(size.x, size.y)), Transform::IDENTITY);
            None
        }
    }
}

/// Gives it its tile's class and properties, where it has none of its own.
fn inherit(
    job: &mut Job<'_>,
    object: &mut Object,
    own: &Element,
    read: &ImportedTileset,
    cell: CellIndex,
) -> Option<()> {
    if object.class.is_empty() {
        let class = &read.tileset.tile_data(cell)?.class;
        job.copy(&own.place, class.len() as u64)?;
        object.class.clone_from(class);
    }
    let (bequest, weight) = read.bequests.get(&cell)?;
    job.copy(&own.place, *weight)?;
    let file = read.path.clone().unwrap_or_else(|| job.file.clone());
    let own =
        std::mem::replace(&mut object.properties, properties::from_file(job, &file, |_| bequest.clone()));
    object.properties.extend(own);
    Some(())
}

fn object(job: &mut Job<'_>, parts: Parts<'_>, ground: &Transform) -> Object {
    let [x, y] = ["x", "y"].map(|name| job.float(parts.own, name, 0.0));
    let mut object = Object::new(ground.point(WorldPoint::new(x, 0.0 - y)), shape(job, parts));
    check_finite(job, parts, &[object.position]);
    object.id = ObjectId(job.unsigned(parts.own, "id").unwrap_or(0));
    object.name = parts.with("name").string("name").into();
    let classes = [parts.own].into_iter().chain(parts.inherited()).map(Element::class);
    object.class = classes.into_iter().find(|class| !class.is_empty()).unwrap_or_default().into();
    object.rotation = Angle::from_degrees(0.0 - job.float(parts.with("rotation"), "rotation", 0.0));
    object.visible = job.switch(parts.with("visible"), "visible", true);
    if let Some(Template { path, object: inherited, .. }) = parts.template {
        object.properties = properties::from_file(job, path, |job| properties::own(job, inherited));
    }
    object.properties.extend(properties::own(job, parts.own));
    // Words stand upright on any map.
    if !matches!(object.shape, Shape::Text { .. } | Shape::Point) {
        object.skew = Transform { origin: WorldPoint::ZERO, ..*ground };
    }
    object
}

/// Every number of a file is finite, but an isometric plane adds them, and a tile's size scales its offset.
fn check_finite(job: &mut Job<'_>, parts: Parts<'_>, points: &[WorldPoint]) {
    if !points.iter().all(|point| point.x.is_finite() && point.y.is_finite()) {
        job.refuse::<()>(&parts.own.place, "the object's position or size is too large");
    }
}

fn shape(job: &mut Job<'_>, parts: Parts<'_>) -> Shape {
    let size = parts.size(job);
    let rect = spanning(size.x, 0.0 - size.y);
    let Some(element) = parts.shape() else { return Shape::Rectangle(rect) };
    let mut points = || job.parsed(element, "points", "pairs of numbers", points).unwrap_or_default();
    match &*element.name {
        "point" => Shape::Point,
        "ellipse" => Shape::Ellipse(rect),
        "polygon" => Shape::Polygon(points()),
        "polyline" => Shape::Polyline(points()),
        "text" => Shape::Text { text: Box::new(text(job, element)), rect },
        _ => Shape::Capsule(rect),
    }
}

/// The rectangle between the origin and a point.
fn spanning(x: f32, y: f32) -> WorldRect {
    WorldRect { min: WorldPoint::new(x.min(0.0), y.min(0.0)), max: WorldPoint::new(x.max(0.0), y.max(0.0)) }
}

fn points(text: &str) -> Option<Vec<WorldPoint>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(WorldPoint::new(values::float(x)?, 0.0 - values::float(y)?))
    };
    text.split_ascii_whitespace().map(point).collect()
}

fn text(job: &mut Job<'_>, element: &Element) -> ObjectText {
    const ANCHORS: [[Anchor; 3]; 3] = [
        [Anchor::TopLeft, Anchor::TopCenter, Anchor::TopRight],
        [Anchor::CenterLeft, Anchor::Center, Anchor::CenterRight],
        [Anchor::BottomLeft, Anchor::BottomCenter, Anchor::BottomRight],
    ];
    let mut text = ObjectText::new(element.content.as_ref().map_or("", |content| &content.value));
    if let Some(family) = element.filled("fontfamily") {
        text.family.clone_from(&family.value);
    }
    text.size = job.float(element, "pixelsize", text.size);
    text.color = job.color(element, "color").unwrap_or(text.color);
    let column = job.choice(element, "halign", &[("left", 0), ("center", 1), ("right", 2), ("justify", 0)]);
    let row = job.choice(element, "valign", &[("top", 0), ("center", 1), ("bottom", 2)]);
    text.align = ANCHORS[row.unwrap_or(0)][column.unwrap_or(0)];
    text.justify = element.string("halign") == "justify";
    [text.wrap, text.bold, text.italic, text.underline, text.strikeout] =
        ["wrap", "bold", "italic", "underline", "strikeout"].map(|name| job.switch(element, name, false));
    text.kerning = job.switch(element, "kerning", true);
    text
}
