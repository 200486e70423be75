//! Bad usage that shows only once a file's format is known.

use std::fmt;

/// An option that cannot apply. The command exits with 2, as for a flag that it does not know.
#[derive(Debug)]
pub(crate) struct Usage(pub(crate) String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Refuses a `flag` that is for some `purpose`, where none of the `subject` is that.
pub(crate) fn misapplied(flag: &str, purpose: &str, subject: &str) -> Usage {
    Usage(format!("`{flag}` is for {purpose}, and does not apply to {subject}; leave it out"))
}
