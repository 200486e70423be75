//! `sprigg-imports.json`: its root, and what its sections have in common. Each kind of entry has a module.

mod font;
mod map;
mod notes;
mod settings;
mod sprite;

use std::collections::BTreeMap;

use sprigg_diagnostic::{Report, Text, quote};
use sprigg_source::Limits;

use super::{EntryOutline, ImportOutline, Mention, Outline};
use crate::json::{Field, Object, Read, Reader, Reported, Shape};
use crate::{GraphicsPath, Id, Imports, Namespace, codes};

const ROOT: Shape = Shape::new("an imports file", &["version"])
    .optional(&[
        "$schema",
        "namespace",
        "sprites",
        "tilesets",
        "maps",
        "fonts",
        "emitters",
        "lights",
        "bevels",
    ])
    .examples(&[("version", "1")])
    .misplaced(&[("asset_class", "remove it: only the definitions that an index lists have a class")]);

/// Reads the entries that are whole. All of them go in the outline.
pub(crate) fn imports(
    text: &Text,
    limits: &Limits,
    outline: &mut Outline,
    report: &mut Report,
) -> Read<Imports> {
    Reader::run(text, limits, report, |root| {
        root.expect_object()?;
        // The rules below may not be those of another version.
        root.peek("version").filter(|field| field.is_number()).map(version).transpose()?;
        root.report_repeated_keys(codes::REPEATED_KEY);
        let object = root.object(&ROOT)?;
        _ = object.required("version", version);
        let schema = object.optional("$schema", Field::owned_string).unwrap_or_default();
        let namespace = object.optional("namespace", Field::parse::<Namespace>);
        let mut sections = Sections { root: &object, namespace: &namespace, outline, keys: BTreeMap::new() };
        let (sprites, tilesets) =
            (sections.read("sprites", sprite::sprite), sections.read("tilesets", map::tileset));
        let (maps, fonts) = (sections.read("maps", map::map), sections.read("fonts", font::font));
        let (emitters, lights) =
            (sections.read("emitters", settings::emitter), sections.read("lights", settings::light));
        let bevels = object.required("bevels", settings::bevels).unwrap_or_default();
        Ok(Imports {
            schema,
            namespace: namespace.unwrap_or_default(),
            sprites,
            tilesets,
            maps,
            fonts,
            emitters,
            lights,
            bevels,
        })
    })
}

/// The sections of one file, which share its ids.
struct Sections<'m, 'a> {
    root: &'m Object<'a>,
    namespace: &'m Read<Option<Namespace>>,
    outline: &'m mut Outline,
    /// The section and the key that last gave each id.
    keys: BTreeMap<Id, (&'static str, Field<'a>)>,
}

impl<'a> Sections<'_, 'a> {
    fn read<T>(
        &mut self,
        section: &'static str,
        read: fn(Field<'_>, &mut Entry<'_>) -> Read<T>,
    ) -> BTreeMap<Id, T> {
        let mut values = BTreeMap::new();
        for (key, value) in self.root.required(section, Field::pairs).into_iter().flatten() {
            let id = id(key, self.namespace).and_then(|id| self.unique(id, section, key)).ok();
            let import = ImportOutline { id, files: Vec::new(), options: BTreeMap::new() };
            let mut entry = Entry { outline: self.outline, import, material: None };
            let value = read(value, &mut entry);
            let Entry { import, material, .. } = entry;
            values.extend(import.id.clone().zip(value.ok()));
            self.outline.entries.push(EntryOutline {
                name: None,
                is_tileset: false,
                key: key.site(),
                texture: None,
                material,
                grid: None,
                import: Some(import),
            });
        }
        values
    }

    fn unique(&mut self, id: Id, section: &'static str, key: Field<'a>) -> Read<Id> {
        match self.keys.insert(id.clone(), (section, key)) {
            None => Ok(id),
            // That is a repeated key, and has been reported.
            Some((other, earlier)) if other == section && earlier.as_str() == key.as_str() => Err(Reported),
            Some((_, earlier)) => {
                let problem = key.problem(codes::DUPLICATE_ID, format!("the id `{id}` is defined twice"));
                Err(key.report(earlier.note(problem, "also defined here").with_advice("rename one of them")))
            }
        }
    }
}

