// All the tests share one browser and one server, which take longer to start than most tests take to run.

import "./analysis.js";
import "./board.js";
import "./editor.js";
import "./every-game.js";
import "./kept.js";
import "./layout.js";
import "./own-games.js";
import "./play.js";
import "./puzzles.js";
import "./results.js";
import "./solved.js";
import "./told.js";
import "./workshop.js";

import { IS_EXPORTED } from "./browser.js";

// Each back end has a few things that the other lacks.
await import(IS_EXPORTED ? "./exported.js" : "./server.js");
