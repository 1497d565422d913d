//! The standings and outputs of some journals together. It changes no journal, so it is safe to repeat.

use std::io::Write;
use std::path::PathBuf;

use super::RunError;
use super::flags::Settings;
use super::journal::{Entry, Header, Reader};
use super::ledger::Programme;
use super::log::Log;
use super::writer::Writer;

pub fn run(paths: &[PathBuf], settings: &Settings, log: &Log, out: &mut dyn Write) -> Result<(), RunError> {
    let mut paths = paths.to_vec();
    // Of two copies of a game the first counts, and that must not depend on how the files were listed.
    paths.sort();
    let (mut first, mut readers) = (None, Vec::new());
    for path in &paths {
        let (Some(header), reader) = Reader::open::<Header>(path)? else { continue };
        let (known_path, known, builds) =
            first.get_or_insert_with(|| (path, header.plan.clone(), header.builds.clone()));
        if let Some(part) = known.difference(&header.plan) {
            let cause =
                format!("it is not of the same match as {}: they differ in the {part}", known_path.display());
            return Err(RunError::bad_file(path, cause));
        }
        if *builds != header.builds {
            log.warn(format!(
                "{} and {} were played by different builds or nets",
                known_path.display(),
                path.display()
            ))?;
        }
        known.rounds = known.rounds.max(header.plan.rounds);
        readers.push(reader);
    }
    let (_, plan, _) = first.ok_or_else(|| RunError::bad_file(&paths[0], "the journal is empty"))?;
    let start = plan.game.start(settings.machine.definition.as_ref().map(|(start, _)| start))?;
    let programme = Programme::new(plan, start)?;
    let mut writer = Writer::new(&programme, &settings.wanted, true, log, out)?;

    // Games are taken by number, as one machine would have played them: an SPRT depends on their order.
    let mut heads = readers.iter_mut().map(Reader::next_entry::<Entry>).collect::<Result<Vec<_>, _>>()?;
    while let Some((index, entry)) = heads
        .iter()
        .enumerate()
        .filter_map(|(index, head)| Some((index, head.as_ref()?)))
        .min_by_key(|(_, it)| it.game)
    {
        writer.recall(entry, &readers[index])?;
        heads[index] = readers[index].next_entry::<Entry>()?;
    }
    let (found, due) = (writer.ledger.tally.games, programme.schedule.games());
    writer.finish()?;
    if found < due {
        log.warn(format!("the journals hold {found} of the match's {due} games"))
    } else {
        Ok(())
    }
}
