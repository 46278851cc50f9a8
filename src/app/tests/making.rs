//! Making things with the palette, the drawing tools, words and pictures.

use bevy_egui::egui::{Key, Modifiers, vec2};

use super::{driver::Driver, overlay_driver::OverlayDriver};
use crate::{
    app::{
        command::*,
        modes::editor::Workbench,
        toasts::Toasts,
        tools::{Clipboard, Stamps, Tools},
    },
    paint::Spot,
    platform::dialog::Purpose,
    sim::*,
};

const BLANK: &str = "preset = 'immigration'\nsize = '41x41'\ndensity = 0";

fn ink(name: &'static str) -> Ink {
    Ink::Ground(GroundName::known(name))
}

fn take(driver: &mut Driver, tool: Tool, change: impl FnOnce(&mut ToolOptions)) {
    let mut options = driver.get::<Tools>().options;
    change(&mut options);
    driver.send(ToolCommand::Choose(tool));
    driver.send(ToolCommand::SetToolOptions(options));
}

fn drag(driver: &mut Driver, cells: &[[i64; 2]]) {
    let cells: Vec<Point> = cells.iter().map(|&[x, y]| Point::new(x, y)).collect();
    let press = PointerCommand::Press(Spot::middle_of(cells[0]), Pressing::Plain);
    let moves = cells.iter().map(|&cell| PointerCommand::MoveTo(cell));
    driver.gesture(
        [press]
            .into_iter()
            .chain(moves)
            .chain([PointerCommand::Release])
            .map(Command::from),
    );
}

/// Each cell's ground by its first letter, or a stream by its heading.
fn map(world: &World, area: Rect) -> String {
    let sign = |cell| match world.terrain().at(cell) {
        None => '.',
        Some(laid) if laid.name.as_str() == "stream" => ['>', 'v', '<', '^'][laid.towards as usize],
        Some(laid) => laid.name.as_str().chars().next().unwrap(),
    };
    let row = |y| {
        (area.x..area.right())
            .map(|x| sign(Point::new(x, y)))
            .collect::<String>()
    };
    (area.y..area.bottom())
        .map(row)
        .collect::<Vec<_>>()
        .join("/")
}

#[track_caller]
fn assert_same(driver: &Driver, expected: &Snapshot) {
    let world = driver.world();
    let told: Vec<_> = driver
        .get::<Toasts>()
        .all()
        .iter()
        .map(|toast| &toast.text)
        .collect();
    assert_eq!(
        (world.generation(), world.hash()),
        (expected.generation, expected.cells.hash()),
        "{told:?}"
    );
    assert_eq!(world.revolutions(), expected.revolutions);
    assert!(world.terrain() == &expected.terrain);
}

fn count(world: &World, name: &str) -> usize {
    let area = world.settings().size.rect();
    area.points()
        .filter(|&cell| {
            world
                .terrain()
                .at(cell)
                .is_some_and(|laid| laid.name.as_str() == name)
        })
        .count()
}

#[test]
fn new_is_one_click_and_gives_a_blank_world_that_fills_the_screen_with_a_brush_in_hand() {
    let desktop = OverlayDriver::sized(vec2(1240.0, 760.0), "", None);
    let phones = [vec2(390.0, 844.0), vec2(844.0, 390.0)]
        .map(|size| OverlayDriver::by_finger(size, "", None));
    for mut overlay in phones.into_iter().chain([desktop]) {
        overlay.click("New");
        overlay.send(PlaybackCommand::Pause);
        let stage = overlay
            .driver()
            .get::<crate::app::board::View>()
            .place
            .stage
            .size;
        let board = overlay.board();
        assert!(
            board.area() > 0.7 * (stage.width * stage.height) as f32,
            "{board} in {stage}"
        );
        assert!(overlay.world().census().population() == 0 && overlay.world().terrain().is_bare());
        overlay.drag(&[(10, 10), (30, 10)]);
        assert_eq!(count(overlay.world(), "city"), 113);
    }
}

