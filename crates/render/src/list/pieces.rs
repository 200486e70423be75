//! Draws that take part of a frame, stretch it or repeat it. All of them stay instanced.

use sprigg_grid::{Anchor, CellIndex, Pivot, PixelRect, WorldPoint, WorldRect, WorldVector};
use sprigg_sheet::{FrameIndex, PageIndex, Picture};

use super::{NineSlice, TextureRef};
use crate::backend::quad::Span;
use crate::backend::{FrameQuad, Instance};
use crate::catalog::{Key, MAX_FRAMES, PageRef};
use crate::{Painter, Placement, RenderError, SpriteId, Target, Texture, TilesId};

/// Any one picture: `(sprite, frame)`, `(tiles, cell)`, a `&Texture` or a `&Target`.
///
/// A whole texture's pivot is its top left.
#[derive(Clone, Copy, Debug)]
pub struct Art<'a>(Source<'a>);

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Frame(Key, u32),
    Whole(&'a Texture),
}

impl<F: Into<FrameIndex>> From<(SpriteId, F)> for Art<'_> {
    fn from((sprite, frame): (SpriteId, F)) -> Self {
        Self(Source::Frame(sprite.0, frame.into().0))
    }
}

impl From<(TilesId, CellIndex)> for Art<'_> {
    fn from((tiles, cell): (TilesId, CellIndex)) -> Self {
        Self(Source::Frame(tiles.0, cell.0))
    }
}

impl<'a> From<&'a Texture> for Art<'a> {
    fn from(texture: &'a Texture) -> Self {
        Self(Source::Whole(texture))
    }
}

impl<'a> From<&'a Target> for Art<'a> {
    fn from(target: &'a Target) -> Self {
        target.texture().into()
    }
}

/// An [`Art`] that has been looked up.
struct Found {
    texture: TextureRef,
    picture: Picture,
    pivot: Pivot,
}

impl Found {
    fn size(&self) -> [f32; 2] {
        let size = self.picture.logical_size();
        [size.width as f32, size.height as f32]
    }

    /// The top left of a picture of this size, in pixels right and down from the pivot.
    fn corner(&self, [width, height]: [f32; 2]) -> [f32; 2] {
        [-self.pivot.x * width, -self.pivot.y * height]
    }
}

