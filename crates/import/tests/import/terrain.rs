use sprigg_autotile::{Terrain, TerrainId};
use sprigg_grid::CellMap;
use sprigg_import::{codes, read_named_terrain, read_terrain};
use sprigg_source::Limits;

#[test]
fn files_are_read_however_they_were_saved() {
    let expected = CellMap::from_rows([[1, 20], [0, 4]].map(|row| row.map(TerrainId))).unwrap();
    let utf16: Vec<u8> = "\u{FEFF}1\t20\r\n0\t4\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        &b"1,20\n0,4"[..],
        b"\xEF\xBB\xBF1,20\r\n0,4\r\n\r\n \r\n",
        b"\n 1 ,\t20\r 0 , 4 ",
        b"1;20\n0;4\n",
        b"1,20,\n0,4\n",
        b"\"1\",\"20\"\n\"0\",\"4\"\n",
        b"sep=,\r\n1,20\r\n0,4\r\n",
        b"\"sep=|\"\n1|20\n0|4\n",
        b"1.0,20.00\n0.0,4.000000000000000000e+00\n",
        b"1,0;20,0\n0,0;4,0\n",
        b"1,20\r\r\n0,4\r\r\n",
        b" 1  20\n 0   4\n",
        b"1,20,\n0,4,\n",
        b"1\t20\t\n\t\n0\t4\t",
        b"My map,\n1,20\n0,4\n,\n",
        b";;\n1;20;\n\"\"; ;\n0;4;\n",
        &utf16,
    ] {
        assert_eq!(read_terrain("a.csv", file, &Limits::default()).unwrap(), expected, "{file:?}");
    }
}

#[test]
fn every_problem_is_reported_with_its_row_and_column() {
    let report = read_terrain("a.csv", b"1, sand,3\n-1,,3\n\n1\n", &Limits::default()).unwrap_err();
    let found: Vec<_> =
        report.iter().map(|it| (it.line().unwrap(), it.column().unwrap(), it.message())).collect();
    assert_eq!(
        found,
        [
            (1, 4, "`sand` at row 1, column 2 is not a terrain id"),
            (2, 1, "`-1` at row 2, column 1 is not a terrain id"),
            (2, 4, "row 2, column 2 has no value"),
            (4, 1, "row 4 has 1 value, but row 1 has 3: column 2 is missing"),
        ]
    );
}

#[test]
fn a_title_is_passed_over() {
    let expected = CellMap::from_rows([[1, 2, 3], [4, 5, 6]].map(|row| row.map(TerrainId))).unwrap();
    for title in ["The pond", "The pond, by night", "The pond;;\n;;", "Pond\n\nLevel 1", "# 2 ponds"] {
        let file = format!("{title}\n1;2;3\n4;5;6\n");
        assert_eq!(read_terrain("a.csv", file.as_bytes(), &Limits::default()).unwrap(), expected, "{title}");
    }
}

#[test]
fn what_could_be_part_of_the_map_is_never_dropped() {
    for (file, message) in [
        ("a;b\n1;2\n", "`a` at row 1, column 1 is not a terrain id"),
        ("1,2,3\n4,5,\n", "row 2, column 3 has no value"),
        (",1,2\n", "row 1, column 1 has no value"),
    ] {
        let report = read_terrain("a.csv", file.as_bytes(), &Limits::default()).unwrap_err();
        assert_eq!(report.iter().map(sprigg_diagnostic::Diagnostic::message).collect::<Vec<_>>(), [message]);
    }
}

#[test]
fn names_stand_for_ids() {
    let terrains = [(1, "Deep water"), (2, "Sand, wet"), (3, "Rock"), (4, "rock")];
    let terrains = terrains.map(|(id, name)| Terrain::new(TerrainId(id), name));
    let read = |file: &str| read_named_terrain("a.csv", file.as_bytes(), &terrains, &Limits::default());
    let expected = CellMap::from_rows([[1, 2], [0, 1]].map(|row| row.map(TerrainId))).unwrap();
    assert_eq!(read("Shore\ndeep water,\"Sand, wet\"\n0, DEEP WATER").unwrap(), expected);
    let report = read("1,Rock\nDeep watr,1").unwrap_err();
    assert!(report.iter().map(sprigg_diagnostic::Diagnostic::message).eq([
        "`Rock` at row 1, column 2 is the name of several terrains",
        "`Deep watr` at row 2, column 1 is not the id or the name of a terrain",
    ]));
}

#[test]
fn a_first_row_that_is_the_odd_one_takes_the_blame() {
    let report = read_terrain("a.csv", b"2\n1,2\n3,4\n5,6\n", &Limits::default()).unwrap_err();
    let found: Vec<_> = report.iter().map(|it| (it.line().unwrap(), it.message())).collect();
    assert_eq!(found, [(1, "row 1 has 1 value, but row 2 has 2: column 2 is missing")]);
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    for (file, message) in [
        ("My map,,\n1,1,2\n,,\n1,,2\n", "row 4, column 2 has no value"),
        ("\r\n\r\n1,1\r\n1,x\r\n", "`x` at row 4, column 2 is not a terrain id"),
        ("sep=;\n1;1\n1;x\n", "`x` at row 2, column 2 is not a terrain id"),
        ("\"My\nmap\",\n1,1\n1,x\n", "`x` at row 3, column 2 is not a terrain id"),
        ("Pond\n\na,b\n1,1\n", "`a` at row 3, column 1 is not a terrain id"),
        ("Pond\n1,1\n\n1,1,1\n", "row 4 has 3 values, but row 2 has 2: column 3 is one too many"),
    ] {
        let report = read_terrain("a.csv", file.as_bytes(), &Limits::default()).unwrap_err();
        assert_eq!(report.iter().map(sprigg_diagnostic::Diagnostic::message).collect::<Vec<_>>(), [message]);
    }
}

#[test]
fn only_whole_numbers_are_labels() {
    let report = read_terrain("a.csv", b"1,1.5,NaN,inf,4294967296,-1.0", &Limits::default()).unwrap_err();
    assert_eq!(report.codes(), [codes::INVALID_TERRAIN_LABEL; 5]);
}

#[test]
fn empty_and_oversized_files_are_refused() {
    let mut limits = Limits::default();
    (limits.total_cells, limits.problems_per_file) = (3, 2);
    let codes_of = |file: &[u8]| read_terrain("a.csv", file, &limits).unwrap_err().codes();
    assert_eq!(codes_of(b" \n\n"), [codes::EMPTY_TERRAIN]);
    assert_eq!(codes_of(b",,\n,,\n"), [codes::EMPTY_TERRAIN]);
    assert_eq!(codes_of(b"1,2\n3,4"), [sprigg_source::codes::LIMIT_EXCEEDED]);
    assert_eq!(codes_of(b"a,b,c"), [codes::INVALID_TERRAIN_LABEL; 2]);
}
