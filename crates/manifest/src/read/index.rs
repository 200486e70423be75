use std::collections::BTreeMap;

use sprigg_diagnostic::{Report, Text, quote};
use sprigg_source::Limits;

use super::{Mention, header};
use crate::json::{Field, Read, Reader, Shape};
use crate::{GraphicsPath, Index, codes};

const INDEX: Shape = Shape::new("an index", &["version", "manifests"])
    .optional(&["$schema"])
    .examples(&[header::USUAL_VERSION, ("manifests", "[]")])
    .misplaced(&[("asset_class", "remove it: only the definitions that an index lists have a class")]);

/// Reads an index, leaving out the paths that are broken.
pub(crate) fn index(text: &Text, limits: &Limits, report: &mut Report) -> Read<(Index, Vec<Mention>)> {
    Reader::run(text, limits, report, |root| {
        header::admit(root)?;
        root.report_repeated_keys(codes::OVERRIDDEN_KEY);
        let object = root.object(&INDEX)?;
        _ = object.required("version", header::version);
        let schema = object.optional("$schema", Field::owned_string).unwrap_or_default();
        let mentions: Vec<_> =
            object.required("manifests", Field::items)?.into_iter().flat_map(listing).collect();
        warn_of_repeats(root, &mentions);
        let manifests = mentions.iter().map(|mention| mention.path.clone()).collect();
        Ok((Index { schema, manifests }, mentions))
    })
}

fn warn_of_repeats(root: Field<'_>, mentions: &[Mention]) {
    let mut seen = BTreeMap::new();
    for (position, Mention { path, site }) in mentions.iter().enumerate() {
        let first = *seen.entry(path.segments().collect::<Vec<_>>()).or_insert(position);
        if first != position {
            let warning = site
                .problem(codes::REPEATED_LISTING, format!("{} is listed twice", quote(path.as_str())))
                .with_advice("remove this line, or change it to the file that was meant");
            root.report(mentions[first].site.note(warning, "it is also here"));
        }
    }
}

fn listing(field: Field<'_>) -> Read<Mention> {
    let path: GraphicsPath = field.parse()?;
    if !path.as_str().rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("json")) {
        let message = format!("{} does not end in `.json`", quote(path.as_str()));
        return Err(field.refuse(
            codes::INVALID_PATH,
            message,
            "list each definition by its whole file name",
        ));
    }
    if path.segments().next_back() == Some(Index::FILE_NAME) {
        let advice = "remove this line: a full load finds every index by itself";
        return Err(field.refuse(codes::NESTED_INDEX, "an index cannot list an index", advice));
    }
    Ok(Mention { path, site: field.site() })
}
