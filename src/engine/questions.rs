//! The questions about a position, which let a GUI play and referee a game without its rules.

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Held, PlacedPiece, Status};
use anyboard_library::api::Position;
use anyboard_library::render;
use engine_proto::four_pchess;
use engine_proto::uci::{self, Command, Hand, Piece, Reply};

use super::describe::cell_names;
use super::{Protocol, choices, editing, outcomes, report};

pub const NO_POSITION: &str = "there is no position: the last one given was refused";

type Answer<'a> = &'a dyn Fn(&Position) -> Result<Vec<Reply>, Error>;

/// The replies to a command, which are none if it is no question.
pub fn answer(command: &Command, position: Option<&Position>) -> Vec<Reply> {
    let (keyword, answer): (_, Answer) = match command {
        Command::Pieces => ("pieces", &|it| Ok(pieces(it))),
        Command::Legal => ("legal", &|it| {
            Ok(vec![Reply::Legal(it.legal_texts().into_iter().map(|(text, _)| text).collect())])
        }),
        Command::Status => ("status", &|it| Ok(vec![status_reply(it)])),
        Command::Choices(texts) => ("choices", &move |it| choices::replies(it, texts)),
        Command::Odds => ("odds", &|it| Ok(vec![odds(it)])),
        Command::San(texts) => ("san", &move |it| Ok(vec![san(it, texts)?])),
        Command::Explain(text) => ("explain", &move |it| {
            Ok(vec![Reply::Explain(it.explain(it.read_move(text)?).unwrap_or_default())])
        }),
        Command::Rearrange { turn, pieces, hands } => ("rearrange", &move |it| {
            let edited = editing::keeping_fields(it, arrange(it, *turn, pieces, hands)?);
            Ok(vec![Reply::Arranged(Some(edited.fen()))])
        }),
        Command::Routes => ("routes", &|it| Ok(choices::routes(it))),
        Command::Result => ("result", &|it| {
            let places = it.places().into_iter().flatten().map(|place| place as u32).collect();
            Ok(vec![Reply::Result { places, text: it.result_text().unwrap_or_default() }])
        }),
        Command::Doubts => ("doubts", &|it| Ok(vec![Reply::Doubts(editing::doubts(it).join(" "))])),
        Command::Outcomes => ("outcomes", &|it| Ok(outcomes::replies(it))),
        Command::CountMoves => ("", &|it| Ok(vec![four_pchess::move_count(it.legal_moves().len())])),
        _ => return Vec::new(),
    };
    let answered =
        position.map_or(Err(NO_POSITION.into()), |it| answer(it).map_err(|cause| cause.to_string()));
    answered.unwrap_or_else(|cause| [report::error(cause)].into_iter().chain(empty_answer(keyword)).collect())
}

/// What follows the error when a question has no answer, so that the GUI doesn't wait for one.
pub fn empty_answer(keyword: &str) -> Option<Reply> {
    Some(match keyword {
        "pieces" => Reply::PiecesOk,
        "legal" => Reply::Legal(Vec::new()),
        "choices" => Reply::ChoicesOk,
        "odds" => Reply::Odds(Vec::new()),
        "san" => Reply::San(Vec::new()),
        "explain" => Reply::Explain(String::new()),
        "arrange" | "rearrange" => Reply::Arranged(None),
        "routes" => Reply::RoutesOk,
        "outcomes" => Reply::OutcomesOk,
        "result" => Reply::Result { places: Vec::new(), text: String::new() },
        "doubts" => Reply::Doubts(String::new()),
        _ => return None,
    })
}

/// The reply to `d`. Scripts made for Stockfish look for `Fen:`.
pub fn drawing(position: &Position, protocol: Protocol) -> String {
    let sfen = (protocol == Protocol::Usi).then(|| format!("Sfen: {}\n", protocol.write_fen(position)));
    let (board, sfen) = (render::text(position, render::Colour::No), sfen.unwrap_or_default());
    format!("{board}{sfen}Fen: {}\nKey: {:016X}", position.fen(), position.key())
}

