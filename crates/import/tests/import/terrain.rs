use sprigg_autotile::TerrainId;
use sprigg_grid::CellMap;
use sprigg_import::{codes, read_terrain};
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
            (3, 1, "row 3 has 0 values, but the first row has 3"),
            (4, 1, "row 4 has 1 value, but the first row has 3"),
        ]
    );
}

#[test]
fn empty_and_oversized_files_are_refused() {
    let mut limits = Limits::default();
    (limits.total_cells, limits.problems_per_file) = (3, 2);
    let codes_of = |file: &[u8]| read_terrain("a.csv", file, &limits).unwrap_err().codes();
    assert_eq!(codes_of(b" \n\n"), [codes::EMPTY_TERRAIN]);
    assert_eq!(codes_of(b"1,2\n3,4"), [sprigg_source::codes::LIMIT_EXCEEDED]);
    assert_eq!(codes_of(b"a,b,c"), [codes::INVALID_TERRAIN_LABEL; 2]);
}
