//! From a tree to the pack that ships.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, fs};

use parking_lot::Mutex;
use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_material::{ProgramRecipe, ShaderSource};
use sprigg_pack::{Deferred, Pack, PackForm, PackedAsset, PackedMap, Share, ShareKind, Storage};
use sprigg_source::{Directory, Limits, Source};
use tempfile::SpooledData;

use crate::pack_files::PackFile;
use crate::sources::contents::is_jpeg;
use crate::sources::shipping::{Cargo, Inputs};
use crate::sources::store::scratch_folder;
use crate::{AssetError, LeftOut, Loader, Prepared, Stage, Summary};

/// How much of a pack is copied at a time.
const PIECE_BYTES: usize = 1 << 18;

/// Bakes the tree in a folder to a pack, with the default options. For others, see [`Loader::bake`].
///
/// `root` is a path, or a [`Directory`] that [allows](Directory::allow) other folders.
///
/// ```no_run
/// // build.rs
/// let out = std::path::Path::new(&std::env::var("OUT_DIR")?).join("graphics.sprigg");
/// sprigg_prepare::bake("graphics", out)?.tell_cargo();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the files have mistakes or the pack cannot be written. An earlier pack is then left as it was.
pub fn bake(root: impl Into<Directory>, out: impl AsRef<Path>) -> Result<Baked, AssetError> {
    let baked = Loader::new(root.into()).bake()?;
    baked.write(out).map(|()| baked)
}

/// A pack, and what went into it. Made by [`Loader::bake`].
///
/// A large one waits in a temporary file that has no name, until this is dropped.
#[derive(Clone)]
pub struct Baked {
    storage: Arc<dyn Storage>,
    /// A large pack, if all of it has been asked for at once.
    bytes: OnceLock<Vec<u8>>,
    shares: Vec<Share>,
    summary: Summary,
    warnings: Report,
    plain_files: Vec<String>,
    left_out: Vec<LeftOut>,
    files_read: Vec<PathBuf>,
    folders_read: Vec<PathBuf>,
}

impl Loader {
    /// Sets the form of pack that a [bake](Self::bake) makes. The default is [`PackForm::Fast`].
    ///
    /// In the small form, assets that are drawn on a JPEG file stay on it, and the pack holds that file.
    pub const fn form(mut self, form: PackForm) -> Self {
        self.form = form;
        self
    }

    /// Sets whether the small form holds JPEG files as they are, as it does by default. If not, it holds their pixels,
    /// which take far more room, and the game needs no decoder for them.
    pub const fn keep_jpeg(mut self, keeps: bool) -> Self {
        self.keeps_jpeg = keeps;
        self
    }

    /// Prepares the tree and makes a pack of it. The bytes depend only on the files and the options: not on
    /// where the tree is, the order in which it lists things, or the number of threads.
    ///
    /// The pack is read back under this loader's limits before it is given to you.
    ///
    /// # Errors
    /// With every problem found, if any is an error.
    pub fn bake(&self) -> Result<Baked, Report> {
        let log = Arc::new(Inputs::new(self));
        let mut loader = self.clone();
        loader.source = log.clone();
        let prepared = loader.prepare()?;
        let Cargo { plain_files, left_out, warnings } = log.choose(&prepared)?;

        self.report(Stage::Compressing, 0, 1);
        let mut pack = contents(&prepared, &log.files.lock());
        for path in &plain_files {
            let file = prepared.file(path);
            pack.files.insert(path.clone(), Deferred::new(move || Ok(file.read()?.into_owned())));
        }
        drop(prepared);
        let root = self.source.display("");
        let (storage, shares) = spool(pack, self)
            .map_err(|problem| if problem.file().is_some() { problem } else { problem.in_file(&root) })?;
        let mut limits = Limits::clone(&self.limits);
        limits.resident_bytes = 0;
        let summary = Prepared::unpack(&root, Pack::open(&root, &storage, &limits)?, &limits)?.summary();
        self.report(Stage::Compressing, 1, 1);

        let shown =
            |paths: &Mutex<BTreeSet<String>>| paths.lock().iter().map(|it| log.display(it).into()).collect();
        let (files_read, folders_read) = (shown(&log.files), shown(&log.folders));
        let (bytes, shares) = (OnceLock::new(), largest_first(shares));
        Ok(Baked {
            storage,
            bytes,
            shares,
            summary,
            warnings,
            plain_files,
            left_out,
            files_read,
            folders_read,
        })
    }
}

