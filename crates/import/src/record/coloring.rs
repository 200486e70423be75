//! A record stores neither its platform nor its byte order, so the options decide how it looks.

use sprigg_diagnostic::{Diagnostic, did_you_mean, quote};
use sprigg_pixels::{Coloring, PixelAspect, PixelEncoding, Platform};

use super::PixelRecord;
use crate::{SheetOptions, codes};

impl PixelRecord {
    /// How [`read_sheet`](crate::read_sheet) would show the drawing under these options.
    ///
    /// # Errors
    /// If it is indexed, and no platform or mode can be found for it.
    pub fn coloring(&self, options: &SheetOptions) -> Result<Coloring, Diagnostic> {
        if self.is_freeform(options) {
            return Ok(Coloring::freeform(options.byte_order));
        }
        let first = options.platform.as_ref().map(|platform| platform.modes()[0].name.as_str());
        let mode = self.chosen_mode(options).or(first).ok_or_else(|| {
            Diagnostic::new(codes::UNKNOWN_MODE, "the record is to be read as indexed, but names no mode")
                .with_advice("choose a platform for it")
        })?;
        let platforms =
            options.platform.clone().map_or_else(|| Platform::built_ins().collect(), |own| vec![own]);
        let coloring = platforms
            .iter()
            .find_map(|platform| platform.coloring(mode).ok())
            .ok_or_else(|| unknown_mode(mode, &platforms))?;
        Ok(if options.ignore_pixel_aspect {
            coloring.with_pixel_aspect(PixelAspect::SQUARE)
        } else {
            coloring
        })
    }

    pub(crate) fn is_freeform(&self, options: &SheetOptions) -> bool {
        options.encoding.map_or(self.chosen_mode(options).is_none(), |it| it == PixelEncoding::Freeform)
    }

    fn chosen_mode<'a>(&'a self, options: &'a SheetOptions) -> Option<&'a str> {
        options.platform_mode.as_deref().or(self.mode()).filter(|mode| !mode.is_empty())
    }
}

fn unknown_mode(mode: &str, platforms: &[Platform]) -> Diagnostic {
    let message = match platforms {
        [only] => format!("platform {} has no mode {}", quote(only.name()), quote(mode)),
        _ => format!("no built-in platform has a mode {}", quote(mode)),
    };
    let mut names: Vec<_> =
        platforms.iter().flat_map(Platform::modes).map(|mode| mode.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    let advice = if let Some(meant) = did_you_mean(mode, names.iter().copied()) {
        format!("did you mean {}?", quote(meant))
    } else {
        let names: Vec<_> = names.into_iter().take(16).map(quote).collect();
        format!("choose a platform that has it, or one of the modes {}", names.join(", "))
    };
    Diagnostic::new(codes::UNKNOWN_MODE, message).with_advice(advice)
}
