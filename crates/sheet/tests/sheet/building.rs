//! Building sheets, and asking them for frames and clips.

use std::time::Duration;

use sprigg_animation::{Repeat, Step, Timeline, TimelineError};
use sprigg_grid::{Anchor, CellIndex, Grid, Pivot, PixelPoint, PixelRect, PixelSize};
use sprigg_sheet::*;

const TENTH: Duration = Duration::from_millis(100);

fn strip() -> SheetBuilder {
    let grid = Grid::builder(PixelSize::new(8, 4)).columns(6).build().unwrap();
    Sheet::from_grid(grid.extent(), grid, Anchor::BottomCenter)
}

/// Each clip shows one frame: its place in `keys`.
fn with_clips(keys: &[(&str, Option<&str>)]) -> Result<Sheet, SheetError> {
    let mut builder = strip();
    for (frame, &(name, facing)) in (0..).zip(keys) {
        let clip =
            Clip::new(name, Timeline::new([Step::new(FrameIndex(frame), TENTH)], Repeat::Once).unwrap());
        builder.add_clip(facing.into_iter().fold(clip, Clip::with_facing));
    }
    builder.build()
}

#[test]
fn a_frame_index_is_a_cell_index() {
    let sheet = strip().build().unwrap();
    assert_eq!(sheet.picture(CellIndex(5)).unwrap().rect(), PixelRect::new(40, 0, 8, 4));
    assert_eq!(sheet.frame(FrameIndex(5)).unwrap().pivot, Pivot::new(0.5, 1.0));
    assert_eq!(sheet.frame(CellIndex(6)), None);
    assert_eq!(sheet.timeline(), None);
}

#[test]
fn requests_with_and_without_a_facing() {
    let (east, west) = (Some("east"), Some("west"));
    let keys = [("walk", west), ("walk", east), ("idle", east), ("idle", None), ("sit", west), ("die", None)];
    let sheet = with_clips(&keys).unwrap();
    let answer = |clip: Result<&Clip, ClipError>| {
        clip.map_or_else(|e| e.to_string(), |c| c.cursor().frame().to_string())
    };
    assert_eq!(answer(sheet.clip_facing("walk", "west")), "0");
    assert_eq!(answer(sheet.clip_facing("idle", "east")), "2");
    assert_eq!(answer(sheet.clip("idle")), "3");
    assert_eq!(answer(sheet.clip("sit")), "4");
    assert_eq!(answer(sheet.clip("walk")), r#"clip "walk" needs a facing: one of ["east", "west"]"#);
    assert_eq!(
        answer(sheet.clip_facing("idle", "west")),
        r#"clip "idle" has no facing "west"; it has ["east"]"#
    );
    let unknown = r#"there is no clip "run"; the sheet has ["die", "idle", "sit", "walk"]"#;
    assert_eq!(answer(sheet.clip("run")), unknown);
    assert_eq!(answer(sheet.clip_facing("run", "east")), unknown);
}

#[test]
fn clips_may_share_a_name_but_must_be_in_range() {
    let twice = [("walk", Some("east")), ("idle", None), ("walk", Some("east"))];
    let sheet = with_clips(&twice).unwrap();
    assert_eq!(sheet.clip("walk").unwrap(), &sheet.clips()[0]);
    assert_eq!(sheet.to_builder().build().as_ref(), Ok(&sheet));
    assert_eq!(sheet.clip_by_id(ClipId::new("walk", Some("east"))), Some(&sheet.clips()[0]));
    assert_eq!(sheet.clip_by_id(sheet.clips()[2].id()), Some(&sheet.clips()[2]));
    let seven = ["a", "b", "c", "d", "e", "f", "g"].map(|name| (name, None));
    assert_eq!(with_clips(&seven), Err(SheetError::UnknownFrame { user: "g".into(), frame: FrameIndex(6) }));
}

#[test]
fn a_huge_grid_on_a_small_page_is_refused_without_making_its_frames() {
    let grid = Grid::builder(PixelSize::new(1, 1)).rows(20_000).columns(25_000).build().unwrap();
    let error = Sheet::from_grid(PixelSize::new(16, 16), grid, Anchor::Center).build().unwrap_err();
    assert_eq!(error.to_string(), "25000 x 20000 at 0, 0 does not fit on a page of 16 x 16");
}

#[test]
fn pictures_are_checked_against_page_and_canvas() {
    let error = |picture| {
        let mut builder = strip();
        builder.add_picture(picture);
        builder.build().err()
    };
    let picture = |page, x, width| Picture::new(PageIndex(page), PixelRect::new(x, 0, width, 4));
    let (offset, canvas, added) = (PixelPoint::new(1, 0), PixelSize::new(5, 8), PictureIndex(6));
    assert_eq!(error(picture(1, 0, 8)), Some(SheetError::UnknownPage(PageIndex(1))));
    assert!(matches!(error(picture(0, 41, 8)), Some(SheetError::OutsidePage { .. })));
    assert_eq!(error(picture(0, 0, 0)), Some(SheetError::EmptyPicture(added)));
    assert_eq!(error(picture(0, 0, 8).trimmed(offset, canvas)), Some(SheetError::OutsideCanvas(added)));
    assert_eq!(error(picture(0, 0, 8).trimmed(offset, canvas).turned()), None);
    assert_eq!(Sheet::builder().build(), Err(SheetError::NoFrames));
}

#[test]
fn timed_frames_make_the_unnamed_clip() {
    let mut builder = Sheet::builder();
    let page = builder.add_page(PixelSize::new(4, 4));
    let frame =
        Frame::new(builder.add_picture(Picture::new(page, PixelRect::new(0, 0, 4, 4))), Anchor::Center);
    builder.add_frame(frame.clone().with_duration(TENTH));
    builder.add_frame(frame.clone().with_duration(TENTH * 2));
    let sheet = builder.clone().build().unwrap();
    assert_eq!([1, 2, 3].map(|n| sheet.timeline().unwrap().frame_at(TENTH * n).0), [1, 1, 0]);
    builder.add_frame(frame);
    assert_eq!(builder.build(), Err(SheetError::Timing(TimelineError::InstantStep { index: 2 })));
}
