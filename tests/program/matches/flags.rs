//! The command line: fastchess's runs, and a wrong one is refused by name.

use super::{DUEL, Site, table, tags};

/// A position after each first move, as EPD and as FEN by turns.
fn book() -> String {
    let start = anyboard::Position::start("chess").unwrap();
    let line = |(index, mv): (usize, _)| {
        let mut position = start.clone();
        position.play(mv).unwrap();
        let fen = position.fen();
        [format!("{} id \"open\";\n", fen.rsplitn(3, ' ').last().unwrap()), fen + "\n"][index % 2].clone()
    };
    start.legal_moves().into_iter().enumerate().map(line).collect()
}

#[test]
fn an_sprt_of_fastchess_runs_unchanged() {
    let site = Site::new();
    site.write("book.epd", book());
    let out = site.play(
        "-engine cmd=./anyboard name=New option.Threads=1 nodes=1500 -engine cmd=./anyboard name=Old nodes=1 \
         -openings file=book.epd format=epd order=random -each tc=300+5 option.Hash=1 proto=uci \
         -resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 -recover -repeat \
         -sprt elo0=0 elo1=80 alpha=0.05 beta=0.05 -rounds 100000 -concurrency 1 -ratinginterval 4 \
         -autosaveinterval 0 -report penta=true -pgnout notation=san nodes=true file=./sprt.pgn -log file=log level=info \
         -testEnv -crc32 pgn=true -check-mate-pvs",
    );
    for start in ["SPRT ([0.00, 80.00]) completed - H1 was accepted", "Elo: ", "Ptnml(0-2): [", "LLR: "] {
        assert!(out.lines().any(|line| line.starts_with(start)), "{start} in {out}");
    }
    assert!(table(&out).contains("   1 New "));
    let (pgn, games) = (site.read("sprt.pgn"), out.matches("Finished game").count());
    assert_eq!(tags(&pgn, "TimeControl"), vec!["300+5"; games]);
    assert!(
        pgn.contains("s, n=")
            && pgn.contains("wins by adjudication")
            && site.read("log").contains("game 2: ")
    );
    assert!(
        out.contains(&format!("sprt.pgn has CRC32: {:#x}\n", crc32fast::hash(pgn.as_bytes())))
            && pgn.contains(" {+")
    );
    let fens = tags(&pgn, "FEN");
    assert!(fens.chunks(2).all(|pair| pair[0] == pair[1]) && fens[0] != fens[2]);
    assert_eq!(site.default_journals(), 0);
}

#[test]
fn a_book_is_used_from_its_start_to_its_plies_and_a_bad_game_is_left_out() {
    let site = Site::new();
    site.write(
        "book.pgn",
        "1. e4 e5 2. Nf3 *\r\n\r\n1. d4 Ke7 *\r\n\r\n1. c4 c5 2. Nc3 *\r\n\r\n1. g3 *\r\n",
    );
    let ended = site.run(&format!(
        "{DUEL} -openings file=book.pgn plies=2 start=2 -games 1 -rounds 4 -maxmoves 1 -journal file=j"
    ));
    assert!(ended.code == Some(0) && ended.errors.contains("book.pgn: game 2, line 3"), "{}", ended.errors);
    let openings: Vec<_> =
        site.journal("j").iter().map(|game| game["opening"]["moves"].to_string()).collect();
    assert_eq!(openings, [r#"["c2c4","c7c5"]"#, r#"["g2g3"]"#, r#"["e2e4","e7e5"]"#, r#"["c2c4","c7c5"]"#]);
}

#[test]
fn a_wrong_command_is_refused_by_name_and_leaves_nothing() {
    let site = Site::new();
    site.write("mate.epd", "7k/6Q1/6K1/8/8/8/8/8 b - -\n");
    site.write("book.epd", book());
    site.write("notes", "not a journal");
    let cases = [
        ("-config file=config.json", "-config is a flag of fastchess that is not supported"),
        ("-show-latency", "-show-latency is a flag of fastchess"),
        ("-pgnout match_line=x", "match_line='x': this is not supported"),
        ("-sprt elo0=0 elo1=5 model=bayesian", "model='bayesian': this is not supported"),
        ("-ronds 2", "did you mean -rounds?"),
        ("-rounds", "-rounds needs a value"),
        ("-rounds 0", "-rounds '0': expected a number from 1"),
        ("-rounds 1000000000 -games 1000", "from 1 to 1000000000 games"),
        ("-recover yes", "takes no value"),
        ("-each node=1", "did you mean nodes?"),
        ("-each tc=fast", "tc='fast': expected [MOVES/]"),
        ("-each tc=1 st=1", "both tc and st"),
        ("-each option.Hash=0", "refuses option.Hash"),
        ("-each 'option.Hash=1\nquit'", "no control character"),
        ("-each variant=go", "does not offer the game 'go'"),
        ("-each name=x", "two engines have the name 'x'"),
        ("-engine cmd=./anyboard", "anyboard has no limit"),
        ("-engine cmd=./none nodes=1", "cannot start './none'"),
        ("-engine cmd=./anyboard nodes=1 -sprt elo0=0 elo1=5", "two engines"),
        ("-sprt elo0=5 elo1=0", "a greater elo1"),
        ("-sprt elo0=nan elo1=1", "expected a number"),
        ("-variant chesss", "did you mean chess?"),
        ("-variant three-player -resign score=500", "need two sides"),
        ("-openings file=none.epd", "none.epd: "),
        ("-openings file=mate.epd", "already over (checkmate)"),
        ("-openings format=random order=random", "no meaning"),
        ("-pgnout file=no/such.pgn", "no/such.pgn: "),
        ("-htmlout file=no/such.html", "no/such.html: "),
        (
            "-openings file=book.epd -pgnout file=./book.epd append=false",
            "./book.epd: it is a file that is being read",
        ),
        ("--merge notes -htmlout file=notes", "being read"),
        ("-log file=notes append=false -pgnout file=notes", "another use"),
        ("-pgnout file=out -csvout file=./out", "another use"),
        ("-journal file=notes", "not the journal of a match"),
        ("-tournament gauntlet -seeds 2", "-seeds must be from 1 to 1"),
        ("-concurrency 1024", "-force-concurrency"),
        ("--shard 3/2", "I from 1 to N"),
    ];
    for (flags, cause) in cases {
        let ended = site.run(&format!("{DUEL} {flags}"));
        ended.assert_fails(2, cause);
        assert_eq!((&*ended.out, site.default_journals()), ("", 0), "{flags}");
    }
    assert_eq!(site.read("notes"), "not a journal");
}

#[test]
fn a_doubtful_command_gets_a_warning_which_strict_makes_fatal() {
    let site = Site::new();
    let flags = format!("{DUEL} -rounds 1 -maxmoves 1 -each option.Hsh=1 nodes=5");
    let warnings = site.run(&flags).errors;
    assert_eq!(warnings.matches("a has no option 'Hsh': did you mean 'Hash'?").count(), 1, "{warnings}");
    assert!(warnings.contains("-each nodes=5 overrides an engine's own nodes=40"));
    site.run(&format!("{flags} -strict")).assert_fails(1, "(-strict)");
    assert!(site.play("-help").contains("--shard I/N"));
}
