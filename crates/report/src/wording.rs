//! Figures as the plots, the page and the terminal all write them.

/// A count with its thousands marked.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A share as a whole percentage. Only "never" is 0%, and only "always" 100%.
pub fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "<1%".into(),
        100.0 if share < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

/// The ends of a score's interval.
pub fn range([low, high]: [f64; 2]) -> String {
    format!("{low:.3} to {high:.3}")
}

/// A round number, without the noise of binary fractions.
pub(crate) fn short(number: f64) -> String {
    ((number * 1e6).round() / 1e6 + 0.0).to_string()
}

/// A rating, with its sign.
pub fn elo(rating: f64) -> String {
    match rating.round() as i64 {
        0 => "0".into(),
        whole => format!("{whole:+}"),
    }
}

/// The ends of a rating's interval.
pub fn elo_range([low, high]: [f64; 2]) -> String {
    format!("{} to {}", elo(low), elo(high))
}

/// A time, in a unit that suits it.
pub fn milliseconds(ms: f64) -> String {
    match ms {
        ..0.01 => format!("{:.1} µs", ms * 1e3),
        ..1.0 => format!("{:.0} µs", ms * 1e3),
        ..1000.0 => format!("{ms:.1} ms"),
        _ => format!("{:.1} s", ms / 1e3),
    }
}

/// A count of things, such as "1 game" or "1,200 games".
pub fn several(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_turns_rarely_into_never() {
        assert_eq!([0.0, 0.001, 0.256, 0.999, 1.0].map(percent), ["0%", "<1%", "26%", ">99%", "100%"]);
    }

    #[test]
    fn numbers_read_as_in_prose() {
        assert_eq!([1, 999, 1_234_567].map(|games| several(games, "game")), ["1 game", "999 games", "1,234,567 games"]);
        assert_eq!(elo_range([-0.2, 80.6]), "0 to +81");
    }
}
