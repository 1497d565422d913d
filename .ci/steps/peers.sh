# The rules against pyffish, cshogi and python-chess, along a few random games. pyffish is slow, so most
# variants are held only by the counts in tests/data.
python benches/agree.py target/debug/anyboard --games 2 --plies 150 \
    chess capablanca crazyhouse grand janggi makruk minishogi shatar shatranj shogi xiangqi kyotoshogi spartan
python benches/lichess.py target/debug/anyboard --games 3 --played 1
