//! Search, for a worker.

use anyboard_engine::Request;
use anyboard_library::api;
use anyboard_search::Control;
use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::position::Position;
use super::thrown;

#[wasm_bindgen]
pub struct Analyser(api::Analyser);

#[wasm_bindgen]
impl Analyser {
    #[wasm_bindgen(constructor)]
    pub fn new(hash_megabytes: usize) -> Result<Self, JsValue> {
        api::Analyser::new(1, hash_megabytes).map(Self).map_err(thrown)
    }

    #[wasm_bindgen(js_name = missingNets)]
    pub fn missing_nets(position: &Position) -> Vec<String> {
        super::assets::missing_nets(&position.0)
    }

    pub fn search(
        &mut self,
        position: &Position,
        request: &str,
        report: &Function,
    ) -> Result<String, JsValue> {
        let request = Request::read(request, &position.0).map_err(thrown)?;
        let tell = &mut |analysis: serde_json::Value| {
            drop(report.call1(&JsValue::NULL, &analysis.to_string().into()));
        };
        self.0.prepare(&position.0);
        Ok(request.run(&mut self.0, &position.0, &Control::default(), tell).to_string())
    }
}
