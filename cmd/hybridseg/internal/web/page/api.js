const TRIES = 4;
const TIMEOUT_MS = 10_000;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// ask returns the consumer's answer, or null if it has no such thing. Otherwise it throws the reason,
// with the status if there is one. When the consumer is busy it waits as told, and up to as long
// again so that refused pages do not all return together.
export async function ask(url, options) {
  for (let tries = 1; ; tries++) {
    let response, body;
    try {
      response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
      body = await response.json();
    } catch {
      throw new Error("the consumer is not answering");
    }
    if (response.ok) return body;
    if (response.status === 404) return null;
    if (response.status !== 429 || tries === TRIES) throw Object.assign(new Error(body.error), { status: response.status });
    await sleep(1000 * response.headers.get("Retry-After") * (1 + Math.random()));
  }
}
