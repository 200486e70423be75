//! Runs the target that `SPRIGG_FUZZ_TARGET` names. One program serves them all, so that there is one to link.
#![no_main]

use std::env;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use sprigg_fuzz::{TARGETS, Target, mutate};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = env::var("SPRIGG_FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|(name, _)| *name == wanted).expect("SPRIGG_FUZZ_TARGET should name a target").1
});

fuzz_target!(|input: &[u8]| {
    TARGET(input);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match mutate::value(&data[..size], seed).filter(|changed| changed.len() <= max_size) {
        Some(changed) => {
            data[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
});
