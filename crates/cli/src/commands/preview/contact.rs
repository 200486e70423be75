//! The contact sheet: a title, then a section of labelled frames for each clip and direction.

use anyhow::ensure;
use sprigg::pixels::{Color, Image};
use sprigg::sheet::{Clip, DirectionIndex, FrameIndex, PlayOrder};
use sprigg::text::TextError;

use super::canvas::{self, ADVICE, Area, Canvas, MOST_PIXELS};
use super::figure::{Figures, PIVOT_COLOR};
use super::label::{ACCENT, BRIGHT, Label, Labeller, MUTED};
use crate::console::count;

/// Shows where a frame's canvas ends, on any background.
const BORDER: Color = Color::rgba(128, 132, 144, 112);
/// At a text scale of 1: between cells, between sections, and the least room before either wraps.
const GAP: i64 = 4;
const SECTION_GAP: i64 = 10;
const LEAST_ROOM: [i64; 2] = [520, 400];
/// Directions are compared down the columns, so their rows wrap only when very long.
const DIRECTION_ROOM: i64 = 4000;
/// In characters.
const LONGEST_HEADING: usize = 60;
const LONGEST_CAPTION: usize = 24;

/// A frame above its captions, or captions alone.
struct Cell {
    /// The frame, and its extent with its border.
    figure: Option<(FrameIndex, Area)>,
    captions: Vec<Label>,
}

struct Section {
    heading: Option<Label>,
    cells: Vec<Cell>,
}

/// A section laid out from its own top left.
struct Block<'a> {
    section: &'a Section,
    /// For each cell, its left and the line on which its frame stands.
    places: Vec<(i64, i64)>,
    area: Area,
}

/// Draws the chosen clips, or else every clip and then the frames that are in none.
pub(super) fn draw(
    figures: &Figures<'_>,
    chosen: Option<&[&Clip]>,
    directions: &[DirectionIndex],
) -> anyhow::Result<Image> {
    let unit = text_scale(figures);
    let mut writer = Writer { figures, labeller: Labeller::new(unit), unit, pixels: 0 };
    let (title, every) = (writer.title()?, Vec::from_iter(figures.art.sheet.clips()));
    let sections =
        chosen.unwrap_or(&every).iter().flat_map(|clip| directions.iter().map(move |&it| (clip, it)));
    let sections =
        sections.map(|(clip, direction)| writer.clip(clip, direction)).collect::<Result<Vec<_>, _>>()?;
    let loose = directions.iter().filter(|_| chosen.is_none()).filter_map(|&it| writer.loose(it).transpose());
    let loose = loose.collect::<Result<Vec<_>, _>>()?;
    let gap = SECTION_GAP * unit;
    let least_room = if directions.len() > 1 { DIRECTION_ROOM } else { LEAST_ROOM[0] };
    let room = (writer.pixels * 2).isqrt().max(least_room * unit);

    let mut blocks: Vec<_> = sections.iter().map(|section| section.lay_out(room, unit)).collect();
    let mut title = title.lay_out(room, unit);
    title.area = title.area.moved(GAP * unit, GAP * unit);
    stack(&mut blocks, title.area.x, title.area.bottom() + gap, unit);
    let mut used = blocks.iter().map(|block| block.area).fold(title.area, Area::union);
    for loose in &loose {
        let mut block = loose.lay_out(room.max(used.width), unit);
        block.area = block.area.moved(used.x, used.bottom() + gap);
        used = used.union(block.area);
        blocks.push(block);
    }

    let whole = used.grown(GAP * unit);
    let size = canvas::checked_size(whole.width, whole.height)?;
    let mut canvas = Canvas(Image::filled(size, figures.background));
    for block in blocks.iter().chain([&title]) {
        block.draw(&mut canvas, figures, unit)?;
    }
    Ok(canvas.0)
}

/// Labels grow with the frames, so that they survive a viewer that fits the picture to its window.
fn text_scale(figures: &Figures<'_>) -> i64 {
    let areas = figures.art.frames().map(|frame| figures.art.size(frame).area());
    let usual = (areas.sum::<u64>() / figures.art.frames().len() as u64).isqrt() as i64 * figures.scale;
    1 + [80, 320, 800].into_iter().filter(|&side| usual >= side).count() as i64
}

