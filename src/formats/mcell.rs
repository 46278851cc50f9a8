//! Mirek Wójtowicz's MCell files, of the games Life, Generations and Larger than Life.

use super::{
    Line, PatternFile, ReadError,
    collect::Collector,
    rle::{Alphabet, read_runs},
};
use crate::{
    sim::{BoundedGrid, Edges, Rule, Size},
    words::quoted,
};

pub fn read(text: &str) -> Result<PatternFile, ReadError> {
    let tagged = |tag: &'static str| {
        Line::filled(text).filter_map(move |line| Some(line.with(line.after_tag(tag)?)))
    };
    let mut file = PatternFile::default();
    // Golly names its own rule for a game that is a table.
    let rule = tagged("#GOLLY").chain(tagged("#RULE")).next();
    if let Some(game) = tagged("#GAME").next()
        && !["life", "generations", "larger than life"].contains(&game.text.to_lowercase().as_str())
    {
        let name = quoted(rule.map_or("", |rule| rule.text));
        return Err(game.error(format_args!(
            "cannot run the rule {name} of the game {}: expected Life, Generations or Larger than Life",
            quoted(game.text)
        )));
    }
    if let Some(rule) = rule {
        file.set_rule(rule)?;
    }
    if let (Some(board), Some(wrap)) = (tagged("#BOARD").next(), tagged("#WRAP").next()) {
        let size: Size = board.text.parse().map_err(|why| {
            board.error(format_args!("the board is {}: {why}", quoted(board.text)))
        })?;
        let edges = match wrap.text {
            "0" => Edges::Dead,
            "1" => Edges::Wrap,
            other => {
                return Err(wrap.error(format_args!("#WRAP is {}: expected 0 or 1", quoted(other))));
            }
        };
        file.rule.get_or_insert(Rule::LIFE.into()).grid = Some(BoundedGrid { size, edges });
    }
    for line in Line::filled(text) {
        if let Some(comment) = line.after_tag("#D") {
            file.notes.add_comment(comment);
        } else if !line.text.starts_with('#') {
            return Err(line.error(format_args!(
                "expected a line that starts with #, not {}",
                quoted(line.text)
            )));
        }
    }
    if tagged("#DIV").any(|line| line.text.to_lowercase().contains("act=1")) {
        file.warnings
            .push("its diversities (#DIV), such as noise and black holes, are not run".to_owned());
    }
    let runs = Line::filled(text).filter_map(|line| Some(line.with(line.after("#L")?)));
    if runs.clone().next().is_none() {
        return Err(ReadError::new(
            "the pattern is cut short: no cells follow its header",
        ));
    }
    file.cells =
        Collector::gather(|found| read_runs(runs.clone(), Alphabet::MCell(file.family), found))?;
    Ok(file)
}
