use super::{Rect, Rule, Size, limits};

/// Why the world refused an action or a step. The world is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The infinite plane has no room for more cells.
    #[error("the board would pass the limit of 1 GiB")]
    BoardLimit,
    /// A run has come to the last generation that can be stored.
    #[error("the next generation would pass the limit of {}", limits::GENERATION)]
    GenerationLimit,
    /// A leap would make more cells than can be counted.
    #[error("the population would pass the limit of {}", limits::POPULATION)]
    PopulationLimit,
    /// A leap would take cells too far from the origin.
    #[error("cells would pass the limit of {} from the origin", limits::ROAMING)]
    RoamingLimit,
    /// Something that needs every cell met a board that only fits as a tree. The text says what.
    #[error("the board is too large for {0}: spelled out, its cells would pass the limit of 1 GiB")]
    Vast(&'static str),
    /// The ages of dying cells make a finite world too large.
    #[error(
        "a world of {0} with the states of rule {1} would pass the limit of 1 GiB: use a smaller size"
    )]
    TooManyStates(Size, Box<Rule>),
    /// A stored board has cells that its own rule could not have made.
    #[error("some cells have been dying for longer than rule {0} allows")]
    TooOld(Box<Rule>),
    /// A sphere's edges can only be joined if they are equally long.
    #[error("a sphere needs a square size, not {0}")]
    OblongSphere(Size),
    /// A B0 rule met the infinite plane, and cannot be run against its background.
    #[error(
        "rule {0} has B0, which an endless world runs only with two states, a reach of 1 and unpersuaded = stays: give the world a size, and edges on all four sides"
    )]
    BirthFromNothing(Box<Rule>),
    /// A rule of a longer reach met edges that it does not run on.
    #[error("a rule with a range needs dead, wrap or infinite edges")]
    ReachNeedsPlainEdges,
    /// On a smaller torus, a cell would meet itself.
    #[error("a range of {0} needs a torus of at least twice that on each side: use a larger size")]
    TorusTooSmall(u16),
    /// Ground met a rule of a longer reach.
    #[error("ground works only with a reach of 1: take the ground away, or shorten the reach")]
    ReachOverGround,
    /// A pattern overhangs a finite world.
    #[error(
        "a pattern of {}x{} cells at {},{} does not fit the {world} world: use a larger size or infinite edges",
        .pattern.width, .pattern.height, .pattern.x, .pattern.y
    )]
    DoesNotFit {
        /// Where the pattern would lie.
        pattern: Rect,
        /// The world that is too small.
        world: Size,
    },
    /// An action names a revolution that is not in the list.
    #[error("there is no revolution with index {0}")]
    NoSuchRevolution(usize),
    /// The list of revolutions or strikes is full.
    #[error("that passes the limit of {} revolutions", limits::REVOLUTIONS)]
    TooManyRevolutions,
    /// A coordinate is too far from the origin.
    #[error("coordinate {0} passes the limit of {reach}", reach = limits::REACH)]
    OutOfReach(i64),
    /// A revolution or brush is too large.
    #[error("strength {0} passes the limit of {most}", most = limits::STRENGTH)]
    TooStrong(u32),
    /// A stroke is too long.
    #[error("the stroke passes the limit of {} cells", limits::STROKE)]
    StrokeTooLong,
    /// A revolution was given nowhere to walk.
    #[error("a revolution's path needs at least two different cells")]
    RouteTooShort,
    /// Ground met a world that has no end.
    #[error("ground needs a finite world: give the world a size, and edges on all four sides")]
    GroundNeedsEdges,
    /// An action names a ground that is neither built in nor defined.
    #[error("there is no ground named '{name}'; the nearest is '{nearest}'")]
    NoSuchGround {
        /// As it was given.
        name: String,
        /// The known name that is most like it.
        nearest: String,
    },
    /// A world defines too many grounds.
    #[error(
        "that passes the limit of {} grounds of a world's own",
        limits::GROUNDS
    )]
    TooManyGrounds,
    /// The name of unpainted ground was given rules.
    #[error("'open' stands for no ground, so it cannot be defined: choose another name")]
    OpenIsNoGround,
}
