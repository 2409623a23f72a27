//! What a tournament's reader should know beside the standings.

use beleaguer_arena::{Evidence, Summary, Verdict};

use crate::wording::{elo, several};

/// The sequential test's verdict, any forfeits, how to read a suite, and where strength is not transitive.
pub fn remarks(summary: &Summary) -> Vec<String> {
    let test = summary.sprt.as_ref().map(|evidence| verdict(evidence, summary));
    let scale = summary.suite.as_ref().filter(|suite| suite.has_entrants()).map(|suite| {
        format!(
            "The references met only the entrants, so their scores are against those. Quote the rating on {}.",
            suite.name
        )
    });
    test.into_iter().chain(scale).chain(forfeits(summary)).chain(summary.intransitivity.sentences()).collect()
}

/// A sentence for each agent that forfeited.
pub fn forfeits(summary: &Summary) -> impl Iterator<Item = String> {
    summary.agents.iter().filter_map(|agent| {
        let ((game, reason), figures) = (agent.first_forfeit.as_ref()?, &agent.figures);
        let games = if figures.forfeits == figures.games {
            "every game, so its rating says nothing of its play".into()
        } else {
            several(figures.forfeits, "game")
        };
        Some(format!("{} forfeited {games}. The first was game {game}, by {reason}", agent.name))
    })
}

fn verdict(Evidence { test, llr, bounds: [low, high], verdict, .. }: &Evidence, summary: &Summary) -> String {
    let (new, old, [elo0, elo1]) = (&summary.entered[0], &summary.entered[1], [test.elo0, test.elo1].map(elo));
    let finding = match verdict {
        Verdict::H1 => format!("H1 is accepted: {new} against {old} is at {elo1} Elo or better, rather than {elo0}"),
        Verdict::H0 => format!("H0 is accepted: {new} against {old} is at {elo0} Elo or worse, rather than {elo1}"),
        Verdict::Level => format!("every pair was level, so these scenarios cannot tell {new} from {old}"),
        _ => "not settled. The same command goes on, with more --games and with --out naming this folder".into(),
    };
    let scores = if test.adjusted { "luck-adjusted" } else { "raw" };
    format!(
        "SPRT: {finding}. The log-likelihood ratio of the {scores} scores is {llr:.2}, with bounds {low:.2} and {high:.2}."
    )
}

/// What goes under the standings.
pub const HOW_TO_READ_STANDINGS: &str = "Agents are in the order of their luck-adjusted ratings. A score counts 1 for a \
    win and 0.5 for a draw. The luck-adjusted one takes off what the dice gave, so even an agent that won every game \
    may have less than 1: some of its wins needed luck.";
