//! From `LABEL=NAME:key=value,...` to an agent.

use std::sync::Arc;
use std::time::Duration;

use beleaguer_policy::Policy;
use beleaguer_solver::Solver;

use super::setting::{MOST_MILLISECONDS, Settings};
use super::{AgentKind, AgentSpec, Brain, Handicap, Recipe, Search};
use beleaguer_input::names::choices;
use beleaguer_protocol::{Program, USUAL_LIMIT};

const MOST_MEBIBYTES: u32 = (Solver::HIGHEST_CAP >> 20) as u32;

/// The label, the name, and what follows the colon.
pub(super) fn split(text: &str) -> (Option<&str>, &str, Option<&str>) {
    let (head, tail) = text.split_once(':').map_or((text, None), |(head, tail)| (head, Some(tail.trim())));
    head.rsplit_once('=').map_or((None, head, tail), |(label, name)| (Some(label.trim()), name, tail))
}

pub(super) fn parse(text: &str, recipe: &mut Recipe) -> Result<AgentSpec, String> {
    let (label, name, tail) = split(text);
    let kind = kind_called(name.trim(), label.is_some())?;
    if label.is_some_and(|label| label.is_empty() || label.contains(char::is_control)) {
        return Err("the label before `=` must be a line of text".into());
    }
    let own_keys: &[&str] = match kind {
        "learned" => &["weights"],
        "mcts" => &Search::KEYS,
        "perfect" => &["memory"],
        "exec" => &["ms"],
        _ => &[],
    };
    let keys = [own_keys, &Handicap::KEYS].concat();
    let (subject, given) = match kind {
        "card" | "exec" => Settings::after_subject(tail.unwrap_or_default(), kind, &keys)?,
        _ => ("", Settings::read(tail, kind, &keys)?),
    };
    let brain = match kind {
        "random" => Brain::Random,
        "brute" => Brain::Brute,
        "instinct" => Brain::Instinct,
        "greedy" => Brain::Greedy,
        "learned" => {
            Brain::Learned(given.get("weights").map_or_else(|| Ok(Policy::embedded()), |file| recipe.load(file.value))?)
        }
        "mcts" => Brain::Mcts(Search::read(&given, recipe)?),
        "perfect" => {
            let mebibytes = given.get("memory").map(|it| it.number(MOST_MEBIBYTES)).transpose()?;
            Brain::Perfect(mebibytes.map(|it| u64::from(it) << 20))
        }
        "exec" => {
            let limit = given.get("ms").map(|it| it.number(MOST_MILLISECONDS)).transpose()?;
            Brain::Outside(Arc::new(Program::new(
                subject,
                limit.map_or(USUAL_LIMIT, |it| Duration::from_millis(it.into())),
            )?))
        }
        _ if subject.is_empty() => return Err("name the card's file, as in card:goblins.toml".into()),
        _ => Brain::Card(Arc::new(recipe.load(subject)?)),
    };
    let spec = AgentSpec { handicap: Handicap::read(&given)?, ..AgentSpec::plain(kind.into(), kind, brain) };
    let name = match (label, tail) {
        (Some(label), _) => label.into(),
        (None, None) => kind.into(),
        (None, Some(_)) if subject.is_empty() => spec.to_string(),
        (None, Some(tail)) => format!("{kind}:{}", tail.replace(char::is_control, " ")),
    };
    Ok(AgentSpec { name, ..spec })
}

fn kind_called(name: &str, has_label: bool) -> Result<&'static str, String> {
    let known: Vec<_> = AgentKind::ALL.iter().map(|kind| kind.name).collect();
    known.iter().copied().find(|kind| kind.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let form = if has_label { ". Write LABEL=NAME for a label, and NAME:key=value for a setting" } else { "" };
        format!("unknown agent `{name}`. {}{form}", choices(name, &known))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_from_labels_or_from_what_was_given() {
        for (text, name, spec) in [
            (" Brute ", "brute", "brute"),
            ("mcts", "mcts", "mcts:sims=800"),
            ("mcts: SIMS = 50", "mcts:sims=50", "mcts:sims=50"),
            ("Old Hand=mcts:ms=5", "Old Hand", "mcts:ms=5"),
            (
                "mcts:tree=OFF,eval=formula,ms=3,rounds=4",
                "mcts:ms=3,eval=formula,rounds=4,tree=off",
                "mcts:ms=3,eval=formula,rounds=4,tree=off",
            ),
            ("shy=greedy:character=on,skill=.50", "shy", "greedy:skill=0.5,character=on"),
            ("=1+1=random", "=1+1", "random"),
        ] {
            let parsed: AgentSpec = text.parse().unwrap();
            assert_eq!((parsed.name(), parsed.to_string().as_str()), (name, spec));
        }
    }

    #[test]
    fn mistakes_are_explained() {
        for (text, advice) in [
            ("gredy", "Did you mean `greedy`?"),
            ("mcts=200", "NAME:key=value"),
            ("mcts:200", "as in mcts:sims="),
            ("mcts:sim=200", "Did you mean `sims`?"),
            ("mcts:sims=0", "from 1 to 10000000, not `0`"),
            ("mcts:sims=5,ms=5", "one budget"),
            ("mcts:tree=of", "Did you mean `off`?"),
            ("mcts:rounds=2,rounds=3", "twice"),
            ("mcts:weights=nowhere.json", "cannot read `nowhere.json`"),
            ("learned:weights=nowhere.json", "cannot read `nowhere.json`"),
            ("brute:sims=5", "has no setting `sims`"),
            ("greedy:skill=2", "from 0 to 1"),
            ("card", "card:goblins.toml"),
            ("card:no,where.toml,skill=0.5", "cannot read `no,where.toml`"),
            ("exec:", "give the command"),
            ("exec:no-such-program --fast", "no program `no-such-program`"),
            ("=brute", "label"),
        ] {
            let message = text.parse::<AgentSpec>().unwrap_err().to_string();
            assert!(message.contains(advice), "{text}: {message}");
        }
    }
}
