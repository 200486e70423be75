//! Which layers are drawn.

use std::collections::BTreeSet;

use sprigg_diagnostic::{Diagnostic, did_you_mean, quote};
use sprigg_pixels::LayerBlend;

use super::warn;
use crate::aseprite::document::{Depth, Document, Layer};
use crate::aseprite::paint::Role;
use crate::codes;
use crate::sheets::{Job, SheetOption};

/// How many layers a message lists, and how many it looks through for a near miss.
const LISTED: usize = 12;
const SEARCHED: usize = 1000;

/// One for each layer.
pub(super) fn roles(job: &mut Job<'_>, layers: &[Layer]) -> Option<Vec<Role>> {
    let (chosen, excluded) = (job.options.layers.as_deref(), &job.options.exclude_layers[..]);
    for (option, names) in
        [(SheetOption::Layers, chosen.unwrap_or_default()), (SheetOption::ExcludeLayers, excluded)]
    {
        for name in names.iter().filter(|name| !layers.iter().any(|layer| answers_to(layer, name, layers))) {
            job.problem(unknown(name, layers).with_path(option.key()));
        }
    }
    let mut roles = Vec::new();
    for layer in layers {
        let is_among = |names: &[String]| names.iter().any(|name| answers_to(layer, name, layers));
        let top = if chosen.is_some() { Role::Hidden } else { Role::Drawn };
        let inherited = layer.groups.last().map_or(top, |group| *group.of(&roles));
        roles.push(if inherited == Role::Excluded || is_among(excluded) {
            Role::Excluded
        } else if chosen.is_some_and(is_among) || (inherited == Role::Drawn && layer.visible) {
            Role::Drawn
        } else {
            Role::Hidden
        });
    }
    (!job.report.has_errors()).then_some(roles)
}

/// Whether `path` is the layer's name, after as many of its groups' names as the writer cared to give.
fn answers_to(layer: &Layer, path: &str, layers: &[Layer]) -> bool {
    let (mut rest, mut groups) = (path.strip_suffix(&layer.name), layer.groups.iter().rev());
    while let Some(before) = rest.filter(|before| !before.is_empty()) {
        rest = groups.next().and_then(|group| before.strip_suffix('/')?.strip_suffix(&group.of(layers).name));
    }
    rest.is_some()
}

fn path_of(layer: &Layer, layers: &[Layer], depth: usize) -> String {
    let groups = layer.groups.iter().skip(layer.groups.len().saturating_sub(depth));
    let names = groups.map(|group| group.of(layers)).chain([layer]).map(|layer| layer.name.as_str());
    names.collect::<Vec<_>>().join("/")
}

/// Each by its path, and whether it is drawn.
pub(super) fn listed(layers: &[Layer], roles: &[Role]) -> Vec<(String, bool)> {
    const DEEPEST: usize = 8;
    layers
        .iter()
        .zip(roles)
        .take(SEARCHED)
        .map(|(it, role)| (path_of(it, layers, DEEPEST), *role == Role::Drawn))
        .collect()
}

fn unknown(name: &str, layers: &[Layer]) -> Diagnostic {
    let depth = name.matches('/').count();
    let paths: Vec<_> = layers.iter().take(SEARCHED).map(|layer| path_of(layer, layers, depth)).collect();
    let advice = match did_you_mean(name, paths.iter().map(String::as_str)) {
        Some(meant) => format!("did you mean {}?", quote(meant)),
        None if paths.is_empty() => "the file has no layers".into(),
        None => {
            let listed: Vec<_> = paths.iter().take(LISTED).map(|path| quote(path)).collect();
            format!(
                "its layers are {}{}",
                listed.join(", "),
                if paths.len() > LISTED { " and more" } else { "" }
            )
        }
    };
    Diagnostic::new(codes::UNKNOWN_LAYER, format!("there is no layer {}", quote(name))).with_advice(advice)
}

/// Aseprite's editor shows an indexed sprite's opacity and blend modes, but its exports have neither.
pub(super) fn warn_of_lost_blending(job: &mut Job<'_>, document: &Document<'_>, roles: &[Role]) {
    if !matches!(document.header.depth, Depth::Indexed { .. }) {
        return;
    }
    let cels = document.frames.iter().flat_map(|frame| &frame.cels);
    let faded: BTreeSet<_> = cels.filter(|(_, cel)| cel.opacity < 255).map(|(layer, _)| layer.0).collect();
    for (index, (layer, role)) in (0..=u16::MAX).zip(document.layers.iter().zip(roles)) {
        let blends = layer.opacity < 255 || layer.blend != LayerBlend::Normal || faded.contains(&index);
        if blends && *role == Role::Drawn {
            let message = format!(
                "layer {} is drawn without its opacity and blend mode, as Aseprite exports an indexed sprite; \
                 to keep them, change the colour mode to RGB",
                quote(&layer.name)
            );
            warn(job, message);
        }
    }
}
