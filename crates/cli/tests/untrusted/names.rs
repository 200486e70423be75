//! A name inside a file is only ever text: it decides no output's path, and commands no terminal.

use std::path::Path;

use crate::Folder;
use crate::formats::{TMX, png, put_named};

/// As JSON writes it.
const NAME: &str = r#"../../../x\u001b[2J\u009b\u202e\"\n"#;

fn folder() -> Folder {
    let atlas = format!(
        r#"{{"frames": [{{"filename": "{NAME}", "frame": {{"x": 0, "y": 0, "w": 4, "h": 4}}, "duration": 50}}],
        "meta": {{"app": "aseprite", "image": "../../up/p.png", "frameTags": [{{"name": "{NAME}", "from": 0, "to": 0}}],
        "slices": [{{"name": "{NAME}", "keys": [{{"frame": 0, "bounds": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}]}}]}}}}"#
    );
    let folder = Folder::new();
    folder.put("in/deep/a.json", atlas).put("up/p.png", png());
    put_named(
        folder.put("in/deep/m.tmx", TMX.naming("../../up/p.tsx").replace('é', "../../x\u{9b}\u{202e}")),
        "up",
    );
    folder
}

#[test]
fn output_goes_only_where_it_is_sent() {
    for (arguments, place) in [
        ("frames in/deep/a.json --out a/b/c/d", "a/b/c/d"),
        ("pack in/deep/a.json --out a/b/c/d/atlas.json", "a/b/c/d"),
        ("import in/deep/a.json --namespace t", "graphics"),
        ("import in/deep/m.tmx --namespace t", "graphics"),
    ] {
        let folder = folder();
        let (before, run) = (folder.contents(), folder.run(arguments));
        assert_eq!(run.status, Some(0), "{arguments}: {run:?}");
        let (written, rest): (Vec<_>, Vec<_>) =
            folder.contents().into_iter().partition(|(path, _)| path.starts_with(Path::new(place)));
        assert!(!written.is_empty() && rest == Vec::from_iter(before), "{arguments}");
    }
}

#[test]
fn names_reach_no_terminal_raw_and_survive_in_json() {
    let folder = folder();
    folder.put("bad.json", format!(r#"{{"asset_class": "{NAME}", "{NAME}": 1}}"#));
    let escape = if cfg!(windows) { "" } else { "\u{1b}" };
    folder.put(&format!("odd/graphics/x{escape}[2J\u{202e}.png"), "not a picture");
    for arguments in [
        "inspect in/deep/a.json",
        "inspect in/deep/a.json --json",
        "inspect in/deep/m.tmx",
        "inspect in/deep/m.tmx --json",
        "inspect bad.json",
        "preview in/deep/a.json --clip none --out a.gif",
        "validate odd/graphics",
        "validate odd/graphics --json",
    ] {
        let said = folder.run(arguments).said;
        assert!(
            said.contains("202e") && !said.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{arguments}: {said:?}"
        );
    }
    let name: serde_json::Value = serde_json::from_str(&format!("\"{NAME}\"")).unwrap();
    let said = folder.run("inspect in/deep/a.json --json").said;
    let json: serde_json::Value = serde_json::from_str(said.lines().next().unwrap()).unwrap();
    assert!(json.to_string().contains(&name.to_string()), "{json}");
}

/// macOS stores the accent of `forêt` as a separate mark, and editors write it as one character.
#[test]
#[cfg(target_os = "linux")]
fn exports_find_a_file_however_its_accents_are_stored_and_lists_say_how_the_names_differ() {
    use crate::formats::{EXPORTS, MANIFEST, imports, png, put_named};

    let mut verdicts = crate::Verdicts::default();
    for (written, stored) in [("for\u{ea}t", "fore\u{302}t"), ("fore\u{302}t", "for\u{ea}t")] {
        for format in EXPORTS {
            let folder = format.tree(&format!("{written}/{}", format.named));
            put_named(&folder, &format!("graphics/{stored}"));
            verdicts.expect(format.file, &folder.run("validate"), 0, "no problems");
        }
        let listed = Folder::new();
        listed.put("graphics/sprigg-imports.json", imports("sprites", &format!("\"{written}.png\"")));
        for folder in [listed, MANIFEST.tree(&format!("{written}.png"))] {
            let run = folder.put(&format!("graphics/{stored}.png"), png()).run("validate");
            verdicts.expect("a list", &run, 1, "only in how its accents are stored");
            verdicts.expect(
                "its advice",
                &run,
                1,
                if stored.len() == 7 { r"fore\u0302t.png" } else { r"for\u00eat.png" },
            );
        }
    }
    verdicts.finish();
}
