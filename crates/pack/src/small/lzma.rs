//! A properties byte and then a bare LZMA stream, whose length the reader already knows.

use std::io::{self, Read, Write};

use lzma_rust2::{LzmaOptions, LzmaReader, LzmaWriter};

use crate::wire::{Result, invalid};

/// How far back a match may reach. An encoder takes about twelve times as much memory.
fn dictionary(length: u64) -> u32 {
    length.clamp(1 << 12, 1 << 24) as u32
}

/// `unit` is how many bytes each value has: 1, 2 or 4.
pub(crate) fn compress(bytes: &[u8], unit: u32) -> Vec<u8> {
    let mut options = LzmaOptions::with_preset(6);
    (options.dict_size, options.nice_len) = (dictionary(bytes.len() as u64), LzmaOptions::NICE_LEN_MAX);
    (options.lp, options.pb, options.lc) = (unit.ilog2(), unit.ilog2(), 2 - unit.ilog2().min(1));
    let write = || -> io::Result<_> {
        let mut writer = LzmaWriter::new_no_header(vec![options.get_props()], &options, false)?;
        writer.write_all(bytes)?;
        writer.finish()
    };
    write().expect("the options are in range, and memory takes any bytes")
}

/// Memory is taken only as bytes prove to be there.
pub(crate) fn expand(stored: &[u8], length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = stored.split_first().and_then(|(&properties, stream)| {
        let reader = LzmaReader::new_with_props(stream, length, properties, dictionary(length), None).ok()?;
        reader.take(length).read_to_end(&mut bytes).ok()
    });
    if read.is_some_and(|read| read as u64 == length) {
        return Ok(bytes);
    }
    Err(invalid(format!("{} stored bytes do not make the {length} that are needed", stored.len())))
}
