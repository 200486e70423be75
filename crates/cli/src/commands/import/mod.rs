//! `sprigg import`: every change is staged in memory and checked as a tree before anything is written.

mod entry;
mod gather;
mod names;
mod stage;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use sprigg::assets::Loader;
use sprigg::diagnostic::{Diagnostic, Report, escape, quote};
use sprigg::import::{SheetFormat, SheetOptions, read_sheet};
use sprigg::manifest::{Id, Imports, Name, Namespace, SpriteImport};
use sprigg::source::{Directory, Limits, Source};

use self::gather::Found;
use self::stage::Stage;
use crate::sheet_flags::SheetFlags;
use crate::{console, progress, tree};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg import art/knight.aseprite --into graphics --namespace game\n  \
                        sprigg import run_*.png --namespace game --frame-duration 80\n  \
                        sprigg import coin.png --namespace game --grid 16x16 --tag spin=0-7")]
pub(crate) struct Import {
    /// Aseprite files, Aseprite or TexturePacker JSON, pixel records, FOFRM, FRM or images
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The graphics tree, or a folder in it; any other folder gets a `graphics` folder of its own
    #[arg(long, value_name = "ROOT", default_value = "graphics")]
    into: PathBuf,
    /// The first half of each id
    #[arg(long, value_name = "NS")]
    namespace: Namespace,
    /// The second half of the id, when there is one sprite [default: from the file's name]
    #[arg(long)]
    name: Option<Name>,
    /// Make a sprite of each numbered image, instead of one sequence of them all
    #[arg(long, conflicts_with = "sequence")]
    separate: bool,
    /// Replace files and entries that differ from what is imported
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: SheetFlags,
}

impl Import {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let sheets = gather::read(&self.files, &self.flags.options(&Limits::default())?, !self.separate)?;
        let ids = self.ids(&sheets)?;

        let root = if tree::enclosing(&self.into).is_some() {
            self.into.clone()
        } else {
            self.into.join("graphics")
        };
        let graphics = Directory::new(tree::enclosing(&root).unwrap_or_else(|| root.clone()));
        let folder = graphics.relative(&root).context("the path of the tree is not Unicode")?;
        let mut stage = Stage::new(graphics, self.force);
        let list = join(&folder, Imports::FILE_NAME);
        let before = stage.imports(&list)?;
        let mut imports = before.clone().unwrap_or_default();
        if before.is_none() {
            imports.namespace = Some(self.namespace.clone());
        }

        let home = join(&folder, self.namespace.as_str());
        let mut placed = Vec::new();
        for (id, sheet) in ids.iter().zip(&sheets) {
            let (mut paths, mut options) = (place(&mut stage, sheet, &home, id)?, sheet.options.clone());
            options.palette = sheet
                .palette
                .as_ref()
                .map(|file| place_colors(&mut stage, file, &home, id, "pal"))
                .transpose()?;
            paths.extend(options.palette.clone());
            let path = paths[0].parse().with_context(|| format!("cannot list {}", quote(&paths[0])))?;
            let pack = self.flags.platform_pack.as_ref().filter(|_| sheet.format == SheetFormat::PixelRecord);
            let pack =
                pack.map(|file| place_colors(&mut stage, file, &home, id, "platform.json")).transpose()?;
            if self.flags.platform_pack.is_some() && pack.is_none() {
                options.platform = None;
            }
            self.list(&mut imports, id, entry::new(path, &options, pack.as_deref())?)?;
            placed.push((options, paths));
        }
        if before.as_ref() != Some(&imports) {
            stage.replace(&list, imports.to_json()?.into_bytes())?;
        }
        for (options, paths) in &placed {
            check_finds_its_files(&stage, options, paths)?;
        }
        check_tree(&stage)?;
        stage.commit()?;

