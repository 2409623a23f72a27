/// An agent that can be named.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AgentKind {
    /// What `--agent` calls it.
    pub name: &'static str,
    /// How it plays, in a line.
    pub description: &'static str,
}

impl AgentKind {
    /// Every one: those built in from the weakest to the strongest, and then those that you supply.
    pub const ALL: &[Self] = &[
        Self { name: "random", description: "Picks a kind of action at random, and then one of that kind" },
        Self {
            name: "brute",
            description: "Walks to the nearest foe and attacks the weakest in reach, with no tactics",
        },
        Self {
            name: "instinct",
            description: "Follows each creature's habits: packs beleaguer, the timid dodge, the outnumbered are cautious",
        },
        Self { name: "greedy", description: "Takes the best expected gain, weighing who will strike first" },
        Self {
            name: "learned",
            description: "Scores its options by a network that has learned from rollouts; learned:weights=FILE plays what `train` wrote",
        },
        Self {
            name: "mcts",
            description: "Searches ahead by simulation; mcts:sims=N or mcts:ms=N sets its effort for each decision",
        },
        Self {
            name: "perfect",
            description: "Plays from the solver, in fights that are small enough; perfect:memory=MIB sets its memory",
        },
        Self { name: "card", description: "card:FILE follows a tactics card" },
        Self { name: "exec", description: "exec:COMMAND asks a program of your own, in JSON lines" },
    ];
}
