//! A browser composes text, and a phone shows its keyboard, only for a text field. So an unseen one holds the focus
//! while the player types, and passes its keys on to the canvas.

use sprigg_grid::PixelRect;
use web_sys::{
    CompositionEvent, Event, HtmlCanvasElement, HtmlInputElement, KeyboardEvent, KeyboardEventInit,
};
use winit::event::{Ime, WindowEvent};

use super::page::{self, Listener};
use crate::WindowError;

pub(super) struct TextField {
    field: HtmlInputElement,
    canvas: HtmlCanvasElement,
    listeners: Vec<Listener>,
}

impl TextField {
    pub(super) fn new(
        canvas: &HtmlCanvasElement,
        send: impl Fn(WindowEvent) + Copy + 'static,
    ) -> Result<Self, WindowError> {
        let field: HtmlInputElement = page::element("input")?;
        _ = field.set_attribute("autocapitalize", "off");
        _ = field.set_attribute("autocomplete", "off");
        _ = canvas.after_with_node_1(&field);
        let (own, target) = (field.clone(), canvas.clone());
        let commit = move || {
            send(WindowEvent::Ime(Ime::Commit(own.value())));
            own.set_value("");
        };
        let (commit_typed, pass_on) = (commit.clone(), move |event: KeyboardEvent| pass_on(&event, &target));
        let listeners = vec![
            Listener::new(&field, "keydown", pass_on.clone()),
            Listener::new(&field, "keyup", pass_on),
            Listener::new(&field, "input", move |event: Event| {
                if !js_sys::Reflect::get(&event, &"isComposing".into()).is_ok_and(|it| it.is_truthy()) {
                    commit_typed();
                }
            }),
            Listener::new(&field, "compositionupdate", move |event: CompositionEvent| {
                let text = event.data().unwrap_or_default();
                let end = text.len();
                send(WindowEvent::Ime(Ime::Preedit(text, Some((end, end)))));
            }),
            Listener::new(&field, "compositionend", move |_: Event| {
                send(WindowEvent::Ime(Ime::Preedit(String::new(), None)));
                commit();
            }),
            Listener::new(&field, "blur", move |_: Event| send(WindowEvent::Focused(false))),
        ];
        Ok(Self { field, canvas: canvas.clone(), listeners })
    }

    /// Puts it over an area of the canvas, so that an input method's candidates appear beside that.
    pub(super) fn place(&self, area: PixelRect, scale_factor: f64) {
        let [x, y, width, height] =
            [area.x, area.y, area.width, area.height].map(|it| (f64::from(it) / scale_factor) as i32);
        let corner = self.canvas.get_bounding_client_rect();
        let (left, top) = (corner.left() as i32 + x, corner.top() as i32 + y);
        // A phone zooms in on a field whose letters are smaller than 16 pixels.
        self.field.style().set_css_text(&format!(
            "position: fixed; left: {left}px; top: {top}px; width: {width}px; height: {height}px; \
             opacity: 0; pointer-events: none; font-size: 16px"
        ));
        self.keep_focus();
    }

    /// Takes the focus from the canvas, which a click gives back to that. Says whether the field has it.
    pub(super) fn keep_focus(&self) -> bool {
        if self.canvas.matches(":focus").unwrap_or(false) {
            _ = self.field.focus();
        }
        self.field.matches(":focus").unwrap_or(false)
    }
}

/// The copy has no letter, since the field itself says what is typed.
fn pass_on(event: &KeyboardEvent, canvas: &HtmlCanvasElement) {
    if event.is_composing() && event.type_() == "keydown" {
        return;
    }
    if event.key() == "Tab" {
        event.prevent_default();
    }
    let init = KeyboardEventInit::new();
    init.set_code(&event.code());
    init.set_key("Unidentified");
    init.set_repeat(event.repeat());
    if let Ok(copy) = KeyboardEvent::new_with_keyboard_event_init_dict(&event.type_(), &init) {
        _ = canvas.dispatch_event(&copy);
    }
}

impl Drop for TextField {
    fn drop(&mut self) {
        self.listeners.clear();
        if self.field.matches(":focus").unwrap_or(false) {
            _ = self.canvas.focus();
        }
        self.field.remove();
    }
}
