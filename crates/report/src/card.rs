//! A tactics card, as text and as a page to print.

use beleaguer_arena::{Briefing, Estimate};
use beleaguer_cards::{Card, HOW_TO_READ};
use beleaguer_distil::{CardScores, Distillation};
use maud::html;

use crate::document::document;
use crate::wording::{percent, several};

/// A card, with how it was measured.
#[derive(Debug)]
pub struct Sheet<'a> {
    card: &'a Card,
    title: String,
    briefing: Briefing,
    scores: &'a [CardScores],
    /// The search's name and games.
    teacher: (String, u64),
}

impl<'a> Sheet<'a> {
    /// The columns of [`Sheet::rows`].
    pub const COLUMNS: [&'static str; 5] = ["Against", "This card", "No tactics (brute)", "Games", "The search"];

    /// For the scores that a distillation measured.
    pub fn new(card: &'a Card, distillation: &Distillation, scores: &'a [CardScores]) -> Self {
        let scenario = distillation.scenario;
        let side = &scenario.encounter().side(distillation.side).name;
        Self {
            card,
            title: format!("How {side} should fight in {}", scenario.name()),
            briefing: Briefing::new(scenario),
            scores,
            teacher: (format!("mcts:sims={}", distillation.simulations), distillation.teacher_games),
        }
    }

    /// A heading.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// One for each opponent, the worst first.
    pub fn rows(&self) -> impl Iterator<Item = [String; 5]> {
        let cell = |Estimate { value, interval: [low, high] }| format!("{value:.2} ({low:.2} to {high:.2})");
        let row = move |it: &CardScores| {
            [
                it.against.clone(),
                cell(it.card),
                cell(it.brute),
                it.games.to_string(),
                it.teacher.map(cell).unwrap_or_default(),
            ]
        };
        self.scores.iter().map(row)
    }

    /// What the scores are, and what they show.
    pub fn verdict(&self) -> String {
        let mut text = String::from(
            "Scores have their 95% intervals, with luck taken out, on dice that the card was not fitted to. \
             The worst opponent is first.",
        );
        let Some(worst) = self.scores.first().filter(|it| it.teacher.is_some()) else { return text };
        text += &format!(" The search is {}, in {}.", self.teacher.0, several(self.teacher.1, "game"));
        match worst.kept() {
            Some(kept) if kept > 1.0 => text + &format!(" Against {}, the card does as well.", worst.against),
            Some(kept) => {
                text + &format!(
                    " Against {}, the card keeps about {} of its gain.",
                    worst.against,
                    percent(kept.max(0.0))
                )
            }
            None => text,
        }
    }

    /// One HTML file, which loads nothing.
    pub fn page(&self) -> String {
        let body = html! {
            h1 { (self.title) }
            p.aside { (self.briefing.description) " · Rules: " (self.briefing.rules_in_force) }
            main {
                @for orders in &self.card.creatures {
                    section {
                        h2 { (orders.name) }
                        ol { @for sentence in orders.sentences() {
                            @let (test, deed) = sentence.split_once(": ").unwrap_or(("", &sentence));
                            li { (test) ": " strong { (deed) } }
                        } }
                    }
                }
            }
            p { (HOW_TO_READ) }
            table {
                tr { @for column in Self::COLUMNS { th { (column) } } }
                @for row in self.rows() { tr { @for cell in row { td { (cell) } } } }
            }
            p.aside { (self.verdict()) }
            @for note in &self.briefing.notes { p.aside { (note) } }
        };
        document(&self.title, include_str!("card.css"), &body)
    }
}
