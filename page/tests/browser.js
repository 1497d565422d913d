// A server of our own on a free port, and a browser on its page.
//
// ANYBOARD is the program. With PAGE_EXPORTED set, the page is that of `serve --export`, on a plain file server.
// PAGE_BROWSER is chromium or firefox, and CHROMIUM or FIREFOX names that if it is not on the PATH. With PAGE_FROM_DISK
// set, scripts and styles come from ../src, so that a change to them needs no new build. PAGE_LAG is the milliseconds
// by which lag.js holds things back.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";

import { host } from "./host.js";
import { lag } from "./lag.js";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));
export const PROGRAM = process.env.ANYBOARD ?? near("../../target/debug/anyboard");
export const IS_EXPORTED = Boolean(process.env.PAGE_EXPORTED);
export const IS_FIREFOX = process.env.PAGE_BROWSER === "firefox";
export const dataFile = (name) => near(`data/${name}`);
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: !IS_FIREFOX };
/** Only turns a hang into a failure. */
const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

/** Firefox reports this of a page that is left while it fetches the engine. */
const CUT_OFF = /^Failed to read data from the ReadableStream: .TypeError: Error in input stream/;

export async function serve(...flags) {
  if (IS_EXPORTED) return host(PROGRAM, flags, process.env.PAGE_FROM_DISK && near("../src"));
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(PROGRAM, ["serve", ...port, ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => child.kill());
  const ended = once(child, "exit");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  assert.match(`${url}`, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  // A server that a failed test leaves behind must not keep the run from ending.
  child.unref();
  child.stdout.unref();
  return { url, port: new URL(url).port, pid: child.pid, stop: () => (child.ref(), child.kill(), ended) };
}

function find(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

export function launch() {
  if (IS_FIREFOX) {
    // This channel drives Firefox as it is released, through WebDriver BiDi. After 1.64, Playwright sends a
    // command that Firefox 153 lacks.
    return firefox.launch({
      channel: "moz-firefox",
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
      executablePath: process.env.FIREFOX ?? find("firefox", "firefox-esr"),
    });
  }
  const executablePath = process.env.CHROMIUM ?? find("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Over BiDi there is no touch, and every click counts as a first. */
function standInForBidi(page) {
  const locator = Object.getPrototypeOf(page.locator("body"));
  page.touchscreen.tap = (x, y) => page.mouse.click(x, y);
  locator.tap = locator.click;
  locator.dblclick = async function () {
    await this.evaluate((target) => {
      const again = ({ clientX, clientY }) => {
        const under = document.elementFromPoint(clientX, clientY);
        for (const type of ["mousedown", "mouseup", "click", "dblclick"])
          under.dispatchEvent(new MouseEvent(type, { bubbles: true, detail: 2, clientX, clientY }));
      };
      target.addEventListener("click", (event) => setTimeout(again, 0, event), { once: true });
    });
    await this.click();
  };
}

/** Someone at the page, with a browser profile of their own. */
export class Visitor {
  errors = [];

  static async arrive(browser, server, options = DESKTOP, settings = {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE);
    await context.addInitScript(
      (settings) => location.host && (localStorage["anyboard.settings"] ??= JSON.stringify(settings)),
      { sound: false, pace: 20, hash: 16, ...settings },
    );
    if (process.env.PAGE_LAG) await context.addInitScript(lag, Number(process.env.PAGE_LAG));
    if (process.env.PAGE_FROM_DISK && !IS_EXPORTED) {
      const fromDisk = (route) => route.fulfill({ path: near(`../src${new URL(route.request().url()).pathname}`) });
      await context.route(/^[^#]*\.(js|css)$/, fromDisk);
    }
    return new Visitor(await context.newPage(), server);
  }

  constructor(page, server) {
    Object.assign(this, { page, server });
    if (IS_FIREFOX) standInForBidi(page);
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && this.errors.push(message.text()));
    page.on("pageerror", (error) => CUT_OFF.test(error.stack) || this.errors.push(error.stack));
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }

  /** Does something that opens another view, and waits for that. */
  async through(act) {
    await this.page.evaluate(() => document.querySelector("main > *")?.classList.add("old"));
    await act();
    await this.until(() => document.querySelector("main[aria-busy=false] > :not(.old)"));
  }

  /** Playwright's `page.url()` hears of a change some time after it. */
  address() {
    return this.page.evaluate(() => location.href);
  }

  async open(address) {
    const url = new URL(address, this.server.url).href;
    await ((await this.address()) === url ? this.reload() : this.through(() => this.page.goto(url)));
  }

  reload() {
    return this.through(() => this.page.reload());
  }

  /** How the page stands, to go with a failure. */
  async describe() {
    const parts = await this.page.$$eval(
      "main, .table[aria-busy=true], .status, .failure, dialog, #banner, #toast",
      (all) =>
        all.map((it) => `${it.id || it.className || it.tagName} ${it.ariaBusy === "true" ? "is busy" : it.innerText}`),
    );
    const lines = [await this.address(), ...parts].map((it) => it.replace(/\s+/g, " ").slice(0, 200));
    return [...lines, ...this.errors].join("\n");
  }

  until(condition, argument) {
    return this.page.waitForFunction(condition, argument, { polling: 10 });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Presses a button of the open dialog. */
  answer(name) {
    return this.page.locator("dialog").getByRole("button", { name, exact: true }).click();
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  attributes(selector, name) {
    return this.page.$$eval(selector, (all, name) => all.map((it) => it.getAttribute(name)), name);
  }

  async fen() {
    await this.until(() => document.querySelector(".table[aria-busy=false]"));
    return this.page.getAttribute(".table", "data-fen");
  }

  moves() {
    return this.page.locator(".round .move").allInnerTexts();
  }

  countMoves(count) {
    return this.until(
      (count) => document.querySelectorAll(".table[aria-busy=false] .moves .move").length >= count,
      count,
    );
  }

  /** Where a cell, or a place beside the board, is on the screen. */
  centre(step) {
    return this.page.evaluate((step) => {
      const box = document.querySelector(`[data-cell="${step}"], [data-step="${step}"]`).getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    }, step);
  }

  async click(...steps) {
    for (const step of steps) await this.page.mouse.click(...(await this.centre(step)));
  }

  async tap(...steps) {
    for (const step of steps) await this.page.touchscreen.tap(...(await this.centre(step)));
  }

  async drag(from, to, button = "left") {
    const { mouse } = this.page;
    await mouse.move(...(await this.centre(from)));
    await mouse.down({ button });
    await mouse.move(...(await this.centre(to)), { steps: 2 });
    await mouse.up({ button });
  }

  /** Imports a text, and leaves the dialog open if that fails. */
  async paste(text) {
    if (!(await this.page.$("dialog"))) await this.button("Import").click();
    await this.page.getByLabel("FEN or PGN").fill(text);
    await this.answer("Import");
  }

  /** A field of the dialog Share. */
  async shared(label) {
    await this.button("Share").click();
    const text = await this.page.getByLabel(label, { exact: true }).inputValue();
    await this.answer("Close");
    return text;
  }

  /** What the dialog Share saves. Over BiDi, Playwright is not told of a download, so there it is the link's blob. */
  async download() {
    await this.page.evaluate(() => {
      const make = URL.createObjectURL;
      URL.createObjectURL = (blob) => make((window.lastBlob = blob));
    });
    await this.button("Share").click();
    if (IS_FIREFOX) return this.page.evaluate(() => window.lastBlob.text());
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.getByText("Download").click()]);
    return readFileSync(await download.path(), "utf8");
  }

  /** The moves of the exported game, on one line. */
  async exported() {
    return (await this.shared("PGN"))
      .replace(/^\[.*\]$/gm, "")
      .trim()
      .replace(/\s+/g, " ");
  }

  /** Opens the dialog of a move in the list. */
  annotate(text) {
    return this.page.locator(".moves .move", { hasText: text }).first().click({ button: "right" });
  }

  tab(name) {
    return this.through(() => this.page.locator("#heading nav").getByText(name).click());
  }

  /** Waits until some element has this text. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  async type(move) {
    const before = (await this.page.$$(".moves .move")).length;
    await this.page.getByLabel("Type a move").fill(move);
    await this.page.keyboard.press("Enter");
    await this.countMoves(before + 1);
    await this.page.keyboard.press("Escape");
  }

  /** Opens a game that the browser has stored. */
  async openStored(saved) {
    if (!(await this.address()).startsWith(this.server.url)) await this.open("#/rules/chess");
    await this.page.evaluate((it) => localStorage.setItem(`anyboard.game.${it.id}`, JSON.stringify(it)), saved);
    await this.open(`#/game/${saved.id}`);
  }

  /** Starts a game by the dialog. A seat is a level, or "" for a person. */
  async newGame(seats, fields = {}) {
    await this.button("New game").click();
    for (const [seat, value] of seats.entries())
      await this.page.locator("dialog select").nth(seat).selectOption(`${value}`);
    for (const [label, value] of Object.entries(fields))
      await this.page.getByLabel(label, { exact: true }).last().fill(value);
    await this.through(() => this.answer("Start"));
  }
}
