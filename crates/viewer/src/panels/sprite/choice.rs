//! Which clip, facing and direction are chosen. They are kept by name, so that they outlast a reload.

use sprigg::sheet::{Clip, ClipId, DirectionIndex, Sheet};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Choice {
    /// `None` is every frame in order.
    pub(super) clip: Option<ClipId>,
    pub(super) direction: u16,
}

/// One of the ways that a sprite can face: a facing of its clip, or else a direction of its sheet.
pub(super) struct Way {
    pub(super) name: String,
    pub(super) choice: Choice,
}

impl Choice {
    pub(super) fn clip<'a>(&self, sheet: &'a Sheet) -> Option<&'a Clip> {
        sheet.clip_by_id(self.clip?)
    }

    pub(super) fn has_facing(&self, sheet: &Sheet) -> bool {
        self.clip(sheet).and_then(Clip::facing).is_some()
    }

    pub(super) const fn direction(&self) -> DirectionIndex {
        DirectionIndex(self.direction)
    }

    /// The clips to list: of those that differ only in facing, the one that faces as the chosen one does.
    pub(super) fn clips<'a>(&self, sheet: &'a Sheet) -> Vec<&'a Clip> {
        let (facing, mut listed) = (self.clip(sheet).and_then(Clip::facing), Vec::<&Clip>::new());
        for clip in sheet.clips() {
            let is_sibling = |other: &&mut &Clip| other.facing().is_some() && other.name() == clip.name();
            match clip.facing().and_then(|_| listed.iter_mut().find(is_sibling)) {
                Some(sibling) if clip.facing() == facing => *sibling = clip,
                Some(_) => {}
                None => listed.push(clip),
            }
        }
        listed
    }

    /// There is at least one.
    pub(super) fn ways(&self, sheet: &Sheet) -> Vec<Way> {
        if let Some(chosen) = self.clip(sheet).filter(|clip| clip.facing().is_some()) {
            let way = |clip: &Clip| {
                Some(Way { name: clip.facing()?.into(), choice: Self { clip: Some(clip.id()), ..*self } })
            };
            return sheet
                .clips()
                .iter()
                .filter(|clip| clip.name() == chosen.name())
                .filter_map(way)
                .collect();
        }
        let way = |direction| Way {
            name: compass(direction, sheet.direction_count()),
            choice: Self { direction, ..*self },
        };
        (0..sheet.direction_count()).map(way).collect()
    }
}

/// Directions run clockwise, and the second is east.
pub(super) fn compass(direction: u16, count: u16) -> String {
    let names: &[_] = match count {
        4 => &["N", "E", "S", "W"],
        6 => &["NE", "E", "SE", "SW", "W", "NW"],
        8 => &["NE", "E", "SE", "S", "SW", "W", "NW", "N"],
        _ => &[],
    };
    names
        .get(usize::from(direction))
        .map_or_else(|| direction.to_string(), |name| format!("{direction} {name}"))
}
