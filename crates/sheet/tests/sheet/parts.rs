//! What a sheet's parts default to, and how they are found again.

use sprigg_grid::{Anchor, CellIndex, Grid, GridLayout, PixelRect, PixelSize};
use sprigg_sheet::*;

use crate::{ms, tag, tagged, timed};

#[test]
fn tags_and_slices_may_come_before_their_frames() {
    let mut builder = Sheet::builder();
    builder.add_tag(tag("blink", 0, 1));
    builder.add_slice(Slice::new("eye", [SliceKey::new(FrameIndex(1), CanvasRect::new(1, 1, 2, 2))]));
    let page = builder.add_page(PixelSize::new(4, 4));
    let picture = builder.add_picture(Picture::new(page, PixelRect::new(0, 0, 4, 4)));
    for duration in [30, 70] {
        builder.add_frame(Frame::new(picture, Anchor::Center).with_duration(ms(duration)));
    }
    let sheet = builder.build().unwrap();
    let steps = sheet.clip("blink").unwrap().timeline().steps().map(|step| (step.frame.0, step.duration));
    assert!(steps.eq([(0, ms(30)), (1, ms(70))]));
    assert_eq!(sheet.slice("eye").unwrap().key_at(FrameIndex(1)).unwrap().bounds.width, 2);
}

#[test]
fn rectangles_keep_their_sizes_and_a_tag_plays_untimed_ones_forward_for_100_ms_each() {
    let rects = [PixelRect::new(5, 1, 3, 7), PixelRect::new(0, 0, 4, 2)];
    let mut builder = Sheet::from_rects(PixelSize::new(8, 8), rects, Anchor::Center);
    builder.add_tag(tag("all", 0, 1));
    let sheet = builder.build().unwrap();
    assert_eq!([0, 1].map(|frame| sheet.picture(FrameIndex(frame)).unwrap().rect()), rects);
    assert!(sheet.frames().iter().all(|frame| frame.duration.is_none()));
    let timeline = sheet.clip("all").unwrap().timeline();
    assert_eq!([99, 100, 199, 200].map(|time| timeline.frame_at(ms(time)).0), [0, 1, 1, 0]);
}

#[test]
fn a_clip_or_slice_is_found_by_its_id_and_tells_what_it_was_made_from() {
    let (mut builder, mut data) = (timed(&[10, 20, 40, 80]), UserData::default());
    data.text = Some("hurts".into());
    let sway = tag("sway", 1, 3).with_order(PlayOrder::PingPong);
    builder.add_tag(sway.clone());
    let key = SliceKey::new(FrameIndex(0), CanvasRect::new(0, 0, 1, 1));
    builder.add_slice(Slice::new("spike", [key]).with_data(data.clone()));
    let sheet = builder.build().unwrap();

    let clip = sheet.clip_by_id(ClipId::new("sway", None)).unwrap();
    assert_eq!((clip.name(), clip.tag(), clip.timeline().duration()), ("sway", Some(&sway), ms(180)));
    let slice = sheet.slice(SliceId::new("spike")).unwrap();
    assert_eq!((slice.name(), slice.data()), ("spike", &data));
    assert_eq!((sheet.clip_by_id(ClipId::new("spike", None)), sheet.slice("sway")), (None, None));
}

#[test]
fn a_view_or_orientation_that_was_never_named_is_none() {
    let grid = Grid::builder(PixelSize::new(1, 1)).columns(3).build().unwrap();
    let (mut layout, view) = (GridLayout::new(grid), grid.view(0, 1, 1, 2).unwrap());
    layout.add_view("tail", view).unwrap();
    layout.add_orientation("up", CellIndex(2)).unwrap();
    assert!(layout.add_orientation("down", CellIndex(3)).is_err());
    let sheet = Sheet::from_grid(grid.extent(), layout, Anchor::Center).build().unwrap();
    let layout = sheet.layout().unwrap();
    assert_eq!(["tail", "up"].map(|name| layout.view(name)), [Some(view), None]);
    assert_eq!(["up", "down"].map(|name| layout.orientation(name)), [Some(CellIndex(2)), None]);
}

#[test]
fn cursors_outlive_their_sheet_and_play_apart_on_any_thread() {
    let sheet = tagged(&[100; 3], [tag("walk", 0, 2)]);
    let [mut first, second] = [(); 2].map(|()| sheet.clip("walk").unwrap().cursor());
    drop(sheet);
    let moved = std::thread::spawn(move || {
        first.advance(ms(200));
        first
    });
    assert_eq!([moved.join().unwrap().frame(), second.frame()], [2, 0].map(FrameIndex));
}
