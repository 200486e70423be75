//! A running viewer, with no window or clock of its own: events and the time go in, and a draw list comes out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{CursorIcon, Pos2, RawInput, Rect, ViewportId, vec2};
use sprigg::assets::{PathKind, WatchOptions};
use sprigg::diagnostic::Report;
use sprigg::grid::{PixelRect, PixelSize};
use sprigg::render::{Backend, DrawList, RenderError};
use sprigg::source::Limits;

use crate::bridge::Paint;
use crate::library::Library;
use crate::shell::{self, Shell, Stage};
use crate::{Viewer, ViewerError};

/// The time between two frames of something that moves.
pub(crate) const FRAME: Duration = Duration::from_micros(16_667);

#[derive(Clone, Copy)]
pub(crate) struct Screen {
    pub(crate) size: PixelSize,
    pub(crate) scale: f32,
}

/// What a frame asks of its window.
pub(crate) struct Frame {
    /// How long the picture stays right if nothing happens.
    pub(crate) rest: Duration,
    pub(crate) cursor: CursorIcon,
    /// Where text is being typed, if it is.
    pub(crate) text_area: Option<PixelRect>,
    pub(crate) quits: bool,
    #[cfg(test)]
    pub(crate) shapes: Vec<egui::epaint::ClippedShape>,
}

pub(crate) struct Session {
    context: egui::Context,
    library: Library,
    pub(crate) shell: Shell,
    paint: Paint,
    list: DrawList,
    /// When the last frame was, unless it left nothing moving.
    moving_since: Option<Duration>,
}

impl Session {
    /// Waits up to `patience` for the first load. If that takes longer, it comes as a reload does.
    pub(crate) fn start(
        viewer: Viewer,
        patience: Duration,
        backend: &mut dyn Backend,
    ) -> Result<Self, ViewerError> {
        let library = Library::open(&viewer.path, viewer.options)?;
        let shell = Shell::new(viewer.path, viewer.wanted, library.editor(), backend)?;
        let (context, list) = (egui::Context::default(), DrawList::new(library.assets().catalog()));
        shell::apply_theme(&context);
        let mut session = Self { context, library, shell, paint: Paint::default(), list, moving_since: None };
        session.reload(patience, backend)?;
        Ok(session)
    }

    /// Adds files to the tree. If there is none, or the first is a folder or a pack, opens that instead and gives it.
    pub(crate) fn take_files<'a>(
        &mut self,
        files: &'a [PathBuf],
        backend: &mut dyn Backend,
    ) -> Result<Option<&'a Path>, ViewerError> {
        let Some(first) = files.first() else { return Ok(None) };
        if self.shell.editor.tree().is_some() && !first.is_dir() && !PathKind::is_pack(first) {
            self.shell.editor.import(files, self.library.prepared());
            return Ok(None);
        }
        let limits = Limits::clone(&self.library.prepared().limits);
        let options = WatchOptions::new().loader(|loader| loader.limits(limits).allow_missing_scenery());
        *self = Self::start(Viewer::new(first).watch_options(options), Duration::ZERO, backend)?;
        Ok(Some(first))
    }

    /// Takes in whatever has been saved, and says whether anything was.
    pub(crate) fn reload(
        &mut self,
        patience: Duration,
        backend: &mut dyn Backend,
    ) -> Result<bool, ViewerError> {
        let Some(reload) = self.library.poll(patience, backend)? else { return Ok(false) };
        self.shell.loaded(&self.library, &reload)?;
        Ok(true)
    }

    pub(crate) const fn problems(&self) -> &Report {
        self.library.problems()
    }

    pub(crate) const fn list(&self) -> &DrawList {
        &self.list
    }

    pub(crate) fn frame(
        &mut self,
        screen: Screen,
        now: Duration,
        events: Vec<egui::Event>,
        backend: &mut dyn Backend,
    ) -> Result<Frame, RenderError> {
        let size = PixelSize::new(screen.size.width.max(1), screen.size.height.max(1));
        let points = vec2(size.width as f32, size.height as f32) / screen.scale;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            max_texture_side: Some(backend.max_texture_side().min(2048) as usize),
            time: Some(now.as_secs_f64()),
            predicted_dt: FRAME.as_secs_f32(),
            events,
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(screen.scale);

        let mut delta = self.moving_since.map_or(Duration::ZERO, |before| now.saturating_sub(before));
        let mut drawn = Ok(());
        // egui may run this twice for one frame, and keep only the second.
        let output = self.context.run_ui(input, |ui| {
            self.list.begin();
            let delta = std::mem::take(&mut delta);
            let stage = Stage { library: &self.library, list: &mut self.list, backend, size, delta };
            drawn = self.shell.show(ui, stage);
        });
        let frame = Frame {
            rest: output.viewport_output.get(&ViewportId::ROOT).map_or(Duration::MAX, |it| it.repaint_delay),
            cursor: output.platform_output.cursor_icon,
            text_area: output.platform_output.ime.map(|ime| {
                let area = ime.rect * screen.scale;
                PixelRect::new(
                    area.left() as u32,
                    area.top() as u32,
                    area.width() as u32,
                    area.height() as u32,
                )
            }),
            quits: self.shell.quits(),
            #[cfg(test)]
            shapes: output.shapes.clone(),
        };
        self.moving_since = (frame.rest != Duration::MAX).then_some(now);
        self.paint.record(&self.context, output, size, &mut self.list, backend)?;
        drawn.map(|()| frame)
    }
}
