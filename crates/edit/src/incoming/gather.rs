//! Reads the files given, and works out which of them belong together.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::detected;
use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_import::codes::UNUSED_OPTION;
use sprigg_import::{
    AssetKind, Detected, FontOptions, FormatId, Missing, SheetOption, encode_png, read_sheet,
};
use sprigg_source::{Directory, Limits, Source};

use super::files::{absolute, top};
use super::numbered::{self, Frames};
use super::{Asset, Files, Form, ImportOptions, Incoming, Numbered, convert, names};
use crate::codes::INVALID_IMPORT;
use crate::paths::path_from;
use crate::reader::{Followed, Reader, is_image};

/// An asset that has been read, but may yet turn out to be part of another.
struct Found {
    folder: Directory,
    /// That folder's paths, the given file's first.
    paths: Vec<String>,
    form: Form,
    /// The image of a manifest, if its tileset holds that in itself.
    embedded: Option<Vec<u8>>,
    warnings: Report,
    notes: Vec<String>,
    seen: Option<String>,
    applicable: BTreeSet<SheetOption>,
}

impl Found {
    fn new(folder: &Directory, paths: Vec<String>, form: Form, warnings: Report) -> Self {
        let (embedded, notes, seen, applicable) = Default::default();
        Self { folder: folder.clone(), paths, form, embedded, warnings, notes, seen, applicable }
    }
}

struct Gatherer<'a> {
    options: &'a ImportOptions,
    limits: &'a Limits,
    files: Files,
    /// By folder, as that was given.
    readers: HashMap<PathBuf, Reader<Directory>>,
    found: Vec<Option<Found>>,
    /// The places in `found` of the assets that give way to one which needs their file.
    by_file: HashMap<PathBuf, usize>,
    needed: HashSet<PathBuf>,
    problems: Report,
    notes: Vec<String>,
}

pub(super) fn read(given: &[&Path], options: &ImportOptions, limits: &Limits) -> Result<Incoming, Report> {
    let (readers, found, by_file, needed, problems, notes) = Default::default();
    let files = Files::new(given.iter().copied().chain(options.widths.as_deref()));
    let mut all = Gatherer { options, limits, files, readers, found, by_file, needed, problems, notes };

    let mut seen = HashSet::new();
    let given: Vec<_> = given.iter().copied().filter(|file| seen.insert(absolute(file))).collect();
    let (images, others): (Vec<&Path>, Vec<_>) = given.iter().partition(|file| is_image(file));
    let mut refused = Vec::new();
    for file in others {
        // One that cannot be opened is left for a reader to explain.
        let (reader, name) = all.reader(file);
        match reader.importer().format_of(&name).map(|format| (format.kind(), format.refusal())) {
            Some((_, Some(refusal))) => refused.push((file, refusal)),
            Some((AssetKind::Tileset, _)) => all.add(|all| all.tileset(file)),
            _ if all.needed.contains(&absolute(file)) => {}
            Some((AssetKind::Sheet, _)) | None => all.add(|all| all.sheet(&[file])),
            Some((AssetKind::Font, _)) => all.add(|all| all.font(file, None)),
            Some(_) => all.add(|all| all.map(file)),
        }
    }
    // A template is no asset, but a map may need it.
    let unneeded = refused.into_iter().filter(|(file, _)| !all.needed.contains(&absolute(file)));
    all.problems.extend(unneeded.map(|(file, refusal)| refusal.in_file(file.to_string_lossy())));
    all.images(&images, given.len());
    if all.problems.has_errors() { Err(all.problems) } else { all.finish() }
}

