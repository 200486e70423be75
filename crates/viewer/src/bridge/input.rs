//! Turns a window's events into egui's.

use egui::{CursorIcon, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase};
use sprigg::window::{Button, Event, Key, PointerShape};

#[derive(Default)]
pub(crate) struct Input {
    events: Vec<egui::Event>,
    /// Kept here, since the window knows only how things stand after the last of a frame's events.
    held: Vec<Key>,
    pointer: Pos2,
}

impl Input {
    pub(crate) fn push(&mut self, event: &Event, scale: f32) {
        let modifiers = self.modifiers();
        match *event {
            Event::KeyDown(key) | Event::KeyRepeat(key) => self.key(key, true),
            Event::KeyUp(key) => self.key(key, false),
            Event::Character(typed) => {
                self.follow_layout(typed);
                // AltGr is Control with Alt on Windows.
                if !modifiers.command || modifiers.alt {
                    self.events.push(egui::Event::Text(typed.into()));
                }
            }
            Event::ButtonDown(button) | Event::ButtonUp(button) => {
                let (pos, pressed) = (self.pointer, matches!(event, Event::ButtonDown(_)));
                let button = match button {
                    Button::Left => PointerButton::Primary,
                    Button::Right => PointerButton::Secondary,
                    Button::Middle => PointerButton::Middle,
                    _ => return,
                };
                self.events.push(egui::Event::PointerButton { pos, button, pressed, modifiers });
            }
            Event::PointerMoved { to, .. } => {
                self.pointer = Pos2::new(to.x, to.y) / scale;
                self.events.push(egui::Event::PointerMoved(self.pointer));
            }
            Event::PointerLeft => self.events.push(egui::Event::PointerGone),
            Event::Wheel { x, y, .. } => self.events.push(Self::wheel(egui::vec2(x, y), modifiers)),
            Event::Focus(focused) => self.events.push(egui::Event::WindowFocused(focused)),
            _ => {}
        }
    }

    /// The events for one frame. It ends with a stroke or a click, which may decide where the next go, so a slow
    /// frame loses nothing of what is typed or clicked.
    pub(crate) fn take_frame(&mut self) -> Vec<egui::Event> {
        let ends_frame = |event: &egui::Event| match event {
            egui::Event::PointerButton { .. } => true,
            // A held key can repeat faster than frames are drawn, and must not build up a queue.
            egui::Event::Key { pressed, .. } => !pressed,
            _ => false,
        };
        let length = self.events.iter().position(ends_frame).map_or(self.events.len(), |at| at + 1);
        let text =
            self.events[length..].iter().take_while(|event| matches!(event, egui::Event::Text(_))).count();
        self.events.drain(..length + text).collect()
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub(crate) fn wheel(delta: egui::Vec2, modifiers: Modifiers) -> egui::Event {
        let (unit, phase, source) = (MouseWheelUnit::Line, TouchPhase::Move, MouseWheelSource::Unknown);
        egui::Event::MouseWheel { unit, delta, phase, source, modifiers }
    }

    fn key(&mut self, key: Key, pressed: bool) {
        let before = self.modifiers();
        self.held.retain(|held| *held != key);
        self.held.extend(pressed.then_some(key));
        let modifiers = self.modifiers();
        if modifiers != before {
            self.events.push(egui::Event::ModifiersChanged(modifiers));
        }
        // The two sets of keys have the same names, but for a few prefixes.
        let name = format!("{key:?}");
        let name = ["Digit", "Numpad"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name);
        let key = match name {
            "Add" => Some(egui::Key::Plus),
            "Subtract" => Some(egui::Key::Minus),
            _ => egui::Key::from_name(name),
        };
        self.events.extend(key.map(|key| Self::stroke(key, pressed, modifiers)));
    }

    /// A shortcut goes by what is printed on its key, while the window names keys by their places.
    fn follow_layout(&mut self, typed: char) {
        let Some(meant) = egui::Key::from_name(typed.encode_utf8(&mut [0; 4])) else { return };
        if let Some(egui::Event::Key { key, pressed: true, modifiers, .. }) = self.events.last_mut()
            && *key != meant
        {
            *key = meant;
            // The real release will bear the place's name.
            let modifiers = *modifiers;
            self.events.push(Self::stroke(meant, false, modifiers));
        }
    }

    /// egui works out for itself which presses are repeats.
    pub(crate) const fn stroke(key: egui::Key, pressed: bool, modifiers: Modifiers) -> egui::Event {
        egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
    }

    fn modifiers(&self) -> Modifiers {
        let any = |keys: [Key; 2]| keys.iter().any(|key| self.held.contains(key));
        let ctrl = any([Key::ControlLeft, Key::ControlRight]);
        let mac_cmd = cfg!(target_os = "macos") && any([Key::SuperLeft, Key::SuperRight]);
        Modifiers {
            alt: any([Key::AltLeft, Key::AltRight]),
            ctrl,
            shift: any([Key::ShiftLeft, Key::ShiftRight]),
            mac_cmd,
            command: if cfg!(target_os = "macos") { mac_cmd } else { ctrl },
        }
    }
}

pub(crate) const fn pointer_shape(icon: CursorIcon) -> PointerShape {
    match icon {
        CursorIcon::PointingHand => PointerShape::Hand,
        CursorIcon::Text => PointerShape::Text,
        CursorIcon::Crosshair => PointerShape::Crosshair,
        CursorIcon::Grabbing => PointerShape::Grabbing,
        CursorIcon::ResizeHorizontal | CursorIcon::ResizeEast | CursorIcon::ResizeWest => {
            PointerShape::ResizeHorizontal
        }
        CursorIcon::ResizeVertical | CursorIcon::ResizeNorth | CursorIcon::ResizeSouth => {
            PointerShape::ResizeVertical
        }
        _ => PointerShape::Arrow,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(script: &[Event]) -> Vec<Vec<egui::Event>> {
        let mut input = Input::default();
        for event in script {
            input.push(event, 1.0);
        }
        std::iter::from_fn(|| (!input.is_empty()).then(|| input.take_frame())).collect()
    }

    #[test]
    fn a_shortcut_follows_the_layout() {
        // Where a US keyboard has its semicolon, a French one has M.
        let frames = frames(&[Event::KeyDown(Key::Semicolon), Event::Character('m')]);
        let [down, up] = [true, false].map(|pressed| Input::stroke(egui::Key::M, pressed, Modifiers::NONE));
        assert_eq!(frames, [[down, up, egui::Event::Text("m".into())]]);
    }

    #[test]
    fn strokes_that_come_together_each_get_a_frame_but_repeats_share_one() {
        let (down, repeat, up) =
            (Event::KeyDown(Key::Right), Event::KeyRepeat(Key::Right), Event::KeyUp(Key::Right));
        let script = [&down, &up, &down, &repeat, &repeat, &up].map(Event::clone);
        let lengths: Vec<_> = frames(&script).iter().map(Vec::len).collect();
        assert_eq!(lengths, [2, 4]);
    }
}
