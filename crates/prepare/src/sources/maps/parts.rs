//! Making assets of a map and of its parts: its tilesets, and the pictures of its image layers.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_grid::{Anchor, PixelRect, PixelSize};
use sprigg_sheet::{Frame, Picture, Sheet, SheetBuilder};
use sprigg_tilemap::{ImageLayer, LayerContent, Tileset};

use super::read::{ReadEntry, ReadMap, ReadTileset};
use crate::kind::PART_MARK;
use crate::sources::contents::{Draft, DraftPage};
use crate::sources::fates::{TEXTURE_SIDE, fits_a_texture};
use crate::{Model, PreparedAsset, PreparedMap, PreparedWorld, codes};

#[derive(Default)]
pub(crate) struct Parts {
    pub(crate) drafts: Vec<Draft>,
    pub(crate) maps: Vec<PreparedMap>,
    pub(crate) worlds: Vec<PreparedWorld>,
    /// The first id of each tileset among the drafts, which keep it at this address.
    tilesets: BTreeMap<*const Tileset, String>,
    /// The id of the sprite that shows each image file.
    sprites: BTreeMap<String, String>,
    /// How many parts have asked for each id.
    namesakes: BTreeMap<String, u32>,
}

/// The map whose parts are being added.
struct Owner<'a> {
    id: &'a str,
    document: &'a str,
    path: &'a str,
}

impl Parts {
    /// Gives its warnings, unless they have been given before.
    pub(crate) fn add_tileset(&mut self, id: &str, document: &str, read: &ReadTileset) -> Report {
        self.push_tileset(id, document, read, None);
        let first = self.tilesets.entry(Arc::as_ptr(&read.imported.tileset)).or_insert_with(|| id.into());
        if first == id { read.imported.warnings.clone() } else { Report::new() }
    }

    /// Adds a map, or a world and its maps. Gives the warnings of all that is new.
    pub(crate) fn add_entry(&mut self, id: &str, document: &str, read: ReadEntry) -> Result<Report, Report> {
        let ReadEntry { maps, worlds, files, named_files, mut warnings } = read;
        let within = |name: &str| format!("{id}{PART_MARK}{name}");
        let names = maps.iter().map(|it| &it.0).chain(worlds.iter().skip(1).map(|it| &it.name));
        self.namesakes.extend(names.map(|name| (within(name), 1)));
        for (name, map) in maps {
            warnings.extend(self.add_map(
                &if worlds.is_empty() { id.into() } else { within(&name) },
                id,
                document,
                map,
            )?);
        }
        for (at, mut world) in worlds.into_iter().enumerate() {
            world.levels.iter_mut().for_each(|level| level.map = within(&level.map));
            // The first has the entry's own id, and answers for all the files.
            let (files, named_files) =
                if at == 0 { (files.clone(), named_files.clone()) } else { (files[..1].into(), Vec::new()) };
            let id = if at == 0 { id.into() } else { within(&world.name) };
            self.worlds.push(PreparedWorld {
                id,
                world: world.into(),
                document: document.into(),
                files,
                named_files,
            });
        }
        Ok(warnings)
    }

