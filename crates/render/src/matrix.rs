/// The product of two column-major matrices, of which `first` applies first.
pub(crate) fn multiply(second: &[f32; 16], first: &[f32; 16]) -> [f32; 16] {
    std::array::from_fn(|at| (0..4).map(|k| second[k * 4 + at % 4] * first[at / 4 * 4 + k]).sum())
}
