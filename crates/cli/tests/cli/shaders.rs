//! `sprigg validate --gl`, on copies of the demo's shaders.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{REPOSITORY, has_gl, run, sprigg};

/// Gives `code file:line` for each problem of `root` after making `edits`: a file, the old text and the new.
fn problems_after(root: &str, edits: &[(&str, &str, &str)]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let shaders = folder.path().join("graphics/shaders");
    fs::create_dir_all(&shaders).unwrap();
    for entry in fs::read_dir(Path::new(REPOSITORY).join("graphics/shaders")).unwrap().map(Result::unwrap) {
        let own = edits.iter().filter(|(file, ..)| entry.file_name() == *file);
        let text = own.fold(fs::read_to_string(entry.path()).unwrap(), |text, (_, old, new)| {
            text.replacen(old, new, 1)
        });
        fs::write(shaders.join(entry.file_name()), text).unwrap();
    }
    run(&mut sprigg(folder.path(), "validate"), 0);
    run(&mut sprigg(folder.path(), "bake --out game.sprigg"), 0);
    let command = format!("validate {root} --gl --json");
    let findings: Value = serde_json::from_str(&run(&mut sprigg(folder.path(), &command), 1).0).unwrap();
    let describe = |problem: &Value| {
        let file = Path::new(problem["file"].as_str().unwrap()).file_name().unwrap().display();
        format!("{} {file}:{}", problem["code"].as_str().unwrap(), problem["line"])
    };
    findings["diagnostics"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn the_demos_and_the_corpus_shaders_pass() {
    if has_gl() {
        let corpus = sprigg_testing::corpus().map(|corpus| corpus.join("manifest-2.0"));
        for (folder, maps) in
            corpus.map(|it| (it, "")).into_iter().chain([(REPOSITORY.into(), " (1 map checked)")])
        {
            assert_eq!(
                run(&mut sprigg(&folder, "validate --gl"), 0).0,
                format!("graphics: no problems{maps}\n")
            );
        }
    }
}

#[test]
fn mistakes_in_a_program_its_bindings_and_an_effect_come_together() {
    if has_gl() {
        let edits = [
            ("main.frag", "*= u_alpha", "*= u_alpah"),
            ("main.json", r#""view": "u_view""#, r#""veiw": "u_view""#),
            ("flash.effect.glsl", "texel * tint", "texel * tinted"),
        ];
        let expected = [
            "shader-compile flash.effect.glsl:4",
            "shader-compile main.frag:12",
            "opengl-bindings main.json:27",
        ];
        assert_eq!(problems_after("graphics", &edits), expected);
        assert_eq!(
            problems_after("game.sprigg", &edits),
            ["opengl-bindings game.sprigg:null", expected[0], expected[1]]
        );
    }
}

#[test]
fn a_material_that_disagrees_with_its_program_is_placed_in_its_manifest() {
    if has_gl() {
        assert_eq!(
            problems_after("graphics", &[("main.json", "u_scale", "u_scael")]),
            ["inactive-uniform main.json:30"]
        );
    }
}
