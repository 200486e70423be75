//! Custom properties, and what they take from classes.

use sprigg_diagnostic::quote;
use sprigg_source::paths::{beside, fold, folder_of, from_root, from_top};
use sprigg_tilemap::{Properties, Property};

use super::project::Class;
use super::syntax::{Element, Place};
use super::{Job, values};

/// Of classes within classes.
const DEEPEST: usize = 16;

/// The properties that `owner` itself has. A later one replaces an earlier of its name.
pub(super) fn own(job: &mut Job<'_>, owner: &Element) -> Properties {
    over(job, Properties::new(), owner, None)
}

/// Those, and the defaults of its `class` if that is for this `kind` of thing.
pub(super) fn read(job: &mut Job<'_>, owner: &Element, kind: &str) -> Properties {
    let own = own(job, owner);
    with_defaults(job, own, owner.string("class"), kind, &owner.place)
}

pub(super) fn with_defaults(
    job: &mut Job<'_>,
    own: Properties,
    class: &str,
    kind: &str,
    place: &Place,
) -> Properties {
    if !job.class(class).is_some_and(|class| class.is_for(kind)) {
        return own;
    }
    defaults(job, class, place).into_iter().chain(own).collect()
}

/// Has `read` take properties from another file, and makes their paths start from the job's.
pub(super) fn from_file(
    job: &mut Job<'_>,
    file: &str,
    read: impl FnOnce(&mut Job<'_>) -> Properties,
) -> Properties {
    let ours = std::mem::replace(&mut job.file, file.into());
    let mut properties = read(job);
    job.file = ours;
    if folder_of(file) != folder_of(&job.file) {
        let root = job.source.root();
        let start: Vec<_> =
            fold([&*from_top(root, folder_of(&job.file))]).into_iter().map(String::from).collect();
        let rebase = |path: &str| from_root(&start, &from_top(root, &beside(file, &path.replace('\\', "/"))));
        for property in properties.values_mut() {
            move_paths(property, &rebase);
        }
    }
    properties
}

fn move_paths(property: &mut Property, rebase: &dyn Fn(&str) -> String) {
    match property {
        // Tiled writes a dot for one that was left empty. A colon belongs to a drive or a URL's scheme.
        Property::File(path)
            if !matches!(path.trim(), "" | ".") && !path.starts_with('/') && !path.contains(':') =>
        {
            *path = rebase(path);
        }
        Property::List(items) => items.iter_mut().for_each(|it| move_paths(it, rebase)),
        Property::Map(members) => members.values_mut().for_each(|it| move_paths(it, rebase)),
        _ => {}
    }
}

fn defaults(job: &mut Job<'_>, name: &str, place: &Place) -> Properties {
    let Some((class, project)) = job.class(name).zip(job.project.clone()) else { return Properties::new() };
    if job.open_classes.len() == DEEPEST || job.open_classes.iter().any(|open| open == name) {
        let message = format!(
            "the class {} lies within itself or too many others, so here it has no defaults",
            quote(name)
        );
        job.warn(place, message, "remove this member in Tiled");
        return Properties::new();
    }
    if job.copy(place, class.weight).is_none() {
        return Properties::new();
    }
    job.open_classes.push(name.into());
    let defaults = from_file(job, &project.path, |job| {
        class.members.iter().map(|(name, member)| (name.clone(), value(job, member, None, None))).collect()
    });
    job.open_classes.pop();
    defaults
}

/// Sets in `base` the properties of `owner`, which are members of `class` if there is one.
fn over(job: &mut Job<'_>, mut base: Properties, owner: &Element, class: Option<&Class>) -> Properties {
    for property in owner.listed("properties", "property") {
        let name = property.string("name");
        let member = class.and_then(|class| class.members.get(name));
        let value = value(job, property, member, base.remove(name).filter(|_| member.is_some()));
        base.insert(name.into(), value);
    }
    base
}

/// `member` is its definition in a class, and `default` what that gives.
fn value(
    job: &mut Job<'_>,
    property: &Element,
    member: Option<&Element>,
    default: Option<Property>,
) -> Property {
    // Text of several lines is the element's content.
    let text = property
        .get("value")
        .filter(|it| !it.value.is_empty())
        .or(property.content.as_ref().filter(|it| !it.value.trim().is_empty()));
    let text = text.map_or("", |scalar| &scalar.value);
    // JSON does not give the types of a class's members.
    let typed = member.filter(|_| property.get("inferred").is_some()).unwrap_or(property);
    let (kind, word) = (typed.string("type"), text.trim());
    let name = typed.type_name();
    // This also notes that an enum of the project is in use.
    let class = job.class(name);
    let digits = if word.is_empty() { "0" } else { word };
    let value = match kind {
        "" | "string" => Some(Property::String(text.into())),
        "file" => Some(Property::File(text.into())),
        "int" => values::whole(digits).map(Property::Integer),
        "float" => values::number(digits).map(Property::Float),
        "bool" => values::boolean(digits).map(Property::Bool),
        "object" => values::whole(digits).map(Property::Object),
        "color" if word.is_empty() => Some(Property::Color([0; 4].into())),
        "color" => values::color(word).map(Property::Color),
        "class" => {
            let base = if let Some(Property::Map(base)) = default {
                base
            } else {
                defaults(job, name, &property.place)
            };
            Some(Property::Map(over(job, base, property, class.as_deref())))
        }
        "list" => {
            Some(Property::List(property.all("item").map(|item| value(job, item, None, None)).collect()))
        }
        _ => None,
    };
    value.unwrap_or_else(|| {
        let message =
            format!("{} cannot be read as type {}, so it is kept as text", quote(text), quote(kind));
        job.warn(property.place_of("value"), message, "set the property again in Tiled");
        Property::String(text.into())
    })
}
