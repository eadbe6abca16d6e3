/** The colour of each of an agent's forces, in order. */
export const forceColors = ["#3ddc84", "#ff7ac2", "#35b8ff", "#ff8f3d"];
export const totalColor = "#ffffff";
