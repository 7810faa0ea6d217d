//! Ctrl-C stops the work as a spent budget does.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use bouton_core::Cancel;

use crate::runner::Status;

static WAITING_FOR_INPUT: AtomicBool = AtomicBool::new(false);

/// The flag that Ctrl-C raises.
pub fn install() -> Cancel {
    let cancel = Cancel::new();
    let flag = cancel.clone();
    // Without a handler Ctrl-C still ends the process, so a failure to set one is no error.
    let _ = ctrlc::set_handler(move || {
        flag.cancel();
        // A blocked read never looks at the flag, and the answers so far are flushed.
        if WAITING_FOR_INPUT.load(SeqCst) {
            std::process::exit(Status::Unfinished.code().into());
        }
    });
    cancel
}

/// Standard input, which Ctrl-C can interrupt.
pub struct Stdin;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        WAITING_FOR_INPUT.store(true, SeqCst);
        let result = io::stdin().read(buffer);
        WAITING_FOR_INPUT.store(false, SeqCst);
        result
    }
}
