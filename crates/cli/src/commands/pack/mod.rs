//! `sprigg pack`: `gather` reads files, `output` names those of the atlas, and `drafts` writes them.

mod drafts;
mod gather;
mod output;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use sprigg::atlas::{self, Atlas, AtlasOptions, Oversize};
use sprigg::diagnostic::quote;
use sprigg::export::Sprites;
use sprigg::grid::PixelSize;
use sprigg::import::{SheetOption, encode_png};
use sprigg::sheet::UserData;
use sprigg::source::Limits;

use self::drafts::Drafts;
use self::output::Output;
use crate::console::{self, count};
use crate::overwrite::Overwrite;
use crate::progress::{self, Line};
use crate::sheet_flags::{self, SheetFlags};
use crate::{limits, mark};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg pack art --out web/sprites.json\n  \
                        sprigg pack knight.aseprite icons --allow-turn --power-of-two --out game.json")]
pub(crate) struct Pack {
    /// Images, sheet files, and folders of them
    #[arg(required = true, value_name = "FILE_OR_DIR")]
    inputs: Vec<PathBuf>,
    /// The atlas. Its PNG, and any further pages, are written beside it
    #[arg(long, value_name = "JSON", value_parser = json_path)]
    out: PathBuf,
    /// The largest page, such as 1024 or 2048x1024
    #[arg(long, value_name = "WxH", default_value = "2048", value_parser = sheet_flags::page_size)]
    page_size: PixelSize,
    /// Keep each picture's clear borders
    #[arg(long)]
    no_trim: bool,
    /// Let pictures be stored a quarter turn clockwise
    #[arg(long)]
    allow_turn: bool,
    /// Repeat each picture's edge this far outwards, so that filtering never reaches a neighbour
    #[arg(long, value_name = "PX", default_value_t = 1)]
    extrude: u32,
    /// Make each side of a page a power of two
    #[arg(long)]
    power_of_two: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    flags: SheetFlags,
}

impl Pack {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let (drafts, summary) = self.draft()?;
        drafts.commit()?;
        console::results(|out| out.write_all(&summary))
    }

    /// Does all but put the files in their places.
    fn draft(&self) -> anyhow::Result<(Drafts, Vec<u8>)> {
        let limits = limits::chosen();
        let output = Output::new(&self.out, &limits)?;
        let sheets = gather::read(&self.inputs, &output, &self.flags.options(&limits)?, &limits)?;
        ensure!(!sheets.is_empty(), "there are no images or sheet files to pack");
        let is_label = |option| matches!(option, SheetOption::State | SheetOption::Action);
        self.flags.check("an atlas, which keeps no labels", |option| !is_label(option))?;
        let applies = |option| sheets.iter().any(|sheet| sheet.applicable_options.contains(&option));
        self.flags.check("any of these files", applies)?;
        let inputs = sheets.iter().flat_map(|sheet| sheet.files.iter().cloned()).collect();
        for found in sheets.iter().filter(|found| *found.input.sheet.data() != UserData::default()) {
            let file = quote(&found.input.label);
            console::warning(&format!("an atlas has no place for the user data of {file} as a whole"));
        }
        let sprites = Sprites::new(sheets.into_iter().map(|found| found.input).collect(), &limits)?;
        let atlas = self.arrange(&sprites, &limits)?;

        let total = atlas.pages().len();
        let mut drafts = output.begin(total, &inputs, &self.overwrite)?;
        for page in progress::counted("writing pages", atlas.pages().iter()) {
            drafts.add_image(&mark::add(encode_png(page.image())?))?;
        }
        drafts.add_exports(|names| sprites.json(&atlas, names))?;
        Ok((drafts, summarize(&sprites, &atlas, &output)?))
    }

    fn arrange(&self, sprites: &Sprites, limits: &Limits) -> anyhow::Result<Atlas> {
        let line = Line::new();
        let items = sprites.items().map(|item| item.trim(!self.no_trim).allow_turn(self.allow_turn));
        let options = AtlasOptions::new()
            .page_size(self.page_size)
            .border(self.extrude)
            .power_of_two(self.power_of_two)
            .max_pixels(limits.total_pixels)
            .oversize(Oversize::Refuse);
        let report = |progress: atlas::Progress| line.show("packing pictures", progress.done, progress.total);
        atlas::pack_with_progress(&items.collect::<Vec<_>>(), &options, report).map_err(|cause| {
            let advice = if cause.is_too_large() { "; raise `--page-size`" } else { "" };
            match cause.item().and_then(|item| sprites.name_of(item)) {
                Some(frame) => anyhow!("cannot pack {}: {cause}{advice}", quote(frame)),
                None => cause.into(),
            }
        })
    }
}

fn summarize(sprites: &Sprites, atlas: &Atlas, output: &Output) -> io::Result<Vec<u8>> {
    let percent = |share: f64| format!("{:.0}% full", share * 100.0);
    let rows = atlas.pages().iter().enumerate().map(|(number, page)| {
        let (size, pictures) = (page.image().size().to_string(), count(page.picture_count(), "picture"));
        [output.names.image(number), size, pictures, percent(page.occupancy())]
    });
    let mut out = Vec::new();
    let (name, frames) = (output.shown(), count(sprites.frame_count(), "frame"));
    let animations = count(sprites.animation_count(), "animation");
    let (pages, occupancy) = (count(atlas.pages().len(), "page"), percent(atlas.occupancy()));
    writeln!(out, "{name}: {frames} and {animations} on {pages}, {occupancy}")?;
    console::table(&mut out, rows).map(|()| out)
}

fn json_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_json = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
    is_json.then_some(path).ok_or("name a file that ends in .json; its PNG is named after it")
}
