//! A tileset of 4 x 4 plain tiles, and a map of it.

use std::fmt::Write;
use std::path::PathBuf;

use sprigg::grid::PixelSize;
use sprigg::import::encode_png;
use sprigg::pixels::{Color, Image};

use crate::tests::tree;

pub(super) const ORTHOGONAL: &str = r#"orientation="orthogonal" tilewidth="16" tileheight="16""#;

pub(super) const fn color(tile: u32) -> Color {
    Color::rgb(10 + tile as u8 * 15, 200 - tile as u8 * 10, 77)
}

/// In the rule, a tile's number is the sum of its corners of sand: north-east 1, and so on clockwise.
pub(super) fn tileset(lacking: &[u32]) -> String {
    let mut wang = String::new();
    for tile in (0..16).filter(|tile| !lacking.contains(tile)) {
        let corners = [0, 1, 2, 3].map(|corner| format!("0,{}", 1 + (tile >> corner & 1)));
        write!(wang, r#"<wangtile tileid="{tile}" wangid="{}"/>"#, corners.join(",")).unwrap();
    }
    format!(
        r##"<tileset name="meadow" tilewidth="16" tileheight="16" tilecount="16" columns="4">
  <image source="tiles.png" width="64" height="64"/>
  <tile id="6" type="Rock">
    <properties><property name="hardness" type="int" value="42"/></properties>
    <objectgroup><object id="1" name="foot" x="2" y="8" width="12" height="6"/></objectgroup>
  </tile>
  <tile id="10"><animation><frame tileid="10" duration="100"/><frame tileid="5" duration="300"/></animation></tile>
  <wangsets><wangset name="shore" type="corner" tile="-1">
    <wangcolor name="grass" color="#00a000" tile="-1" probability="1"/>
    <wangcolor name="sand" color="#e0d080" tile="-1" probability="1"/>
    {wang}
  </wangset></wangsets>
</tileset>"##
    )
}

/// Of 3 x 3 cells. The ground has tiles 0 to 8 in order, and a roof of tile 15 covers the middle.
pub(super) fn map(shape: &str, roof: &str) -> String {
    format!(
        r#"<map version="1.10" {shape} width="3" height="3">
  <tileset firstgid="1" source="meadow.tsx"/>
  <layer id="1" name="Ground" width="3" height="3"><data encoding="csv">1,2,3,4,5,6,7,8,9</data></layer>
  <layer id="2" name="Roof" width="3" height="3" {roof}><data encoding="csv">0,0,0,0,16,0,0,0,0</data></layer>
  <objectgroup id="3" name="Things">
    <object id="7" name="well" type="Water" x="34" y="2" width="12" height="12">
      <properties><property name="depth" value="very"/></properties><ellipse/>
    </object>
  </objectgroup>
</map>"#
    )
}

/// Holds `test:meadow` and `test:field`.
pub(super) fn with(tileset: &str, map: &str) -> (tempfile::TempDir, PathBuf) {
    let image = Image::from_fn(PixelSize::new(64, 64), |at| color(at.y / 16 * 4 + at.x / 16));
    let imports = br#"{"version": 1, "namespace": "test",
        "tilesets": {"meadow": "meadow.tsx"}, "maps": {"field": "field.tmx"}}"#;
    tree(&[
        ("sprigg-imports.json", imports),
        ("tiles.png", &encode_png(&image).unwrap()),
        ("meadow.tsx", tileset.as_bytes()),
        ("field.tmx", map.as_bytes()),
    ])
}

pub(super) fn whole() -> (tempfile::TempDir, PathBuf) {
    with(&tileset(&[]), &map(ORTHOGONAL, ""))
}
