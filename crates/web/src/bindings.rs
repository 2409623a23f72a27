//! What JavaScript sees. A refusal is thrown as an `Error`.

use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The page's worker has it.
    #[wasm_bindgen(js_namespace = globalThis, js_name = beleaguerProgress)]
    fn progress(note: &str, share: Option<f64>);
}

/// The npm package's engine.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine(beleaguer_embed::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn ask(&mut self, request: &str) -> Result<String, JsError> {
        Ok(self.0.ask(request)?)
    }
}

/// The page's engine.
#[wasm_bindgen]
pub struct Workshop(crate::Workshop);

#[wasm_bindgen]
impl Workshop {
    pub fn open() -> Self {
        Self(crate::Workshop::new(progress))
    }

    pub fn ask(&mut self, request: &str) -> Result<String, JsError> {
        self.0.ask(request).map(|answer| answer.to_string()).map_err(|cause| JsError::new(&cause))
    }

    pub fn read(&self, bytes: &[u8], name: &str) -> Result<String, JsError> {
        crate::import(bytes, name).map(|answer| answer.to_string()).map_err(|cause| JsError::new(&cause))
    }

    pub fn decode(&self, bytes: &[u8], name: &str) -> Result<String, JsError> {
        crate::text_of(bytes, name).map(|text| json!(text).to_string()).map_err(|cause| JsError::new(&cause))
    }
}
