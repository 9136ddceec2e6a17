// The names of the caches that the page and the service worker share.

/** For the files that are fetched only when they are needed. It outlasts a version, since they seldom change. */
export const LATER = "later";

/** Several copies of the site may lie on one host. */
export function cacheName(part: string): string {
  return `hanoi ${new URL(".", location.href).pathname} ${part}`;
}
