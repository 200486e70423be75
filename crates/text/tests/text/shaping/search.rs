use std::fs;
use std::path::{Path, PathBuf};

use sprigg_text::{FontCollection, FontCollectionBuilder, TextError, default_font_file, find_font_files};
use tempfile::TempDir;

use super::fonts::{Variant, bundle};

/// A directory with the application's fonts under `app` and the system's under `system`.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn install(&self, name: &str, family: &str) {
        self.write(name, &Variant::new().family(family).set("head", 8, name.len() as u16).bytes());
    }

    fn builder(&self) -> FontCollectionBuilder {
        FontCollection::builder()
            .application_directories([self.path("app")])
            .system_directories([self.path("system")])
    }

    fn name(&self, path: &Path) -> String {
        path.strip_prefix(&self.0).unwrap().to_str().unwrap().replace('\\', "/")
    }

    /// The files that were chosen, each with its face index unless that is 0.
    fn found(&self, builder: FontCollectionBuilder) -> Vec<String> {
        let fonts = builder.build().unwrap();
        let (last, faces) = fonts.faces().split_last().unwrap();
        assert!(last.is_embedded());
        let names = faces.iter().map(|face| format!("{}#{}", self.name(face.path().unwrap()), face.index()));
        names.map(|name| name.replace("#0", "")).collect()
    }
}

#[test]
fn scans_recurse_and_give_sorted_unique_font_files() {
    let machine = Machine::new();
    for name in ["b/z.TTF", "b/deep/er/a.otc", "a/x.Otf", "a/y.ttc", "a/no.woff", "a/ttf", "a/dir.ttf/no.txt"]
    {
        machine.write(name, b"");
    }
    #[cfg(unix)]
    for (target, link) in [("b", "b/deep/loop"), ("nowhere", "a/dangling.ttf")] {
        std::os::unix::fs::symlink(machine.path(target), machine.path(link)).unwrap();
    }
    let files = find_font_files(["b", "absent", "a", "b/deep", "a"].map(|it| machine.path(it)));
    let names: Vec<_> = files.iter().map(|path| machine.name(path)).collect();
    assert_eq!(names, ["a/x.Otf", "a/y.ttc", "b/deep/er/a.otc", "b/z.TTF"]);
}

#[test]
fn the_default_file_is_the_first_known_name_or_else_the_smallest_path() {
    let machine = Machine::new();
    assert_eq!(default_font_file([&machine.0]), None);
    let best_first = "ARIAL.TTF|Helvetica.ttc|DejaVuSans.ttf|LiberationSans-Regular.ttf|NimbusSans-Regular.otf|\
        NotoSans-Regular.ttf|FreeSans.ttf|segoeui.ttf|Roboto-Regular.ttf|calibri.ttf|consola.ttf|\
        ProggyVector Regular.ttf|1.ttf|2.ttf";
    for name in best_first.rsplit('|') {
        machine.write(name, b"");
        assert_eq!(default_font_file([&machine.0]), Some(machine.path(name)));
    }
}

#[test]
fn a_name_is_a_family_or_an_application_file_and_the_application_wins() {
    let machine = Machine::new();
    machine.install("app/title.ttf", "Shared");
    machine.install("system/shared.ttf", "Shared");
    machine.install("system/other.ttf", "Other Sans");
    machine.write("app/broken.ttf", b"not a font");
    let builder = || machine.builder();
    assert_eq!(
        machine.found(builder().name("oTHER sANS").name("shared")),
        ["system/other.ttf", "app/title.ttf"]
    );
    assert_eq!(machine.found(builder().name("title.ttf").name("Shared")), ["app/title.ttf"]);
    assert_eq!(machine.found(builder().system_family("Shared")), ["system/shared.ttf"]);
    let absent = builder().name("other.ttf").system_family("title.ttf").name("Nobody").name("broken.ttf");
    assert_eq!(machine.found(absent), [""; 0]);

    let no_application = builder().name("Shared").application_directories([""; 0]);
    assert_eq!(machine.found(no_application.clone()), ["system/shared.ttf"]);
    assert_eq!(machine.found(no_application.system_directories([""; 0])), [""; 0]);
}

#[test]
fn an_empty_name_fails_the_load() {
    for builder in [FontCollection::builder().name(""), FontCollection::builder().system_family("")] {
        assert!(matches!(builder.build(), Err(TextError::BadOption { option: "font name", .. })));
    }
}

#[test]
fn a_family_prefers_light_then_upright_then_regular_then_path_then_index() {
    let (machine, face) = (Machine::new(), Variant::new().family("Kin"));
    let worst_first = [
        ("a.ttf", face.clone().weight(600).italic()),
        ("b.ttf", face.clone().weight(600)),
        ("c.ttf", face.clone().bold()),
        ("d.ttf", face.clone().italic()),
        ("e.ttf", face.clone().weight(200)),
        ("f.ttf", face.clone().weight(500)),
        ("z.ttf", face.clone()),
        ("y.ttf", face.clone()),
    ];
    for (name, variant) in worst_first {
        let name = format!("system/{name}");
        machine.write(&name, &variant.bytes());
        assert_eq!(machine.found(machine.builder().name("Kin")), [name]);
    }
    machine.write("system/x.ttc", &bundle(&[face.clone().bold(), face.clone(), face.clone()]));
    machine.write("system/unusable.ttf", &face.without("glyf").bytes());
    assert_eq!(machine.found(machine.builder().name("Kin")), ["system/x.ttc#1"]);
}

#[test]
fn a_family_includes_its_other_weights_but_not_its_other_widths() {
    let machine = Machine::new();
    machine.write("system/a.ttf", &Variant::new().families("Kin Narrow", "Kin").set("OS/2", 6, 3).bytes());
    machine.write("system/b.ttf", &Variant::new().families("Kin Light", "Kin").weight(300).bytes());
    assert_eq!(
        machine.found(machine.builder().name("Kin").name("Kin Narrow")),
        ["system/b.ttf", "system/a.ttf"]
    );
}

#[test]
fn automatic_fonts_follow_the_preferences_when_asked_for_unless_they_are_bold() {
    let machine = Machine::new();
    let families = ["Mine", "Arial", "Segoe UI", "Helvetica", "Noto Sans", "DejaVu Sans", "Liberation Sans"];
    let mut names = families.map(|family| format!("system/{family}.ttf")).to_vec();
    for (name, family) in names.iter().zip(families) {
        machine.install(name, family);
    }
    assert_eq!(machine.found(machine.builder()), [""; 0]);
    assert_eq!(machine.found(machine.builder().automatic(true).name("Mine")), names);

    machine.write(&names.remove(1), &Variant::new().family("Arial").bold().bytes());
    machine.write(&names.remove(1), &Variant::new().family("Segoe UI").weight(501).bytes());
    assert_eq!(machine.found(machine.builder().automatic(true).name("Mine")), names);
}
