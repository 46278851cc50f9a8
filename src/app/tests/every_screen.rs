//! Walks every screen and sheet at every size, with and without a notice, and holds each to the rules of the layout.
//!
//! The modes, panes, tools, levels, worlds, pages and sections come from their own lists, so a new one joins by itself.

use std::{collections::BTreeMap, path::Path};

use bevy_egui::egui::{Vec2, vec2};
use egui_kittest::kittest::Queryable;

use super::{
    driver::{Driver, copy_folder},
    inspection,
    overlay_driver::OverlayDriver,
};
use crate::{
    app::{
        command::{
            ClipCommand, Command, DraftCommand, DuelCommand, EditCommand, GroundCommand, Ink,
            LabCommand, LabPage, Lane, LevelCommand, LinkCommand, MapDuelCommand, Opponent, Pane,
            PaneCommand, PlaybackCommand, PreferenceCommand, RunCommand, SandboxCommand,
            SelectionCommand, StampCommand, StoryCommand, StudioCommand, StudioPage, StudyPlan,
            TidesCommand, Tool, ToolCommand,
        },
        first_run::{FirstRun, Welcome},
        mode::Mode,
        modes::{game, lab::Lab},
        panes::Panes,
        pointing::Pointing,
        preferences::Preferences,
        recording::Recorder,
        sharing::Sharing,
        toasts::Toasts,
        ui::{
            form::Form,
            menu::{self, Page},
            overlay::Overlay,
            panels::Panels,
        },
    },
    game::{
        Playthrough, Side, Skill, campaign,
        duel::{self, Duel},
        map_duel::{self, Map},
        tides::{Options, Pace, Rules, Setup, Shape, Status, Tides},
    },
    lab::Varied,
    library,
    platform::Venue,
    scenario::worlds,
    sim::{Ground, GroundName, Point, Rule, Seed},
    story::Story,
    video::Template,
};

/// A fitted board leaves a thin margin around itself.
const INSIDE_MARGIN: f32 = 0.98;
const LONG_NOTICE: &str = "A shared run, at generation 1,234. Play on, or rewind it.";

struct Walk {
    overlay: OverlayDriver,
    /// Each with the first screen that had it.
    faults: BTreeMap<String, String>,
    screens: usize,
}

impl Walk {
    fn send(&mut self, command: impl Into<Command>) {
        self.overlay.send(command);
    }

    fn modes(&mut self) -> Vec<Mode> {
        let overlay = Overlay::new(self.overlay.driver().app.world());
        Panels::all(&overlay)
            .iter()
            .map(|panels| panels.mode)
            .collect()
    }

    /// On a phone, the height that the board must have now.
    fn owed_height(&mut self) -> Option<f32> {
        let size = self.overlay.harness.ctx.content_rect().size();
        let form = Form::of(&self.overlay.harness.ctx);
        let board = inspection::subject(&self.overlay)?;
        let overlay = Overlay::new(self.overlay.driver().app.world());
        let is_plain = overlay.get::<Panes>().shows_only_overlay()
            && (Panels::of(&overlay).card)(&overlay).is_none();
        match form {
            _ if size.min_elem() > 500.0 => None,
            // Beside a sheet or a result, the board only has to stay in view.
            _ if !is_plain => Some(90.0_f32.min(board.height() * 160.0 / board.width())),
            Form::Upright => {
                Some((0.55 * size.y).min(INSIDE_MARGIN * size.x / board.aspect_ratio()))
            }
            // Two rails of icons stand beside it, or one slim column.
            _ => Some((0.75 * size.y).min(INSIDE_MARGIN * (size.x - 150.0) / board.aspect_ratio())),
        }
    }

    fn inspect(&mut self, name: &str) {
        self.overlay.harness.run_steps(4);
        self.screens += 1;
        let mut faults = inspection::faults(&self.overlay);
        let height = inspection::subject(&self.overlay).map_or(0.0, |board| board.height());
        if let Some(owed) = self.owed_height().filter(|owed| height < owed - 1.0) {
            faults.insert(format!(
                "the board is {height:.0} high, and is owed {owed:.0}"
            ));
        }
        assert!(
            !inspection::controls(&self.overlay).is_empty(),
            "{name} has no controls"
        );
        for fault in faults {
            self.faults.entry(fault).or_insert_with(|| name.to_owned());
        }
    }

    fn toasts(&mut self) -> &mut Toasts {
        self.overlay
            .driver()
            .app
            .world_mut()
            .resource_mut::<Toasts>()
            .into_inner()
    }

    fn check(&mut self, name: &str) {
        *self.toasts() = Toasts::default();
        self.inspect(name);
        self.toasts().offer(LONG_NOTICE, PlaybackCommand::Play);
        self.inspect(&format!("{name}, with a notice"));
        *self.toasts() = Toasts::default();
    }

