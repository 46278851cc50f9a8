//! The game with no window, driven by commands and manual time, a mode at a time.

mod audio;
mod campaign;
mod clips;
mod commands;
mod discover;
mod driver;
mod duel;
mod editor;
mod every_screen;
mod inspection;
mod keeping;
mod lab;
mod leaps;
mod making;
mod migration;
mod overlay;
mod overlay_driver;
mod overlay_layout;
mod random_play;
mod sandbox;
mod sharing;
mod shelf;
mod storage;
mod studio;
mod tides;
mod toy_game;
