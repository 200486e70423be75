//! A canvas as a window.

use std::sync::Arc;

use sprigg_grid::{PixelRect, PixelSize};
use sprigg_render::{Backend, DrawList, FrameStats, Output, RenderError};
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

use super::text_field::TextField;
use super::{System, page};
use crate::error::refused;
use crate::window::{Mail, Screen};
use crate::{Event, WindowError, WindowOptions};

pub(crate) struct Presenter {
    screen: Box<dyn Screen>,
    canvas: HtmlCanvasElement,
    field: Option<TextField>,
    system: &'static System,
    pub(crate) window: Arc<Window>,
}

/// Where a backend draws.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) canvas: &'a HtmlCanvasElement,
}

pub(crate) fn open_soft(_: Site<'_>) -> Result<Box<dyn Screen>, WindowError> {
    Err(WindowError::no_gl("a browser needs WebGL 2, which is missing or turned off"))
}

/// The page's first canvas, or else a new one that fills the page.
pub(super) fn canvas(options: &WindowOptions) -> Result<HtmlCanvasElement, WindowError> {
    let document = page::document()?;
    let canvas = if let Ok(Some(canvas)) = document.query_selector("canvas") {
        canvas.unchecked_into()
    } else {
        let canvas: HtmlCanvasElement = page::element("canvas")?;
        canvas.style().set_css_text("position: fixed; inset: 0; width: 100%; height: 100%");
        document
            .body()
            .and_then(|body| body.append_child(&canvas).ok())
            .ok_or_else(|| refused("the page has no body"))?;
        canvas
    };
    let size = format!("{}px {}px", options.size.width, options.size.height);
    // Without `contain`, a canvas that the page gives no size would grow with its own pixels, again and again.
    for (name, value) in [
        ("contain", "size"),
        ("contain-intrinsic-size", &size),
        ("touch-action", "none"),
        ("outline", "none"),
    ] {
        _ = canvas.style().set_property(name, value);
    }
    Ok(canvas)
}

impl Presenter {
    pub(super) fn open(
        system: &'static System,
        event_loop: &ActiveEventLoop,
        canvas: HtmlCanvasElement,
        screen: Box<dyn Screen>,
        options: &WindowOptions,
    ) -> Result<Self, WindowError> {
        let mut attributes = options.attributes().with_canvas(Some(canvas.clone()));
        attributes.inner_size = None;
        let window = Arc::new(event_loop.create_window(attributes).map_err(refused)?);
        let presenter = Self { screen, canvas, field: None, system, window };
        presenter.set_title(&options.title);
        Ok(presenter)
    }

    pub(crate) fn backend(&mut self) -> &mut dyn Backend {
        // The next frame tries again, and reports a failure.
        _ = self.recover();
        self.screen.backend()
    }

    pub(super) fn is_lost(&self) -> bool {
        self.screen.is_lost()
    }

    pub(super) fn recover(&mut self) -> Result<(), RenderError> {
        if self.screen.recover()? {
            self.system.post.send(self.window.id(), Mail::Ready(Event::GraphicsRestored));
        }
        Ok(())
    }

    pub(crate) fn resize(&mut self, size: PixelSize) {
        self.canvas.set_width(size.width);
        self.canvas.set_height(size.height);
        self.screen.resize(size);
    }

    /// Takes out what is not the game's business.
    pub(crate) fn sort(&mut self, mail: &mut Vec<Mail>) {
        let is_typing = self.field.as_ref().is_some_and(TextField::keep_focus);
        mail.retain(|it| {
            !(it.is_redraw() || is_typing && matches!(it, Mail::System(WindowEvent::Focused(_))))
        });
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.is_lost()
    }

    /// `is_covered` says that an event has already shown the window to be hidden.
    pub(crate) fn present(&mut self, list: &DrawList, is_covered: bool) -> Result<FrameStats, RenderError> {
        if is_covered || self.is_lost() {
            return Ok(FrameStats::default());
        }
        let stats = self.backend().draw(list, Output::Screen)?;
        self.screen.show().map(|()| stats)
    }

    pub(crate) fn set_title(&self, title: &str) {
        self.window.set_title(title);
        if let Ok(document) = page::document() {
            document.set_title(title);
        }
    }

    pub(crate) fn set_text_input(&mut self, area: Option<PixelRect>) {
        let (system, id) = (self.system, self.window.id());
        let new =
            || TextField::new(&self.canvas, move |event| system.post.send(id, Mail::System(event))).ok();
        self.field = area.and_then(|_| self.field.take().or_else(new));
        if let Some((field, area)) = self.field.as_ref().zip(area) {
            field.place(area, self.window.scale_factor());
        }
    }
}
