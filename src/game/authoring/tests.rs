use super::*;
use crate::{
    game::Report,
    jobs::block_on,
    scenario::{self, demos, level::Count},
    sim::{Action, Rect},
    testing::world,
};

const VILLAGE: Rect = Rect::new(20, 20, 6, 6);

/// A glider that will wreck a block, from a sandbox that has already run.
fn siege() -> Draft {
    let mut sandbox = world(
        "preset = 'conway'\nsize = '30x30'\nposition = [2, 2]\ncells = 'bo$2bo$3o18$20b2o$20b2o!'",
    );
    (0..8).for_each(|_| sandbox.step().unwrap());
    let mut draft = Draft::of(&sandbox);
    draft.goals.push(Goal::protect(Some(VILLAGE), &sandbox));
    assert_eq!(
        draft.preview().replay(0).unwrap().world().hash(),
        sandbox.hash()
    );
    draft
}

fn examine(draft: &Draft) -> Option<Problem> {
    block_on(draft.examine(&Control::unstoppable())).unwrap()
}

fn finish(draft: &Draft, strikes: &[Point]) -> Result<Scenario, Problem> {
    let moves = strikes.iter().map(|&centre| Event {
        generation: 0,
        action: Action::Strike(draft.strikes.at(centre, 1)),
    });
    let won = Script::new(Opening::clone(&draft.opening), moves);
    block_on(draft.finish(&won, &Control::unstoppable())).unwrap()
}

fn winning_strike(draft: &Draft) -> Point {
    let mut places = Rect::new(3, 3, 6, 6).points();
    places
        .find(|&place| finish(draft, &[place]).is_ok())
        .unwrap()
}

#[test]
fn a_won_draft_becomes_a_file_that_passes_the_check_of_levels() {
    let mut draft = siege();
    draft.title = "\"Quoted\"\n[level]".to_owned();
    draft.goals[0].label = "Village".to_owned();
    assert_eq!(examine(&draft), None);
    let finished = finish(&draft, &[winning_strike(&draft)]).unwrap();
    let text = scenario::to_toml(&finished).unwrap();
    let opened = demos::built_in(&text);
    assert_eq!(scenario::to_toml(&opened).unwrap(), text);
    assert_eq!(opened.title, Some(draft.title.clone()));
    assert_eq!(opened.recording.direction.zones, draft.zones());
    let level = opened.level.clone().unwrap();
    assert_eq!(
        level.rules.goals[0].text,
        "Keep exactly 4 live cells in Village"
    );
    assert_eq!(
        level.rules.stars,
        [Challenge::Strikes(1), Challenge::Strength(1)]
    );
    assert!(Report::of(&opened, 1).unwrap().is_sound());
}

#[test]
fn a_draft_is_not_finished_by_a_loss_or_by_a_win_from_before_an_edit() {
    let mut draft = siege();
    let strike = winning_strike(&draft);
    assert_eq!(
        finish(&draft, &[Point::new(28, 2)]).err(),
        Some(Problem::NotWon)
    );
    draft.strikes.zone = Some(VILLAGE);
    assert_eq!(finish(&draft, &[strike]).err(), Some(Problem::NotWon));
}

#[test]
fn a_level_that_wins_itself_or_that_chance_never_wins_is_told_so() {
    let mut draft = siege();
    draft.deadline = 20;
    let problem = Some(Problem::SelfWinning { generation: 20 });
    assert_eq!(examine(&draft), problem);
    assert_eq!(finish(&draft, &[Point::new(28, 2)]).err(), problem);

    draft.goals[0] = Goal::reach(None);
    draft.goals[0].at_least = Some(900);
    assert!(examine(&draft).unwrap().is_warning());
    assert!(block_on(draft.examine(&Control::until(|| true))).is_err());
}

#[test]
fn a_level_that_cannot_be_won_says_why() {
    type Edit = fn(&mut Draft);
    let cases: [(Edit, &str); 12] = [
        (|draft| draft.goals.clear(), "Add a goal"),
        (
            |draft| draft.goals = vec![draft.goals[0].clone(); 17],
            "up to 16 goals",
        ),
        (|draft| draft.deadline = 10_001, "1 to 10,000"),
        (|draft| draft.strikes.count = 0, "no move"),
        (|draft| draft.strikes.count = 300, "256"),
        (
            |draft| draft.strikes.zone = Some(Rect::new(30, 0, 5, 5)),
            "off the board",
        ),
        (|draft| draft.goals[0].at_most = Some(3), "goal 1 asks for"),
        (|draft| draft.goals[0].from = 121, "before the deadline"),
        (
            |draft| draft.goals[0].count = Count::Red,
            "broken at the start, with a count of 0",
        ),
        (
            |draft| draft.goals[0] = Goal::reach(Some(Rect::new(40, 0, 5, 5))),
            "only be from 0 to 0",
        ),
        (
            |draft| {
                draft
                    .goals
                    .push(Goal::lead(Some(Rect::new(28, 28, 9, 9)), 0));
                draft.goals[1].at_least = Some(5);
            },
            "goal 2 can only be from -4 to 4",
        ),
        (
            |draft| *draft = Draft::of(&world("size = '2100x2100'")),
            "too large",
        ),
    ];
    for (edit, words) in cases {
        let mut draft = siege();
        edit(&mut draft);
        let problem = examine(&draft).unwrap();
        assert!(
            problem.to_string().contains(words) && !problem.is_warning(),
            "{problem}"
        );
        assert_eq!(draft.playable().err(), Some(problem));
    }
}

#[test]
fn every_campaign_solution_earns_the_stars_that_it_would_set() {
    for entry in crate::game::campaign::levels() {
        let level = entry.scenario.level.as_ref().unwrap();
        let mut draft = Draft::of(entry.scenario.recording.replay(0).unwrap().world());
        draft.goals = level.rules.goals.clone();
        draft.deadline = level.rules.deadline;
        draft.settings = level.rules.settings.clone();
        draft.lines = level.rules.lines.clone();
        draft.strikes = level.rules.strikes.unwrap_or(Strikes {
            count: 0,
            ..draft.strikes
        });
        let won = Script::new(Opening::clone(&draft.opening), level.solution.clone());
        let finished = block_on(draft.finish(&won, &Control::unstoppable()))
            .unwrap()
            .unwrap();
        let opened = demos::built_in(&scenario::to_toml(&finished).unwrap());
        let report = Report::of(&opened, 1).unwrap();
        assert!(report.is_sound(), "{}: {report}", entry.name);
    }
}
