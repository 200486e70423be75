//! Puts an atlas's files in their places so that, whenever the command is stopped, the atlas is the old or the new.
//!
//! Only one file can be replaced at a time. So the new atlas is first written whole under hidden names, as a
//! *stand-in*, and the first JSON is made to lead there while the other files change.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Context;

use sprigg::export::PageNames;

use super::output::resolved;
use crate::files::cannot_write;

pub(super) struct Drafts {
    first: PathBuf,
    names: PageNames,
    stand_in: PageNames,
    /// Pages of an earlier, larger atlas.
    stale: Vec<PathBuf>,
    /// Each image's draft, and what it is to become.
    images: Vec<Step>,
    steps: VecDeque<Step>,
    /// What to remove if the work fails.
    scrap: Vec<PathBuf>,
    /// Keeps other runs out of the folder, on systems that can lock one.
    _lock: Option<File>,
}

enum Step {
    Rename { draft: PathBuf, file: PathBuf },
    Remove(PathBuf),
}

impl Drafts {
    pub(super) fn new(first: &Path, names: PageNames, stale: Vec<PathBuf>) -> Self {
        let lock = File::open(first.with_file_name(".")).ok().filter(|folder| folder.lock().is_ok());
        // The atlas may be leading to the stand-in of a run that was killed.
        let moment = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let stand_in = PageNames { stem: format!("{}{moment}", hidden_start(&names)), ..names.clone() };
        let (images, steps, scrap) = Default::default();
        Self { first: first.into(), names, stand_in, stale, images, steps, scrap, _lock: lock }
    }

    pub(super) fn add_image(&mut self, image: &[u8]) -> anyhow::Result<()> {
        let page = self.images.len();
        self.write(self.place(&self.stand_in.image(page)), image)?;
        let step = self.draft(&self.names.image(page), image)?;
        self.images.push(step);
        Ok(())
    }

    /// Call this once every image is there. `exports` gives each page's JSON.
    pub(super) fn add_exports(
        &mut self,
        exports: impl Fn(&PageNames) -> serde_json::Result<Vec<Vec<u8>>>,
    ) -> anyhow::Result<()> {
        let (mut steps, hidden) = (VecDeque::new(), exports(&self.stand_in)?);
        for (page, json) in hidden.iter().enumerate().skip(1) {
            self.write(self.place(&self.stand_in.json(page)), json)?;
        }
        steps.push_back(self.draft(&self.names.json(0), &hidden[0])?);
        // An old page's JSON must not meet a new page's image.
        let later = (1..hidden.len()).map(|page| resolved(&self.place(&self.names.json(page))));
        steps.extend(self.stale.iter().rev().cloned().chain(later).map(Step::Remove));
        steps.extend(self.images.drain(..));
        for (page, json) in exports(&self.names)?.iter().enumerate().rev() {
            steps.push_back(self.draft(&self.names.json(page), json)?);
        }
        self.steps = steps;
        Ok(())
    }

    pub(super) fn commit(mut self) -> anyhow::Result<()> {
        while self.step()? {}
        let start = hidden_start(&self.names);
        let entries = fs::read_dir(self.place(".")).into_iter().flatten().flatten();
        let stand_ins = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&start));
        self.scrap.extend(stand_ins.map(|entry| entry.path()));
        Ok(())
    }

    /// Takes the next step, if there is one.
    fn step(&mut self) -> anyhow::Result<bool> {
        match self.steps.pop_front() {
            Some(Step::Rename { draft, file }) => {
                fs::rename(draft, &file).with_context(|| cannot_write(&file))?;
            }
            Some(Step::Remove(file)) => match fs::remove_file(&file) {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                    return Err(cause).context(cannot_write(&file));
                }
                _ => {}
            },
            None => return Ok(false),
        }
        // The atlas now needs the stand-in.
        self.scrap.clear();
        Ok(true)
    }

    fn place(&self, name: &str) -> PathBuf {
        self.first.with_file_name(name)
    }

    /// A link is kept, so the draft lies beside the file that it leads to.
    fn draft(&mut self, name: &str, bytes: &[u8]) -> anyhow::Result<Step> {
        let file = resolved(&self.place(name));
        let draft = file.with_file_name(format!("{}.{}.part", self.stand_in.stem, self.scrap.len()));
        self.write(draft.clone(), bytes).map(|()| Step::Rename { draft, file })
    }

    fn write(&mut self, path: PathBuf, bytes: &[u8]) -> anyhow::Result<()> {
        let written = File::create_new(&path).and_then(|mut file| {
            self.scrap.push(path);
            file.write_all(bytes).and_then(|()| file.sync_all())
        });
        written.with_context(|| cannot_write(&self.first))
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        for file in &self.scrap {
            let _ = fs::remove_file(file);
        }
    }
}