#[test]
fn every_drawing_tool_takes_every_ink_and_one_undo_takes_it_back() {
    for tool in [
        Tool::Brush,
        Tool::Line,
        Tool::Rectangle,
        Tool::Ellipse,
        Tool::Fill,
        Tool::Stencil,
    ] {
        let mut driver = Driver::with(BLANK, None);
        driver.send(StencilCommand::Write("O".to_owned()));
        let mut covered = Vec::new();
        for ink in [Ink::Blue, Ink::Red, ink("red-spring")] {
            take(&mut driver, tool, |options| options.ink = ink);
            drag(&mut driver, &[[5, 8], [20, 20]]);
            let census = driver.world().census();
            assert_eq!(census.blue > 0, ink == Ink::Blue, "{tool:?}");
            covered.push(driver.world().to_pattern().on_side(Cell::Blue));
            take(&mut driver, tool, |options| options.ink = Ink::Eraser);
            drag(&mut driver, &[[5, 8], [20, 20]]);
            assert!(
                driver.world().terrain().is_bare() && driver.world().census().population() == 0,
                "{tool:?}"
            );
            driver.send(HistoryCommand::Undo);
            assert_eq!(driver.world().census(), census, "{tool:?}");
            driver.send(HistoryCommand::Undo);
            assert!(
                driver.world().terrain().is_bare() && !driver.grid().can_undo(),
                "{tool:?}"
            );
        }
        assert!(
            covered
                .iter()
                .all(|cells| !cells.is_empty() && *cells == covered[0]),
            "{tool:?}"
        );
    }
}

#[test]
fn the_thinnest_ellipse_of_wall_holds_a_fill_and_a_fire() {
    for corner in [[38, 30], [39, 6], [6, 37]] {
        let mut driver = Driver::with(&format!("{BLANK}\nrule = 'B12345678/S012345678'"), None);
        take(&mut driver, Tool::Ellipse, |options| {
            options.ink = ink("wall")
        });
        drag(&mut driver, &[[2, 2], corner]);
        let middle = [(2 + corner[0]) / 2, (2 + corner[1]) / 2];
        take(&mut driver, Tool::Fill, |options| options.ink = ink("reef"));
        drag(&mut driver, &[middle]);
        take(&mut driver, Tool::Fill, |options| options.ink = Ink::Red);
        drag(&mut driver, &[middle]);
        driver.run(3);
        let inside = count(driver.world(), "reef");
        assert!((40..1000).contains(&inside), "{inside}");
        assert_eq!(driver.world().census().red, inside as u64);
    }
}

#[test]
fn a_stream_flows_the_way_that_it_is_drawn_and_turns_with_a_selection() {
    let mut driver = Driver::with(BLANK, None);
    take(&mut driver, Tool::Rectangle, |options| {
        options.ink = ink("stream")
    });
    drag(&mut driver, &[[1, 1], [4, 3]]);
    assert_eq!(map(driver.world(), Rect::new(1, 1, 4, 3)), "^>>v/^..v/^<<<");
    take(&mut driver, Tool::Brush, |_| {});
    drag(
        &mut driver,
        &[[15, 10], [14, 10], [13, 10], [12, 10], [11, 10]],
    );
    assert_eq!(map(driver.world(), Rect::new(11, 10, 5, 1)), "<<<<<");
    take(&mut driver, Tool::Select, |_| {});
    drag(&mut driver, &[[11, 8], [15, 12]]);
    driver.send(SelectionCommand::Turn(Turn::Clockwise));
    assert_eq!(
        map(driver.world(), Rect::new(12, 8, 3, 5)),
        ".^./.^./.^./.^./.^."
    );
    drag(&mut driver, &[[13, 10], [40, 40]]);
    assert!(driver.was_told("does not fit") && count(driver.world(), "stream") == 15);
}

