//! The results, as a Markdown table.

use std::fmt;

/// What a figure must reach.
#[derive(Clone, Copy)]
pub(super) enum Target {
    AtMost(f64),
    AtLeast(f64),
    /// It is shown only for comparison.
    None,
}

impl Target {
    fn is_met(self, figure: f64) -> bool {
        match self {
            Self::AtMost(limit) => figure <= limit,
            Self::AtLeast(limit) => figure >= limit,
            Self::None => true,
        }
    }
}

#[derive(Default)]
pub(super) struct Table {
    rows: Vec<[String; 4]>,
    misses: usize,
}

impl Table {
    pub(super) fn add(&mut self, work: &str, figure: f64, target: Target, from: impl fmt::Display) {
        let is_met = target.is_met(figure);
        self.misses += usize::from(!is_met);
        let decimals = if figure.fract() == 0.0 {
            0
        } else if figure < 5.0 {
            2
        } else {
            1
        };
        let figure = format!("{figure:.decimals$}{}", if is_met { "" } else { " MISSED" });
        let target = match target {
            Target::AtMost(0.0) => "0".into(),
            Target::AtMost(limit) => format!("at most {limit}"),
            Target::AtLeast(limit) => format!("at least {limit}"),
            Target::None => String::new(),
        };
        self.rows.push([work.into(), figure, target, from.to_string()]);
    }

    pub(super) const fn misses(&self) -> usize {
        self.misses
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return Ok(());
        }
        let head = ["Work", "Result", "Target", "From"].map(String::from);
        let widths =
            [0, 1, 2].map(|column| self.rows.iter().fold(6, |widest, row| row[column].len().max(widest)));
        let rule = [widths[0], widths[1], widths[2], 4].map(|width| "-".repeat(width));
        let [first, second, third] = widths;
        for [work, figure, target, from] in [&head, &rule].into_iter().chain(&self.rows) {
            writeln!(f, "| {work:first$} | {figure:second$} | {target:third$} | {from} |")?;
        }
        writeln!(f, "\nEvery figure is from a null or software driver. None is from a GPU.")
    }
}

#[test]
fn only_a_figure_beyond_its_target_is_a_miss() {
    let mut table = Table::default();
    table.add("on the limit", 80.0, Target::AtMost(80.0), "");
    table.add("short", 4.99, Target::AtLeast(5.0), "");
    table.add("no figure", f64::NAN, Target::AtMost(1.0), "");
    table.add("for comparison", 600.0, Target::None, "");
    assert_eq!(table.misses(), 2);
    assert!(table.to_string().contains("| short          | 4.99 MISSED | at least 5 |"), "{table}");
}
