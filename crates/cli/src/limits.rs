//! The limits of this run: the defaults, as `--limit` changes them.

use std::sync::OnceLock;

use sprigg::assets::Loader;
use sprigg::diagnostic::{did_you_mean, quote};
use sprigg::source::{Limits, Source};

type Field = fn(&mut Limits) -> &mut u64;

macro_rules! fields {
    ($($name:ident)*) => { &[$((stringify!($name), |limits| &mut limits.$name)),*] };
}

const FIELDS: &[(&str, Field)] = fields! {
    files file_bytes pack_bytes resident_bytes nesting_depth document_values image_side image_pixels total_pixels
    grid_cells total_cells map_cells profile_steps sheet_frames sheet_steps sheet_pixels reference_depth
    problems_per_file
};

static CHOSEN: OnceLock<Limits> = OnceLock::new();

/// One use of `--limit`.
#[derive(Clone)]
pub(crate) struct Change {
    field: Field,
    value: u64,
}

pub(crate) fn parse(text: &str) -> Result<Change, String> {
    let (name, value) = text.split_once('=').ok_or("write a name and a number, such as image_side=65536")?;
    let Some(&(_, field)) = FIELDS.iter().find(|(known, _)| *known == name) else {
        let names = FIELDS.iter().map(|(name, _)| *name);
        return Err(match did_you_mean(name, names.clone()) {
            Some(meant) => format!("there is no such limit; did you mean {}?", quote(meant)),
            None => format!("the limits are {}", names.collect::<Vec<_>>().join(", ")),
        });
    };
    let value = value.parse().ok().filter(|&value| value > 0).ok_or("a limit is a whole number above 0")?;
    Ok(Change { field, value })
}

/// Call this once, before any command runs.
pub(crate) fn choose(changes: &[Change]) {
    let mut limits = Limits::default();
    for Change { field, value } in changes {
        *field(&mut limits) = *value;
    }
    CHOSEN.get_or_init(|| limits);
}

pub(crate) fn chosen() -> Limits {
    CHOSEN.get().cloned().unwrap_or_default()
}

/// A loader that keeps to them.
pub(crate) fn loader(source: impl Source + 'static) -> Loader {
    Loader::new(source).limits(chosen())
}

#[cfg(test)]
#[test]
fn every_limit_can_be_changed() {
    let debug = format!("{:#?}", Limits::default());
    let fields: Vec<_> = debug.lines().filter_map(|line| Some(line.split_once(':')?.0.trim())).collect();
    assert_eq!(FIELDS.iter().map(|(name, _)| *name).collect::<Vec<_>>(), fields);
}
