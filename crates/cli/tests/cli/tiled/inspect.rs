use std::fs;

use serde_json::json;

use super::{LEVEL, Project, each, items};

#[test]
fn a_map_is_known_by_content_and_its_groups_are_flattened() {
    let project = Project::new();
    project.write("src/maps/level.json", LEVEL);
    let map = project.inspect("src/maps/level.json");
    assert_eq!(json!([map["kind"], map["size"], map["tile_size"]]), json!(["map", [3, 1], [2, 2]]));
    assert_eq!(each(&map["layers"], "name"), json!(["sky", "floor", "things"]));
    assert_eq!(each(&map["layers"], "kind"), json!(["image", "tiles", "objects"]));
    assert_eq!(each(&map["layers"], "count"), json!([0, 2, 2]));
    assert_eq!(json!([map["flipped"], map["gid_sum"], map["layers"][1]["groups"]]), json!([1, 5, ["world"]]));
    let (text, _) = project.run("inspect src/maps/level.json", 0);
    for words in
        ["3 x 1 orthogonal cells of 2 x 2", "world/floor", "2 cells, 1 flipped", "opacity 0.5; offset 0, 4"]
    {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_missing_image_or_template_is_only_a_warning() {
    let project = Project::new();
    project.run("import src/maps/one.tmx --namespace game", 0);
    for file in ["art/cave.png", "art/sky.png", "maps/door.tx"] {
        fs::remove_file(project.path().join("graphics/game/one").join(file)).unwrap();
    }
    for arguments in ["graphics/game/one/maps/one.tmx", "graphics --asset game:one"] {
        let (out, err) = project.run(&format!("inspect {arguments}"), 0);
        assert!(
            out.contains("2 objects") && err.contains("cave.png") && err.contains("door.tx"),
            "{out}{err}"
        );
    }
    assert_eq!(project.inspect("graphics/game/one/sets/cave.tsx")["images"][0]["missing"], true);
    project.run("validate", 1);
}

#[test]
fn a_rule_reports_the_patterns_that_it_lacks() {
    let project = Project::new();
    project.run("import src/sets/cave.tsx --namespace game", 0);
    project.run("bake --out game.sprigg", 0);
    for arguments in ["src/sets/cave.tsx", "graphics --asset game:cave", "game.sprigg --asset game:cave"] {
        let coverage = &project.inspect(arguments)["rules"][0]["coverage"];
        assert_eq!(json!([coverage["covered"], coverage["possible"]]), json!([3, 16]));
        assert_eq!(items(&coverage["missing"]).count(), 13);
        assert_eq!(coverage["missing"][0], json!([0, 1, 0, 1, 0, 2, 0, 1]));
        let (text, _) = project.run(&format!("inspect {arguments}"), 0);
        assert!(
            text.contains("3 of 16 patterns  lacks (1 1 2 1), ") && text.contains("and 9 more"),
            "{text}"
        );
    }
}

#[test]
fn what_cannot_be_described_is_explained() {
    let project = Project::new();
    project.write("src/maps/cut.tmx", &LEVEL[..150]);
    project.write("src/maps/empty.tmx", "");
    for (arguments, status, words) in [
        ("door.tx", 1, "give a map that uses it"),
        ("one.tmx --asset a:b", 2, "is one map"),
        ("one.tmx --grid 2x2", 2, "which is a map"),
        ("cut.tmx", 1, "cut.tmx:3"),
        ("empty.tmx", 1, "empty.tmx"),
    ] {
        let (out, err) = project.run(&format!("inspect src/maps/{arguments}"), status);
        assert!(out.is_empty() && err.contains(words), "{err}");
    }
}
