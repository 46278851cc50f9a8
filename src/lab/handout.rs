//! A sweep as one page of HTML, which needs no other file.

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::{Ending, Finding, Summary, Sweep, answer, plot::Plot, provenance};
use crate::words::{capitalised, printable};

const STYLE: &str = "body { font: 17px/1.5 system-ui, sans-serif; color: #1b1f2a; max-width: 52em; margin: 2em auto; padding: 0 1em }
h1 { line-height: 1.2 }
.answer { font-size: 1.2em }
svg { width: 100%; height: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; width: 100% }
th, td { border-bottom: 1px solid #d5d8e0; padding: 0.25em 0.5em; text-align: right }
code { overflow-wrap: anywhere; font-size: 0.75em }
footer { color: #555c6d; font-size: 0.85em; margin-top: 2em }";

/// How a reader runs the sweep again.
pub enum WayBack {
    Address(String),
    /// A build that knows no site has only a code to paste.
    Code(String),
    /// Its world is too large for a link.
    None,
}

pub struct Handout<'a> {
    pub question: &'a str,
    pub sweep: &'a Sweep,
    pub points: &'a [Summary],
    pub finding: Finding,
    pub way_back: WayBack,
}

fn text(words: &str) -> String {
    encode_text(&printable(words)).into_owned()
}

fn row(tag: &str, cells: impl IntoIterator<Item = String>) -> String {
    let cell = |words: String| format!("<{tag}>{}</{tag}>", text(&words));
    format!(
        "<tr>{}</tr>\n",
        cells.into_iter().map(cell).collect::<String>()
    )
}

impl Handout<'_> {
    fn table(&self) -> String {
        let Self { sweep, finding, .. } = *self;
        let names = sweep.axes.iter().map(|axis| axis.varied.title());
        let results = [finding.title(), "95% interval", "Died out", "Worlds"].map(str::to_owned);
        let mut rows = row("th", names.chain(results));
        for (point, summary) in self
            .points
            .iter()
            .enumerate()
            .filter(|(_, summary)| summary.runs > 0)
        {
            let estimate = summary.estimate(finding);
            let figure = |value: f64| finding.in_plain_figures(value);
            let results = [
                estimate.map(|estimate| figure(estimate.mean)),
                estimate
                    .and_then(|estimate| estimate.interval)
                    .map(|[low, high]| format!("{} to {}", figure(low), figure(high))),
                Some(Finding::Extinct.in_plain_figures(summary.share(Ending::Extinct))),
                Some(summary.runs.to_string()),
            ];
            let values = sweep.values_at(point).into_iter().map(str::to_owned);
            rows += &row("td", values.chain(results.map(Option::unwrap_or_default)));
        }
        format!("<table>\n{rows}</table>")
    }

    pub fn to_html(&self) -> anyhow::Result<String> {
        let Self {
            sweep,
            points,
            finding,
            ..
        } = *self;
        let question = text(&capitalised(self.question));
        let answer = text(&answer(sweep, points, finding).unwrap_or_default());
        let plot = Plot::Sweep {
            sweep,
            points,
            finding,
        }
        .to_svg()?;
        let table = self.table();
        let method = text(&provenance(sweep, points)?.join(". "));
        let way_back = match &self.way_back {
            WayBack::Address(address) => format!(
                "<a href=\"{}\">Run these very worlds again</a>, and then change the question.",
                encode_double_quoted_attribute(address)
            ),
            WayBack::Code(code) => format!(
                "To run these very worlds again, paste this into Uprising: <code>{}</code>",
                text(code)
            ),
            WayBack::None => "This world is too large for a link.".to_owned(),
        };
        Ok(format!(
            "<!doctype html>
<html lang=\"en\">
<meta charset=\"utf-8\">
<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">
<title>{question}</title>
<style>
{STYLE}
</style>
<h1>{question}</h1>
<p class=\"answer\">{answer}</p>
{plot}
<p>{way_back}</p>
<h2>The numbers</h2>
{table}
<footer>
<p>{method}.</p>
<p>Made with Uprising, after an article by Amin Zamani. It is a toy model, and no evidence about real politics.</p>
</footer>
</html>
"
        ))
    }
}
