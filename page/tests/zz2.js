import "./analysis.js";
import "./board.js";
import "./every-game.js";
import "./play.js";
import "./server.js";
