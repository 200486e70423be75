//! The JSON of Aseprite, TexturePacker and the many packers that copy them.
//!
//! These are dialects of one format, and tools mix them, so every field is read from every file.

mod animations;
mod annotations;
mod area;
mod entry;
mod extras;
mod frames;
mod numbering;
mod page;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use sprigg_diagnostic::{Diagnostic, Text, quote};
use sprigg_sheet::{
    CanvasRect, Frame, FrameIndex, PageIndex, Picture, PictureIndex, Sheet, SheetBuilder, Slice, SliceKey,
};

use sprigg_source::paths::from_top;

use self::annotations::Annotations;
use self::entry::{Dialect, Entry, Listed};
use self::extras::Extras;
use self::frames::Frames;
use self::numbering::Numbering;
use super::{FormatId, Imported, ImportedPage, Job, SheetOption, series};
use crate::json::{Node, Object};
use crate::locate;

const ASEPRITE: FormatId = FormatId("aseprite-json");

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let text = &job.text(bytes)?;
    job.takes(&[SheetOption::PivotSlice]);
    let mut atlas = Atlas {
        builder: Sheet::builder(),
        format: None,
        pages: Vec::new(),
        pictures: HashMap::new(),
        frames: Vec::new(),
        names: BTreeMap::new(),
        panels: Vec::new(),
        animations: Vec::new(),
        extras: None,
        steps: 0,
        roots: Vec::new(),
    };
    let is_complete = atlas.add_linked_files(job, text).is_some();
    let roots = std::mem::take(&mut atlas.roots);
    let pages = atlas.load_pages(job).filter(|_| is_complete);
    job.format = atlas.format.unwrap_or(job.format);
    let builder = pages.as_ref().and_then(|_| atlas.finish(job));
    job.report.extend(roots.iter().flat_map(Node::take_problems));
    job.finish_sheet(builder?, pages?, job.format != ASEPRITE)
}

/// The files read so far. A method that gives `None` has met a problem that makes going on pointless.
struct Atlas {
    builder: SheetBuilder,
    format: Option<FormatId>,
    pages: Vec<page::Page>,
    pictures: HashMap<Picture, PictureIndex>,
    /// A refused frame keeps its place, so that tags and animations are not blamed for it.
    frames: Vec<Option<Frame>>,
    names: BTreeMap<String, FrameIndex>,
    /// The names and keys of frames that have nine-slice borders.
    panels: Vec<(String, SliceKey)>,
    animations: Vec<Node>,
    extras: Option<Object>,
    steps: u64,
    roots: Vec<Node>,
}

impl Atlas {
    fn add_linked_files(&mut self, job: &mut Job<'_>, text: &Text) -> Option<()> {
        let source = job.source;
        let identity = |path: &str| from_top(source.root(), path);
        let mut seen =
            BTreeSet::from([identity(source.find(job.path, job.limits).as_deref().unwrap_or(job.path))]);
        let mut waiting = VecDeque::from([(job.path.to_owned(), Some(text.clone()))]);
        let mut is_complete = true;
        while let Some((path, text)) = waiting.pop_front() {
            let text = text.or_else(|| {
                let bytes = job.read(&path)?;
                job.check(Text::decode(job.source.display(&path), &bytes))
            })?;
            for link in self.add_file(job, &path, &text)? {
                match find_link(job, &path, &link) {
                    Some(linked) if seen.insert(identity(&linked)) => waiting.push_back((linked, None)),
                    Some(_) => {}
                    None => is_complete = false,
                }
            }
        }
        is_complete.then_some(())
    }

