//! The report: one page that needs no other file.

mod plots;
mod replays;
mod tables;

use std::fmt::Write;
use std::io::Read;
use std::path::PathBuf;

use anyboard_core::assets::REPORT;
use anyboard_core::files::Output;
use anyboard_core::game::Description;
use anyboard_core::sort::sort_by_key;
use anyboard_library::render::escaped;

use self::replays::Replays;
use super::standings::Standings;
use crate::RunError;
use crate::journal::Entry;
use crate::ledger::Programme;
use crate::plan::Plan;
use crate::tally::Tally;

/// Forfeits are what one looks for, so some are kept past the other games.
const MORE_FORFEITS: usize = 20;

#[derive(Clone, Debug)]
pub struct Page {
    pub path: PathBuf,
    /// How many can be replayed.
    pub games: usize,
}

pub struct Report<'a> {
    page: &'a Page,
    output: Output,
    /// Whether it goes on with a match, and so supersedes the page that was written of that.
    resumes: bool,
    title: &'a str,
    programme: &'a Programme,
    /// They are drawn at the end, so as to take no time from the engines.
    kept: Vec<Entry>,
}

impl<'a> Report<'a> {
    /// Finds out now, not after the match, whether the page has a place.
    pub fn new(
        page: &'a Page,
        title: &'a str,
        programme: &'a Programme,
        resumes: bool,
    ) -> Result<Self, RunError> {
        Ok(Self { page, output: Output::claim(&page.path)?, resumes, title, programme, kept: Vec::new() })
    }

    pub fn add(&mut self, entry: &Entry) {
        let more = if entry.played.culprit.is_some() && self.page.games > 0 { MORE_FORFEITS } else { 0 };
        if self.kept.len() < self.page.games + more {
            self.kept.push(entry.clone());
        }
    }

    pub fn write(mut self, tally: &Tally) -> Result<(), RunError> {
        let (programme, title) = (self.programme, escaped(self.title));
        let [style, script, viewer] = ["report.css", "report.js", "viewer.html"]
            .map(|name| REPORT.get_file(name).and_then(|file| file.contents_utf8()).expect("it is built in"));
        let standings = Standings::of(programme, tally);
        let mut body = tables::summary(programme, &standings);
        body += &tables::standings(&standings, tally);
        body += &plots::all(&standings, tally);
        body += &tables::crosstable(&standings, tally);
        body += &tables::engines(programme);
        if !self.kept.is_empty() {
            sort_by_key(&mut self.kept, |entry| entry.game);
            let mut replays = Replays::default();
            for entry in &self.kept {
                replays.add(&programme.replay(entry).map_err(RunError::Refused)?, programme);
            }
            let count = Some(self.kept.len()).filter(|&count| (count as u64) < tally.games);
            let count =
                count.map(|count| format!(" <small>{count} of {}</small>", tally.games)).unwrap_or_default();
            // With no `<` in it, the data cannot end its element.
            let data = serde_json::json!(replays).to_string().replace('<', "\\u003c");
            let _ = write!(
                body,
                "<h2>Games{count}</h2>\n{viewer}<script type=\"application/json\" id=\"replays\">{data}</script>\n\
                 <script type=\"module\">\n{script}</script>\n"
            );
        }
        let plan = serde_json::json!(Plan { rounds: 0, ..programme.plan.clone() }).to_string();
        let plan = format!("<meta name=\"plan\" content=\"{:x}\">", Description::identity_of(&plan));
        let page = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; \
             style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
             {plan}\n<title>{title}</title>\n<style>\n{style}</style>\n<main>\n<h1>{title}</h1>\n{body}</main>\n</html>\n"
        );
        let mut old = Vec::new();
        let _ = self.output.earlier()?.map(|file| file.take(1024).read_to_end(&mut old));
        let supersedes = self.resumes && String::from_utf8_lossy(&old).contains(&plan);
        Ok(if supersedes { Output::update } else { Output::write }(&self.output, page.as_bytes())?)
    }
}
