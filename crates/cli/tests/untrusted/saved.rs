//! Files as people really save them draw what the clean file draws.

use std::fs;

use crate::formats::{EXPORTS, Format, MANIFEST, RECORD, put_named};
use crate::{Folder, Run, Verdicts};

type Save = fn(&str) -> Vec<u8>;

const WAYS: [(&str, Save); 6] = [
    ("a byte-order mark", |text| format!("\u{feff}{text}").into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("no last line ending", |text| text.trim_end().into()),
    ("UTF-16LE", |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes)),
    ("UTF-16BE", |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn formats() -> impl Iterator<Item = Format> {
    EXPORTS.into_iter().chain([MANIFEST, RECORD])
}

/// Draws the tree's one asset, and gives the picture's file.
fn draw(format: Format, folder: &Folder) -> (Run, Option<Vec<u8>>) {
    let run = folder.run(match format.section {
        "maps" => "render graphics --backend soft --out 0000.png",
        "fonts" => "text A --asset t:a --backend soft --out 0000.png",
        _ => "frames graphics --asset t:a --backend soft --out .",
    });
    (run, fs::read(folder.place("0000.png")).ok())
}

fn clean(format: Format) -> Vec<u8> {
    let folder = format.tree(format.named);
    put_named(&folder, "graphics");
    let (run, picture) = draw(format, &folder);
    picture.unwrap_or_else(|| panic!("{}: {}", format.file, run.said))
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let mut verdicts = Verdicts::default();
    for format in formats() {
        let expected = Some(clean(format));
        for (way, save) in WAYS {
            let folder = format.tree(format.named);
            put_named(&folder, "graphics");
            for (path, bytes) in folder.contents() {
                if let Ok(text) = String::from_utf8(bytes) {
                    folder.put(path.to_str().unwrap(), save(&text));
                }
            }
            let (run, picture) = draw(format, &folder);
            verdicts.check(&format!("{} with {way}", format.file), &run, picture == expected);
        }
    }
    verdicts.finish();
}

#[test]
fn an_old_code_page_is_read_or_named() {
    let mut verdicts = Verdicts::default();
    for format in formats().filter(|format| !format.text.is_ascii()) {
        let folder = format.tree(format.named);
        let latin: Vec<u8> = format.naming(format.named).chars().map(|letter| letter as u8).collect();
        put_named(folder.put(&format!("graphics/{}", format.file), latin), "graphics");
        let (run, picture) = draw(format, &folder);
        let is_named = run.status == Some(1) && run.said.contains("UTF-8");
        verdicts.check(format.file, &run, is_named || picture == Some(clean(format)));
    }
    verdicts.finish();
}

#[test]
fn names_in_any_script_and_case_make_no_difference() {
    const HOME: &str = "Größe 森/été";
    let mut verdicts = Verdicts::default();
    for format in formats() {
        let (file, named) =
            (format!("Ü{}", format.file.to_uppercase()), format!("絵{}", format.named.to_uppercase()));
        let (folder, (list, text)) = (Folder::new(), format.list(&format!("{HOME}/{file}")));
        let path = if format.section == "manifests" { format!("{HOME}/{named}") } else { named.clone() };
        let home = format!("graphics/{HOME}");
        folder.put(&format!("graphics/{list}"), text).put(&format!("{home}/{file}"), format.naming(&path));
        put_named(&folder, &home);
        fs::rename(
            folder.place(&format!("{home}/{}", format.named)),
            folder.place(&format!("{home}/{named}")),
        )
        .unwrap();
        let (run, picture) = draw(format, &folder);
        verdicts.check(format.file, &run, picture == Some(clean(format)));
    }
    verdicts.finish();
}

#[test]
fn windows_paths_find_their_files() {
    let mut verdicts = Verdicts::default();
    for format in EXPORTS {
        let expected = Some(clean(format));
        for (start, place) in [
            (r"art\set\", "graphics/art/set"),
            (r".\ART\", "graphics/art"),
            (r"C:\Users\Zoë\My Game\", "graphics"),
            ("D:/game/", "graphics"),
            (r"\\server\share\", "graphics"),
        ] {
            let folder = format.tree(&format!("{start}{}", format.named));
            put_named(&folder, place);
            let (run, picture) = draw(format, &folder);
            verdicts.check(&format!("{} by {start}", format.file), &run, picture == expected);
        }
    }
    // A manifest is written by hand, for every system.
    let folder = MANIFEST.tree(r"art\p.png");
    put_named(&folder, "graphics/art");
    let (run, picture) = draw(MANIFEST, &folder);
    verdicts.check("a manifest", &run, run.said.contains("slash") || picture == Some(clean(MANIFEST)));
    verdicts.finish();
}

#[test]
fn a_terrain_reads_alike_however_it_is_saved() {
    const TERRAIN: &str = "1,1,2\n1,2,2\n2,2,2\n";
    const TILES: &str = "autotile --asset game:ground --rule ground --terrain Felder/WIESE-森.CSV";
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    folder.run("new .");
    folder.run("import graphics/maps/ground.tsx --namespace game");
    let clean = folder.put("Felder/WIESE-森.CSV", TERRAIN).run(TILES);
    verdicts.expect("clean", &clean, 0, ",");
    for (way, save) in WAYS {
        let run = folder.put("Felder/WIESE-森.CSV", save(TERRAIN)).run(TILES);
        verdicts.expect(way, &run, 0, &clean.said);
    }
    verdicts.finish();
}
