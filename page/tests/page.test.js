// All the tests share one browser and one server, which take longer to start than most tests take to run.

import "./analysis.js";
import "./back-end.js";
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
