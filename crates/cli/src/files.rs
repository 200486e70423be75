//! Reads and writes the files named on the command line.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::builder::{PathBufValueParser, TypedValueParser};
use sprigg::diagnostic::{Diagnostic, quote};
use sprigg::import::encode_png;
use sprigg::pixels::Image;
use sprigg::source::{Limits, ReadError};

use crate::{mark, progress};

/// Reads a file, or a pipe such as `/dev/stdin`.
pub(crate) fn read(path: &Path, limits: &Limits) -> Result<Vec<u8>, Diagnostic> {
    let read = || -> Result<_, ReadError> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        limits.check_file(file.metadata()?.len())?;
        // A pipe has no length to check beforehand.
        file.take(limits.file_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
        limits.check_file(bytes.len() as u64)?;
        Ok(bytes)
    };
    read().map_err(|cause| cause.into_diagnostic(&path.to_string_lossy()))
}

/// Parses the path of a PNG to write. Any name will do, such as `/dev/stdout`, that promises no other format.
pub(crate) fn png_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if is_other_picture(&path) {
            Err("this command writes a PNG; end the name in .png")
        } else {
            Ok(path)
        }
    })
}

/// Whether a name ends as those of pictures that are not PNG do.
pub(crate) fn is_other_picture(path: &Path) -> bool {
    const OTHERS: &str = "ase aseprite avif bmp dds exr gif heic ico jfif jpe jpeg jpg jxl kra ktx ktx2 pcx pdf \
                          ppm psd qoi svg tga tif tiff webp xcf";
    path.extension().is_some_and(|end| OTHERS.split(' ').any(|other| end.eq_ignore_ascii_case(other)))
}

pub(crate) fn write_png(path: &Path, image: &Image) -> anyhow::Result<()> {
    progress::during("writing the picture", || write_bytes(path, &mark::add(encode_png(image)?)))
}

pub(crate) fn write_bytes(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write(path, bytes).with_context(|| cannot_write(path))
}

/// Writes one of very many files: whole or not at all, but without waiting for the disk.
pub(crate) fn write_unsynced(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let draft = path.with_extension(format!("{}.part", std::process::id()));
    let written = File::create_new(&draft).and_then(|mut file| {
        let outcome = file.write_all(bytes);
        drop(file);
        outcome.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
    });
    written.with_context(|| cannot_write(path))
}

/// Refuses an output that is one of the inputs, by whatever path or link.
pub(crate) fn check_not_among(out: &Path, inputs: impl IntoIterator<Item = PathBuf>) -> anyhow::Result<()> {
    let Ok(existing) = out.canonicalize() else { return Ok(()) };
    let is_input = inputs.into_iter().any(|input| input.canonicalize().is_ok_and(|input| input == existing));
    ensure!(!is_input, overwrites(out));
    Ok(())
}

pub(crate) fn overwrites(input: &Path) -> String {
    format!(
        "{} is an input, and would be overwritten; choose another `--out`",
        quote(&input.to_string_lossy())
    )
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", quote(&path.to_string_lossy()))
}

/// Writes a file whole or not at all.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The new file is renamed into place, which must not happen to a device, a pipe or a link.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return match fs::write(path, bytes) {
            // As on standard output, which it may well be.
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome,
        };
    }
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).unwrap_or_else(|_| path.into()))?;
    file.write_all(bytes)?;
    file.commit()
}
