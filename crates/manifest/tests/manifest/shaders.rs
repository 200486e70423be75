//! What a batch gives of its programs and materials.
#![cfg(test)]

use sprigg_diagnostic::{Diagnostic, Text, codes::INVALID_ENCODING};
use sprigg_manifest::{Batch, codes as c};
use sprigg_material::{Filter, Sampling, Wrap};
use sprigg_source::Limits;

use crate::support::{FULL, SHADERS, assert_only, edit, edited, load, tree, utf16};

#[test]
fn programs_and_materials_come_in_document_order() {
    let (batch, report) = load(&tree(FULL));
    assert!(report.is_empty(), "{report}");
    let programs = batch
        .programs()
        .map(|it| (it.id.as_str(), it.document, it.recipe.vertex.text(), it.recipe.fragment.name()));
    assert!(programs.eq([
        ("main:flat", "shaders/main.json", "// flat vertex\n", "graphics/shaders/flat.frag"),
        ("fx:wavy", "shaders/fx.json", "// flat vertex\n", "graphics/shaders/wavy.frag"),
    ]));
    assert!(batch.materials().map(|it| (it.id.as_str(), it.program.as_str(), it.document)).eq([
        ("main:images", "main:flat", "shaders/main.json"),
        ("fx:ripple", "fx:wavy", "shaders/fx.json"),
        ("fx:panel", "main:flat", "shaders/fx.json"),
    ]));
    let mut partial = Sampling::SMOOTH;
    (partial.magnification, partial.wrap_u) = (Filter::Nearest, Wrap::Repeat);
    assert_eq!(batch.materials().nth(1).unwrap().recipe.sampling()["image"], partial);
}

#[test]
fn a_source_is_decoded_however_it_was_saved() {
    let with = |bytes: Vec<u8>| load(&tree(FULL).with("shaders/wavy.frag", bytes));
    for (bytes, expected) in [
        ("\u{FEFF}// é\r\nx\r\n".into(), "// é\nx\n"),
        (utf16("\u{FEFF}// é\r\nx\r\n", u16::to_be_bytes), "// é\nx\n"),
        (b"// \xA9 Jos\xE9\r\nx\r\n".to_vec(), "// ? Jos?\nx\n"),
    ] {
        let (batch, report) = with(bytes);
        assert!(report.is_empty(), "{report}");
        assert_eq!(batch.programs().nth(1).unwrap().recipe.fragment.text(), expected);
    }
    assert_only(
        &with(b"\x03\x02\x23\x07\x00\x00\x01\x00\xFF\xFF\xFF\xFF".to_vec()).1,
        INVALID_ENCODING,
        "UTF-8",
    );
}

#[test]
fn a_later_problem_is_placed_as_deep_as_its_path_exists() {
    let (batch, _) = load(&tree(FULL));
    let problem = || Diagnostic::new(c::INVALID_VALUE, "no");
    let locate = |id: &str, path: &[&str], problem| batch.locate(&id.parse().unwrap(), path, problem);
    for (id, path, expected, starts) in [
        (
            "fx:ripple",
            "bindings opengl parameters lens",
            "$.materials[0].bindings.opengl.parameters.lens",
            "\"lens\": \"u_",
        ),
        (
            "fx:ripple",
            "bindings opengl attributes parameters",
            "$.materials[0].bindings.opengl",
            "\"opengl\"",
        ),
        ("fx:ripple", "parameters speed", "$.materials[0].parameters[3]", "{ \"key\": \"speed\""),
        ("fx:ripple", "parameters speed type", "$.materials[0].parameters[3].type", "\"type\""),
        ("fx:ripple", "parameters absent", "$.materials[0].parameters", "\"parameters\""),
        ("fx:panel", "absent", "$.materials[1].name", "\"panel\""),
        ("fx:wavy", "stages fragment", "$.programs[0].stages.fragment", "\"fragment\""),
        ("fx:wavy", "", "$.programs[0].name", "\"wavy\""),
    ] {
        let placed = locate(id, &path.split_whitespace().collect::<Vec<_>>(), problem());
        assert_eq!((placed.file(), placed.path()), (Some("graphics/shaders/fx.json"), Some(expected)));
        assert!(SHADERS[placed.span().unwrap()].starts_with(starts), "{placed}");
    }
    assert_eq!(locate("fx:absent", &["bindings"], problem()), problem());
    let in_source = locate("fx:wavy", &[], problem().at(&Text::new("wavy.frag", "x"), 0..1));
    assert_eq!(
        (in_source.file(), in_source.notes()[0].file()),
        (Some("wavy.frag"), "graphics/shaders/fx.json")
    );
}

#[test]
fn what_the_format_allows_passes_without_a_warning() {
    let diagonal = ["FENCE.type=\"eight-neighbor\"", "FENCE.bit_order=[\"north\", \"north_east\"]"];
    let cell = "={\"index\": 0}";
    let cases: [(&[&str], &[&str]); 5] = [
        // A sprite and a material may have one id.
        (&["namespace=\"fx\"", "HERO>ripple"], &[]),
        // A `shader` that every entry overrides is never looked up.
        (&["sprites", "animation_profiles", "shader=\"no:such\""], &[]),
        (&["GROUND.shader"], &["materials=[]"]),
        (&[], &["programs=[]", "RIPPLE.program=\"main:flat\"", "$schema"]),
        (&[diagonal[0], diagonal[1], &format!("FENCE.cases.1{cell}"), &format!("FENCE.cases.2{cell}")], &[]),
    ];
    for (sprites, shaders) in cases {
        let (_, report) =
            load(&tree(edited(sprites)).with("shaders/fx.json", edit(SHADERS, shaders).into_bytes()));
        assert!(report.is_empty(), "{report}");
    }
}

#[test]
fn a_focused_load_sees_only_its_own_materials_and_misses_no_users() {
    let source = tree(edited(&["shader"]))
        .with("shaders/fx.json", edit(SHADERS, &["RIPPLE.program=\"main:flat\""]).into_bytes());
    let focused = |index| Batch::read_focused(&source, &[index], &Limits::default()).1;
    assert_only(&focused("graphics-manifests.json"), c::UNKNOWN_MATERIAL, "an index of this load");
    assert!(focused("shaders/graphics-manifests.json").is_empty());
}