/// Notes what one entry names, for the checks across files.
struct Entry<'o> {
    outline: &'o mut Outline,
    import: ImportOutline,
    material: Option<usize>,
}

impl Entry<'_> {
    /// Reads the path of a file that messages call `noun`. The entry's own comes first.
    fn file(&mut self, noun: &'static str, field: Field<'_>) -> Read<GraphicsPath> {
        let path: GraphicsPath = field.parse()?;
        self.import.files.push((noun, Mention { path: path.clone(), site: field.site() }));
        Ok(path)
    }

    /// Keeps the places of its options, whose problems show only when its file is read.
    fn note_options(&mut self, entry: &Object<'_>) {
        for (key, value) in entry.fields() {
            self.import.options.insert(key.into(), value.site());
            if key == "tags" && value.is_object() {
                let names = value.pairs().into_iter().flatten().map(|(name, _)| name);
                let places = names.filter_map(|name| Some((format!("tags.{}", name.as_str()?), name.site())));
                self.import.options.extend(places);
            } else if ["frames", "clips", "slices", "regions"].contains(&key) {
                self.note_within(key, value);
            }
        }
    }

    /// Only what may name a frame or a clip.
    fn note_within(&mut self, path: &str, value: Field<'_>) {
        let members = value.is_object().then(|| value.pairs().ok()).flatten().into_iter().flatten();
        let members =
            members.filter_map(|(key, value)| Some((format!("{path}.{}", key.as_str()?), key, value)));
        let items = value.is_array().then(|| value.items().ok()).flatten().into_iter().flatten().enumerate();
        for (path, key, value) in members.chain(items.map(|(at, item)| (format!("{path}[{at}]"), item, item)))
        {
            let is_nested = value.is_object() || value.is_array();
            if is_nested {
                self.note_within(&path, value);
            }
            if is_nested || path.ends_with(']') || [".frame", ".mirror"].iter().any(|end| path.ends_with(end))
            {
                self.import.options.insert(path, if is_nested { key } else { value }.site());
            }
        }
    }

    fn material(&mut self, field: Field<'_>) -> Read<Id> {
        let index = *self.material.insert(self.outline.mention_material(field)?);
        Ok(self.outline.materials[index].id.clone())
    }
}

/// The object, or `None` for its short form, which is only a path.
fn path_or<'a>(field: Field<'a>, shape: &Shape) -> Read<Option<Object<'a>>> {
    if field.as_str().is_some() {
        Ok(None)
    } else if field.is_object() {
        field.object(shape).map(Some)
    } else {
        Err(field.wrong_type("a path or an object", None))
    }
}

fn version(field: Field<'_>) -> Read<()> {
    if !field.is_number() {
        return Err(field.wrong_type("an integer", Some(format!("write `{}`", Imports::VERSION))));
    }
    if field.integer(i128::MIN..=i128::MAX)? == Imports::VERSION.into() {
        return Ok(());
    }
    let message = format!("version {} is not supported", quote(field.raw()));
    let advice =
        format!("this sprigg reads version `{}`; a later one needs a newer sprigg", Imports::VERSION);
    Err(field.refuse(codes::UNSUPPORTED_VERSION, message, advice))
}

fn id(key: Field<'_>, namespace: &Read<Option<Namespace>>) -> Read<Id> {
    if key.key()?.contains(':') {
        return key.parse();
    }
    let name = key.parse()?;
    match namespace {
        Ok(Some(namespace)) => Ok(Id::new(namespace, &name)),
        Ok(None) => {
            let advice = format!("add `namespace` to the file, or write a whole id such as `game:{name}`");
            Err(key.refuse(codes::MISSING_KEY, format!("`{name}` has no namespace"), advice))
        }
        Err(Reported) => Err(Reported),
    }
}
