/** A value in the page's address, such as that of `?room=`. A blank one counts as none. */
export const pageOption = (name: string) => new URLSearchParams(location.search).get(name)?.trim() || undefined;

export function forgetInvitation(): void {
  const url = new URL(location.href);
  url.searchParams.delete("room");
  url.searchParams.delete("replay");
  history.replaceState(history.state, "", url);
}

/** Loads this page afresh, without the room or the replay that its address may name. */
export function startOver(): void {
  forgetInvitation();
  location.reload();
}
