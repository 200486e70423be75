//! One sheet with its pixels, from whatever a command's `PATH` and `--asset` name.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use sprigg::assets::{Model, Prepared, PreparedAsset, manifest_model};
use sprigg::diagnostic::quote;
use sprigg::grid::{CellIndex, PixelSize};
use sprigg::import::{AssetKind, decode_as_stored, measure_image};
use sprigg::manifest::{Batch, SpriteDocument};
use sprigg::pixels::{Color, Image};
use sprigg::sheet::{FrameIndex, Picture, Sheet};
use sprigg::source::{Directory, Limits, Source};

use crate::input::{self, Kind, shown};
use crate::sheet_flags::SheetFlags;
use crate::{console, files, limits, tile_frames};

#[derive(clap::Args)]
pub(crate) struct ArtChoice {
    /// A sheet file, an image, a Tiled tileset, a graphics tree, a pack or a manifest
    path: PathBuf,
    /// The sprite or tileset of a tree, pack or manifest, as `namespace:name` [default: the only one]
    #[arg(long, value_name = "ID")]
    asset: Option<String>,
    #[command(flatten)]
    flags: SheetFlags,
}

pub(crate) struct Art {
    /// The asset's id, or the file's name.
    pub(crate) name: String,
    /// A tileset's frames are its tiles, and its clips its animations.
    pub(crate) sheet: Arc<Sheet>,
    /// Each frame's tile, if it is a tileset.
    tiles: Vec<CellIndex>,
    pages: Vec<Image>,
    /// Every file that was read, with links followed.
    inputs: BTreeSet<PathBuf>,
}

impl ArtChoice {
    /// For a command that only shows the art.
    pub(crate) fn load(&self) -> anyhow::Result<Art> {
        self.read(false)
    }

    /// For a command whose output stands in for the art, so that none of a sheet file may be left out.
    pub(crate) fn load_whole(&self) -> anyhow::Result<Art> {
        self.read(true)
    }

    fn read(&self, is_stored: bool) -> anyhow::Result<Art> {
        let (path, limits) = (&self.path, limits::chosen());
        let options = self.flags.options(&limits)?;
        let kind = input::kind(path)?;
        input::check_flags(path, kind, self.asset.as_deref(), &self.flags)?;
        input::refuse_frameless(path, kind)?;
        let art = match kind {
            Kind::Asset(AssetKind::Sheet) => {
                let (imported, folder) = input::sheet(path, &self.flags, &options)?;
                let imported = if is_stored { imported.refuse_losses()? } else { imported };
                console::problems(&imported.warnings);
                Art {
                    name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                    inputs: resolved(imported.files.iter().map(|file| folder.path_of(file))),
                    sheet: Arc::new(imported.sheet),
                    tiles: Vec::new(),
                    pages: imported.pages.into_iter().filter_map(|page| page.image).collect(),
                }
            }
            Kind::Asset(_) => {
                let (read, folder) = input::import(path, |importer, _, name| importer.tileset(name))?;
                console::problems(&read.warnings);
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let inputs = resolved(read.files.iter().map(|file| folder.path_of(file)));
                let pages = read.images.into_iter().filter_map(|it| it.image).collect();
                Art::new(name, &Model::Tileset(read.tileset), pages, inputs)?
            }
            Kind::Pack => self.load_from_pack(&limits)?,
            Kind::Manifest => self.load_from_manifest(&limits)?,
            Kind::Tree => self.load_from_tree(&crate::tree::open(path), kind, &limits)?,
            Kind::Index | Kind::Imports => self.load_from_tree(&input::root_of(path), kind, &limits)?,
        };
        art.check(&limits)?;
        Ok(art)
    }

