//! Turns winit's events into ours, and keeps the state that they add up to.

use sprigg_grid::PixelSize;
use sprigg_render::ScreenPoint;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::event::TouchId;
use crate::{Button, Event, Key, Touch};

/// How far a touchpad scrolls, in logical pixels, for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;

pub(super) struct Input {
    pub(super) size: PixelSize,
    pub(super) scale_factor: f32,
    is_occluded: bool,
    pub(super) is_destroyed: bool,
    pub(super) touches: Vec<Touch>,
    pub(super) keys: Vec<Key>,
    pub(super) buttons: Vec<Button>,
    position: Option<ScreenPoint>,
    outside: bool,
}

impl Input {
    pub(super) fn new(size: PixelSize, scale_factor: f64) -> Self {
        let (is_occluded, is_destroyed, touches, keys, buttons, position, outside) = Default::default();
        let scale_factor = scale_factor as f32;
        Self { size, scale_factor, is_occluded, is_destroyed, touches, keys, buttons, position, outside }
    }

    pub(super) const fn is_covered(&self) -> bool {
        self.size.is_empty() || self.is_occluded || self.is_destroyed
    }

    pub(super) fn pointer(&self) -> Option<ScreenPoint> {
        self.position.filter(|_| !self.outside || !self.buttons.is_empty())
    }

    pub(super) fn apply(&mut self, event: &WindowEvent, events: &mut Vec<Event>) {
        match *event {
            WindowEvent::CloseRequested => events.push(Event::Close),
            WindowEvent::Destroyed => {
                self.is_destroyed = true;
                events.push(Event::Close);
            }
            WindowEvent::Occluded(hidden) => {
                self.is_occluded = hidden;
                events.extend((!hidden).then_some(Event::Exposed));
            }
            WindowEvent::RedrawRequested => events.push(Event::Exposed),
            WindowEvent::Resized(size) => {
                let size = PixelSize::new(size.width, size.height);
                if std::mem::replace(&mut self.size, size) != size {
                    events.push(Event::Resized(size));
                }
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.scale_factor = scale_factor as f32;
                events.push(Event::Rescaled(self.scale_factor));
            }
            WindowEvent::DroppedFile(ref path) => events.push(Event::Dropped(path.clone())),
            WindowEvent::Focused(focused) => {
                if !focused {
                    // Their releases will go to another window.
                    events.extend(self.keys.drain(..).map(Event::KeyUp));
                    events.extend(self.buttons.drain(..).map(Event::ButtonUp));
                }
                events.push(Event::Focus(focused));
            }
            // A synthetic press is of a key meant for another window, such as the Escape that closed it.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => self.key(event, events),
            WindowEvent::Ime(Ime::Preedit(ref text, caret)) => {
                events.push(Event::Composing {
                    text: text.clone(),
                    caret: caret.map(|(from, to)| from.min(to)..from.max(to)),
                });
            }
            WindowEvent::Ime(Ime::Commit(ref text)) => events.extend(characters(text)),
            WindowEvent::Touch(ref touch) => events.extend(self.touch(touch)),
            WindowEvent::MouseInput { state, button, .. } => {
                events.extend(self.button(button, state.is_pressed()));
            }
            WindowEvent::CursorMoved { position, .. } => {
                let to = ScreenPoint::new(position.x as f32, position.y as f32);
                let (from, dragging) = (self.pointer().unwrap_or(to), self.buttons.first().copied());
                self.position = Some(to);
                events.push(Event::PointerMoved { from, to, dragging });
            }
            WindowEvent::CursorEntered { .. } => {
                (self.position, self.outside) = (self.pointer(), false);
            }
            WindowEvent::CursorLeft { .. } => {
                self.outside = true;
                events.push(Event::PointerLeft);
            }
            WindowEvent::MouseWheel { delta, .. } => events.push(match delta {
                MouseScrollDelta::LineDelta(x, y) => Event::Wheel { x, y },
                MouseScrollDelta::PixelDelta(pixels) => {
                    let notch = PIXELS_PER_NOTCH * self.scale_factor;
                    Event::Wheel { x: pixels.x as f32 / notch, y: pixels.y as f32 / notch }
                }
            }),
            _ => {}
        }
    }

    fn key(&mut self, event: &KeyEvent, events: &mut Vec<Event>) {
        let down = event.state.is_pressed();
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(key) = Key::from_code(code)
        {
            if hold(&mut self.keys, key, down) {
                events.push(if down { Event::KeyDown(key) } else { Event::KeyUp(key) });
            } else if down {
                events.push(Event::KeyRepeat(key));
            }
        }
        if down && cfg!(target_os = "macos") && self.is_command_q(event.logical_key.to_text()) {
            events.push(Event::Close);
        } else if let Some(text) = event.text.as_ref().filter(|_| down) {
            events.extend(characters(text));
        }
    }

    /// On a layout with no Latin letters, the key in Q's place serves.
    fn is_command_q(&self, typed: Option<&str>) -> bool {
        let is_q = typed.is_some_and(|it| it == "q" || (!it.is_ascii() && self.keys.last() == Some(&Key::Q)));
        is_q && self.keys.iter().any(|key| matches!(key, Key::SuperLeft | Key::SuperRight))
    }

