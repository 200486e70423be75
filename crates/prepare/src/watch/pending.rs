//! Paths that have changed, and when to have them read.
//!
//! Each path settles by itself. One that has settled then waits for those that may belong to the same save.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

/// How long a file may be absent or empty before that is believed. Editors leave it so while they save.
const GRACE: Duration = Duration::from_millis(500);

/// A file that is written for longer than this, with no pause, is taken to be no part of a save.
const LONGEST_SAVE: Duration = Duration::from_millis(500);

/// How long a file that is never left alone goes unread, and how long one that has settled waits for others.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

struct Change {
    /// When the oldest write that has not been read was heard of.
    first: Instant,
    /// Since when it has been written with no pause.
    busy_since: Instant,
    last: Instant,
    is_input: bool,
    /// Whether it is absent or empty. This is asked only once it would otherwise be read.
    is_missed: Option<bool>,
}

impl Change {
    fn due(&self, settle: Duration) -> Instant {
        if self.is_missed == Some(true) {
            self.last + settle.max(GRACE)
        } else {
            (self.last + settle).min(self.first + LONGEST_WAIT)
        }
    }

    /// How long others wait for it.
    fn claim(&self, settle: Duration) -> Duration {
        if self.last - self.busy_since > LONGEST_SAVE.max(settle * 4) {
            Duration::ZERO
        } else if self.is_input {
            LONGEST_WAIT
        } else {
            // It may be a new file that the same save names.
            settle
        }
    }
}

pub(super) struct Pending {
    settle: Duration,
    changes: BTreeMap<String, Change>,
    /// Those that were read while still being written, kept so that they are known for what they are.
    unsettled: BTreeMap<String, Change>,
    next: Option<Instant>,
}

impl Pending {
    pub(super) fn new(settle: Duration) -> Self {
        let settle = settle.min(LONGEST_WAIT);
        Self { settle, changes: BTreeMap::new(), unsettled: BTreeMap::new(), next: None }
    }

    /// Before this, [`take`](Self::take) has nothing.
    pub(super) const fn next(&self) -> Option<Instant> {
        self.next
    }

    pub(super) fn note(&mut self, path: String, is_input: bool, now: Instant) {
        let unread = self.changes.remove(&path);
        let first = unread.as_ref().map_or(now, |change| change.first);
        let busy = unread.or_else(|| self.unsettled.remove(&path)).filter(|it| now < it.last + self.settle);
        let busy_since = busy.map_or(now, |change| change.busy_since);
        let change = Change { first, busy_since, last: now, is_input, is_missed: None };
        let due = change.due(self.settle);
        self.next = Some(self.next.map_or(due, |next| next.min(due)));
        self.changes.insert(path, change);
    }

    /// Gives the paths to read now, if there are any.
    pub(super) fn take(
        &mut self,
        now: Instant,
        is_missed: impl Fn(&str) -> bool,
    ) -> Option<BTreeSet<String>> {
        self.next.filter(|&next| next <= now)?;
        let settle = self.settle;
        for (path, change) in self.changes.iter_mut().filter(|(_, change)| change.due(settle) <= now) {
            change.is_missed.get_or_insert_with(|| is_missed(path));
        }
        let earliest = self.earliest()?;
        let waits =
            self.changes.values().map(|change| change.due(settle).min(earliest + change.claim(settle)));
        self.next = waits.max();
        self.next.filter(|&next| next <= now)?;

        self.unsettled.retain(|_, change| now < change.last + settle);
        let mut paths = BTreeSet::new();
        for (path, change) in self.changes.extract_if(.., |_, change| change.due(settle) <= now) {
            if now < change.last + settle {
                self.unsettled.insert(path.clone(), change);
            }
            paths.insert(path);
        }
        self.next = self.earliest();
        Some(paths)
    }

    fn earliest(&self) -> Option<Instant> {
        self.changes.values().map(|change| change.due(self.settle)).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays three seconds of `saves`, in milliseconds, with `busy` written every 10 ms. PNG and JSON files
    /// are inputs, and `empty.png` is empty. Gives each reload of anything but `busy` alone.
    fn play(busy: Option<&str>, saves: &[(u64, &str)]) -> Vec<String> {
        let (start, mut pending) = (Instant::now(), Pending::new(Duration::from_millis(30)));
        let reloads = (0..3000).filter_map(|time| {
            let now = start + Duration::from_millis(time);
            let paths = saves.iter().filter(|save| save.0 == time).map(|save| save.1);
            for path in paths.chain(busy.filter(|_| time % 10 == 0)) {
                pending.note(path.into(), matches!(path.rsplit('.').next(), Some("png" | "json")), now);
            }
            let paths = Vec::from_iter(pending.take(now, |path| path == "empty.png")?).join(" ");
            (saves.is_empty() || busy != Some(&paths)).then(|| format!("{time}: {paths}"))
        });
        reloads.collect()
    }

    #[test]
    fn a_file_that_is_never_left_alone_holds_up_no_other_and_is_read_now_and_then() {
        for busy in ["log.txt", "camera.png"] {
            let saves = [(1000, "a.png"), (2100, "flash.glsl")];
            assert_eq!(play(Some(busy), &saves), ["1030: a.png", "2130: flash.glsl"]);
            assert_eq!(play(Some(busy), &[]), [format!("2000: {busy}")]);
        }
        assert_eq!(play(Some("log.txt"), &[(0, "a.png")]), ["60: a.png"]);
    }

    #[test]
    fn the_files_of_one_save_come_together() {
        let saves = [(1000, "a.json"), (1020, "b.png"), (1040, "b.png"), (1060, "c.png")];
        for busy in [None, Some("log.txt")] {
            assert_eq!(play(busy, &saves), ["1090: a.json b.png c.png"]);
            assert_eq!(play(busy, &[(1000, "a.json"), (1020, "new.tmx")]), ["1050: a.json new.tmx"]);
        }
    }

    #[test]
    fn an_empty_file_has_its_grace_whatever_else_is_written() {
        assert_eq!(play(None, &[(0, "empty.png"), (10, "a.json")]), ["500: a.json empty.png"]);
        assert_eq!(play(Some("log.txt"), &[(1900, "empty.png")]), ["2400: empty.png log.txt"]);
    }
}
