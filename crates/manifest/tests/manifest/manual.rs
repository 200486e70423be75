//! Real trees: the manual's examples, the project's own art and the corpus.
#![cfg(test)]

use sprigg_grid::PixelSize;
use sprigg_manifest::Batch;
use sprigg_source::{Directory, Limits, Memory, Source};

use crate::schema::Kind;
use crate::support::{PROJECT, project_file};

/// Reads a tree that must have not even a warning, and whose documents must pass the schemas and be rewritten
/// without loss.
fn clean(source: &dyn Source) -> Batch {
    let limits = Limits::default();
    let (batch, mut report) = Batch::read(source, &limits);
    report.extend(batch.check_unlisted(source, &limits));
    report.extend(batch.check_images(|path| {
        // A PNG's width and height follow its signature and the head of its first chunk.
        let png = source.read(path, &limits).map_err(|error| error.into_diagnostic(path))?;
        let side = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
        Ok(PixelSize::new(side(16), side(20)))
    }));
    assert!(report.is_empty(), "{report}");
    let lists = batch.indexes().map(|it| it.0).chain(batch.import_files().map(|it| it.0));
    for path in lists.chain(batch.documents().map(|it| it.0)) {
        let text = source.read_text(path, &limits).unwrap();
        assert!(Kind::of(text.as_str()).agree(text.as_str()), "{path}");
    }
    batch
}

#[test]
fn the_manuals_examples_make_a_clean_tree() {
    let header =
        |width: u32, height: u32| [&[0; 16][..], &width.to_be_bytes(), &height.to_be_bytes()].concat();
    let mut source = Memory::new()
        .with("textures/hero.png", header(64, 24))
        .with("textures/guard.png", header(68, 100))
        .with("textures/ground.png", header(64, 64));
    let manual = project_file("docs/formats/manifests.md").replace("\r\n", "\n");
    let pieces: Vec<&str> = manual.split("```").collect();
    let mut files = 0;
    for pair in pieces.chunks_exact(2) {
        let (language, text) = pair[1].split_once('\n').unwrap();
        if !["json", "glsl"].contains(&language) {
            continue;
        }
        let named = pair[0].trim_end().strip_suffix("`:").and_then(|prose| prose.rsplit_once("`graphics/"));
        source.insert(named.expect("each example follows its file's name").1, text.as_bytes().to_vec());
        files += 1;
        if files == 2 {
            assert_eq!(clean(&source).entries().count(), 1, "the first example stands alone");
        }
    }
    let batch = clean(&source);
    assert_eq!((batch.entries().count(), batch.programs().count(), batch.materials().count()), (3, 1, 1));
}

#[test]
fn the_projects_own_tree_is_clean() {
    assert!(clean(&Directory::new(format!("{PROJECT}/graphics"))).entries().count() > 0);
}

#[test]
fn the_corpus_is_clean() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let batch = clean(&Directory::new(corpus.join("manifest-2.0/graphics")));
    assert_eq!((batch.indexes().count(), batch.documents().count()), (2, 7));
    assert_eq!((batch.programs().count(), batch.materials().count()), (1, 2));
    assert!(batch.entries().any(|entry| entry.asset.id() == "punyworld:overworld"));
}