    fn unfold_and_check(&mut self, name: &str) {
        self.check(name);
        while let Some(section) = inspection::folded_sections(&self.overlay).first() {
            self.overlay.harness.get_by_label(section).click_accesskit();
            self.overlay.settle();
            self.overlay.harness.get_by_label(section).scroll_to_me();
            self.overlay.harness.run_steps(20);
            self.inspect(&format!("{name}, {section}"));
        }
    }

    fn panes(&mut self, mode: Mode, panes: impl IntoIterator<Item = Pane>) {
        for pane in panes {
            self.send(PaneCommand::Toggle(pane));
            self.unfold_and_check(&format!("{}, {pane:?}", mode.label));
            self.send(PaneCommand::Close(pane));
            self.send(PaneCommand::Close(Pane::Details));
        }
    }

    fn welcome(&mut self) {
        self.check("the first welcome");
        self.overlay.drag(&[(20, 20)]);
        assert_eq!(
            self.overlay.driver().get::<FirstRun>().welcome,
            Some(Welcome::ReadStory)
        );
        self.check("the offer of the story");
        self.send(PreferenceCommand::SkipLessons);
    }

    fn story(&mut self) {
        self.send(PaneCommand::Toggle(Pane::Story));
        for page in &Story::built_in().pages {
            self.check(&page.title);
            self.send(StoryCommand::NextPage);
        }
        self.send(PaneCommand::Close(Pane::Story));
    }

    fn lab(&mut self) {
        self.send(RunCommand::SwitchTo(Mode::LAB));
        self.send(LabCommand::Show(LabPage::Questions));
        self.check("the questions");
        let map = StudyPlan {
            axes: [(Varied::Size, "20,30"), (Varied::Rule, "B3/S23,B3/S234")]
                .map(|(varied, values)| Some((varied, values.to_owned()))),
            ..self.overlay.driver().get::<Lab>().plan.clone()
        };
        self.send(LabCommand::PlanStudy(map));
        self.send(LabCommand::StartStudy);
        self.check("a map");
        self.send(RunCommand::SwitchTo(Mode::SANDBOX));
    }

    fn sandbox(&mut self) {
        for tool in Tool::WITH_KEYS {
            self.send(ToolCommand::Choose(tool));
            self.check(&format!("{tool:?}"));
        }
        self.send(ToolCommand::Pick(Ink::Ground(GroundName::known("wall"))));
        self.overlay.drag(&[(10, 10)]);
        self.send(SelectionCommand::SelectAll);
        self.check("a selection");
        self.send(StampCommand::KeepSelection);
        let after = GroundName::known("kaleidoscope");
        self.send(GroundCommand::Adopt {
            after,
            ground: Ground::default(),
        });
        let photo = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/upright-phone.jpg");
        self.overlay
            .driver()
            .choose_file(crate::platform::dialog::Purpose::Open, &photo);
        self.overlay.settle();
        self.send(PaneCommand::Close(Pane::Stencil));
        self.check("a picture in hand");
        self.send(SelectionCommand::Hold(
            library::find("glider").unwrap().into(),
        ));
        self.inspect("a stamp, with its offer");
        self.send(PaneCommand::Escape);
        self.send(EditCommand::PickRule(Rule::LIFE));
        self.inspect("a rule, with its advice");
        self.send(LinkCommand::OfferWays);
        self.send(PaneCommand::Close(Pane::Share));
        self.panes(Mode::SANDBOX, Pane::SHEETS.into_iter().chain(Pane::SCREENS));
        self.send(PaneCommand::Toggle(Pane::Menu));
        for page in Page::ALL {
            menu::turn_to(&self.overlay.harness.ctx, page);
            self.check(page.label());
        }
        self.send(PaneCommand::Escape);
        self.send(PaneCommand::Toggle(Pane::Overlay));
        self.check("no overlay");
        self.send(PaneCommand::Toggle(Pane::Overlay));
    }

    fn reach(&mut self) {
        self.send(SandboxCommand::OpenWorld(worlds::find("bugs").unwrap()));
        self.panes(Mode::SANDBOX, [Pane::Details]);
    }

    fn studio(&mut self) {
        self.overlay.run(30);
        self.send(PaneCommand::Toggle(Pane::Studio));
        self.check("the templates");
        for &template in Template::ALL {
            self.send(StudioCommand::Show(StudioPage::Brief(template)));
            self.check(template.title());
        }
        self.send(StudioCommand::Show(StudioPage::Timeline));
        self.unfold_and_check("the studio");
        for lane in Lane::ALL {
            self.send(StudioCommand::Add(lane));
            self.check(lane.name());
            self.send(StudioCommand::RemovePicked);
        }
        if self.overlay.says("Clip settings") {
            self.overlay.click("Clip settings");
            self.unfold_and_check("the clip's settings");
        }
        self.send(PaneCommand::Close(Pane::Studio));
    }

