use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Drawing, DrawingError, DrawingFrame, DrawingLayer, Ink, LayerAt};

const FIRST: LayerAt = LayerAt::new(0, 0);

#[test]
fn resizing_keeps_the_top_left_of_hidden_layers_too() {
    let frame = DrawingFrame::new(vec![DrawingLayer::new((1..=6).map(|ink| Some(Ink(ink))).collect())]);
    let mut drawing: Drawing = Drawing::from_frames(PixelSize::new(3, 2), vec![frame]).unwrap();
    drawing.set_visible(FIRST, false).unwrap();
    drawing.resize(PixelSize::new(2, 3)).unwrap();
    assert_eq!(
        drawing.layer(FIRST).unwrap().pixels,
        [Some(1), Some(2), Some(4), Some(5), None, None].map(|ink| ink.map(Ink))
    );
    drawing.resize(PixelSize::new(3, 1)).unwrap();
    assert_eq!(drawing.layer(FIRST).unwrap().pixels, [Some(Ink(1)), Some(Ink(2)), None]);
    assert_eq!(drawing.pixel(FIRST, PixelPoint::new(1, 0)), Some(Ink(2)));
}

#[test]
fn an_edit_that_would_break_a_drawing_is_refused() {
    let (size, other) = (PixelSize::new(2, 2), PixelSize::new(257, 1));
    let (mut drawing, outside) = (Drawing::<()>::new(size).unwrap(), PixelPoint::new(2, 0));
    let wrong_length = Err(DrawingError::WrongLength { layer: FIRST, found: 257, size });
    assert_eq!(drawing.remove_frame(0), Err(DrawingError::NoFrames));
    assert_eq!(drawing.remove_layer(FIRST), Err(DrawingError::NoLayers(0)));
    assert_eq!(drawing.resize(other), Err(DrawingError::InvalidSize(other)));
    assert_eq!(drawing.set_pixel(FIRST, outside, None), Err(DrawingError::Outside(outside)));
    assert_eq!(drawing.insert_layer(FIRST, DrawingLayer::blank(other)), wrong_length);
    assert_eq!(drawing.insert_frame(0, DrawingFrame::blank(other)), wrong_length);
    assert_eq!(drawing.insert_frame(2, DrawingFrame::blank(size)), Err(DrawingError::UnknownFrame(2)));
    assert_eq!(drawing.move_layer(FIRST, 1), Err(DrawingError::UnknownLayer(LayerAt::new(0, 1))));
    assert_eq!(drawing, Drawing::new(size).unwrap());
}
