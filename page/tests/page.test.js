// All the tests share one browser and one server, which take longer to start than most tests take to run.

import { IS_EXPORTED } from "./browser.js";

const SUBJECTS = [
  ...["analysis", "board", "editor", "every-game", "kept", "layout", "own-games"],
  ...["play", "puzzles", "results", "solved", "told", "workshop"],
  // Each back end has a few things that the other lacks.
  IS_EXPORTED ? "exported" : "server",
];

// All at once: the browser is closed as soon as no test is waiting.
await Promise.all(SUBJECTS.map((name) => import(`./${name}.js`)));