    fn every_mode(&mut self) {
        let plan = StudyPlan {
            repeats: 1,
            generations: 3,
            ..self.overlay.driver().get::<Lab>().plan.clone()
        };
        self.send(DraftCommand::MakeLevel);
        self.overlay.drag(&[(10, 10), (30, 30)]);
        // The attempt on the shelf is at a level from a file, whose words are its author's.
        self.send(LevelCommand::StartLevel(0));
        for mode in self.modes() {
            self.send(RunCommand::SwitchTo(mode));
            self.send(LabCommand::PlanStudy(plan.clone()));
            self.send(LabCommand::StartStudy);
            self.unfold_and_check(mode.label);
            self.send(PaneCommand::Close(Pane::Details));
            self.panes(mode, [Pane::Details, Pane::Lobby, Pane::Menu]);
        }
    }

    fn levels(&mut self) {
        for (place, level) in campaign::levels().iter().enumerate().rev() {
            self.send(LevelCommand::StartLevel(place));
            self.send(LevelCommand::ToggleHint);
            self.check(level.name);
        }
        self.overlay.driver().play_out();
        self.check("a lost level");
        self.send(RunCommand::Restart);
        self.play_at(Point::new(19, 38));
        self.overlay.driver().play_out();
        self.check("a won level");
        assert!(self.overlay.says("You won"));
    }

    /// A finger aims first, and then taps again.
    fn play_at(&mut self, cell: Point) {
        if *self.overlay.driver().get::<Pointing>() == Pointing::Finger {
            self.overlay.driver().click(cell.x, cell.y);
            self.check("a move that is held");
        }
        self.overlay.driver().click(cell.x, cell.y);
    }

    fn duel_on_a_map(&mut self) {
        let map = &Map::all()[0];
        self.send(MapDuelCommand::NewMatch(map, Opponent::ByLink));
        self.play_at(map.home_of(Side::Blue));
        self.overlay.driver().pass(3.0);
        self.check("a move to send");
        assert!(self.overlay.says("Paste their reply"));

        let setup = map_duel::Setup {
            map,
            seed: Seed::new(1),
            seat: None,
        };
        let whole = Playthrough::of_skills(setup, Skill::Random, Skill::Random).unwrap();
        let moves = &whole.referee().moves()[..map_duel::TURNS];
        let first_game: Vec<_> = moves.iter().map(|played| played.made).collect();
        self.send(DuelCommand::SetPlayer(Side::Red, None));
        game::begin::<map_duel::MapDuel>(self.overlay.driver().app.world_mut(), setup);
        self.overlay.settle();
        for (turn, play) in first_game.into_iter().enumerate() {
            let bout = &self.overlay.driver().table::<map_duel::MapDuel>().bout;
            let hand = bout.hand_of(bout.mover_in(turn));
            let place = hand.iter().position(|&card| card == play.card);
            self.send(MapDuelCommand::Pick(place.unwrap()));
            self.play_at(play.at);
            self.overlay.driver().pass(2.4);
            let bout = &self.overlay.driver().table::<map_duel::MapDuel>().bout;
            assert_eq!(bout.plays().get(turn), Some(&play));
            self.check("a duel on a map, under way");
        }
        self.overlay.driver().pass(2.0);
        self.check("the result of one game");
        assert!(self.overlay.says("Next game"));

        self.send(MapDuelCommand::Receive(
            map_duel::Record::of(whole.referee()).into(),
        ));
        self.overlay.driver().pass(8.0);
        self.check("the result of a duel on a map");
        assert!(self.overlay.says("Send the result"));
    }

    fn duel(&mut self) {
        self.send(RunCommand::SwitchTo(Mode::DUEL));
        self.send(DuelCommand::SetPlayer(Side::Red, None));
        let driver = self.overlay.driver();
        for _ in 0..duel::ROUNDS {
            for cell in [Point::new(10, 10), Point::new(54, 54)] {
                driver.click(cell.x, cell.y);
            }
            driver.play_out();
        }
        assert!(driver.table::<Duel>().is_over());
        self.check("a duel's result");
    }

