use super::{Draft, Job};

pub(super) fn read(_: &mut Job<'_>, _: &[u8]) -> Option<Draft> {
    None
}