    fn load_from_tree(&self, root: &Directory, kind: Kind, limits: &Limits) -> anyhow::Result<Art> {
        let (mut loader, mut documents) = (limits::loader(root.clone()), None);
        if kind != Kind::Tree {
            let focus = root.relative(&self.path);
            let (batch, report) = Batch::read_focused(root, focus.as_slice(), limits);
            // The whole tree is loaded only if this part cannot stand alone.
            if report.iter().any(input::may_be_defined_elsewhere) {
                let imports = batch.import_files().map(|(path, _)| path);
                let listed = batch.documents().map(|(path, _)| path).chain(imports);
                documents = Some(listed.map(String::from).collect::<BTreeSet<_>>());
            } else {
                loader = loader.focus(focus);
            }
        }
        let tree = input::prepare(loader)?;
        console::problems(tree.warnings());
        self.refuse_frameless(&tree)?;
        let is_listed = |document| documents.as_ref().is_none_or(|listed| listed.contains(document));
        let assets: Vec<_> = tree.assets().iter().filter(|asset| is_listed(&asset.document)).collect();
        let asset = assets[self.pick(&assets.iter().map(|asset| asset.id.as_str()).collect::<Vec<_>>())?];
        let files = tree.assets().iter().flat_map(|asset| &asset.files);
        Art::new(
            asset.id.clone(),
            &asset.model,
            pages_of(&tree, asset)?,
            resolved(files.map(|file| root.path_of(file))),
        )
    }

    fn load_from_pack(&self, limits: &Limits) -> anyhow::Result<Art> {
        let pack = Prepared::open_pack(&self.path, limits)?;
        self.refuse_frameless(&pack)?;
        let ids: Vec<_> = pack.assets().iter().map(|asset| asset.id.as_str()).collect();
        let asset = &pack.assets()[self.pick(&ids)?];
        Art::new(
            asset.id.clone(),
            &asset.model,
            pages_of(&pack, asset)?,
            resolved([self.path.clone()].into_iter()),
        )
    }

    /// A manifest needs no index, and mistakes elsewhere in its tree do not matter.
    fn load_from_manifest(&self, limits: &Limits) -> anyhow::Result<Art> {
        let document = input::manifest(&self.path, limits)?;
        let assets: Vec<_> = document.as_sprites().into_iter().flat_map(SpriteDocument::assets).collect();
        let ids: Vec<_> = assets.iter().map(|asset| asset.id().to_string()).collect();
        let asset = assets[self.pick(&ids.iter().map(String::as_str).collect::<Vec<_>>())?];
        let root = input::root_of(&self.path);
        let (texture, name) = (asset.texture().as_str(), root.display(asset.texture().as_str()));
        let bytes = root.read(texture, limits).map_err(|cause| cause.into_diagnostic(&name))?;
        let page = decode_as_stored(&name, &bytes, limits)?;
        console::problems(&measure_image(&name, &bytes, limits)?.dropped_frames(&name).into_iter().collect());
        Art::new(
            asset.id().to_string(),
            &manifest_model(asset)?,
            vec![page],
            resolved(assets.iter().map(|asset| root.path_of(asset.texture().as_str()))),
        )
    }

    fn refuse_frameless(&self, tree: &Prepared) -> anyhow::Result<()> {
        let has_only_maps = tree.assets().iter().all(|asset| asset.id.contains('#'));
        let is_meant = |id: &String| self.asset.as_ref().map_or(has_only_maps, |asset| asset == id);
        if let Some(map) = tree.maps().iter().find(|map| is_meant(&map.id)) {
            bail!("{} is a map, which has no frames; draw it with `sprigg render`", quote(&map.id));
        }
        match tree.fonts().iter().find(|font| Some(&font.id) == self.asset.as_ref()) {
            Some(font) => {
                bail!("{} is a font, which has no frames; see it with `sprigg text --asset`", quote(&font.id))
            }
            None => Ok(()),
        }
    }

    fn pick(&self, ids: &[&str]) -> anyhow::Result<usize> {
        match (self.asset.as_deref(), ids) {
            (Some(id), _) => {
                ids.iter().position(|it| *it == id).ok_or_else(|| input::unknown_asset(&self.path, id, ids))
            }
            (None, []) => bail!("{} has no sprites or tilesets", shown(&self.path)),
            (None, [_]) => Ok(0),
            (None, _) => bail!(
                "{} has {} assets; choose one with `--asset`: {}{}",
                shown(&self.path),
                ids.len(),
                console::some_of(ids.iter().map(|id| quote(id))),
                if ids.len() > console::SHOWN { " (`sprigg inspect` lists them all)" } else { "" },
            ),
        }
    }
}

