//! Files that are cut short, corrupted, or ask for far more than they hold.

use sprigg_import::{SheetOptions, codes};
use sprigg_pixels::Color;
use sprigg_source::Limits;

use crate::writer::{
    DOT, Fields, GROUP, Header, LAYER, Layer, MEMBER, chunk, note, on, palette, slice, tags, tile_layer,
    tileset,
};
use crate::{knight, pixels, random, read, read_with};

/// A small file with one of nearly everything.
fn sampler(depth: i32) -> Vec<u8> {
    let wide = |pixels: &[u8]| pixels.repeat(depth as usize / 8);
    let first = [
        chunk(4).words(&[1]).bytes(&[0, 1, 9, 9, 9]),
        palette(0, &[Color::CLEAR, Color::WHITE, Color::rgba(200, 9, 70, 99)]),
        chunk(0x2020)
            .longs(&[4, 0, 1, 0, 1])
            .text("list")
            .words(&[17])
            .longs(&[1])
            .words(&[14])
            .longs(&[1, 2]),
        tileset(6, 2, [2, 1], &wide(&[0, 0, 1, 2])),
        tags(&[("all", [0, 1], 2, 2)]),
        note("a tag's"),
        Layer { flags: 9, ..LAYER }.named("back"),
        Layer { blend: if depth == 8 { 0 } else { 12 }, ..GROUP }.named("group"),
        MEMBER.named("member"),
        tile_layer("tiles"),
        slice("pivot", 3, &[&[0, 0, 0, 2, 2, 0, 0, 1, 1, 1, 1]]),
        on(0).raw([2, 1], &wide(&[1, 2])),
        on(2).packed([2, 2], &wide(&[2, 1, 0, 2])),
        note("mark"),
        on(3).tiles([2, 1], 32, &[(1, 0), (1, 7)]),
    ];
    Header { size: [4, 3], depth, flags: 3, ..DOT }.file(&[&first, &[on(2).link(0), on(3).link(0)]])
}

fn peak_bytes(run: impl FnOnce()) -> u64 {
    allocation_counter::measure(run).bytes_max
}

#[test]
fn every_truncation_is_an_error() {
    for file in [sampler(8), sampler(32), knight()] {
        assert!(read(&file).unwrap().warnings.is_empty());
        for length in 0..file.len() {
            assert_eq!(
                read(&file[..length]).unwrap_err().codes(),
                [codes::BROKEN_ASEPRITE],
                "{length} bytes"
            );
        }
    }
}

#[test]
fn an_error_names_the_file_byte_frame_and_chunk() {
    // The header, a frame with one layer, a frame's heading, a chunk's heading and a cel's fields.
    let offset = 128 + (16 + 25) + 16 + 6 + 20;
    let report = read(&DOT.file(&[&[LAYER.named("a")], &[on(0).raw([2, 2], &[0; 3])]])).unwrap_err();
    let problem = report.iter().next().unwrap();
    assert_eq!(problem.file(), Some("graphics/test.aseprite"));
    assert_eq!(
        problem.message(),
        format!("at byte {offset} (frame 1, cel chunk): cut short, with 3 of the next 16 bytes")
    );
}

#[test]
fn other_files_with_the_extension_are_named() {
    for (file, what) in [
        (&b""[..], "empty"),
        (b"ASEF\0\x01\0\0", "Adobe"),
        (b"version https://git-lfs.github.com", "Git LFS"),
    ] {
        assert!(read(file).unwrap_err().to_string().contains(what), "{what}");
    }
}

