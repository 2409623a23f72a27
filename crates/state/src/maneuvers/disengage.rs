//! `disengage`. It is no more than a declaration, which `interrupt` reads.

use super::descriptor::{DYNAMIC, Descriptor};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "disengage",
    summary: "Give up the action to move without being interrupted",
    family: DYNAMIC,
    does: "disengages",
    is_declared: true,
    ..Descriptor::USUAL
};
