//! Gives an embedded engine the requests on its input, a line each, and prints the least milliseconds of the last.
//! It is the yardstick of benches/web.js.

use std::time::Instant;

const TURNS: usize = 3;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut engine, mut least) = (beleaguer_embed::Engine::new(), f64::NAN);
    for request in std::io::stdin().lines() {
        let request = request?;
        least = f64::INFINITY;
        for _ in 0..TURNS {
            let started = Instant::now();
            engine.ask(&request)?;
            least = least.min(1000.0 * started.elapsed().as_secs_f64());
        }
    }
    println!("{least}");
    Ok(())
}