#[test]
fn claims_far_beyond_the_file_are_refused_in_little_memory() {
    let with = |chunks: &[Fields]| DOT.file(&[&[&[tile_layer("a")], chunks].concat()]);
    let cell = on(0).tiles([1, 1], 32, &[(1, 0)]);
    let patched = |at: usize, bytes: &[u8]| {
        let mut file = with(&[]);
        file[at..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    let nested = (0..1000).map(|level| Layer { level, ..GROUP }.named("g")).collect::<Vec<_>>();
    let cases = [
        (patched(6, &[255; 2]), "cut short"),
        (patched(8, &[255; 4]), "image_side"),
        (patched(128, &[255; 4]), "cut short"),
        (patched(134, &[255; 10]), "cut short"),
        (patched(144, &[255; 4]), "cut short"),
        (patched(144, &[0; 4]), "no room"),
        (Header { size: [8192, 8192], ..DOT }.file(&[&[][..]; 100]), "sheet_pixels"),
        (with(&[on(0).packed([65535, 65535], &[0; 4])]), "sheet_pixels"),
        (with(&[on(0).packed([8000, 8000], &[0; 4])]), "cannot hold"),
        (with(&[on(0).raw([8000, 8000], &[0; 4])]), "cut short"),
        (with(&[on(0).packed([1, 1], &vec![0; 1 << 24])]), "unpack to over"),
        (with(&[on(0).packed([2, 1], &[0; 4])]), "4 bytes, not 8"),
        (with(&[tileset(6, -1, [65535, 65535], &[0; 4]), cell.clone()]), "sheet_pixels"),
        (with(&[tileset(6, 1 << 20, [8, 8], &[0; 4]), cell.clone()]), "cannot hold"),
        (with(&[tileset(6, 1, [0, 8], &[]), cell.clone()]), "tile cannot be"),
        (with(&[cell]), "no tileset"),
        (with(&[chunk(0x2019).longs(&[-1, 0, -1]).zeros(20)]), "cut short"),
        (with(&[chunk(0x2018).words(&[-1]).zeros(8)]), "cut short"),
        (with(&[chunk(0x2022).longs(&[-1, 0, 0]).text("a")]), "cut short"),
        (with(&[chunk(0x2008).longs(&[-1]).zeros(8)]), "cut short"),
        (with(&nested), "nested"),
        (
            DOT.file(&[&[&[tags(&[("a", [0, 1999], 2, 0); 300])][..]][..], &vec![&[][..]; 1999]].concat()),
            "sheet_steps",
        ),
    ];
    for (index, (file, cause)) in cases.into_iter().enumerate() {
        let peak = peak_bytes(|| {
            let report = read(&file).unwrap_err().to_string();
            assert!(report.contains(cause), "case {index}: {report}");
        });
        assert!(peak < 1 << 20, "case {index} took {peak} bytes");
    }
}

#[test]
fn drawing_one_cel_many_times_counts_against_the_limit() {
    let first = [LAYER.named("a"), on(0).packed([10, 10], &[9; 400])];
    let (link, mut limits) = ([on(0).link(0)], Limits::default());
    let file = Header { size: [10, 10], ..DOT }.file(&[&first, &link, &link]);
    let outcomes = [599, 600].map(|pixels| {
        limits.sheet_pixels = pixels;
        read_with(&file, &SheetOptions::default(), &limits).is_ok()
    });
    assert_eq!(outcomes, [false, true]);
}

#[test]
fn links_in_a_ring_draw_nothing() {
    let imported =
        read(&DOT.file(&[&[LAYER.named("a"), on(0).link(1)], &[on(0).link(0)], &[on(0).link(2)]])).unwrap();
    assert_eq!(imported.warnings.codes(), [codes::ODD_ASEPRITE; 3]);
    assert_eq!([0, 1, 2].map(|frame| pixels(&imported, frame)), [[Color::CLEAR]; 3]);
}

#[test]
fn mutations_give_a_sheet_or_a_reason_within_the_limits() {
    let (mut random, mut limits, mut outcomes) = (random(1), Limits::default(), [0; 2]);
    limits.sheet_pixels = 1 << 17;
    for (original, rounds) in [(sampler(8), 20_000), (sampler(32), 10_000), (knight(), 300)] {
        for round in 0..rounds {
            let mut file = original.clone();
            for _ in 0..=random() % 3 {
                let at = random() as usize % file.len();
                file[at] = [0, 1, 2, 3, 127, 128, 255, random() as u8][random() as usize % 8];
            }
            let peak = peak_bytes(|| {
                let result = read_with(&file, &SheetOptions::default(), &limits);
                assert!(
                    result.as_ref().err().is_none_or(sprigg_diagnostic::Report::has_errors),
                    "round {round}"
                );
                outcomes[usize::from(result.is_ok())] += 1;
            });
            assert!(peak < 4 << 20, "round {round} took {peak} bytes");
        }
    }
    assert!(outcomes.iter().all(|&count| count > 2000), "{outcomes:?}");
}
