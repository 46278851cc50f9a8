#[cfg(feature = "window")]
mod app;
mod cli;
mod export;
mod formats;
mod history;
mod lab;
mod library;
mod paint;
mod scenario;
mod sim;
mod storage;
#[cfg(test)]
mod testing;
mod video;
mod words;

pub use cli::main;
