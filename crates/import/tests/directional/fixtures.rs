use sprigg_diagnostic::{Code, Report};
use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_import::{ImportedSheet, SheetOptions, read_sheet};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::FrameIndex;
use sprigg_source::{Limits, Memory};

pub(crate) type Outcome = Result<ImportedSheet, Report>;

/// A picture that [`shown`] knows by `number`.
pub(crate) fn png(number: u8) -> Vec<u8> {
    sprigg_testing::png(3, 2, |_, _| Color::rgb(number * 4, 0, 0))
}

/// Colour `n` is known to [`shown`] as `n % 64`, and has `n / 64` in its green.
pub(crate) fn palette() -> Vec<u8> {
    (0..=255).flat_map(|index| [index % 64, index / 64, 0]).collect()
}

/// A frame of 3 × 2 in one colour, which moves by that number across and its negative down.
pub(crate) fn frm_frame(index: u8) -> Vec<u8> {
    let words: [i16; 6] = [3, 2, 0, 6, index.into(), -i16::from(index)];
    words.into_iter().flat_map(i16::to_be_bytes).chain([index; 6]).collect()
}

/// A file with these colours for each direction's frames. Direction `d` has the offset (d + 1, -d - 10).
pub(crate) fn frm(rate: u16, directions: &[&[u8]]) -> Vec<u8> {
    let mut file = vec![0; 62];
    file[3] = 4;
    set_word(&mut file, 4, rate);
    set_word(&mut file, 8, directions[0].len() as u16);
    for (slot, frames) in directions.iter().enumerate() {
        let start = file.len() as u16 - 62;
        set_word(&mut file, 0x0a + 2 * slot, slot as u16 + 1);
        set_word(&mut file, 0x16 + 2 * slot, (slot as u16 + 10).wrapping_neg());
        set_word(&mut file, 0x24 + 4 * slot, start);
        file.extend(frames.iter().copied().flat_map(frm_frame));
    }
    file
}

pub(crate) fn six_directions() -> Vec<u8> {
    frm(12, &[&[1, 2], &[11, 12], &[21, 22], &[31, 32], &[41, 42], &[51, 52]])
}

pub(crate) fn set_word(file: &mut [u8], at: usize, word: u16) {
    file[at..at + 2].copy_from_slice(&word.to_be_bytes());
}

/// `a.fofrm`, beside `0.png` to `9.png`, `six.frm` and `color.pal`.
pub(crate) fn tree(descriptor: impl AsRef<[u8]>) -> Memory {
    let images: Memory = (0..10).map(|number| (format!("{number}.png"), png(number))).collect();
    images
        .with("a.fofrm", descriptor.as_ref().to_vec())
        .with("six.frm", six_directions())
        .with("color.pal", palette())
}

pub(crate) fn open_with(tree: &Memory, path: &str, set: impl FnOnce(&mut SheetOptions)) -> Outcome {
    let mut options = SheetOptions::default();
    set(&mut options);
    read_sheet(tree, path, &options, &Limits::default())
}

pub(crate) fn open(tree: &Memory, path: &str) -> Outcome {
    open_with(tree, path, |_| {})
}

pub(crate) fn attempt(descriptor: &str) -> Outcome {
    open(&tree(descriptor), "a.fofrm")
}

/// A descriptor that must give no warning.
#[track_caller]
pub(crate) fn load(descriptor: &str) -> ImportedSheet {
    let imported = attempt(descriptor).unwrap();
    assert!(imported.warnings.is_empty(), "{}", imported.warnings);
    imported
}

#[track_caller]
pub(crate) fn assert_says(report: &Report, code: Code, words: &str) {
    assert_eq!(report.codes(), [code], "{report}");
    assert!(report.to_string().contains(words), "{report}");
}

#[track_caller]
pub(crate) fn assert_refused(outcome: Outcome, code: Code, words: &str) {
    assert_says(&outcome.unwrap_err(), code, words);
}

fn indices(imported: &ImportedSheet) -> impl Iterator<Item = FrameIndex> {
    (0..imported.sheet.all_frames().len() as u32).map(FrameIndex)
}

/// The top left pixel of every frame, one direction after another.
pub(crate) fn colors(imported: &ImportedSheet) -> Vec<Color> {
    indices(imported)
        .map(|at| imported.frame_image(at).unwrap().get(PixelPoint::new(0, 0)).unwrap())
        .collect()
}

pub(crate) fn shown(imported: &ImportedSheet) -> Vec<u8> {
    colors(imported).iter().map(|color| color.r / 4).collect()
}

pub(crate) fn offsets(imported: &ImportedSheet) -> Vec<(i32, i32)> {
    let sheet = &imported.sheet;
    let offset = |at| sheet.frame(at).unwrap().offset(sheet.picture(at).unwrap().logical_size());
    indices(imported).map(offset).map(|offset| (offset.x, offset.y)).collect()
}

pub(crate) fn motions(imported: &ImportedSheet) -> Vec<(i32, i32)> {
    imported.sheet.all_frames().iter().map(|frame| (frame.motion.x, frame.motion.y)).collect()
}

/// Empty if the sheet is untimed.
pub(crate) fn millis(imported: &ImportedSheet) -> Vec<u128> {
    imported.sheet.frames().iter().filter_map(|frame| Some(frame.duration?.as_millis())).collect()
}

/// An uncompressed or run-length TGA file. `descriptor` holds the alpha bits and the row order.
pub(crate) fn tga(image: &Image, is_packed: bool, depth: u8, descriptor: u8, id: &[u8]) -> Vec<u8> {
    let PixelSize { width, height } = image.size();
    let mut file = vec![id.len() as u8, 0, if is_packed { 10 } else { 2 }, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    file.extend([width, height].into_iter().flat_map(|side| (side as u16).to_le_bytes()));
    file.extend([depth, descriptor].iter().chain(id));
    let mut rows = image.clone();
    if descriptor & 0x20 == 0 {
        rows.flip_rows();
    }
    let pixels: Vec<_> = rows.pixels().collect();
    // Runs go on past the ends of rows, as older writers' do.
    for run in pixels.chunk_by(|a, b| is_packed && a == b).flat_map(|run| run.chunks(128)) {
        file.extend(is_packed.then(|| if run.len() == 1 { 0 } else { 0x7f + run.len() as u8 }));
        file.extend(&[run[0].b, run[0].g, run[0].r, run[0].a][..usize::from(depth / 8)]);
    }
    file
}
