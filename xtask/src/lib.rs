//! Makes doctests of the Rust blocks in the README and in `docs/`. The tasks themselves are in `main.rs`.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
