//! Changes a JSON file that a person has laid out, and leaves the rest of its text alone.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::value::RawValue;

const BY_NAME: [&str; 4] = ["tags", "clips", "slices", "properties"];

struct Member<'a> {
    key: String,
    /// The white space before the key, the key and the colon.
    lead: &'a str,
    value: &'a str,
}

/// An object's members in order, and the text after the last.
fn members(object: &str) -> Option<(Vec<Member<'_>>, &str)> {
    let values: BTreeMap<String, &RawValue> = serde_json::from_str(object).ok()?;
    let mut values: Vec<_> = values.into_iter().map(|(key, value)| (key, value.get())).collect();
    values.sort_by_key(|(_, value)| value.as_ptr());
    let (mut members, mut end) = (Vec::new(), object.find('{')? + 1);
    for (key, value) in values {
        let start = value.as_ptr().addr() - object.as_ptr().addr();
        let between = &object[end..start];
        members.push(Member { key, lead: between.trim_start().strip_prefix(',').unwrap_or(between), value });
        end = start + value.len();
    }
    Some((members, &object[end..]))
}

/// Makes in `written` the changes that turn `before` into `after`. Those two are as sprigg would write them,
/// and `before` means what `written` does. A key of `namespace` may be written with it or without.
pub(crate) fn splice(written: &str, before: &str, after: &str, namespace: Option<&str>) -> Option<String> {
    if written == before {
        return Some(after.into());
    }
    let prefix = namespace.map(|namespace| format!("{namespace}:")).unwrap_or_default();
    object(written, before, after, &prefix, 0)
}

fn object(written: &str, before: &str, after: &str, prefix: &str, depth: usize) -> Option<String> {
    let [(own, tail), (before, _), (after, new_tail)] =
        [members(written)?, members(before)?, members(after)?];
    let [old, new] =
        [&before, &after].map(|all| all.iter().map(|it| (&*it.key, it.value)).collect::<BTreeMap<_, _>>());
    let (mut parts, mut seen) = (Vec::new(), BTreeSet::new());
    for Member { key, lead, value } in &own {
        let key = key.strip_prefix(prefix).filter(|_| depth == 1).unwrap_or(key);
        seen.insert(key);
        let value = match (old.get(key), new.get(key)) {
            (old, new) if old == new => (*value).to_owned(),
            (old, new) if depth == 0 && value.starts_with('{') => {
                object(value, old.unwrap_or(&"{}"), new.unwrap_or(&"{}"), prefix, 1)?
            }
            // Into an entry and its lists by name. Any deeper, one thing may have several spellings.
            (Some(old), Some(new))
                if (depth == 1 || (depth == 2 && BY_NAME.contains(&key)))
                    && [value, old, new].iter().all(|it| it.starts_with('{')) =>
            {
                object(value, old, new, prefix, depth + 1)?
            }
            (_, Some(&new)) => new.to_owned(),
            (_, None) => continue,
        };
        parts.push(format!("{lead}{value}"));
    }
    let indent = |lead: &str| lead[..lead.len() - lead.trim_start().len()].to_owned();
    for added in after.iter().filter(|it| !seen.contains(&*it.key) && old.get(&*it.key) != Some(&it.value)) {
        let indent = indent(own.last().unwrap_or(added).lead);
        parts.push(format!("{indent}{}{}", added.lead.trim_start(), added.value));
    }
    let head = &written[..=written.find('{')?];
    Some(format!("{head}{}{}", parts.join(","), if own.is_empty() { new_tail } else { tail }))
}
