use super::{Draft, Job};

pub(super) fn read(_: &mut Job<'_>, _: &sprigg_diagnostic::Text) -> Option<Draft> {
    None
}
