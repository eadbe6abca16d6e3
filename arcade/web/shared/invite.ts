/** Makes a button copy a link to the room. */
export function inviteButton(button: HTMLElement, link: string): void {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(link);
      button.textContent = "Link copied";
      setTimeout(() => button.replaceChildren(label ?? ""), 2000);
    } catch {
      prompt("Send a friend this link:", link); // a plain-http page has no clipboard
    }
  });
}
