//! What users' definitions ask for either works, or is refused.

use anyboard::Position;

use crate::{after, load, move_texts, position};

fn extending(game: &str, text: &str) -> Result<Position, anyboard::Error> {
    load("game.toml", &format!("version = 1\nextends = '{game}'\n{text}"))
}

#[test]
fn kings_castle_where_the_ranks_are_rings() {
    let names = |rank| ('a'..='h').map(move |file| format!("{file}{rank}"));
    let cells = (1..=8)
        .flat_map(|rank| names(rank).enumerate().map(move |(x, name)| format!("{name} = [{x}, {rank}]")));
    let rings = (1..=8).map(|rank| names(rank).chain([format!("a{rank}")]).collect::<Vec<_>>().join(" "));
    let files =
        ('a'..='h').map(|file| (1..=8).map(|rank| format!("{file}{rank}")).collect::<Vec<_>>().join(" "));
    let (cells, lines) = (cells.collect::<Vec<_>>().join(", "), rings.chain(files).collect::<Vec<_>>());
    let board = format!("board = {{ shape = 'free', cells = {{ {cells} }}, lines = {lines:?} }}");
    let start = extending("chess", &format!("start = 'r3k2r/8/8/8/8/8/8/R3K2R w KQkq'\n{board}")).unwrap();
    assert_eq!(after(start.clone(), "e1g1 e8c8").fen(), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
    // The way round the back is no way to castle.
    let blocked = move_texts(&start.with_fen("4k3/8/8/8/8/8/8/RN2K2R w KQ").unwrap());
    assert!(blocked.contains(&"e1g1".into()) && !blocked.contains(&"e1c1".into()));
}

#[test]
fn a_start_cannot_ask_for_a_castling_that_it_would_not_have() {
    let tall =
        "board = { shape = 'square', files = 8, ranks = 9 }\nstart = 'r3k2r/8/8/8/8/8/8/8/R3K2R w KQkq'";
    for (game, text, cause) in [
        (
            "chess",
            "start = 'r2k3r/8/8/8/8/8/8/R2K3R w KQkq'",
            "'K' needs White's king on e1 and a rook on h1",
        ),
        ("three-player", "many = { style = 'survival' }", "castling: this style of play has none"),
        ("chess", tall, "'k' needs Black's king on e8"),
        (
            "three-player",
            "castling = { style = 'free', long-range = 'R', short-range = '' }",
            "no free castling",
        ),
    ] {
        let message = extending(game, text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let odds = extending("chess", "start = 'r3k2r/8/8/8/8/8/8/4K2R w KQkq'").unwrap();
    assert_eq!(odds.fen(), "r3k2r/8/8/8/8/8/8/4K2R w Kkq - 0 1");
}

#[test]
fn a_piece_may_stand_wherever_play_brings_it_and_nowhere_else() {
    let knight = "[zones]\nhome = { rule = 'below-centre' }\n[pieces]\nN = { name = 'knight', moves = 'N', confined-to = 'home' }";
    let start = extending("chess", &format!("start = '7k/P7/8/8/8/8/8/4K3 w'\n{knight}")).unwrap();
    let promoted = after(start.clone(), "a7a8n");
    assert_eq!(start.with_fen(&promoted.fen()).unwrap().key(), promoted.key());
    assert!(start.with_fen("7k/N7/8/8/8/8/8/4K3 w").unwrap_err().to_string().contains("cannot reach"));
}

#[test]
fn first_moves_work_whatever_form_the_start_has() {
    let start = extending("4pc-teams", "[pieces]\nN = { name = 'knight', moves = 'ifD' }").unwrap();
    assert!(move_texts(&start).contains(&"e1e3".into()));
}

#[test]
fn a_cell_of_a_section_is_read_whole() {
    let fen = "8/8/8/4,wK,3/8/8/8/4,bK,3/3,wQ,4/8/8/4,rK,3 w wbr - - 0 1";
    for start in [position("three-player", fen), extending("three-player", "notation = 'short'").unwrap()] {
        let position = start.with_fen(fen).unwrap();
        for (text, expected) in [("QRe4", "Rd4Re4"), ("QWe4", "Rd4We4"), ("Qe4", "Rd4We4")] {
            assert_eq!(position.move_text(position.read_move(text).unwrap()).unwrap(), expected);
        }
    }
}

#[test]
fn a_pass_and_a_run_of_checks_are_part_of_the_position() {
    let passed = after(Position::start("janggi").unwrap(), "pass");
    assert!(passed.fen().ends_with(" b - - 1 1 pass"));
    assert_eq!(after(position("janggi", &passed.fen()), "pass").outcome().unwrap().reason, "all-passed");

    let run = after(position("shatar", "6k1/7p/7K/8/8/8/p7/2B3R1 b"), "g8h8");

    assert_eq!(after(position("shatar", &run.fen()), "c1b2").outcome().unwrap().reason, "checkmate");
}

#[test]
fn a_promoted_mark_is_read_where_it_makes_no_difference() {
    for (game, fen) in [
        ("makruk", "rnsmksnr/8/1M~pppppp/8/p7/PP1PPPPP/8/RNSKMSNR b - - 0 3"),
        ("chess", "4k3/8/8/8/8/8/q~7/4K3 w - - 0 1"),
    ] {
        assert_eq!(position(game, fen).fen(), fen.replace('~', ""));
    }
    assert!(position("crazyhouse", "4k3/8/8/8/8/8/q~7/4K3[] w").fen().contains("q~"));
}

/// Each hopper that rides round a torus has ways to nearly every cell, which once went uncounted.
#[test]
fn tangled_routes_count_towards_the_limit_on_tables() {
    let piece = |letter: u8| {
        format!("{} = {{ name = 'rider', moves = 'pRpBNNCCZZR{}' }}", letter as char, letter - b'A' + 2)
    };
    let pieces: Vec<_> = (b'A'..=b'J').map(piece).collect();
    let text = format!(
        "version = 1\nboard = {{ shape = 'square', files = 19, ranks = 20 }}\nwrap = 'torus'\nstart = '{}9k9/{}K18 w'\n\
         [pieces]\nK = {{ name = 'king', role = 'royal', moves = 'K' }}\n{}",
        "19/".repeat(9),
        "19/".repeat(9),
        pieces.join("\n")
    );
    let cause = Position::from_definition("riders", &text).unwrap_err().to_string();
    assert!(cause.contains("move tables pass 192 MB"), "{cause}");
}

#[test]
fn a_variant_castles_with_the_rook_of_its_start_though_another_stands_further_out() {
    let start = Position::from_ini("mine", "[mine:shako]").unwrap();
    let fen = "c8c/ernbqkbnre/pppppppppp/10/10/10/10/PPPPPPPPPP/5K2RR/10 w Kkq - 0 1";
    let position = start.with_fen(fen).unwrap();
    assert_eq!(position.fen(), fen);
    assert!(crate::after(position, "f2h2").fen().contains("/6RK1R/"));
}

#[test]
fn a_king_that_may_castle_has_a_gate_however_its_rights_are_written() {
    let start = Position::from_ini("mine", "[mine:seirawan]\nchess960 = true").unwrap();
    let again = start.with_fen(&start.fen()).unwrap();
    assert_eq!((again.fen(), again.key()), (start.fen(), start.key()));
    assert!(start.fen().contains(" HABCDEFGhabcdefg "), "{}", start.fen());
}

#[test]
fn every_variant_that_a_file_may_build_on_starts_as_the_game_of_its_name() {
    let variants = anyboard_definition::ini::Variants::built_in();
    for name in variants.names() {
        let source = variants.source("variants.ini", name).unwrap().unwrap();
        let theirs = Position::from(anyboard_library::catalogue::check(&source).unwrap().0);
        assert_eq!(theirs.perft(2), Position::start(name).unwrap().perft(2), "{name}");
    }
}
