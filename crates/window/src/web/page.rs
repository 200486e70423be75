//! The little of a web page that is needed here.

use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;
use web_sys::{Document, Event, EventTarget};

use crate::{WindowError, WindowErrorKind};

pub(super) fn document() -> Result<Document, WindowError> {
    let document = web_sys::window().and_then(|window| window.document());
    document
        .ok_or_else(|| WindowError::new(WindowErrorKind::NoDisplay, "this is not a web page's main thread"))
}

pub(super) fn element<T: JsCast>(tag: &str) -> Result<T, WindowError> {
    let element = document()?.create_element(tag).ok().and_then(|element| element.dyn_into().ok());
    element
        .ok_or_else(|| WindowError::new(WindowErrorKind::System, format_args!("the page can have no {tag}")))
}

/// Listens until it is dropped.
#[derive(Debug)]
pub(super) struct Listener {
    target: EventTarget,
    name: &'static str,
    closure: Closure<dyn Fn(Event)>,
}

impl Listener {
    /// Events of this name are of the type `E`.
    pub(super) fn new<E: JsCast>(
        target: &EventTarget,
        name: &'static str,
        hear: impl Fn(E) + 'static,
    ) -> Self {
        let closure = Closure::<dyn Fn(Event)>::new(move |event: Event| hear(event.unchecked_into()));
        // Only what is no function is refused.
        _ = target.add_event_listener_with_callback(name, closure.as_ref().unchecked_ref());
        Self { target: target.clone(), name, closure }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        _ = self.target.remove_event_listener_with_callback(self.name, self.closure.as_ref().unchecked_ref());
    }
}