    fn tides(&mut self) {
        let options = Options::free(Seed::new(1), self.tides_shape(), Pace::Normal);
        game::begin::<Tides>(
            self.overlay.driver().app.world_mut(),
            Setup::new(Rules::newest(), options),
        );
        self.check("Tides before it begins");
        self.send(PlaybackCommand::Play);
        self.overlay.driver().pass(0.5);
        self.check("Tides under way");
        self.send(PlaybackCommand::Pause);
        self.check("Tides paused");
        self.send(PlaybackCommand::Play);
        let mut dawns = 0;
        for _ in 0..120 {
            self.overlay.driver().pass(1.0);
            match self.overlay.driver().table::<Tides>().status() {
                Status::Running => {}
                Status::Choosing(_) => {
                    dawns += 1;
                    self.check("a dawn");
                    self.send(TidesCommand::TakeOffer(0));
                    self.overlay.driver().pass(0.5);
                    self.check("the works of a day");
                    self.send(TidesCommand::TakeOffer(0));
                }
                Status::Over => break,
            }
        }
        self.check("the result of Tides");
        assert!(dawns > 0 && self.overlay.says("Highlight clip"));
        self.panes(Mode::TIDES, [Pane::Lobby]);
        self.send(TidesCommand::Race);
        self.check("a race before it begins");
        self.send(PlaybackCommand::Play);
        self.overlay.driver().pass(2.0);
        self.check("a race");
    }

    fn tides_shape(&self) -> Shape {
        match Form::of(&self.overlay.harness.ctx) {
            Form::Upright => Shape::Tall,
            Form::Wide | Form::Sideways => Shape::Wide,
        }
    }

    fn worlds(&mut self) {
        for entry in worlds::all() {
            self.send(SandboxCommand::OpenWorld(entry));
            self.check(entry.title());
        }
        self.send(ClipCommand::ToggleRecording);
        self.check("a recording");
        // Its clip would be finished when the window is dropped.
        std::mem::forget(
            self.overlay
                .driver()
                .app
                .world_mut()
                .remove_resource::<Recorder>(),
        );
    }

    fn embed(&mut self) {
        let pointing = *self.overlay.driver().get::<Pointing>();
        *self.overlay.driver() = Driver::at(Venue::Embed, "", None);
        self.overlay.driver().app.insert_resource(pointing);
        self.overlay.hold_still();
        self.send(PreferenceCommand::SkipLessons);
        self.check("an embed");
        self.send(PaneCommand::Toggle(Pane::Story));
        self.check("a story in an embed");
    }
}

fn walk(size: Vec2, pointing: Pointing) {
    let home = tempfile::tempdir().unwrap();
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/home-2"),
        home.path(),
    );
    let mut overlay = OverlayDriver::sized(size, "", Some(home.path()));
    overlay.driver().shelf();
    let world = overlay.driver().app.world_mut();
    world.insert_resource(pointing);
    world.insert_resource(Preferences::default());
    world.resource_mut::<Sharing>().site = "https://example.org/".parse().ok();
    world.resource_mut::<Sharing>().can_send = pointing == Pointing::Finger;
    overlay.hold_still();
    assert!(overlay.harness.ctx.zoom_factor() >= 1.0);
    let mut walk = Walk {
        overlay,
        faults: BTreeMap::new(),
        screens: 0,
    };
    for part in [
        Walk::welcome,
        Walk::story,
        Walk::sandbox,
        Walk::studio,
        Walk::every_mode,
        Walk::lab,
        Walk::levels,
        Walk::duel_on_a_map,
        Walk::duel,
        Walk::tides,
        Walk::reach,
        Walk::worlds,
        Walk::embed,
    ] {
        part(&mut walk);
    }
    let report: Vec<_> = walk
        .faults
        .iter()
        .map(|(fault, screen)| format!("{screen}: {fault}"))
        .collect();
    assert!(
        report.is_empty(),
        "of {} screens at {size}:\n{}",
        walk.screens,
        report.join("\n")
    );
}

#[test]
fn on_a_small_phone() {
    walk(vec2(360.0, 640.0), Pointing::Finger);
}

#[test]
fn on_a_small_phone_held_sideways() {
    walk(vec2(640.0, 360.0), Pointing::Finger);
}

#[test]
fn on_a_phone() {
    walk(vec2(390.0, 844.0), Pointing::Finger);
}

#[test]
fn on_a_phone_held_sideways() {
    walk(vec2(844.0, 390.0), Pointing::Finger);
}

#[test]
fn on_a_tablet() {
    walk(vec2(768.0, 1024.0), Pointing::Finger);
}

#[test]
fn on_a_small_tablet_held_sideways() {
    walk(vec2(1000.0, 600.0), Pointing::Finger);
}

#[test]
fn in_a_small_window() {
    walk(vec2(1000.0, 600.0), Pointing::Mouse);
}

#[test]
fn in_a_large_window() {
    walk(vec2(1920.0, 1080.0), Pointing::Mouse);
}
