//! Reads `--file` as a stream of text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::Failure;
use crate::interrupt::Interruptible;

/// Longer lines are refused, so that memory stays flat on any input.
const MAX_LINE_BYTES: usize = 1 << 20;

const BUFFER_BYTES: usize = 1 << 16;

pub type Reader = BufReader<Box<dyn Read + Send>>;

/// Opens `path`, or standard input for `-`, as UTF-8 without a byte order mark.
pub fn open(path: &Path) -> Result<Reader, Failure> {
    open_text(path).map_err(|source| Failure::file(path, source))
}

fn open_text(path: &Path) -> io::Result<Reader> {
    let bytes: Box<dyn Read + Send> = match path {
        _ if path == Path::new("-") => Box::new(Interruptible(io::stdin())),
        _ if path.is_file() => Box::new(File::open(path)?),
        _ => Box::new(Interruptible(File::open(path)?)),
    };
    let mut bytes = BufReader::with_capacity(BUFFER_BYTES, bytes);
    // The decoder waits for three bytes, which a script that sends `4` and waits would never add.
    if bytes.fill_buf()?.first().is_some_and(u8::is_ascii) {
        return Ok(bytes);
    }
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    Ok(BufReader::with_capacity(BUFFER_BYTES, Box::new(text)))
}

#[derive(Debug, thiserror::Error)]
#[error("the line is longer than {MAX_LINE_BYTES} bytes")]
pub struct LongLine;

/// The lines of a stream, which end with LF, CRLF or CR.
pub struct Lines {
    reader: Reader,
    after_cr: bool,
}

impl Lines {
    pub fn new(reader: Reader) -> Self {
        Self { reader, after_cr: false }
    }

    /// The next line without the white space around it, or `None` at the end.
    pub fn read(&mut self) -> io::Result<Option<Result<String, LongLine>>> {
        let (mut bytes, mut is_ended) = (Vec::new(), false);
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            if std::mem::replace(&mut self.after_cr, byte == b'\r') && byte == b'\n' {
                continue;
            }
            is_ended = matches!(byte, b'\r' | b'\n');
            if is_ended {
                break;
            }
            bytes.extend((bytes.len() <= MAX_LINE_BYTES).then_some(byte));
        }
        Ok((is_ended || !bytes.is_empty()).then(|| match bytes.len() {
            ..=MAX_LINE_BYTES => Ok(String::from_utf8_lossy(&bytes).trim().to_owned()),
            _ => Err(LongLine),
        }))
    }
}

/// Whether a line is empty, a `#` comment, or a spreadsheet's empty row or `sep=` line.
pub fn is_blank(line: &str) -> bool {
    // A spreadsheet's failed formula, such as `#N/A` or `#REF!`, is a bad item and no comment.
    let is_failed_formula = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"]
        .iter()
        .any(|code| line.starts_with(code));
    line.starts_with('#') && !is_failed_formula
        || line.starts_with("sep=")
        || line.chars().all(|sign| sign.is_whitespace() || ",;".contains(sign))
}
