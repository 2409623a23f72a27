//! Maneuvers that a study takes away two at a time.

use beleaguer_input::{Node, Result, Value};

use super::ablated;

/// Two maneuvers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// In the order of their names.
    pub maneuvers: [String; 2],
    /// Such as `press + smash`.
    pub name: String,
}

/// From `true`, for all pairs of those that are `ablate`d; a list, for all pairs of those in it; or a list of lists.
pub(super) fn read(node: &Node, ablate: &[String], had: &[String]) -> Result<Vec<Pair>> {
    let is_list = |node: &Node| matches!(node.value, Value::List(_));
    let groups = match node.value {
        Value::Flag(false) => Vec::new(),
        Value::Flag(true) if ablate.len() < 2 => {
            return Err(node
                .place
                .invalid("`true` pairs the maneuvers in `ablate`, so name two different ones there, or here"));
        }
        Value::Flag(true) => vec![(node, ablate.to_vec())],
        _ if node.items().iter().any(is_list) => {
            node.items().iter().map(|group| Ok((group, ablated(group, had)?))).collect::<Result<_>>()?
        }
        _ => vec![(node, ablated(node, had)?)],
    };
    let mut pairs = Vec::new();
    for (node, mut group) in groups {
        if group.len() < 2 {
            return Err(node
                .place
                .invalid("a pair takes two different maneuvers, as in pairs = [\"press\", \"smash\"]"));
        }
        group.sort();
        for (at, one) in group.iter().enumerate() {
            for other in &group[at + 1..] {
                let pair = Pair { maneuvers: [one.clone(), other.clone()], name: format!("{one} + {other}") };
                pairs.extend((!pairs.contains(&pair)).then_some(pair));
            }
        }
    }
    Ok(pairs)
}
