//! Reads a file of any format that can be imported, within the limits on size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use beleaguer_blocks::re;
use beleaguer_input::text;
use beleaguer_input::{ErrorKind, Place, Result};
use beleaguer_vtt::Picture;

/// A map carries its picture.
const MAP_MIB: u64 = 512;
const TEXT_MIB: u64 = 64;

/// A file that has been read, by its kind.
pub enum Source {
    /// One of our own.
    Toml(String),
    /// A virtual tabletop's map.
    Map(String),
    /// Anything else.
    Text(String),
}

impl Source {
    /// A failure to open it is reported at `named_at`, where its path was given.
    pub fn open(path: &Path, named_at: &Place) -> Result<Self> {
        let unreadable =
            |cause| named_at.error(ErrorKind::Unreadable, format!("cannot read `{}`: {cause}", path.display()));
        let (stream, file) = (File::open(path).map_err(unreadable)?, text::place_of(path));
        check_size(stream.metadata().map_err(unreadable)?.len(), MAP_MIB, &file)?;
        let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        Ok(match Self::read(stream, &file)? {
            Self::Text(text) if is_toml => Self::Toml(text),
            source => source,
        })
    }

    /// The picture, if it is a map that has one.
    pub fn picture(&self, file: &Place) -> Result<Option<Picture>> {
        if let Self::Map(text) = self { beleaguer_vtt::picture(text, file) } else { Ok(None) }
    }

    /// Reads a stream, which `file` stands for in messages.
    pub fn read(mut stream: impl Read, file: &Place) -> Result<Self> {
        let mut bytes = Vec::new();
        for mebibytes in [TEXT_MIB, MAP_MIB] {
            let room = (mebibytes << 20) + 1 - bytes.len() as u64;
            let read = stream.by_ref().take(room).read_to_end(&mut bytes);
            read.map_err(|cause| file.error(ErrorKind::Unreadable, format!("it cannot be read: {cause}")))?;
            if mebibytes == MAP_MIB || !bytes.iter().take(64).any(|&byte| byte == b'{') {
                check_size(bytes.len() as u64, mebibytes, file)?;
            }
        }
        let mut decoded = text::decoded(&bytes);
        if re!(r"(?i)^\s*```(json|csv|tsv)\b").is_match(&decoded) {
            decoded = text::unfenced(&decoded).map_or(decoded, Into::into);
        }
        if beleaguer_vtt::is_map(&decoded) {
            return Ok(Self::Map(decoded.into_owned()));
        }
        check_size(bytes.len() as u64, TEXT_MIB, file)?;
        if let Some(kind) = [("%PDF", "a PDF: copy its text"), ("PK\u{3}", "a zipped document: save it as CSV or text")]
            .iter()
            .find(|(mark, _)| decoded.starts_with(mark))
        {
            return Err(file.error(ErrorKind::Syntax, format!("this is {}", kind.1)));
        }
        let text = text::with_plain_lines(&decoded, file)?;
        let is_toml = re!(
            r#"(?im)^\s*(\[\[\s*(creature|weapon|spell|item|trait|maneuver|rule_set|side)\s*\]\]|(format|rules|map|creature|weapon|spell|item|trait|maneuver|rule_set)\s*=)"#
        );
        Ok(if is_toml.is_match(&text) { Self::Toml(text::unfenced(&text).unwrap_or(text)) } else { Self::Text(text) })
    }
}

fn check_size(bytes: u64, mebibytes: u64, file: &Place) -> Result<()> {
    if bytes > mebibytes << 20 {
        let cause = format!("the file is past the limit of {TEXT_MIB} MiB, or {MAP_MIB} MiB for a map");
        return Err(file.error(ErrorKind::PastLimit, cause));
    }
    Ok(())
}
