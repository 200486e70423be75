/// The candidate that `written` is most likely a slip for, if any is close.
///
/// Letter case is ignored, and about one edit in three characters is allowed; swapping two neighbours is
/// one edit. Of equally close candidates the first wins. `written` itself is never suggested.
///
/// ```
/// use sprigg_diagnostic::did_you_mean;
///
/// assert_eq!(did_you_mean("Colmuns", ["rows", "columns"]), Some("columns"));
/// assert_eq!(did_you_mean("z", ["x", "y"]), None);
/// ```
pub fn did_you_mean<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing is quadratic, and nobody mistypes a name this long.
    const LONGEST: usize = 256;
    if written.len() > LONGEST {
        return None;
    }
    let folded = written.to_lowercase();
    let length = folded.chars().count();
    let allowed = (length / 3).min(4);
    candidates
        .into_iter()
        .filter(|&candidate| candidate != written && candidate.len() <= LONGEST)
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&folded, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
