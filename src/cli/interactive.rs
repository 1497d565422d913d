//! The commands in which people play.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::num::NonZero;
use std::path::PathBuf;

use anyboard_core::memory::MAX_MEGABYTES;
use anyboard_engine::Policy;
use anyboard_search::MAX_THREADS;
use anyboard_web as web;
use clap::{Args, Subcommand};
use serde_json::json;

use super::{Failure, Style, from_1_to, play};

#[derive(Subcommand)]
pub enum Command {
    /// Play a game in the terminal
    Play(play::Arguments),
    /// Play and analyse in a browser
    Serve(Serve),
}

#[derive(Args)]
pub struct Serve {
    /// Your own games: a definition file, a variants.ini, or a folder of them
    #[arg(short, long, value_name = "PATH")]
    game: Option<PathBuf>,
    /// The port on loopback, or 0 for any free one. The browser keeps its games by port
    #[arg(long, default_value_t = 8064)]
    port: u16,
    /// The most threads that a page may search with [default: the machine's]
    #[arg(long, value_name = "N", value_parser = from_1_to::<usize>(MAX_THREADS))]
    threads: Option<usize>,
    /// The largest hash table that a page may have
    #[arg(long, value_name = "MB", default_value_t = 128, value_parser = from_1_to::<usize>(MAX_MEGABYTES))]
    hash: usize,
    /// Write the page into this folder instead, as static files with the engine inside, for any web host
    #[arg(long, value_name = "DIR", conflicts_with_all = ["port", "threads", "hash"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

pub fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::Play(arguments) => play::run(arguments, out),
        Command::Serve(arguments) => serve(arguments, out),
    }
}

fn serve(arguments: &Serve, out: &mut impl Write) -> Result<(), Failure> {
    let ((site, faults), port) = (web::Site::new(arguments.game.as_deref())?, arguments.port);
    for fault in faults {
        writeln!(io::stderr(), "anyboard: a game is left out: {fault}")?;
    }
    if let Some(folder) = &arguments.export {
        let ((files, bytes), index) =
            (web::export(&site, folder)?, folder.join("index.html").display().to_string());
        let object = json!({ "index": index, "files": files, "bytes": bytes });
        return Ok(writeln!(out, "{}", if arguments.style.json { object.to_string() } else { index })?);
    }
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        let advice = "if anyboard is not serving there already, choose another with --port";
        io::Error::new(cause.kind(), format!("cannot listen on port {port}: {}; {advice}", cause.kind()))
    })?;
    let threads = arguments.threads.or(std::thread::available_parallelism().ok().map(NonZero::get));
    let url = format!("http://{}/", listener.local_addr()?);
    writeln!(out, "{}", if arguments.style.json { json!({ "url": url }).to_string() } else { url })?;
    out.flush()?;
    Ok(web::serve(listener, site, Policy::capped(threads.unwrap_or(1), arguments.hash))?)
}
