use sprigg_grid::{Pivot, PixelSize, Transform, WorldPoint, WorldRect};

use crate::{DirectionIndex, FrameIndex, Sheet, SliceId, UserData};

/// A pixel of a frame's untrimmed canvas, from its top left. It may lie outside the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CanvasPoint {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl CanvasPoint {
    /// A point from its coordinates.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// A rectangle on a frame's untrimmed canvas. It may reach outside the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CanvasRect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl CanvasRect {
    /// A rectangle from its top-left pixel and its sides.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    fn middle(self) -> [f32; 2] {
        [self.x as f32 + self.width as f32 / 2.0, self.y as f32 + self.height as f32 / 2.0]
    }
}

/// Where a [`Slice`] is from one frame until its next key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SliceKey {
    /// The first frame to which it applies.
    pub frame: FrameIndex,
    /// Its rectangle. With no width or no height, the slice is hidden.
    pub bounds: CanvasRect,
    /// The part that stretches in a nine-slice, from the corner of `bounds`.
    pub center: Option<CanvasRect>,
    /// Its pivot, from the corner of `bounds`.
    pub pivot: Option<CanvasPoint>,
}

impl SliceKey {
    /// A key with no centre and no pivot.
    pub const fn new(frame: FrameIndex, bounds: CanvasRect) -> Self {
        Self { frame, bounds, center: None, pivot: None }
    }

    /// The same key with a nine-slice centre.
    #[must_use]
    pub const fn with_center(self, center: CanvasRect) -> Self {
        Self { center: Some(center), ..self }
    }

    /// The same key with a pivot.
    #[must_use]
    pub const fn with_pivot(self, pivot: CanvasPoint) -> Self {
        Self { pivot: Some(pivot), ..self }
    }

    /// Its point on the canvas: the pivot, else the middle of the centre, else its own middle.
    fn point(&self) -> [f32; 2] {
        let within =
            self.pivot.map(|pivot| [pivot.x as f32, pivot.y as f32]).or(self.center.map(CanvasRect::middle));
        within.map_or(self.bounds.middle(), |[x, y]| [self.bounds.x as f32 + x, self.bounds.y as f32 + y])
    }
}

/// A named rectangle that moves from frame to frame: a hit box, an attachment point or a panel.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    pub(crate) id: SliceId,
    name: String,
    keys: Vec<SliceKey>,
    data: UserData,
}

impl Slice {
    /// A slice from its keys, in any order. Of two on one frame, the later wins.
    pub fn new(name: impl Into<String>, keys: impl IntoIterator<Item = SliceKey>) -> Self {
        let (name, mut keys) = (name.into(), Vec::from_iter(keys));
        keys.sort_by_key(|key| key.frame);
        Self { id: SliceId::new(&name), name, keys, data: UserData::default() }
    }

    /// The same slice with what an artist attached.
    #[must_use]
    pub fn with_data(self, data: UserData) -> Self {
        Self { data, ..self }
    }

    /// Its id in its sheet. Slices that share a name have different ids.
    pub const fn id(&self) -> SliceId {
        self.id
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its keys, by frame.
    pub fn keys(&self) -> &[SliceKey] {
        &self.keys
    }

    /// What an artist attached.
    pub const fn data(&self) -> &UserData {
        &self.data
    }

    /// The key in force on a frame. There is none before the first, or while the slice is hidden.
    pub fn key_at(&self, frame: FrameIndex) -> Option<&SliceKey> {
        let key = self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last()?;
        (key.bounds.width > 0 && key.bounds.height > 0).then_some(key)
    }

    pub(crate) fn pivot_at(&self, frame: FrameIndex, canvas: PixelSize) -> Option<Pivot> {
        let [x, y] = self.key_at(frame)?.point();
        Some(Pivot::new(x / canvas.width as f32, y / canvas.height as f32))
    }
}

/// Each of these gives `None` if the sheet lacks the slice or the frame, or no key is in force.
///
/// `placed` is where the frame is drawn: a position, or a transform with its turn, scale and flips.
impl Sheet {
    /// A slice's point as a pivot: its key's pivot, else the middle of its centre, else its middle.
    pub fn slice_pivot(&self, slice: impl Into<SliceId>, frame: FrameIndex) -> Option<Pivot> {
        self.slice(slice)?
            .pivot_at(self.in_direction(frame, DirectionIndex(0)), self.picture(frame)?.logical_size())
    }

    /// That same point in the world, such as the hand that holds a torch.
    pub fn slice_point(
        &self,
        slice: impl Into<SliceId>,
        frame: FrameIndex,
        placed: impl Into<Transform>,
    ) -> Option<WorldPoint> {
        let [x, y] = self.slice_key(slice.into(), frame)?.point();
        let top_left = self.top_left(frame)?;
        Some(placed.into().point(WorldPoint::new(top_left.x + x, top_left.y - y)))
    }

    /// A slice's rectangle in the world, such as a hit box. If it is turned, its upright bounds.
    pub fn slice_bounds(
        &self,
        slice: impl Into<SliceId>,
        frame: FrameIndex,
        placed: impl Into<Transform>,
    ) -> Option<WorldRect> {
        let (bounds, top_left) = (self.slice_key(slice.into(), frame)?.bounds, self.top_left(frame)?);
        let (left, top, height) =
            (top_left.x + bounds.x as f32, top_left.y - bounds.y as f32, bounds.height as f32);
        Some(placed.into().bounds(WorldRect::new(left, top - height, bounds.width as f32, height)))
    }

    fn slice_key(&self, slice: SliceId, frame: FrameIndex) -> Option<&SliceKey> {
        self.slice(slice)?.key_at(self.in_direction(frame, DirectionIndex(0)))
    }

    /// The top left of a frame's whole canvas, in pixels from its pivot with y up.
    pub fn top_left(&self, frame: FrameIndex) -> Option<WorldPoint> {
        let canvas = self.frame(frame)?.pivot.bounds(self.picture(frame)?.logical_size());
        Some(WorldPoint::new(canvas.min.x, canvas.max.y))
    }
}
