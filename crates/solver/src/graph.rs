//! The positions that have been met, and where their steps lead.
//!
//! A position leaves out its round, so one node serves every round in which it can come up.

use hashbrown::HashTable;

use crate::key::Key;

/// A record is these words, and then one for each link.
const VALUE: usize = 0;
const LABEL: usize = 2;
const LINKS: usize = 3;
const DETAIL: usize = 4;
const KEY: usize = 5;
const HEADER: usize = 9;

/// The label's bits: the rounds left for which the value holds, how it holds, and the kind.
const LEFT: u32 = (1 << 14) - 1;
const BOUND_SHIFT: u32 = 14;
const KIND_SHIFT: u32 = 16;

/// Set in a link that passes the end of a round.
const CROSSES: u32 = 1 << 31;
/// Up to this many words the records grow as any list does. Then they take their whole room at once, which
/// costs nothing until it is written to, so that growing never needs the memory twice.
const SMALL: usize = 1 << 20;

/// Where a record starts. The first three places stand for the ends of a fight, and 0 for no position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Node(u32);

impl Node {
    /// The end at which the first side has this score.
    pub fn end(score: f64) -> Self {
        Self(1 + (2.0 * score) as u32)
    }

    #[inline]
    pub fn final_score(self) -> Option<f64> {
        (self.0 <= 3).then(|| f64::from(self.0 - 1) / 2.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Roll,
    /// A decision of the first side, or of the second.
    Max,
    Min,
}

/// How a value compares with the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Unknown,
    Exact,
    AtLeast,
    AtMost,
}

/// A step: the position after it, and how many rounds begin on the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub to: Node,
    pub rounds: u16,
}

#[derive(Debug)]
pub(crate) struct Graph {
    words: Vec<u32>,
    index: HashTable<u32>,
    /// The rounds of the rare links that pass several, as when nobody can act.
    long_links: foldhash::HashMap<usize, u16>,
}

impl Graph {
    pub const MOST_BYTES: u64 = 4 * CROSSES as u64;

    pub fn new() -> Self {
        Self { words: vec![0; 4], index: HashTable::new(), long_links: Default::default() }
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// The memory in use, counting what the index would take while it next grows, if it is about to.
    pub fn bytes(&self) -> u64 {
        let growing = if self.index.len() == self.index.capacity() { 3 } else { 1 };
        (4 * self.words.len() + self.index.allocation_size() * growing + 24 * self.long_links.capacity()) as u64
    }

    #[inline]
    pub fn find(&self, key: Key) -> Option<Node> {
        self.index.find(hash(key), |&at| key_at(&self.words, at) == key).copied().map(Node)
    }

    /// Adds a position that is not yet in the graph, unless the records would then take more than `cap` bytes.
    pub fn add(&mut self, key: Key, kind: Kind, links: usize, detail: u32, cap: u64) -> Option<Node> {
        let (start, room) = (self.words.len(), (cap / 4) as usize);
        let end = start + HEADER + links;
        if end > room {
            return None;
        }
        if end > SMALL.max(self.words.capacity()) {
            self.words.try_reserve_exact(room - start).or_else(|_| self.words.try_reserve(end - start)).ok()?;
        }
        self.words.extend([0, 0, (kind as u32) << KIND_SHIFT, links as u32, detail]);
        self.words.extend(key);
        self.words.resize(end, 0);
        self.index.insert_unique(hash(key), start as u32, |&at| hash(key_at(&self.words, at)));
        Some(Node(start as u32))
    }

    #[inline]
    fn word(&self, node: Node, offset: usize) -> u32 {
        self.words[node.0 as usize + offset]
    }

    #[inline]
    pub fn kind(&self, node: Node) -> Kind {
        [Kind::Roll, Kind::Max, Kind::Min, Kind::Roll][(self.word(node, LABEL) >> KIND_SHIFT & 3) as usize]
    }

    #[inline]
    pub fn links(&self, node: Node) -> u32 {
        self.word(node, LINKS)
    }

    /// A decision's most promising link, or where a roll's outcomes are kept.
    #[inline]
    pub fn detail(&self, node: Node) -> u32 {
        self.word(node, DETAIL)
    }

    #[inline]
    pub fn set_detail(&mut self, node: Node, detail: u32) {
        self.words[node.0 as usize + DETAIL] = detail;
    }

    /// `None` until the step has been taken.
    #[inline]
    pub fn link(&self, node: Node, step: u32) -> Option<Link> {
        let at = node.0 as usize + HEADER + step as usize;
        let word = self.words[at];
        let rounds = if word & CROSSES == 0 { 0 } else { self.long_links.get(&at).copied().unwrap_or(1) };
        (word != 0).then_some(Link { to: Node(word & !CROSSES), rounds })
    }

    pub fn set_link(&mut self, node: Node, step: u32, link: Link) {
        let at = node.0 as usize + HEADER + step as usize;
        self.words[at] = link.to.0 | if link.rounds > 0 { CROSSES } else { 0 };
        if link.rounds > 1 {
            self.long_links.insert(at, link.rounds);
        }
    }

    /// What was last worked out for the position, if that was with so many rounds left.
    #[inline]
    pub fn value(&self, node: Node, left: u16) -> (f64, Bound) {
        let (label, value) = (self.word(node, LABEL), [self.word(node, VALUE), self.word(node, VALUE + 1)]);
        let bound = if label & LEFT == u32::from(left) { label >> BOUND_SHIFT & 3 } else { 0 };
        let value = f64::from_bits(u64::from(value[0]) | u64::from(value[1]) << 32);
        (value, [Bound::Unknown, Bound::Exact, Bound::AtLeast, Bound::AtMost][bound as usize])
    }

    #[inline]
    pub fn set_value(&mut self, node: Node, left: u16, value: f64, bound: Bound) {
        let label =
            self.word(node, LABEL) >> KIND_SHIFT << KIND_SHIFT | (bound as u32) << BOUND_SHIFT | u32::from(left);
        let words = [value.to_bits() as u32, (value.to_bits() >> 32) as u32, label];
        self.words[node.0 as usize + VALUE..][..3].copy_from_slice(&words);
    }
}

const _: () = assert!(beleaguer_state::setup::limits::ROUNDS as u32 <= LEFT);

#[inline]
fn hash(key: Key) -> u64 {
    u64::from(key[0]) << 32 | u64::from(key[1])
}

#[inline]
fn key_at(words: &[u32], at: u32) -> Key {
    std::array::from_fn(|word| words[at as usize + KEY + word])
}
