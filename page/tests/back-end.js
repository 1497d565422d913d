// Each back end has a few things that the other lacks. Their tests load beside the rest, not after them, since the
// browser is closed as soon as no test is waiting.

import { IS_EXPORTED } from "./browser.js";

await import(IS_EXPORTED ? "./exported.js" : "./server.js");
