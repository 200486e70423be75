//! TrueType and OpenType files, which `sprigg-text` reads for itself.

use sprigg_text::{Font, FontCollection};

use super::Job;

pub(super) fn read(job: &mut Job<'_>, bytes: Vec<u8>) -> Option<Font> {
    job.check_font(FontCollection::builder().bytes(bytes, job.options.face).build())
}
