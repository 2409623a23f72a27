//! The engine for C. include/beleaguer.h documents it.
#![expect(unsafe_code, reason = "C can be given only unmangled names, and gives only raw pointers")]

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use beleaguer_embed::{Engine, Error};

const NO_ENGINE: &CStr = cr#"{"error":"the engine is null","format":1}"#;

/// An engine, and its latest answer.
#[derive(Default)]
pub struct Beleaguer {
    engine: Engine,
    answer: CString,
}

/// Makes an engine.
#[unsafe(no_mangle)]
pub extern "C" fn beleaguer_new() -> Box<Beleaguer> {
    Box::default()
}

/// Answers a request.
///
/// # Safety
/// `request` must be null, or end in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beleaguer_ask(held: Option<&mut Beleaguer>, request: *const c_char) -> *const c_char {
    let Some(held) = held else { return NO_ENGINE.as_ptr() };
    // SAFETY: it is not null, and the caller promises its end.
    let request = (!request.is_null()).then(|| unsafe { CStr::from_ptr(request) }.to_str());
    let answer = match request {
        None => Err(Error::from("the request is null")),
        Some(Err(_)) => Err(Error::from("the request is not UTF-8")),
        // A panic may not cross into C.
        Some(Ok(request)) => catch_unwind(AssertUnwindSafe(|| held.engine.ask(request)))
            .unwrap_or_else(|_| Err(Error::from("the engine has a fault, which it has printed"))),
    };
    // JSON spells out any zero byte.
    held.answer = CString::new(answer.unwrap_or_else(|error| error.to_json())).unwrap_or_default();
    held.answer.as_ptr()
}

/// Frees an engine.
#[unsafe(no_mangle)]
pub extern "C" fn beleaguer_free(held: Option<Box<Beleaguer>>) {
    drop(held);
}
