# Real clients play whole games over USI and XBoard's protocol, and the lowest levels keep their order.
python benches/clients.py target/debug/anyboard --games 1 --variants normal xiangqi shogi
python benches/levels.py target/debug/anyboard --games 20 --plies 300 --levels 0 2 --step 2
