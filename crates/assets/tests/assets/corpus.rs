//! What the corpus's own manifests are known to mean.

use std::time::Duration;

use sprigg_assets::Prepared;
use sprigg_grid::Pivot;
use sprigg_source::Directory;

use crate::tree::unpacked;

fn prepared() -> Option<Prepared> {
    let root = sprigg_testing::corpus()?.join("manifest-2.0/graphics");
    Some(unpacked(Directory::new(root)).hit_threshold(None).prepare().unwrap())
}

#[test]
fn one_profile_serves_five_sheets_and_a_projectile_has_its_own_pivot() {
    let Some(tree) = prepared() else { return };
    let soldiers = ["cyan", "lime", "purple", "red"].map(|color| format!("soldier_swordsman_{color}"));
    for name in soldiers.iter().map(String::as_str).chain(["template_swordsman"]) {
        let sheet = tree.sheet(&format!("miniworld:{name}")).unwrap();
        // East is row 2, and attacks lie 4 rows lower, in a grid of 5 columns.
        let attack = sheet.clip_facing("attack", "east").unwrap().timeline();
        assert!(attack.steps().map(|step| step.frame.0).eq(30..34));
        assert_eq!(attack.frame_at(Duration::from_secs(2)).0, 33, "it plays once");
        assert_eq!(sheet.frames()[0].pivot, Pivot::new(0.5, 1.0));
    }
    assert_eq!(tree.sheet("miniworld:fireball").unwrap().frames()[0].pivot, Pivot::new(0.5, 0.5));
    assert_eq!(tree.tileset("miniworld:grass").unwrap().pivot(), Pivot::new(0.5, 0.5));
}

#[test]
fn sheets_with_no_timing_stay_untimed_and_keep_their_counts_and_pivots() {
    let Some(tree) = prepared() else { return };
    for (namespace, sheets, frames) in [("invaders:", 11, 19), ("rover:", 4, 4)] {
        let ids = tree.definitions().entries().map(|entry| entry.asset.id().to_string());
        let found: Vec<_> =
            ids.filter(|id| id.starts_with(namespace)).map(|id| tree.sheet(&id).unwrap()).collect();
        assert!(found.iter().all(|sheet| sheet.timeline().is_none() && sheet.clips().is_empty()));
        let pivots = found.iter().flat_map(|sheet| sheet.frames()).map(|frame| frame.pivot);
        assert_eq!((found.len(), pivots.collect()), (sheets, vec![Pivot::new(0.5, 0.5); frames]));
    }
    for (id, columns, rows) in [("hypermaze:hypermaze", 5, 6), ("tileset:tileset", 4, 1)] {
        let tileset = tree.tileset(id).unwrap();
        let grid = tileset.layout().grid();
        assert_eq!((grid.columns(), grid.rows(), tileset.pivot()), (columns, rows, Pivot::new(0.0, 1.0)));
    }
}
