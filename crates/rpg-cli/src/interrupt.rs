//! Ctrl-C between two prompts, as while a hint is being solved. At a prompt, the line editor reads it as a key.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

static PENDING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C is only noted, unless the last one has not been [taken](take) yet.
pub fn catch() -> io::Result<()> {
    flag::register_conditional_default(SIGINT, Arc::clone(&PENDING))?;
    flag::register(SIGINT, Arc::clone(&PENDING))?;
    Ok(())
}

pub fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed)
}

pub fn take() -> bool {
    PENDING.swap(false, Ordering::Relaxed)
}