impl Gatherer<'_> {
    /// The reader of a file's folder, and the file's name as it is stored.
    fn reader(&mut self, file: &Path) -> (&mut Reader<Directory>, String) {
        let (folder, name) = file.parent().zip(file.file_name()).unwrap_or((file, "".as_ref()));
        let open = || Reader::new((self.options.open_folder)(folder).remembering(), self.limits);
        let (reader, name) = (self.readers.entry(folder.into()).or_insert_with(open), name.to_string_lossy());
        let name = reader.source.find(&name, self.limits).unwrap_or_else(|| name.into());
        (reader, name)
    }

    fn add(&mut self, read: impl FnOnce(&mut Self) -> Result<Found, Report>) {
        let found = match read(self) {
            Ok(found) => found,
            Err(problems) => return self.problems.extend(problems),
        };
        for file in found.paths.iter().map(|path| found.folder.path_of(path)) {
            if let Some(part) = self.by_file.remove(&file) {
                self.found[part] = None;
            }
            self.needed.insert(file);
        }
        if !matches!(found.form, Form::Tileset { .. } | Form::Manifest(_)) {
            self.by_file.insert(found.folder.path_of(&found.paths[0]), self.found.len());
        }
        self.found.push(Some(found));
    }

    fn images(&mut self, images: &[&Path], all_given: usize) {
        let ImportOptions { sheet, numbered, widths, .. } = self.options;
        let may_join = *numbered != Numbered::Separate
            && widths.is_none()
            && sheet.grid.is_none()
            && !self.options.detect;
        let mut sets = BTreeMap::<_, Vec<_>>::new();
        for (file, whole) in images.iter().map(|&file| (file, absolute(file))) {
            if !self.needed.contains(&whole) {
                let (series, number) = names::series(&whole).filter(|_| may_join).unzip();
                sets.entry(series.ok_or(whole)).or_default().push((number.unwrap_or(0), file));
            }
        }
        for mut set in sets.into_values() {
            set.sort_unstable();
            let is_timed =
                set.len() == all_given && (sheet.frame_duration.is_some() || !sheet.tags.is_empty());
            let mut objection = None;
            if set.len() > 1 && !(sheet.sequence || *numbered == Numbered::Sequence) {
                objection = numbered::objection(&set, self.limits).filter(|_| !is_timed);
                self.notes.push(numbered::note(&set, objection));
            }
            let files: Vec<_> = set.iter().map(|&(_, file)| file).collect();
            for files in files.chunks(if objection.is_some() { 1 } else { files.len() }) {
                self.add(|all| {
                    if widths.is_some() { all.font(files[0], widths.as_deref()) } else { all.sheet(files) }
                });
            }
        }
    }

    fn map(&mut self, file: &Path) -> Result<Found, Report> {
        let (reader, name) = self.reader(file);
        let (paths, warnings) = reader.files(&name, AssetKind::Map, Missing::Nothing)?;
        Ok(Found::new(&reader.source, paths, Form::Map, warnings))
    }

    fn tileset(&mut self, file: &Path) -> Result<Found, Report> {
        let (reader, name) = self.reader(file);
        let read = reader.importer().tileset(&name)?;
        let (obstacles, mut notes, mut embedded) = (convert::obstacles(&read), Vec::new(), None);
        let form = if obstacles.is_empty() {
            let own = read.images.first().filter(|it| it.path.is_none()).and_then(|it| it.image.as_ref());
            embedded = own.map(encode_png).transpose()?;
            Form::Manifest(convert::entry(&read, &mut notes)?.into())
        } else {
            Form::Tileset { obstacles }
        };
        Ok(Found { embedded, notes, ..Found::new(&reader.source, read.files, form, read.warnings) })
    }

    fn font(&mut self, file: &Path, widths: Option<&Path>) -> Result<Found, Report> {
        let (mut options, given) = (FontOptions::default(), &self.options.fallbacks);
        options.face = self.options.face;
        let (reader, name) = self.reader(file);
        let (folder, widths) = (reader.source.clone(), widths.map(|it| path_from(&reader.source, it)));
        let read = reader.font(&name, widths.as_deref(), options)?;
        let fallbacks = given.iter().filter(|_| read.format == FormatId::OUTLINE);
        let fallbacks =
            fallbacks.map(|it| self.files.read_given(it, self.limits)).collect::<Result<_, _>>()?;
        Ok(Found::new(&folder, read.files, Form::Font { format: read.format, fallbacks }, read.warnings))
    }

    /// Reads one file, or several in one folder as a sequence.
    fn sheet(&mut self, files: &[&Path]) -> Result<Found, Report> {
        let (given, limits) = (self.options, self.limits);
        let mut names: Vec<_> = files.iter().map(|file| self.reader(file).1).collect();
        let (folder, name) = (self.reader(files[0]).0.source.clone(), names[0].clone());
        let mut options = given.sheet.clone();
        options.palette = options.palette.map(|file| path_from(&folder, file.as_ref()));
        // A tag may name frames that the image has only once it has been cut.
        let tags = if given.detect { std::mem::take(&mut options.tags) } else { Vec::new() };
        let read = if files.len() > 1 {
            options.sequence = true;
            names.sort_unstable();
            read_sheet(&Frames { folder: &folder, names }, &name, &options, limits)?
        } else {
            read_sheet(&folder, &name, &options, limits)?
        };
        let mut read = read.refuse_losses()?;
        options.tags.extend(tags);
        let is_bare = read.format == FormatId::IMAGE && options.grid.is_none() && options.regions.is_empty();
        let detected = read.pages[0]
            .image
            .as_ref()
            .filter(|_| is_bare && read.sheet.frames().len() == 1)
            .and_then(Detected::of);
        let seen = detected.as_ref().map(|it| detected::note(files[0], it, given.detect));
        if let Some(detected) = detected.filter(|_| given.detect) {
            detected.apply(&mut options);
        }
        options.retain(|option| read.applicable_options.contains(&option));

        // Nothing finds a palette that was given by its place, so it need not keep that.
        let palette = options.palette.take().and_then(|path| folder.find(&path, limits));
        let palette = read.files.iter().rposition(|it| Some(it) == palette.as_ref()).filter(|&at| at > 0);
        let palette = palette.map(|at| folder.path_of(&read.files.remove(at)));
        let platform_pack = given.platform_pack.clone().filter(|_| options.platform.is_some());
        let [palette, platform_pack] = [palette, platform_pack]
            .map(|it| it.map(|file| self.files.read_given(&file, limits)).transpose());
        let form = Form::Sprite { options: options.into(), palette: palette?, platform_pack: platform_pack? };
        let warnings = read.warnings.into_iter().filter(|it| it.code() != UNUSED_OPTION).collect();
        Ok(Found {
            applicable: read.applicable_options,
            seen,
            ..Found::new(&folder, read.files, form, warnings)
        })
    }

    fn finish(mut self) -> Result<Incoming, Report> {
        let (mut assets, mut warnings, mut applicable) = (Vec::new(), Report::new(), BTreeSet::new());
        let mut followed = Followed::new();
        for mut found in std::mem::take(&mut self.found).into_iter().flatten() {
            warnings.extend(std::mem::take(&mut found.warnings));
            self.notes.append(&mut found.notes);
            applicable.append(&mut found.applicable);
            if matches!(found.form, Form::Map | Form::Tileset { .. }) {
                self.follow_links(&found, &mut followed, &mut warnings)?;
            }
            assets.push(self.asset(found)?);
        }
        // A map that another one names has been read twice.
        let mut seen = HashSet::new();
        let warnings = warnings.into_iter().filter(|it| seen.insert(it.to_string())).collect();
        Ok(Incoming {
            assets,
            files: self.files,
            options: self.options.clone(),
            warnings,
            notes: self.notes,
            applicable,
        })
    }

    fn follow_links(
        &mut self,
        found: &Found,
        followed: &mut Followed,
        warnings: &mut Report,
    ) -> Result<(), Diagnostic> {
        let Found { folder, paths, .. } = found;
        let reader = self.reader(folder.display(&paths[0]).as_ref()).0;
        for (path, needs) in reader.follow_links(paths, followed, warnings) {
            let file = self.files.read(folder, &path, self.limits)?;
            let read = needs.iter().map(|need| self.files.read(folder, need, self.limits));
            let read = read.collect::<Result<_, _>>()?;
            self.files.link(file, read, top(folder, &needs));
        }
        Ok(())
    }

    fn asset(
        &mut self,
        Found { folder, paths, form, embedded, seen: note, .. }: Found,
    ) -> Result<Asset, Diagnostic> {
        let on_disk: Vec<_> = paths.iter().map(|path| folder.path_of(path)).collect();
        let (given, is_manifest) = (on_disk[0].clone(), matches!(form, Form::Manifest(_)));
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        for path in &paths[usize::from(is_manifest)..] {
            files
                .extend(Some(self.files.read(&folder, path, self.limits)?).filter(|&file| seen.insert(file)));
        }
        files.extend(embedded.map(|png| self.files.add(given.with_extension("png"), png.into())));
        if files.is_empty() {
            return Err(Diagnostic::new(INVALID_IMPORT, "the tileset has no image")
                .in_file(folder.display(&paths[0])));
        }
        Ok(Asset {
            word: names::suggest(&on_disk, form.is_sequence()).unwrap_or_else(|| form.noun().into()),
            unspellable: names::unspellable(&given, form.is_sequence()),
            top: top(&folder, &paths),
            given,
            seen: note,
            files,
            form,
        })
    }
}
