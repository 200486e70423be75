use winit::window::CursorIcon;

/// How the pointer looks over a [`Window`](crate::Window).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerShape {
    /// The usual one.
    #[default]
    Arrow,
    /// A pointing hand, for a link.
    Hand,
    /// A bar, for text that can be edited.
    Text,
    /// A cross, for picking one pixel or cell.
    Crosshair,
    /// A closed hand, for dragging.
    Grabbing,
    /// Arrows to the left and right.
    ResizeHorizontal,
    /// Arrows up and down.
    ResizeVertical,
}

impl PointerShape {
    pub(super) const fn icon(self) -> CursorIcon {
        match self {
            Self::Arrow => CursorIcon::Default,
            Self::Hand => CursorIcon::Pointer,
            Self::Text => CursorIcon::Text,
            Self::Crosshair => CursorIcon::Crosshair,
            Self::Grabbing => CursorIcon::Grabbing,
            Self::ResizeHorizontal => CursorIcon::EwResize,
            Self::ResizeVertical => CursorIcon::NsResize,
        }
    }
}
