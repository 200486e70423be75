//! `sprigg import`: every change is staged in memory and checked as a tree before anything is written.

mod convert;
mod entry;
mod font;
mod gather;
mod list;
mod names;
mod place;
mod share;
mod stage;
mod tiled;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, bail};
use sprigg::assets::Loader;
use sprigg::diagnostic::{Diagnostic, Report, escape, quote};
use sprigg::import::{SheetFormat, SheetOptions, read_sheet, read_tiled_map, read_tiled_tileset};
use sprigg::manifest::{FontImport, Id, Imports, Name, Namespace, SpriteImport};
use sprigg::source::Directory;

use self::font::FontEntryFlags;
use self::gather::{Content, Found, Sheet};
use self::share::Earlier;
use self::stage::Stage;
use crate::sheet_flags::SheetFlags;
use crate::{console, limits, progress, tiled_file, tree};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg import art/knight.aseprite --into graphics --namespace game\n  \
                        sprigg import run_*.png --namespace game --frame-duration 80\n  \
                        sprigg import coin.png --namespace game --grid 16x16 --tag spin=0-7\n  \
                        sprigg import levels/*.tmx levels/terrain.tsx --namespace game\n  \
                        sprigg import Lato.ttf score.fnt --namespace ui --fallback NotoSansJP.otf")]
pub(crate) struct Import {
    /// Aseprite files, Aseprite or TexturePacker JSON, pixel records, FOFRM, FRM, images, fonts, or Tiled maps and tilesets
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The graphics tree, or a folder in it; any other folder gets a `graphics` folder of its own
    /// [default: the `graphics` folder that is here, or that holds this one]
    #[arg(long, value_name = "ROOT")]
    into: Option<PathBuf>,
    /// The first half of each id
    #[arg(long, value_name = "NS")]
    namespace: Namespace,
    /// The second half of the id, when there is one asset [default: from the file's name]
    #[arg(long)]
    name: Option<Name>,
    /// Make a sprite of each numbered image, instead of one sequence of them all
    #[arg(long, conflicts_with = "sequence")]
    separate: bool,
    /// Replace files and entries that differ from what is imported, losing any edits to them
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: SheetFlags,
    #[command(flatten)]
    font_flags: FontEntryFlags,
}

/// How an asset will be read once it is in the tree.
enum Reading {
    Sheet(Box<SheetOptions>),
    Font(FontImport),
    Map,
    Tileset,
}

impl Reading {
    fn files(&self, stage: &Stage, path: &str) -> anyhow::Result<Vec<String>> {
        let (tiled, limits) = (tiled_file::options(false), limits::chosen());
        Ok(match self {
            Self::Sheet(options) => read_sheet(stage, path, options, &limits)?.files,
            Self::Font(entry) => font::files_read(stage, entry)?,
            Self::Map => read_tiled_map(stage, path, &tiled, &limits)?.files,
            Self::Tileset => read_tiled_tileset(stage, path, &tiled, &limits)?.files,
        })
    }
}

impl Import {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let options = self.flags.options(&limits::chosen())?;
        let read = || gather::read(&self.files, &options, &self.font_flags.file, !self.separate);
        let all = progress::during("reading files", read)?;
        let ids = self.ids(&all)?;

        let into = self.into.clone().unwrap_or_else(tree::nearest);
        let root = if tree::enclosing(&into).is_some() { into.clone() } else { into.join("graphics") };
        let graphics = Directory::new(tree::enclosing(&root).unwrap_or_else(|| root.clone()));
        let folder = graphics.relative(&root).context("the path of the tree is not Unicode")?;
        let mut stage = Stage::new(graphics, self.force);
        let mut notes = self.stage(&mut stage, &folder, &ids, &all)?;
        check_tree(&stage)?;
        stage.commit()?;

        for found in &all {
            console::problems(&found.warnings);
        }
        if self.name.is_none() {
            notes.extend(ids.iter().zip(&all).filter_map(|(id, found)| names::note_lost_letters(id, found)));
        }
        if self.into.is_none() && root.starts_with("..") {
            notes.push(format!("the files are in the tree at {}", quote(&root.to_string_lossy())));
        }
        if root != into {
            let root = quote(&root.to_string_lossy());
            notes.push(format!("a tree's paths start from a `graphics` folder, so the files are in {root}"));
        }
        for note in &notes {
            console::note(note);
        }
        console::results(|out| ids.iter().try_for_each(|id| writeln!(out, "{}", escape(id.as_str()))))
    }

    /// Stages the assets and their lists in a `folder` of the tree. Gives what the user should be told.
    fn stage(
        &self,
        stage: &mut Stage,
        folder: &str,
        ids: &[Id],
        all: &[Found],
    ) -> anyhow::Result<Vec<String>> {
        let list = join(folder, Imports::FILE_NAME);
        let before = stage.imports(&list)?.unwrap_or_else(|| {
            let mut first = Imports::default();
            first.namespace = Some(self.namespace.clone());
            first
        });
        let (mut imports, home) = (before.clone(), join(folder, self.namespace.as_str()));
        let (mut placed, mut notes) = (Vec::new(), Vec::new());
        let earlier = Earlier { stage, imports: &before, home: &home };
        let folders = self.shared_folders(&earlier, ids, all, &mut notes)?;
        for ((id, found), shared) in ids.iter().zip(all).zip(folders) {
            self.make_way(&mut imports, id, found)?;
            if let Some(read) = found.convertible() {
                self.convert(stage, found, read, (&home, id), &mut notes)?;
                continue;
            }
            let mut paths = place::asset(stage, found, &home, id, shared)?;
            let reading = match &found.content {
                Content::Sheet(sheet) => {
                    let (entry, options) = self.sprite(stage, sheet, &paths[0], &home, id)?;
                    paths.extend(options.palette.clone());
                    self.list_sprite(&mut imports, id, entry)?;
                    Reading::Sheet(options.into())
                }
                Content::Font(format) => {
                    let entry = self.font_flags.entry(stage, *format, &paths, &home)?;
                    self.list_font(&mut imports, id, entry.clone())?;
                    Reading::Font(entry)
                }
                Content::Map => {
                    self.list_map(&mut imports, id, place::listed(&paths[0])?)?;
                    Reading::Map
                }
                Content::Tileset(read) => {
                    self.list_tileset(&mut imports, id, place::listed(&paths[0])?)?;
                    notes.push(tiled::why_listed(id, read));
                    Reading::Tileset
                }
            };
            placed.push((reading, paths));
        }
        if before != imports {
            stage.replace(&list, imports.to_json()?.into_bytes())?;
        }
        self.update_index(stage, folder, ids.iter().zip(all), &mut notes)?;
        for (reading, paths) in &placed {
            place::check_no_strays(stage, &reading.files(stage, &paths[0])?, paths)?;
        }
        Ok(notes)
    }

    fn ids(&self, all: &[Found]) -> anyhow::Result<Vec<Id>> {
        let names = match (&self.name, all.len()) {
            (None, _) => names::derive(all)?,
            (Some(name), 1) => vec![name.clone()],
            (Some(_), count) => bail!("`--name` is for one asset, but these files make {count}"),
        };
        Ok(names.iter().map(|name| Id::new(&self.namespace, name)).collect())
    }

    /// A sheet's entry, and its options with the tree's paths. Its palette or platform pack is staged.
    fn sprite(
        &self,
        stage: &mut Stage,
        sheet: &Sheet,
        path: &str,
        home: &str,
        id: &Id,
    ) -> anyhow::Result<(SpriteImport, SheetOptions)> {
        let mut place =
            |file: &PathBuf, end| place::companion(stage, file, format!("{home}/{}.{end}", id.name()));
        let mut options = sheet.options.clone();
        options.palette = sheet.palette.as_ref().map(|file| place(file, "pal")).transpose()?;
        let pack = self.flags.platform_pack.as_ref().filter(|_| sheet.format == SheetFormat::PixelRecord);
        let pack = pack.map(|file| place(file, "platform.json")).transpose()?;
        if self.flags.platform_pack.is_some() && pack.is_none() {
            options.platform = None;
        }
        Ok((entry::new(place::listed(path)?, &options, pack.as_deref())?, options))
    }
}

fn join(folder: &str, path: &str) -> String {
    if folder.is_empty() { path.into() } else { format!("{folder}/{path}") }
}

/// Refuses changes that would bring the tree an error. Those that it has already are no obstacle.
fn check_tree(stage: &Stage) -> Result<(), Report> {
    let after = progress::shown(limits::loader(stage.clone()), Loader::validate);
    if !after.has_errors() {
        return Ok(());
    }
    let key = |it: &Diagnostic| (it.file().map(String::from), it.message().to_owned());
    let before: BTreeSet<_> =
        progress::shown(limits::loader(stage.tree().clone()), Loader::validate).iter().map(key).collect();
    let new: Report = after.into_iter().filter(|it| it.is_error() && !before.contains(&key(it))).collect();
    if !new.is_empty() {
        return Err(new);
    }
    console::warning("the tree had errors before this import; `sprigg validate` shows them");
    Ok(())
}
