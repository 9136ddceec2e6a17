// The address's fragment says what is shown, as in #learn?lesson=leap.

export type ViewName = "play" | "learn" | "write";

export function currentRoute(): { view: ViewName; wanted: URLSearchParams } {
  const [, name, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { view: name === "learn" || name === "write" ? name : "play", wanted: new URLSearchParams(query) };
}

/** Done silently, it only changes the address. Otherwise the view is shown anew, even at the same address. */
export function go(view: ViewName, wanted: Record<string, string>, manner?: "silently"): void {
  const query = new URLSearchParams(Object.entries(wanted).filter(([, value]) => value !== ""));
  const fragment = query.size ? `#${view}?${query}` : `#${view}`;
  if (manner || fragment === location.hash) history.replaceState(null, "", fragment);
  else history.pushState(null, "", fragment);
  if (!manner) dispatchEvent(new HashChangeEvent("hashchange"));
}
