//! Both sources against one set of expectations, then what only a disk can hold.
#![cfg(test)]

use std::fs;

use sprigg_diagnostic::Report;
use sprigg_source::{Directory, Limits, Memory, ReadError, Source, codes};
use tempfile::TempDir;

const FILES: [&str; 4] = ["a.json", "art-b/x.png", "art/Börg.png", "art/deep/y.png"];

fn on_disk() -> (TempDir, Directory) {
    let folder = tempfile::tempdir().unwrap();
    let source = Directory::new(folder.path().join("graphics"));
    for file in FILES {
        fs::create_dir_all(source.path_of(file).parent().unwrap()).unwrap();
        fs::write(source.path_of(file), file).unwrap();
    }
    (folder, source)
}

fn list(source: &dyn Source) -> (Vec<String>, Report) {
    let mut report = Report::new();
    (source.list(&Limits::default(), &mut report), report)
}

#[test]
fn both_sources_list_read_and_find_alike() {
    let (_folder, directory) = on_disk();
    let memory: Memory = FILES.iter().rev().map(|file| (format!("./{file}"), file.as_bytes())).collect();
    for source in [&directory as &dyn Source, &directory.remembering(), &memory] {
        let mut limits = Limits::default();
        assert_eq!(source.find("art/bo\u{308}rg.png", &limits).as_deref(), Some("art/Börg.png"));
        assert_eq!(
            [source.list_starting("a", &limits), source.list_starting("art/B", &limits)],
            [[FILES[0]], [FILES[2]]]
        );
        assert_eq!(list(source), (FILES.map(String::from).to_vec(), Report::new()));
        assert_eq!(source.root().last().unwrap(), "graphics");
        assert_eq!(source.find("ART/bÖrg.PNG", &Limits::default()).as_deref(), Some("art/Börg.png"));
        assert_eq!(
            (source.find("art", &Limits::default()), source.find("b.json", &Limits::default())),
            (None, None)
        );
        assert!(matches!(source.read("b.json", &limits), Err(ReadError::NotFound)));
        limits.file_bytes = 6;
        assert_eq!(source.read_text("a.json", &limits).unwrap().as_str(), "a.json");
        limits.file_bytes = 5;
        let refusal = source.read_text("a.json", &limits).unwrap_err();
        assert_eq!(refusal.message(), "6 bytes in a file is over the `file_bytes` limit of 5");
    }
}

#[test]
fn both_sources_leave_litter_unlisted_but_read_it_if_asked() {
    let (_folder, directory) = on_disk();
    let litter = ["art/._y.png", ".#a.json", "__MACOSX/art/y.png"];
    for file in litter {
        fs::create_dir_all(directory.path_of(file).parent().unwrap()).unwrap();
        fs::write(directory.path_of(file), file).unwrap();
    }
    let memory: Memory = FILES.iter().chain(&litter).map(|file| (file, file.as_bytes())).collect();
    for source in [&directory as &dyn Source, &memory] {
        assert_eq!(list(source).0, FILES);
        assert_eq!(source.list_folder("art", &Limits::default()), ["art/Börg.png"]);
        assert_eq!(&*source.read(litter[0], &Limits::default()).unwrap(), litter[0].as_bytes());
    }
}

#[test]
fn a_path_may_lead_above_the_root_only_where_that_is_allowed() {
    let (folder, _) = on_disk();
    let source = Directory::new(folder.path().join("graphics/art-b/../art/./deep"));
    assert!(matches!(source.read("../../a.json", &Limits::default()), Err(ReadError::EscapesRoot)));
    let beside = source.clone().allow(folder.path().join("graphics/art-b"));
    assert!(beside.admits("../../art-b/x.png") && !beside.admits("../../a.json") && !beside.admits("../.."));
    assert_eq!(beside.find("../../art-b/X.png", &Limits::default()).as_deref(), Some("../../art-b/x.png"));
    assert!(!beside.confined().admits("../../art-b/x.png"));

    let source = source.unconfined();
    assert!(source.root().ends_with(&["graphics", "art", "deep"].map(String::from)));
    assert_eq!(&*source.read("../../a.json", &Limits::default()).unwrap(), b"a.json");
    assert_eq!(source.find("../../Art-B/x.png", &Limits::default()).as_deref(), Some("../../art-b/x.png"));
    assert_eq!(source.relative(source.path_of("y.png")).as_deref(), Some("y.png"));
    assert_eq!(source.relative(folder.path()), None);
}

