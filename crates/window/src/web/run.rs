//! A browser's loop: it calls us, and nothing may wait.

use std::cell::{Cell, OnceCell};
use std::fmt::Display;
use std::process::ExitCode;
use std::rc::Rc;

use js_sys::Promise;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{HtmlCanvasElement, HtmlElement};
use winit::event_loop::{EventLoop, EventLoopProxy};
use winit::platform::web::EventLoopExtWebSys;

use super::{Presenter, Site, page, presenter};
use crate::error::refused;
use crate::window::{Game, Moment, Outcome, Post, Sorter, Ticker};
use crate::{Window, WindowError, WindowOptions};

/// A browser draws no frames for a hidden tab, so a timer stands in. It may slow that down too.
const HIDDEN_FRAME_MILLISECONDS: i32 = 250;

/// The page's one event loop.
pub(crate) struct System {
    pub(crate) post: Post,
    alarm: EventLoopProxy<()>,
}

impl System {
    fn get() -> Result<&'static Self, WindowError> {
        thread_local! {
            static SYSTEM: OnceCell<Result<&'static System, WindowError>> = const { OnceCell::new() };
        }
        let start = || {
            let event_loop = EventLoop::new().map_err(refused)?;
            let system: &Self =
                Box::leak(Box::new(Self { post: Post::default(), alarm: event_loop.create_proxy() }));
            event_loop.spawn_app(Sorter { post: &system.post, listener: |_: Moment<'_>| {} });
            Ok(system)
        };
        SYSTEM.with(|system| system.get_or_init(start).clone())
    }
}

pub(crate) fn run<G: Game>(
    options: &WindowOptions,
    start: impl AsyncFnOnce(&mut Window) -> Outcome<G> + 'static,
) -> ExitCode {
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        fail(panic);
        earlier(panic);
    }));
    let options = options.clone();
    spawn_local(async move {
        if let Err(error) = play(options, start).await {
            fail(error);
        }
    });
    ExitCode::SUCCESS
}

async fn play<G: Game>(
    options: WindowOptions,
    start: impl AsyncFnOnce(&mut Window) -> Outcome<G>,
) -> Outcome {
    let mut window = open(presenter::canvas(&options)?, options).await?;
    let (mut game, mut ticker) = (start(&mut window).await?, Ticker::new());
    loop {
        next_frame().await;
        // The game rests while there are no graphics, since it could make nothing on them.
        match window.presenter.recover().map_err(Into::into).and_then(|()| {
            if window.presenter.is_lost() { Ok(true) } else { ticker.tick(&mut window, &mut game) }
        }) {
            Ok(false) => return Ok(()),
            Err(error) if !window.presenter.is_lost() => return Err(error),
            _ => {}
        }
    }
}

async fn open(canvas: HtmlCanvasElement, options: WindowOptions) -> Result<Window, WindowError> {
    /// The page is laid out within a frame or two, unless the canvas really has no room.
    const FRAMES_FOR_A_SIZE: usize = 8;
    let (system, opened) = (System::get()?, Rc::new(Cell::new(None)));
    let (slot, (screen, chosen)) =
        (Rc::clone(&opened), options.backend.open(Site { canvas: &canvas }).await?);
    system.post.later(move |event_loop| {
        let presenter = Presenter::open(system, event_loop, canvas, screen, &options);
        slot.set(Some(presenter.map(|presenter| Window::new(system, presenter, chosen, &options))));
    });
    system.alarm.send_event(()).map_err(refused)?;
    let mut window = loop {
        match opened.take() {
            Some(window) => break window?,
            None => next_frame().await,
        }
    };
    for _ in 0..FRAMES_FOR_A_SIZE {
        if window.size().is_empty() {
            next_frame().await;
            window.take_events();
        }
    }
    Ok(window)
}

async fn next_frame() {
    let Some(page) = web_sys::window() else { return };
    let (mut frame, mut timer) = (0, 0);
    let either = Promise::new(&mut |resolve, _| {
        frame = page.request_animation_frame(&resolve).unwrap_or(0);
        timer = page
            .set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, HIDDEN_FRAME_MILLISECONDS)
            .unwrap_or(0);
    });
    _ = JsFuture::from(either).await;
    _ = page.cancel_animation_frame(frame);
    page.clear_timeout_with_handle(timer);
}

/// Tells the console, and also the player, who would otherwise face a picture that has stopped.
fn fail(cause: impl Display) {
    let words = cause.to_string();
    web_sys::console::error_1(&words.as_str().into());
    let canvas = page::document().ok().and_then(|document| document.query_selector("canvas").ok()?);
    if let Some((canvas, notice)) = canvas.zip(page::element::<HtmlElement>("pre").ok()) {
        notice.set_text_content(Some(&words));
        notice
            .style()
            .set_css_text("margin: 0; padding: 1em; white-space: pre-wrap; color: #fff; background: #311");
        _ = notice.set_attribute("role", "alert");
        _ = canvas.replace_with_with_node_1(&notice);
    }
}
