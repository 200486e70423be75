//! Sorting the events of the program's one loop into an inbox for each window.

use std::cell::RefCell;

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use crate::Event;

pub(crate) enum Mail {
    System(WindowEvent),
    /// One that needs no translating.
    Ready(Event),
}

type Chore = Box<dyn FnOnce(&ActiveEventLoop)>;

#[derive(Default)]
pub(crate) struct Post {
    inboxes: RefCell<Vec<(WindowId, Vec<Mail>)>>,
    chores: RefCell<Vec<Chore>>,
}

impl Post {
    pub(super) fn subscribe(&self, window: WindowId) {
        self.inboxes.borrow_mut().push((window, Vec::new()));
    }

    pub(super) fn unsubscribe(&self, window: WindowId) {
        self.inboxes.borrow_mut().retain(|&(id, _)| id != window);
    }

    pub(crate) fn send(&self, window: WindowId, mail: Mail) {
        self.with_inbox(window, |inbox| inbox.push(mail));
    }

    pub(super) fn take(&self, window: WindowId) -> Vec<Mail> {
        self.with_inbox(window, std::mem::take)
    }

    /// Leaves some work that only the turning loop may do.
    pub(crate) fn later(&self, chore: impl FnOnce(&ActiveEventLoop) + 'static) {
        self.chores.borrow_mut().push(Box::new(chore));
    }

    fn with_inbox<T: Default>(&self, window: WindowId, work: impl FnOnce(&mut Vec<Mail>) -> T) -> T {
        let mut inboxes = self.inboxes.borrow_mut();
        inboxes.iter_mut().find(|(id, _)| *id == window).map(|(_, inbox)| work(inbox)).unwrap_or_default()
    }

    fn send_to_all(&self, mail: impl Fn() -> Mail) {
        self.inboxes.borrow_mut().iter_mut().for_each(|(_, inbox)| inbox.push(mail()));
    }
}

#[cfg(not(target_family = "wasm"))]
impl Post {
    pub(crate) fn has_mail(&self, window: WindowId) -> bool {
        self.with_inbox(window, |inbox| !inbox.is_empty())
    }

    /// Says whether there was a request to redraw.
    pub(crate) fn take_redraw(&self, window: WindowId) -> bool {
        self.with_inbox(window, |inbox| inbox.extract_if(.., |mail| mail.is_redraw()).count() > 0)
    }

    pub(crate) fn announce_the_end(&self) {
        self.send_to_all(|| Mail::System(WindowEvent::Destroyed));
    }
}

impl Mail {
    pub(crate) const fn is_redraw(&self) -> bool {
        matches!(self, Self::System(WindowEvent::RedrawRequested))
    }
}

/// A point in a turn of the loop at which its caller may want to act.
#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "a browser's frames have a clock of their own")
)]
pub(crate) enum Moment<'a> {
    Idle(&'a ActiveEventLoop),
    Redraw(WindowId),
}

pub(crate) struct Sorter<'a, L> {
    pub(crate) post: &'a Post,
    pub(crate) listener: L,
}

impl<L: FnMut(Moment<'_>)> ApplicationHandler for Sorter<'_, L> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        let mail = Mail::System(event);
        let is_redraw = mail.is_redraw();
        self.post.send(window, mail);
        if is_redraw {
            (self.listener)(Moment::Redraw(window));
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.post.send_to_all(|| Mail::Ready(Event::PointerMotion { x: x as f32, y: y as f32 }));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.post.chores.take().into_iter().for_each(|chore| chore(event_loop));
        (self.listener)(Moment::Idle(event_loop));
    }
}
