//! What is known of the shape of each picture: its hit mask and its silhouette.

use std::sync::Arc;

use sprigg_grid::{PixelPoint, PixelSize, Transform, WorldPoint};
use sprigg_pixels::{HitMask, Silhouette};

use crate::{FrameIndex, PictureIndex, Sheet, SheetError};

/// Both cover the picture's [content](crate::Picture::content): its stored pixels, upright.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    mask: Option<Arc<HitMask>>,
    silhouette: Option<Arc<Silhouette>>,
}

impl Sheet {
    /// Whether a point of the world is on a frame drawn at `placed`, with its trim, turn, scale and flips.
    ///
    /// The frame's hit mask decides. With none, all of the untrimmed frame counts.
    pub fn hit(&self, frame: FrameIndex, placed: impl Into<Transform>, point: WorldPoint) -> bool {
        let found = self.picture(frame).zip(self.top_left(frame)).zip(placed.into().inverse());
        let Some(((picture, top_left), inverse)) = found else { return false };
        let (local, size, content) = (inverse.point(point), picture.logical_size(), picture.content());
        let (x, y) = (local.x - top_left.x, top_left.y - local.y);
        if !((0.0..size.width as f32).contains(&x) && (0.0..size.height as f32).contains(&y)) {
            return false;
        }
        let pixel = PixelPoint::new(x as u32, y as u32);
        self.mask(frame).is_none_or(|mask| {
            content.contains(pixel)
                && mask.contains(PixelPoint::new(pixel.x - content.x, pixel.y - content.y))
        })
    }

    /// The hit mask of a frame's [stored pixels](crate::Picture::content), if it has one.
    pub fn mask(&self, frame: FrameIndex) -> Option<&Arc<HitMask>> {
        self.shapes.get(self.frame(frame)?.picture.0 as usize)?.mask.as_ref()
    }

    /// The mesh that draws a frame's [stored pixels](crate::Picture::content) in place of a quad, if it has one.
    pub fn silhouette(&self, frame: FrameIndex) -> Option<&Arc<Silhouette>> {
        self.shapes.get(self.frame(frame)?.picture.0 as usize)?.silhouette.as_ref()
    }

    /// Gives a picture a hit mask.
    ///
    /// # Errors
    /// If there is no such picture, or the mask is not the size of its content.
    pub fn set_mask(
        &mut self,
        picture: PictureIndex,
        mask: impl Into<Arc<HitMask>>,
    ) -> Result<(), SheetError> {
        let mask = mask.into();
        let shape = self.shape_mut(picture, mask.size())?;
        shape.mask = Some(mask);
        Ok(())
    }

    /// Gives a picture a silhouette.
    ///
    /// # Errors
    /// If there is no such picture, or the silhouette is not the size of its content.
    pub fn set_silhouette(
        &mut self,
        picture: PictureIndex,
        silhouette: impl Into<Arc<Silhouette>>,
    ) -> Result<(), SheetError> {
        let silhouette = silhouette.into();
        let shape = self.shape_mut(picture, silhouette.size())?;
        shape.silhouette = Some(silhouette);
        Ok(())
    }

    fn shape_mut(&mut self, picture: PictureIndex, size: PixelSize) -> Result<&mut Shape, SheetError> {
        let content =
            self.pictures.get(picture.0 as usize).ok_or(SheetError::UnknownPicture(picture))?.content();
        if content.size() == size {
            Ok(&mut self.shapes[picture.0 as usize])
        } else {
            Err(SheetError::WrongSize(picture))
        }
    }
}
