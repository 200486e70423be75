//! What to say of an image that looks like a sheet.

use std::path::Path;

use sprigg_diagnostic::quote;
use sprigg_import::Detected;

pub(super) fn note(file: &Path, detected: &Detected, is_taken: bool) -> String {
    let (mut flags, file) = (String::new(), quote(&file.to_string_lossy()));
    let seen = match detected {
        Detected::Grid(grid) => {
            flags = format!(" or `--grid {}x{}", grid.frame.width, grid.frame.height);
            let more =
                [("margin", grid.margin), ("spacing", grid.spacing), ("count", grid.count.unwrap_or(0))];
            flags.extend(more.iter().filter(|it| it.1 > 0).map(|(flag, value)| format!(" --{flag} {value}")));
            flags.push('`');
            format!("frames of {}", grid.frame)
        }
        Detected::Regions(regions) => format!("{} separate sprites", regions.len()),
        _ => "several frames".into(),
    };
    if is_taken {
        format!("{file} was cut into {seen}; check them with `sprigg view`")
    } else {
        format!(
            "{file} is one frame, but seems to hold {seen}; to cut it so, import it with `--force` and `--detect`{flags}"
        )
    }
}
