//! The records of shogi and xiangqi, and the FENs of games with hands.

use anyboard::Position;
use encoding_rs::{BIG5, GBK, SHIFT_JIS};

use crate::encodings::assert_reads_alike;
use crate::{assert_broken, main_line, objects, only, read, run};

const KIF: &str = include_str!("../data/shogi.kif");
const KI2: &str = include_str!("../data/shogi.ki2");
const CSA: &str = include_str!("../data/shogi.csa");
const PROBLEM: &str = include_str!("../data/shogi-problem.kif");
const SHOGI_MOVES: &str = "c3c4 g7g6 b2h8+ g9h8 B@f5 d9e8";
const XIANGQI: &str = include_str!("../data/xiangqi.pgn");
const XIANGQI_MOVES: &str = "h3e3 h10g8 h1g3 i10h10 b3b5 c10e8 b5e5 d10e9 e5e8 g10e8";

#[test]
fn a_game_of_shogi_is_the_same_in_every_format() {
    for file in [KIF, KI2, CSA] {
        let record = only(file);
        assert_eq!((main_line(&record).as_str(), record.tag("Result")), (SHOGI_MOVES, Some("0-1")));
        assert_eq!(record.players(), ["甲", "乙"]);
        assert_eq!(read([file; 3].concat()).into_iter().flatten().count(), 3);
        assert_reads_alike(file, SHIFT_JIS);
    }
    assert_eq!(main_line(&only("position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b")), SHOGI_MOVES);
    assert_eq!(main_line(&only("[Variant \"Shogi\"]\n1. Pc4 Pg6 2. Bxh8=H Sxh8 3. B@f5 Gde8")), SHOGI_MOVES);
    assert_eq!(main_line(&only(format!("対局ID：1\n{KIF}"))), SHOGI_MOVES);
    assert_eq!(main_line(&only("[FEN \"4k4/9/9/3p1p3/3P1P3/9/9/9/4K4[] b\"]\n1... Pxd5")), "d6d5");
    assert_eq!(read([CSA; 2].join("/\n")).into_iter().flatten().count(), 2);
}

#[test]
fn kif_keeps_its_comments_and_variations() {
    let pgn = format!("{:#}", only(KIF)).replace('\n', " ");
    let moves = "{ 始めます。 } 1. c3c4 g7g6 ( 1... b7b6 ) 2. b2h8+ { 角交換。 手損です。 } 2... g9h8 \
        ( 2... b8h8 3. B@d5 ( 3. c1b2 ) ) 3. B@f5 d9e8 0-1";
    assert!(
        pgn.contains(moves) && pgn.contains("[Event \"練習\"]") && pgn.contains("持ち時間: 各10分"),
        "{pgn}"
    );
}

#[test]
fn shogi_may_start_with_a_handicap_or_a_diagram() {
    let handicap = only("手合割：二枚落ち\n1 ６二銀(71)\n2 ７六歩(77)\n3 投了");
    assert!(handicap.start().fen().starts_with("lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[] b"));
    assert_eq!(handicap.tag("Result"), Some("1-0"));
    assert_eq!(only("PI82HI22KA\n-\n-7162GI\n+7776FU\n%TORYO").end().fen(), handicap.end().fen());

    let problem = only(PROBLEM);
    assert_eq!(problem.end().outcome().unwrap().scores, [1.0, 0.0]);
    for same in ["P-51OU\nP+53TO00KI\nP-00AL\n+\n", "sfen 4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"] {
        assert_eq!(only(same).start().fen(), problem.start().fen());
    }
    assert_eq!(objects(&run("analyse - --depth 3 --json", PROBLEM).printed())[0]["mate"], 1);
}

#[test]
fn a_game_may_end_with_the_illegal_move_that_lost_it() {
    let record = only("PI\n+\n+7776FU\n-3334FU\n+7674FU\n%ILLEGAL_MOVE");
    assert_eq!((main_line(&record).as_str(), record.tag("Result")), ("c3c4 g7g6", Some("0-1")));
    assert!(record.to_string().contains("lost by the illegal move +7674FU"));
    assert_eq!(main_line(&only("手合割：5五将棋\n1 ５三歩(54)")), "a2a3");
}

#[test]
fn a_broken_game_of_shogi_names_its_line_and_move() {
    assert_broken(KIF.replace("４五角打", "４五金打"), "game 1, line 16: move 3. illegal move '４五金打'");
    assert_broken(KIF.replace("   5 ４五", "   6 ４五"), "line 16: move 6 stands where move 5 should");
    assert_broken(KIF.replace("変化：4", "変化：40"), "line 21: a variation begins at move 40");
    assert_broken(KIF.replace("平手", "百枚落ち"), "line 5: the handicap '百枚落ち' is not known");
    assert_broken(KI2.replace('右', ""), "ambiguous move '５二金'");
    assert_broken(CSA.replace("-3122GI", "+3122GI"), "line 14: move 2... illegal move '+3122GI'");
    assert_broken(CSA.replace("PI", "P1-KY"), "line 7: 'P1-KY' is not a statement of CSA");
    assert_broken(PROBLEM.replace("と", "象"), "line 6: ");
}

