# Installs the Python package into a new environment outside the checkout, and tests it there. The build is left
# unoptimised. With the argument `git`, it is a release build from the repository's URL; a wheel may be given too.
checkout=$PWD
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cd "$away"
python3 -m venv environment
export PATH=$away/environment/bin:$PATH

case "${1:-}" in
    "")
        export MATURIN_PEP517_ARGS="--profile dev" CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_TARGET_DIR=$checkout/target/wheel
        source=$checkout
        ;;
    git) source=git+file://$checkout@$(git -C "$checkout" rev-parse HEAD) ;;
    *) source=$1 ;;
esac
pip install --quiet --disable-pip-version-check "$source" --constraint "$checkout/benches/requirements.txt" chess mypy pyffish pytest
pytest --quiet -p no:cacheprovider --rootdir "$away" --import-mode importlib "$checkout/python/tests"
python -m mypy.stubtest anyboard._native
python "$checkout/benches/pyffish_agree.py" --plies 8 chess crazyhouse duck janggi kyotoshogi makruk seirawan shogi xiangqi