/// How the names of an atlas's drafts and stand-ins start.
fn hidden_start(names: &PageNames) -> String {
    format!(".{}.sprigg-draft.", names.stem)
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use sprigg::grid::PixelSize;
    use sprigg::import::{SheetOptions, encode_png, read_sheet};
    use sprigg::pixels::{Color, Image};
    use sprigg::sheet::FrameIndex;
    use sprigg::source::{Directory, Limits};

    use super::*;
    use crate::Arguments;
    use crate::commands::Command;

    /// Drafts an atlas in `folder/out` of one page for each shade.
    fn draft(folder: &Path, shades: &[u8]) -> Drafts {
        let mut line = vec!["sprigg".into(), "pack".into(), "--page-size=8".into(), "--out".into()];
        line.push(folder.join("out/a.json"));
        for shade in shades {
            line.push(folder.join(format!("{shade}.png")));
            let image = Image::filled(PixelSize::new(6, 6), Color::rgb(*shade, 0, 0));
            fs::write(line.last().unwrap(), encode_png(&image).unwrap()).unwrap();
        }
        let Command::Pack(pack) = Arguments::parse_from(line).command else { panic!() };
        pack.draft().unwrap().0
    }

    /// The shades that a page's JSON leads to, each of which must be what its frame is called.
    fn shades(folder: &Path, json: &str) -> Option<Vec<u8>> {
        let source = Directory::new(folder.join("out"));
        let read = read_sheet(&source, json, &SheetOptions::default(), &Limits::default()).ok()?;
        let shades = (0..).zip(read.sheet.frames()).map(|(at, frame)| {
            let shade = read.frame_image(FrameIndex(at)).unwrap().pixels().next().unwrap().r;
            assert_eq!(frame.name, Some(format!("{shade}.png")));
            shade
        });
        let mut shades: Vec<_> = shades.collect();
        shades.sort_unstable();
        Some(shades)
    }

    #[test]
    fn wherever_a_run_is_killed_the_atlas_is_the_old_or_the_new_and_the_next_run_tidies() {
        for (old, new) in [(&[1][..], &[2][..]), (&[1, 2, 3], &[4, 5]), (&[1, 2], &[3, 4, 5])] {
            for steps in 0..=3 * new.len() + 2 {
                let folder = tempfile::tempdir().unwrap();
                let folder = folder.path();
                draft(folder, old).commit().unwrap();
                let mut killed = draft(folder, new);
                (0..steps).for_each(|_| _ = killed.step().unwrap());
                killed.scrap.clear();
                drop(killed);
                assert_eq!(shades(folder, "a.json").unwrap(), if steps == 0 { old } else { new });
                shades(folder, "a-1.json");

                draft(folder, &[7, 8, 9]).commit().unwrap();
                assert_eq!(shades(folder, "a.json").unwrap(), [7, 8, 9], "after {steps}");
                assert_eq!(fs::read_dir(folder.join("out")).unwrap().count(), 6);
            }
        }
    }
}
