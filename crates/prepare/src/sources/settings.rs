//! Checking a tree's emitters and lights.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, Severity, did_you_mean, quote};
use sprigg_lights::{Light, Lighting};
use sprigg_manifest::{Batch, BatchImport, SettingsImport};
use sprigg_pack::{PackedSettings, Page, SettingsKind};
use sprigg_particles::Emitter;
use sprigg_sheet::Property;
use sprigg_sheet::settings::{SettingError, Settings};

use super::contents::Contents;
use crate::settings::made_of;
use crate::{Loader, Model, PreparedSettings, codes};

type Entry<'a> = BatchImport<'a, SettingsImport>;

pub(crate) fn entries(batch: &Batch) -> impl Iterator<Item = (Entry<'_>, SettingsKind)> {
    batch
        .emitters()
        .map(|it| (it, SettingsKind::Emitter))
        .chain(batch.lights().map(|it| (it, SettingsKind::Light)))
}

impl Loader {
    /// Each emitter and light of a batch, read.
    #[doc(hidden)]
    pub fn read_settings<'a>(
        &self,
        batch: &'a Batch,
    ) -> impl Iterator<Item = (Entry<'a>, Result<PreparedSettings, Report>)> {
        entries(batch).map(|(entry, kind)| (entry.clone(), read(self, &entry, kind)))
    }
}

/// Every value is kept, so that a pack draws the same if a preset or a default changes.
pub(crate) fn read(
    loader: &Loader,
    entry: &Entry<'_>,
    kind: SettingsKind,
) -> Result<PreparedSettings, Report> {
    fn whole<T: Settings>(
        values: &BTreeMap<String, Property>,
    ) -> Result<BTreeMap<String, Property>, Vec<SettingError>> {
        T::from_properties(values).map(|it| it.to_properties())
    }
    let values =
        if kind == SettingsKind::Light { whole::<Light> } else { whole::<Emitter> }(&entry.written.values);
    let values = values.map_err(|problems| problems.iter().map(|it| place(entry, it)).collect::<Report>())?;
    let mut settings = PackedSettings::new(kind, values);
    if entry.written.picture.is_some() {
        let image = loader.file(entry.path).read_image().map_err(|problem| entry.locate(problem))?;
        settings.picture = Some(Arc::new(Page::whole(image)));
    }
    Ok(PreparedSettings { id: entry.id.to_string(), settings, document: entry.document.into() })
}

fn place(entry: &Entry<'_>, error: &SettingError) -> Diagnostic {
    let advice = match did_you_mean(&error.key, error.allowed.iter().copied()) {
        Some(meant) => Some(format!("did you mean `{meant}`?")),
        None => error.allowed.first().map(|_| format!("it takes `{}`", error.allowed.join("`, `"))),
    };
    let problem = Diagnostic::new(codes::BAD_SETTING, error.to_string()).with_path(&error.key);
    entry.locate(advice.into_iter().fold(problem, Diagnostic::with_advice))
}

/// The sprites and clips that emitters name, and the lights that are placed in maps.
pub(crate) fn check_links(loader: &Loader, batch: &Batch, contents: &Contents) -> Report {
    let sheets = contents.drafts.iter().filter_map(|draft| {
        if let Model::Sheet(sheet) = &draft.asset.model {
            Some((draft.asset.id.as_str(), sheet))
        } else {
            None
        }
    });
    let of_emitters = batch.emitters().filter_map(|entry| {
        let Emitter { sprite, clip, .. } =
            Emitter::from_properties(&entry.written.values).ok().filter(|it| !it.sprite.is_empty())?;
        let error = if let Some((_, sheet)) = sheets.clone().find(|it| it.0 == sprite) {
            SettingError::new::<Emitter>(
                "clip",
                sheet.clip(&clip).err().filter(|_| !clip.is_empty())?.to_string(),
            )
        } else {
            let meant = did_you_mean(&sprite, sheets.clone().map(|it| it.0))
                .map(|id| format!("; did you mean {}?", quote(id)));
            SettingError::new::<Emitter>(
                "sprite",
                format!("there is no sprite {}{}", quote(&sprite), meant.unwrap_or_default()),
            )
        };
        Some(place(&entry, &error))
    });
    let light = |id: &str| made_of(&contents.settings.iter().find(|it| it.id == id)?.settings).ok();
    // A game may have objects of that class for ends of its own.
    let of_maps = contents.maps.iter().filter_map(|it| {
        let problem =
            Diagnostic::new(codes::BAD_SETTING, Lighting::of_map(&it.map, light).err()?.to_string());
        Some(problem.with_severity(Severity::Warning).in_file(loader.source().display(it.files.first()?)))
    });
    of_emitters.chain(of_maps).collect()
}
