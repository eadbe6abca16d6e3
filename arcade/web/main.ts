import { accountPanel, leaderboard, matchHistory } from "tickwire";

const games = {
  tanks: "Tanks",
  lab: "The Lab",
  gems: "Gems",
  targets: "Targets",
  asteroids: "Asteroids",
  arena: "Arena",
};
const you = document.querySelector("#you")!;

leaderboard({ games, parent: document.querySelector("#scores")! });
accountPanel({ parent: you });
matchHistory({ games, parent: you });
