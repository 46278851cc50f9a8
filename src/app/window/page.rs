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
        board::View,
        command::{FileCommand, LinkCommand, Pane, PaneCommand, SelectionCommand},
        dispatch::{self, Requests},
        files::Files,
        frame::{Frame, Stage},
        mode::Mode,
        panes::FullScreenToggled,
        persistence::Host,
        pointing::Pointing,
        preferences::{Lesson, Preferences},
        recording::Recorder,
        runs::Keeper,
        sharing::{FullGameWanted, SendingWanted, Sharing},
        shelf::Bookmark,
        story::Reader,
        toasts::Toasts,
        tools::PasteWanted,
    },
    link::Code,
    platform::{Venue, dialog::Purpose, page},
    shelf::Origin,
};

/// By then the shaders are ready, and the board is on the canvas.
const FRAMES_TO_WARM_UP: u32 = 6;
/// The cover also waits for the runs of a reload, but for no more frames than this.
const MOST_FRAMES_COVERED: u32 = 120;

/// The engine multiplies it by the screen's density, and the graphics may not hold any more than the canvas.
pub fn resolution() -> WindowResolution {
    WindowResolution::new(page::canvas_width().max(1), page::canvas_height().max(1))
}

pub fn plugin(app: &mut App) {
    let mut sharing = app.world_mut().resource_mut::<Sharing>();
    sharing.site = page::site_address().parse().ok();
    sharing.can_send = page::has_share_sheet();
    if app.world().resource::<Host>().venue == Venue::Embed {
        let mut preferences = app.world_mut().resource_mut::<Preferences>();
        preferences.sound.muted = true;
        preferences.lessons_done = Lesson::ALL.to_vec();
    }
    if page::wants_story() && !page::has_fragment() {
        dispatch::send(app.world_mut(), PaneCommand::Toggle(Pane::Story));
    }
    app.add_systems(
        Frame,
        (
            (receive, notice_pointing).in_set(Stage::Collect),
            (follow_with_keyboard, follow_with_warning, follow_with_sound).in_set(Stage::Follow),
            (follow_with_address, keep_bookmark)
                .chain()
                .after(Stage::Keep),
        ),
    )
    .insert_resource(RenderErrorHandler(report_render_error))
    .add_observer(open_in_full)
    .add_observer(toggle_full_screen)
    .add_observer(|_: On<PasteWanted>| page::ask_for_paste())
    .add_observer(send);
}

/// A tablet can get a mouse at any time.
fn notice_pointing(mut pointing: ResMut<Pointing>) {
    pointing.set_if_neq(if page::is_touch_screen() {
        Pointing::Finger
    } else {
        Pointing::Mouse
    });
}

fn send(wanted: On<SendingWanted>, mut toasts: ResMut<Toasts>) {
    match &*wanted {
        SendingWanted::Link { title, address } => page::send_link(title, address),
        SendingWanted::File(path) => {
            toasts.report(page::send_file(&path.to_string_lossy()).map_err(page::failure));
        }
    }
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

fn toggle_full_screen(_: On<FullScreenToggled>, mut toasts: ResMut<Toasts>, host: Res<Host>) {
    if page::has_full_screen() {
        page::toggle_full_screen();
    } else if host.venue == Venue::Embed {
        toasts.tell("The page around the game does not allow full screen.");
    } else {
        toasts.tell("This browser has no full screen for a page. On an iPhone, choose Share and then Add to Home Screen.");
    }
}

/// A page that is leaving cannot finish a clip or hand it over, and takes with it whatever could not be stored.
fn follow_with_warning(
    recorder: Res<Recorder>,
    files: Res<Files>,
    keeper: Res<Keeper>,
    mut was_busy: Local<bool>,
) {
    let is_busy =
        recorder.recording_since().is_some() || !files.writing.is_empty() || keeper.has_failed();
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

fn receive(
    mut requests: ResMut<Requests>,
    mut toasts: ResMut<Toasts>,
    frames: Res<FrameCount>,
    bookmark: Res<Bookmark>,
    mut is_uncovered: Local<bool>,
) {
    let is_ready =
        frames.0 >= FRAMES_TO_WARM_UP && !bookmark.is_restoring || frames.0 >= MOST_FRAMES_COVERED;
    if is_ready && !std::mem::replace(&mut *is_uncovered, true) {
        page::report_first_frame();
    }
    if let Some(name) = page::take_file_name() {
        requests.send(FileCommand::FileChosen(Purpose::Open, Some(name.into())));
    }
    if let Some(text) = page::take_pasted_text() {
        requests.send(SelectionCommand::Paste(text));
    }
    match page::take_fragment().map(|fragment| Code::find(&fragment)) {
        Some(Some(code)) => requests.send(LinkCommand::OpenLink(code)),
        Some(None) => {
            toasts.complain("the link: what follows its # is no run of Uprising");
        }
        None => {}
    }
}

fn follow_with_keyboard(
    overlay: Single<&EguiOutput>,
    view: Res<View>,
    window: Single<&Window>,
    mut was_typing: Local<bool>,
) {
    let field = overlay.platform_output.ime.map(|ime| ime.rect);
    if let Some(field) = field {
        let foot = field.left_bottom() * view.place.pixels_per_point;
        page::place_typing(
            foot.x / window.physical_width() as f32,
            foot.y / window.physical_height() as f32,
        );
    }
    if std::mem::replace(&mut *was_typing, field.is_some()) != field.is_some() {
        page::show_keyboard(field.is_some());
    }
}

/// The address holds a link only while that is on the board, just as it came. It names the built-in story while that is open.
fn follow_with_address(
    keeper: Res<Keeper>,
    mode: Res<State<Mode>>,
    sharing: Res<Sharing>,
    bookmark: Res<Bookmark>,
    host: Res<Host>,
    reader: Option<Res<Reader>>,
) {
    let mode = mode.run_owner();
    let is_built_in_story = reader.map(|reader| reader.story.is_built_in());
    if host.venue != Venue::Embed {
        page::name_story(is_built_in_story == Some(true));
    }
    let shows_link = is_built_in_story == Some(false)
        || keeper.origin_of(mode) == Some(Origin::Link) && !keeper.is_kept(mode);
    let is_arriving = sharing.share_opened().is_some() || bookmark.is_restoring;
    if !shows_link && !is_arriving && host.venue != Venue::Embed {
        page::clear_fragment();
    }
}

/// The page files a bookmark under its address, so it is handed over again when that has changed.
fn keep_bookmark(
    bookmark: Res<Bookmark>,
    sharing: Res<Sharing>,
    keeper: Res<Keeper>,
    reader: Option<Res<Reader>>,
    mut had_fragment: Local<bool>,
) {
    let has_lost_fragment =
        std::mem::replace(&mut *had_fragment, page::has_fragment()) && !*had_fragment;
    // While a link is replayed or its story read, a reload should open it again.
    let is_settled = sharing.share_opened().is_none()
        && reader.is_none()
        && !bookmark.is_added()
        && !bookmark.is_restoring;
    if is_settled && keeper.shelf.is_some() && (bookmark.is_changed() || has_lost_fragment) {
        page::keep_bookmark(&bookmark.text);
    }
}

fn open_in_full(wanted: On<FullGameWanted>) {
    let fragment = wanted.0.as_ref().map(|code| format!("#{code}"));
    page::open_tab(&(page::site_address() + &fragment.unwrap_or_default()));
}
