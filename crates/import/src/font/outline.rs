use sprigg_text::FontCollection;

use crate::{Imported, Job};

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    job.font(FontCollection::builder().bytes(bytes.to_vec(), job.importer.font.face).build(), Vec::new())
}