/// Writes a pack to memory, or to a temporary file once it outgrows its half of that, and lets go of its pages.
#[expect(clippy::needless_pass_by_value, reason = "it is dropped before it is read back")]
fn spool(pack: Pack, loader: &Loader) -> Result<(Arc<dyn Storage>, Vec<Share>), Diagnostic> {
    let limits = &loader.limits;
    let jpeg_of = |path: &str| {
        Some(
            (loader.keeps_jpeg && is_jpeg(path))
                .then(|| loader.source.read(path, limits))?
                .ok()?
                .into_owned(),
        )
    };
    let room = usize::try_from(limits.resident_bytes / 2).unwrap_or(usize::MAX);
    let mut out = tempfile::spooled_tempfile_in(room, scratch_folder());
    let shares = pack.write_to(&mut out, loader.form, &jpeg_of)?;
    let storage: Arc<dyn Storage> = match out.into_inner() {
        SpooledData::InMemory(bytes) => Arc::new(bytes.into_inner()),
        SpooledData::OnDisk(file) => Arc::new(PackFile::new(file).map_err(|cause| {
            Diagnostic::new(sprigg_pack::codes::CANNOT_STORE, format!("cannot write the pack: {cause}"))
        })?),
    };
    Ok((storage, shares))
}

fn largest_first(mut shares: Vec<Share>) -> Vec<Share> {
    shares.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
    shares.dedup_by(|next, first| {
        let is_same = (next.kind, &next.name) == (first.kind, &first.name);
        if is_same {
            first.bytes += next.bytes;
            first.other_users = first.other_users.max(next.other_users);
        }
        is_same
    });
    shares.sort_by_key(|share| Reverse(share.bytes));
    shares
}

/// All but the plain files.
fn contents(prepared: &Prepared, read: &BTreeSet<String>) -> Pack {
    // A shader is named as its file is shown, which would tell where the tree was when it was baked.
    let paths: BTreeMap<_, _> =
        read.iter().map(|path| (prepared.source.display(path), path.as_str())).collect();
    let stage =
        |it: &ShaderSource| ShaderSource::new(paths.get(it.name()).copied().unwrap_or(it.name()), it.text());
    let mut pack = Pack::default();
    for (id, program) in prepared.programs() {
        pack.programs.insert(id.into(), ProgramRecipe::new(stage(&program.vertex), stage(&program.fragment)));
    }
    for asset in &prepared.assets {
        let mut baked = PackedAsset::new(asset.model.clone(), asset.pages.iter().cloned());
        baked.material.clone_from(&asset.material);
        pack.assets.insert(asset.id.clone(), baked);
    }
    pack.maps
        .extend(prepared.maps.iter().map(|it| (it.id.clone(), PackedMap::new(it.map.clone(), &it.tilesets))));
    pack.worlds.extend(prepared.worlds.iter().map(|it| (it.id.clone(), it.world.clone())));
    pack.fonts.extend(prepared.fonts.iter().filter_map(|font| Some((font.id.clone(), font.to_model()?))));
    pack.settings.extend(prepared.settings.iter().map(|it| (it.id.clone(), it.settings.clone())));
    pack.materials.extend(prepared.materials.iter().cloned());
    (pack.sampling, pack.images, pack.consumed_images) =
        (prepared.sampling, prepared.images.clone(), prepared.consumed.clone());
    pack
}

impl Baked {
    /// The pack, which stays in memory from now on, however large it is. [`write`](Self::write) needs no such room.
    ///
    /// # Panics
    /// If a large pack cannot be read back from its temporary file, or does not fit in memory.
    pub fn bytes(&self) -> &[u8] {
        let read = || self.storage.read(0, usize::try_from(self.size()).unwrap_or(usize::MAX));
        match self.bytes.get().map_or_else(read, |bytes| Ok(bytes.into())) {
            Ok(Cow::Borrowed(bytes)) => bytes,
            Ok(Cow::Owned(bytes)) => self.bytes.get_or_init(|| bytes),
            Err(cause) => panic!("cannot read the pack back: {cause}"),
        }
    }

