use std::fs;

use serde_json::json;

use super::{CAVE, LEVEL, Project, each};

#[test]
fn a_map_brings_all_that_it_names() {
    let project = Project::new();
    let (ids, _) =
        project.run("import src/maps/door.tx src/maps/one.tmx src/art/sky.png --namespace game", 0);
    assert_eq!(ids, "game:one\n");
    let copies = ["art/cave.png", "art/sky.png", "maps/door.tx", "maps/one.tmx", "sets/cave.tsx"];
    assert_eq!(project.files("graphics/game/one"), copies);
    fs::remove_dir_all(project.path().join("src")).unwrap();
    assert_eq!(project.run("validate", 0).0, "graphics: no problems (1 map checked)\n");
    assert!(project.run("bake --out game.sprigg", 0).0.contains("1 map"));
    assert!(project.run("validate game.sprigg --json", 0).0.contains(r#""maps":1"#));
    let [listed, baked] =
        ["graphics", "game.sprigg"].map(|it| project.inspect(&format!("{it} --asset game:one")));
    for key in ["name", "kind", "count", "offset"] {
        assert_eq!(each(&listed["layers"], key), each(&baked["layers"], key));
    }
}

#[test]
fn maps_imported_together_share_one_copy_of_a_tileset() {
    let project = Project::new();
    project.write("src/maps/cave.tmx", LEVEL);
    let (ids, _) =
        project.run("import src/maps/one.tmx src/maps/cave.tmx src/sets/cave.tsx --namespace game", 0);
    assert_eq!(ids, "game:one\ngame:cave\ngame:cave_tiles\n");
    assert_eq!(project.files("graphics").iter().filter(|file| file.ends_with("cave.tsx")).count(), 1);
    assert_eq!(project.run("validate", 0).0, "graphics: no problems (2 maps checked)\n");
}

#[test]
fn a_tileset_becomes_a_manifest_in_the_index() {
    let project = Project::new();
    let (_, notes) = project.run("import src/sets/cave.tsx --namespace game", 0);
    assert!(notes.contains("`Cave Floor` is now the rule `cave_floor`"), "{notes}");
    assert_eq!(
        project.files("graphics"),
        ["game/cave.png", "game/cave.tileset.json", "graphics-manifests.json"]
    );
    let before = crate::contents(project.path());
    project.run("import src/sets/cave.tsx --namespace game", 0);
    assert_eq!(crate::contents(project.path()), before);

    project.run("import src/sets/cave.tsx --namespace game --name deep", 0);
    assert_eq!(project.run("validate", 0).0, "graphics: no problems\n");
    let assets = &project.inspect("graphics")["assets"];
    assert_eq!(each(assets, "id"), json!(["game:cave", "game:deep"]));
    assert_eq!(assets[0]["animations"][0]["durations_ms"], json!([50, 70]));
}

#[test]
fn a_tileset_that_a_manifest_would_change_is_listed_with_the_reason() {
    for (from, to, reason) in [
        ("width=\"8\"", "trans=\"ff00ff\" width=\"8\"", "a colour key"),
        ("<image", "<tileoffset x=\"1\" y=\"0\"/><image", "a drawing offset"),
        ("<image", "<transformations hflip=\"1\"/><image", "flipped or turned tiles of `Cave Floor`"),
        ("<image", "<properties><property name=\"a\" value=\"b\"/></properties><image", "custom properties"),
        ("name=\"cave\"", "objectalignment=\"top\"", "an object alignment"),
        ("name=\"cave\"", "tilerendersize=\"grid\"", "a render size"),
        ("<tile id=\"1\">", "<tile id=\"1\" type=\"lava\">", "classes"),
        (
            "<animation>",
            "<objectgroup><object width=\"1\" height=\"1\"/></objectgroup><animation>",
            "collision",
        ),
        ("\"corner\"", "\"mixed\"", "the mixed Wang set"),
        ("<wangsets>", "<wangsets><wangset name=\"new\" type=\"edge\"/>", "the empty Wang set `new`"),
        ("#ff0000\" probability=\"1", "#ff0000\" probability=\"0", "a colour of probability 0"),
        (CAVE, super::PROPS, "a collection of images"),
    ] {
        let project = Project::new();
        project.write("src/sets/cave.tsx", CAVE.replace(from, to));
        let (_, notes) = project.run("import src/sets/cave.tsx --namespace game", 0);
        assert!(notes.contains("sprigg-imports.json") && notes.contains(reason), "{reason}: {notes}");
        assert_eq!(project.inspect("graphics --asset game:cave")["format"], "tiled-tileset");
        project.run("bake --out game.sprigg", 0);
    }
}

#[test]
fn a_tileset_changes_its_form_only_by_force() {
    let project = Project::new();
    project.run("import src/sets/cave.tsx --namespace game", 0);
    for (text, format) in [(&*CAVE.replace("\"corner\"", "\"mixed\""), "tiled-tileset"), (CAVE, "manifest")] {
        project.write("src/sets/cave.tsx", text);
        let before = crate::contents(project.path());
        assert!(project.run("import src/sets/cave.tsx --namespace game", 1).1.contains("--force"));
        assert_eq!(crate::contents(project.path()), before);
        project.run("import src/sets/cave.tsx --namespace game --force", 0);
        project.run("validate", 0);
        assert_eq!(project.inspect("graphics --asset game:cave")["format"], format);
    }
}

#[test]
fn a_map_that_lacks_a_file_is_not_imported() {
    let project = Project::new();
    fs::remove_file(project.path().join("src/maps/door.tx")).unwrap();
    assert!(project.run("import src/maps/one.tmx --namespace game", 1).1.contains("door.tx"));
    assert!(!project.path().join("graphics").exists());
}

fn copies(project: &Project, name: &str) -> usize {
    project.files("graphics").iter().filter(|file| file.ends_with(name)).count()
}

#[test]
fn maps_imported_one_at_a_time_share_one_copy_of_a_tileset() {
    let project = Project::new();
    project.write("src/maps/two.tmx", LEVEL.replace("1,0,", "0,1,"));
    project.run("import src/maps/one.tmx --namespace game", 0);
    let (_, notes) = project.run("import src/maps/two.tmx --namespace game", 0);
    assert!(notes.contains("to share the files"), "{notes}");
    let before = crate::contents(project.path());
    project.run("import src/maps/two.tmx src/maps/one.tmx --namespace game", 0);
    assert_eq!(crate::contents(project.path()), before);

    let edited = CAVE.replace("70", "90");
    project.write("src/sets/cave.tsx", &edited);
    project.write("src/maps/three.tmx", LEVEL);
    let tileset =
        |folder| fs::read_to_string(project.path().join(format!("graphics/game/{folder}/sets/cave.tsx")));
    assert!(project.run("import src/maps/three.tmx --namespace game --force", 0).1.contains("second copy"));
    assert_eq!(["one", "three"].map(|folder| tileset(folder).unwrap()), [CAVE, &edited]);
    project.run("import src/maps/one.tmx src/maps/two.tmx --namespace game --force", 0);
    assert_eq!((tileset("one").unwrap(), copies(&project, "cave.tsx")), (edited, 2));
    assert_eq!(project.run("validate", 0).0, "graphics: no problems (3 maps checked)\n");
}

#[test]
fn a_map_never_takes_the_place_of_another_of_its_name() {
    let project = Project::new();
    project.run("import src/maps/one.tmx --namespace game", 0);
    project.write("src/maps/one.tmx", LEVEL.replace("1,0,", "0,1,"));
    project.run("import src/maps/one.tmx --namespace game --name other --force", 0);
    assert_eq!(fs::read_to_string(project.path().join("graphics/game/one/maps/one.tmx")).unwrap(), LEVEL);
}

#[test]
fn a_map_that_cannot_share_says_how_to() {
    let project = Project::new();
    let far = LEVEL.replace("../", "../src/").replace("door.tx", "../src/maps/door.tx");
    project.write("extra/far.tmx", far);
    project.run("import src/maps/one.tmx --namespace game", 0);
    assert!(project.run("import extra/far.tmx --namespace game", 0).1.contains("second copy"));
    project.run("import src/maps/one.tmx extra/far.tmx --namespace game --force", 0);
    assert!(project.files("graphics/game/far").contains(&"src/maps/one.tmx".to_owned()));
    assert_eq!(project.run("validate", 0).0, "graphics: no problems (2 maps checked)\n");
}
