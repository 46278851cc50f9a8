//! What a page can call, in place of the command line.

use std::process::ExitCode;

use wasm_bindgen::prelude::*;

use crate::{World, app, platform::page};

/// Runs when the page has loaded the program. The page then calls `play`.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|fault| page::report_fault(&fault.to_string())));
    ExitCode::SUCCESS
}

/// Starts the game on the page's canvas, and returns at once.
#[wasm_bindgen]
pub fn play() -> Result<(), JsError> {
    app::run_in_page().map_err(|error| JsError::new(&format!("{error:#}")))
}

/// Runs a scenario with no window, and gives the hash that `uprising run` would print. The site's tests and benchmark
/// call it.
#[wasm_bindgen(js_name = hashAfter)]
pub fn hash_after(scenario: &str, generations: u32) -> Result<String, JsError> {
    let mut world: World = scenario.parse()?;
    world.run(generations.into())?;
    Ok(format!("{:016x}", world.hash()))
}
