//! Keeps the crates in their layers, so that taking one never drags in the rest.

use std::path::Path;

use serde_json::Value;

use crate::checks::cargo;

/// A crate may use only those before it.
const ORDER: &str = "grid animation autotile material diagnostic source pixels sheet tilemap particles lights atlas text \
                     manifest import export pack render looks shader gl wgpu soft window prepare assets edit ids sprigg \
                     conformance demo viewer cli";

/// The first crate that is not a value crate.
const FIRST_HEAVY: &str = "manifest";

/// What a value crate never needs, by the start of its name.
const HEAVY: [&str; 9] =
    ["glow", "glutin", "winit", "softbuffer", "egui", "serde_json", "jsonc", "image", "png"];

/// What a crate must not know although it comes earlier.
const STRANGERS: [(&str, &str); 9] = [
    ("manifest", "pixels image"),
    ("render", "source manifest import pack glow glutin winit image"),
    ("gl", "source manifest import pack glutin winit image"),
    ("shader", "source manifest import pack glow wgpu naga"),
    ("wgpu", "source manifest import pack gl glow winit image"),
    ("window", "source manifest import pack"),
    ("prepare", "gl wgpu soft window glow glutin winit"),
    ("assets", "gl wgpu soft window glow glutin winit"),
    ("edit", "assets render gl wgpu soft window glow glutin winit"),
];

fn rank(name: &str) -> Option<usize> {
    ORDER.split_whitespace().position(|known| known == name)
}

/// Why `user` may not depend on `needed`. Our own crates go by their folders' names.
fn objection(user: &str, needed: &str) -> Option<&'static str> {
    let Some(place) = rank(user) else { return Some("the first has no place in `ORDER`") };
    if needed == "testing" {
        Some("that is for tests only")
    } else if rank(needed).is_some_and(|other| other > place) {
        Some("that comes later")
    } else if Some(place) < rank(FIRST_HEAVY) && HEAVY.iter().any(|heavy| needed.starts_with(heavy)) {
        Some("a value crate stays light")
    } else if STRANGERS.iter().any(|(name, list)| *name == user && list.split(' ').any(|it| it == needed)) {
        Some("it must not know that")
    } else {
        None
    }
}

fn short_name(package: &Value) -> &str {
    let name = package["name"].as_str().unwrap();
    name.strip_prefix("sprigg-").unwrap_or(name)
}

#[test]
fn dependencies_point_only_to_earlier_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let output = cargo(root, "metadata --format-version 1 --no-deps --offline").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();

    let (mut checked, mut faults) = (0, Vec::new());
    for package in metadata["packages"].as_array().unwrap() {
        let user = short_name(package);
        if ["xtask", "testing"].contains(&user) {
            continue;
        }
        for dependency in package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev")
        {
            let needed = short_name(dependency);
            faults.extend(objection(user, needed).map(|why| format!("{user} uses {needed}, but {why}")));
            checked += 1;
        }
    }
    assert!(checked > 0);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_kind_of_wrong_dependency_is_caught() {
    for (user, needed) in
        [("grid", "sheet"), ("pixels", "image"), ("assets", "gl"), ("cli", "testing"), ("newcomer", "grid")]
    {
        assert!(objection(user, needed).is_some(), "{user} uses {needed}");
    }
    assert_eq!(objection("import", "image"), None);
}

#[test]
fn a_game_that_reads_only_packs_links_no_decoder() {
    let decoders = |features: &str| {
        // A procedural macro is not linked into the game. Wayland's reads its protocols from XML.
        let tree = "tree --offline -p sprigg --no-default-features --edges normal,no-proc-macro --prefix none --features";
        let output = cargo(Path::new(env!("CARGO_MANIFEST_DIR")), tree).arg(features).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let listing = String::from_utf8(output.stdout).unwrap();
        assert!(listing.contains("sprigg-pack "));
        let names = listing.lines().filter_map(|line| line.split(' ').next());
        let marks = ["json", "xml", "png", "image", "sprigg-manifest", "sprigg-import"];
        names
            .filter(|name| marks.iter().any(|mark| name.contains(mark)))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    assert_eq!(decoders("pack,window"), [""; 0]);
    assert!(decoders("sources").contains(&"png".into()));
}

#[test]
fn a_build_script_or_a_server_compiles_no_renderer() {
    let tree = "tree --offline -p sprigg-prepare -p sprigg-ids -p sprigg-edit --edges normal --prefix none";
    let output = cargo(Path::new(env!("CARGO_MANIFEST_DIR")), tree).output().unwrap();
    let listing = String::from_utf8(output.stdout).unwrap();
    assert!(listing.contains("sprigg-import ") && !listing.contains("sprigg-render "), "{listing}");
}
