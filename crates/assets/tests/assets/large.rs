//! Large art in miniature: many small images, with next to no room for them in memory.

use std::fs;
use std::num::NonZeroUsize;

use serde_json::{Map, Value, json};
use sprigg_assets::{Assets, Loader, Prepared, ShareKind};
use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::Recorder;
use sprigg_source::{Limits, Memory};

use crate::tree::{bytes, entry, index};

const COUNT: u32 = 48;
const SIZE: PixelSize = PixelSize::new(128, 96);
const ALL_BYTES: u64 = COUNT as u64 * SIZE.area() * 4;

/// Opaque, and it does not compress.
fn noise(seed: u32) -> Image {
    let mut state = u64::from(seed);
    Image::from_fn(SIZE, |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        Color::rgb((state >> 56) as u8, (state >> 48) as u8, (state >> 40) as u8)
    })
}

fn images(first_seed: u32) -> Memory {
    let mut tree = Memory::new().with("graphics-manifests.json", index(&[]));
    tree.extend(
        (0..COUNT)
            .map(|at| (format!("{at}.png"), sprigg_import::encode_png(&noise(first_seed + at)).unwrap())),
    );
    tree
}

fn each(value: impl Fn(u32) -> Value) -> Map<String, Value> {
    (0..COUNT).map(|at| (format!("a{at}"), value(at))).collect()
}

fn importing(tree: Memory, kind: &str, entries: &Value) -> Memory {
    tree.with("sprigg-imports.json", bytes(&json!({ "version": 1, "namespace": "g", kind: entries })))
}

fn sprites(first_seed: u32) -> Memory {
    importing(images(first_seed), "sprites", &each(|at| format!("{at}.png").into()).into())
}

/// Each way in which a tree can hold the images.
fn trees() -> Vec<(&'static str, Memory)> {
    let mut manifest = crate::tree::art();
    manifest["sprites"] = each(|at| {
        let mut sprite = entry(&format!("{at}.png"), 1, 1);
        sprite["grid"]["frame"] = json!({ "width": SIZE.width, "height": SIZE.height });
        sprite
    })
    .into();
    manifest.as_object_mut().unwrap().remove("tilesets");
    let manifest =
        images(0).with("a.json", bytes(&manifest)).with("graphics-manifests.json", index(&["a.json"]));
    vec![("loose", images(0)), ("sprites", sprites(0)), ("manifest", manifest)]
}

fn frugal() -> Limits {
    let mut limits = Limits::default();
    limits.resident_bytes = SIZE.area() * 4;
    limits
}

/// On one thread, since only this one's memory is counted.
fn loader(tree: Memory) -> Loader {
    let pages = sprigg_assets::Packing::new().page_size(PixelSize::new(160, 160));
    Loader::new(tree).limits(frugal()).packing(pages).threads(NonZeroUsize::MIN)
}

/// Gives what `work` made, and the most memory that it held at once.
fn peak<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let mut made = None;
    let heap = allocation_counter::measure(|| made = Some(work()));
    (made.unwrap(), heap.bytes_max)
}

fn upload(prepared: &Prepared) -> Recorder {
    let mut backend = Recorder::new();
    Assets::new().upload(prepared, &mut backend).unwrap();
    backend
}

fn first_frame(prepared: &Prepared, id: &str) -> Result<Image, sprigg_diagnostic::Diagnostic> {
    let page = prepared.read_pages(prepared.asset(id).unwrap()).next().unwrap()?;
    Ok(prepared.sheet(id).unwrap().pictures()[0].extract(&page))
}

