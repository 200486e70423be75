use std::collections::{BTreeMap, BTreeSet};

use sprigg_diagnostic::{did_you_mean, quote};
use sprigg_grid::Grid;

use super::grid::{Cells, position, range_of};
use super::{Budget, clip};
use crate::json::{Field, Object, Read, Reported, Shape, every};
use crate::{Name, Profile, ProfileClip, Sprite, codes};

const PROFILE: Shape = Shape::new("a profile", &["facings", "clips"]).optional(&["description"]);
const CLIP: Shape = Shape::new("a profile's clip", &["row_offset", "columns", "frame_duration_ms", "loop"])
    .optional(&["description"]);

/// A document's profiles by their keys as written. Broken ones are kept, so that naming one is no new error.
pub(super) struct Profiles<'a>(Read<BTreeMap<&'a str, Read<Declared<'a>>>>);

/// A profile, and how far it reaches: worked out once, however many sprites use it.
struct Declared<'a> {
    name: Name,
    key: Field<'a>,
    profile: Profile,
    /// The row, with the clip and facing that reach it.
    last_row: (u128, Name, Name),
    /// The column, with the clip that reaches it.
    last_column: (u64, Name),
    steps: u64,
}

impl<'a> Profiles<'a> {
    pub(super) fn read(root: &Object<'a>) -> Self {
        let pairs = root.optional("animation_profiles", |field| field.some_pairs("a profile"));
        let declare = |(key, value): (Field<'a>, Field<'a>)| {
            let (name, profile) = (key.parse(), profile(value));
            let declared = name.and_then(|name| Declared::new(name, key, profile?).ok_or(Reported));
            (key.as_str().unwrap_or_default(), declared)
        };
        Self(pairs.map(|pairs| pairs.into_iter().flatten().map(declare).collect()))
    }

    pub(super) fn into_values(self) -> BTreeMap<Name, Profile> {
        let declared = self.0.unwrap_or_default().into_values().flatten();
        declared.map(|declared| (declared.name, declared.profile)).collect()
    }

    pub(super) fn warn_of_unused(&self, sprites: &BTreeMap<Name, Sprite>) {
        let used: BTreeSet<&Name> = sprites.values().filter_map(|it| it.animation_profile.as_ref()).collect();
        let declared = self.0.iter().flat_map(BTreeMap::values).flatten();
        for Declared { name, key, .. } in declared.filter(|declared| !used.contains(&declared.name)) {
            let message = format!("no sprite uses the profile {}", quote(name.as_str()));
            let advice =
                "name it as a sprite's `animation_profile`, or remove it: other documents cannot see it";
            key.refuse(codes::UNUSED_PROFILE, message, advice);
        }
    }

    /// Reads a sprite's `animation_profile`, which must exist and fit.
    pub(super) fn attach(&self, field: Field<'_>, cells: Cells, budget: &mut Budget<'_>) -> Read<Name> {
        let name: Name = field.parse()?;
        let profiles = self.0.as_ref().map_err(|_| Reported)?;
        let Some(declared) = profiles.get(name.as_str()) else {
            let candidates = profiles.iter().take(if field.is_report_full() { 0 } else { 1000 });
            let advice = match did_you_mean(name.as_str(), candidates.map(|(&key, _)| key)) {
                // The reference may well be right, and the key that was refused the one mistake.
                Some(key) if key.parse::<Name>().is_err() => return Err(Reported),
                Some(key) => format!("did you mean `{key}`?"),
                None => {
                    "add it to `animation_profiles`: a profile is visible only in its own document".to_owned()
                }
            };
            let message = format!("this document has no profile {}", quote(name.as_str()));
            return Err(field.refuse(codes::UNKNOWN_PROFILE, message, advice));
        };
        let declared = declared.as_ref().map_err(|_| Reported)?;
        declared.check_fit(field, &cells.0?)?;
        budget.take_steps(declared.steps, field)?;
        Ok(name)
    }
}

impl<'a> Declared<'a> {
    fn new(name: Name, key: Field<'a>, profile: Profile) -> Option<Self> {
        let (facing, &offset) = profile.facings.iter().max_by_key(|&(_, offset)| offset)?;
        let (lowest, clip) = profile.clips.iter().max_by_key(|(_, clip)| clip.row_offset)?;
        let last_row = (u128::from(offset) + u128::from(clip.row_offset), lowest.clone(), facing.clone());
        let columns =
            profile.clips.iter().flat_map(|(name, clip)| clip.columns.iter().map(move |&at| (at, name)));
        let steps = (columns.clone().count() as u64).saturating_mul(profile.facings.len() as u64);
        let last_column =
            columns.max_by_key(|&(column, _)| column).map(|(column, name)| (column, name.clone()))?;
        Some(Self { name, key, profile, last_row, last_column, steps })
    }

    fn check_fit(&self, field: Field<'_>, grid: &Grid) -> Read<()> {
        let mut faults = Vec::new();
        let (row, clip, facing) = &self.last_row;
        if *row >= grid.rows().into() {
            let (clip, facing) = (quote(clip.as_str()), quote(facing.as_str()));
            faults.push(format!(
                "{clip} facing {facing} is on row {row}, but {}",
                range_of("row", grid.rows())
            ));
        }
        let (column, clip) = &self.last_column;
        if *column >= grid.columns().into() {
            let clip = quote(clip.as_str());
            faults.push(format!("{clip} uses column {column}, but {}", range_of("column", grid.columns())));
        }
        if faults.is_empty() {
            return Ok(());
        }
        let message = format!("the profile {} does not fit this sprite's grid", quote(self.name.as_str()));
        let advice = format!(
            "it needs `rows` of at least {} and `columns` of at least {}",
            row + 1,
            u128::from(*column) + 1
        );
        let problem = field.problem(codes::PROFILE_OUTSIDE_GRID, message).with_label(faults.join("; "));
        Err(field.report(self.key.note(problem, "the profile is defined here").with_advice(advice)))
    }
}

fn profile(field: Field<'_>) -> Read<Profile> {
    let object = field.object(&PROFILE)?;
    let facings = object.required("facings", |field| field.map("a facing", position));
    let clips = object.required("clips", |field| field.map("a clip", profile_clip));
    Ok(Profile { description: object.description()?, facings: facings?, clips: clips? })
}

fn profile_clip(field: Field<'_>) -> Read<ProfileClip> {
    let object = field.object(&CLIP)?;
    let row_offset = object.required("row_offset", position);
    let columns = object.required("columns", columns);
    let frame_duration = object.required("frame_duration_ms", clip::duration);
    let repeat = object.required("loop", clip::repeat);
    Ok(ProfileClip {
        description: object.description()?,
        row_offset: row_offset?,
        columns: columns?,
        frame_duration: frame_duration?,
        repeat: repeat?,
    })
}

fn columns(field: Field<'_>) -> Read<Vec<u64>> {
    let mut seen = BTreeMap::new();
    every(field.some_items("a column")?.into_iter().map(|item| {
        let advice = "to show a cell twice, list the frames in the sprite's own `animations`";
        item.distinct("column", position(item)?, &mut seen, advice)
    }))
}
