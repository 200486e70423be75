//! Bitmap fonts. Content tells the encodings apart, so their targets differ only in their seeds.

use sprigg::import::{FontFormat, FontOptions, read_font};

use crate::exercise::{self, accepted};
use crate::tree::{is_sampled, limits, tree};

pub(crate) fn bmfont(input: &[u8]) -> bool {
    read(input, FontOptions::default())
}

pub(crate) fn two_bank(input: &[u8]) -> bool {
    let mut options = FontOptions::default();
    options.image = input.contains(&0).then(|| "a.png".into());
    read(input, options)
}

fn read(input: &[u8], mut options: FontOptions) -> bool {
    FontFormat::detect(input);
    options.allow_missing_images = input.len() % 2 == 1;
    let tree = tree("main.fnt", input);
    let Some(imported) = accepted(read_font(&tree, "main.fnt", &options, &limits())) else { return false };
    exercise::report(&imported.warnings);
    exercise::font(&imported.font);
    if is_sampled(input) {
        exercise::import(tree, "fonts", "main.fnt");
    }
    true
}
