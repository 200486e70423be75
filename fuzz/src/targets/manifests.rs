//! Manifests, indexes and imports files. What is read without error must be written, and come back the same.

use std::fmt::Debug;

use sprigg::diagnostic::{Report, Text};
use sprigg::manifest::{Batch, Document, Imports, Index};
use sprigg::source::{Limits, Memory, Source};

use crate::exercise::{self, accepted};
use crate::tree::{is_sampled, limits, tree};

const INDEX: &str = "graphics-manifests.json";

pub(crate) fn document(input: &[u8]) -> bool {
    let index = br#"{"version": "2.0", "manifests": ["main.json"]}"#;
    let tree = tree("main.json", input).with(INDEX, &index[..]);
    read(tree, "main.json", is_sampled(input), Document::read, Document::to_json)
}

pub(crate) fn index(input: &[u8]) -> bool {
    read(tree(INDEX, input), INDEX, is_sampled(input), Index::read, |index| index.to_json().unwrap())
}

pub(crate) fn imports(input: &[u8]) -> bool {
    let path = "sprigg-imports.json";
    read(tree(path, input), path, is_sampled(input), Imports::read, |imports| imports.to_json().unwrap())
}

fn read<T: Debug + PartialEq>(
    tree: Memory,
    path: &str,
    bakes: bool,
    read: fn(&Text, &Limits) -> (Option<T>, Report),
    write: fn(&T) -> String,
) -> bool {
    let Some(text) = accepted(<dyn Source>::read_text(&tree, path, &limits())) else { return false };
    let (value, report) = read(&text, &limits());
    let value = value.filter(|_| !report.has_errors());
    if let Some(value) = &value {
        let (again, report) = read(&Text::new("again.json", write(value)), &Limits::default());
        assert!(!report.has_errors(), "{report}");
        assert_eq!(again.as_ref(), Some(value));
    }
    if bakes {
        exercise::bake(tree);
    } else {
        exercise::report(&Batch::read(&tree, &limits()).1);
    }
    value.is_some()
}
