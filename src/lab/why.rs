//! A cell's fate, in words.

use crate::{
    history::Sides,
    sim::{Cell, Fate, Reach, Reason},
};

fn neighbours(count: u32, kind: &str) -> String {
    let kind = format!("{kind} ");
    let kind = kind.trim_start();
    match count {
        0 => format!("no {kind}neighbours"),
        1 => format!("1 {kind}neighbour"),
        _ => format!("{count} {kind}neighbours"),
    }
}

/// Such as "2, 3 or 6".
fn any_of(counts: &[String]) -> String {
    match counts {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => counts.concat(),
    }
}

fn why_empty(fate: &Fate) -> String {
    let has = neighbours(fate.neighbours(), "");
    if let Some(Reach { birth, .. }) = fate.rule.reach() {
        return format!(
            "Stays empty: it has {has}, and a birth takes {} to {}.",
            birth.least, birth.most
        );
    }
    let births = (0..=8).filter(|&count| fate.rule.birth.contains(count));
    let births: Vec<String> = births.map(|count| count.to_string()).collect();
    if births.is_empty() {
        "Stays empty: nothing is born here.".to_owned()
    } else if fate.rule.birth.contains(fate.neighbours() as u8) {
        format!("Stays empty: the rule gives no birth to {has} that lie like this.")
    } else {
        format!(
            "Stays empty: it has {has}, and a birth takes {}.",
            any_of(&births)
        )
    }
}

/// What becomes of the cell in the next generation, and why.
pub fn why(fate: &Fate, sides: &Sides) -> String {
    let name = |side: Cell| match sides.name_of(side) {
        "Blue" => "blue",
        "Red" => "red",
        given => given,
    };
    let has = neighbours(fate.neighbours(), "");
    let next = fate.after_life_step;
    let of_its_side = neighbours(fate.neighbours_of(next), name(next));
    let persuade = match fate.neighbours_of(next) {
        1 => "persuades",
        _ => "persuade",
    };
    let mut words = match fate.reason {
        Reason::Born if fate.neighbours_of(next) == fate.neighbours() => {
            format!("Is born: it has {has}.")
        }
        Reason::Born => format!(
            "Is born {}: it has {has}, {} of them {}.",
            name(next),
            fate.neighbours_of(next),
            name(next)
        ),
        Reason::StaysEmpty => why_empty(fate),
        Reason::Survives => format!("Lives on: it has {has}."),
        Reason::Persuaded if next == fate.now => format!("Lives on: {of_its_side} {persuade} it."),
        Reason::Persuaded => format!("Turns {}: {of_its_side} {persuade} it.", name(next)),
        Reason::Lonely => format!("Dies of loneliness: it has {has}."),
        Reason::Crowded => format!("Dies of crowding: it has {has}."),
        Reason::Mixed => format!(
            "Dies of mixed neighbours: {} {} and {} {}, so neither side persuades it.",
            fate.blue_neighbours,
            name(Cell::Blue),
            fate.red_neighbours,
            name(Cell::Red)
        ),
        Reason::Unpersuaded => format!("Dies unpersuaded: it has {has}."),
        Reason::RuledOut => format!("Dies: the rule lets no cell live on with {has} like these."),
        Reason::Fading => "Is dying: it counts as nobody's neighbour, and fades.".to_owned(),
        Reason::FixedGround => "Stays as it is: its ground holds it.".to_owned(),
        Reason::Stream if next == Cell::Dead => {
            "Will be empty once the stream has moved.".to_owned()
        }
        Reason::Stream => format!("Will be {} once the stream has moved.", name(next)),
    };
    if fate.after_polarization != next {
        words += &format!(
            " Then polarization turns it {}.",
            name(fate.after_polarization)
        );
    }
    match (fate.after_polarization, fate.after_revolution) {
        (before, after) if before == after => {}
        (_, Cell::Dead) => words += " Then a revolution kills it.",
        (_, side) => words += &format!(" Then a revolution raises it, {}.", name(side)),
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{sim::Point, testing::world};

    #[test]
    fn each_fate_of_the_middle_cell_is_told_with_its_cause() {
        let on = |ground: &str| format!("lay = [{{ ground = '{ground}', area = [0, 0, 3, 3] }}]");
        let disc = "revolutions = [{ x = 1, y = 1, strength = 0, blue_share = 0 }]";
        for (rows, more, expected) in [
            ("BBB/.../...", "", "Is born: it has 3 neighbours."),
            (
                "BRR/.../...",
                "",
                "Is born red: it has 3 neighbours, 2 of them red.",
            ),
            (
                "B../.../...",
                "",
                "Stays empty: it has 1 neighbour, and a birth takes 3.",
            ),
            ("B../.B./..B", "", "Lives on: it has 2 neighbours."),
            (
                "R../.B./..R",
                "",
                "Turns red: 2 red neighbours persuade it.",
            ),
            (
                "B.B/.B./B.R",
                "",
                "Lives on: 3 blue neighbours persuade it.",
            ),
            ("B.B/.B./B.B", "", "Dies of crowding: it has 4 neighbours."),
            ("BBB/.B./B.R", "", "Dies of crowding: it has 5 neighbours."),
            ("B../.B./...", "", "Dies of loneliness: it has 1 neighbour."),
            (
                "B../.B./..R",
                "",
                "Dies of mixed neighbours: 1 blue and 1 red, so neither side persuades it.",
            ),
            (
                "B../.B./..B",
                "rule = 'B3/S2-n3'",
                "Dies: the rule lets no cell live on with 2 neighbours like these.",
            ),
            (
                "B../.B./..B",
                "polarization = 1",
                "Lives on: it has 2 neighbours. Then polarization turns it red.",
            ),
            (
                "B../.B./..B",
                disc,
                "Lives on: it has 2 neighbours. Then a revolution kills it.",
            ),
            (
                "B.B/.B./R.R",
                "rule = 'R2,M1,S3..9,B9'",
                "Lives on: it has 4 neighbours.",
            ),
            (
                "B.R/.B./R..",
                "rule = 'R2,M1,S3..9,B9'",
                "Dies of mixed neighbours: 1 blue and 2 red, so neither side persuades it.",
            ),
            (
                "B.B/.../...",
                "rule = 'R2,M1,S3..9,B5..7'",
                "Stays empty: it has 2 neighbours, and a birth takes 5 to 7.",
            ),
            (
                "B../.B./...",
                &on("ice"),
                "Stays as it is: its ground holds it.",
            ),
            (
                "B../B../...",
                &on("stream"),
                "Will be blue once the stream has moved.",
            ),
        ] {
            let usual = ["polarization = 0", "revolutions = []"];
            let usual = usual.iter().filter(|line| !more.contains(&line[..8]));
            let usual: String = usual.map(|line| format!("{line}\n")).collect();
            let cells = rows.replace('/', "\\n");
            let text =
                format!("size = '3x3'\nposition = [0, 0]\n{usual}{more}\ncells = \"{cells}\"");
            let fate = world(&text).fate_of(Point::new(1, 1)).unwrap();
            assert_eq!(why(&fate, &Sides::default()), expected, "{rows} {more}");
        }
    }
}
