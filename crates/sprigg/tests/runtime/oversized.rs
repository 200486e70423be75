//! Images that the limits let through, but that no texture can hold.

use sprigg::import::encode_png;
use sprigg::prelude::*;
use sprigg::source::{Limits, Memory};

use crate::files::with_dots;
use crate::stage::{FIRST, on_each_backend};

#[test]
fn an_image_wider_than_the_backend_allows_is_refused_and_others_still_load() {
    on_each_backend(|stage| {
        let (most, mut limits) = (stage.backend.max_texture_side(), Limits::default());
        limits.image_side = (2 * most).into();
        let wide = encode_png(&Image::filled(PixelSize::new(most + 1, 1), Color::WHITE)).unwrap();

        let tree = Memory::new().with("wide.png", wide.clone());
        let prepared = Loader::new(tree).limits(limits.clone()).prepare().unwrap();
        let from_tree = Assets::new().upload(&prepared, stage.backend).unwrap_err();
        let mut cache = stage.cache(with_dots(&[]).with("wide.png", wide)).limits(limits);
        let by_path = cache.load("wide.png", "map", stage.backend).unwrap_err();
        for message in [from_tree, by_path].map(|error| error.to_string()) {
            assert!(message.contains("wide.png") && message.contains(&most.to_string()), "{message}");
        }

        let red = cache.load("r.png", "map", stage.backend).unwrap();
        assert_eq!((red.sheet().picture(FIRST).is_some(), cache.page_count()), (true, 1));
    });
}
