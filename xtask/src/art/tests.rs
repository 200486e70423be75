//! Checks on the committed art.
