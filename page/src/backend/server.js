// The engine behind `anyboard serve`.

/** @import { Backend } from "./backend.js" */

const STOPPED = "The server has stopped";

/** @type {Backend["connect"]} */
export function connect(_, listen, lose) {
  const socket = new WebSocket(new URL("engine", location.href).href.replace(/^http/, "ws"));
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  socket.addEventListener("message", ({ data }) => listen(data));
  socket.addEventListener("close", ({ reason }) => lose(reason || STOPPED));
  return { send: (lines) => opened.then(() => socket.send(lines)), close: () => opened.then(() => socket.close()) };
}

/** @type {Backend["request"]} */
export async function request(path, body, lose) {
  const response = await fetch(path, body === undefined ? {} : { method: "POST", body }).catch(() => {
    lose(STOPPED);
    throw new Error("the server does not answer");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

export const isBack = () => fetch("icon.svg").then(Boolean, () => false);