#[test]
fn no_step_holds_more_than_a_few_of_the_images() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("a.sprigg");
    for (name, tree) in trees() {
        let loader = loader(tree);
        loader.bake().unwrap().write(&out).unwrap();
        assert!(fs::metadata(&out).unwrap().len() > ALL_BYTES * 9 / 10, "{name}");
        let steps: [(&str, u64, &dyn Fn()); 5] = [
            ("validate", 0, &|| assert!(!loader.validate().has_errors())),
            ("names", 0, &|| drop(loader.prepare_without_pixels().unwrap())),
            ("bake", 0, &|| loader.bake().unwrap().write(&out).unwrap()),
            ("load the tree", 1, &|| drop(upload(&loader.prepare().unwrap()))),
            ("load the pack", 1, &|| drop(upload(&Prepared::open_pack(&out, &frugal()).unwrap()))),
        ];
        let textures = loader.prepare().unwrap().summary().pixels * 4;
        for (step, copies, work) in steps {
            let held = peak(work).1.saturating_sub(copies * textures);
            assert!(held < ALL_BYTES / 3, "{name}: {step} held {held} bytes of {ALL_BYTES}");
        }
    }
}

#[test]
fn a_pack_that_changes_while_it_is_open_never_gives_other_pixels() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("a.sprigg");
    let [old, new] = [0, 100].map(|seed| loader(sprites(seed).with("table.csv", b"1,2")).bake().unwrap());
    let open =
        |limits: &Limits| old.write(&out).map(|()| Prepared::open_pack(&out, limits).unwrap()).unwrap();
    let mut none = frugal();
    none.resident_bytes = 0;

    let renamed_over = open(&none);
    new.write(&out).unwrap();
    assert_eq!(first_frame(&renamed_over, "g:a7").unwrap(), noise(7));
    assert_eq!(&*renamed_over.files().next().unwrap().read().unwrap(), b"1,2");

    for replacement in [new.bytes(), b""] {
        let (small, large) = (open(&Limits::default()), Prepared::open_pack(&out, &none).unwrap());
        fs::write(&out, replacement).unwrap();
        assert_eq!(first_frame(&small, "g:a7").unwrap(), noise(7));
        assert_eq!(first_frame(&large, "g:a7").unwrap_err().code(), sprigg_pack::codes::DAMAGED_PACK);
        let refusal = Assets::new().upload(&large, &mut Recorder::new()).unwrap_err().to_string();
        assert!(refusal.contains("written over") && refusal.contains("a.sprigg"), "{refusal}");
    }
}

#[test]
fn damage_to_a_page_that_stays_on_disk_is_found_on_opening() {
    let folder = tempfile::tempdir().unwrap();
    let (out, mut pack) =
        (folder.path().join("a.sprigg"), loader(sprites(0)).bake().unwrap().bytes().to_vec());
    let middle = pack.len() / 2;
    pack[middle] ^= 1;
    fs::write(&out, pack).unwrap();
    assert_eq!(Prepared::open_pack(&out, &frugal()).unwrap_err().codes(), [sprigg_pack::codes::DAMAGED_PACK]);
}

#[test]
fn the_shares_of_a_pack_add_up_to_it() {
    let baked =
        loader(sprites(0).with("copy.png", crate::tree::png(9, 9)).with("a.csv", b"1")).bake().unwrap();
    // The header has 16 bytes, and the footer 8.
    assert_eq!(baked.shares().iter().map(|share| share.bytes).sum::<u64>() + 24, baked.size());
    assert!(baked.shares().is_sorted_by(|a, b| a.bytes >= b.bytes));
    let names = |kind| baked.shares().iter().filter(move |it| it.kind == kind).map(|it| it.name.as_str());
    assert!(names(ShareKind::WholeImage).eq(["copy.png"]) && names(ShareKind::PlainFile).eq(["a.csv"]));
    assert_eq!(names(ShareKind::AtlasPage).count(), COUNT as usize);
    assert!(baked.size_of(ShareKind::AtlasPage) > ALL_BYTES * 9 / 10);
}

#[test]
fn lent_images_are_those_that_are_read() {
    let prepared = loader(images(0)).prepare().unwrap();
    assert!(prepared.image_sizes().all(|(_, size)| size == SIZE));
    assert_eq!(*prepared.read_image("9.png").unwrap(), noise(9));
    assert_eq!(prepared.images().find(|(path, _)| *path == "9.png").unwrap().1, &noise(9));
}
