//! Records as sites and programs export them, and as people paste them.

use anyboard::{Position, Record};
use encoding_rs::EUC_KR;

use crate::encodings::assert_reads_alike;
use crate::{assert_broken, main_line, objects, only, read, run};

const PROBLEM: &str = include_str!("../data/shogi-problem.kif");
const SHOGI_MOVES: &str = "c3c4 g7g6 b2h8+ g9h8 B@f5";

fn results(file: &str) -> Vec<(String, String)> {
    let told = |record: Record| (record.tag("Result").unwrap().to_owned(), main_line(&record));
    read(file).into_iter().map(|record| told(record.unwrap())).collect()
}

#[test]
fn a_forfeit_is_a_result_and_no_glyph() {
    for (word, result) in
        [("+--", "1-0"), ("+/-", "1-0"), ("+:-", "1-0"), ("1F-0F", "1-0"), ("--+", "0-1"), ("-/+", "0-1")]
    {
        for file in [
            format!("[Result \"{word}\"]\n\n{word}\n"),
            format!("[White \"A\"]\n\n{word} {{no show}}\n"),
            format!("[Result \"{word}\"]\n\n*\n"),
        ] {
            let record = only(&file);
            assert_eq!((record.tag("Result"), record.tag("Termination")), (Some(result), Some("forfeit")));
            assert!(!record.to_string().contains('$') && main_line(&record).is_empty(), "{record}");
        }
    }
    let written = only("[Result \"-/+\"]\n1. e4 -/+ e5 -/+").to_string();
    assert!(written.contains("1. e4 $17 e5 0-1"), "{written}");
    assert_eq!(only("[White \"A\"]\n\n---").tag("Result"), Some("0-0"));
    assert_eq!(only("1. e4 Black resigns 1-0").tag("Result"), Some("1-0"));
    assert!(only("1. e4 e5 -/+").to_string().contains("e5 $17 *"));
    assert_eq!(results("[Result \"0-0\"]\n\n0-0\n"), [("0-0".into(), String::new())]);
    assert_eq!(
        results("1. e4 1 - 0\n1. d4 0,5:0,5").iter().map(|it| &it.0).collect::<Vec<_>>(),
        ["1-0", "1/2-1/2"]
    );
}

#[test]
fn a_game_may_be_pasted_from_a_forum() {
    let (tags, moves) = ("[White \"A\"]\n[Black \"B\"]\n", "1. e4 e5 2. Nf3 Nc6");
    for file in [
        format!("[pgn]\n{tags}\n{moves}\n[/pgn]"),
        format!("{tags}\n[pgn]{moves}[/pgn]"),
        format!("Look at this: [PGN flip=true]{tags}{moves} [/PGN] What now?\nThanks"),
        format!("[quote=\"C\"][code]{tags}{moves} *[/code][/quote]"),
        format!("```pgn\n{tags}{moves}\n```\nAny good?"),
        format!("{tags}\n{moves}").lines().flat_map(|line| ["> ", line, "\n"]).collect(),
    ] {
        let record = only(&file);
        assert_eq!((&*main_line(&record), record.tag("White")), ("e2e4 e7e5 g1f3 b8c6", Some("A")), "{file}");
    }
    assert_eq!(read("[pgn]1. e4[/pgn] or [pgn]1. d4[/pgn]").into_iter().flatten().count(), 2);
}

#[test]
fn a_tag_may_lack_its_quotes_or_its_bracket() {
    for tag in [
        "[Event \"Club night]\n",
        "[Event \"Club night] ",
        "[Event \"Club night\"\n",
        "[Event \"Club night\n",
        "[Event Club night]\n",
        "[Event 'Club night']\n",
        "[Event \"Club\nnight\"]\n",
    ] {
        let record = only(format!("{tag}[White \"A\"]\n\n1. d4 *"));
        assert_eq!((record.tag("Event"), record.tag("White")), (Some("Club night"), Some("A")), "{tag}");
    }
    assert_eq!(only("[Event \"Open [A]]\n1. d4").tag("Event"), Some("Open [A]"));
}

#[test]
fn a_comment_may_quote_a_game() {
    let record = only("[Event \"a\"]\n\n1. e4 { Compare\n\n[Event \"x\"]\n[White \"y\"]\n\n1. d4 *\n} e5 *");
    assert_eq!(main_line(&record), "e2e4 e7e5");
    assert!(record.to_string().contains("[White \"y\"]") && record.tag("White").is_none());
    let [Err(open), Ok(next)] = &read("1. e4 { open\n[Event \"x\"]\n1. d4 { shut } *")[..] else { panic!() };
    assert!(open.contains("never closed") && main_line(next) == "d2d4");
}

#[test]
fn drops_show_that_a_game_is_crazyhouse() {
    assert_eq!(only("1. e4 d5 2. exd5 Qxd5 3. P@e4 *").tag("Variant"), Some("crazyhouse"));
    assert_broken("1. Che3 Hg8 *", "-g names another game");
}

