//! A [`Prepared`] tree from a baked pack.

use std::path::Path;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_pack::Pack;
use sprigg_source::Limits;

use crate::pack_files::{PackFile, PlainFiles};
use crate::{Prepared, PreparedAsset, PreparedFont, PreparedMap};

impl Prepared {
    /// Reads a pack, or the whole tree in a folder, with the default options and limits.
    ///
    /// # Errors
    /// If the files have mistakes. Without the feature `sources`, a folder is refused.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Report> {
        Self::open_within(path.as_ref(), &Limits::default())
    }

    pub(crate) fn open_within(path: &Path, limits: &Limits) -> Result<Self, Report> {
        let is_named_so = path.extension().is_some_and(|end| end.eq_ignore_ascii_case(Pack::EXTENSION));
        if path.is_file() || (is_named_so && !path.is_dir()) {
            return Self::open_pack(path, limits);
        }
        #[cfg(feature = "sources")]
        return crate::Loader::new(sprigg_source::Directory::new(path)).limits(limits.clone()).prepare();
        #[cfg(not(feature = "sources"))]
        Err(Diagnostic::new(
            sprigg_pack::codes::NOT_A_PACK,
            "this is not a pack, and this build reads nothing else",
        )
        .with_advice("load a file made by `sprigg bake`, or turn on sprigg's `sources` feature")
        .in_file(path.to_string_lossy())
        .into())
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
        Ok(Self {
            name: name.into(),
            limits: Arc::new(limits.clone()),
            files: pack.files.keys().cloned().collect(),
            source: Arc::new(PlainFiles::new(name, pack.files)),
            sampling: pack.sampling,
            programs: pack.programs.into_iter().collect(),
            materials: pack.materials.into_iter().collect(),
            images: pack.images,
            consumed: pack.consumed_images,
            by_id: (0..assets.len()).collect(),
            assets: assets.collect(),
            maps: maps.collect(),
            fonts: fonts.collect::<Result<_, _>>()?,
            warnings: Report::new(),
            #[cfg(feature = "sources")]
            batch: Arc::default(),
        })
    }
}
