//! Ctrl-C, for a command that can go on later from where it was.

use std::sync::OnceLock;

use beleaguer_arena::Stop;

use crate::failure::INTERRUPTED;

/// The switch that Ctrl-C and `kill` throw from now on. A second one ends the program at once.
pub(crate) fn watch() -> Stop {
    static STOP: OnceLock<Stop> = OnceLock::new();
    let install = || {
        let stop = Stop::default();
        let switch = stop.clone();
        // Without a handler the program dies at once, which a folder survives as well.
        let _ = ctrlc::set_handler(move || {
            if switch.is_requested() {
                std::process::exit(INTERRUPTED.into());
            }
            switch.request();
            crate::output::aside("Stopping. Another Ctrl-C stops at once.");
        });
        stop
    };
    STOP.get_or_init(install).clone()
}
