use sprigg_atlas::{AtlasClass, AtlasOptions};
use sprigg_diagnostic::{Diagnostic, did_you_mean, quote};
use sprigg_grid::PixelSize;
use sprigg_material::{Filter, Mipmaps, Sampling};

use crate::codes;
use crate::kind::PART_MARK;

/// How a [`Loader`](crate::Loader) lays sprites and tiles out on atlas pages.
///
/// By default frames are trimmed, merged where equal, and put on shared pages with their edges
/// extruded. Tiles are never trimmed or turned. An asset that names a material keeps its own image.
///
/// A *pattern* is an id or a path in which `*` stands for any text. One that matches nothing gives a warning.
/// One that matches a map also matches the tilesets and pictures that have their ids from it.
///
/// ```
/// use sprigg_prepare::Packing;
///
/// let packing = Packing::new().class("ui:*", "interface").standalone("island:sky").keep_image("ui/logo.png");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Packing {
    pub(crate) is_on: bool,
    pub(crate) page_size: PixelSize,
    allow_turn: bool,
    mip_levels: u32,
    standalone: Vec<String>,
    untrimmed: Vec<String>,
    classes: Vec<(String, AtlasClass)>,
    kept_images: Vec<String>,
}

impl Packing {
    /// The default packing.
    pub const fn new() -> Self {
        Self {
            is_on: true,
            page_size: PixelSize::new(2048, 2048),
            allow_turn: false,
            mip_levels: 3,
            standalone: Vec::new(),
            untrimmed: Vec::new(),
            classes: Vec::new(),
            kept_images: Vec::new(),
        }
    }

    /// No packing: every asset keeps its own image, unless a side of that is over 16,384, which few backends take.
    pub fn off() -> Self {
        Self { is_on: false, ..Self::new() }
    }

    /// Sets the largest page. The default is 2048 x 2048. A larger picture gets a page to itself.
    pub const fn page_size(mut self, size: PixelSize) -> Self {
        self.page_size = size;
        self
    }

    /// Sets whether trimmed frames may be stored turned, to save room. By default they are not.
    pub const fn allow_turn(mut self, allow_turn: bool) -> Self {
        self.allow_turn = allow_turn;
        self
    }

    /// Sets how many mipmap levels keep pictures apart, if the loader's sampling has mipmaps. The
    /// default, 3, serves down to an eighth of the size and puts 8 pixels around each picture.
    pub const fn mip_levels(mut self, levels: u32) -> Self {
        self.mip_levels = levels;
        self
    }

    /// Leaves the assets whose ids match on their own images, for a shader that relies on their UVs.
    pub fn standalone(mut self, pattern: impl Into<String>) -> Self {
        self.standalone.push(pattern.into());
        self
    }

    /// Packs the sprites whose ids match whole and upright, as a material given at draw time needs them.
    pub fn untrimmed(mut self, pattern: impl Into<String>) -> Self {
        self.untrimmed.push(pattern.into());
        self
    }

    /// Keeps the assets whose ids match off the pages of other classes. Of several matches, the last wins.
    pub fn class(mut self, pattern: impl Into<String>, class: impl Into<AtlasClass>) -> Self {
        self.classes.push((pattern.into(), class.into()));
        self
    }

    /// Keeps the images whose paths from the root match, for `Assets::texture`,
    /// even if every asset that uses them is packed.
    pub fn keep_image(mut self, pattern: impl Into<String>) -> Self {
        self.kept_images.push(pattern.into());
        self
    }

    /// How an asset that names no material is packed, if it is. One whose image `is_too_long` for a texture is
    /// packed even if packing is off.
    pub(crate) fn treatment(&self, id: &str, is_too_long: bool) -> Option<Treatment> {
        let owner = id.split_once(PART_MARK).map_or(id, |(map, _)| map);
        let applies = |pattern: &String| matches(pattern, id) || matches(pattern, owner);
        let trim = !self.untrimmed.iter().any(applies);
        let class = self.classes.iter().rfind(|(pattern, _)| applies(pattern));
        let class = class.map_or(AtlasClass::DEFAULT, |(_, class)| class.clone());
        ((self.is_on || is_too_long) && !self.standalone.iter().any(applies)).then_some(Treatment {
            class,
            trim,
            turn: trim && self.allow_turn,
        })
    }

    pub(crate) fn keeps(&self, path: &str) -> bool {
        any_matches(&self.kept_images, path)
    }

    /// The packer's options, and the clear margin over which a filtered edge fades out.
    pub(crate) fn options(&self, sampling: Sampling) -> (AtlasOptions, u32) {
        let levels = if sampling.mipmaps == Mipmaps::None { 0 } else { self.mip_levels };
        let is_crisp = levels == 0 && [sampling.minification, sampling.magnification] == [Filter::Nearest; 2];
        let options = AtlasOptions::new().mip_levels(levels).page_size(self.page_size);
        (options, if is_crisp { 0 } else { 2_u32.saturating_pow(levels) })
    }

    pub(crate) fn unmatched(&self, ids: &[&str], images: &[&str]) -> Vec<Diagnostic> {
        let classes = self.classes.iter().map(|(pattern, _)| pattern);
        let of_ids =
            self.standalone.iter().chain(&self.untrimmed).chain(classes).map(|it| (it, "asset", ids));
        let patterns = of_ids.chain(self.kept_images.iter().map(|it| (it, "image", images)));
        let unmatched =
            patterns.filter(|(pattern, _, names)| !names.iter().any(|name| matches(pattern, name)));
        let warn = |(pattern, kind, names): (&String, _, &[&str])| {
            let message = format!("the packing option {} matches no {kind}", quote(pattern));
            let advice =
                did_you_mean(pattern, names.iter().copied()).map(|it| format!("did you mean {}?", quote(it)));
            advice
                .into_iter()
                .fold(Diagnostic::new(codes::UNMATCHED_PATTERN, message), Diagnostic::with_advice)
        };
        unmatched.map(warn).collect()
    }
}

impl Default for Packing {
    fn default() -> Self {
        Self::new()
    }
}

/// What the packer may do to one asset's pictures.
pub(crate) struct Treatment {
    pub class: AtlasClass,
    pub trim: bool,
    pub turn: bool,
}

pub(crate) fn any_matches(patterns: &[String], name: &str) -> bool {
    patterns.iter().any(|pattern| matches(pattern, name))
}

pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    between
        .and_then(|name| middle.split('*').try_fold(name, |name, part| Some(name.split_once(part)?.1)))
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_stands_for_any_text() {
        for pattern in ["ui:logo", "*", "ui:*", "*:logo", "u*:*o*o", "ui:logo**"] {
            assert!(matches(pattern, "ui:logo"), "{pattern}");
        }
        for pattern in ["", "ui:", "logo", "ui:log*go", "*o*o*o", "*l*i*"] {
            assert!(!matches(pattern, "ui:logo"), "{pattern}");
        }
    }
}