/// Puts blocks below one another, and starts another column rather than make a long ribbon.
fn stack(blocks: &mut [Block<'_>], left: i64, top: i64, unit: i64) {
    let gap = SECTION_GAP * unit;
    let total: i64 = blocks.iter().map(|block| block.area.height + gap).sum();
    let widest = blocks.iter().map(|block| block.area.width + gap).max().unwrap_or(1);
    let columns = (total * 3 / 2 / widest).isqrt().min((total - 1) / (LEAST_ROOM[1] * unit) + 1).max(1);
    let (mut x, mut y, mut right) = (left, top, left);
    for block in blocks {
        if (y - top) * columns >= total {
            (x, y) = (right + 2 * gap, top);
        }
        block.area = block.area.moved(x, y);
        (y, right) = (block.area.bottom() + gap, right.max(block.area.right()));
    }
}

/// Decides what the sheet says.
struct Writer<'a> {
    figures: &'a Figures<'a>,
    labeller: Labeller,
    /// The scale of the labels and gaps.
    unit: i64,
    /// What the cells so far will cover.
    pixels: i64,
}

impl Writer<'_> {
    fn title(&self) -> Result<Section, TextError> {
        let art = self.figures.art;
        let size = art.size(FrameIndex(0));
        let sized = art.all_frames().all(|frame| art.size(frame) == size).then(|| format!(" of {size}"));
        let facts = count(art.frames().len(), "frame") + &sized.unwrap_or_default();
        let directions = art.sheet.direction_count();
        let facts = if directions > 1 { format!("{facts} in {directions} directions") } else { facts };
        let slices = self.figures.slices().map(|(slice, color)| (slice.name(), color));
        let legend =
            self.figures.has_overlay.then_some(("+ frame pivot", PIVOT_COLOR)).into_iter().chain(slices);
        let legend = legend.map(|(name, color)| {
            Ok(Cell { figure: None, captions: vec![self.labeller.label(&[(name, LONGEST_CAPTION, color)])?] })
        });
        let heading =
            self.labeller.label(&[(&art.name, LONGEST_HEADING, BRIGHT), (&facts, LONGEST_HEADING, MUTED)])?;
        Ok(Section { heading: Some(heading), cells: legend.collect::<Result<_, TextError>>()? })
    }

    /// Empty in a sheet with only one.
    fn direction_name(&self, direction: DirectionIndex) -> String {
        if self.figures.art.sheet.direction_count() > 1 {
            format!("direction {}", direction.0)
        } else {
            String::new()
        }
    }

    fn clip(&mut self, clip: &Clip, direction: DirectionIndex) -> anyhow::Result<Section> {
        let times: Vec<_> = clip.timeline().steps().map(|step| step.duration.as_millis()).collect();
        let is_even = times.iter().all(|&time| time == times[0]);
        let timing = if is_even {
            format!("{} ms each", times[0])
        } else {
            format!("{} ms in all", clip.timeline().duration().as_millis())
        };
        let order = clip.tag().map(|tag| tag.order).filter(|&order| order != PlayOrder::Forward);
        let order = order.map(|order| format!("{}, ", order.name())).unwrap_or_default();
        let end = match clip.plays().map(u32::from) {
            None => "looping".into(),
            Some(1) => "once".into(),
            Some(plays) => format!("{plays} times"),
        };
        let heading = self.labeller.label(&[
            (clip.name(), LONGEST_HEADING, ACCENT),
            (clip.facing().unwrap_or_default(), LONGEST_CAPTION, BRIGHT),
            (&self.direction_name(direction), LONGEST_CAPTION, BRIGHT),
            (&format!("{timing}, {order}{end}"), LONGEST_HEADING, MUTED),
        ])?;
        let cells = clip.timeline().steps().map(|step| {
            self.cell(step.frame, direction, "", (!is_even).then_some(step.duration.as_millis()))
        });
        Ok(Section { heading: Some(heading), cells: cells.collect::<Result<_, _>>()? })
    }

    fn loose(&mut self, direction: DirectionIndex) -> anyhow::Result<Option<Section>> {
        let sheet = &self.figures.art.sheet;
        let mut is_loose = vec![true; sheet.frames().len()];
        for step in sheet.clips().iter().flat_map(|clip| clip.timeline().steps()) {
            is_loose[step.frame.0 as usize] = false;
        }
        let frames: Vec<_> = self.figures.art.frames().filter(|frame| is_loose[frame.0 as usize]).collect();
        if frames.is_empty() {
            return Ok(None);
        }
        let about = |frame: FrameIndex| &sheet.frames()[frame.0 as usize];
        let is_even = frames.iter().all(|&frame| about(frame).duration == about(frames[0]).duration);
        let cells = frames.iter().map(|&frame| {
            let time = about(frame).duration.filter(|_| !is_even).map(|time| time.as_millis());
            self.cell(frame, direction, about(frame).name.as_deref().unwrap_or_default(), time)
        });
        let cells = cells.collect::<Result<_, _>>()?;
        let (name, remark) =
            (self.direction_name(direction), if sheet.clips().is_empty() { "" } else { "in no clip" });
        let heading =
            self.labeller.label(&[(&name, LONGEST_CAPTION, BRIGHT), (remark, LONGEST_HEADING, MUTED)])?;
        Ok(Some(Section { heading: (!name.is_empty() || !remark.is_empty()).then_some(heading), cells }))
    }

    fn cell(
        &mut self,
        frame: FrameIndex,
        direction: DirectionIndex,
        name: &str,
        millis: Option<u128>,
    ) -> anyhow::Result<Cell> {
        let caption = |text: &str, color| self.labeller.label(&[(text, LONGEST_CAPTION, color)]);
        let number = self.figures.art.number(frame).to_string();
        let mut captions =
            vec![self.labeller.label(&[(&number, LONGEST_CAPTION, BRIGHT), (name, LONGEST_CAPTION, MUTED)])?];
        captions.extend(millis.map(|millis| caption(&format!("{millis} ms"), MUTED)).transpose()?);
        let frame = self.figures.art.sheet.in_direction(frame, direction);
        let marks = &self.figures.art.sheet.all_frames()[frame.0 as usize].marks;
        captions.extend((!marks.is_empty()).then(|| caption(&marks.join(", "), ACCENT)).transpose()?);
        let extent = self.figures.extent(frame).union(self.figures.canvas(frame).grown(1));
        let cell = Cell { figure: Some((frame, extent)), captions };
        let height = cell.above() + cell.below(self.unit) + GAP * self.unit;
        self.pixels = self.pixels.saturating_add((cell.width() + GAP * self.unit).saturating_mul(height));
        // Stops before millions of steps are laid out only to be refused.
        ensure!(
            self.pixels <= MOST_PIXELS,
            "the contact sheet would be over the limit of {MOST_PIXELS} pixels; {ADVICE}"
        );
        Ok(cell)
    }
}

