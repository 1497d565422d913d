# A real client plays whole games. The overhead keeps a second in hand, since this checks the protocol and not the speed.
for variant in "" --chess960; do
    python benches/play_chess.py target/debug/anyboard target/debug/anyboard \
        --pairs 1 --time 2 --increment 0.04 --overhead 1000 $variant
done
