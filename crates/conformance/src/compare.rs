use sprigg_pixels::Image;

/// Compares two straight-alpha pictures after premultiplying, so that the colour of what cannot be seen
/// does not count.
///
/// # Panics
///
/// If the sizes differ, or any channel differs by more than `tolerance`.
#[track_caller]
#[allow(unreachable_pub, reason = "sprigg's own tests share this file")]
pub fn assert_same_picture(actual: &Image, expected: &Image, tolerance: u8) {
    assert_eq!(actual.size(), expected.size(), "the pictures differ in size");
    let mut wrong = actual.pixels().zip(expected.pixels()).enumerate().filter(|(_, (ours, theirs))| {
        let [ours, theirs] = [ours, theirs].map(|color| <[u8; 4]>::from(color.premultiply()));
        ours.into_iter().zip(theirs).any(|(a, b)| a.abs_diff(b) > tolerance)
    });
    if let Some((index, (ours, theirs))) = wrong.next() {
        let width = actual.size().width as usize;
        let (x, y, count) = (index % width, index / width, wrong.count() + 1);
        panic!(
            "{count} pixels differ by over {tolerance}; the first, at {x}, {y}, is {ours:?}, not {theirs:?}"
        );
    }
}
