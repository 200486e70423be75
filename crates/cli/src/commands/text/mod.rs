mod font;
mod report;
mod style;

use std::ffi::OsString;
use std::path::PathBuf;

use sprigg::grid::WorldPoint;
use sprigg::pixels::{Color, Image};
use sprigg::render::{Camera, Catalog, Label, Pass};
use sprigg::text::{PreparedText, TextLayout};

use self::font::FontFlags;
use self::report::Report;
use self::style::StyleFlags;
use crate::backend::BackendChoice;
use crate::overwrite::Overwrite;
use crate::{color, console, files, json, picture};

/// The largest that a page of glyphs may be.
const PAGE_SIDE: u32 = 4096;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg text \"Game over\" --size 48 --outline 2 --out over.png\n  \
                        sprigg text AVA --font fonts/title.fnt --json")]
pub(crate) struct Text {
    /// What to lay out. Put `--` before a text that starts with a hyphen
    string: OsString,
    /// Print every glyph and line as JSON
    #[arg(long)]
    json: bool,
    /// Draw the text, at 1:1
    #[arg(long, value_name = "PNG", value_parser = files::png_path())]
    out: Option<PathBuf>,
    /// The picture's background, as RRGGBB or RRGGBBAA [default: clear]
    #[arg(long, value_name = "COLOR", value_parser = color::parse, requires = "out")]
    background: Option<Color>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    backend: BackendChoice,
    #[command(flatten)]
    font: FontFlags,
    #[command(flatten)]
    style: StyleFlags,
}

impl Text {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let text = self.string.as_encoded_bytes();
        let (font, inputs) = self.font.load(self.out.is_some())?;
        self.style.check(&font)?;
        let layout = font.layout(text, &self.style.style())?;
        let report = Report::new(&layout);
        report::warn_of_missing(&font, &layout, text);
        if let Some(out) = &self.out {
            files::check_not_among(out, inputs)?;
            self.overwrite.check(out)?;
            files::write_png(out, &self.draw(layout)?)?;
        }
        match (self.json, &self.out) {
            (true, _) => json::print(&report),
            (false, None) => console::results(|out| report.write(out, text)),
            (false, Some(_)) => Ok(()),
        }
    }

    /// The picture holds the layout's box, and any ink that reaches outside it.
    fn draw(&self, layout: TextLayout) -> anyhow::Result<Image> {
        let mut backend = self.backend.headless()?;
        let text = PreparedText::with_page_limit(layout, PAGE_SIDE.min(backend.max_texture_side()))?;
        let frame = text.layout().bounds();
        let ink = text.ink_bounds().unwrap_or(frame);
        let (left, top) = (frame.min.x.min(ink.min.x).floor(), frame.max.y.max(ink.max.y).ceil());
        let (right, bottom) = (frame.max.x.max(ink.max.x).ceil(), frame.min.y.min(ink.min.y).floor());
        let [width, height] = [right - left, top - bottom].map(|side| (side as u64).max(1));
        let size = picture::checked_size(width, height, "lower `--size` or `--width`")?;

        let label = Label::upload(&mut *backend, &text)?;
        Ok(picture::draw(&mut *backend, &Catalog::new(), size, |list, piece| {
            let origin = WorldPoint::new(-left - piece.x as f32, piece.bottom() as f32 - top);
            let pass = Pass::new(&Camera::new(piece.size())).clear(self.background.unwrap_or(Color::CLEAR));
            list.pass(pass).label(&label, origin)
        })?)
    }
}
