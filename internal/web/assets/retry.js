// Reloads an error page once the server has another answer for its address. A Refresh header
// would not do: it would stop at the first error page from a proxy or from the browser.

const retryInterval = 3000; // milliseconds
const requestTimeout = 30000;

async function retry() {
  const response = await fetch(location.href, { method: "HEAD", signal: AbortSignal.timeout(requestTimeout) }).catch(() => null);
  const isFromWarren = response?.ok || response?.headers.has("Warren-Error-Page");
  if (isFromWarren && response.status !== 503) location.reload();
  else setTimeout(retry, retryInterval);
}

setTimeout(retry, retryInterval);
