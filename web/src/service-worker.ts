// Keeps one whole version of the site, and serves it with or without a network.
import { cacheName, LATER } from "./caches";

const worker = self as unknown as ServiceWorkerGlobalScope;
const PAGE = "index.html";

async function keepThisVersion(): Promise<void> {
  const cache = await caches.open(cacheName(OFFLINE.version));
  await cache.addAll(OFFLINE.first);
  // Some servers redirect index.html to its folder, and a browser refuses a redirected page from a cache.
  const page = await fetch(PAGE, { cache: "reload" });
  const text = await page.text();
  const isOfThisVersion = page.ok && text.includes(OFFLINE.script);
  if (!isOfThisVersion) throw new Error("The server is between two versions.");
  await cache.put(PAGE, new Response(text, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

async function dropOtherVersions(): Promise<void> {
  const kept = [OFFLINE.version, LATER].map(cacheName);
  for (const name of await caches.keys()) {
    if (name.startsWith(cacheName("")) && !kept.includes(name)) await caches.delete(name);
  }
  const later = await caches.open(cacheName(LATER));
  for (const request of await later.keys()) {
    if (!OFFLINE.later.some((url) => request.url.endsWith(url))) await later.delete(request);
  }
  await worker.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname;
  const isThePage = [".", PAGE].some((name) => new URL(name, location.href).pathname === path);
  const kept = await caches.match(isThePage ? PAGE : request, { ignoreVary: true });
  return kept ?? fetch(request).catch(() => new Response("You are offline.", { status: 504 }));
}

worker.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
