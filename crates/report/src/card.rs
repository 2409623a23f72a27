//! A tactics card, as text and as a page to print.

use beleaguer_arena::{Briefing, Estimate};
use beleaguer_cards::{Card, HOW_TO_READ};
use beleaguer_distil::{CardScores, Distillation};
use maud::html;

use crate::document::document;
use crate::wording::{percent, range, several};

/// A card, with how it was measured.
#[derive(Debug)]
pub struct Sheet<'a> {
    card: &'a Card,
    title: String,
    briefing: Briefing,
    against: &'a str,
    /// Each player's name, score and games.
    scores: Vec<(String, Estimate, u64)>,
    kept: Option<f64>,
}

impl<'a> Sheet<'a> {
    /// For the scores that a distillation measured.
    pub fn new(card: &'a Card, distillation: &'a Distillation, scores: &CardScores) -> Self {
        let Distillation { scenario, games, teacher_games, simulations, .. } = *distillation;
        let side = &scenario.encounter().side(distillation.side).name;
        let teacher =
            scores.teacher.map(|score| (format!("The search (mcts:sims={simulations})"), score, teacher_games));
        let plain = [("This card".into(), scores.card, games), ("No tactics (brute)".into(), scores.brute, games)];
        Self {
            card,
            title: format!("How {side} should fight in {}", scenario.name()),
            briefing: Briefing::new(scenario),
            against: distillation.against.name(),
            scores: plain.into_iter().chain(teacher).collect(),
            kept: scores.kept(),
        }
    }

    /// A heading.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Each player's name, score, interval and games.
    pub fn rows(&self) -> impl Iterator<Item = [String; 4]> {
        let row = |(name, score, games): &(String, Estimate, u64)| {
            [name.clone(), format!("{:.3}", score.value), range(score.interval), several(*games, "game")]
        };
        self.scores.iter().map(row)
    }

    /// What the scores are, and what they show.
    pub fn verdict(&self) -> String {
        let kept = match self.kept {
            Some(kept) if kept > 1.0 => {
                " The card does as well as the search against this foe, to which it is fitted.".into()
            }
            Some(kept) => format!(" The card keeps about {} of the search's gain.", percent(kept.max(0.0))),
            None => String::new(),
        };
        format!(
            "Scores are against {}, with luck taken out, on dice that the card was not fitted to.{kept}",
            self.against
        )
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
                tr { th { "Played by" } th { "Score" } th { "95% interval" } th {} }
                @for row in self.rows() { tr { @for cell in row { td { (cell) } } } }
            }
            p.aside { (self.verdict()) }
            @for note in &self.briefing.notes { p.aside { (note) } }
        };
        document(&self.title, include_str!("card.css"), &body)
    }
}