#[test]
#[cfg(unix)]
fn paths_are_shown_as_the_user_gave_them() {
    for (root, path, shown) in [
        (".", "a.json", "a.json"),
        (".", "", "."),
        (".", "../x.png", "../x.png"),
        ("./graphics/", "a/b", "graphics/a/b"),
        ("graphics/ui", "../x.png", "graphics/x.png"),
        ("..", "../x.png", "../../x.png"),
    ] {
        assert_eq!(Directory::new(root).display(path), shown);
    }
    assert_eq!(Directory::new(".").path_of(""), std::env::current_dir().unwrap());
}

#[test]
fn a_root_that_cannot_be_scanned_is_reported() {
    let (_folder, source) = on_disk();
    assert_eq!(list(&Directory::new(source.path_of("none"))).1.codes(), [codes::FILE_NOT_FOUND]);
    assert_eq!(list(&Directory::new(source.path_of("a.json"))).1.codes(), [codes::UNREADABLE_FILE]);
    let (mut limits, mut report) = (Limits::default(), Report::new());
    limits.files = 3;
    assert!(source.list(&limits, &mut report).is_empty());
    assert_eq!(report.codes(), [codes::LIMIT_EXCEEDED]);
}

#[test]
#[cfg(target_os = "linux")]
fn links_pipes_and_odd_names_do_no_harm() {
    use std::os::unix::{ffi::OsStrExt, fs::symlink};

    let (_folder, source) = on_disk();
    symlink(".", source.path_of("loop")).unwrap();
    symlink("a.json", source.path_of("link.json")).unwrap();
    symlink("nowhere", source.path_of("dangling.json")).unwrap();
    fs::write(source.path_of("").join(std::ffi::OsStr::from_bytes(b"\xFF.png")), "").unwrap();
    assert!(std::process::Command::new("mkfifo").arg(source.path_of("pipe")).status().unwrap().success());

    let (files, report) = list(&source);
    assert_eq!(files, [&FILES[..], &["link.json"]].concat());
    assert_eq!(report.codes(), [codes::SKIPPED_FILE, codes::SKIPPED_FILE, codes::NON_UNICODE_NAME]);
    assert!(matches!(source.read("pipe", &Limits::default()), Err(ReadError::NotAFile)));
    assert_eq!(source.find("loop/A.json", &Limits::default()).as_deref(), Some("loop/a.json"));
}

#[test]
#[cfg(unix)]
fn each_linked_folder_is_listed_once_and_only_if_it_is_allowed() {
    use std::os::unix::fs::symlink;

    let (folder, _) = on_disk();
    let (top, source) = (folder.path(), Directory::new(folder.path().join("graphics/art")));
    symlink("graphics/art-b", top.join("alias")).unwrap();
    for (link, target) in [("b", "../../alias"), ("c", "../art-b"), ("same", "deep"), ("up", "..")] {
        symlink(target, source.path_of(link)).unwrap();
    }
    assert_eq!(list(&source).1.codes(), [codes::ESCAPES_ROOT; 3]);

    let (files, report) = list(&source.clone().allow(top.join("alias")));
    assert_eq!((files.join(" "), report.len()), ("Börg.png b/x.png deep/y.png up".into(), 1));
    for free in [source.clone().allow(top), source.unconfined()] {
        let (files, report) = list(&free);
        assert_eq!((files.join(" "), report.len()), ("Börg.png b/x.png deep/y.png up/a.json".into(), 0));
    }
}