    /// Gives the file's links to others.
    fn add_file(&mut self, job: &mut Job<'_>, path: &str, text: &Text) -> Option<Vec<Node>> {
        let root = job.check(Node::root(text, job.limits))?;
        self.roots.push(root.clone());
        let root = root.object()?;
        let meta = root.get("meta").and_then(Node::object);
        let meta = meta.unwrap_or_else(|| Object { node: root.node.clone(), members: Vec::new() });
        let format = format_of(&meta);
        self.format.get_or_insert(format);

        let is_premultiplied =
            page::premultiplied(&root).or_else(|| page::premultiplied(&meta)) == Some(true);
        let (first, annotations) = (self.frames.len() as u32, Annotations::read(&meta));
        let numbering = if root.get("frames").is_none() && root.get("textures").is_some() {
            let textures = root.get("textures")?.array()?;
            for texture in &textures {
                let (fields, is_only_page) = (&texture.object()?, textures.len() == 1);
                let frames = self.read_frames(job, fields.need("frames")?, fields, format)?;
                self.add_page(
                    job,
                    frames,
                    &page::Description { export: path, fields, is_only_page, is_premultiplied },
                );
            }
            Some(Numbering::by_position(self.frames.len() - first as usize))
        } else {
            let listing = root.need("frames")?;
            let mut frames = self.read_frames(job, listing, &meta, format)?;
            let numbering = if format == ASEPRITE {
                Numbering::by_name(&mut frames, listing, &meta, &annotations)
            } else {
                Some(Numbering::by_position(frames.len()))
            };
            let page =
                page::Description { export: path, fields: &meta, is_only_page: true, is_premultiplied };
            self.add_page(job, frames, &page);
            numbering
        };
        if let Some(numbering) = numbering {
            self.add_annotations(job, annotations, &Frames { first, numbering })?;
        }
        self.extras = self.extras.take().or_else(|| meta.get("sprigg")?.object());
        let animations = root.get("animations").filter(|node| node.source() != "[]").and_then(Node::object);
        self.animations.extend(animations.into_iter().flat_map(|it| it.members).filter(|it| !it.is_null()));
        Some([meta.list("related_multi_packs"), meta.list("relatedMultiPacks")].concat())
    }

    /// The frames of the next page, whose own `fields` may scale them.
    fn read_frames(
        &self,
        job: &mut Job<'_>,
        frames: &Node,
        fields: &Object,
        format: FormatId,
    ) -> Option<Vec<Listed>> {
        let nodes = match (frames.is_array(), frames.is_object()) {
            (true, _) => frames.array()?,
            (_, true) => frames.object()?.members,
            _ => return frames.expected("an array or an object of frames"),
        };
        // A page with no frames counts as one, so that the pages are limited too.
        job.check_frames((self.frames.len() + nodes.len()).max(self.pages.len() + 1) as u64)?;
        let index = PageIndex(self.pages.len() as u32);
        let scale = fields.get("scale").and_then(Node::as_number).unwrap_or(1.0);
        let dialect = Dialect { is_aseprite: format == ASEPRITE, is_scaled: scale.fract() != 0.0 };
        let read = |node: &Node| {
            let fields = node.object();
            let name = fields.as_ref().and_then(entry::name);
            Listed { name, entry: fields.and_then(|it| entry::read(&it, index, dialect)) }
        };
        Some(nodes.iter().map(read).collect())
    }

    fn add_page(&mut self, job: &mut Job<'_>, frames: Vec<Listed>, page: &page::Description<'_>) {
        let mut entries = Vec::new();
        for Listed { name, entry } in frames {
            if let Some(name) = &name {
                self.names.entry(name.clone()).or_insert(FrameIndex(self.frames.len() as u32));
            }
            let frame = entry.as_ref().map(|entry| self.frame(job, entry, name));
            self.frames.push(frame);
            entries.extend(entry);
        }
        self.pages.push(page.locate(job, entries));
    }

    /// This comes last, so that too many pages are refused before they take the memory.
    fn load_pages(&mut self, job: &mut Job<'_>) -> Option<Vec<ImportedPage>> {
        let mut broken = BTreeSet::new();
        let load = |page: page::Page| {
            let (size, loaded) = page.load(job, &mut broken);
            self.builder.add_page(size);
            job.has_pixels_left().then_some(loaded)
        };
        self.pages.drain(..).map(load).collect()
    }

