use sprigg_grid::{PixelPoint, PixelSize};

use super::{
    Drawing, DrawingError, DrawingFrame, DrawingLayer, LayerAt, check_frame, check_layer, check_size,
};
use crate::Ink;

impl<X> Drawing<X> {
    /// Sets a pixel, or empties it with `None`.
    ///
    /// # Errors
    /// If there is no such layer or pixel.
    pub fn set_pixel(
        &mut self,
        layer: LayerAt,
        at: PixelPoint,
        ink: Option<Ink>,
    ) -> Result<(), DrawingError> {
        let index = self.index(at).ok_or(DrawingError::Outside(at))?;
        self.layer_mut(layer)?.pixels[index] = ink;
        Ok(())
    }

    /// Shows or hides a layer. A hidden one keeps its pixels.
    ///
    /// # Errors
    /// If there is no such layer.
    pub fn set_visible(&mut self, layer: LayerAt, visible: bool) -> Result<(), DrawingError> {
        self.layer_mut(layer)?.visible = visible;
        Ok(())
    }

    /// Crops every layer, or pads it with empty pixels. The top left stays where it is.
    ///
    /// # Errors
    /// If a side is 0 or over [`MAX_SIDE`](Drawing::MAX_SIDE).
    pub fn resize(&mut self, size: PixelSize) -> Result<(), DrawingError> {
        check_size(size)?;
        let (old_width, width) = (self.size.width as usize, size.width as usize);
        let kept = width.min(old_width);
        for layer in self.frames.iter_mut().flat_map(|frame| &mut frame.layers) {
            let mut pixels = vec![None; size.area() as usize];
            for (row, old) in pixels.chunks_exact_mut(width).zip(layer.pixels.chunks_exact(old_width)) {
                row[..kept].copy_from_slice(&old[..kept]);
            }
            layer.pixels = pixels;
        }
        self.size = size;
        Ok(())
    }

    /// Adds a frame so that it has this index, which may be one past the last.
    ///
    /// # Errors
    /// If the index is further than that, or the frame has no layers or one of another size.
    pub fn insert_frame(&mut self, index: usize, frame: DrawingFrame<X>) -> Result<(), DrawingError> {
        if index > self.frames.len() {
            return Err(DrawingError::UnknownFrame(index));
        }
        check_frame(self.size, index, &frame)?;
        self.frames.insert(index, frame);
        Ok(())
    }

    /// Takes a frame out.
    ///
    /// # Errors
    /// If it is not there, or is the only one.
    pub fn remove_frame(&mut self, index: usize) -> Result<DrawingFrame<X>, DrawingError> {
        self.frame_mut(index)?;
        if self.frames.len() == 1 { Err(DrawingError::NoFrames) } else { Ok(self.frames.remove(index)) }
    }

    /// Moves a frame so that it has the index `to`.
    ///
    /// # Errors
    /// If either is not a frame's index.
    pub fn move_frame(&mut self, from: usize, to: usize) -> Result<(), DrawingError> {
        self.frame_mut(to)?;
        self.frame_mut(from)?;
        let frame = self.frames.remove(from);
        self.frames.insert(to, frame);
        Ok(())
    }

    /// Puts a copy of a frame straight after it.
    ///
    /// # Errors
    /// If it is not there.
    pub fn duplicate_frame(&mut self, index: usize) -> Result<(), DrawingError>
    where
        X: Clone,
    {
        let copy = self.frame_mut(index)?.clone();
        self.insert_frame(index + 1, copy)
    }

    /// Adds a layer so that it has this place, which may be one past its frame's last.
    ///
    /// # Errors
    /// If the place is further than that, or the layer is of another size.
    pub fn insert_layer(&mut self, at: LayerAt, layer: DrawingLayer<X>) -> Result<(), DrawingError> {
        check_layer(self.size, at, &layer)?;
        let layers = &mut self.frame_mut(at.frame)?.layers;
        if at.layer > layers.len() {
            return Err(DrawingError::UnknownLayer(at));
        }
        layers.insert(at.layer, layer);
        Ok(())
    }

    /// Takes a layer out.
    ///
    /// # Errors
    /// If it is not there, or is its frame's only one.
    pub fn remove_layer(&mut self, at: LayerAt) -> Result<DrawingLayer<X>, DrawingError> {
        self.layer_mut(at)?;
        let layers = &mut self.frames[at.frame].layers;
        if layers.len() == 1 { Err(DrawingError::NoLayers(at.frame)) } else { Ok(layers.remove(at.layer)) }
    }

    /// Moves a layer within its frame, so that it has the index `to`.
    ///
    /// # Errors
    /// If either is not a layer of that frame.
    pub fn move_layer(&mut self, from: LayerAt, to: usize) -> Result<(), DrawingError> {
        self.layer_mut(from)?;
        self.layer_mut(LayerAt::new(from.frame, to))?;
        let layers = &mut self.frames[from.frame].layers;
        let layer = layers.remove(from.layer);
        layers.insert(to, layer);
        Ok(())
    }

    /// Puts a copy of a layer straight in front of it.
    ///
    /// # Errors
    /// If it is not there.
    pub fn duplicate_layer(&mut self, at: LayerAt) -> Result<(), DrawingError>
    where
        X: Clone,
    {
        let copy = self.layer_mut(at)?.clone();
        self.insert_layer(LayerAt::new(at.frame, at.layer + 1), copy)
    }

    fn frame_mut(&mut self, index: usize) -> Result<&mut DrawingFrame<X>, DrawingError> {
        self.frames.get_mut(index).ok_or(DrawingError::UnknownFrame(index))
    }

    fn layer_mut(&mut self, at: LayerAt) -> Result<&mut DrawingLayer<X>, DrawingError> {
        self.frame_mut(at.frame)?.layers.get_mut(at.layer).ok_or(DrawingError::UnknownLayer(at))
    }
}
