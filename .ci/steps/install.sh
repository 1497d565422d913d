# Installs the program outside the checkout, and uses it there. It comes from the packaged crates of a fresh clone,
# so a file that git or the package lacks shows. With the argument `git`, it comes from the repository's URL.
checkout=$PWD
away=$(mktemp -d)
trap 'kill "${server:-}" 2>/dev/null || true; rm -rf "$away"' EXIT
cd "$away"

# The dependencies are those that the tests have built, and the program itself is left unoptimised.
export CARGO_BUILD_BUILD_DIR=$checkout/target CARGO_INCREMENTAL=0
install=(cargo install --quiet --locked --debug --root "$away" --config profile.dev.opt-level=0 --config profile.dev.package.anyboard-arena.opt-level=0)
if [ "${1:-}" = git ]; then
    "${install[@]}" --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)"
else
    git clone --quiet "$checkout" clone
    (cd clone && cargo package --quiet --workspace --exclude anyboard-python --exclude 'anyboard-wasm*' --no-verify --target-dir ../packed)
    mkdir crates
    for crate in packed/package/*.crate; do
        tar -xzf "$crate" -C crates
    done
    mv crates/anyboard-[0-9]* anyboard
    echo '[patch.crates-io]' >>anyboard/Cargo.toml
    for crate in crates/*; do
        name=$(basename "${crate%-*}")
        echo "$name.path = \"../$crate\"" >>anyboard/Cargo.toml
    done
    cargo update --quiet --manifest-path anyboard/Cargo.toml --workspace
    "${install[@]}" --path anyboard
    rm -rf clone packed anyboard crates
fi
export PATH=$away/bin:$PATH

read -ra main_command < <(grep -m 1 -oP '^(anyboard|cargo run --release --) \Kanalyse[^#]*' "$checkout/README.md")
anyboard "${main_command[@]}" | grep '^bestmove [^(]'
diff <(anyboard games) <("$checkout/target/debug/anyboard" games)
echo "1. e4 e5 2. Ke2" | anyboard analyse - --depth 1 --format html | grep -c '<svg'
anyboard man | grep -c anyboard

anyboard serve --port 0 >served &
server=$!
until url=$(grep -o 'http://[^ ]*' served); do
    kill -0 "$server"
    sleep 0.1
done
curl --silent --fail --noproxy '*' "$url" | grep -c '<script'
