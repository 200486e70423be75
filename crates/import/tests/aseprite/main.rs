//! Native Aseprite files: real ones, ones written here to hold one feature each, and damaged ones.
#![cfg(test)]
#![cfg(feature = "aseprite")]

#[cfg(feature = "png")]
mod corpus;

use sprigg_diagnostic::Report;
use sprigg_import::{ImportedSheet, SheetOptions, read_sheet};
use sprigg_source::{Limits, Memory};

fn read_with(file: &[u8], options: &SheetOptions, limits: &Limits) -> Result<ImportedSheet, Report> {
    read_sheet(&Memory::new().with("test.aseprite", file.to_vec()), "test.aseprite", options, limits)
}

fn read(file: &[u8]) -> Result<ImportedSheet, Report> {
    read_with(file, &SheetOptions::default(), &Limits::default())
}
