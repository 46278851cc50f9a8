//! Where each setting is found, for the search to lead to. A test holds this to the panels.

use crate::app::ui::menu::Page;

#[derive(Clone, Copy)]
pub enum Home {
    /// The sandbox's side card.
    Summary,
    /// One of the sections that it folds away.
    Section(&'static str),
    Menu(Page),
}

pub struct Setting {
    pub label: &'static str,
    /// It names the choices, so that they are found too.
    pub detail: &'static str,
    pub home: Home,
}

const fn setting(home: Home, label: &'static str, detail: &'static str) -> Setting {
    Setting {
        label,
        detail,
        home,
    }
}

const REVOLUTIONS: Home = Home::Section("Revolutions");
const RULE: Home = Home::Section("Rule");
const PERSUASION: Home = Home::Section("Persuasion");
const WORLD: Home = Home::Section("Size, edges and start");
const LOOK: Home = Home::Menu(Page::Look);
const SOUND: Home = Home::Menu(Page::Sound);

#[rustfmt::skip]
pub const SETTINGS: &[Setting] = &[
    setting(Home::Summary, "Rules and world", "Every setting of the sandbox, or start another world"),
    setting(Home::Summary, "Polarization", "The chance that a live cell switches sides"),
    setting(Home::Summary, "Strength", "The revolution's radius"),
    setting(REVOLUTIONS, "Revolutions", "Turn one on or off, remove it, or set its centre"),
    setting(REVOLUTIONS, "Blue share", "The chance that a cell which rises is blue"),
    setting(REVOLUTIONS, "Acts every", "How often a revolution acts, or only once"),
    setting(RULE, "Rule", "Born with, survives with, known as, or spelled"),
    setting(RULE, "Reach", "How far a cell hears: Larger than Life, over a square, a diamond or a round range"),
    setting(RULE, "Dying for", "How many generations a cell takes to fade"),
    setting(RULE, "Neighbours", "Eight, six or four, and where the neighbours lie for a birth or to survive"),
    setting(PERSUASION, "Persuasion", "Won over by so many of one side"),
    setting(PERSUASION, "By both", "A tie turns a cell blue or red, or it stays"),
    setting(PERSUASION, "By neither", "An unpersuaded cell dies or stays"),
    setting(PERSUASION, "Even births", "A birth from equally many of each side is blue, or fair"),
    setting(WORLD, "Size, edges and start", "Resize the world, by width and height"),
    setting(WORLD, "Edges", "Dead, wrap, infinite, shifted, Klein bottle, cross-surface, sphere, tube or strip"),
    setting(WORLD, "Seed", "The number that all chance follows from"),
    setting(WORLD, "Soup density", "Start from a soup, with the soup's blue share, or start empty"),
    setting(Home::Section("Chart"), "Chart", "Blue and red or another measure over all of a run, to export"),
    setting(LOOK, "Look", "The theme and its colours"),
    setting(LOOK, "Colour-blind safe", "Blue and orange, in any theme"),
    setting(LOOK, "Paper", "Dark on light, and flat"),
    setting(LOOK, "Reduced motion", "No shock waves or sparks"),
    setting(LOOK, "Trails", "Dead cells glow for a while"),
    setting(LOOK, "Sides by shape", "Red cells are round and blue ones square"),
    setting(LOOK, "Calm", "Cells change too slowly to flash"),
    setting(LOOK, "Allow flicker", "Do not dim a restless board"),
    setting(SOUND, "Music", "The volume of what the world plays"),
    setting(SOUND, "Effects", "The volume of strikes and other sounds"),
    setting(Home::Menu(Page::View), "View", "The size of the overlay, and the camera"),
    setting(Home::Menu(Page::Demos), "Demos", "Short films that play on the board"),
];