#[test]
fn the_kaleidoscope_is_exact_for_every_tool() {
    for tool in [Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Ellipse] {
        let mut driver = Driver::with(BLANK, None);
        take(&mut driver, tool, |options| {
            options.symmetry = Symmetry::Kaleidoscope
        });
        drag(&mut driver, &[[3, 9], [9, 12]]);
        let cells = driver.world().to_pattern();
        assert!(cells.census().population() >= 7 * 8, "{tool:?}");
        for turn in [Turn::Clockwise, Turn::LeftRight] {
            assert!(
                cells.turned(turn, Rect::new(0, 0, 41, 41)).unwrap() == cells,
                "{tool:?}"
            );
        }
    }
}

#[test]
fn a_gallery_worlds_rules_become_a_ground_that_is_edited_where_it_lies_and_goes_along_to_the_next_world()
 {
    let mut overlay = OverlayDriver::with(BLANK, None);
    overlay.key(Modifiers::NONE, Key::P);
    overlay.click("Make your own");
    overlay.click("Territories");
    overlay.drag(&[(10, 10)]);
    let name = GroundName::known("my-territories");
    let ground = |overlay: &OverlayDriver| overlay.world().terrain().find(name).unwrap();
    assert_eq!(ground(&overlay).rule, "B357/S345678".parse().ok());
    overlay.click("Flows");
    assert!(ground(&overlay).flows && count(overlay.world(), name.as_str()) == 13);
    overlay.click("Wall");
    overlay.key(Modifiers::NONE, Key::Num9);
    overlay.drag(&[(10, 10)]);
    assert_eq!(
        overlay.driver().get::<Tools>().options.ink,
        Ink::Ground(name)
    );
    overlay.click("New");
    overlay.click("My territories");
    overlay.drag(&[(10, 10)]);
    assert!(ground(&overlay).flows && count(overlay.world(), name.as_str()) == 13);
}

#[test]
fn ground_and_a_route_survive_a_restart_a_reload_a_link_and_the_making_of_a_level() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::at(crate::platform::Venue::Page, BLANK, Some(home.path()));
    drag(&mut driver, &[[3, 3]]);
    for is_built_first in [false, true] {
        if is_built_first {
            take(&mut driver, Tool::Brush, |options| options.ink = Ink::Blue);
            drag(&mut driver, &[[1, 1]]);
        }
        driver.run(3);
        take(&mut driver, Tool::Line, |options| {
            options.ink = ink("powder")
        });
        drag(
            &mut driver,
            &[[0, 20 + i64::from(is_built_first)], [40, 25]],
        );
        take(&mut driver, Tool::Route, |_| {});
        drag(
            &mut driver,
            &[[5, 5], [30, 5], [30, 30 + i64::from(is_built_first)]],
        );
        driver.run(30);
        let before = driver.world().clone();
        driver.send(RunCommand::Restart);
        assert_eq!(driver.world().generation(), 0);
        assert!(driver.world().terrain() == before.terrain() && !before.terrain().is_bare());
        assert!(driver.world().patrols() == before.patrols() && before.patrols().len() == 1);
    }
    driver.run(33);
    let before = driver.world().snapshot();
    let mut driver = driver.reloaded(home.path());
    assert_same(&driver, &before);
    driver.send(LinkCommand::Share);
    let link = driver.get::<Clipboard>().0.clone().unwrap();
    let mut friend = Driver::with("", None);
    friend.send(SelectionCommand::Paste(link));
    assert_same(&friend, &before);
    friend.send(DraftCommand::MakeLevel);
    assert!(friend.get::<Workbench>().draft.first_board().terrain() == &before.terrain);
    assert!(friend.world().terrain() == &before.terrain && friend.world().patrols().len() == 1);
}

