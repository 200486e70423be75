use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{PageIndex, PixelRect, PixelSize};
use sprigg_pack::{FontFace, FontModel, OutlineFont, Pack, codes};
use sprigg_sheet::PageBinding;
use sprigg_source::Limits;
use sprigg_text::BitmapRules;

use crate::samples::{Dice, bitmap_font, read, small};

pub(crate) type Sections = Vec<([u8; 4], Vec<u8>)>;

fn sections() -> Sections {
    sections_of(&small())
}

pub(crate) fn sections_of(pack: &Pack) -> Sections {
    let (file, mut sections) = (pack.to_bytes().unwrap(), Vec::new());
    let mut rest = &file[16..file.len() - 8];
    while !rest.is_empty() {
        let length = u64::from_le_bytes(rest[4..12].try_into().unwrap()) as usize;
        sections.push((rest[..4].try_into().unwrap(), rest[12..][..length].to_vec()));
        rest = &rest[16 + length..];
    }
    sections
}

/// A file whose checksums are right, whatever it holds.
pub(crate) fn sealed(sections: &Sections) -> Vec<u8> {
    let mut file = [&Pack::MAGIC[..], &[1, 0, 0, 0], &(sections.len() as u32).to_le_bytes()].concat();
    let mut covered = file.clone();
    for (kind, body) in sections {
        let section = [&kind[..], &(body.len() as u64).to_le_bytes(), body].concat();
        let checksum = crc32fast::hash(&section).to_le_bytes();
        file.extend([&section[..], &checksum].concat());
        covered.extend(checksum);
    }
    [&file[..], &crc32fast::hash(&covered).to_le_bytes(), b"END."].concat()
}

fn edited(edit: impl FnOnce(&mut Sections)) -> Result<Pack, Diagnostic> {
    let mut sections = sections();
    edit(&mut sections);
    read(&sealed(&sections))
}

#[test]
fn every_truncation_and_any_trailing_byte_is_refused() {
    let bytes = small().to_bytes().unwrap();
    assert_eq!(read(&[]).unwrap_err().code(), codes::NOT_A_PACK);
    for length in 1..bytes.len() {
        let problem = read(&bytes[..length]).unwrap_err();
        assert_eq!((problem.code(), problem.file()), (codes::DAMAGED_PACK, Some("small.sprigg")));
        assert_eq!(problem.message(), format!("the pack ends early, after {length} bytes"));
    }
    assert!(read(&[&bytes[..], &[0]].concat()).unwrap_err().message().contains("after its footer"));
}

#[test]
fn every_other_value_of_every_byte_is_refused() {
    let mut bytes = small().to_bytes().unwrap();
    for at in 0..bytes.len() {
        for _ in 0..255 {
            bytes[at] = bytes[at].wrapping_add(1);
            assert!(read(&bytes).is_err(), "byte {at}");
        }
        bytes[at] = bytes[at].wrapping_add(1);
    }
    assert!(read(&bytes).is_ok());
}

#[test]
fn another_file_and_a_newer_version_are_refused_by_name() {
    assert_eq!(read(b"\x89PNG\r\n\x1a\n").unwrap_err().code(), codes::NOT_A_PACK);
    let problem = read(b"\x89SPRIGG\n\x02\0\0\0").unwrap_err();
    assert_eq!(problem.code(), codes::UNSUPPORTED_PACK);
    assert_eq!(
        problem.message(),
        "the pack is of version 2, but this release of sprigg reads only version 1"
    );
}

#[test]
fn an_unknown_section_is_skipped_only_if_its_kind_allows() {
    assert_eq!(edited(|all| all.insert(1, (*b"note", vec![1, 2]))).unwrap(), small());
    let problem = edited(|all| all.insert(0, (*b"FON\x1b", vec![]))).unwrap_err();
    assert_eq!(problem.code(), codes::UNSUPPORTED_PACK);
    assert!(problem.message().starts_with("in the `FON\\x1b` section at byte 16"), "{problem}");
}

#[test]
fn a_keyword_of_a_later_release_asks_for_an_update() {
    let problem = edited(|all| all[0].1[4..10].copy_from_slice(b"lanczo")).unwrap_err();
    assert_eq!(problem.code(), codes::UNSUPPORTED_PACK);
    assert!(problem.message().contains("`lanczo`"), "{problem}");
}

#[test]
fn sections_must_be_complete_distinct_and_no_longer_than_their_records() {
    for (at, (kind, _)) in sections().iter().enumerate() {
        let invalid =
            |outcome: Result<_, Diagnostic>| outcome.is_err_and(|it| it.code() == codes::INVALID_PACK);
        assert!(invalid(edited(|all| all[at].1.push(0))));
        assert!(invalid(edited(|all| _ = all[at].1.pop())));
        assert_eq!(
            invalid(edited(|all| all.push(all[at].clone()))),
            ![b"PAGE", b"FDAT", b"gone"].contains(&kind)
        );
        assert_eq!(
            invalid(edited(|all| _ = all.remove(at))),
            [b"PLCY", b"PAGE", b"PROG", b"MATL", b"FDAT"].contains(&kind)
        );
    }
}

