//! One decision's conversation: steps on copies of the position, and then the answer.

use std::time::Instant;

use beleaguer_state::{Action, State, Step};
use serde::Deserialize;

use crate::process::{Failure, Process};
use crate::view;

const MOST_NODES: usize = 200_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Message {
    /// Without it, `action` is the answer.
    node: Option<usize>,
    action: Option<u32>,
    value: Option<i16>,
}

pub(crate) fn converse(process: &mut Process, root: &State, deadline: Instant) -> Result<Action, Failure> {
    let mut nodes = vec![root.clone()];
    loop {
        let line = process.receive(deadline)?;
        let nonsense = |cause: &str| Failure::Nonsense(format!("{cause}: {}", excerpt(&line)));
        let message = serde_json::from_slice(&line).map_err(|cause| {
            let cause = excerpt(cause.to_string().as_bytes());
            Failure::Nonsense(format!("this is no message of the protocol: {} ({cause})", excerpt(&line)))
        })?;
        let Message { node, action, value } = message;
        let from = nodes.get(node.unwrap_or(0)).ok_or_else(|| nonsense("there is no such node"))?;
        let action = action.map(|id| from.action_with_id(id).ok_or_else(|| nonsense("that action is not on offer")));
        let step = match (node, action.transpose()?, value) {
            (None, Some(action), None) => return Ok(action),
            (Some(_), Some(action), None) => Step::Act(action),
            (Some(_), None, Some(value)) => Step::Roll(value),
            _ => return Err(nonsense("give an `action`, or a `node` with an `action` or a `value`")),
        };
        if nodes.len() > MOST_NODES {
            return Err(Failure::Flood(format!("more than {MOST_NODES} steps in one decision")));
        }
        let mut next = from.clone();
        next.step(step, &mut ()).map_err(|cause| nonsense(&cause.to_string()))?;
        let mut reply = view::node(&next);
        (reply["type"], reply["node"]) = ("node".into(), nodes.len().into());
        process.send(&reply);
        nodes.push(next);
    }
}

pub(crate) fn excerpt(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim().chars().take(120).map(|it| if it.is_control() { ' ' } else { it }).collect()
}