#[test]
fn a_game_of_xiangqi_is_the_same_in_every_notation() {
    let iccs = "1. H2-E2 H9-G7 2. H0-G2 I9-H9 3. B2-B4 C9-E7 4. B4-E4 D9-E8 5. E4-E7 G9-E7";
    let wxf = "1. C2=5 H8+7 2. H2+3 R9=8 3. C8+2 E3+5 4. C8=5 A4+5 5. +C+3 E7+5";
    for file in [
        XIANGQI.into(),
        XIANGQI
            .replace('马', "馬")
            .replace('车', "車")
            .replace('进', "進")
            .replace('后', "後")
            .replace('８', "8"),
        XIANGQI.split_once("\n\n").unwrap().1.into(),
        iccs.into(),
        iccs.to_lowercase().replace('-', ""),
        format!("[Format \"ICCS\"]\n[Variant \"Xiangqi\"]\n{}", iccs.to_lowercase()),
        wxf.into(),
        wxf.replace('=', ".").replace("+C+", "C++").replace('H', "N").replace('E', "B"),
        format!("[Variant \"xiangqi\"]\n1. {XIANGQI_MOVES}"),
        "[Variant \"Xiangqi\"]\n1. Che3 Hg8 2. Hg3 Rh10 3. Cb5 Ece8 4. Cbe5 Ade9 5. Cxe8+ Exe8".into(),
    ] {
        assert_eq!(main_line(&only(&file)), XIANGQI_MOVES, "{file}");
    }
    assert_eq!(only(XIANGQI).players(), ["红方", "黑方"]);
    assert_reads_alike(XIANGQI, GBK);
    assert_reads_alike("1. 炮二平五 馬８進７ 2. 馬二進三 車９平８\n", BIG5);
    assert_broken(XIANGQI.replace("前炮进三", "前炮进四"), "line 8: move 5. illegal move '前炮进四'");
}

#[test]
fn soldiers_on_one_file_are_told_apart() {
    let moved =
        |word: &str| main_line(&only(format!("[FEN \"3k5/9/2P3P2/2P3P2/6P2/9/9/9/9/4K4 w\"]\n1. {word}")));
    assert_eq!(
        ["前三进一", "中三平四", "后三平二", "后七平八", "四兵平六"].map(moved),
        ["g8g9", "g7f7", "g6h6", "c7b7", "c8d8"]
    );
}

#[test]
fn each_way_of_writing_a_fen_gives_the_same_position() {
    let xiangqi = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
    let shogi = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";
    let house = "4k3/8/8/8/8/8/8/4K3";
    let others = xiangqi.replace('n', "h").replace('N', "H").replace('b', "e").replace('B', "E");
    for (game, fens) in [
        ("xiangqi", [xiangqi.into(), others, xiangqi.replace(" w ", " r ")]),
        ("shogi", [format!("{shogi}[] w - - 0 1"), format!("{shogi}[-] w 0 1"), format!("{shogi} b - 1")]),
        (
            "crazyhouse",
            [format!("{house}[Pp] w - - 0 1"), format!("{house}/Pp w - - 0 1"), format!("{house}[pP] w")],
        ),
    ] {
        let expected = Position::start(game).unwrap().with_fen(&fens[0]).unwrap().fen();
        for record in fens.map(only) {
            assert_eq!((record.tag("Variant"), &record.start().fen()), (Some(game), &expected));
        }
    }
}

#[test]
fn variants_are_known_as_the_sites_spell_them() {
    for (name, game) in [
        ("Crazyhouse", "crazyhouse"),
        ("Capablanca", "capablanca"),
        ("Minishogi", "minishogi"),
        ("Janggi", "janggi"),
        ("Makruk", "makruk"),
        ("Grand Chess", "grand"),
    ] {
        assert_eq!(
            only(format!("[Variant \"{name}\"]\n*")).start().fen(),
            Position::start(game).unwrap().fen()
        );
    }
    assert_eq!(
        main_line(&only("[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. @e4 P@e5")),
        "e2e4 d7d5 e4d5 d8d5 P@e4 P@e5"
    );
}

#[test]
fn move_98_to_the_seventh_file_is_not_the_head_of_a_diagram() {
    assert_eq!(main_line(&only("手合割：平手\n  98 ７六歩(77)\n  99 ３四歩(33)\n")), "c3c4 g7g6");
}
