//! The page around the canvas: its address, its keyboard, and the files that it is handed.

use bevy::{
    diagnostic::FrameCount,
    prelude::*,
    render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy},
    window::WindowResolution,
};
use bevy_egui::EguiOutput;

use crate::{
    app::{
        command::Command,
        dispatch::Requests,
        files::Files,
        frame::{Frame, Stage},
        mode::Mode,
        persistence::Host,
        preferences::{Lesson, Preferences},
        recording::Recorder,
        sharing::{self, Sharing},
        simulation::Grid,
        toasts::Toasts,
    },
    history::{Moment, Owner},
    link::Code,
    platform::{Venue, dialog::Purpose, page},
};

/// By then the shaders are ready, and the board is on the canvas.
const FRAMES_TO_WARM_UP: u32 = 6;
const SECONDS_BETWEEN_ADDRESSES: f64 = 1.0;

/// The engine multiplies it by the screen's density, and the graphics may not hold any more than the canvas.
pub fn resolution() -> WindowResolution {
    WindowResolution::new(page::canvas_width().max(1), page::canvas_height().max(1))
}

pub fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<Sharing>().site = page::site_address().parse().ok();
    if app.world().resource::<Host>().venue == Venue::Embed {
        let mut preferences = app.world_mut().resource_mut::<Preferences>();
        preferences.sound.muted = true;
        preferences.lessons_done = Lesson::ALL.to_vec();
    }
    app.add_systems(
        Frame,
        (
            receive.in_set(Stage::Collect),
            (
                follow_with_address,
                follow_with_keyboard,
                follow_with_warning,
                follow_with_sound,
            )
                .in_set(Stage::Follow),
        ),
    )
    .insert_resource(RenderErrorHandler(report_render_error))
    .add_observer(open_in_full)
    .add_observer(toggle_full_screen);
}

/// The engine would end the game, and leave its last picture standing with no word.
fn report_render_error(error: &RenderError, _: &mut World, _: &mut World) -> RenderErrorPolicy {
    let cause = match error.ty {
        ErrorType::OutOfMemory => "out of memory",
        _ => &error.description,
    };
    page::report_fault(&format!("graphics: {cause}"));
    RenderErrorPolicy::StopRendering
}

fn toggle_full_screen(command: On<Command>, mut toasts: ResMut<Toasts>, host: Res<Host>) {
    match *command {
        Command::ToggleFullScreen if page::has_full_screen() => page::toggle_full_screen(),
        Command::ToggleFullScreen if host.venue == Venue::Embed => {
            toasts.tell("The page around the game does not allow full screen.");
        }
        Command::ToggleFullScreen => {
            toasts.tell("This browser has no full screen for a page. On an iPhone, choose Share and then Add to Home Screen.");
        }
        _ => {}
    }
}

/// A page that is leaving cannot finish a clip or hand it over.
fn follow_with_warning(recorder: Res<Recorder>, files: Res<Files>, mut was_busy: Local<bool>) {
    let is_busy = recorder.recording_since().is_some() || !files.writing.is_empty();
    if std::mem::replace(&mut *was_busy, is_busy) != is_busy {
        page::warn_before_leaving(is_busy);
    }
}

fn follow_with_sound(preferences: Res<Preferences>, mut was_audible: Local<bool>) {
    let is_audible = !preferences.sound.muted;
    if std::mem::replace(&mut *was_audible, is_audible) != is_audible {
        page::set_audible(is_audible);
    }
}

fn receive(mut requests: ResMut<Requests>, mut toasts: ResMut<Toasts>, frames: Res<FrameCount>) {
    if frames.0 == FRAMES_TO_WARM_UP {
        page::report_first_frame();
    }
    if let Some(name) = page::take_file_name() {
        requests.send(Command::FileChosen(Purpose::Open, Some(name.into())));
    }
    match page::take_fragment().map(|fragment| Code::find(&fragment)) {
        Some(Some(code)) => requests.send(Command::OpenLink(code)),
        Some(None) => drop(toasts.complain("the link: what follows its # is no run of Uprising")),
        None => {}
    }
}

fn follow_with_keyboard(overlay: Single<&EguiOutput>, mut was_typing: Local<bool>) {
    let is_typing = overlay.platform_output.ime.is_some();
    if std::mem::replace(&mut *was_typing, is_typing) != is_typing {
        page::show_keyboard(is_typing);
    }
}

/// What the address last showed.
#[derive(Default)]
struct Shown {
    /// With all the actions of a shared run.
    end: Option<Moment>,
    due_at: f64,
}

/// A shared run is not stored, so the address keeps what the visitor makes of it, for a reload. With their own run on
/// the board, it holds nothing.
fn follow_with_address(world: &World, mut shown: Local<Shown>) {
    let grid = world.resource::<Grid>();
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    if world.resource::<Sharing>().share_opened().is_some()
        || world.resource::<Host>().venue == Venue::Embed
    {
        return;
    }
    if grid.about.owner == Owner::Player {
        shown.end = None;
        page::show_fragment("").ok();
        return;
    }
    let end = Some(grid.replay().script().moment(u64::MAX));
    if world.resource::<State<Mode>>().is_free_play() && shown.end != end && now >= shown.due_at {
        *shown = Shown {
            end,
            due_at: now + SECONDS_BETWEEN_ADDRESSES,
        };
        if let Ok(code) = sharing::code_on_board(world)
            && page::show_fragment(&code.to_string()).is_err()
        {
            // It is tried again when it is next due.
            shown.end = None;
        }
    }
}

fn open_in_full(command: On<Command>, mut commands: Commands) {
    if let Command::OpenInFull = *command {
        commands.queue(|world: &mut World| {
            let fragment = sharing::code_on_board(world).map(|code| format!("#{code}"));
            page::open_tab(&(page::site_address() + &fragment.unwrap_or_default()));
        });
    }
}
