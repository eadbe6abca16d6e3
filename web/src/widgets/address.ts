/** The code in the page's `?room=`, or "". */
export function invitedRoom(): string {
  return new URLSearchParams(location.search).get("room")?.trim() ?? "";
}

export function forgetInvitation(): void {
  const url = new URL(location.href);
  url.searchParams.delete("room");
  history.replaceState(history.state, "", url);
}

/** Loads this page afresh, without the room that its address may name. */
export function startOver(): void {
  forgetInvitation();
  location.reload();
}
