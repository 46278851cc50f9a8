//! What each mode brings to the overlay. The layout shows these, and knows no mode by name.

use bevy::prelude::{App, Resource};
use bevy_egui::egui::{Context, Painter, Ui};

use super::{card::Space, form::SIDE_WIDTH, overlay::Overlay, results::GameCard};
use crate::{
    app::{
        command::{Command, Keys},
        mode::Mode,
    },
    paint::Rgb,
    shelf::Summary,
};

/// A young run does not fill the timeline at once.
const USUAL_SPAN: u64 = 100;

pub type Show = fn(&mut Ui, &Overlay);
pub type ShowPage = fn(&Context, &Overlay, Space);

/// The line above a game's board that says what to do next.
pub struct Prompt {
    pub text: String,
    pub ink: Rgb,
}

/// How the details of a side card are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Folding {
    /// They are always one click away.
    Always,
    /// They are shown wherever there is room for them.
    WhereRoomIsShort,
}

/// The card beside the board, or above it on a phone.
pub struct SideCard {
    /// What is always at hand.
    pub summary: Show,
    pub details: Show,
    pub details_title: &'static str,
    pub folding: Folding,
    /// The summary in one line, to lie over a wide board.
    pub strip: Option<Show>,
    /// Its width in a window that is so wide.
    pub width: fn(f32) -> f32,
}

impl SideCard {
    pub fn new(
        summary: Show,
        details_title: &'static str,
        details: Show,
        folding: Folding,
    ) -> Self {
        Self {
            summary,
            details,
            details_title,
            folding,
            strip: None,
            width: |_| SIDE_WIDTH,
        }
    }
}

/// The screen on which a game's levels or maps are chosen.
pub struct Lobby {
    pub title: &'static str,
    /// The stars that have been won, and all that there are.
    pub stars: fn(&Overlay) -> [usize; 2],
    /// It is narrower in a window that has no room for this.
    pub width: f32,
    pub body: Show,
}

/// One thing that a game's player has to know.
pub struct Lesson {
    pub glyph: &'static str,
    pub text: &'static str,
}

/// Whether a game's board turns to fill the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turning {
    Never,
    WithScreen,
}

pub enum KeyMeaning {
    Usual,
    Nothing,
    Sends(Command),
}

pub struct Panels {
    pub mode: Mode,
    /// The tab that is lit. A mode that names another has no tab of its own.
    pub tab: Mode,
    pub icon: &'static str,
    /// What takes the place of the board and all its cards.
    pub page: Option<ShowPage>,
    pub side: Option<SideCard>,
    pub lobby: Option<Lobby>,
    pub turning: Turning,
    /// A game's help opens on these.
    pub lessons: &'static [Lesson],
    /// What the link to a run offers a friend, if that is more than a look at it.
    pub invitation: fn(&Summary) -> Option<String>,
    /// What takes the timeline's place now, if anything does.
    pub foot: fn(&Overlay) -> Option<Show>,
    /// In a window that has room, this stands on the board's left in the foot's place, so that the board can be taller.
    pub left: fn(&Overlay) -> Option<Show>,
    /// The timeline spans at least so many generations.
    pub least_span: fn(&Overlay) -> u64,
    pub prompt: fn(&Overlay) -> Option<Prompt>,
    /// The card that says how a game ended, or that it waits, if one is due.
    pub card: fn(&Overlay) -> Option<GameCard>,
    /// A card that covers the window until its choice is made, so that the board keeps its place.
    pub interlude: fn(&Overlay) -> Option<GameCard>,
    pub on_board: fn(&Painter, &Overlay),
    /// Is called in each frame in which the keys are the board's.
    pub read_held_keys: fn(&Context, &Overlay),
    pub key_meaning: fn(&Overlay, Keys) -> KeyMeaning,
}

/// They are in the order of their tabs.
#[derive(Resource, Default)]
struct AllPanels(Vec<Panels>);

impl Panels {
    /// A tab, a board and a timeline.
    pub fn plain(mode: Mode, icon: &'static str) -> Self {
        Self {
            mode,
            tab: mode,
            icon,
            page: None,
            side: None,
            lobby: None,
            turning: Turning::Never,
            lessons: &[],
            invitation: |_| None,
            foot: |_| None,
            left: |_| None,
            least_span: |_| USUAL_SPAN,
            prompt: |_| None,
            card: |_| None,
            interlude: |_| None,
            on_board: |_, _| {},
            read_held_keys: |_, _| {},
            key_meaning: |_, _| KeyMeaning::Usual,
        }
    }

    pub fn add_to(self, app: &mut App) {
        app.world_mut()
            .get_resource_or_init::<AllPanels>()
            .0
            .push(self);
    }

    pub fn all<'w>(overlay: &Overlay<'w>) -> &'w [Self] {
        &overlay.get::<AllPanels>().0
    }

    /// Those of the mode that is on.
    pub fn of<'w>(overlay: &Overlay<'w>) -> &'w Self {
        let panels = Self::all(overlay)
            .iter()
            .find(|panels| panels.mode == overlay.mode());
        panels.expect("every mode adds its panels")
    }
}
