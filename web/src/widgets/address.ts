/** Loads this page afresh, without the room that its address may name. */
export function startOver(): void {
  const url = new URL(location.href);
  url.searchParams.delete("room");
  history.replaceState(history.state, "", url);
  location.reload();
}
