// Gathers what the package has besides its source. ANYBOARD_WASM may name a folder that src/wasm-build has filled.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));

for (const folder of ["wasm", "nets", "types"]) rmSync(near(folder), { recursive: true, force: true });
if (process.env.ANYBOARD_WASM) {
  cpSync(process.env.ANYBOARD_WASM, near("wasm"), { recursive: true });
} else {
  const flags = ["run", "--locked", "--package", "anyboard-wasm-build", "--", near("wasm")];
  execFileSync("cargo", flags, { cwd: near(".."), stdio: "inherit" });
}
cpSync(near("../nets"), near("nets"), { recursive: true, filter: (path) => /(nets|\.net|\.bin)$/.test(path) });
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(near(`../${licence}`), near(licence));
