//! Well-known rules.

use std::sync::LazyLock;

use super::Rule;

#[derive(Clone, Copy)]
pub struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    /// What it does.
    pub about: &'static str,
}

/// Each one's name, its spelling, and what it does.
#[rustfmt::skip]
const SPELLED: &[[&str; 3]] = &[
    ["Life", "B3/S23", "Conway's rule"],
    ["Article", "B3/S234", "Life that also survives four neighbours"],
    ["HighLife", "B36/S23", "Like Life, with a small replicator"],
    ["Day & Night", "B3678/S34678", "Dead and live cells behave alike"],
    ["Seeds", "B2/S", "Nothing survives, and nearly everything explodes"],
    ["Maze", "B3/S12345", "Grows corridors"],
    ["Mazectric", "B3/S1234", "Grows longer, straighter corridors"],
    ["Coral", "B3/S45678", "Grows slowly into a reef"],
    ["Life without Death", "B3/S012345678", "Cells never die, and ladders shoot out"],
    ["Replicator", "B1357/S1357", "Every pattern copies itself"],
    ["Diamoeba", "B35678/S5678", "Diamonds with restless edges"],
    ["2x2", "B36/S125", "Patterns made of blocks stay made of blocks"],
    ["Morley", "B368/S245", "Rich in slow spaceships"],
    ["Anneal", "B4678/S35678", "Regions smooth their borders"],
    ["34 Life", "B34/S34", "Many small oscillators; large patterns explode"],
    ["Brian's Brain", "/2/3", "Sparks that fly at the speed of light, and never rest"],
    ["Star Wars", "345/2/4", "Fleets of ships fire on the walls that they build"],
    ["Fireworks", "2/13/21", "Bursts with long, fading tails"],
    ["Bloomerang", "234/34678/24", "Blooms that open, fade and come back"],
    ["Lava", "12345/45678/8", "A crust with molten veins"],
    ["Spirals", "2/234/5", "Waves that curl into spirals"],
    ["Frogs", "12/34/3", "Small ships that hop"],
    ["Sticks", "3456/2/6", "Ships that lay straight walls"],
    ["Just Friends", "B2-a/S12", "Two neighbours give a birth only if they are apart"],
    ["tlife", "B3/S2-i34q", "Life, with a common T-shaped ship"],
    ["Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "Crystals that ships can push and build"],
    ["Bugs", "R5,C0,M1,S34..58,B34..45,NM", "Kellie Evans's rule of range 5, in which round creatures swim"],
    ["Majority", "R4,C0,M1,S41..81,B41..81,NM", "Each cell follows the crowd, so coasts grow smooth"],
    ["Waffle", "R7,C0,M1,S100..200,B75..170,NM", "Grows a fine lattice"],
];

/// Other signs in a name are passed over, but `Life+` is another rule than Life.
const VARIANT_MARKS: &str = "+*^~";

pub static NAMED_RULES: LazyLock<Vec<NamedRule>> = LazyLock::new(|| {
    let read = |&[name, spelling, about]: &[&'static str; 3]| {
        let spelling = spelling.to_lowercase();
        let rule = Rule::spelled(&spelling).or_else(|| Rule::spelled_with_range(&spelling)?.ok());
        NamedRule {
            name,
            rule: rule.expect("the tests read every named rule"),
            about,
        }
    };
    SPELLED.iter().map(read).collect()
});

impl NamedRule {
    /// The totalistic rules of two states, which come first. A level's random players choose among them.
    pub fn plain() -> &'static [Self] {
        let is_plain = |known: &Self| known.rule.is_totalistic() && known.rule.decay == 0;
        &NAMED_RULES[..NAMED_RULES.partition_point(is_plain)]
    }
}

impl Rule {
    pub(super) fn named(text: &str) -> Option<Self> {
        let letters = |text: &str| {
            text.to_lowercase().replace('&', "and").replace(
                |c: char| !c.is_alphanumeric() && !VARIANT_MARKS.contains(c),
                "",
            )
        };
        let name = letters(text);
        if ["conway", "conwayslife", "immigration"].contains(&name.as_str()) {
            return Some(Self::LIFE);
        }
        let known = NAMED_RULES.iter().find(|known| letters(known.name) == name);
        known.map(|known| known.rule)
    }
}
