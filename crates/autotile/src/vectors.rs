//! Wider vectors than a build may assume.

/// Does `work` with AVX2 if the processor has it. Only what is inlined into `work` gains.
#[inline]
pub(crate) fn widely<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[expect(unsafe_code, reason = "Wang selection takes a third less time")]
        // SAFETY: this processor has the feature.
        return unsafe { with_avx2(work) };
    }
    work()
}
