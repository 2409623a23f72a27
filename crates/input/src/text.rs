//! Text files as editors really save them.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::error::{ErrorKind, Place, Result};

const MAX_MIB: usize = 8;
const MAX_BYTES: usize = MAX_MIB << 20;

/// Reads a file. A failure is reported at `named_at`, where its path was given.
pub fn read(path: &Path, named_at: &Place) -> Result<String> {
    let mut bytes = Vec::new();
    // The size is not asked for first, since a pipe has none.
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| named_at.error(ErrorKind::Unreadable, format!("cannot read `{}`: {cause}", path.display())))?;
    check_size(bytes.len(), &place_of(path))?;
    tidy(&decoded(&bytes), &place_of(path))
}

/// A file, as messages name it.
pub fn place_of(path: &Path) -> Place {
    Place::file(&path.display().to_string())
}

/// The text with plain line ends, and without a byte-order mark, an end-of-file mark or a Markdown fence.
pub fn tidy(text: &str, file: &Place) -> Result<String> {
    let text = with_plain_lines(text, file)?;
    Ok(unfenced(&text).unwrap_or(text))
}

/// The text with plain line ends, and without a byte-order mark or an end-of-file mark.
pub fn with_plain_lines(text: &str, file: &Place) -> Result<String> {
    if text.contains('\0') {
        return Err(file.error(ErrorKind::Syntax, "this is not a text file"));
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// What is inside a Markdown fence around the whole text, on the same lines.
pub fn unfenced(text: &str) -> Option<String> {
    let (before, fenced) = text.split_once("```").filter(|(before, _)| before.trim().is_empty())?;
    let (_language, inside) = fenced.trim_end().strip_suffix("```")?.split_once('\n')?;
    Some(format!("{before}\n{inside}"))
}

fn check_size(bytes: usize, file: &Place) -> Result<()> {
    if bytes > MAX_BYTES {
        return Err(file.error(ErrorKind::PastLimit, format!("the file is past the limit of {MAX_MIB} MiB")));
    }
    Ok(())
}

/// The text that a file's bytes stand for.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The detector never guesses UTF-16, which some Windows tools write with no byte-order mark.
    let encoding = match bytes {
        [(1..), 0, ..] => UTF_16LE,
        [0, (1..), ..] => UTF_16BE,
        _ => detector.guess(None, Utf8Detection::Allow),
    };
    encoding.decode(bytes).0
}
