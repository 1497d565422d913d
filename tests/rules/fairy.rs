//! Sections of a variants.ini. The moves and FENs are those of pyffish 0.0.90.

use anyboard::Position;

use crate::{after, ending, load, move_texts};

/// A section with its lines split by `;`, at a FEN or else at its start.
fn variant(parent: &str, keys: &str, fen: &str) -> Position {
    let start = load("variants.ini", &format!("[game{parent}]\n{}", keys.replace("; ", "\n"))).unwrap();
    if fen.is_empty() { start } else { start.with_fen(fen).unwrap() }
}

fn moves_from(position: &Position, origin: &str) -> String {
    let texts = move_texts(position);
    texts.iter().filter_map(|text| text.strip_prefix(origin)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_promotion_by_plus_is_not_a_check() {
    let position = variant(":chess", "promotedPieceType = n:q", "k7/8/5N2/8/8/8/8/4K3 w - - 0 1");
    for (text, board) in [("f6g8+", "k5+N1/"), ("Ng8=+", "k5+N1/"), ("f6g8", "k5N1/"), ("Ng8", "k5N1/")] {
        assert!(after(position.clone(), text).fen().starts_with(board), "{text}");
    }
}

#[test]
fn sections_have_the_peers_moves() {
    let early = "commoner = c; promotionRegionWhite = *6 *7 *8; promotionPieceTypes = -; promotedPieceType = p:c; mandatoryPawnPromotion = false";
    let wide = "maxFile = i; startFen = rnbkqbnrq/ppppppppp/9/9/9/9/PPPPPPPPP/RNBKQBNRQ w KQkq - 0 1";
    let limited = "chancellor = c; promotedPieceType = r:c; promotionLimit = c:1";
    let forced = format!("{limited}; mandatoryPiecePromotion = true");
    let leaping = "pawn = -; customPiece1 = p:mfWcfFfhmnN; pawnTypes = p";
    let runner = "customPiece1 = x:fmWfceFifmnD";
    #[rustfmt::skip]
    let cases = [
        (":minishogi", "wazir = w; promotedPieceType = w:g", "4k/1S3/5/5/K4[-] w 0 1", "", "b4", "a3 a5 a5+ b5 b5+ c3 c5 c5+"),
        (":minishogi", "mandatoryPiecePromotion = true", "4k/5/5/5/K4[SP] w 0 1", "", "S@a", "2 3 4 5"),
        (":minishogi", "mandatoryPiecePromotion = true", "4k/5/5/5/K4[SP] w 0 1", "", "P@a", "2 3 4"),
        (":minishogi", "soldier = p", "4k/P4/5/5/K4[] w 0 1", "", "a4", "a5 b4"),
        (":chess", wide, "3k5/9/9/9/9/9/9/R2K3R1 w KQ - 0 1", "", "d1", "a1 c1 c2 d2 e1 e2 g1"),
        (":chess", "", "4k3/8/8/8/8/8/8/1R1K3R w KQ - 0 1", "", "d1", "b1 c1 c2 d2 e1 e2 g1"),
        (":chess", limited, "8/R7/8/7k/8/8/8/K+R6 w - - 0 1", "", "a7a8", ""),
        (":chess", &forced, "8/R7/8/7k/8/8/8/K7 w - - 0 1", "", "a7a8", "+"),
        (":chess", &forced, "8/R7/8/7k/8/8/8/KC6 w - - 0 1", "a7a8 h5h4", "a8a7", ""),
        (":chess", early, "4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d7d5", "e5", "d6 e6 e6+"),
        (":chess", leaping, "4k3/8/8/8/1p6/8/2P5/4K3 w - - 0 1", "c2d4", "b4", "a2 b3 c2 d3"),
        (":chess", runner, "4k3/8/8/8/1p1x4/8/2X5/4K3 w - - 0 1", "c2c4", "b4", "b3 c3"),
        (":chess", runner, "4k3/8/8/8/1pXx4/8/8/4K3 b - c3c4 0 1", "", "d4", "c3 d3"),
        (":shatranj", "doubleStep = true", "", "", "a2", "a3"),
        (":chess", "queen = q", "7k/P7/8/8/8/8/8/K7 w - - 0 1", "", "a7", "a8b a8n a8r"),
        (":chess", "customPiece1 = n:fhW", "7k/8/8/8/3N4/8/8/K7 w - - 0 1", "", "d4", "d5"),
        (":chess", "customPiece1 = n:frK", "7k/8/8/8/3N4/8/8/K7 w - - 0 1", "", "d4", "e4 e5"),
        (":chess", "customPiece1 = n:fWiD; doubleStep = FALSE", "7k/8/8/8/8/8/3N4/K7 w - - 0 1", "", "d2", "d3"),
        (":chess", "lance = l; immobilityIllegal = true", "7k/8/L7/8/8/8/8/K7 w - - 0 1", "", "a6", "a7"),
        (":chess", "oppositeCastling = true", "r3k2r/8/8/8/8/8/5P2/R3K2R w KQkq - 0 1", "e1g1", "e8", "c8 d7 d8 e7 f7 f8"),
        (":chess", "tripleStepRegionWhite = *2", "", "", "a2", "a3 a4 a5"),
        (":chess", "promotionRank = 3", "7k/8/8/8/8/8/P7/K7 w - - 0 1", "", "a2a3", "b n q r"),
        (":chess", "promotionPieceTypesBlack = n", "7k/8/8/8/8/8/2p5/K7 b - - 0 1", "", "c2", "c1n"),
        (":kyotoshogi", "", "4k/5/5/5/K4[P] w 0 1", "+P@c2 e5e4", "c2c3", "-"),
        ("", "king = k; pawn = p; queen = q; startFen = 7k/P7/8/8/8/8/8/K7 w", "", "", "a", "1a2 1b1 1b2"),
    ];
    for (parent, keys, fen, moves, origin, expected) in cases {
        let position = after(variant(parent, keys, fen), moves);
        assert_eq!(moves_from(&position, origin), expected, "{keys} {fen}");
        assert!(move_texts(&position).iter().any(|text| text.starts_with(origin)), "{keys} {fen}");
    }
}

#[test]
fn sections_have_the_peers_positions() {
    let given = "checkCounting = true; startFen = 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +0+1";
    let sidling = "customPiece1 = p:fsmWfcF; pawnTypes = p";
    for (parent, keys, fen, moves, expected) in [
        (
            ":chess",
            "promotedPieceType = r:q",
            "8/R7/8/7k/8/8/8/K7 w - - 5 1",
            "a7a8+",
            "+R7/8/8/7k/8/8/8/K7 b - - 0 1",
        ),
        (":chess", given, "", "a1a8", "R3k3/8/8/8/8/8/8/4K3 b - - 2+2 1 1"),
        (":minishogi", "dropLoop = true", "4k/5/5/+p4/K4[] w 0 1", "a1a2", "4k/5/5/K4/5[G] b - - 0 1"),
        (":chess", sidling, "4k3/8/8/8/8/8/P7/4K3 w - - 5 1", "a2b2", "4k3/8/8/8/8/8/1P6/4K3 b - - 6 1"),
        (
            ":chess",
            "pawnTypes = n",
            "4k3/8/8/8/8/8/P7/4K3 w - - 5 1",
            "a2a3",
            "4k3/8/8/8/8/P7/8/4K3 b - - 6 1",
        ),
    ] {
        assert_eq!(after(variant(parent, keys, fen), moves).fen(), expected);
    }
}

#[test]
fn what_the_peer_reads_otherwise_is_refused() {
    for (keys, cause) in [
        ("castling = TRUE", "reads all but `true` as false"),
        ("pass = true # as in janggi", "end the line there"),
        ("promotionRegion = *7", "give `promotionRegionWhite`"),
        ("promotionRegionWhite = a7-h8", "'a7-h8', which is none of the forms"),
        ("promotionPieceTypes = qz", "'z', which is no piece"),
        ("knight = n:W", "must be a letter"),
        ("customPiece1 = n:DD", "has no such move as 'DD'"),
        ("customPiece1 = n:fRbpR", "mixes up the moves"),
        ("customPiece1 = n:fWifD", "with en passant"),
    ] {
        let message = load("variants.ini", &format!("[game:chess]\n{keys}")).unwrap_err().to_string();
        assert!(message.contains("variants.ini:2: ") && message.contains(cause), "{keys}: {message}");
    }
}

#[test]
fn spaces_at_the_end_of_a_line_change_nothing() {
    let passes = |keys| move_texts(&variant(":chess", keys, "")).len();
    assert_eq!([passes("pass = false"), passes("pass = true"), passes("pass = true \t")], [20, 21, 21]);
}

#[test]
fn sections_with_rare_rules_end_as_the_peers_do() {
    let corner = "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1";
    let two = "flagRegionWhite = a8 b8; flagPieceCount = 2";
    let pair = "commoner = k; extinctionValue = loss; extinctionPseudoRoyal = true; extinctionPieceTypes = k; extinctionPieceCount = 1";
    for (parent, keys, fen, moves, expected) in [
        (":chess", "castlingWins = q", corner, "e8c8", "[0.0, 1.0] castling"),
        (":chess", "castlingWins = q", corner, "e8g8", "[1.0, 0.0] castling"),
        (
            ":chess",
            "connectN = 3; connectPieceTypes = p",
            "k7/8/8/8/PP6/2P5/8/K7 w",
            "c3c4",
            "[1.0, 0.0] connection",
        ),
        (
            ":chess",
            "materialCounting = blackdrawodds",
            "k7/8/1K6/8/8/8/8/2Q5 w",
            "c1c7",
            "[0.0, 1.0] stalemate",
        ),
        (":chess", pair, "kk6/8/8/8/8/8/7R/KK4R1 w", "h2h7 b8c8 g1g8", "[1.0, 0.0] checkmate"),
        (":giveaway", "passOnStalemate = true", "8/8/8/p7/P7/8/8/8 w", "a4a4 a5a5", "[0.5, 0.5] all-passed"),
        (":breakthrough", two, "P7/1P6/8/8/8/8/7p/7P w", "b7b8", "[1.0, 0.0] goal"),
    ] {
        let end = after(variant(parent, keys, fen), moves);
        assert_eq!([ending(&end), ending(&end.with_fen(&end.fen()).unwrap())], [expected; 2], "{keys}");
    }
}
