//! The layers of an Aseprite file, and which of them are drawn.

use egui::{Checkbox, Ui};
use sprigg::diagnostic::escape;

use crate::panel::{Outcome, Subject};
use crate::widgets::section;

pub(in super::super) fn show(ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
    let (layers, may_change) = (&subject.prepared.asset(subject.id)?.layers, subject.options().is_some());
    if layers.len() > 1 {
        section(ui, "Layers");
    }
    let is_within = |path: &str, group: &str| {
        path.strip_prefix(group).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let is_group = |path: &str| layers.iter().any(|(other, _)| other != path && is_within(other, path));
    for (path, is_drawn) in layers.iter().rev().filter(|_| layers.len() > 1) {
        let mut is_wanted = *is_drawn;
        if !ui.add_enabled(may_change, Checkbox::new(&mut is_wanted, escape(path).as_ref())).changed() {
            continue;
        }
        subject.change(|options| {
            // A list of those left out lets a new layer through, so it is used while it can say all.
            let excluded = options.exclude_layers.iter().position(|name| name == path);
            match (is_wanted, excluded) {
                (false, None) => options.exclude_layers.push(path.clone()),
                (_, Some(at)) => drop(options.exclude_layers.remove(at)),
                (true, None) => {
                    let shown = layers.iter().filter(|(other, is_drawn)| {
                        !is_group(other) && (*is_drawn || is_within(other, path))
                    });
                    options.layers = Some(shown.map(|it| it.0.clone()).collect());
                    options.exclude_layers.clear();
                }
            }
        });
    }
    Ok(())
}
