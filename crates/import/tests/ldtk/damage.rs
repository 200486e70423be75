use sprigg_import::{Formats, Importer, codes};
use sprigg_source::Limits;
use sprigg_source::codes::{FILE_NOT_FOUND, LIMIT_EXCEEDED};

use crate::{CELLAR, KEEP, changed, files, open, open_with};

#[test]
fn each_fault_is_named_at_its_line() {
    for (from, to, code, words) in [
        (r#""layerDefUid":6"#, r#""layerDefUid":66"#, codes::INVALID_LDTK, "no layer of uid 66"),
        (r#""defUid":4"#, r#""defUid":44"#, codes::INVALID_LDTK, "no entity of uid 44"),
        (r#""tilesetUid":1"#, r#""tilesetUid":11"#, codes::INVALID_LDTK, "no tileset of uid 11"),
        ("[5,0,0,2,0,5]", "[5,0,0]", codes::INVALID_LDTK, "needs 6 values, not 3"),
        ("[5,0,0,2,0,5]", "[5,0,0,2,0,-5]", codes::MALFORMED_JSON, "intGridCsv[5]"),
        (r#""px":[3,-2]"#, r#""px":[3]"#, codes::MALFORMED_JSON, "a tile"),
        (r#""size":3"#, r#""size":11"#, codes::MALFORMED_JSON, "1, 3, 5, 7 or 9"),
        (r#""pattern":[2]"#, r#""pattern":[2,2]"#, codes::INVALID_LDTK, "needs 1 numbers"),
        (r#""xModulo":1"#, r#""xModulo":0"#, codes::INVALID_LDTK, "rule 11 has a modulo of 0"),
        (r#""__gridSize":8"#, r#""__gridSize":0"#, codes::INVALID_LDTK, "0 x 0"),
        (r#""tileGridSize":8"#, r#""tileGridSize":0"#, codes::MALFORMED_JSON, "a size"),
        ("#010203", "teal", codes::MALFORMED_JSON, "#rrggbb"),
        ("1.5.3", "new", codes::MALFORMED_JSON, "a version"),
        (r#""a.png""#, r#""gone.png""#, FILE_NOT_FOUND, "gone.png"),
        ("levels/cellar.ldtkl", "gone.ldtkl", FILE_NOT_FOUND, "gone.ldtkl"),
        ("levels/cellar.ldtkl", "levels/../keep.ldtk", codes::INVALID_LDTK, "the project itself"),
        (
            r#""layerInstances":[]"#,
            r#""externalRelPath":"./levels/cellar.ldtkl""#,
            codes::INVALID_LDTK,
            "another level",
        ),
        (r#""pxWid":16"#, r#""pxWid":4000000000"#, LIMIT_EXCEEDED, "grid_cells"),
        (r#""spacing":2,"padding":0"#, r#""padding":9000"#, codes::INVALID_LDTK, "far from"),
        (r#""width":20"#, r#""width":20000000"#, LIMIT_EXCEEDED, "document_values"),
    ] {
        let (problems, at) = (open(&changed(from, to)).unwrap_err(), KEEP.find(from).unwrap());
        let (first, line) = (problems.iter().find(|it| it.is_error()).unwrap(), KEEP[..=at].lines().count());
        let is_placed = |line: usize| first.to_string().contains(&format!("keep.ldtk:{line}:"));
        // A fault of a whole set of rules or of a second use is shown where that starts.
        let is_near = (line.saturating_sub(2)..=line + 2).any(is_placed);
        assert!(
            first.code() == code && first.to_string().contains(words) && is_near,
            "{to} on line {line}: {problems}"
        );
    }
}

#[test]
fn a_levels_own_file_must_be_a_level_of_a_sane_size() {
    for (text, code, words) in [
        (
            r#"{"externalRelPath": "levels/cellar.ldtkl"}"#.into(),
            codes::MALFORMED_JSON,
            "`layerInstances` is missing",
        ),
        (CELLAR[..90].into(), codes::MALFORMED_JSON, "cut short"),
        (CELLAR.replace(r#""__cWid":3"#, r#""__cWid":30000000"#), LIMIT_EXCEEDED, "total_cells"),
    ] {
        let problems =
            open_with(&files(KEEP).with("levels/cellar.ldtkl", String::into_bytes(text)), &Limits::default());
        let (said, problems) = problems.map_err(|it| (it.to_string(), it)).unwrap_err();
        assert!(
            problems.codes() == [code] && said.contains(words) && said.contains("cellar.ldtkl:"),
            "{said}"
        );
    }
    let alone = Importer::new(&Formats::new(), &files(KEEP), &Limits::default()).open("levels/cellar.ldtkl");
    assert!(alone.unwrap_err().to_string().contains("only with its project"));
}

#[test]
fn each_limit_holds() {
    type Tighten = fn(&mut Limits);
    let tighten: [(Tighten, &str); 5] = [
        (|it| it.map_cells = 500, "map_cells"),
        (|it| it.total_cells = 5, "total_cells"),
        (|it| it.total_pixels = 600, "total_pixels"),
        (|it| it.document_values = 200, "document_values"),
        (|it| it.nesting_depth = 8, "nesting_depth"),
    ];
    for (tighten, name) in tighten {
        let mut limits = Limits::default();
        tighten(&mut limits);
        let problems = open_with(&files(KEEP), &limits).unwrap_err();
        assert!(
            problems.iter().any(|it| it.code() == LIMIT_EXCEEDED && it.to_string().contains(name)),
            "{problems}"
        );
    }
}

#[test]
fn no_number_makes_it_panic() {
    let starts = KEEP.match_indices([':', '[', ',']).map(|(at, _)| at + 1);
    let mut accepted = 0;
    for start in starts.filter(|&at| KEEP.as_bytes()[at].is_ascii_digit()) {
        let end = start + KEEP[start..].find([',', ']', '}']).unwrap();
        for number in ["0", "-2147483648", "2147483647", "4294967295", "1e308", "null"] {
            for mut read in
                open(&[&KEEP[..start], number, &KEEP[end..]].concat()).into_iter().flat_map(|it| it.maps)
            {
                read.1.map.choose_tiles().unwrap();
                accepted += 1;
            }
        }
    }
    assert!(accepted > 1000, "{accepted}");
}