    /// Adds whichever of its parts are new, and then the map. The parts are named after the `entry`, which for a level
    /// is its world. Gives their warnings.
    fn add_map(&mut self, id: &str, entry: &str, document: &str, read: ReadMap) -> Result<Report, Report> {
        let ReadMap { mut map, tilesets, mut images, files, named_files } = read;
        let mut warnings = Report::new();
        let owner = Owner { id: entry, document, path: files.first().map_or("", String::as_str) };
        for read in &tilesets {
            let imported = &read.imported;
            if !self.tilesets.contains_key(&Arc::as_ptr(&imported.tileset)) {
                let holder = imported.path.is_none().then(|| owner.path.to_owned());
                let id = self.new_id(&owner, &imported.name, "tileset");
                self.push_tileset(&id, document, read, holder);
                self.tilesets.insert(Arc::as_ptr(&imported.tileset), id);
                warnings.extend(imported.warnings.clone());
            }
        }
        let mut renamed = BTreeMap::new();
        for layer in &mut map.layers {
            let LayerContent::Image(content) = &mut layer.content else { continue };
            if let Some((path, page)) = images.remove(&content.image) {
                let id = self.add_image(&owner, &layer.name, content.size, path, page)?;
                renamed.insert(content.image.clone(), id);
            }
            content.image = renamed.get(&content.image).cloned().unwrap_or_default();
        }
        let tilesets =
            tilesets.iter().map(|it| self.tilesets[&Arc::as_ptr(&it.imported.tileset)].clone()).collect();
        self.maps.push(PreparedMap {
            id: id.into(),
            map: map.into(),
            tilesets,
            document: document.into(),
            files,
            named_files,
        });
        Ok(warnings)
    }

    /// Gives the id of its sprite.
    fn add_image(
        &mut self,
        owner: &Owner<'_>,
        name: &str,
        size: PixelSize,
        path: Option<String>,
        page: DraftPage,
    ) -> Result<String, Diagnostic> {
        if let Some(id) = page.path().and_then(|path| self.sprites.get(path)) {
            return Ok(id.clone());
        }
        let sheet =
            backdrop(size).build().map_err(|cause| Diagnostic::new(codes::CANNOT_PACK, cause.to_string()))?;
        let id = self.new_id(owner, name, "image");
        self.sprites.extend(page.path().map(|path| (path.to_owned(), id.clone())));
        // The map holds a colour key, or the pixels themselves.
        let files = path.into_iter().chain(page.path().is_none().then(|| owner.path.to_owned())).collect();
        let (document, asset) = (owner.document.into(), PreparedAsset::new(id.clone(), sheet.into()));
        self.drafts.push(Draft::new(PreparedAsset { document, files, ..asset }, vec![page]));
        Ok(id)
    }

    /// No id that a tree lists has the mark, so only the parts of one entry can clash.
    fn new_id(&mut self, owner: &Owner<'_>, name: &str, unnamed: &str) -> String {
        let name = if name.is_empty() { unnamed } else { name }.replace(PART_MARK, "_");
        let id = format!("{}{PART_MARK}{name}", owner.id);
        match *self.namesakes.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => id,
            count => format!("{id}{PART_MARK}{count}"),
        }
    }

    /// `holder` is the map that an embedded one is in.
    fn push_tileset(&mut self, id: &str, document: &str, read: &ReadTileset, holder: Option<String>) {
        let asset = PreparedAsset {
            document: document.into(),
            files: holder.into_iter().chain(read.imported.files.iter().cloned()).collect(),
            named_files: read.imported.named_files.clone(),
            ..PreparedAsset::new(id.into(), Model::Tileset(read.imported.tileset.clone()))
        };
        self.drafts.push(Draft::new(asset, read.pages.clone()));
    }
}

/// The sprite of an image layer. A picture that no texture can hold has a frame for each piece, in its place on the
/// whole canvas.
fn backdrop(size: PixelSize) -> SheetBuilder {
    const PIECE: u32 = TEXTURE_SIDE / 2;
    if fits_a_texture(size) {
        return Sheet::from_rects(size, [size.into()], Anchor::TopLeft);
    }
    let (mut builder, starts) = (Sheet::builder(), |side| (0..side).step_by(PIECE as usize));
    let page = builder.add_page(size);
    for (x, y) in starts(size.height).flat_map(|y| starts(size.width).map(move |x| (x, y))) {
        let rect = PixelRect::new(x, y, PIECE.min(size.width - x), PIECE.min(size.height - y));
        let picture = builder.add_picture(Picture::new(page, rect).trimmed(rect.origin(), size));
        builder.add_frame(Frame::new(picture, Anchor::TopLeft));
    }
    builder.set_role(Some(ImageLayer::IN_PIECES.into()), None);
    builder
}