pub fn status_reply(position: &Position) -> Reply {
    Reply::Status(match position.status() {
        Status::Turn(seat) => uci::Status::Turn(position.description().seat(seat).letter),
        Status::Chance => uci::Status::Chance,
        Status::Over { scores, ending } => uci::Status::Over { scores, reason: ending.to_string() },
    })
}

fn pieces(position: &Position) -> Vec<Reply> {
    let description = position.description();
    let (letter, symbol) =
        (|seat| description.seat(seat).letter, |kind: usize| &description.kinds[kind].symbol);
    let pieces = position.pieces().into_iter().map(|placed| {
        let mut piece =
            Piece::new(description.board.name(placed.cell), letter(placed.seat), symbol(placed.kind));
        (piece.is_inactive, piece.number) = (!placed.is_active, placed.number);
        Reply::Piece(piece)
    });
    let hand = |held: Held| Reply::Hand(Hand::new(letter(held.seat), symbol(held.kind), held.count));
    let checked = cell_names(&description.board, position.checked_cells());
    let out: Vec<_> = position.seats_out().into_iter().map(letter).collect();
    pieces
        .chain(position.hands().into_iter().map(hand))
        .chain(
            position.notes().into_iter().map(|note| Reply::Note { name: note.name.into(), text: note.text }),
        )
        .chain((!checked.is_empty()).then_some(Reply::Check(checked)))
        .chain((!out.is_empty()).then_some(Reply::Out(out)))
        .chain([Reply::Player(letter(position.player())), Reply::Fen(position.fen()), Reply::PiecesOk])
        .collect()
}

fn odds(position: &Position) -> Reply {
    let throws = if position.status() == Status::Chance { position.legal_texts() } else { Vec::new() };
    Reply::Odds(throws.into_iter().map(|(text, mv)| (text, position.odds(mv))).collect())
}

fn san(position: &Position, texts: &[String]) -> Result<Reply, Error> {
    let mut position = position.clone();
    let mut write_and_play = |text: &str| {
        let mv = position.read_move(text)?;
        let san = choices::one_word(&position.san_of(mv));
        position.play(mv).map(|()| san)
    };
    let line = (1..)
        .zip(texts)
        .map(|(number, text)| write_and_play(text).map_err(|it| Error::in_move_list(number, &it)));
    line.collect::<Result<_, _>>().map(Reply::San)
}

/// The position of `start`'s game that has these pieces.
pub fn arrange(start: &Position, turn: char, pieces: &[Piece], hands: &[Hand]) -> Result<Position, Error> {
    let description = start.description();
    let lacks =
        |what: &str, name: &str| Error::Fen(format!("{} has no {what} {}", description.name, quoted(name)));
    let seat = |letter: char| description.find_seat(letter).ok_or_else(|| lacks("army", &letter.to_string()));
    let kind = |symbol: &str| description.find_kind(symbol).ok_or_else(|| lacks("kind of piece", symbol));
    let placed = |piece: &Piece| {
        let cell = description.board.find(&piece.cell).ok_or_else(|| lacks("cell", &piece.cell))?;
        let placed = PlacedPiece::new(cell, seat(piece.seat)?, kind(&piece.kind)?);
        Ok(PlacedPiece { is_active: !piece.is_inactive, number: piece.number, ..placed })
    };
    let held = |hand: &Hand| Ok(Held { seat: seat(hand.seat)?, kind: kind(&hand.kind)?, count: hand.count });
    let placed_pieces = pieces.iter().map(placed).collect::<Result<Vec<_>, Error>>()?;
    let hands = hands.iter().map(held).collect::<Result<Vec<_>, Error>>()?;
    start.arranged(&placed_pieces, &hands, seat(turn)?)
}
