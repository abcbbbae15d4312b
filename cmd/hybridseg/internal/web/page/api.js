const TRIES = 4;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// ask returns the consumer's answer, or throws its reason for giving none. When the consumer is busy
// it waits as told, and up to as long again so that refused pages do not all return together.
export async function ask(url, options) {
  for (let tries = 1; ; tries++) {
    const response = await fetch(url, options).catch(() => {
      throw new Error("the consumer did not answer");
    });
    const body = await response.json();
    if (response.ok) return body;
    if (response.status !== 429 || tries === TRIES) throw new Error(body.error);
    await sleep(1000 * response.headers.get("Retry-After") * (1 + Math.random()));
  }
}
