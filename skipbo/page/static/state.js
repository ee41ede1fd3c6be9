// The referee's newest state. Every module that imports it sees it change.

export let state;

export function setState(newest) {
  state = newest;
}

// For a change of this screen's own, which the referee knows nothing of.
export const redraw = () => dispatchEvent(new Event("redraw"));
