const seatColors = ["#3d9bff", "#ff5a4f", "#ffc53d", "#3ddc84", "#c07bff", "#ff8f3d", "#35dcdc", "#ff7ac2"];

// Tickwire's widgets take the same colours.
for (const [seat, color] of seatColors.entries()) {
  document.documentElement.style.setProperty(`--tickwire-seat-${seat}`, color);
}

/** The colour of the player in a seat. */
export function seatColor(seat: number): string {
  return seatColors[seat % seatColors.length] ?? "#8d99ae";
}
