//! A display of our own, on which the only window is the example's.

use anyhow::Context;
use image::RgbImage;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, MapState, Window};
use x11rb::rust_connection::RustConnection;

use crate::bench::setup::Display;

pub(super) struct Screen {
    connection: RustConnection,
    display: Display,
}

impl Screen {
    pub(super) fn open() -> anyhow::Result<Self> {
        let display = Display::open()?;
        let (connection, _) = RustConnection::connect(Some(display.name())).context("cannot reach Xvfb")?;
        Ok(Self { connection, display })
    }

    pub(super) fn name(&self) -> &str {
        self.display.name()
    }

    /// What the screen shows, once there is a window on it.
    pub(super) fn window_picture(&self) -> anyhow::Result<Option<RgbImage>> {
        if self.window()?.is_none() {
            return Ok(None);
        }
        let screen = &self.connection.setup().roots[0];
        let (width, height) = (screen.width_in_pixels, screen.height_in_pixels);
        let shown = self.connection.get_image(ImageFormat::Z_PIXMAP, screen.root, 0, 0, width, height, !0)?;
        let pixels = shown.reply()?.data.chunks_exact(4).flat_map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect();
        Ok(RgbImage::from_vec(width.into(), height.into(), pixels))
    }

    /// Says what a window manager says when the close button is clicked.
    pub(super) fn close_window(&self) -> anyhow::Result<()> {
        let window = self.window()?.context("its window has gone")?;
        let atom = |name: &[u8]| anyhow::Ok(self.connection.intern_atom(false, name)?.reply()?.atom);
        let data = [atom(b"WM_DELETE_WINDOW")?, x11rb::CURRENT_TIME, 0, 0, 0];
        let message = ClientMessageEvent::new(32, window, atom(b"WM_PROTOCOLS")?, data);
        Ok(self.connection.send_event(false, window, EventMask::NO_EVENT, message)?.check()?)
    }

    fn window(&self) -> anyhow::Result<Option<Window>> {
        for window in self.connection.query_tree(self.connection.setup().roots[0].root)?.reply()?.children {
            // One that was made only to try a driver may have gone since it was listed.
            let attributes = self.connection.get_window_attributes(window)?.reply();
            if attributes.is_ok_and(|it| it.map_state == MapState::VIEWABLE) {
                return Ok(Some(window));
            }
        }
        Ok(None)
    }
}
