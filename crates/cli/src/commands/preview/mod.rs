//! `figure` draws one frame on a `canvas`. `contact` lays many out with a `label` each, and `film`
//! puts them in time for `gif` and `apng`.

mod apng;
mod canvas;
mod contact;
mod figure;
mod film;
mod gif;
mod label;

use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use sprigg::diagnostic::{did_you_mean, escape, quote};
use sprigg::import::encode_png;
use sprigg::pixels::Color;
use sprigg::sheet::{Clip, DirectionIndex};

use self::figure::Figures;
use self::film::Film;
use crate::art::{Art, ArtChoice};
use crate::backend::BackendChoice;
use crate::console::{self, count, some_of};
use crate::overwrite::Overwrite;
use crate::{files, mark, progress};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg preview knight.aseprite --slices --scale 3 --out knight.png\n  \
                        sprigg preview graphics --asset island:gardener --clip walk --facing east --out walk.gif")]
pub(crate) struct Preview {
    /// A contact sheet (.png) or an animation (.gif, .apng)
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Output::new))]
    out: Output,
    /// Show only this clip [default: every clip on a contact sheet, every frame in an animation]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// Show only this facing, such as east
    #[arg(long, value_name = "FACING")]
    facing: Option<String>,
    /// Show only this direction, counted from 0 [default: all on a contact sheet, 0 in an animation]
    #[arg(long, value_name = "N")]
    direction: Option<u16>,
    /// Enlarge the frames so many times, up to 256, keeping their pixels square
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=256))]
    scale: u32,
    /// Outline the slices, such as hit boxes, and mark the pivots
    #[arg(long)]
    slices: bool,
    /// An opaque colour behind everything, as RRGGBB [default: clear]
    #[arg(long, value_name = "COLOR", value_parser = crate::color::parse_opaque)]
    background: Option<Color>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    backend: BackendChoice,
    #[command(flatten)]
    art: ArtChoice,
}

#[derive(Clone)]
struct Output {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy)]
enum Format {
    ContactSheet,
    Gif,
    Apng,
}

impl Output {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Format::ContactSheet,
            Some("gif") => Format::Gif,
            Some("apng") => Format::Apng,
            _ => {
                return Err("end the name in .png for a contact sheet, or in .gif or .apng for an animation");
            }
        };
        Ok(Self { path, format })
    }
}

impl Preview {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        self.backend.check()?;
        let art = self.art.load()?;
        art.protect_inputs(&self.out.path)?;
        self.overwrite.check(&self.out.path)?;
        let clips = self.chosen_clips(&art)?;
        let directions = self.chosen_directions(&art)?;
        let figures = Figures::new(&art, self.scale, self.slices, self.background.unwrap_or(Color::CLEAR));
        let film = || Film::new(&figures, clips.as_deref().and_then(one_to_play), one_to_face(&directions));
        let (bytes, what) = match self.out.format {
            Format::ContactSheet => {
                let picture =
                    progress::during("drawing", || contact::draw(&figures, clips.as_deref(), &directions))?;
                let bytes = progress::during("writing the picture", || encode_png(&picture))?;
                (bytes, format!("a contact sheet of {}", picture.size()))
            }
            Format::Gif => film().and_then(|film| Ok((gif::encode(&film)?, film.to_string())))?,
            Format::Apng => film().and_then(|film| Ok((apng::encode(&film)?, film.to_string())))?,
        };
        files::write_bytes(&self.out.path, &mark::add(bytes))?;
        console::results(|out| writeln!(out, "wrote {what} to {}", escape(&self.out.path.to_string_lossy())))
    }

    fn chosen_directions(&self, art: &Art) -> anyhow::Result<Vec<DirectionIndex>> {
        let all = art.sheet.direction_count();
        let Some(chosen) = self.direction else { return Ok((0..all).map(DirectionIndex).collect()) };
        let has = count(all.into(), "direction");
        ensure!(
            chosen < all,
            "{} has no direction {chosen} (it has {has}, counted from 0)",
            quote(&art.name)
        );
        Ok(vec![DirectionIndex(chosen)])
    }

    /// The clips that `--clip` and `--facing` leave, or `None` if neither is given.
    fn chosen_clips<'a>(&self, art: &'a Art) -> anyhow::Result<Option<Vec<&'a Clip>>> {
        let mut clips: Vec<_> = art.sheet.clips().iter().collect();
        let mut owner = quote(&art.name);
        if let Some(name) = &self.clip {
            narrow(&mut clips, &owner, "clip", name, |clip| Some(clip.name()))?;
            owner = format!("clip {}", quote(name));
        }
        if let Some(facing) = &self.facing {
            narrow(&mut clips, &owner, "facing", facing, Clip::facing)?;
        }
        let is_one_name = clips.windows(2).all(|pair| pair[0].name() == pair[1].name());
        ensure!(
            is_one_name || self.facing.is_none() || matches!(self.out.format, Format::ContactSheet),
            "{} have that facing; choose one with `--clip`: {}",
            count(clips.len(), "clip"),
            some_of(clips.iter().map(|clip| quote(clip.name()))),
        );
        Ok((self.clip.is_some() || self.facing.is_some()).then_some(clips))
    }
}

fn narrow(
    clips: &mut Vec<&Clip>,
    owner: &str,
    noun: &str,
    wanted: &str,
    key: fn(&Clip) -> Option<&str>,
) -> anyhow::Result<()> {
    let mut known: Vec<_> = clips.iter().filter_map(|clip| key(clip)).collect();
    if known.contains(&wanted) {
        clips.retain(|clip| key(clip) == Some(wanted));
        return Ok(());
    }
    known.sort_unstable();
    known.dedup();
    let meant =
        did_you_mean(wanted, known.iter().copied()).map(|it| format!("; did you mean {}?", quote(it)));
    let listed = if known.is_empty() { "none".into() } else { some_of(known.iter().map(|it| quote(it))) };
    Err(anyhow!(
        "{owner} has no {noun} {}{} (its {noun}s: {listed})",
        quote(wanted),
        meant.unwrap_or_default()
    ))
}

fn one_to_face(directions: &[DirectionIndex]) -> DirectionIndex {
    if let [_, .., last] = directions {
        console::note(&format!("playing direction 0; `--direction` chooses from 0 to {}", last.0));
    }
    directions[0]
}

/// Of clips that share a name, the faceless one or else the first.
fn one_to_play<'a>(clips: &[&'a Clip]) -> Option<&'a Clip> {
    let clip = *clips.iter().min_by_key(|clip| clip.facing().is_some())?;
    if let (Some(facing), 2..) = (clip.facing(), clips.len()) {
        let all = some_of(clips.iter().filter_map(|clip| clip.facing()).map(quote));
        console::note(&format!("playing {}; `--facing` chooses between {all}", quote(facing)));
    }
    Some(clip)
}
