use sprigg_import::codes;

use crate::fixtures::{
    assert_refused, assert_says, attempt, load, millis, motions, offsets, open, png, shown, tree,
};

#[test]
fn numbers_take_every_classic_form() {
    for (written, number) in [
        ("-12", -12),
        ("+3", 3),
        ("0x1F", 31),
        ("-0X10", -16),
        ("true", 1),
        ("False", 0),
        ("-2.9", -2),
        ("1e2", 100),
    ] {
        assert_eq!(offsets(&load(&format!("frm=1.png\noffs_x = {written}"))), [(number, 0)], "{written}");
    }
}

#[test]
fn other_text_reads_as_zero_and_not_as_the_default() {
    for written in ["fast", "", "10 ; ten", "\"10\"", "inf", "0x"] {
        let imported = attempt(&format!("frm=1.png\nfps={written}")).unwrap();
        assert_says(&imported.warnings, codes::ODD_FOFRM, "is not a number, and reads as 0");
        assert_eq!(millis(&imported), [0; 0], "{written}");
    }
}

#[test]
fn comments_unknown_keys_and_stray_lines_are_skipped() {
    let imported = load("# fps=1\nstray\neffect=glow.fofx\nFPS=2\n;fps=4\n\t frm = 1.png # or 2.png\n");
    assert_eq!((shown(&imported), millis(&imported)), (vec![1], vec![100]));
}

#[test]
fn values_can_be_overwritten_appended_continued_and_shielded() {
    for descriptor in [
        "frm=1.png\nfrm=a b.png",
        "frm=a\nfrm += b.png",
        "frm += a b.png",
        "frm=a \\\n   b.png",
        "frm=\"a#b.png\" # quoted",
        "frm=a\\#b.png",
        "frm=a=b.png",
    ] {
        let tree = tree(descriptor).with("a b.png", png(7)).with("a#b.png", png(7)).with("a=b.png", png(7));
        assert_eq!(shown(&open(&tree, "a.fofrm").unwrap()), [7], "{descriptor}");
    }
}

#[test]
fn the_alias_wins_for_numbers_and_lower_case_for_paths() {
    let imported = load(
        "Fps=4\nfps=5\nCount=2\ncount=1\nOffsetX=1\noffs_x=2\nOffsetY=3\noffs_y=4\n\
         frm_0=1.png\nFrm_0=2.png\nfrm=3.png\nFrm_1=4.png\nNextX_0=5\nnext_x_0=6\nNextY_1=7\nnext_y_1=8",
    );
    assert_eq!((shown(&imported), millis(&imported)), (vec![1, 4], vec![250, 250]));
    assert_eq!((offsets(&imported), motions(&imported)), (vec![(1, 3); 2], vec![(5, 0), (0, 7)]));
    assert_eq!(shown(&load("[Dir_0]\nFrm=1.png\n[Dir_1]\nFrm=2.png")), [1, 2]);
}

#[test]
fn one_section_is_consulted_for_a_direction() {
    for descriptor in ["[Dir_0]\nfrm=2.png\n[dir_0]\nfrm=1.png", "[dir_0]\nfrm=1.png\n[dir_0]\nfrm=2.png"] {
        let imported = attempt(descriptor).unwrap();
        assert_eq!(shown(&imported), [1]);
        assert_says(&imported.warnings, codes::ODD_FOFRM, "direction 0 has another section");
    }
    assert_says(
        &attempt("frm=1.png\n[DIR_1]\nfrm=2.png").unwrap().warnings,
        codes::ODD_FOFRM,
        "not a direction",
    );
}

#[test]
fn any_encoding_and_line_ending_is_read() {
    let text = "\u{feff}count=2\r\nfrm_0=1.png\r\nfrm_1=2.png\r\n";
    let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let code_page = [b"# \xea\xe0\xe4\xf0\n", &text.as_bytes()[3..]].concat();
    for bytes in [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), code_page] {
        assert_eq!(shown(&open(&tree(bytes), "a.fofrm").unwrap()), [1, 2]);
    }
}

#[test]
fn the_newer_dialect_is_refused_by_name() {
    for descriptor in
        ["Frames = 1.png 2.png", "Frame=1.png", "Source=six.frm", "[HexDir 1]", "frm=1.png\n[SquareDir 2]"]
    {
        assert_refused(attempt(descriptor), codes::UNSUPPORTED_FORMAT, "newer dialect");
    }
    assert_eq!(shown(&load("Source=scanned\nfrm=1.png")), [1]);
}

#[test]
fn every_problem_is_found_in_one_pass_with_its_place() {
    let report =
        attempt("count=3\noffs_x = 40000\n  offs_y=up\nfrm_0=gone.png\nfrm_1 = a.fofrm").unwrap_err();
    let found: Vec<_> =
        report.iter().map(|it| (it.code().name(), it.line().unwrap(), it.column().unwrap())).collect();
    let expected = [
        ("invalid-fofrm", 1, 1),
        ("invalid-fofrm", 2, 10),
        ("odd-fofrm", 3, 10),
        ("file-not-found", 4, 7),
        ("reference-cycle", 5, 9),
    ];
    assert_eq!(found, expected);
}
