//! A [`Prepared`] tree from a baked pack.

use std::path::Path;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_pack::Pack;
use sprigg_source::Limits;

use crate::pack_files::{PackFile, PlainFiles};
use crate::{Prepared, PreparedAsset, PreparedFont, PreparedMap, PreparedSettings, PreparedWorld};

impl Prepared {
    /// Opens any path with the default options and limits: a pack; a tree, by its folder or one of its documents; or
    /// one file in any format, whose id is then its name.
    ///
    /// # Errors
    /// If the files have mistakes. Without the feature `sources`, only a pack can be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Report> {
        Self::open_within(path.as_ref(), &Limits::default())
    }

    pub(crate) fn open_within(path: &Path, limits: &Limits) -> Result<Self, Report> {
        #[cfg(feature = "sources")]
        if !crate::PathKind::is_pack(path) {
            let (directory, file) = crate::sources::path_kind::locate(path);
            let loader = crate::Loader::new(directory).limits(limits.clone());
            return file.map_or_else(|| loader.prepare(), |file| loader.prepare_file(&file));
        }
        if path.is_dir() {
            let problem = Diagnostic::new(
                sprigg_pack::codes::NOT_A_PACK,
                "this is not a pack, and this build reads nothing else",
            );
            let advice = "load a file made by `sprigg bake`, or turn on sprigg's `sources` feature";
            return Err(problem.with_advice(advice).in_file(path.to_string_lossy()).into());
        }
        Self::open_pack(path, limits)
    }

    /// Reads a pack from disk, and checks all of it.
    ///
    /// One that is larger than [`Limits::resident_bytes`] stays open, and its pages are read as they are uploaded.
    /// Renaming another file over it, as a bake does, changes nothing here. If it is written over in place,
    /// reading a page gives an error.
    ///
    /// # Errors
    /// If it cannot be read, is damaged or is over the limits.
    pub fn open_pack(path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Report> {
        let (path, name) = (path.as_ref(), path.as_ref().to_string_lossy());
        let storage = PackFile::open(path, limits).map_err(|error| error.into_diagnostic(&name))?;
        Self::unpack(&name, Pack::open(&name, &storage, limits)?, limits)
    }

    /// Reads a pack from memory, as from `include_bytes!`.
    ///
    /// Messages call it `name`, which also stands as the root folder of its images and files. So give each
    /// pack a name of its own.
    ///
    /// # Errors
    /// If it is damaged or is over the limits.
    pub fn from_pack(name: &str, bytes: &[u8], limits: &Limits) -> Result<Self, Report> {
        Self::unpack(name, Pack::from_bytes(name, bytes, limits)?, limits)
    }

    pub(crate) fn unpack(name: &str, pack: Pack, limits: &Limits) -> Result<Self, Report> {
        let assets = pack.assets.into_iter().map(|(id, asset)| PreparedAsset {
            material: asset.material,
            pages: asset.pages,
            ..PreparedAsset::new(id, asset.model)
        });
        let fonts = pack.fonts.into_iter().map(|(id, model)| {
            PreparedFont::from_model(&id, model).map_err(|error| {
                Diagnostic::new(sprigg_pack::codes::INVALID_PACK, format!("in {}: {error}", quote(&id)))
                    .in_file(name)
            })
        });
        let maps = pack.maps.into_iter().map(|(id, asset)| PreparedMap {
            named_files: Vec::new(),
            id,
            map: asset.map,
            tilesets: asset.tilesets,
            document: String::new(),
            files: Vec::new(),
        });
        let worlds = pack.worlds.into_iter().map(|(id, world)| PreparedWorld {
            named_files: Vec::new(),
            id,
            world,
            document: String::new(),
            files: Vec::new(),
        });
        let (files, source) =
            (pack.files.keys().cloned().collect(), Arc::new(PlainFiles::new(name, pack.files)));
        Ok(Self {
            files,
            programs: pack.programs.into_iter().collect(),
            materials: pack.materials.into_iter().collect(),
            images: pack.images,
            consumed: pack.consumed_images,
            by_id: (0..assets.len()).collect(),
            assets: assets.collect(),
            maps: maps.collect(),
            worlds: worlds.collect(),
            settings: pack
                .settings
                .into_iter()
                .map(|(id, settings)| PreparedSettings { id, settings, document: String::new() })
                .collect(),
            fonts: fonts.collect::<Result<_, _>>()?,
            ..Self::empty(name.into(), source, Arc::new(limits.clone()), pack.sampling)
        })
    }
}
