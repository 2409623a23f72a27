//! A logarithm and a power that every machine works out alike. The standard library's differ in their last bits.

/// Within 0.01.
#[inline]
pub fn log2(x: f32) -> f32 {
    let bits = x.max(1e-9).to_bits();
    let fraction = f32::from_bits(bits & 0x007f_ffff | 0x3f80_0000) - 1.0;
    ((bits >> 23) as i32 - 127) as f32 + fraction + 0.346_6 * fraction * (1.0 - fraction)
}

/// Within 0.4%.
#[inline]
pub fn exp2(x: f32) -> f32 {
    let biased = x.clamp(-100.0, 100.0) + 127.0;
    let whole = biased as u32;
    let fraction = biased - whole as f32;
    f32::from_bits(whole << 23) * (1.0 + fraction - 0.34 * fraction * (1.0 - fraction))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_close_to_the_real_ones() {
        for x in (1..400).map(|step| step as f32 / 20.0) {
            assert!((log2(x) - x.log2()).abs() < 0.01, "{x}");
            assert!((exp2(-x) / (-x).exp2() - 1.0).abs() < 0.004, "{x}");
        }
    }
}
