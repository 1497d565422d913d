//! Engines that speak another protocol than UCI.

use super::{Site, objects};

/// It never says that its features are done, and resigns every game, for each of which it wants a new process.
const OLD_ENGINE: &str = r"
echo started >> starts
while read -r word _; do
    case $word in
        protover) echo feature reuse=0 ;;
        go) echo Illegal move: sd; echo resign ;;
        quit) exit ;;
    esac
done
";

#[test]
fn an_xboard_engine_need_not_send_done() {
    let site = Site::new();
    site.write("old.sh", OLD_ENGINE);
    let flags =
        "-engine cmd=sh args=old.sh name=old proto=xboard -engine cmd=./anyboard -each depth=1 -rounds 1";
    for game in &objects(&site.play(&format!("{flags} -concurrency 1 --json")))[..2] {
        assert_eq!(game["termination"], "resignation", "{game}");
    }
    assert_eq!(site.read("starts").lines().count(), 2);
}
