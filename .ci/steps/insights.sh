# A few puzzles and reasons, against Stockfish.
python benches/insights.py puzzles target/debug/anyboard "$(command -v stockfish)" --count 6 --nodes 100000 --least 0.8
python benches/insights.py reasons target/debug/anyboard "$(command -v stockfish)" --count 20 --nodes 100000 --least 0.8