#[test]
fn a_change_with_its_checksums_repaired_never_panics_or_takes_much_memory() {
    let (sound, mut dice, mut accepted) = (sections(), Dice(6), 0);
    let mut attempt = |sections: &Sections| {
        let (bytes, mut outcome) = (sealed(sections), None);
        let memory = allocation_counter::measure(|| outcome = read(&bytes).ok());
        assert!(memory.bytes_max < 32 * bytes.len() as u64, "{memory:?}");
        if let Some(pack) = outcome {
            accepted += 1;
            assert!(read(&pack.to_bytes().unwrap()).is_ok());
        }
    };
    for (section, (_, body)) in sound.iter().enumerate() {
        for (at, &byte) in body.iter().enumerate() {
            for value in [byte ^ 1, 0xff] {
                let mut changed = sound.clone();
                changed[section].1[at] = value;
                attempt(&changed);
            }
            let mut changed = sound.clone();
            changed[section].1[at..]
                .iter_mut()
                .take(1 + dice.below(8) as usize)
                .for_each(|byte| *byte = 0xff);
            changed[section].1[dice.below(body.len() as u32) as usize] = dice.below(4) as u8;
            attempt(&changed);
        }
    }
    assert!(accepted > 100, "the changes should reach past the checksums");
}

#[test]
fn limits_are_named() {
    type Lower = fn(&mut Limits);
    let cases: [(&str, Lower); 7] = [
        ("image_side", |limits| limits.image_side = 31),
        ("image_pixels", |limits| limits.image_pixels = 511),
        ("total_pixels", |limits| limits.total_pixels = 768),
        ("grid_cells", |limits| limits.grid_cells = 5),
        ("total_cells", |limits| limits.total_cells = 11),
        ("file_bytes", |limits| limits.file_bytes = 159),
        ("nesting_depth", |limits| limits.nesting_depth = 1),
    ];
    for (name, lower) in cases {
        let mut limits = Limits::default();
        lower(&mut limits);
        let problem = Pack::from_bytes("a", &small().to_bytes().unwrap(), &limits).unwrap_err();
        assert!(
            problem.code() == sprigg_source::codes::LIMIT_EXCEEDED && problem.message().contains(name),
            "{problem}"
        );
    }
}

#[test]
fn plain_files_count_together_since_each_may_expand_255_times() {
    let (mut pack, mut limits) = (Pack::default(), Limits::default());
    pack.files.extend(["a", "b", "c"].map(|path| (path.into(), [0; 1000].into())));
    let bytes = pack.to_bytes().unwrap();
    limits.file_bytes = 3000;
    assert_eq!(Pack::from_bytes("a", &bytes, &limits).unwrap(), pack);
    limits.file_bytes = 2999;
    let problem = Pack::from_bytes("a", &bytes, &limits).unwrap_err();
    assert!(problem.message().contains("3000 bytes of plain files"), "{problem}");
}

#[test]
fn font_files_count_together_and_a_shared_one_counts_once() {
    let (mut pack, mut limits) = (Pack::default(), Limits::default());
    let faces = [1, 2, 1].map(|byte| FontFace::new([byte; 1000], 0));
    pack.fonts.insert("a".into(), FontModel::Outline(OutlineFont::new(faces)));
    let bytes = pack.to_bytes().unwrap();
    limits.file_bytes = 2000;
    assert_eq!(Pack::from_bytes("a", &bytes, &limits).unwrap(), pack);
    limits.file_bytes = 1999;
    let problem = Pack::from_bytes("a", &bytes, &limits).unwrap_err();
    assert!(problem.message().contains("2000 bytes of font files"), "{problem}");
}

#[test]
fn contents_that_disagree_are_not_written() {
    type Spoil = fn(&mut Pack);
    let cases: [(&str, Spoil); 7] = [
        ("a pack cannot hold a font that lacks a page", |pack| {
            pack.fonts.insert("a".into(), bitmap_font(BitmapRules::Ascii, None));
        }),
        ("`a` has 0 faces, but a font has from 1 to 256", |pack| {
            pack.fonts.insert("a".into(), FontModel::Outline(OutlineFont::new([])));
        }),
        ("`game:hero` is the id of two kinds of asset", |pack| {
            pack.fonts.insert("game:hero".into(), pack.fonts["ui:body"].clone());
        }),
        ("a pack cannot hold a sheet whose page is bound to another texture", |pack| {
            let (mut sheet, half) = (Dice(1).sheet(), PixelRect::new(16, 0, 16, 16));
            sheet.bind(PageIndex(0), PageBinding::new(PixelSize::new(32, 16), half).unwrap()).unwrap();
            pack.assets.get_mut("game:hero").unwrap().model = sheet.into();
        }),
        ("`game:hero` names the missing material `fx:glow`", |pack| pack.materials.clear()),
        ("`fx:glow` names the missing program `fx:main`", |pack| pack.programs.clear()),
        ("`game:hero` was not laid out for the pages that it names", |pack| {
            pack.assets.get_mut("game:hero").unwrap().pages.reverse();
        }),
    ];
    for (message, spoil) in cases {
        let mut pack = small();
        spoil(&mut pack);
        assert_eq!(pack.to_bytes().unwrap_err().message(), message);
    }
}
