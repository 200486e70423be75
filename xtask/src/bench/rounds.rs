//! Times jobs in turn, so that a machine's slow moments fall on all of them alike.

use super::runner::{Job, Runner};

/// A job's median frame in each round, in milliseconds.
pub(super) struct Times {
    pub(super) job: Job,
    millis: Vec<f64>,
}

impl Times {
    pub(super) fn median(&self) -> f64 {
        median(self.millis.clone())
    }

    /// The median of each round's own ratio.
    pub(super) fn over(&self, other: &Self) -> f64 {
        median(self.millis.iter().zip(&other.millis).map(|(ours, theirs)| ours / theirs).collect())
    }

    /// Whichever of `rivals` this compares with least well.
    pub(super) fn strongest<'a>(&self, rivals: &'a [Self]) -> &'a Self {
        let strongest = rivals.iter().max_by(|a, b| self.over(a).total_cmp(&self.over(b)));
        strongest.expect("every comparison has a rival")
    }
}

impl std::fmt::Display for Times {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let millis = self.median();
        let decimals = (2.0 - millis.log10().floor()).clamp(0.0, 4.0) as usize;
        write!(f, "{} {millis:.decimals$} ms", self.job.name)
    }
}

pub(super) fn interleave<const N: usize>(
    runner: &Runner,
    rounds: usize,
    jobs: [Job; N],
) -> anyhow::Result<[Times; N]> {
    let mut times = jobs.map(|job| Times { job, millis: Vec::new() });
    for round in 0..rounds {
        // Each takes its turn at going first.
        for turn in 0..N {
            let Times { job, millis } = &mut times[(round + turn) % N];
            millis.push(runner.run(*job)?.number("ms")?);
        }
    }
    Ok(times)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(name: &'static str, millis: &[f64]) -> Times {
        Times { job: Job::null(name, 1, 1), millis: millis.to_vec() }
    }

    #[test]
    fn ratios_pair_the_rounds() {
        // The ratio of the medians would be 2 / 8.
        assert_eq!(times("a", &[1.0, 2.0, 4.0]).over(&times("b", &[2.0, 16.0, 8.0])), 0.5);
        assert_eq!(median(vec![4.0, 1.0, 2.0, 9.0]), 3.0);
    }

    #[test]
    fn the_strongest_rival_is_the_fastest() {
        let rivals = [times("slow", &[9.0]), times("fast", &[3.0]), times("middling", &[5.0])];
        assert_eq!(times("ours", &[4.0]).strongest(&rivals).to_string(), "fast 3.00 ms");
    }
}
