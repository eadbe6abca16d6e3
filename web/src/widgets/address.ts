const pageOption = (name: string) => new URLSearchParams(location.search).get(name)?.trim() ?? "";

/** The code in the page's `?room=`, or "". */
export const invitedRoom = () => pageOption("room");
export const linkedReplay = () => pageOption("replay");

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
