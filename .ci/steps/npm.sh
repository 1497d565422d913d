# The npm package: its lints, types and tests. Then it is packed and installed in a new project, which runs the
# manual's examples in Node, checks their types, and searches in a browser.
checkout=$PWD
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
(cd js && npm pack --silent --pack-destination "$away" && npm run --silent check && npm test --silent)

cd "$away"
npm init --yes --silent >/dev/null
npm install --silent --no-audit --no-fund ./anyboard-*.tgz
node "$checkout/js/tests/manual.js" "$checkout/docs/guide/javascript.md"
"$checkout/js/node_modules/.bin/tsc" --noEmit --checkJs --strict --module nodenext --target es2023 example-*.mjs
node "$checkout/page/tests/package.js" node_modules/anyboard
