// Calls fetch as each engine's web build does, and reads the reply as it does. Each gives {status, headers, json}.

const encode = (request) => new TextEncoder().encode(typeof request === "string" ? request : JSON.stringify(request));

async function chunksOf(response) {
  const [reader, chunks] = [response.body.getReader(), []];
  for (let read = await reader.read(); !read.done; read = await reader.read()) chunks.push(read.value);
  return chunks;
}

/** Godot 4.6: platform/web/http_client_web.cpp and js/libs/library_godot_fetch.js. */
export async function godot(method, url, request) {
  // The port is always spelled out, headers are pairs, and the body is a copy of part of the signed heap, or null.
  const withPort = url.replace(/^https:\/\/[^/]+/, "$&:443");
  const body = request === undefined ? null : new Int8Array(encode(request).buffer);
  const response = await fetch(withPort, { method, headers: [["Content-Type", "application/json"]], body });
  const headers = {};
  response.headers.forEach((value, name) => (headers[name] = value));
  if (Object.keys(headers).length === 0) throw new Error("HTTPClient.has_response would be false");
  return { status: response.status, headers, json: JSON.parse(await new Blob(await chunksOf(response)).text()) };
}

/** Unity's WebRequest.js, and the fetchWithProgress of its loader. */
export async function unity(method, url, request, { signal } = new AbortController()) {
  // Its own options travel with those of fetch.
  const init = { method, signal, redirect: "follow", headers: { "Content-Type": "application/json" } };
  Object.assign(init, { enableStreamingDownload: true, timeout: 5000, control: "no-store", onProgress() {} });
  if (request !== undefined) init.body = new Blob([encode(request)]);
  const response = await fetch(url, init);
  // It makes room by Content-Length, keeps the bytes on the response, and reports the response's url as the request's.
  response.parsedBody = new Uint8Array(parseInt(response.headers.get("Content-Length")));
  response.parsedBody.set(new Uint8Array(await new Blob(await chunksOf(response)).arrayBuffer()));
  if (response.url !== url) throw new Error(`UnityWebRequest.url would become "${response.url}"`);
  const headers = Object.fromEntries(response.headers.entries());
  return { status: response.status, headers, json: JSON.parse(new TextDecoder().decode(response.parsedBody)) };
}
