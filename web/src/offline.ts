// The page's side of the service worker.
import { cacheName, LATER } from "./caches";

/** Browsers have service workers only on HTTPS and on localhost. The site works without one, but not offline. */
export function workOffline(onNewVersion: () => void): void {
  if (!("serviceWorker" in navigator)) return;
  let hasVersion = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (hasVersion) onNewVersion();
    hasVersion = true;
  });
  navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" }).catch(console.warn);
}

/** A browser that has no room for it downloads it again next time. */
export async function keepForOffline(url: string, contents: Blob): Promise<void> {
  try {
    const cache = await caches.open(cacheName(LATER));
    if (!(await cache.match(url))) await cache.put(url, new Response(contents));
  } catch (error) {
    console.warn(error);
  }
}
