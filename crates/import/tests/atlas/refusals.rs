use sprigg_import::codes;
use sprigg_source::Memory;

use crate::fixtures::*;

#[test]
fn a_format_that_is_known_but_not_read_is_refused_by_name() {
    for (path, text, name) in [
        ("a.json", r#"{"skeleton": {}, "bones": []}"#, "a Spine skeleton"),
        ("a.json", r#"{"name": "a", "SubTexture": []}"#, "DragonBones"),
        ("a.json", r#"{"ATLAS": {}}"#, "Adobe Animate"),
        ("a.json", r#"{"ogmoVersion": "3.4.0", "layers": []}"#, "Ogmo"),
        ("a.xml", r#"<TextureAtlas><sprite n="a"/></TextureAtlas>"#, "generic XML"),
        ("a.xml", "<svg/>", "SVG"),
        ("a.plist", "bplist00", "binary property list"),
        ("a.tres", "[gd_resource]", "Godot"),
        ("a.kra", "PK", "paint program"),
    ] {
        assert_refused(
            open(&Memory::new().with(path, text.as_bytes()), path),
            codes::UNSUPPORTED_FORMAT,
            name,
        );
    }
}