    fn frame(&mut self, job: &mut Job<'_>, entry: &Entry, name: Option<String>) -> Frame {
        let canvas = entry.picture.logical_size();
        if let Err(exceeded) = job.limits.check_image(canvas.width, canvas.height) {
            entry.place.report(exceeded);
        }
        if let Some(center) = entry.center {
            let at = FrameIndex(self.frames.len() as u32);
            let key = SliceKey::new(at, CanvasRect::new(0, 0, canvas.width, canvas.height));
            let name = name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| at.to_string());
            self.panels.push((name, key.with_center(center)));
        }
        let picture =
            self.pictures.entry(entry.picture).or_insert_with(|| self.builder.add_picture(entry.picture));
        let mut frame = Frame::new(*picture, entry.pivot);
        frame.duration = Some(entry.duration.unwrap_or_else(|| job.frame_duration()));
        frame.name = name;
        frame
    }

    fn add_annotations(
        &mut self,
        job: &mut Job<'_>,
        annotations: Annotations,
        frames: &Frames,
    ) -> Option<()> {
        // Placing a tag or a slice takes time by the frame, so each is counted first.
        let count = frames.numbering.len() as u64;
        for (node, tag) in annotations.tags {
            self.steps += tag.step_count().min(2 * count);
            job.check_steps(self.steps)?;
            if let Some(tag) = frames.tag(&node, tag) {
                self.builder.add_tag(tag);
            }
        }
        for slice in annotations.slices {
            self.steps += if frames.numbering.is_by_position() { 0 } else { count };
            job.check_steps(self.steps)?;
            if let Some(slice) = frames.slice(slice) {
                self.builder.add_slice(slice);
            }
        }
        for (at, mark) in frames.marks(annotations.marks) {
            if let Some(frame) = &mut self.frames[at.0 as usize] {
                frame.marks.push(mark);
            }
        }
        Some(())
    }

    fn finish(mut self, job: &mut Job<'_>) -> Option<SheetBuilder> {
        let Self { builder, frames, names, steps, extras, animations, .. } = &mut self;
        let clips =
            extras.as_ref().map(|it| Extras { builder, frames, names, steps }.add(it)).unwrap_or_default();
        animations.retain(|animation| animation.key().is_none_or(|name| !clips.contains(name)));
        for clip in animations::clips(&self.animations, &self.frames, &self.names) {
            self.steps += clip.timeline().steps().len() as u64;
            self.builder.add_clip(clip);
        }
        job.check_steps(self.steps)?;
        for (name, key) in self.panels {
            // A key holds until the next, and these borders are one frame's alone.
            let next = FrameIndex(key.frame.0 + 1);
            let hide =
                ((next.0 as usize) < self.frames.len()).then(|| SliceKey::new(next, CanvasRect::default()));
            self.builder.add_slice(Slice::new(name, [key].into_iter().chain(hide)));
        }
        let frames: Vec<_> = self.frames.into_iter().collect::<Option<_>>()?;
        // Aseprite numbers all the frames of a sprite, and sprigg's own exports say what clips they have.
        if !self.builder.has_clips() && job.format != ASEPRITE && self.extras.is_none() {
            let named = (0..).map(FrameIndex).zip(&frames);
            series::add_clips(
                job,
                &mut self.builder,
                named.filter_map(|(at, it)| Some((at, series::numbered(it.name.as_ref()?)?))),
            );
        }
        *self.builder.frames_mut() = frames;
        Some(self.builder)
    }
}

fn format_of(meta: &Object) -> FormatId {
    let app = meta.get("app").map(|app| app.source().to_ascii_lowercase()).unwrap_or_default();
    let is_aseprite = ["aseprite", "libresprite"].iter().any(|name| app.contains(name))
        || ["frameTags", "layers", "slices"].iter().any(|key| meta.get(key).is_some());
    if is_aseprite { ASEPRITE } else { FormatId("packer-json") }
}

fn find_link(job: &Job<'_>, export: &str, link: &Node) -> Option<String> {
    let name = link.string()?;
    let search = job.search(None);
    search.run(&locate::at_path(export, &name), &locate::as_named(export, &name)).ok().or_else(|| {
        let message = format!("cannot find the linked page {}", quote(&name));
        let problem = Diagnostic::new(sprigg_source::codes::FILE_NOT_FOUND, message);
        link.report(problem.with_advice("keep all the files of a multipack in one folder"));
        None
    })
}
