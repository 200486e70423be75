//! Walking by distance, from a descriptor to the picture.

use sprigg::animation::{Shift, Walk};
use sprigg::sheet::{ClipId, DirectionIndex};

use crate::files::with_dots;
use crate::stage::on_each_backend;

const WALK: &str = "\
count = 4
frm_0 = r.png
frm_1 = g.png
frm_2 = b.png
frm_3 = y.png
next_x_0 = 4
next_x_1 = 6
next_x_2 = 2
next_x_3 = 8
";

#[test]
fn distance_picks_the_frame_and_the_picture_stands_where_its_motions_put_it() {
    on_each_backend(|stage| {
        let mut cache = stage.cache(with_dots(&[("walk.fofrm", WALK)]));
        let sprite = cache.load("walk.fofrm", "map", stage.backend).unwrap();
        let (gait, mut walk) = (sprite.sheet().gait(ClipId::WHOLE, DirectionIndex(0)).unwrap(), Walk::new());
        walk.step(&gait, Shift::ZERO);
        for (moved, frame, compensation, letter) in
            [(19, 3, 1, 'y'), (21, 0, 3, 'r'), (26, 0, -2, 'r'), (29, 1, 1, 'g')]
        {
            let footing = walk.step(&gait, Shift::new(moved, 0));
            assert_eq!((footing.frame.0, footing.offset), (frame, Shift::new(compensation, 0)));
            let root = (Shift::new(moved, 0) + footing.offset).to_world();
            let row = stage.show(&sprite, footing.frame, root, [32, 1]);
            assert_eq!(row.find(letter), usize::try_from(moved + compensation).ok());
        }
    });
}
