//! Random worlds for the property tests.

use std::num::NonZeroU32;

use proptest::{prelude::*, sample::select};

use crate::sim::*;

pub fn probability() -> impl Strategy<Value = Probability> {
    prop_oneof![Just(0.0), Just(0.0), Just(1.0), Just(0.5), 0.0..=1.0]
        .prop_map(Probability::clamped)
}

pub fn counts() -> impl Strategy<Value = Counts> {
    (0..512u16).prop_map(Counts)
}

pub fn rule_and_persuasion() -> impl Strategy<Value = (Rule, Counts)> {
    let neighbourhood = select(
        &[
            Neighbourhood::Moore,
            Neighbourhood::Moore,
            Neighbourhood::VonNeumann,
            Neighbourhood::Hexagonal,
        ][..],
    );
    let any_rule =
        (counts(), counts(), neighbourhood).prop_map(|(birth, survival, neighbourhood)| Rule {
            birth,
            survival,
            neighbourhood,
            ..Rule::LIFE
        });
    prop_oneof![
        1 => Just((Rule::LIFE, Counts::NONE)),
        1 => Just((Rule::ARTICLE, Counts::of(&[2, 3]))),
        3 => (any_rule, prop_oneof![Just(Counts::NONE), counts()]),
    ]
}

pub fn settings() -> impl Strategy<Value = Settings> {
    let side = || prop_oneof![1..=5u32, 62..=66u32, 126..=130u32, 1..=140u32];
    let edges = select(&[Edges::Dead, Edges::Wrap][..]);
    // Some are tall enough for two or three bands of tiles.
    let height = prop_oneof![6 => side(), 1 => 254..=259u32, 1 => 319..=322u32, 1 => 511..=514u32];
    (
        side(),
        height,
        edges,
        rule_and_persuasion(),
        select(Tie::ALL),
        select(Unpersuaded::ALL),
        select(&[EvenBirth::Blue, EvenBirth::Blue, EvenBirth::Fair][..]),
        probability(),
    )
        .prop_map(
            |(
                width,
                height,
                edges,
                (rule, persuasion),
                tie,
                unpersuaded,
                even_birth,
                polarization,
            )| Settings {
                size: Size { width, height },
                edges,
                rule,
                persuasion,
                tie,
                unpersuaded,
                even_birth,
                polarization,
            },
        )
}

pub fn revolution(reach: i64, strongest: u32) -> impl Strategy<Value = Revolution> {
    let timing = (
        1..4u32,
        prop::bool::weighted(0.3),
        prop::bool::weighted(0.9),
        0..12u32,
    );
    (
        -reach..reach,
        -reach..reach,
        0..strongest,
        probability(),
        timing,
    )
        .prop_map(
            |(x, y, strength, blue_share, (every, once, on, lasts))| Revolution {
                x,
                y,
                strength,
                blue_share,
                every: NonZeroU32::new(every).unwrap(),
                once,
                lasts: NonZeroU32::new(lasts).filter(|lasts| lasts.get() < 6),
                on,
            },
        )
}

pub fn opening(reach: i64, strongest: u32) -> impl Strategy<Value = Opening> {
    let revolutions = prop_oneof![
        Just(Vec::new()),
        prop::collection::vec(revolution(reach, strongest), 1..4)
    ];
    (
        settings(),
        revolutions,
        any::<u64>(),
        0.05..0.9,
        probability(),
    )
        .prop_map(
            |(settings, revolutions, seed, density, blue_share)| Opening {
                settings,
                revolutions,
                seed: Seed::new(seed),
                generation: 0,
                ground: Groundwork::default(),
                patrols: Vec::new(),
                start: Start::Soup(Soup {
                    density: Probability::clamped(density),
                    blue_share,
                }),
            },
        )
}

pub fn for_the_plane(mut settings: Settings) -> Settings {
    settings.edges = Edges::Infinite;
    settings.rule.birth.0 &= !1;
    settings
}

/// A non-totalistic rule, a Generations rule, or one that is both, made from a plain one.
pub fn richer_rule(plain: Rule) -> impl Strategy<Value = Rule> {
    let arrangements = || {
        any::<u64>().prop_map(|bits| {
            (0..)
                .zip(Arrangement::all())
                .filter(|(bit, _)| bits >> bit & 1 == 1)
                .map(|(_, one)| one)
                .collect::<Arrangements>()
        })
    };
    let lettered = (arrangements(), arrangements()).prop_map(move |(births, survivals)| {
        Rule {
            neighbourhood: Neighbourhood::Moore,
            ..plain
        }
        .with_conditions(births, survivals)
    });
    let decay = || prop_oneof![4 => 1..5u8, 1 => Just(Rule::LONGEST_DECAY)];
    prop_oneof![
        lettered.clone(),
        (prop_oneof![Just(plain), lettered], decay())
            .prop_map(|(rule, decay)| Rule { decay, ..rule }),
    ]
}

/// A rule of two states and eight neighbours.
pub fn one_plane_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![
        1 => Just(Rule::LIFE),
        2 => (counts(), counts()).prop_map(|(birth, survival)| Rule { birth, survival, ..Rule::LIFE }),
        3 => richer_rule(Rule::LIFE).prop_map(|rule| Rule { decay: 0, ..rule }),
    ]
}

/// An opening under a non-totalistic or Generations rule.
pub fn richer_opening(reach: i64, strongest: u32) -> impl Strategy<Value = Opening> {
    let with_rule = |opening: Opening| (richer_rule(opening.settings.rule), Just(opening));
    opening(reach, strongest)
        .prop_flat_map(with_rule)
        .prop_map(|(rule, mut opening)| {
            opening.settings.rule = rule;
            opening.settings.size.height = opening.settings.size.height.min(260);
            opening
        })
}

/// An opening on any of Golly's grids, and the cells that it can reach in eight generations.
pub fn opening_on_any_grid() -> impl Strategy<Value = (Opening, Rect)> {
    let opening = prop_oneof![2 => opening(40, 20), 1 => richer_opening(40, 20)];
    let seam = select(&[Seam::TopAndBottom, Seam::LeftAndRight][..]);
    (opening, select(&Edges::KINDS[3..]), seam, -9..9i32).prop_map(
        |(mut opening, kind, seam, shift)| {
            let settings = &mut opening.settings;
            settings.size.height = settings.size.height.min(130);
            settings.edges = match kind {
                Edges::Shifted(..) => Edges::shifted(seam, shift),
                Edges::Klein(_) if shift > 0 => Edges::ShiftedKlein(seam),
                kind => kind.with_seam(seam),
            };
            if settings.edges == Edges::Sphere {
                settings.size.height = settings.size.width;
            }
            if settings.area().is_none() {
                settings.rule.birth.0 &= !1;
            }
            let reached = settings
                .area()
                .or(settings.clip(Rect::new(-70, -70, 220, 220)))
                .unwrap();
            (opening, reached)
        },
    )
}