        for sheet in &sheets {
            console::problems(&sheet.warnings);
        }
        if root != self.into {
            let root = quote(&root.to_string_lossy());
            console::note(&format!(
                "a tree's paths start from a `graphics` folder, so the files are in {root}"
            ));
        }
        console::results(|out| ids.iter().try_for_each(|id| writeln!(out, "{}", escape(id.as_str()))))
    }

    fn ids(&self, sheets: &[Found]) -> anyhow::Result<Vec<Id>> {
        let names = match (&self.name, sheets.len()) {
            (None, _) => names::derive(sheets)?,
            (Some(name), 1) => vec![name.clone()],
            (Some(_), count) => bail!("`--name` is for one sprite, but these files make {count}"),
        };
        Ok(names.iter().map(|name| Id::new(&self.namespace, name)).collect())
    }

    fn list(&self, imports: &mut Imports, id: &Id, mut new: SpriteImport) -> anyhow::Result<()> {
        if let Some(old) = imports.sprites.get(id) {
            // Importing a file again with no options brings its pixels, and leaves what was written about it.
            let mut bare = SpriteImport::new(old.path.clone());
            bare.sequence = old.sequence && new.sequence;
            if new == bare {
                return Ok(());
            }
            new.description.clone_from(&old.description);
            new.shader.clone_from(&old.shader);
            let how = if new.path == old.path {
                "with other options".into()
            } else {
                format!("from {}", quote(old.path.as_str()))
            };
            ensure!(
                self.force || new == *old,
                "`{id}` is already imported {how}; choose another `--name`, or replace it with `--force`"
            );
        }
        imports.sprites.insert(id.clone(), new);
        Ok(())
    }
}

fn join(folder: &str, path: &str) -> String {
    if folder.is_empty() { path.into() } else { format!("{folder}/{path}") }
}

/// Stages copies of a sheet's files unless it is in the tree, and gives the tree's path for each.
///
/// Several files get a folder of their own, laid out as they were beneath the deepest folder that holds
/// them all. So they still find one another, and no name in them can lead out of it.
fn place(stage: &mut Stage, sheet: &Found, home: &str, id: &Id) -> anyhow::Result<Vec<String>> {
    let inside: Option<Vec<_>> = sheet.files.iter().map(|file| stage.tree().relative(file)).collect();
    if let Some(paths) = inside {
        return Ok(paths);
    }
    let holds_all = |folder: &&Path| sheet.files.iter().all(|file| file.starts_with(folder));
    let base =
        sheet.files[0].ancestors().skip(1).find(holds_all).context("its files are on several drives")?;
    let is_alone = sheet.files.len() == 1 && !sheet.options.sequence;
    let copy = |file: &PathBuf| {
        let name = Directory::new(base).relative(file).context("a file's name is not Unicode")?;
        let path = if is_alone {
            // Named as its id is, so that namesakes from different folders do not collide.
            let extension = file.extension().map(|end| format!(".{}", end.to_string_lossy()));
            format!("{home}/{}{}", id.name(), extension.unwrap_or_default())
        } else {
            format!("{home}/{}/{name}", id.name())
        };
        stage.copy(file, &path)?;
        Ok(path)
    };
    sheet.files.iter().map(copy).collect()
}

/// Stages a copy of a palette or a platform pack unless it is in the tree, and gives the tree's path for it.
fn place_colors(
    stage: &mut Stage,
    file: &Path,
    home: &str,
    id: &Id,
    extension: &str,
) -> anyhow::Result<String> {
    if let Some(path) = stage.tree().relative(Directory::new(file).path_of("")) {
        return Ok(path);
    }
    let path = format!("{home}/{}.{extension}", id.name());
    stage.copy(file, &path).map(|()| path)
}

/// Refuses a sheet that would read other files in the tree than those it was imported with.
fn check_finds_its_files(stage: &Stage, options: &SheetOptions, paths: &[String]) -> anyhow::Result<()> {
    let read = read_sheet(stage, &paths[0], options, &Limits::default())?;
    if let Some(stray) = read.files.iter().find(|file| !paths.contains(file)) {
        let [main, stray] = [&paths[0], stray].map(|path| quote(&stage.display(path)));
        bail!("{main} would also read {stray}, which is not being imported; give that too, or move it away");
    }
    Ok(())
}

/// Refuses changes that would bring the tree an error. Those that it has already are no obstacle.
fn check_tree(stage: &Stage) -> Result<(), Report> {
    let after = progress::shown(Loader::new(stage.clone()), Loader::validate);
    if !after.has_errors() {
        return Ok(());
    }
    let key = |it: &Diagnostic| (it.file().map(String::from), it.message().to_owned());
    let before: BTreeSet<_> =
        progress::shown(Loader::new(stage.tree().clone()), Loader::validate).iter().map(key).collect();
    let new: Report = after.into_iter().filter(|it| it.is_error() && !before.contains(&key(it))).collect();
    if !new.is_empty() {
        return Err(new);
    }
    console::warning("the tree had errors before this import; `sprigg validate` shows them");
    Ok(())
}
