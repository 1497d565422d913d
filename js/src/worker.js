// A worker's script in a browser.

import { serve } from "./searcher.js";

const obey = serve((message) => postMessage(message));
onmessage = ({ data }) => obey(data);