impl Painter<'_> {
    /// Draws a whole picture. Use it for textures and targets; [`sprite`](Self::sprite) is faster
    /// for frames.
    ///
    /// # Errors
    /// If an id is stale, or has no such frame.
    pub fn image<'t>(
        &mut self,
        art: impl Into<Art<'t>>,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        self.cropped(art, PixelRect::new(0, 0, u32::MAX, u32::MAX), placement)
    }

    /// Draws only the pixels inside `crop`, where they would be in the whole picture, as for a
    /// health bar. `crop` is in pixels of the untrimmed frame, and may reach outside it.
    ///
    /// # Errors
    /// If an id is stale, or has no such frame.
    pub fn cropped<'t>(
        &mut self,
        art: impl Into<Art<'t>>,
        crop: PixelRect,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        let placement = placement.into();
        self.with_art(art.into(), placement, |painter, found| {
            let (size, corner) = (found.size(), found.corner(found.size()));
            let edges = [[crop.x as f32, crop.right() as f32], [crop.y as f32, crop.bottom() as f32]];
            let spans = [0, 1].map(|axis| {
                let from = edges[axis].map(|edge| edge.min(size[axis]));
                Span { from, to: from.map(|edge| corner[axis] + edge) }
            });
            painter.piece(found, spans, placement)
        })
    }

    /// Stretches a picture to `size` with its corners unchanged, as for a panel.
    ///
    /// `cuts` is the centre, which stretches both ways, or a slice's key. The frame's pivot applies to
    /// the new size. If `size` has no room for the borders, they all shrink by one factor.
    ///
    /// # Errors
    /// If an id is stale or has no such frame, the centre is empty or leaves its panel, or `size` is
    /// negative or not finite.
    pub fn nine_slice<'t>(
        &mut self,
        art: impl Into<Art<'t>>,
        cuts: impl Into<NineSlice>,
        size: impl Into<WorldVector>,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        let (cuts, placement, size) = (cuts.into(), placement.into(), checked_size(size.into())?);
        self.with_art(art.into(), placement, |painter, found| {
            let [columns, rows] = cuts.spans(found.picture.logical_size(), found.corner(size), size)?;
            let pieces = || rows.into_iter().flat_map(|row| columns.map(|column| [column, row]));
            painter.in_coats(|painter| pieces().try_for_each(|spans| painter.piece(found, spans, placement)))
        })
    }

    /// Repeats a picture from the top left to fill `size`, cutting the last column and row. The
    /// pivot applies to the new size.
    ///
    /// # Errors
    /// If an id is stale or has no such frame, or `size` is negative, not finite or holds millions
    /// of copies.
    pub fn tiled<'t>(
        &mut self,
        art: impl Into<Art<'t>>,
        size: impl Into<WorldVector>,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        let (placement, size) = (placement.into(), checked_size(size.into())?);
        self.with_art(art.into(), placement, |painter, found| {
            let (tile, corner, scale) = (found.size(), found.corner(size), painter.style().scale);
            let [columns, rows] = [0, 1].map(|axis| (size[axis] / tile[axis]).ceil() as u32);
            if u64::from(columns.max(1)) * u64::from(rows.max(1)) > MAX_FRAMES.into() {
                return Err(RenderError::BadGeometry(
                    "a tiled draw may have about four million copies at most",
                ));
            }
            // Four quads serve every copy: whole, cut on the right, cut below, and cut on both.
            let frames = [[false, false], [true, false], [false, true], [true, true]].map(|cut| {
                let spans = [0, 1].map(|axis| {
                    let before = [columns, rows][axis].saturating_sub(1) as f32 * tile[axis];
                    let length = if cut[axis] { size[axis] - before } else { tile[axis] };
                    Span { from: [0.0, length], to: [0.0, length] }
                });
                painter.add_quad(found, spans)
            });
            painter.in_coats(|painter| {
                for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                    if let Some(frame) =
                        frames[usize::from(column + 1 == columns) + 2 * usize::from(row + 1 == rows)]
                    {
                        let (x, y) = (corner[0] + column as f32 * tile[0], corner[1] + row as f32 * tile[1]);
                        painter.finish.shift = WorldPoint::new(x, -y);
                        painter.emit_quad(
                            found.texture,
                            frame,
                            placement.shifted(WorldPoint::new(x * scale, -y * scale)),
                        )?;
                    }
                }
                Ok(())
            })
        })
    }

    /// Stretches `from`, which is a rectangle of a frame, over `to`. In both, y is up from the top-left corner.
    pub(super) fn part(
        &mut self,
        key: Key,
        frame: u32,
        [from, to]: [WorldRect; 2],
        placement: Placement,
    ) -> Result<(), RenderError> {
        let across = Span { from: [from.min.x, from.max.x], to: [to.min.x, to.max.x] };
        let down = Span { from: [-from.max.y, -from.min.y], to: [-to.max.y, -to.min.y] };
        self.with_art(Art(Source::Frame(key, frame)), placement, |painter, found| {
            painter.piece(found, [across, down], placement)
        })
    }

    fn with_art(
        &mut self,
        art: Art<'_>,
        placement: Placement,
        draw: impl FnOnce(&mut Painter<'_>, &Found) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        self.as_one(placement.transform().origin.y).group(|painter| {
            let found = match art.0 {
                Source::Frame(key, index) => {
                    let (picture, pivot) = painter.list.snapshot.entry(key)?.1.picture(index)?;
                    Found {
                        texture: TextureRef::Page(PageRef { slot: key.index, page: picture.page() }),
                        picture,
                        pivot,
                    }
                }
                Source::Whole(texture) => Found {
                    texture: painter.list.keep(texture),
                    picture: Picture::new(PageIndex(0), texture.size().into()),
                    pivot: Anchor::TopLeft.into(),
                },
            };
            draw(painter, &found)?;
            painter.list.check_room(0)
        })
    }

    fn piece(&mut self, found: &Found, spans: [Span; 2], placement: Placement) -> Result<(), RenderError> {
        self.add_quad(found, spans).map_or(Ok(()), |frame| self.emit_quad(found.texture, frame, placement))
    }

    /// Gives the piece's [`Instance::frame`], or `None` if there is nothing of it to draw.
    fn add_quad(&mut self, found: &Found, spans: [Span; 2]) -> Option<u32> {
        // An effect may draw where the picture is clear, and so where it was trimmed.
        let quads: &[_] =
            match self.has_effect().then(|| FrameQuad::untrimmed(&found.picture, spans)).flatten() {
                Some([whole, stored]) => &[whole, stored],
                None => &[FrameQuad::piece(&found.picture, spans)?],
            };
        let start = self.list.next_quad();
        self.list.quads.extend(quads.iter().map(|&quad| match found.texture {
            TextureRef::Page(page) => self.list.snapshot.entry_of(page).frames.bind(page.page, quad),
            TextureRef::Direct(_) => quad,
        }));
        Some(Instance::frame_of(start, quads.len() - 1))
    }
}

fn checked_size(size: WorldVector) -> Result<[f32; 2], RenderError> {
    match <[f32; 2]>::from(size) {
        sides if !sides.iter().all(|side| side.is_finite()) => Err(RenderError::NotFinite),
        sides if sides.iter().any(|&side| side < 0.0) => {
            Err(RenderError::BadGeometry("a size cannot be negative"))
        }
        sides => Ok(sides),
    }
}