fn pages_of(tree: &Prepared, asset: &PreparedAsset) -> anyhow::Result<Vec<Image>> {
    tree.read_pages(asset).map(|page| Ok(page?.into_owned())).collect()
}

impl Art {
    fn new(
        name: String,
        model: &Model,
        pages: Vec<Image>,
        inputs: BTreeSet<PathBuf>,
    ) -> anyhow::Result<Self> {
        let (sheet, tiles) = match model {
            Model::Sheet(sheet) => (Arc::clone(sheet), Vec::new()),
            Model::Tileset(tileset) => {
                let (sheet, tiles) = tile_frames::sheet(&name, tileset)?;
                (Arc::new(sheet), tiles)
            }
            _ => bail!("this kind of asset has no frames"),
        };
        Ok(Self { name, sheet, tiles, pages, inputs })
    }

    /// What people know a frame by: its number within its direction, or its tile's id.
    pub(crate) fn number(&self, frame: FrameIndex) -> usize {
        self.tiles.get(frame.0 as usize).map_or_else(|| self.place(frame).1, |tile| tile.0 as usize)
    }

    /// Those of every direction in turn.
    pub(crate) fn all_frames(&self) -> impl ExactSizeIterator<Item = FrameIndex> + use<> {
        (0..self.sheet.all_frames().len() as u32).map(FrameIndex)
    }

    /// A frame's direction, and its number within that.
    pub(crate) fn place(&self, frame: FrameIndex) -> (usize, usize) {
        let (frame, each) = (frame.0 as usize, self.sheet.frames().len());
        (frame / each, frame % each)
    }

    /// Those of the first direction.
    pub(crate) fn frames(&self) -> impl ExactSizeIterator<Item = FrameIndex> + use<> {
        (0..self.sheet.frames().len() as u32).map(FrameIndex)
    }

    pub(crate) fn size(&self, frame: FrameIndex) -> PixelSize {
        self.picture(frame).logical_size()
    }

    /// A frame as the artist drew it, with no colour left in its clear pixels.
    pub(crate) fn image(&self, frame: FrameIndex) -> Image {
        let picture = self.picture(frame);
        let mut image = picture.extract(&self.pages[picture.page().0 as usize]);
        image.map_pixels(|color| if color.a == 0 { Color::CLEAR } else { color });
        image
    }

    /// Refuses an output that would replace a file that this was read from.
    pub(crate) fn protect_inputs(&self, output: &Path) -> anyhow::Result<()> {
        let is_input = fs::canonicalize(output).is_ok_and(|file| self.inputs.contains(&file));
        ensure!(!is_input, files::overwrites(output));
        Ok(())
    }

    fn picture(&self, frame: FrameIndex) -> &Picture {
        &self.sheet.pictures()[self.sheet.all_frames()[frame.0 as usize].picture.0 as usize]
    }

    fn check(&self, limits: &Limits) -> anyhow::Result<()> {
        for frame in self.all_frames() {
            let (picture, size) = (self.picture(frame), self.size(frame));
            let place = || format!("frame {frame} of {}", quote(&self.name));
            let page = self.pages.get(picture.page().0 as usize).map(Image::size);
            let page = page.with_context(|| format!("{} has no image", place()))?;
            ensure!(page.contains(picture.rect()), "{} lies outside its image of {page}", place());
            // A trimmed frame may claim any canvas, however small its file.
            let most = limits.image_pixels;
            ensure!(size.area() <= most, "{} is {size}, over the limit of {most} pixels", place());
        }
        Ok(())
    }
}

fn resolved(files: impl Iterator<Item = PathBuf>) -> BTreeSet<PathBuf> {
    files.filter_map(|file| fs::canonicalize(file).ok()).collect()
}
