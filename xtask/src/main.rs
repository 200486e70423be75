//! Tasks for working on sprigg.

fn main() {}