    /// How many bytes the pack has.
    pub fn size(&self) -> u64 {
        self.storage.size()
    }

    /// What takes the room in it, largest first. All the pages of one asset are one share.
    pub fn shares(&self) -> &[Share] {
        &self.shares
    }

    /// The bytes that all the [shares](Self::shares) of one kind take.
    pub fn size_of(&self, kind: ShareKind) -> u64 {
        self.shares.iter().filter(|share| share.kind == kind).map(|share| share.bytes).sum()
    }

    /// Its assets, pages and occupancy.
    pub const fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What is legal but suspect in the tree.
    pub const fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// The files that it carries as they are, by their paths from the tree's root.
    pub fn plain_files(&self) -> &[String] {
        &self.plain_files
    }

    /// The files of the tree that it has nothing of, each with the reason, in order of path.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// Every file that was read, as its source [shows](Source::display) it: for a [`Directory`], a path on disk.
    pub fn files_read(&self) -> &[PathBuf] {
        &self.files_read
    }

    /// Likewise every folder that was scanned, where a new file could change the pack.
    pub fn folders_read(&self) -> &[PathBuf] {
        &self.folders_read
    }

    /// From a `build.rs`, has Cargo show the warnings, and run it again when anything that was read changes.
    pub fn tell_cargo(&self) {
        self.cargo_instructions().for_each(|instruction| println!("cargo::{instruction}"));
    }

    fn cargo_instructions(&self) -> impl Iterator<Item = String> {
        // A line break would end the instruction. Such a file is still watched through its folder.
        let paths = self.folders_read.iter().chain(&self.files_read).map(|path| path.to_string_lossy());
        let watched = paths.filter(|path| !path.contains(['\n', '\r']));
        let warnings = self.warnings.iter().flat_map(|warning| {
            warning.to_string().lines().map(|line| format!("warning={line}")).collect::<Vec<_>>()
        });
        watched.map(|path| format!("rerun-if-changed={path}")).chain(warnings)
    }

    /// Writes the pack whole or not at all, making its folder if need be. Even if the process is killed,
    /// an earlier file is left intact.
    ///
    /// # Errors
    /// If the system refuses, or `path` is one of the files that were read or is not a regular file.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), AssetError> {
        let path = path.as_ref();
        self.try_write(path).map_err(|cause| AssetError::Write { path: path.into(), cause: cause.into() })
    }

    fn try_write(&self, path: &Path) -> io::Result<()> {
        // Renaming would replace a link, and not the file that it leads to.
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        if real.exists() {
            if !real.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            if self.files_read.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
                return Err(io::Error::other(
                    "the tree is baked from that file; end the pack's name in `.sprigg`",
                ));
            }
        }
        real.parent().map_or(Ok(()), fs::create_dir_all)?;
        #[cfg(not(target_family = "wasm"))]
        let mut file = atomic_write_file::AtomicWriteFile::open(&real)?;
        // A browser has no files, so this only fails.
        #[cfg(target_family = "wasm")]
        let mut file = fs::File::create(&real)?;
        for at in (0..self.size()).step_by(PIECE_BYTES) {
            file.write_all(&self.storage.read(at, (self.size() - at).min(PIECE_BYTES as u64) as usize)?)?;
        }
        #[cfg(not(target_family = "wasm"))]
        file.commit()?;
        Ok(())
    }
}

impl fmt::Debug for Baked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Baked")
            .field("bytes", &self.size())
            .field("summary", &self.summary)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use sprigg_source::Memory;

    use crate::{Loader, Packing};

    #[test]
    fn cargo_is_told_what_to_watch_and_every_line_of_a_warning() {
        let tree = Memory::new().with("graphics-manifests.json", br#"{"version": "2.0", "manifests": []}"#);
        let baked = Loader::new(tree).packing(Packing::new().standalone("a:b")).bake().unwrap();
        let told: Vec<_> = baked.cargo_instructions().collect();
        assert!(told.iter().any(|it| it.starts_with("rerun-if-changed=") && it.ends_with("manifests.json")));
        let shown: Vec<_> = told.iter().filter_map(|it| it.strip_prefix("warning=")).collect();
        assert_eq!(shown.join("\n"), baked.warnings().iter().next().unwrap().to_string().trim_end());
    }
}