impl Cell {
    fn width(&self) -> i64 {
        self.captions.iter().map(Label::width).chain(self.figure.map(|(_, it)| it.width)).max().unwrap_or(0)
    }

    fn above(&self) -> i64 {
        self.figure.map_or(0, |(_, extent)| extent.height)
    }

    fn below(&self, unit: i64) -> i64 {
        self.captions.iter().map(|caption| unit + caption.height()).sum()
    }
}

impl Section {
    /// Fills rows of at most `room` pixels. A row's frames stand on one line, so that its captions do too.
    fn lay_out(&self, room: i64, unit: i64) -> Block<'_> {
        let gap = GAP * unit;
        let (width, height) = self.heading.as_ref().map_or((0, 0), |it| (it.width(), it.height()));
        let mut block = Block { section: self, places: Vec::new(), area: Area::new(0, 0, width, height) };
        // Where the frames are alike, wider captions must not push them out of their columns.
        let is_regular = self.cells.windows(2).all(|pair| pair[0].above() == pair[1].above());
        let widest = self.cells.iter().map(Cell::width).max().unwrap_or(0);
        let slot = |cell: &Cell| if is_regular && widest <= 2 * cell.width() { widest } else { cell.width() };
        let mut rest = &self.cells[..];
        while !rest.is_empty() {
            let mut right = -gap;
            let fitting = rest.iter().take_while(|cell| {
                right += gap + slot(cell);
                right <= room
            });
            let (row, later) = rest.split_at(fitting.count().max(1));
            let top = if block.area.height > 0 { block.area.height + gap } else { 0 };
            let line = top + row.iter().map(Cell::above).max().unwrap_or(0);
            let mut left = 0;
            for cell in row {
                block.places.push((left + (slot(cell) - cell.width()) / 2, line));
                block.area = block.area.union(Area::new(left, line, slot(cell), cell.below(unit)));
                left += slot(cell) + gap;
            }
            rest = later;
        }
        block
    }
}

impl Block<'_> {
    fn draw(&self, canvas: &mut Canvas, figures: &Figures<'_>, unit: i64) -> Result<(), TextError> {
        if let Some(heading) = &self.section.heading {
            heading.draw(canvas, self.area.x, self.area.y)?;
        }
        for (cell, &(left, line)) in self.section.cells.iter().zip(&self.places) {
            let centered = |width: i64| self.area.x + left + (cell.width() - width) / 2;
            let mut top = self.area.y + line;
            if let Some((frame, extent)) = cell.figure {
                let (x, y) = (centered(extent.width) - extent.x, top - extent.bottom());
                for edge in figures.canvas(frame).grown(1).moved(x, y).edges() {
                    canvas.fill(edge, BORDER);
                }
                figures.draw(canvas, frame, x, y);
            }
            for caption in &cell.captions {
                caption.draw(canvas, centered(caption.width()), top + unit)?;
                top += unit + caption.height();
            }
        }
        Ok(())
    }
}