#[test]
fn moves_may_have_other_letters_and_remarks_in_brackets() {
    let start = "[FEN \"4k3/1P6/8/8/8/8/8/RNBQK3 w - - 0 1\"]\n";
    for moves in [
        "1. Nc3 (0:05) Kf7 (0:01.5) 2. Bd2 [%clk 0:01:00] Kg7 3. Ra2 (=) Kf7 4. Qc2 Kg7 5. b8(Q)",
        "1. Sc3 Kf7 2. Ld2 Kg7 3. Ta2 Kf7 4. Dc2 Kg7 5. b8D",
        "1. Cc3 Rf7 2. Fd2 Rg7 3. Ta2 Rf7 4. Dc2 Rg7 5. b8=D",
    ] {
        assert_eq!(
            main_line(&only(format!("{start}{moves}"))),
            "b1c3 e8f7 c1d2 f7g7 a1a2 g7f7 d1c2 f7g7 b7b8q"
        );
    }
    assert_broken("1. e4 e5 2. Re2", "illegal move 'Re2'");
}

#[test]
fn ten_ranks_may_count_from_0_or_from_1() {
    for (game, moves, line) in [
        ("xiangqi", "1. Cbe2 Hc7 2. Hc2 Rb9", "b3e3 b10c8 b1c3 a10b10"),
        ("xiangqi", "1. Che3 Ng8 2. Ng3 Be8", "h3e3 h10g8 h1g3 c10e8"),
        ("xiangqi", "1. g5 g6 2. xg6", "g4g5 g7g6 g5g6"),
        ("xiangqi", "1. g4 g5 2. gxg5", "g4g5 g7g6 g5g6"),
        ("janggi", "1. Hc2 Hc7 2. ab3 Cbe7", "b1c3 b10c8 a4b4 b8e8"),
        ("janggi", "1. Nc3 Nc8 2. Pab4 Cbe8", "b1c3 b10c8 a4b4 b8e8"),
        ("janggi", "1. H02-83 H12-33 2. P71-72 C32-35", "b1c3 b10c8 a4b4 b8e8"),
        ("grand", "1. e4 e5 2. Nc3", "e3e5 e8e6 b2c4"),
    ] {
        assert_eq!(main_line(&only(format!("[Variant \"{game}\"]\n{moves}"))), line, "{moves}");
    }
    assert!(only("[Variant \"xiangqi\"]\n1. Be3").to_string().contains("which may also be E3+5"));
    assert_broken("[Variant \"xiangqi\"]\n1. Ce3", "ambiguous move 'Ce3'");
    // The horse on c3 could go there too.
    let cannons = "[FEN \"4k4/9/9/3C5/9/9/9/2NC5/9/5K3 w\"]\n[Ranks \"1-10\"]\n1. C3d5";
    assert_eq!(main_line(&only(cannons)), "d3d5");
}

#[test]
fn moves_that_are_legal_both_ways_are_refused_until_the_ranks_are_named() {
    for game in ["xiangqi", "janggi"] {
        let file = format!("[Variant \"{game}\"]\n1. Ra2 *");
        run("record -", &file).refused("--ranks-from");
        for (first, ranks, mv) in [(0, "0-9", "a1a3"), (1, "1-10", "a1a2")] {
            assert_eq!(main_line(&only(format!("[Ranks \"{ranks}\"]\n{file}"))), mv);
            assert_eq!(main_line(&only(run(&format!("record - --ranks-from {first}"), &file).printed())), mv);
        }
    }
    assert!(!run("record -g janggi --moves b1c3", "").printed().contains("Ranks"));
    let start = Position::start("xiangqi").unwrap().with_fen("3k5/9/9/9/9/9/9/9/R8/R3K4 w").unwrap();
    let mut record = Record::starting_at(&start);
    record.play(start.read_move("a1b1").unwrap()).unwrap();
    assert_eq!(main_line(&only(format!("{record:#}"))), "a1b1");
}

#[test]
fn a_gib_file_is_a_game_of_janggi() {
    let file = "[대회명 \"친선대국\"]\n[초대국자 \"김철수\"]\n[한대국자 \"이영희\"]\n[초차림 \"상마상마\"]\n[한차림 \"마상상마\"]\n\
                [대국결과 \"한 완승\"]\n\n1. 71졸72 2. 12마33 3. 03마84 4. 한수쉼\n";
    let record = only(file);
    assert!(
        record.start().fen().starts_with("rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RBNA1ABNR w")
    );
    assert_eq!((&*main_line(&record), record.tag("Result")), ("a4b4 b10c8 c1d3 e9e9", Some("0-1")));
    assert_eq!(record.players(), ["김철수", "이영희"]);
    assert_reads_alike(file, EUC_KR);
}

#[test]
fn shogi_may_come_from_xboard() {
    assert_eq!(main_line(&only("[Variant \"shogi\"]\n1. c4 g6 2. Bxh8+ Sxh8 3. B@f5")), SHOGI_MOVES);
    assert!(main_line(&only("[Variant \"shogi\"]\n1. c4 g6 2. Bxh8+ a6 3. +Bxg9")).ends_with("h8g9"));
}