#[test]
fn a_stamp_of_ones_own_is_kept_for_other_windows_and_its_removal_can_be_undone() {
    let home = tempfile::tempdir().unwrap();
    let mut second = Driver::with(BLANK, Some(home.path()));
    let mut first = Driver::with(
        &format!("{BLANK}\nlay = [{{ ground = 'fuse', area = [5, 5, 3, 1] }}]"),
        Some(home.path()),
    );
    first.send(SelectionCommand::SelectAll);
    first.send(StampCommand::KeepSelection);
    first.send(StampCommand::KeepSelection);
    second.send(PaneCommand::Toggle(Pane::Library));
    let [piece] = second.get::<Stamps>().all().to_vec().try_into().unwrap();
    second.send(SelectionCommand::HoldPiece(piece.clone()));
    second.send(SelectionCommand::Turn(Turn::Clockwise));
    second.click(20, 20);
    assert_eq!(map(second.world(), Rect::new(19, 19, 3, 3)), ".f./.f./.f.");
    second.send(StampCommand::Remove(piece));
    assert_eq!(second.get::<Stamps>().all(), []);
    second.accept_offer();
    assert_eq!(second.get::<Stamps>().all().len(), 1);
}

#[test]
fn ground_on_the_plane_is_offered_edges() {
    let mut driver = Driver::with("pattern = 'glider'", None);
    driver.send(ToolCommand::Pick(ink("wall")));
    drag(&mut driver, &[[9, 9], [12, 9]]);
    assert!(driver.was_told("needs a world with edges"));
    driver.accept_offer();
    drag(&mut driver, &[[9, 9]]);
    assert_eq!(
        (
            count(driver.world(), "wall"),
            driver.world().census().population()
        ),
        (13, 5)
    );
}

#[test]
fn a_word_is_typed_and_laid_by_a_finger_and_the_board_then_stays_upright() {
    let mut overlay = OverlayDriver::by_finger(vec2(390.0, 844.0), "size = '160x90'", None);
    overlay.send(PreferenceCommand::SkipLessons);
    assert!(overlay.board().aspect_ratio() < 1.0);
    overlay.tap("Words and pictures");
    overlay.send(StencilCommand::Write("Hi".to_owned()));
    overlay.tap("City");
    overlay.tap("Lay it");
    overlay.tap("Keep them in");
    overlay.send(PaneCommand::Escape);
    assert!(count(overlay.world(), "city") > 2000 && overlay.board().aspect_ratio() > 1.0);
    assert_eq!(overlay.world().settings().rule, Rule::BARREN);
    overlay.send(GroundCommand::ToggleConfinement);
    assert_eq!(overlay.world().settings().rule, Rule::ARTICLE);
}

#[test]
fn the_offer_to_keep_cells_in_does_not_follow_to_another_world() {
    let mut overlay = OverlayDriver::with("revolutions = []", None);
    overlay.send(PaneCommand::Toggle(Pane::Stencil));
    overlay.send(StencilCommand::Write("Hi".to_owned()));
    overlay.click("City");
    overlay.click("Lay it");
    assert!(overlay.says("Keep them in"));
    let bugs = crate::scenario::worlds::find("bugs").unwrap();
    overlay.send(SandboxCommand::OpenWorld(bugs));
    overlay.settle();
    assert!(!overlay.says("Keep them in"));
}

#[test]
fn a_picture_that_is_opened_in_a_game_comes_to_the_sandbox_with_its_options() {
    let mut overlay = OverlayDriver::with("size = '50x40'\nrevolutions = []", None);
    overlay.send(RunCommand::SwitchTo(crate::app::mode::Mode::DUEL));
    let photo =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/upright-phone.jpg");
    overlay.driver().choose_file(Purpose::Open, &photo);
    overlay.settle();
    overlay.send(PlaybackCommand::Pause);
    overlay.send(StencilCommand::SetCutting(Cutting {
        percent: 100,
        ..Cutting::default()
    }));
    overlay.click("Invert");
    overlay.click("Lay it");
    let world = overlay.world();
    assert_eq!(
        [[5, 5], [15, 15], [15, 25], [35, 25]].map(|[x, y]| world.cell(Point::new(x, y))),
        [Cell::Blue, Cell::Dead, Cell::Dead, Cell::Blue]
    );
}
