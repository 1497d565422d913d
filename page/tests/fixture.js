import { after, test } from "node:test";

import { DESKTOP, PHONE, Visitor, launch, serve } from "./browser.js";

export const [server, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

/** A test by one visitor, which fails on any error in the console. With `flags`, it has a server to itself. */
export function visit(name, body, { device = DESKTOP, settings, flags } = {}) {
  test(name, async (context) => {
    const own = flags && (await serve(...flags()));
    const visitor = await Visitor.arrive(browser, own ?? server, device, settings);
    try {
      await body(visitor, visitor.page);
    } catch (cause) {
      context.diagnostic(await visitor.describe().catch(String));
      throw cause;
    } finally {
      await visitor.leave().finally(own?.stop);
    }
  });
}

export const MARKUP = `</title><img src=x onerror=alert(1)>"'&`;

/** The address of a position on the analysis board. */
export const analysis = (game, query = {}) => `#/analysis/${game}?${new URLSearchParams(query)}`;

export const NO_ENGINE = { settings: { engine: false } };

export const BY_TOUCH = { ...NO_ENGINE, device: PHONE };
