//! Choosing what to try on a page. Trying everything on each would take time that grows with the square
//! of the pages.

/// How many pages' worth are sampled, beyond the page's worth of the largest.
const SAMPLED_PAGES: u64 = 2;

/// The first page's worth of `all`, which must be sorted largest first, and an even sample of the others
/// to fill gaps with. The order is kept, and so is everything that has no area.
pub(crate) fn shortlist<T: Copy>(all: &[T], page: u64, area: impl Fn(&T) -> Option<u64>) -> Vec<T> {
    let total: u64 = all.iter().filter_map(&area).sum();
    let step = total.saturating_sub(page).div_ceil(page * SAMPLED_PAGES).max(1);
    let (mut room, mut passed) = (page, 0);
    let is_chosen = |it: &&T| {
        let Some(area) = area(it) else { return true };
        if room > 0 {
            room = room.saturating_sub(area);
            return true;
        }
        passed += 1;
        passed % step == 0
    };
    all.iter().filter(is_chosen).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::shortlist;

    #[test]
    fn up_to_three_pages_are_tried_whole() {
        let areas = [60, 50, 50, 40, 40, 30, 20, 10];
        assert_eq!(shortlist(&areas, 100, |&it| Some(it)), areas);
    }

    #[test]
    fn any_more_give_the_largest_and_two_pages_of_every_size() {
        for count in [2_000, 20_000, 200_000] {
            let areas: Vec<u64> = (0..count).rev().map(|it| 1 + it * 100 / count).collect();
            let chosen = shortlist(&areas, 10_000, |&it| Some(it));
            assert_eq!(chosen[..100], areas[..100]);
            assert!((25_000..=31_000).contains(&chosen.iter().sum::<u64>()), "{count}");
            assert_eq!(chosen.last(), Some(&1));
        }
    }

    #[test]
    fn what_has_no_area_is_always_tried() {
        let all: Vec<u64> = (0..1000).collect();
        let chosen = shortlist(&all, 10, |it| (it % 7 != 0).then_some(5));
        assert_eq!(chosen.iter().filter(|&it| it % 7 == 0).count(), 143);
        assert!(chosen.len() < 150);
    }
}