#[test]
fn kif_may_give_a_drop_an_origin_and_a_diagram_any_name() {
    for drop in ["４五角打(00)", "４五角(00)"] {
        let file = format!("1 ７六歩(77)\n2 ３四歩(33)\n3 ２二角成(88)\n4 同　銀(31)\n5 {drop}");
        assert_eq!(main_line(&only(file)), SHOGI_MOVES);
    }
    let expected = only(PROBLEM).end().fen();
    for file in [
        format!("手合割：詰将棋\n{PROBLEM}"),
        format!("手合割：二枚落ち\n{PROBLEM}"),
        PROBLEM.replace("先手の持駒", "持駒"),
    ] {
        assert_eq!(only(file).end().fen(), expected);
    }
    assert_broken("手合割：その他\n1 ７六歩(77)", "there is no diagram");
    assert_eq!(only("手合割：2枚落\n1 ６二銀(71)").end().fen(), only("PI82HI22KA\n-\n-7162GI").end().fen());
}

#[test]
fn a_diagram_needs_neither_moves_nor_a_turn() {
    let diagram = PROBLEM.split("手数--").next().unwrap();
    assert_eq!(read(diagram.repeat(3)).into_iter().flatten().count(), 3);
    for first in ["1 ４一玉(51)", "△４一玉"] {
        assert_eq!(main_line(&only(format!("{diagram}{first}"))), "e9f9");
    }
    let hand = only(diagram.replace("先手の持駒：金", "先手の持駒：金、歩１２")).start().fen();
    assert_eq!(hand.split('[').nth(1).unwrap().matches('P').count(), 12);
}

#[test]
fn the_summary_of_a_kif_names_the_winner() {
    for (summary, result) in [
        ("先手の時間切れにより後手の勝ち", "0-1"),
        ("後手の時間切れ", "1-0"),
        ("投了", "0-1"),
        ("千日手", "1/2-1/2"),
    ] {
        let file = format!("▲７六歩 △３四歩 まで2手で{summary}");
        assert_eq!(results(&file), [(result.into(), "c3c4 g7g6".into())], "{summary}");
    }
}

#[test]
fn a_position_that_is_mate_already_solves_dm_0() {
    let (mated, start) = ("R5k1/5ppp/8/8/8/8/8/6K1 b - -", "6k1/5ppp/8/8/8/8/8/R5K1 w - -");
    let file = format!("{mated} dm 0;\n{mated} bm (none); dm 0;\n{start} dm 0;\n{start} bm 1. Ra8# 1.Ra7;");
    let found = objects(&run("analyse - --depth 2 --json", file).printed());
    assert_eq!(found.iter().map(|it| it["solved"] == true).collect::<Vec<_>>(), [true, true, false, true]);
    for line in [format!("[fen]{start}[/fen]"), format!("[d]{start}"), format!("12. {start}")] {
        assert!(only(line).start().fen().starts_with(start));
    }
}

#[test]
fn the_first_round_is_numbered_as_the_position_says() {
    let mut random = fastrand::Rng::with_seed(3);
    for game in anyboard::games() {
        let mut record = Record::starting_at(&Position::start(game).unwrap());
        record.play(random.choice(record.end().legal_moves()).unwrap()).unwrap();
        assert!(record.to_string().contains("\n\n1."), "{record}");
    }
    let mut position = Position::start("three-player").unwrap();
    for text in ["Wb1Wc3", "Bb1Bc3", "Rb1Rc3", "Wg1Wf3"] {
        position.play_text(text).unwrap();
    }
    let mut record = Record::starting_at(&position.with_fen(&position.fen()).unwrap());
    record.play(position.read_move("Bg1Bf3").unwrap()).unwrap();
    assert!(record.to_string().contains("\n\n2... "), "{record}");
}

#[test]
fn a_game_may_be_named_with_the_castling_of_chess960() {
    let file = "[Variant \"Crazyhouse960\"]\n[FEN \"1r4k1/8/8/8/8/8/8/1R4K1[] w Bb - 0 1\"]\n1. O-O-O";
    assert!(only(only(file).to_string()).end().fen().contains("/2KR4[] b"));
}

#[test]
fn japanese_and_chinese_moves_may_be_set_out_in_any_way() {
    for moves in [
        "７六歩 ３四歩 ２二角成\n同　銀 ４五角",
        "1.▲７六歩 2.△３四歩 3.▲２二角成\n4.△同　銀 5.▲４五角",
        "１ ７六歩(77)\n２ ３四歩(33)\n３ ２二角成(88)\n4. 同　銀(31)\n5. ４五角打",
    ] {
        for file in [moves.into(), format!("先手：A\n{moves}")] {
            assert_eq!(main_line(&only(&file)), SHOGI_MOVES, "{file}");
        }
    }
    assert_eq!(main_line(&only("1.炮二平五马８进７\n2.马二进三")), "h3e3 h10g8 h1g3");
}
