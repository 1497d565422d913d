# The page's formatting, lints and types. Its tests in Chromium are part of `cargo test`.
npm run --silent --prefix page check
# The same tests on the exported page.
for browser in chromium firefox; do
    PAGE_EXPORTED=1 PAGE_BROWSER=$browser node --test-reporter=spec page/tests/page.test.js
done