    fn touch(&mut self, event: &winit::event::Touch) -> Option<Event> {
        let (id, at) =
            (TouchId(event.id), ScreenPoint::new(event.location.x as f32, event.location.y as f32));
        if event.phase == TouchPhase::Started {
            let touch = Touch { id, at, start: at };
            self.touches.retain(|other| other.id != id);
            self.touches.push(touch);
            return Some(Event::TouchDown(touch));
        }
        let place = self.touches.iter().position(|touch| touch.id == id)?;
        self.touches[place].at = at;
        Some(match event.phase {
            TouchPhase::Ended => Event::TouchUp(self.touches.remove(place)),
            TouchPhase::Cancelled => Event::TouchCancelled(self.touches.remove(place)),
            _ => Event::TouchMoved(self.touches[place]),
        })
    }

    fn button(&mut self, button: MouseButton, down: bool) -> Option<Event> {
        let button = match button {
            MouseButton::Left => Button::Left,
            MouseButton::Right => Button::Right,
            MouseButton::Middle => Button::Middle,
            MouseButton::Back => Button::Back,
            MouseButton::Forward => Button::Forward,
            MouseButton::Other(_) => return None,
        };
        let event = if down { Event::ButtonDown(button) } else { Event::ButtonUp(button) };
        hold(&mut self.buttons, button, down).then_some(event)
    }
}

fn characters(text: &str) -> impl Iterator<Item = Event> {
    text.chars().filter(|typed| !typed.is_control()).map(Event::Character)
}

/// Records whether `item` is held, and says whether that is news.
fn hold<T: PartialEq>(held: &mut Vec<T>, item: T, down: bool) -> bool {
    let changed = held.contains(&item) != down;
    if !down {
        held.retain(|other| *other != item);
    } else if changed {
        held.push(item);
    }
    changed
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, ElementState};

    use super::*;

    fn play(script: &[WindowEvent]) -> (Input, Vec<Event>) {
        let (mut input, mut events) = (Input::new(PixelSize::new(100, 100), 1.0), Vec::new());
        for event in script {
            input.apply(event, &mut events);
        }
        (input, events)
    }

    fn moved(x: f64) -> WindowEvent {
        WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position: (x, 0.0).into() }
    }

    fn left(state: ElementState) -> WindowEvent {
        WindowEvent::MouseInput { device_id: DeviceId::dummy(), state, button: MouseButton::Left }
    }

    #[test]
    fn a_drag_goes_on_outside_the_window_until_the_button_comes_up() {
        let leave = WindowEvent::CursorLeft { device_id: DeviceId::dummy() };
        let (input, events) = play(&[
            moved(90.0),
            left(ElementState::Pressed),
            leave,
            moved(120.0),
            left(ElementState::Released),
        ]);
        let (from, to) = (ScreenPoint::new(90.0, 0.0), ScreenPoint::new(120.0, 0.0));
        assert_eq!(events[3], Event::PointerMoved { from, to, dragging: Some(Button::Left) });
        assert_eq!(input.pointer(), None);
    }

    #[test]
    fn each_finger_remembers_where_it_came_down() {
        let finger = |id, phase, x| {
            let (device_id, location) = (DeviceId::dummy(), (x, 0.0).into());
            WindowEvent::Touch(winit::event::Touch { device_id, phase, location, force: None, id })
        };
        let touch = |id, start, x| Touch {
            id: TouchId(id),
            at: ScreenPoint::new(x, 0.0),
            start: ScreenPoint::new(start, 0.0),
        };
        let (input, events) = play(&[
            finger(9, TouchPhase::Moved, 1.0),
            finger(1, TouchPhase::Started, 10.0),
            finger(2, TouchPhase::Started, 50.0),
            finger(2, TouchPhase::Moved, 55.0),
            finger(1, TouchPhase::Ended, 12.0),
        ]);
        assert_eq!(
            events[2..],
            [Event::TouchMoved(touch(2, 50.0, 55.0)), Event::TouchUp(touch(1, 10.0, 12.0))]
        );
        assert_eq!(input.touches, [touch(2, 50.0, 55.0)]);
    }

    #[test]
    fn composed_text_is_shown_and_then_typed() {
        let script = [
            Ime::Preedit("に".into(), Some((3, 3))),
            Ime::Preedit(String::new(), None),
            Ime::Commit("日本".into()),
        ];
        let shown = |text: &str, caret| Event::Composing { text: text.into(), caret };
        assert_eq!(
            play(&script.map(WindowEvent::Ime)).1,
            [shown("に", Some(3..3)), shown("", None), Event::Character('日'), Event::Character('本')]
        );
    }

    #[test]
    fn command_q_goes_by_the_letter_where_the_layout_has_one() {
        let mut input = play(&[]).0;
        for (keys, typed, quits) in [
            (&[Key::SuperLeft, Key::Q][..], "q", true),
            (&[Key::SuperRight, Key::A], "q", true),
            (&[Key::SuperLeft, Key::Q], "й", true),
            (&[Key::SuperLeft, Key::Q], "a", false),
            (&[Key::Q], "q", false),
        ] {
            input.keys = keys.into();
            assert_eq!(input.is_command_q(Some(typed)), quits, "{keys:?} {typed}");
        }
    }

    #[test]
    fn losing_focus_releases_what_is_held_once() {
        let (_, events) =
            play(&[left(ElementState::Pressed), WindowEvent::Focused(false), left(ElementState::Released)]);
        assert_eq!(
            events,
            [Event::ButtonDown(Button::Left), Event::ButtonUp(Button::Left), Event::Focus(false)]
        );
    }
}
