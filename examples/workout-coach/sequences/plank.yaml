name: plank
description: Time a plank, a wall sit or any hold with the lamps, which go from red through yellow to green.
parameters:
  - { name: room, type: text }
  - { name: seconds, type: number, default: 60, description: How long to hold }
keyframes:
  - { target: $room, at: 0, brightness: 80, color: red }
  - { target: $room, at: 1, duration: $seconds - 2, color: yellow }
  - { target: $room, at: $seconds, brightness: 100, color: green }
  - { target: $room, at: $seconds + 5, duration: 3, brightness: 70, color: warm_white }
