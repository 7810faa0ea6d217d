//! Reads `--file` as a stream of text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::Failure;
use crate::interrupt;

/// Longer lines are refused, so that memory stays flat on any input.
const MAX_LINE_BYTES: usize = 1 << 20;

pub type Reader = BufReader<Box<dyn Read + Send>>;

/// Opens `path`, or standard input for `-`, as UTF-8 without a byte order mark.
pub fn open(path: &Path) -> Result<Reader, Failure> {
    let bytes: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(interrupt::Stdin)
    } else {
        Box::new(File::open(path).map_err(|source| Failure::file(path, source))?)
    };
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    Ok(BufReader::with_capacity(1 << 16, Box::new(text)))
}

#[derive(Debug, thiserror::Error)]
#[error("the line is longer than {MAX_LINE_BYTES} bytes")]
pub struct LongLine;

/// The next line without the white space around it, or `None` at the end.
pub fn read_line(reader: &mut Reader) -> io::Result<Option<Result<String, LongLine>>> {
    let mut bytes = Vec::new();
    if reader.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        reader.skip_until(b'\n')?;
        return Ok(Some(Err(LongLine)));
    }
    Ok(Some(Ok(String::from_utf8_lossy(&bytes).trim().to_owned())))
}
