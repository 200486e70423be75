use std::convert::Infallible;

use crate::{Atlas, AtlasError, AtlasOptions, Item, Page, Planner};

/// How far packing has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The items on finished pages.
    pub done: usize,
    /// All the items.
    pub total: usize,
}

/// Packs `items` on as little page area as it can find.
///
/// Items of one class that are equal after trimming share their pixels, which are turned only if
/// they all allow it. Groups on different pages each get a copy of a picture that they share.
///
/// # Errors
///
/// If the options leave no room on a page, an item is empty, outside its image or too large, or the pages
/// would pass [`AtlasOptions::max_pixels`].
pub fn pack(items: &[Item<'_>], options: &AtlasOptions) -> Result<Atlas, AtlasError> {
    pack_with_progress(items, options, |_| {})
}

/// Does what [`pack`] does, and calls `progress` at the start and after each page.
///
/// # Errors
///
/// As for [`pack`].
pub fn pack_with_progress(
    items: &[Item<'_>],
    options: &AtlasOptions,
    mut progress: impl FnMut(Progress),
) -> Result<Atlas, AtlasError> {
    let mut planner = Planner::new(options)?;
    let mut at = Progress { done: 0, total: items.len() };
    progress(at);
    let measure = |(index, item)| planner.measure(item).map_err(|error| error.of_item(index));
    let measured = items.iter().enumerate().map(measure).collect::<Result<Vec<_>, _>>()?;
    let read = |item: usize, part| Ok::<_, Infallible>(items[item].copy_of(part));
    let Ok(()) = planner.set_items(measured, read);

    let mut pages = Vec::new();
    let locations = planner.plan(
        |item| items[item].group,
        |plan| {
            let Ok(image) = planner.paint(&plan, read);
            at.done += plan.new_items;
            pages.push(Page { image, pictures: plan.picture_count(), class: plan.class, used: plan.used });
            progress(at);
        },
    )?;
    Ok(Atlas { pages, locations })
}
