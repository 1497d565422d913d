// node manual.js PAGE.md, in a project that has the package: runs the page's examples. A comment after
// `console.log(…);` is what that must print.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const examples = [...readFileSync(process.argv[2], "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
assert.ok(examples.length > 0);
for (const [number, code] of examples.entries()) {
  writeFileSync(`example-${number}.mjs`, code);
  const expected = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => `${line}\n`).join("");
  assert.equal(execFileSync("node", [`example-${number}.mjs`], { encoding: "utf8" }), expected);
}
console.log(`${examples.length} examples hold`);
